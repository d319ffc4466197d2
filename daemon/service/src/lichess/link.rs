//! Keeps the streams open and the requests in order. Its waits are in the game's time.

use std::path::PathBuf;
use std::time::Duration;

use cyberchess_dbus::game::TOKEN_FILE;
use cyberchess_game::remote::{News, ServerFault, ServerNotice, ServerRequest, Snapshot};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

use super::calls::{Call, Role};
use super::http::{Http, Running};
use super::report::{Failure, Progress, Report};
use super::{LichessConfig, wire};
use crate::message::Message;

const RATE_LIMIT_WAIT: Duration = Duration::from_secs(60);
/// The waits between tries double, up to this many times.
const MOST_DOUBLINGS: u32 = 5;
/// A game's stream need not send keep-alives. One that never has is given this many times as long.
const QUIET_GAME: u32 = 3;

struct Exchange {
    call: Call,
    serial: u64,
    running: Option<Running>,
    is_answered: bool,
    has_keep_alives: bool,
    last_heard: Duration,
}

pub struct Lichess {
    config: LichessConfig,
    token_file: Option<PathBuf>,
    messages: UnboundedSender<Message>,
    http: Option<Http>,
    account: String,
    /// In the order in which they start.
    exchanges: Vec<Exchange>,
    last_serial: u64,
    /// No call starts before this.
    held_until: Duration,
    /// How often the connection has failed since it last worked.
    breaks: u32,
    game: Option<Snapshot>,
    /// For the session to take.
    pub news: Vec<News>,
}

impl Lichess {
    pub fn new(config: LichessConfig, state: Option<PathBuf>, messages: UnboundedSender<Message>) -> Self {
        Self {
            config,
            token_file: state.map(|state| state.join(TOKEN_FILE)),
            messages,
            http: None,
            account: String::new(),
            exchanges: Vec::new(),
            last_serial: 0,
            held_until: Duration::ZERO,
            breaks: 0,
            game: None,
            news: Vec::new(),
        }
    }

    /// Logs in with the stored token, if there is one.
    pub fn connect(&mut self) {
        let token = self.token_file.as_ref().and_then(|file| std::fs::read_to_string(file).ok());
        let http = token.map(|token| Http::new(&self.config.url, token.trim().to_owned(), self.messages.clone()));
        self.http = http.and_then(|http| http.inspect_err(|error| tracing::error!("no HTTPS: {error}")).ok());
        self.exchanges.clear();
        if self.http.is_some() {
            let game = self.game.as_ref().map(|game| Call::game(&game.id));
            Call::logging_in().into_iter().chain(game).for_each(|call| self.queue(call));
        }
    }

    fn queue(&mut self, call: Call) {
        let (serial, last_heard) = Default::default();
        self.exchanges.push(Exchange {
            call,
            serial,
            running: None,
            is_answered: false,
            has_keep_alives: false,
            last_heard,
        });
    }

    fn cancel(&mut self, role: Role) {
        self.exchanges.retain(|exchange| exchange.call.role != role);
    }

    pub fn send(&mut self, request: ServerRequest) {
        if self.http.is_none() || request == ServerRequest::Connect {
            self.connect();
        }
        let search = match request {
            ServerRequest::Connect => return,
            ServerRequest::Withdraw => return self.cancel(Role::Search),
            ServerRequest::Follow(id) => return self.follow(id),
            _ if self.http.is_none() => {
                return self.fail(ServerFault::NotLoggedIn);
            }
            ServerRequest::Answer(id, accepted) => return self.queue(Call::answer(&id, accepted)),
            ServerRequest::Act(act) => {
                return self
                    .game
                    .as_ref()
                    .map(|game| Call::act(&game.id, act))
                    .into_iter()
                    .for_each(|call| self.queue(call));
            }
            ServerRequest::Play(rival) => Call::play(rival, &self.config),
            ServerRequest::Challenge(name) => Call::challenge(&name, &self.config),
        };
        self.cancel(Role::Search);
        match search {
            Ok((call, notice)) => {
                self.queue(call);
                self.news.push(News::Notice(notice));
            }
            Err(fault) => self.news.push(News::NoGame(fault)),
        }
    }

    fn follow(&mut self, id: Option<String>) {
        self.cancel(Role::Game);
        self.cancel(Role::Search);
        id.iter().for_each(|id| self.queue(Call::game(id)));
        self.game = id.map(|id| Snapshot { id, ..Snapshot::default() });
    }

    /// Tells whoever is waiting, in a game or for one.
    fn fail(&mut self, fault: ServerFault) {
        self.news.push(if self.game.is_some() { News::Refused(fault) } else { News::NoGame(fault) });
    }

    /// Whether a request is on its way. Virtual time stands still for that.
    pub fn is_busy(&self) -> bool {
        self.exchanges.iter().any(|exchange| exchange.running.is_some() && !exchange.is_answered)
    }

    fn silence_deadline(&self, exchange: &Exchange) -> Option<Duration> {
        let times = match exchange.call.role {
            Role::Search => return None,
            Role::Game if !exchange.has_keep_alives => QUIET_GAME,
            _ => 1,
        };
        let silence = Duration::from_secs(self.config.silence_seconds.max(1).into());
        exchange.is_answered.then_some(exchange.last_heard + silence * times)
    }

