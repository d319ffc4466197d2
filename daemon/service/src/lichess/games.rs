//! The lines of a game's stream. Its moves must be legal.

use std::time::Duration;

use cyberchess_game::clock::TimeControl;
use cyberchess_game::pgn::MOST_PLIES;
use cyberchess_game::remote::{News, Offers, Pace, Snapshot};
use cyberchess_game::rules::{self, Ending, Heading, Reason};
use serde_json::Value;
use shakmaty::{ByColor, Chess, Color, Position};

use super::wire::{colour, count, is_standard, name, text};
use crate::library::day_of;

/// `game` holds what earlier lines have told, and `account` is this user's id. An error says what is wrong.
pub fn read(line: &Value, game: &mut Snapshot, account: &str) -> Result<Option<News>, &'static str> {
    let state = match line["type"].as_str().unwrap_or_default() {
        "gameFull" => {
            read_terms(line, game, account)?;
            &line["state"]
        }
        "gameState" => line,
        "chatLine" if line["room"] != "spectator" => {
            return Ok(name(&line["username"]).zip(text(&line["text"])).map(|(from, text)| News::Chat { from, text }));
        }
        "opponentGone" if line["gone"] == false => return Ok(Some(News::Returned)),
        "opponentGone" => {
            let wait = count(&line["claimWinInSeconds"]).map(|seconds| Duration::from_secs(seconds.into()));
            return Ok(Some(News::Gone(wait)));
        }
        _ => return Ok(None),
    };
    read_state(state, game)?;
    Ok(Some(News::Game(Box::new(game.clone()))))
}

fn read_terms(full: &Value, game: &mut Snapshot, account: &str) -> Result<(), &'static str> {
    let fen = full["initialFen"].as_str().filter(|fen| *fen != "startpos");
    let start = fen.map_or(Ok(Chess::default()), rules::parse_fen).ok().filter(|_| is_standard(full));
    game.start = start.ok_or("it is not standard chess")?;

    let [each, increment] = ["initial", "increment"].map(|key| count(&full["clock"][key]).map(|millis| millis / 1_000));
    game.pace = match each.zip(increment) {
        Some((each, increment)) => Pace::Clock(TimeControl::Fischer { each: each.max(1), increment }),
        None => count(&full["daysPerTurn"]).map_or(Pace::Unlimited, Pace::Days),
    };

    let players = ByColor { white: &full["white"], black: &full["black"] };
    game.side = players.find(|player| player["id"] == account);
    let title = |player: &Value| {
        count(&player["aiLevel"]).map(|level| format!("Lichess's computer (level {level})")).or(name(&player["name"]))
    };
    let started = full["createdAt"].as_i64().and_then(|millis| jiff::Timestamp::from_millisecond(millis).ok());
    game.heading = Heading {
        date: started.map(day_of),
        white: title(players.white),
        black: title(players.black),
        ..game.heading.clone()
    };
    Ok(())
}

fn read_state(state: &Value, game: &mut Snapshot) -> Result<(), &'static str> {
    let mut position = game.start.clone();
    // shakmaty reads castling both as the king's two squares and as the king taking its rook.
    let play = |uci| rules::parse_uci(uci, &position).inspect(|chosen| position.play_unchecked(*chosen));
    let moves = state["moves"].as_str().ok_or("it has no moves")?.split_whitespace().take(MOST_PLIES).map(play);
    game.moves = moves.collect::<Option<_>>().ok_or("it has an illegal move")?;

    let millis = |value: &Value| count(value).map(|millis| Duration::from_millis(millis.into()));
    game.left = ["wtime", "btime"].map(|key| millis(&state[key]).unwrap_or_default());
    let [allowed, idle] = ["millisToMove", "idleMillis"].map(|key| millis(&state["expiration"][key]));
    game.expires_in = allowed.map(|allowed| allowed.saturating_sub(idle.unwrap_or_default()));

    game.ending = ending(state["status"].as_str().unwrap_or("started"), colour(&state["winner"]));
    let asks = |side: Color, wish: &str| state[format!("{}{wish}", side.char())] == true;
    game.offers = ByColor::new_with(|side| Offers { draw: asks(side, "draw"), take_back: asks(side, "takeback") });
    Ok(())
}

fn ending(status: &str, winner: Option<Color>) -> Option<Ending> {
    let reason = match (status, winner) {
        ("created" | "started", _) => return None,
        ("mate", Some(_)) => Reason::Checkmate,
        ("resign", Some(_)) => Reason::Resignation,
        ("outoftime", _) => Reason::Timeout,
        ("timeout", _) | (_, Some(_)) => Reason::Forfeit,
        ("stalemate", None) => Reason::Stalemate,
        ("draw", None) => Reason::Agreement,
        ("insufficientMaterialClaim", None) => Reason::InsufficientMaterial,
        (_, None) => Reason::Abandoned,
    };
    Some(Ending { winner, reason })
}
