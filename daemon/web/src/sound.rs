//! A page's microphone, and the board's voice. Both are mono, in samples of 16 bits with the low byte first.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::Deserialize;

use crate::client::Client;
use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};
use crate::text::Text;

/// In bytes: a second at 96 kHz.
pub const LARGEST_PIECE: usize = 192_000;
/// A shorter piece counts as this long, so that the calls are limited too.
const LEAST_LENGTH: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
pub struct Piece {
    client: Client,
    rate: u32,
    #[serde(default)]
    over: Text,
}

pub async fn listen(
    State(feed): State<Arc<Feed>>,
    Query(Piece { client, rate, over }): Query<Piece>,
    body: Bytes,
) -> Outcome {
    let samples: Vec<i16> = body.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let length = Duration::from_secs_f64(samples.len() as f64 / f64::from(rate.max(1)))
        .clamp(LEAST_LENGTH, Duration::from_secs(1));
    let mut is_allowed = false;
    feed.viewers.send_if_modified(|viewers| {
        is_allowed = viewers.allow_sound(&client, length, Instant::now());
        false
    });
    if !is_allowed {
        return Err((
            StatusCode::TOO_MANY_REQUESTS,
            "Sound is taken from an open page, as fast as it is spoken.".into(),
        ));
    }
    feed.seats.listen(client.name(), &over.0, rate, &samples).await.map_err(refusal)
}

/// At 16 kHz. It says only what the board has lately said.
pub async fn voice(State(feed): State<Arc<Feed>>, Path(number): Path<u64>) -> Outcome<Vec<u8>> {
    let spoken = feed.script.lock().await.find(number);
    let spoken = spoken.ok_or((StatusCode::NOT_FOUND, "The board has not said that lately.".into()))?;
    let sound = spoken.sound.get_or_try_init(|| feed.game.pronounce(&spoken.kind, &spoken.text)).await;
    Ok(sound.map_err(refusal)?.iter().flat_map(|sample| sample.to_le_bytes()).collect())
}