    /// When [`Self::drive`] is next due.
    pub fn deadline(&self) -> Option<Duration> {
        let may_start =
            self.http.is_some() && !self.is_busy() && self.exchanges.iter().any(|exchange| exchange.running.is_none());
        let silences = self.exchanges.iter().filter_map(|exchange| self.silence_deadline(exchange));
        silences.chain(may_start.then_some(self.held_until)).min()
    }

    /// Gives up on streams that have gone silent, and starts the next call. Lichess wants one at a time.
    pub fn drive(&mut self, now: Duration) {
        while let Some(place) =
            self.exchanges.iter().position(|exchange| self.silence_deadline(exchange).is_some_and(|due| due <= now))
        {
            let exchange = &mut self.exchanges[place];
            if exchange.call.role == Role::Game && !exchange.has_keep_alives {
                exchange.rewind();
            } else {
                self.end(place, Err(Failure::Broken), now);
            }
        }
        if let Some(http) = self.http.as_ref().filter(|_| !self.is_busy() && self.held_until <= now)
            && let Some(next) = self.exchanges.iter_mut().find(|exchange| exchange.running.is_none())
        {
            self.last_serial += 1;
            next.serial = self.last_serial;
            next.running = Some(http.start(self.last_serial, &next.call));
        }
    }

    pub fn take_in(&mut self, Report(serial, progress): Report, now: Duration) {
        let Some(place) = self.exchanges.iter().position(|exchange| exchange.serial == serial) else { return };
        let exchange = &mut self.exchanges[place];
        exchange.last_heard = now;
        match progress {
            Progress::Answered => exchange.is_answered = true,
            Progress::Line(line) => {
                exchange.has_keep_alives |= line.is_null();
                let role = exchange.call.role;
                if role == if self.game.is_some() { Role::Game } else { Role::Events }
                    && std::mem::take(&mut self.breaks) > 0
                {
                    self.news.extend(self.game.as_ref().map(|_| News::Notice(ServerNotice::Back)));
                }
                self.read(role, &line);
            }
            Progress::Ended(outcome) => self.end(place, outcome, now),
        }
    }

    fn read(&mut self, role: Role, line: &Value) {
        match (role, &mut self.game) {
            (Role::Account, _) => self.account = line["id"].as_str().unwrap_or(&self.account).to_owned(),
            (Role::Events, _) => self.news.extend(wire::event(line, &self.account)),
            (Role::Game, Some(game)) => match wire::game_event(line, game) {
                Ok(news) => self.news.extend(news),
                Err(flaw) => self.lose_game(flaw),
            },
            _ => {}
        }
    }

    fn lose_game(&mut self, cause: &str) {
        self.cancel(Role::Game);
        self.news
            .extend([News::Notice(ServerNotice::CannotFollow(cause.into())), News::NoGame(ServerFault::NotStarted)]);
    }

    fn end(&mut self, place: usize, outcome: Result<(), Failure>, now: Duration) {
        let role = self.exchanges[place].call.role;
        match (outcome, role) {
            (Err(Failure::Unauthorised), _) => {
                self.http = None;
                self.exchanges.clear();
                self.fail(ServerFault::TokenRejected);
            }
            (Err(Failure::RateLimited), _) => {
                self.exchanges[place].rewind();
                self.held_until = now + RATE_LIMIT_WAIT;
                self.news.push(News::Notice(ServerNotice::RateLimited));
            }
            (Err(Failure::Refused(reason)), Role::Game) => self.lose_game(&reason),
            (Err(Failure::Refused(reason)), _) => {
                self.exchanges.remove(place);
                let fault = ServerFault::Refused(reason);
                self.news.push(if role == Role::Act { News::Refused(fault) } else { News::NoGame(fault) });
            }
            // These are not tried again, as that could make two games.
            (Err(Failure::Broken), Role::Search | Role::Start) => {
                self.exchanges.remove(place);
                self.news.push(News::NoGame(ServerFault::Unreachable));
            }
            (Err(Failure::Broken), _) | (Ok(()), Role::Events | Role::Game) => self.try_again(place, now),
            (Ok(()), _) => drop(self.exchanges.remove(place)),
        }
    }

    fn try_again(&mut self, place: usize, now: Duration) {
        self.exchanges[place].rewind();
        // Whatever broke this may have broken the game's stream in silence. A fresh one starts with all the moves.
        self.exchanges.iter_mut().filter(|exchange| exchange.call.role == Role::Game).for_each(Exchange::rewind);
        self.held_until = self.held_until.max(now + Duration::from_secs(1 << self.breaks.min(MOST_DOUBLINGS)));
        self.breaks += 1;
        // Someone who plays offline is not told each time that the network comes and goes.
        match (&self.game, self.breaks) {
            (Some(_), 1) => self.news.push(News::Notice(ServerNotice::Lost)),
            (None, _)
                if self.exchanges.iter().any(|exchange| matches!(exchange.call.role, Role::Search | Role::Start)) =>
            {
                self.cancel(Role::Search);
                self.cancel(Role::Start);
                self.news.push(News::NoGame(ServerFault::Unreachable));
            }
            _ => {}
        }
    }
}

impl Exchange {
    /// Has it start again.
    fn rewind(&mut self) {
        self.running = None;
        self.serial = 0;
        self.is_answered = false;
    }
}
