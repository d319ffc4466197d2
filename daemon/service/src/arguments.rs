//! Checks the arguments of calls, and turns them into what the session takes.

use cyberchess_dbus::{Error, Result};
use cyberchess_files::versioned::LARGEST_SAVE;
use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Origin};
use cyberchess_game::pgn::{self, MOST_PLIES};
use cyberchess_game::remote::{ServerRequest, Wish};
use cyberchess_game::rules::{self, Game};
use cyberchess_speech::{Interference, Remote, audio};
use shakmaty::{ByColor, Chess, Color};

const LONGEST_NAME: usize = 100;

/// An empty name stands for either side.
pub fn side(name: &str) -> Result<Option<Color>> {
    let side = (!name.is_empty()).then(|| name.parse()).transpose();
    side.map_err(|_| Error::invalid("a side is \"white\", \"black\" or \"\""))
}

pub fn hold(sides: &[Color]) -> Call {
    Call::Hold(ByColor::new_with(|side| sides.contains(&side)))
}

pub fn position(fen: &str) -> Result<Chess> {
    rules::parse_fen(fen).map_err(Error::invalid)
}

pub fn command(fen: String, code: &str) -> Result<Call> {
    let unknown = || Error::invalid(format!("\"{code:.40}\" is not the code of a command"));
    Ok(Call::Command { command: Command::from_code(code).ok_or_else(unknown)?, fen })
}

pub fn challenge(user: String) -> Result<Call> {
    if !crate::lichess::is_name(&user) {
        return Err(Error::invalid("a user's name has up to 40 letters, digits, \"-\" and \"_\""));
    }
    Ok(Call::Request(ServerRequest::Find(Wish::Challenge(user))))
}

pub fn recorded_moves(fen: &str, moves: &[String]) -> Result<Call> {
    if moves.len() > MOST_PLIES {
        return Err(Error::invalid(format!("a game has at most {MOST_PLIES} plies")));
    }
    let start = position(fen)?;
    let legal = rules::parse_line(moves.iter().map(String::as_str), &start);
    if legal.len() < moves.len() {
        return Err(Error::IllegalMove(format!("ply {} is not a legal move in UCI", legal.len() + 1)));
    }
    Ok(Call::Show(Game::of_moves(start, &legal).into()))
}

pub fn recorded_pgn(text: &str, number: u32) -> Result<Call> {
    if text.len() > LARGEST_SAVE.bytes() {
        return Err(Error::invalid("that PGN is over 4 MB: take out the game that you want"));
    }
    let game = pgn::games(text.as_bytes()).flatten().nth((number as usize).wrapping_sub(1));
    match game.ok_or_else(|| Error::invalid(format!("that PGN holds no game {number}")))? {
        pgn::PgnGame { flaw: Some(flaw), .. } if flaw.is_error() => {
            Err(Error::invalid(format!("cannot show that game, as {flaw}")))
        }
        game => Ok(Call::Show(game.game().into())),
    }
}

/// A piece of sound from the `microphone` that `wearer` has, if it is a headset.
pub fn sound(
    microphone: String,
    wearer: Option<Color>,
    origin: Origin,
    over: &str,
    rate: u32,
    samples: Vec<i16>,
) -> Result<Remote> {
    let rate = rate as usize;
    if microphone.len() > LONGEST_NAME || !audio::RATES.contains(&rate) || samples.len() > rate {
        return Err(Error::invalid("send up to a second at 4,000 to 384,000 Hz, under a name of up to 100 bytes"));
    }
    let interference = match over {
        "" => Interference::None,
        "voice" => Interference::OwnVoice,
        "stop" => Interference::OwnStop,
        _ => return Err(Error::invalid("\"over\" is \"voice\", \"stop\" or \"\"")),
    };
    Ok(Remote { microphone, wearer, origin, interference, rate, samples })
}
