//! The game's record, and the games that are stored.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};

pub const LARGEST_PGN: usize = 1 << 20;

fn download(name: &str, pgn: String) -> impl IntoResponse + use<> {
    let disposition = format!("attachment; filename={name}.pgn");
    ([("content-type", "application/x-chess-pgn".into()), ("content-disposition", disposition)], pgn)
}

pub async fn pgn(State(feed): State<Arc<Feed>>) -> Outcome<impl IntoResponse> {
    Ok(download("game", feed.game.pgn().await.map_err(refusal)?))
}

pub async fn positions(State(feed): State<Arc<Feed>>) -> Outcome<Json<Vec<String>>> {
    feed.game.positions().await.map(Json).map_err(refusal)
}

pub async fn list(State(feed): State<Arc<Feed>>) -> Outcome<Json<Value>> {
    let (saved, finished) = tokio::try_join!(feed.game.list_saves(), feed.game.list_archive()).map_err(refusal)?;
    Ok(Json(json!({ "saved": saved, "finished": finished })))
}

pub async fn archived(State(feed): State<Arc<Feed>>, Path(number): Path<u32>) -> Outcome<impl IntoResponse> {
    Ok(download(&format!("game-{number}"), feed.game.archived_game(number).await.map_err(refusal)?))
}

#[derive(Deserialize)]
pub struct Showing {
    #[serde(default)]
    client: String,
    game: Option<u32>,
}

/// Puts a game from the body on the board, to be stepped through.
pub async fn show(
    State(feed): State<Arc<Feed>>,
    Query(Showing { client, game }): Query<Showing>,
    pgn: Bytes,
) -> Outcome {
    feed.require_sole_say(&client).await?;
    // D-Bus cannot carry a NUL.
    let text = cyberchess_files::decode(&pgn).replace('\0', "\u{fffd}");
    feed.game.review_pgn(&text, game.unwrap_or(1)).await.map_err(refusal)
}
