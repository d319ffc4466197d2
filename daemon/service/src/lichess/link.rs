//! Turns the game's requests into calls, and their answers into news. Its waits are in the game's time.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use cyberchess_dbus::game::TOKEN_FILE;
use cyberchess_files::Megabytes;
use cyberchess_game::remote::{Act, News, Opponent, ServerFault, ServerNotice, ServerRequest, Snapshot, Wish};
use cyberchess_game::rules::Heading;
use serde_json::Value;
use shakmaty::Move;
use tokio::sync::mpsc::UnboundedSender;

use super::calls::{Call, Role};
use super::events::{self, Event};
use super::http::Http;
use super::queue::Queue;
use super::report::{Failure, Progress, Report};
use super::search::Wanted;
use super::{LichessConfig, games, wire};
use crate::message::Message;

const RATE_LIMIT_WAIT: Duration = Duration::from_secs(60);
/// The waits between tries double, up to this many times.
const MOST_DOUBLINGS: u32 = 5;
/// A seek is closed in the same way whether it is matched or has expired. A game must then start within this time.
const TIME_TO_START: Duration = Duration::from_secs(5);

struct Search {
    wanted: Wanted,
    /// When it has failed, once its call is over.
    deadline: Option<Duration>,
}

pub struct Lichess {
    config: LichessConfig,
    token_file: Option<PathBuf>,
    messages: UnboundedSender<Message>,
    http: Option<Http>,
    account: String,
    queue: Queue,
    /// How often the connection has failed since it last worked.
    breaks: u32,
    search: Option<Search>,
    /// Every game that has been announced.
    known: HashSet<String>,
    game: Option<Snapshot>,
    /// For the session to take.
    pub news: Vec<News>,
}

/// What the game asks.
impl Lichess {
    pub fn new(config: LichessConfig, state: Option<PathBuf>, messages: UnboundedSender<Message>) -> Self {
        Self {
            queue: Queue::new(Duration::from_secs(config.silence_seconds.max(1).into())),
            config,
            token_file: state.map(|state| state.join(TOKEN_FILE)),
            messages,
            http: None,
            account: String::new(),
            breaks: 0,
            search: None,
            known: HashSet::new(),
            game: None,
            news: Vec::new(),
        }
    }

    /// Logs in with the stored token, if there is one.
    pub fn connect(&mut self) {
        let token = self.token_file.as_ref().and_then(|file| cyberchess_files::read_text(file, Megabytes(1)).ok());
        let http = token.map(|token| Http::new(&self.config.url, token.trim().to_owned(), self.messages.clone()));
        self.http = http.and_then(|http| http.inspect_err(|error| tracing::error!("no HTTPS: {error}")).ok());
        if self.http.is_none() {
            return self.log_out(&ServerFault::NotLoggedIn);
        }
        self.give_up(ServerFault::NotStarted);
        let earlier = std::mem::take(&mut self.queue.exchanges).into_iter().map(|exchange| exchange.call);
        let acts = earlier.filter(|call| matches!(call.role, Role::Act(_)));
        let game = self.game.as_ref().map(|game| Call::game(&game.id));
        Call::logging_in().into_iter().chain(game).chain(acts).for_each(|call| self.queue.push(call));
    }

    fn log_out(&mut self, fault: &ServerFault) {
        self.http = None;
        self.search = None;
        for exchange in std::mem::take(&mut self.queue.exchanges) {
            self.refuse(exchange.call.role, fault.clone());
        }
        self.news.extend([News::Recount, News::NoGame(fault.clone())]);
    }

    pub fn send(&mut self, request: ServerRequest) {
        if self.http.is_none() || request == ServerRequest::Connect {
            self.connect();
        }
        match request {
            ServerRequest::Connect => {}
            ServerRequest::Check(wish) => self.check(wish),
            ServerRequest::Find(wish) => self.find(wish),
            ServerRequest::Withdraw => self.withdraw(),
            ServerRequest::Post(rival) => match Call::correspondence(rival, &self.config) {
                Ok(call) => self.call(call),
                Err(fault) => self.news.push(News::Notice(ServerNotice::NotPosted(fault))),
            },
            ServerRequest::Decline(id) => self.call(Call::decline(&id)),
            ServerRequest::Follow(id) => self.follow(id),
            ServerRequest::Act(act) => {
                self.game.as_ref().map(|game| Call::act(&game.id, act)).into_iter().for_each(|call| self.call(call));
            }
        }
    }

    fn call(&mut self, call: Call) {
        match self.http {
            Some(_) => self.queue.push(call),
            None => self.refuse(call.role, ServerFault::NotLoggedIn),
        }
    }

    fn check(&mut self, wish: Wish) {
        match Call::find(wish, &self.config) {
            _ if self.http.is_none() => {}
            Err(fault) => self.news.push(News::NoGame(fault)),
            Ok(_) => self.news.push(News::Possible),
        }
    }

