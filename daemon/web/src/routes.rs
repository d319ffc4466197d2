//! What the page may ask for.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use cyberchess_dbus::Error;
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use tokio::sync::watch;

use crate::feed::Feed;
use crate::guard::Guard;
use crate::page;
use crate::viewers::{MOST_VIEWERS, Viewer};

/// In bytes. The longest call has a FEN and a line of words.
const LARGEST_BODY: usize = 4_096;
const SAFETY_HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn router(feed: Arc<Feed>, guard: Guard) -> Router {
    page::router()
        .route("/api/events", get(events))
        .route("/api/pgn", get(pgn))
        .route("/api/say", post(say))
        .route("/api/simulator", post(simulate))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state(guard, keep_watch))
        .with_state(feed)
}

async fn keep_watch(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    match guard.admit(request.uri(), request.headers()) {
        Ok(()) => (SAFETY_HEADERS, next.run(request).await).into_response(),
        Err(denial) => (SAFETY_HEADERS, denial).into_response(),
    }
}

/// A status, and a sentence for people.
type Outcome<T = ()> = Result<T, (StatusCode, String)>;

fn refusal(error: Error) -> (StatusCode, String) {
    let status = match error {
        Error::ZBus(_) | Error::Unavailable(_) | Error::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
        Error::InvalidArgument(_) => StatusCode::BAD_REQUEST,
        Error::Stale(_) => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    (status, error.to_string())
}

/// A viewer's stay, which ends when its stream is dropped.
struct Visit(Arc<Feed>, Viewer);

impl Drop for Visit {
    fn drop(&mut self) {
        self.0.viewers.send_modify(|viewers| viewers.dismiss(&self.1));
    }
}

async fn events(State(feed): State<Arc<Feed>>, Query(wish): Query<Viewer>) -> Outcome<impl IntoResponse> {
    let mut admitted = None;
    feed.viewers.send_modify(|viewers| admitted = viewers.admit(wish));
    let viewer = admitted.ok_or_else(|| refusal(Error::Busy(format!("{MOST_VIEWERS} pages are open already."))))?;
    let seat = Event::default().event("seat").data(serde_json::json!(viewer.side).to_string());
    let pictures = stream::select(pictures("game", &feed.game_picture), pictures("table", &feed.table_picture));
    let visit = Visit(feed, viewer);
    let events = stream::iter([seat]).chain(pictures).map(move |event| {
        let _lasts_as_long_as_the_stream = &visit;
        Ok::<_, Infallible>(event)
    });
    Ok(Sse::new(events).keep_alive(KeepAlive::default()))
}

/// The present picture, and then each new one.
fn pictures(name: &'static str, source: &watch::Sender<String>) -> impl Stream<Item = Event> + use<> {
    let mut source = source.subscribe();
    source.mark_changed();
    stream::unfold(source, move |mut source| async move {
        source.changed().await.ok()?;
        let picture = source.wait_for(|picture| !picture.is_empty()).await.ok()?.clone();
        Some((Event::default().event(name).data(picture), source))
    })
}

async fn pgn(State(feed): State<Arc<Feed>>) -> Outcome<impl IntoResponse> {
    let headers =
        [("content-type", "application/x-chess-pgn"), ("content-disposition", "attachment; filename=game.pgn")];
    Ok((headers, feed.game.pgn().await.map_err(refusal)?))
}

#[derive(Deserialize)]
struct Saying {
    #[serde(default)]
    client: String,
    fen: String,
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

async fn say(State(feed): State<Arc<Feed>>, Json(Saying { client, fen, said }): Json<Saying>) -> Outcome {
    let (Said::Words(text) | Said::Command(text)) = &said;
    let side = match feed.viewers.borrow().sides_of(&client)[..] {
        [side] => side.into(),
        [] if !text.trim().eq_ignore_ascii_case("stop") => {
            return Err((StatusCode::FORBIDDEN, "Both sides are taken, so you can only watch.".into()));
        }
        _ => "",
    };
    feed.report_holds().await;
    let outcome = match said {
        Said::Words(words) => feed.game.say_at(&fen, side, &words).await,
        Said::Command(code) => feed.game.command(&fen, side, &code).await,
    };
    outcome.map_err(refusal)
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

async fn simulate(State(feed): State<Arc<Feed>>, Json(verb): Json<Verb>) -> Outcome {
    if !feed.board.simulated().await.unwrap_or(false) {
        return Err(refusal(Error::NotNow("That needs the simulator.".into())));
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
