//! The lines that Lichess sends. Nothing in them is trusted: names and ids are checked, and moves must be legal.

use std::time::Duration;

use cyberchess_game::clock::TimeControl;
use cyberchess_game::pgn::MOST_PLIES;
use cyberchess_game::remote::{Challenge, News, Opponent, Pairing, ServerFault, Snapshot};
use cyberchess_game::rules::{self, Ending, Reason};
use serde_json::Value;
use shakmaty::{Chess, Color, Position};

const LONGEST_TEXT: usize = 300;

/// Whether `text` is fit to stand in a URL, and to be spoken.
pub fn is_name(text: &str) -> bool {
    (1..=40).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|text| is_name(text)).map(str::to_owned)
}

fn user(value: &Value) -> Opponent {
    name(value).map_or(Opponent::Unknown, Opponent::User)
}

/// Free text, without what could steer a terminal.
pub fn text(value: &Value) -> Option<String> {
    Some(value.as_str()?.chars().filter(|letter| !letter.is_control()).take(LONGEST_TEXT).collect())
}

fn count(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn colour(value: &Value) -> Option<Color> {
    value.as_str()?.parse().ok()
}

fn is_standard(game: &Value) -> bool {
    matches!(game["variant"]["key"].as_str(), None | Some("standard" | "fromPosition"))
}

/// A line of the event stream. `account` is this user's id.
pub fn event(line: &Value, account: &str) -> Option<News> {
    let (game, challenge) = (&line["game"], &line["challenge"]);
    let is_ours = challenge["challenger"]["id"] == account;
    Some(match line["type"].as_str()? {
        "gameStart" if is_standard(game) && game["compat"]["board"] != false => {
            let computer = count(&game["opponent"]["ai"]).map(Opponent::Computer);
            let opponent = computer.unwrap_or_else(|| user(&game["opponent"]["username"]));
            let id = name(&game["gameId"]).or(name(&game["id"]))?;
            News::Started(Pairing { id, side: colour(&game["color"])?, opponent })
        }
        "challenge" if !is_ours && is_standard(challenge) && line["compat"]["board"] != false => {
            let clock = count(&challenge["timeControl"]["limit"]).zip(count(&challenge["timeControl"]["increment"]));
            let control = clock.map_or(TimeControl::None, |(each, increment)| TimeControl::Fischer { each, increment });
            let opponent = user(&challenge["challenger"]["name"]);
            let is_rated = challenge["rated"] == true;
            News::Challenged(Challenge { id: name(&challenge["id"])?, opponent, is_rated, control })
        }
        "challengeDeclined" if is_ours => News::NoGame(ServerFault::Declined),
        "challengeCanceled" | "challengeDeclined" => News::Withdrawn(name(&challenge["id"])?),
        _ => return None,
    })
}

/// A line of a game's stream. `game` holds what earlier lines have told. An error says what is wrong with the line.
pub fn game_event(line: &Value, game: &mut Snapshot) -> Result<Option<News>, &'static str> {
    let state = match line["type"].as_str().unwrap_or_default() {
        "gameFull" => {
            let fen = line["initialFen"].as_str().filter(|fen| *fen != "startpos");
            let start = fen.map_or(Ok(Chess::default()), rules::parse_fen).ok().filter(|_| is_standard(line));
            let [each, increment] =
                ["initial", "increment"].map(|key| count(&line["clock"][key]).map(|millis| millis / 1_000));
            let control =
                each.zip(increment).map(|(each, increment)| TimeControl::Fischer { each: each.max(1), increment });
            game.start = start.ok_or("it is not standard chess")?;
            game.control = control.unwrap_or_default();
            &line["state"]
        }
        "gameState" => line,
        "chatLine" if line["room"] != "spectator" => {
            return Ok(name(&line["username"]).zip(text(&line["text"])).map(|(from, text)| News::Chat { from, text }));
        }
        "opponentGone" => {
            let wait = Duration::from_secs(count(&line["claimWinInSeconds"]).unwrap_or(0).into());
            return Ok(Some(News::Gone(Some(wait).filter(|_| line["gone"] != false))));
        }
        _ => return Ok(None),
    };
    let mut position = game.start.clone();
    // shakmaty reads castling both as the king's two squares and as the king taking its rook.
    let play = |uci| rules::parse_uci(uci, &position).inspect(|chosen| position.play_unchecked(*chosen));
    let moves = state["moves"].as_str().ok_or("it has no moves")?.split_whitespace().take(MOST_PLIES).map(play);
    let asker = |wish: &str| Color::ALL.into_iter().find(|side| state[format!("{}{wish}", side.char())] == true);
    Ok(Some(News::Game(Box::new(Snapshot {
        moves: moves.collect::<Option<_>>().ok_or("it has an illegal move")?,
        left: ["wtime", "btime"].map(|key| Duration::from_millis(count(&state[key]).unwrap_or(0).into())),
        ending: ending(state["status"].as_str().unwrap_or("started"), colour(&state["winner"])),
        draw_offered_by: asker("draw"),
        takeback_asked_by: asker("takeback"),
        ..game.clone()
    }))))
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
