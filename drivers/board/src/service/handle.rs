use std::sync::mpsc::Sender;

use cyberchess_dbus::{Error, Result};
use tokio::sync::oneshot;

use crate::machine::{Machine, Request};

/// The way from async code to the machine's thread.
#[derive(Clone)]
pub struct Handle(pub Sender<Request>);

impl Handle {
    pub fn tell(&self, request: impl FnOnce(&mut Machine) + Send + 'static) {
        let _ = self.0.send(Box::new(request));
    }

    /// Hands the machine a request and the means to answer it later.
    pub async fn await_answer<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut Machine, oneshot::Sender<T>) + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        self.tell(move |machine| request(machine, answer));
        answered.await.map_err(|_| Error::Unavailable("the board is shutting down".into()))
    }

    /// Returns the request's result after all the signals that it caused have been sent.
    pub async fn ask<T: Send + 'static>(&self, request: impl FnOnce(&mut Machine) -> T + Send + 'static) -> Result<T> {
        self.await_answer(move |machine, answer| {
            let result = request(machine);
            machine.defer(move || drop(answer.send(result)));
        })
        .await
    }

    /// [`Handle::ask`] for a property, which can only give the standard errors.
    pub async fn read<T: Send + 'static>(
        &self,
        get: impl FnOnce(&Machine) -> T + Send + 'static,
    ) -> zbus::fdo::Result<T> {
        self.ask(|machine| get(machine)).await.map_err(|error| zbus::fdo::Error::Failed(error.to_string()))
    }
}
