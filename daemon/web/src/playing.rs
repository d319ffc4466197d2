//! The calls by which a page plays, and which of them it may make.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use cyberchess_dbus::Error;
use serde::Deserialize;

use crate::feed::Feed;
use crate::outcome::{Outcome, forbidden, refusal};
use crate::viewers::{SIDES, Side};

const ONLY_WATCHING: &str = "Both sides are taken, so you can only watch.";

impl Feed {
    /// The side that a client speaks for, or "" for either. It may have `named` one of those that it has.
    pub fn side_of(&self, client: &str, named: Option<Side>) -> Outcome<&'static str> {
        match (&self.viewers.borrow().sides_of(client)[..], named) {
            ([], _) => forbidden(ONLY_WATCHING),
            (sides, Some(side)) if !sides.contains(&side) => forbidden("That side is not yours."),
            (&[side], _) | (_, Some(side)) => Ok(side.into()),
            _ => Ok(""),
        }
    }

    /// For what replaces the game without a question.
    pub async fn require_sole_say(&self, client: &str) -> Outcome {
        self.side_of(client, None)?;
        let (game, dialogue) = self.game.snapshot_and_dialogue().await.map_err(|error| refusal(error.into()))?;
        let is_under_way = !game.history.is_empty() && !game.legal_moves.is_empty() && dialogue.activity.is_empty();
        let has_a_rival = SIDES.into_iter().any(|side| self.viewers.borrow().is_taken_from(client, side));
        if is_under_way && has_a_rival {
            return forbidden("Another page plays in this game. Say \"new game\" first, so that it is asked.");
        }
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct Saying {
    #[serde(default)]
    client: String,
    fen: String,
    side: Option<Side>,
    #[serde(flatten)]
    said: Said,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Said {
    Words(String),
    /// The code of one, from a button.
    Command(String),
}

pub async fn say(State(feed): State<Arc<Feed>>, Json(Saying { client, fen, side, said }): Json<Saying>) -> Outcome {
    let (Said::Words(text) | Said::Command(text)) = &said;
    let side = if text.trim().eq_ignore_ascii_case("stop") { "" } else { feed.side_of(&client, side)? };
    feed.report_holds().await;
    let outcome = match said {
        Said::Words(words) => feed.game.say_at(&fen, side, &words).await,
        Said::Command(code) => feed.game.command(&fen, side, &code).await,
    };
    outcome.map_err(refusal)
}

#[derive(Deserialize)]
pub struct NewGame {
    #[serde(default)]
    client: String,
    terms: HashMap<String, String>,
}

pub async fn start(State(feed): State<Arc<Feed>>, Json(NewGame { client, terms }): Json<NewGame>) -> Outcome {
    feed.require_sole_say(&client).await?;
    feed.game.start_game(&terms).await.map_err(refusal)
}

#[derive(Deserialize)]
pub struct Challenge {
    #[serde(default)]
    client: String,
    user: String,
}

pub async fn challenge(State(feed): State<Arc<Feed>>, Json(Challenge { client, user }): Json<Challenge>) -> Outcome {
    feed.require_sole_say(&client).await?;
    feed.game.challenge(user.trim()).await.map_err(refusal)
}

#[derive(Deserialize)]
pub struct Deed {
    /// A page gives it, and then has a hand only in its own turn.
    client: Option<String>,
    #[serde(flatten)]
    verb: Verb,
}

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
enum Verb {
    Lift { cell: String },
    Place { cell: String },
    Off,
    Take { piece: String },
    Skip,
}

pub async fn simulate(State(feed): State<Arc<Feed>>, Json(Deed { client, verb }): Json<Deed>) -> Outcome {
    if !feed.board.simulated().await.unwrap_or(false) {
        return Err(refusal(Error::NotNow("That needs the simulator.".into())));
    }
    if let (Some(client), Verb::Lift { .. } | Verb::Take { .. }) = (client, &verb) {
        let is_whites_move = feed.game.fen().await.map_err(|error| refusal(error.into()))?.contains(" w ");
        if feed.viewers.borrow().is_taken_from(&client, if is_whites_move { Side::White } else { Side::Black }) {
            return forbidden("It is another page's move, so leave the pieces to it.");
        }
    }
    let outcome = match verb {
        Verb::Lift { cell } => feed.sim.lift(&cell).await,
        Verb::Place { cell } => feed.sim.place(&cell).await,
        Verb::Off => feed.sim.put_off().await,
        Verb::Take { piece } => feed.sim.pick_up(&piece).await,
        Verb::Skip => feed.sim.hurry().await,
    };
    feed.nudge.notify_one();
    outcome.map_err(refusal)
}
