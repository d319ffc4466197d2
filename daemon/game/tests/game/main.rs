//! The game, played through its state machine against a make-believe gantry.

mod clocks;
mod endings;
mod evening;
mod everyday;
mod hands;
mod harness;
mod hearing;
mod laws;
mod logistics;
mod model;
mod pgn;
mod phrases;
mod play;
mod pointing;
mod prompts;
mod properties;
mod queries;
mod repair;
mod review;
mod saving;
mod seats;
mod stops;
mod surveys;
mod trouble;
