use std::sync::mpsc::Sender;

use cyberchess_dbus::board::JobId;
use cyberchess_dbus::{Error, Result};
use tokio::sync::oneshot;

use zbus::message::Header;

use crate::machine::{Machine, Request, Task};

/// The bus name of a call's sender. Within one process there is none.
pub fn caller(header: &Header<'_>) -> String {
    header.sender().map(ToString::to_string).unwrap_or_default()
}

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
        self.await_answer(|machine, answer| reply(machine, request, answer)).await
    }

    /// [`Handle::ask`] for a request that needs the motors or the disk. Other requests are served while it waits.
    pub async fn ask_between_motions<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut Machine) -> T + Send + 'static,
    ) -> Result<T> {
        self.await_answer(|machine, answer| machine.between_motions(|machine| reply(machine, request, answer))).await
    }

    /// [`Handle::ask`] for a request that is refused while another client has the board.
    pub async fn command<T: Send + 'static>(
        &self,
        header: &Header<'_>,
        request: impl FnOnce(&mut Machine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let caller = caller(header);
        self.ask(move |machine| machine.admit(&caller).and_then(|()| request(machine))).await?
    }

    /// [`Handle::command`] for a request that cannot fail otherwise.
    pub async fn allow(&self, header: &Header<'_>, request: impl FnOnce(&mut Machine) + Send + 'static) -> Result<()> {
        let granted = move |machine: &mut Machine| {
            request(machine);
            Ok(())
        };
        self.command(header, granted).await
    }

    pub async fn submit(&self, header: &Header<'_>, task: Task) -> Result<JobId> {
        self.command(header, move |machine| machine.submit(task)).await
    }

    /// [`Handle::ask`] for a property, which can only give the standard errors.
    pub async fn read<T: Send + 'static>(
        &self,
        get: impl FnOnce(&Machine) -> T + Send + 'static,
    ) -> zbus::fdo::Result<T> {
        self.ask(|machine| get(machine)).await.map_err(|error| zbus::fdo::Error::Failed(error.to_string()))
    }
}

fn reply<T: Send + 'static>(
    machine: &mut Machine,
    request: impl FnOnce(&mut Machine) -> T,
    answer: oneshot::Sender<T>,
) {
    let result = request(machine);
    machine.defer(move || drop(answer.send(result)));
}
