//! The game's engine. It is started when it is first wanted, and again after it has failed.

use std::time::Duration;

use cyberchess_engine::{EngineConfig, Failure, Process, handicap};
use cyberchess_game::io::{EngineAnswer, EngineQuery, Input};
use cyberchess_game::message::Notice;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use crate::message::Message;

/// If getting ready takes longer than this, the players are told why nothing happens.
const SHORT_WAIT: Duration = Duration::from_secs(5);

pub struct Engine(UnboundedSender<EngineQuery>);

struct Worker {
    config: EngineConfig,
    queries: UnboundedReceiver<EngineQuery>,
    messages: UnboundedSender<Message>,
    running: Option<Process>,
}

impl Engine {
    pub fn start(config: EngineConfig, random: fastrand::Rng, messages: UnboundedSender<Message>) -> Self {
        let (sender, queries) = mpsc::unbounded_channel();
        tokio::spawn(Worker { config, queries, messages, running: None }.run(random));
        Self(sender)
    }

    /// A search that is still running is cut short.
    pub fn ask(&self, query: EngineQuery) {
        let _ = self.0.send(query);
    }
}

impl Worker {
    async fn run(mut self, mut random: fastrand::Rng) {
        while let Some(query) = self.queries.recv().await {
            if self.queries.is_empty() {
                let answer = self.answer(&query).await.map(|answer| handicap(answer, &query, &mut random));
                self.tell(Input::Engine(query.id, answer.map_err(|failure| failure.to_string())));
            }
        }
    }

    fn tell(&self, input: Input) {
        let _ = self.messages.send(Message::Event(input));
    }

    async fn answer(&mut self, query: &EngineQuery) -> Result<EngineAnswer, Failure> {
        let mut process = match self.running.take() {
            Some(process) => process,
            None => Process::start(&self.config).await?,
        };
        let mut preparing = Box::pin(process.prepare(query));
        match tokio::time::timeout(SHORT_WAIT, &mut preparing).await {
            Ok(outcome) => outcome?,
            Err(_) => {
                self.tell(Input::Notice(Notice::EngineLoading));
                preparing.as_mut().await?;
            }
        }
        drop(preparing);
        let answer = process.think(query, || !self.queries.is_empty()).await?;
        self.running = Some(process);
        Ok(answer)
    }
}
