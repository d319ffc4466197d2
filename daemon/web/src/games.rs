//! The game's record, and the games that are stored.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use cyberchess_dbus::library::Terms;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Client;
use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};

pub const LARGEST_PGN: usize = 1 << 20;
const MOST_DESCRIBED: u32 = 100;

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

/// The slots and the latest games, each with its players and its date. A slot that cannot be read has no `game`.
pub async fn latest(State(feed): State<Arc<Feed>>) -> Outcome<Json<Value>> {
    let (library, any) = (&feed.library, Terms::new());
    let (saves, lines, (_, games), on_the_board) = tokio::try_join!(
        feed.game.list_saves(),
        library.slots(),
        library.search(&any, MOST_DESCRIBED),
        library.on_the_board()
    )
    .map_err(refusal)?;
    let lines: HashMap<_, _> = lines.into_iter().collect();
    let describe = |(slot, about)| json!({ "slot": slot, "about": about, "game": lines.get(&slot) });
    let slots: Vec<_> = saves.into_iter().map(describe).collect();
    Ok(Json(json!({ "slots": slots, "games": games, "on_the_board": on_the_board })))
}

pub async fn archived(State(feed): State<Arc<Feed>>, Path(number): Path<u32>) -> Outcome<impl IntoResponse> {
    Ok(download(&format!("game-{number}"), feed.game.archived_game(number).await.map_err(refusal)?))
}

#[derive(Deserialize)]
pub struct Showing {
    #[serde(default)]
    client: Client,
    game: Option<u32>,
}

/// Puts a game from the body on the board, to be stepped through.
pub async fn show(
    State(feed): State<Arc<Feed>>,
    Query(Showing { client, game }): Query<Showing>,
    pgn: Bytes,
) -> Outcome {
    // D-Bus cannot carry a NUL.
    let text = cyberchess_files::decode(&pgn).replace('\0', "\u{fffd}");
    feed.seats.review_pgn(client.name(), &text, game.unwrap_or(1)).await.map_err(refusal)
}
