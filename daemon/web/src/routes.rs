//! What the page may ask for.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use crate::feed::Feed;
use crate::guard::Guard;
use crate::invitation::{self, Invitation};
use crate::{events, games, page, playing, seats, sound};

/// In bytes. The longest ordinary call has a FEN and a line of words.
const LARGEST_BODY: usize = 4_096;
/// How long a request may take to arrive and be answered. A stream is answered as it starts.
const PATIENCE: Duration = Duration::from_secs(30);
const SAFETY_HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn router(feed: Arc<Feed>, guard: Guard, invitation: Invitation) -> Router {
    let link = Json(json!({ "link": invitation.is_for_others().then(|| invitation.link()) }));
    page::router()
        .route("/api/events", get(events::stream))
        .route("/api/socket", get(events::socket))
        .route("/api/beat", post(events::beat))
        .route("/api/seat", get(seats::describe).post(seats::choose))
        .route("/api/say", post(playing::say))
        .route("/api/simulator", post(playing::simulate))
        .route("/api/new", post(playing::start))
        .route("/api/challenge", post(playing::challenge))
        .route("/api/pgn", get(games::pgn).post(games::show).layer(DefaultBodyLimit::max(games::LARGEST_PGN)))
        .route("/api/positions", get(games::positions))
        .route("/api/games", get(games::list))
        .route("/api/games/{number}", get(games::archived))
        .route("/api/library", get(games::latest))
        .route("/api/listen", post(sound::listen).layer(DefaultBodyLimit::max(sound::LARGEST_PIECE)))
        .route("/api/voice/{number}", get(sound::voice))
        .route("/api/invitation", get(link))
        .route("/api/qr", get(qr_code))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(guard, keep_watch))
        .with_state(feed)
}

async fn keep_watch(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let wants_page = request.headers().get(ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    let response = match guard.admit(request.uri(), request.headers()) {
        Ok(()) => tokio::time::timeout(PATIENCE, next.run(request))
            .await
            .unwrap_or_else(|_| (StatusCode::REQUEST_TIMEOUT, "That took too long. Try again.").into_response()),
        // The page holds no secret, and asks for the token itself.
        Err((status @ StatusCode::UNAUTHORIZED, _)) if wants_page && request.uri().path() == "/" => {
            (status, Html(page::INDEX)).into_response()
        }
        Err(denial) => denial.into_response(),
    };
    (SAFETY_HEADERS, response).into_response()
}

#[derive(Deserialize)]
struct Link {
    link: String,
}

async fn qr_code(Query(Link { link }): Query<Link>) -> Response {
    match invitation::picture_of(&link) {
        Some(picture) => ([(CONTENT_TYPE, "image/svg+xml")], picture).into_response(),
        None => (StatusCode::BAD_REQUEST, "That is too long for a QR code.").into_response(),
    }
}
