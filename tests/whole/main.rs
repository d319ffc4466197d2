//! The three programs, run as their users run them.

mod bus;
mod contract;
mod hear;
mod models;
mod replay;
mod rooms;
mod scripted;
mod spoken_game;
mod support;
mod workshop;
