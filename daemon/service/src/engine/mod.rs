//! A UCI engine, run as a child process. It is started when it is first wanted, and again after it has failed.

mod levels;
mod process;
mod protocol;

use cyberchess_game::io::{EngineQuery, Input};
use process::Process;
use serde::Deserialize;
use smart_default::SmartDefault;
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::message::Message;

/// The `[engine]` section.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct EngineConfig {
    /// A program and its arguments.
    #[default(vec!["stockfish".into()])]
    pub command: Vec<String>,
    /// How late an answer may be before the engine counts as hung.
    #[default(10)]
    pub patience_seconds: u16,
}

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
