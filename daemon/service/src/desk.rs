//! What Game1 and Seats1 share: the way to the runner, and who the callers are.

use std::collections::HashMap;
use std::sync::Arc;

use cyberchess_dbus::{Error, Result, departure};
use cyberchess_game::io::{Call, Input, Label, Origin, Source};
use shakmaty::{ByColor, Color};
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{Mutex, oneshot, watch};
use zbus::Connection;
use zbus::message::Header;

use crate::message::{Message, Reply};
use crate::status::Status;

#[derive(Clone)]
pub struct Desk {
    pub messages: UnboundedSender<Message>,
    pub status: watch::Receiver<Status>,
    /// The callers whose leaving is watched for, each with the pages that it says are connected.
    callers: Arc<Mutex<HashMap<String, Vec<Label>>>>,
}

/// A caller on a connection of its own has no name, and needs none.
fn name_of(header: &Header<'_>) -> String {
    header.sender().map(ToString::to_string).unwrap_or_default()
}

pub fn program(header: &Header<'_>) -> Result<Source> {
    name_of(header).try_into().map(Source::Program).map_err(Error::invalid)
}

impl Desk {
    pub fn new(messages: UnboundedSender<Message>, status: watch::Receiver<Status>) -> Self {
        Self { messages, status, callers: Arc::default() }
    }

    pub async fn send<T>(&self, message: impl FnOnce(Reply<T>) -> Message) -> Result<T> {
        let (reply, replied) = oneshot::channel();
        let _ = self.messages.send(message(reply));
        replied.await.unwrap_or_else(|_| Err(Error::Unavailable("the game is shutting down".into())))
    }

    pub async fn call(&self, origin: Origin, call: Call) -> Result<()> {
        self.send(|reply| Message::Input(Input::From(origin, call), reply)).await
    }

    pub fn side_held_by(&self, source: Source) -> Option<Color> {
        self.status.borrow().holders.find(|holder| *holder == Some(source))
    }

    /// Takes note of the pages that a caller has, if it names them. When it leaves the bus they are gone, and its own
    /// sides are free.
    pub async fn attend(&self, header: &Header<'_>, bus: &Connection, pages: Option<Vec<Label>>) -> Result<()> {
        let (name, source) = (name_of(header), program(header)?);
        let mut callers = self.callers.lock().await;
        if !callers.contains_key(&name) && bus.is_bus() {
            tokio::spawn(self.clone().see_off(bus.clone(), name.clone(), source));
        }
        let own = callers.entry(name).or_default();
        let Some(pages) = pages else { return Ok(()) };
        *own = pages;
        self.send(|reply| Message::Input(present(&callers), reply)).await
    }

    async fn see_off(self, bus: Connection, name: String, source: Source) {
        let _ = departure(&bus, &name).await;
        let mut callers = self.callers.lock().await;
        callers.remove(&name);
        for input in [Input::From(source.into(), Call::Hold(ByColor::default())), present(&callers)] {
            let _ = self.messages.send(Message::Event(input));
        }
    }
}

fn present(callers: &HashMap<String, Vec<Label>>) -> Input {
    Input::Present(callers.values().flatten().copied().collect())
}
