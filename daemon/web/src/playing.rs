//! The calls by which a page plays. The game decides which of them it may make.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use cyberchess_dbus::Error;
use serde::Deserialize;

use crate::client::Client;
use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};
use crate::seats::{Side, name_of};
use crate::text::Text;

#[derive(Deserialize)]
pub struct Saying {
    #[serde(default)]
    client: Client,
    fen: Text,
    side: Option<Side>,
    #[serde(flatten)]
    said: Said,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Said {
    Words(Text),
    /// The code of one, from a button.
    Command(Text),
}

pub async fn say(State(feed): State<Arc<Feed>>, Json(Saying { client, fen, side, said }): Json<Saying>) -> Outcome {
    let outcome = match said {
        Said::Words(words) => feed.seats.say(client.name(), &fen.0, name_of(side), &words.0).await,
        Said::Command(code) => feed.seats.command(client.name(), &fen.0, name_of(side), &code.0).await,
    };
    outcome.map_err(refusal)
}

#[derive(Deserialize)]
pub struct NewGame {
    #[serde(default)]
    client: Client,
    terms: HashMap<Text, Text>,
}

pub async fn start(State(feed): State<Arc<Feed>>, Json(NewGame { client, terms }): Json<NewGame>) -> Outcome {
    let terms = terms.into_iter().map(|(key, value)| (key.0, value.0)).collect();
    feed.seats.start_game(client.name(), &terms).await.map_err(refusal)
}

#[derive(Deserialize)]
pub struct Challenge {
    #[serde(default)]
    client: Client,
    user: Text,
}

pub async fn challenge(State(feed): State<Arc<Feed>>, Json(Challenge { client, user }): Json<Challenge>) -> Outcome {
    feed.seats.challenge(client.name(), user.0.trim()).await.map_err(refusal)
}

#[derive(Deserialize)]
pub struct Deed {
    /// Without one, it is a hand at the table.
    client: Option<Client>,
    #[serde(flatten)]
    verb: Verb,
}

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
enum Verb {
    Lift { cell: Text },
    Place { cell: Text },
    Off,
    Take { piece: Text },
    Skip,
}

pub async fn simulate(State(feed): State<Arc<Feed>>, Json(Deed { client, verb }): Json<Deed>) -> Outcome {
    if !feed.board.simulated().await.unwrap_or(false) {
        return Err(refusal(Error::NotNow("That needs the simulator.".into())));
    }
    let _turn = feed.hand.lock().await;
    if !matches!(verb, Verb::Skip) {
        feed.seats.reach_in(client.as_ref().map_or("", Client::name)).await.map_err(refusal)?;
    }
    let outcome = match verb {
        Verb::Lift { cell } => feed.sim.lift(&cell.0).await,
        Verb::Place { cell } => feed.sim.place(&cell.0).await,
        Verb::Off => feed.sim.put_off().await,
        Verb::Take { piece } => feed.sim.pick_up(&piece.0).await,
        Verb::Skip => feed.sim.hurry().await,
    };
    feed.nudge.notify_one();
    outcome.map_err(refusal)
}
