//! A UCI engine, run as a child process. It is started when it is first wanted, and again after it has failed.

mod config;
mod levels;
mod process;
mod protocol;

pub use config::EngineConfig;
use cyberchess_game::io::{EngineQuery, Input};
use process::Process;
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::message::Message;

pub struct Engine(UnboundedSender<EngineQuery>);

impl Engine {
    pub fn start(config: EngineConfig, mut random: fastrand::Rng, messages: UnboundedSender<Message>) -> Self {
        let (queries, mut inbox) = mpsc::unbounded_channel::<EngineQuery>();
        tokio::spawn(async move {
            let mut running = None;
            while let Some(query) = inbox.recv().await {
                if !inbox.is_empty() {
                    continue;
                }
                let think = async {
                    let mut process = match running.take() {
                        Some(process) => process,
                        None => Process::start(&config).await?,
                    };
                    let answer = process.think(&query, || !inbox.is_empty()).await?;
                    running = Some(process);
                    Ok(levels::handicap(answer, &query, &mut random))
                };
                let outcome = think.await.map_err(|failure: process::Failure| failure.to_string());
                let _ = messages.send(Message::Event(Input::Engine(query.id, outcome)));
            }
        });
        Self(queries)
    }

    /// A search that is still running is cut short.
    pub fn ask(&self, query: EngineQuery) {
        let _ = self.0.send(query);
    }
}
