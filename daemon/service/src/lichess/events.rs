//! The lines of the account's event stream.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::remote::{Challenge, Obstacle, Opponent, Pace, Pairing};
use serde_json::Value;

use super::terms::WayIn;
use super::wire::{colour, count, is_standard, name, user};

pub enum Event {
    /// A game is on. Each is told again whenever the stream opens.
    Start(Start),
    Finish(String),
    Challenge(Challenge),
    Declined(String),
    Cancelled(String),
}

pub struct Start {
    pub pairing: Pairing,
    /// How it came about, such as "lobby". It may be empty.
    pub source: String,
    /// Whether this account has.
    pub has_moved: bool,
}

/// `account` is this user's id.
pub fn read(line: &Value, account: &str) -> Option<Event> {
    let (game, challenge) = (&line["game"], &line["challenge"]);
    let game_id = || name(&game["gameId"]).or(name(&game["id"]));
    let is_ours = challenge["challenger"]["id"] == account || challenge["direction"] == "out";
    Some(match line["type"].as_str()? {
        "gameStart" => Event::Start(start(game_id()?, game)),
        "gameFinish" => Event::Finish(game_id()?),
        "challenge" if !is_ours => Event::Challenge(offer(challenge, &line["compat"])?),
        "challengeDeclined" => Event::Declined(name(&challenge["id"])?),
        "challengeCanceled" => Event::Cancelled(name(&challenge["id"])?),
        _ => return None,
    })
}

fn start(id: String, game: &Value) -> Start {
    let source = game["source"].as_str().unwrap_or_default();
    let way = if matches!(source, "lobby" | "pool" | "arena" | "tournament" | "swiss") {
        WayIn::Lobby
    } else {
        WayIn::Challenge
    };
    let is_too_fast = match game["speed"].as_str() {
        Some("ultraBullet" | "bullet") => true,
        Some("blitz") => way == WayIn::Lobby,
        _ => false,
    };
    // What the server says it allows counts for more than what is known of its rules.
    let too_fast = (is_too_fast && game["compat"]["board"] != true).then_some(Obstacle::TooFast(way.least_minutes()));
    let computer = count(&game["opponent"]["ai"]).map(Opponent::Computer);
    let pairing = Pairing {
        id,
        side: colour(&game["color"]),
        opponent: computer.unwrap_or_else(|| user(&game["opponent"]["username"])),
        is_correspondence: game["speed"] == "correspondence",
        has_the_move: game["isMyTurn"] == true,
        obstacle: obstacle(game, too_fast, &game["compat"]),
    };
    Start { pairing, source: source.to_owned(), has_moved: game["hasMoved"] == true }
}

/// A challenge that is told again has no `compat`, and the server would let one be accepted that cannot be played.
fn offer(challenge: &Value, compat: &Value) -> Option<Challenge> {
    let time = &challenge["timeControl"];
    let clock = count(&time["limit"]).zip(count(&time["increment"]));
    let pace = match clock {
        Some((each, increment)) => Pace::Clock(TimeControl::Fischer { each, increment }),
        None => count(&time["daysPerTurn"]).map_or(Pace::Unlimited, Pace::Days),
    };
    let too_fast = clock.and_then(|(each, increment)| WayIn::Challenge.obstacle(each, increment));
    Some(Challenge {
        id: name(&challenge["id"])?,
        opponent: user(&challenge["challenger"]["name"]),
        is_rated: challenge["rated"] == true,
        pace,
        obstacle: obstacle(challenge, too_fast.filter(|_| compat["board"] != true), compat),
    })
}

fn obstacle(game: &Value, too_fast: Option<Obstacle>, compat: &Value) -> Option<Obstacle> {
    let variant = (!is_standard(game)).then_some(Obstacle::Variant);
    variant.or(too_fast).or((compat["board"] == false).then_some(Obstacle::Forbidden))
}