    fn find(&mut self, wish: Wish) {
        self.withdraw();
        match Call::find(wish, &self.config) {
            _ if self.http.is_none() => {}
            Err(fault) => self.news.push(News::NoGame(fault)),
            Ok((call, wanted, notice)) => {
                self.queue.push(call);
                self.search = Some(Search { wanted, deadline: None });
                self.news.extend(notice.map(News::Notice));
            }
        }
    }

    /// Closing its connection ends a seek. A challenge would stay open for a while.
    fn withdraw(&mut self) {
        if let Some(Wanted::Challenged { opponent: Opponent::User(_), id }) = self.search.take().map(|it| it.wanted) {
            match (id, self.queue.find(&Role::Search).filter(|exchange| exchange.has_started())) {
                (Some(id), _) => self.queue.push(Call::cancel(&id)),
                (None, Some(exchange)) => exchange.call.role = Role::Regret,
                (None, None) => {}
            }
        }
        self.queue.cancel(|role| *role == Role::Search);
    }

    fn end_search(&mut self, news: News) {
        self.queue.cancel(|role| *role == Role::Search);
        self.news.extend(self.search.take().map(|_| news));
    }

    fn give_up(&mut self, fault: ServerFault) {
        self.end_search(News::NoGame(fault));
    }

    fn follow(&mut self, id: Option<String>) {
        self.queue.cancel(|role| matches!(role, Role::Game | Role::Act(Act::Move(_))));
        self.game = id.map(|id| {
            let site = Some(format!("{}/{id}", self.config.url.trim_end_matches('/')));
            Snapshot { id, heading: Heading { site, ..Heading::default() }, ..Snapshot::default() }
        });
        self.game.as_ref().map(|game| Call::game(&game.id)).into_iter().for_each(|call| self.call(call));
    }

    /// Tells whoever waits for a call that it has failed.
    fn refuse(&mut self, role: Role, fault: ServerFault) {
        match role {
            Role::Act(act) => self.news.push(News::Refused(act, fault)),
            Role::Post(_) => self.news.push(News::Notice(ServerNotice::NotPosted(fault))),
            Role::Search => self.give_up(fault),
            Role::Game => self.lose_game(match &fault {
                ServerFault::Refused(reason) => reason,
                _ => "nobody is logged in with a valid token",
            }),
            Role::Account | Role::Events | Role::Regret | Role::Courtesy => {}
        }
    }

    fn lose_game(&mut self, cause: &str) {
        self.queue.cancel(|role| *role == Role::Game);
        self.news.push(News::Notice(ServerNotice::CannotFollow(cause.into())));
        self.news.push(News::NoGame(ServerFault::NotStarted));
    }
}

/// What time and the server bring.
impl Lichess {
    /// Whether a request is on its way. Virtual time stands still for that.
    pub fn is_busy(&self) -> bool {
        self.queue.is_busy()
    }

    /// When [`Self::drive`] is next due.
    pub fn deadline(&self) -> Option<Duration> {
        self.queue.deadline().into_iter().chain(self.search.as_ref().and_then(|search| search.deadline)).min()
    }

    /// Gives up on what has gone silent, and starts the next call.
    pub fn drive(&mut self, now: Duration) {
        if self.search.as_ref().and_then(|search| search.deadline).is_some_and(|due| due <= now) {
            self.give_up(ServerFault::Expired);
        }
        while let Some(place) = self.queue.silent(now) {
            let exchange = &mut self.queue.exchanges[place];
            if exchange.call.role == Role::Game && !exchange.has_keep_alives {
                exchange.rewind();
            } else {
                self.end(place, Err(Failure::Broken), now);
            }
        }
        self.http.iter().for_each(|http| self.queue.start_next(http, now));
    }

    pub fn take_in(&mut self, Report(serial, progress): Report, now: Duration) {
        let Some(place) = self.queue.place_of(serial) else { return };
        let exchange = &mut self.queue.exchanges[place];
        exchange.last_heard = now;
        let role = exchange.call.role.clone();
        match progress {
            Progress::Answered => {
                exchange.is_answered = true;
                match role {
                    Role::Events => self.news.push(News::Recount),
                    Role::Post(notice) => self.news.push(News::Notice(notice)),
                    _ => {}
                }
            }
            Progress::Line(line) => {
                exchange.has_keep_alives |= line.is_null();
                let main_stream = if self.game.is_some() { Role::Game } else { Role::Events };
                if role == main_stream && std::mem::take(&mut self.breaks) > 0 && self.game.is_some() {
                    self.news.push(News::Notice(ServerNotice::Back));
                }
                self.read(&role, &line);
            }
            Progress::Ended(outcome) => self.end(place, outcome, now),
        }
    }

