//! Who holds which side. The game keeps that, and decides who may take one.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Query, State};
use cyberchess_dbus::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::client::{Caller, Client};
use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};

/// How often the game is told again who is here, since it may have been restarted.
const REMINDER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

/// As Seats1 takes it.
pub fn name_of(side: Option<Side>) -> &'static str {
    side.map_or("", Into::into)
}

/// Game1's property of that name.
#[derive(Clone, Default, PartialEq)]
pub struct Holders(pub (String, String));

impl Holders {
    fn by_side(&self) -> impl Iterator<Item = (Side, &str)> {
        let (white, black) = &self.0;
        [(Side::White, white.as_str()), (Side::Black, black.as_str())].into_iter()
    }

    pub fn taken(&self) -> Vec<Side> {
        self.by_side().filter(|(_, holder)| !holder.is_empty()).map(|(side, _)| side).collect()
    }

    pub fn seat_of(&self, client: &Client) -> Option<Side> {
        self.by_side().find(|(_, holder)| holder.strip_prefix("client:") == Some(client.name())).map(|(side, _)| side)
    }
}

impl Feed {
    /// Asks the game, and passes its answer on to the open pages.
    pub async fn read_holders(&self) -> Result<Holders> {
        let _turn = self.reading_holders.lock().await;
        let holders = Holders(self.game.holders().await?);
        self.holders.send_if_modified(|known| std::mem::replace(known, holders.clone()) != holders);
        Ok(holders)
    }

    /// With no side, the client leaves the one that it holds.
    pub async fn take_side(&self, client: &Client, side: Option<Side>) -> Result<()> {
        self.seats.take_side(client.name(), name_of(side)).await?;
        // The game takes a new holder for connected until it is told otherwise.
        self.viewers.send_modify(|_| ());
        self.read_holders().await.map(drop)
    }

    /// Keeps the game told of who is connected.
    pub async fn attend(self: Arc<Self>) {
        let mut viewers = self.viewers.subscribe();
        loop {
            let names = viewers.borrow_and_update().names();
            let is_told = self.seats.attend(&names).await.is_ok();
            tokio::select! {
                _ = viewers.changed() => {}
                () = tokio::time::sleep(REMINDER), if !is_told || !names.is_empty() => {}
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    client: Client,
    /// Leaving takes an explicit null, so that a misspelt key costs nobody their seat.
    #[serde(deserialize_with = "Option::deserialize")]
    side: Option<Side>,
}

pub async fn choose(State(feed): State<Arc<Feed>>, Json(Choice { client, side }): Json<Choice>) -> Outcome {
    feed.take_side(&client, side).await.map_err(refusal)
}

pub async fn describe(State(feed): State<Arc<Feed>>, Query(Caller { client }): Query<Caller>) -> Outcome<Json<Value>> {
    let side = feed.read_holders().await.map_err(refusal)?.seat_of(&client);
    Ok(Json(json!({ "side": side, "connected": feed.viewers.borrow().has_client(&client) })))
}
