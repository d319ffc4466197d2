//! The game, played through its state machine against a make-believe gantry.

mod harness;
mod hearing;
mod logistics;
mod phrases;
mod play;