    fn read(&mut self, role: &Role, line: &Value) {
        let id = wire::name(&line["id"]).or(wire::name(&line["challenge"]["id"]));
        match (role, id) {
            (Role::Account, Some(id)) => self.account = id,
            (Role::Events, _) => {
                events::read(line, &self.account).into_iter().for_each(|event| self.follow_event(event))
            }
            (Role::Game, _) => self.read_game(line),
            (Role::Search, _) if line["done"] == "declined" => self.give_up(ServerFault::Declined),
            (Role::Search, Some(told)) => {
                if let Some(Search { wanted: Wanted::Challenged { id, .. }, .. }) = &mut self.search {
                    *id = Some(told);
                }
            }
            (Role::Regret, Some(id)) => {
                self.queue.cancel(|role| *role == Role::Regret);
                self.queue.push(Call::cancel(&id));
            }
            _ => {}
        }
    }

    fn follow_event(&mut self, event: Event) {
        let wanted = self.search.as_ref().map(|search| &search.wanted);
        let is_wanted = |id: &str| wanted.and_then(Wanted::id) == Some(id);
        match event {
            Event::Start(start) => {
                let is_new = self.known.insert(start.pairing.id.clone());
                match wanted.is_some_and(|wanted| wanted.is_met_by(&start, is_new)) {
                    true => self.end_search(News::Found(start.pairing)),
                    false => self.news.push(News::Ongoing(start.pairing)),
                }
            }
            Event::Finish(id) => self.news.push(News::Finished(id)),
            Event::Challenge(challenge) if is_wanted(&challenge.id) => {}
            Event::Challenge(challenge) => self.news.push(News::Challenged(challenge)),
            Event::Declined(id) if is_wanted(&id) => self.give_up(ServerFault::Declined),
            Event::Cancelled(id) if is_wanted(&id) => self.give_up(ServerFault::NotStarted),
            Event::Declined(id) | Event::Cancelled(id) => self.news.push(News::Withdrawn(id)),
        }
    }

    fn read_game(&mut self, line: &Value) {
        let Some(game) = &mut self.game else { return };
        match games::read(line, game, &self.account) {
            Ok(news) => self.news.extend(news),
            Err(flaw) => return self.lose_game(flaw),
        }
        // A move whose answer was lost must not be sent again once the server has it.
        let is_played = |chosen: &Move| game.moves.iter().rev().take(2).any(|played| played == chosen);
        self.queue.cancel(|role| matches!(role, Role::Act(Act::Move(chosen)) if is_played(chosen)));
    }

    fn end(&mut self, place: usize, outcome: Result<(), Failure>, now: Duration) {
        let is_over = self.game.as_ref().is_some_and(|game| game.ending.is_some());
        match (outcome, self.queue.exchanges[place].call.role.clone()) {
            (Err(Failure::Unauthorised), _) => self.log_out(&ServerFault::TokenRejected),
            (Err(Failure::RateLimited), _) => {
                self.queue.exchanges[place].rewind();
                self.queue.held_until = now + RATE_LIMIT_WAIT;
                self.news.push(News::Notice(ServerNotice::RateLimited));
            }
            (Err(Failure::Refused(reason)), role) => self.drop_call(place, role, ServerFault::Refused(reason)),
            // These are not tried again, as that could make two games.
            (Err(Failure::Broken), role @ (Role::Search | Role::Regret | Role::Post(_))) => {
                self.drop_call(place, role, ServerFault::Unreachable);
            }
            (_, Role::Game) if is_over => drop(self.queue.exchanges.remove(place)),
            (Err(Failure::Broken), _) | (Ok(()), Role::Events | Role::Game) => self.try_again(place, now),
            (Ok(()), role) => {
                self.queue.exchanges.remove(place);
                if let Some(search) = self.search.as_mut().filter(|_| role == Role::Search) {
                    search.deadline = Some(now.max(self.queue.held_until) + TIME_TO_START);
                }
            }
        }
    }

    fn drop_call(&mut self, place: usize, role: Role, fault: ServerFault) {
        self.queue.exchanges.remove(place);
        self.refuse(role, fault);
    }

    fn try_again(&mut self, place: usize, now: Duration) {
        self.queue.exchanges[place].rewind();
        // Whatever broke this may have broken the game's stream in silence. A fresh one starts with all the moves.
        self.queue.find(&Role::Game).into_iter().for_each(|stream| stream.rewind());
        let wait = Duration::from_secs(1 << self.breaks.min(MOST_DOUBLINGS));
        self.queue.held_until = self.queue.held_until.max(now + wait);
        self.breaks += 1;
        // Someone who plays offline is not told each time that the network comes and goes.
        if self.game.is_some() && self.breaks == 1 {
            self.news.push(News::Notice(ServerNotice::Lost));
        }
        let is_waiting = |role: &Role| matches!(role, Role::Search | Role::Post(_));
        let stuck = self.queue.exchanges.extract_if(.., |it| is_waiting(&it.call.role) && !it.has_started());
        for exchange in stuck.collect::<Vec<_>>() {
            self.refuse(exchange.call.role, ServerFault::Unreachable);
        }
    }
}
