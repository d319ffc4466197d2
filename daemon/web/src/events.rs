//! Tells a page of each change, on a WebSocket or as server-sent events.
//!
//! A browser opens only six plain connections to one server for all its tabs, so the page prefers the WebSocket.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use cyberchess_dbus::Error;
use futures_util::{Stream, StreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::watch;

use crate::client::{Caller, Client};
use crate::feed::Feed;
use crate::outcome::{Outcome, refusal};
use crate::seats::{Holders, Side};
use crate::viewers::{MOST_VIEWERS, Ticket};

/// Each end takes the link for dead after a few of these without a sign of the other.
const BEAT: Duration = Duration::from_secs(2);
/// In bytes. A page sends nothing on its socket.
const LARGEST_MESSAGE: usize = 256;

/// What a page asks for as it opens.
#[derive(Deserialize)]
pub struct Wish {
    #[serde(default)]
    client: Client,
    side: Option<Side>,
    /// Whether it will answer each beat.
    #[serde(default)]
    beats: bool,
}

/// A viewer's stay, which ends when its stream is dropped.
struct Visit(Arc<Feed>, Ticket);

impl Drop for Visit {
    fn drop(&mut self) {
        self.0.viewers.send_modify(|viewers| viewers.dismiss(self.1));
    }
}

/// The name and the JSON of each event, until the viewer has been dismissed.
async fn visit(feed: Arc<Feed>, wish: Wish) -> Outcome<impl Stream<Item = (&'static str, String)>> {
    let mut admitted = None;
    feed.viewers.send_modify(|viewers| admitted = viewers.admit(wish.client.clone(), wish.beats, Instant::now()));
    let visit = Visit(feed.clone(), admitted.ok_or_else(|| refusal(too_many()))?);
    seat(&feed, &wish).await.map_err(refusal)?;

    let mut holders = feed.holders.subscribe();
    let side = holders.borrow_and_update().seat_of(&wish.client);
    let flips = flips(&feed, wish.client.clone()).map(|()| ("flip", "null".to_owned()));
    let own = stream::select(later_seats(holders, wish.client, side).map(seat_event), flips);
    let beats = stream::repeat(()).then(|()| tokio::time::sleep(BEAT)).map(|()| ("beat", "null".to_owned()));
    let pictures = stream::select_all(feed.pictures.named().map(|(name, source)| changes(name, source).boxed()));
    let events = stream::iter([seat_event(side)]).chain(stream::select(own, stream::select(pictures, beats)));
    Ok(events.take_while(move |_| {
        let Visit(feed, ticket) = &visit;
        std::future::ready(feed.viewers.borrow().has(*ticket))
    }))
}

/// A client that holds a side keeps it: its address may still name the one that it had before a swap.
async fn seat(feed: &Feed, Wish { client, side, .. }: &Wish) -> Result<(), Error> {
    if feed.read_holders().await?.seat_of(client).is_some() || side.is_none() {
        return Ok(());
    }
    match feed.take_side(client, *side).await {
        // It watches instead, as its `seat` event tells it.
        Err(Error::NotYours(_)) => Ok(()),
        outcome => outcome,
    }
}

fn seat_event(side: Option<Side>) -> (&'static str, String) {
    ("seat", json!(side).to_string())
}

/// The client's side, each time that it changes.
fn later_seats(
    holders: watch::Receiver<Holders>,
    client: Client,
    first: Option<Side>,
) -> impl Stream<Item = Option<Side>> {
    stream::unfold((holders, client, first), |(mut holders, client, last)| async move {
        let side = holders.wait_for(|holders| holders.seat_of(&client) != last).await.ok()?.seat_of(&client);
        Some((side, (holders, client, side)))
    })
}

/// Each time that the client's screen is to be turned round. One that holds no side is the table's screen too.
fn flips(feed: &Feed, client: Client) -> impl Stream<Item = ()> + use<> {
    let askers = stream::unfold(feed.flips.subscribe(), |mut flips| async move {
        let by = flips.recv().await;
        (by != Err(RecvError::Closed)).then_some((stream::iter(by), flips))
    });
    let holders = feed.holders.subscribe();
    let is_own = move |by: &str| by == client.name() || (by.is_empty() && holders.borrow().seat_of(&client).is_none());
    askers.flatten().filter_map(move |by| std::future::ready(is_own(&by).then_some(())))
}

fn too_many() -> Error {
    Error::Busy(format!("{MOST_VIEWERS} pages are open already."))
}

/// The present picture, and then each new one.
fn changes(name: &'static str, source: &watch::Sender<String>) -> impl Stream<Item = (&'static str, String)> + use<> {
    let mut source = source.subscribe();
    source.mark_changed();
    stream::unfold(source, move |mut source| async move {
        source.changed().await.ok()?;
        let picture = source.wait_for(|picture| !picture.is_empty()).await.ok()?.clone();
        Some(((name, picture), source))
    })
}

pub async fn stream(State(feed): State<Arc<Feed>>, Query(wish): Query<Wish>) -> Outcome<impl IntoResponse> {
    let events =
        visit(feed, wish).await?.map(|(name, data)| Ok::<_, Infallible>(Event::default().event(name).data(data)));
    // Without that header, nginx would hold the events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)))
}

pub async fn socket(
    State(feed): State<Arc<Feed>>,
    Query(wish): Query<Wish>,
    upgrade: WebSocketUpgrade,
) -> Outcome<impl IntoResponse> {
    let events = visit(feed, wish).await?;
    Ok(upgrade
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .on_upgrade(|socket| relay(socket, events)))
}

async fn relay(mut socket: WebSocket, events: impl Stream<Item = (&'static str, String)>) {
    let mut events = pin!(events);
    loop {
        let (name, data) = tokio::select! {
            event = events.next() => if let Some(event) = event { event } else { return },
            message = socket.recv() => if let Some(Ok(_)) = message { continue } else { return },
        };
        if socket.send(Message::text(format!("[\"{name}\",{data}]"))).await.is_err() {
            return;
        }
    }
}

/// A page shows that it is still there. One that has lost its link learns here why it cannot get back.
pub async fn beat(State(feed): State<Arc<Feed>>, Json(Caller { client }): Json<Caller>) -> Outcome {
    let mut has_room = false;
    feed.viewers.send_if_modified(|viewers| {
        has_room = viewers.note_beat(&client, Instant::now()) || !viewers.is_full();
        false
    });
    has_room.then_some(()).ok_or_else(|| refusal(too_many()))
}
