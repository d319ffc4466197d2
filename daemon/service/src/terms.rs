//! Reads the terms of a new game, as `StartGame` takes them.

use std::collections::HashMap;

use cyberchess_dbus::{Error, Result};
use cyberchess_game::io::{Start, Terms};
use cyberchess_game::rules;
use cyberchess_game::settings::Name;
use shakmaty::Piece;

pub fn read(given: &HashMap<String, String>) -> Result<Terms> {
    let mut terms = Terms::default();
    for (key, value) in
        given.iter().map(|(key, value)| (key.as_str(), value.trim())).filter(|(_, value)| !value.is_empty())
    {
        let name = || Name::try_from(value.to_owned()).map(Some).map_err(Error::invalid);
        match key {
            "white" => terms.players.white = value.parse().map_err(Error::invalid)?,
            "black" => terms.players.black = value.parse().map_err(Error::invalid)?,
            "white_name" => terms.names.white = name()?,
            "black_name" => terms.names.black = name()?,
            "level" => {
                terms.level = Some(value.parse().map_err(|_| Error::invalid("the level is a number from 1 to 10"))?)
            }
            "clock" => terms.clock = value.parse().map_err(Error::invalid)?,
            "start" => terms.start = start(value)?,
            _ => return Err(Error::invalid(format!("\"{key:.40}\" is not one of the terms of a game"))),
        }
    }
    Ok(terms)
}

fn start(value: &str) -> Result<Start> {
    let odds = value.strip_prefix("odds:").and_then(|letter| Piece::from_char(letter.parse().ok()?));
    match (value, odds) {
        ("chess960", _) => Ok(Start::Chess960(None)),
        (_, Some(given)) => Ok(Start::Odds(given.color, rules::starts::one(given.role))),
        (fen, None) => rules::parse_fen(fen).map(Start::Position).map_err(Error::invalid),
    }
}
