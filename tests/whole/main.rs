//! The three programs, run as their users run them.

mod browser;
mod bus;
mod contract;
mod engine;
mod faults;
mod games;
mod hand_games;
mod hear;
mod lichess;
mod lichess_server;
mod models;
mod motion;
mod onlookers;
mod pointing;
mod power_cuts;
mod replay;
mod rooms;
mod scripted;
mod simulated;
mod spoken_game;
mod support;
mod web_page;
mod web_server;
mod workshop;
