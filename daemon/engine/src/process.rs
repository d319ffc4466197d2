//! One run of the engine. Dropping it ends the process.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::process::Stdio;
use std::time::{Duration, Instant};

use cyberchess_game::coach::Evaluation;
use cyberchess_game::io::{EngineAnswer, EngineQuery};
use cyberchess_game::rules;
use cyberchess_game::settings::Name;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use super::EngineConfig;
use super::levels::{self, Ranges};
use super::protocol::{self, Reply};

/// Where Debian puts chess engines. Root's path lacks it.
const GAMES: &str = "/usr/games";
/// A longer line is read as several.
const LONGEST_LINE: u64 = 64 << 10;
/// How long it is given to quit, before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

/// Why an engine gives no answer.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Failure {
    #[error("{0} is not installed; install it, or set engine.command")]
    Missing(String),
    #[error("{0} cannot be started ({1})")]
    Unstartable(String, io::Error),
    #[error("it has died")]
    Died,
    #[error("it does not answer")]
    Hung,
    #[error("it is not ready after {0} seconds; raise engine.loading_seconds")]
    NeverReady(u64),
    #[error("it has played {0}, which is illegal")]
    Illegal(String),
    #[error("it does not play Chess960")]
    NoChess960,
}

/// A running engine.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    name: Option<Name>,
    ranges: Ranges,
    /// Whether it is set to Chess960, if it can be.
    chess960: Option<bool>,
    /// The game that it was last asked about.
    game: Option<u64>,
    patience: Duration,
    loading_time: Duration,
}

impl Process {
    /// Starts the engine, and learns its options.
    pub async fn start(config: &EngineConfig) -> Result<Self, Failure> {
        let (program, arguments) = config.command.split_first().ok_or(Failure::Missing("an engine".into()))?;
        let mut command = Command::new(program);
        command.args(arguments).env("PATH", format!("{}:{GAMES}", std::env::var("PATH").unwrap_or("/usr/bin".into())));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Failure::Missing(program.clone()),
            _ => Failure::Unstartable(program.clone(), error),
        })?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(Failure::Died)?;
        let patience = Duration::from_secs(config.patience_seconds.into());
        let mut process = Self {
            child,
            input,
            output: BufReader::new(output),
            name: None,
            ranges: Ranges::new(),
            chess960: None,
            game: None,
            patience,
            loading_time: Duration::from_secs(config.loading_seconds.into()),
        };
        timeout(patience, process.greet()).await.map_err(|_| Failure::Hung)??;
        Ok(process)
    }

    async fn greet(&mut self) -> Result<(), Failure> {
        self.send("uci").await?;
        loop {
            match self.receive().await? {
                Some(Reply::Spin(name, range)) => drop(self.ranges.insert(name, range)),
                Some(Reply::Chess960) => self.chess960 = Some(false),
                Some(Reply::Name(name)) => self.name = name.try_into().ok(),
                Some(Reply::UciOk) => return Ok(()),
                _ => {}
            }
        }
    }

    /// Sets the level, tells of a new game, and waits until the engine has taken that in.
    pub async fn prepare(&mut self, query: &EngineQuery) -> Result<(), Failure> {
        let (mut lines, _) = levels::commands(query, &self.ranges);
        let is_chess960 = rules::is_chess960(&query.start);
        match &mut self.chess960 {
            Some(setting) if *setting != is_chess960 => {
                *setting = is_chess960;
                lines.push(format!("setoption name {} value {is_chess960}", protocol::CHESS960));
            }
            None if is_chess960 => return Err(Failure::NoChess960),
            _ => {}
        }
        let is_new_game = self.game.replace(query.game) != Some(query.game);
        lines.extend(is_new_game.then(|| "ucinewgame".into()));
        lines.push("isready".into());
        let (limit, failure) = match is_new_game {
            true => (self.loading_time, Failure::NeverReady(self.loading_time.as_secs())),
            false => (self.patience, Failure::Hung),
        };
        let until_ready = async {
            self.send(&lines.join("\n")).await?;
            while self.receive().await? != Some(Reply::ReadyOk) {}
            Ok(())
        };
        timeout(limit, until_ready).await.map_err(|_| failure)?
    }

    /// Gets ready for a query, and answers it.
    pub async fn answer(&mut self, query: &EngineQuery) -> Result<EngineAnswer, Failure> {
        self.prepare(query).await?;
        self.think(query, || false).await
    }

    /// Answers the query that it has been prepared for, and early if that turns stale.
    pub async fn think(&mut self, query: &EngineQuery, is_stale: impl Fn() -> bool) -> Result<EngineAnswer, Failure> {
        timeout(query.time + self.patience, self.search(query, is_stale)).await.map_err(|_| Failure::Hung)?
    }

    async fn search(&mut self, query: &EngineQuery, is_stale: impl Fn() -> bool) -> Result<EngineAnswer, Failure> {
        self.send(&protocol::position(query)).await?;
        self.send(&levels::commands(query, &self.ranges).1).await?;
        let mut evaluation = Evaluation { score: None, line: Vec::new() };
        loop {
            match self.receive().await? {
                Some(Reply::Score(score, line)) => {
                    evaluation =
                        Evaluation { score: Some(score), line: rules::parse_line(line.split(' '), &query.position) };
                }
                Some(Reply::BestMove(uci)) => {
                    let chosen = rules::parse_uci(&uci, &query.position).ok_or(Failure::Illegal(uci))?;
                    if evaluation.line.is_empty() {
                        evaluation.line.push(chosen);
                    }
                    return Ok(EngineAnswer { chosen, evaluation, name: self.name });
                }
                _ => {}
            }
            if is_stale() {
                self.send("stop").await?;
            }
        }
    }

    async fn send(&mut self, lines: &str) -> Result<(), Failure> {
        self.input.write_all(format!("{lines}\n").as_bytes()).await.map_err(|_| Failure::Died)
    }

    async fn receive(&mut self) -> Result<Option<Reply>, Failure> {
        let mut line = Vec::new();
        match (&mut self.output).take(LONGEST_LINE).read_until(b'\n', &mut line).await {
            Ok(1..) => Ok(protocol::parse(&String::from_utf8_lossy(&line).replace(char::is_control, " "))),
            _ => Err(Failure::Died),
        }
    }
}

impl Drop for Process {
    /// This blocks, as the runtime may be shutting down. A sound engine is gone at once.
    fn drop(&mut self) {
        let _ = self.input.as_fd().try_clone_to_owned().and_then(|pipe| File::from(pipe).write_all(b"quit\n"));
        let asked = Instant::now();
        while asked.elapsed() < TIME_TO_QUIT && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
