//! The one task that owns the session. It feeds it inputs, and carries out the effects.

use std::time::Duration;

use cyberchess_dbus::game::{Condition, GameSignal};
use cyberchess_dbus::{Error, Result};
use cyberchess_game::catalogue;
use cyberchess_game::io::{Call, Effect, Filed, Filing, Heard, Input, Origin, Source, Storage};
use cyberchess_game::session::Session;
use cyberchess_speech::clips::CLOSING_SILENCE;
use cyberchess_speech::{News, Utterance, Verdict, audio};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::sync::{oneshot, watch};
use tokio::time::Instant;

use crate::board_link::BoardLink;
use crate::engine::Engine;
use crate::library::Library;
use crate::lichess::Lichess;
use crate::message::{Message, Reply};
use crate::outlet::{Outlet, named_error, signal_for};
use crate::sound::Sound;
use crate::status::Status;
use crate::store::Store;
use crate::time::Time;
use crate::{Launch, StartError};

/// How much virtual time is asked for at once while waiting for the gantry.
const STRIDE: Duration = Duration::from_secs(60);
const MOST_WAITERS: usize = 64;

enum Awaited {
    Time(Duration),
    Condition(Condition),
    /// The end of a clip, at which its verdict counts.
    Clip(Duration, Box<Verdict>),
}

impl Awaited {
    fn time(&self) -> Option<Duration> {
        match self {
            Self::Time(time) | Self::Clip(time, _) => Some(*time),
            Self::Condition(_) => None,
        }
    }
}

pub struct Runner {
    session: Session,
    store: Store,
    /// Why the session's record is not on the disk, if it is not.
    pub disk_fault: watch::Sender<Option<String>>,
    library: Library,
    power_off: Vec<String>,
    link: BoardLink,
    engine: Engine,
    lichess: Lichess,
    sound: Sound,
    outlet: Outlet,
    time: Time,
    waiters: Vec<(Awaited, Reply)>,
}

impl Runner {
    pub async fn new(
        launch: &Launch,
        board: &zbus::Connection,
        sound: Sound,
        outlet: Outlet,
        messages: &UnboundedSender<Message>,
    ) -> std::result::Result<Self, StartError> {
        let (store, mut session, notices) = Store::open(launch.state.as_deref())?;
        session.seed(fastrand::u64(..));
        let power_off = launch.config.power.off_command.clone();
        session.configure(launch.config.game.clone(), !power_off.is_empty());
        session.set_openings(launch.config.coach.read_openings());
        outlet.publish.send_replace(Status::new(session.view(), Vec::new()));
        // A run in virtual time is someone's script. It goes online only when it asks to.
        let mut lichess = Lichess::new(launch.config.lichess.clone(), launch.state.clone(), messages.clone());
        let random = if launch.virtual_time { fastrand::Rng::with_seed(0) } else { fastrand::Rng::new() };
        if !launch.virtual_time {
            lichess.connect();
        }
        let mut runner = Self {
            engine: Engine::start(launch.config.engine.clone(), random, messages.clone()),
            lichess,
            session,
            store,
            disk_fault: watch::Sender::new(None),
            library: Library(launch.state.clone()),
            power_off,
            link: BoardLink::open(board).await?,
            sound,
            outlet,
            time: if launch.virtual_time { Time::Virtual(Duration::ZERO) } else { Time::Real(Instant::now()) },
            waiters: Vec::new(),
        };
        for input in notices.into_iter().map(Input::Notice).chain([Input::Start]) {
            let _ = runner.apply(input).await;
        }
        Ok(runner)
    }

    pub async fn run(mut self, mut inbox: UnboundedReceiver<Message>) {
        loop {
            self.catch_up().await;
            let waits = self.waiters.iter().filter_map(|(awaited, _)| awaited.time());
            let deadline = waits.chain(self.session.deadline()).chain(self.lichess.deadline()).min();
            let is_busy = !inbox.is_empty() || self.session.is_thinking() || self.lichess.is_busy();
            if matches!(self.time, Time::Virtual(_)) && !self.waiters.is_empty() && !is_busy {
                let span = deadline.map_or(STRIDE, |deadline| deadline.saturating_sub(self.time.now()));
                match self.link.advance(span).await {
                    Ok(reached) => self.time = Time::Virtual(reached),
                    Err(error) => return tracing::error!("the simulator's time has stopped: {error}"),
                }
                continue;
            }
            tokio::select! {
                biased;
                event = self.link.next_event() => match event {
                    Some(event) => self.link.take_in(event).await,
                    None => return,
                },
                Some(message) = inbox.recv() => self.receive(message).await,
                () = self.time.reach(deadline) => {}
            }
        }
    }

    /// Handles all that has happened by now, and then releases the clients whose wait is over.
    async fn catch_up(&mut self) {
        loop {
            let now = self.time.now();
            if let Some(input) = self.link.next_input() {
                let _ = self.apply(input).await;
            } else if self.session.deadline().is_some_and(|deadline| deadline <= now) {
                let _ = self.apply(Input::Tick).await;
            } else if !self.lichess.news.is_empty() {
                let news = self.lichess.news.remove(0);
                let _ = self.apply(Input::News(news)).await;
            } else if self.lichess.deadline().is_some_and(|deadline| deadline <= now) {
                self.lichess.drive(now);
            } else if let Some(over) = self.waiters.iter().position(|(awaited, _)| self.has_come(awaited, now)) {
                let (awaited, reply) = self.waiters.remove(over);
                if let Awaited::Clip(_, verdict) = awaited {
                    self.heed(Source::Room.into(), *verdict).await;
                }
                let _ = reply.send(Ok(()));
            } else {
                return;
            }
        }
    }

    fn has_come(&self, awaited: &Awaited, now: Duration) -> bool {
        match awaited {
            Awaited::Time(time) | Awaited::Clip(time, _) => *time <= now,
            Awaited::Condition(Condition::Carried) => self.session.has_carried_all(),
            Awaited::Condition(Condition::AtRest) => self.session.is_at_rest(),
        }
    }

    async fn receive(&mut self, message: Message) {
        match message {
            Message::Input(input, reply) => drop(reply.send(self.apply(input).await)),
            Message::Wait(span, reply) => self.wait(Awaited::Time(self.time.now() + span), reply),
            Message::WaitUntil(condition, reply) => self.wait(Awaited::Condition(condition), reply),
            Message::Clip(clip, reply) => self.play_clip(clip, reply).await,
            Message::Pgn(reply) => drop(reply.send(Ok(self.session.pgn(&catalogue::written(today()))))),
            Message::Positions(reply) => drop(reply.send(Ok(self.session.positions()))),
            Message::Pronounce(utterance, reply) => self.sound.pronounce(utterance, self.session.delivery(), reply),
            Message::Remote(piece, reply) => {
                let is_taken = self.sound.listener.hear_remote(piece);
                let _ = reply.send(is_taken.then_some(()).ok_or(Error::Busy("the recogniser cannot keep up".into())));
            }
            Message::Lend(lent) => self.sound.listener.lend_microphone(lent),
            Message::Event(input) => drop(self.apply(input).await),
            Message::Lichess(report) => self.lichess.take_in(report, self.time.now()),
            Message::Listener(News::Heard(origin, verdict)) => self.heed(origin, *verdict).await,
            Message::Listener(news) => {
                let announcement = self.sound.microphone_changed(news);
                let _ = self.apply(announcement.map_or(Input::Tick, Input::Notice)).await;
            }
            Message::Spoken(trouble) => {
                self.sound.speaker_changed(trouble.map(|error| error.to_string()));
                self.publish().await;
            }
        }
    }

    fn wait(&mut self, awaited: Awaited, reply: Reply) {
        self.waiters.retain(|(_, reply)| !reply.is_closed());
        if self.waiters.len() < MOST_WAITERS || self.has_come(&awaited, self.time.now()) {
            self.waiters.push((awaited, reply));
        } else {
            let _ = reply.send(Err(Error::Busy(format!("{MOST_WAITERS} calls are waiting already"))));
        }
    }

    async fn play_clip(&mut self, clip: Vec<i16>, reply: Reply) {
        let length = audio::duration(clip.len());
        let (end, (answer, answered)) = (self.time.now() + length, oneshot::channel());
        self.sound.listener.hear(clip, move |verdict| drop(answer.send(verdict)));
        match answered.await.unwrap_or(Err("the recogniser is busy".into())) {
            Ok(verdict) if verdict.heard == Some(Heard::Whistle) => {
                self.wait(Awaited::Clip(end, verdict.into()), reply)
            }
            Ok(verdict) => self.wait(Awaited::Clip(end + CLOSING_SILENCE, verdict.into()), reply),
            Err(reason) => drop(reply.send(Err(Error::Unavailable(reason)))),
        }
    }

    async fn heed(&mut self, origin: Origin, Verdict { heard, words, .. }: Verdict) {
        if let Some(heard) = heard {
            // A "yes" that answers nothing is said to someone else.
            if heard.command().is_none_or(|command| self.session.expectation().allows(command)) {
                self.sound.give_way();
            }
            self.outlet
                .emit(if heard == Heard::Whistle { GameSignal::Whistled } else { GameSignal::Heard { words } })
                .await;
            let _ = self.apply(Input::From(origin, Call::Heard(heard))).await;
        }
    }

    /// Whoever speaks or types during a long answer breaks it off.
    fn cut_in(&mut self, input: &Input) -> Vec<Effect> {
        let is_a_word = matches!(input, Input::From(_, Call::Heard(_) | Call::Typed { .. }));
        let Some(line) = self.sound.floor().line().filter(|_| is_a_word && self.session.expectation().reciting) else {
            return Vec::new();
        };
        self.sound.interrupt();
        self.session.handle(Input::Interrupted(line), self.time.now())
    }

    /// One step of the session. What it decides is durable before any of it is done or announced.
    async fn apply(&mut self, input: Input) -> Result<()> {
        self.session.set_today(today());
        let mut effects = self.cut_in(&input);
        effects.extend(self.session.handle(input, self.time.now()));
        // Nothing may keep a stop waiting, not even the disk.
        if effects.contains(&Effect::Stop) {
            self.link.stop().await;
        }
        while let Some(news) = self.use_disk(&mut effects) {
            effects.extend(self.session.handle(news, self.time.now()));
        }
        if self.disk_fault.borrow().is_none() {
            self.link.acknowledge_stop().await;
        }
        self.publish().await;
        let (mut outcome, mut lines) = (Ok(()), Vec::new());
        for effect in &effects {
            match effect {
                Effect::Order(order) => self.link.order(*order).await,
                Effect::Park(cell) => self.link.park(*cell).await,
                Effect::Ignore { cells, occupied } => self.link.ignore(*cells, *occupied).await,
                Effect::AskEngine(query) => self.engine.ask(*query.clone()),
                Effect::Request(request) => self.lichess.send(request.clone()),
                Effect::Say(line) => lines.push(Utterance::Line(line.clone())),
                Effect::Chime(chime) => lines.push(Utterance::Chime(*chime)),
                Effect::Refused { kind, reason } => outcome = Err(named_error(*kind, reason)),
                _ => {}
            }
        }
        self.sound.say(lines.clone(), self.session.delivery());
        if effects.contains(&Effect::PowerOff) {
            self.sound.power_off(self.power_off.clone());
        }
        self.sound.listener.expect(self.session.expectation());
        self.link.show(self.session.scene(), self.session.clock_faces()).await;
        for signal in effects.into_iter().filter_map(signal_for) {
            self.outlet.emit(signal).await;
        }
        self.outlet.utter(&lines).await;
        outcome
    }

    /// Does the next filing among `effects`, or else stores the record. So a line that is leaving the board goes into
    /// the library before the record forgets it. Returns what the session must be told.
    fn use_disk(&mut self, effects: &mut Vec<Effect>) -> Option<Input> {
        match effects.extract_if(.., |effect| matches!(effect, Effect::File(_))).next() {
            Some(Effect::File(filing)) => Some(Input::Filed(self.file(filing))),
            _ => self.store_and_compare().map(Input::Stored),
        }
    }

    fn file(&mut self, filing: Filing) -> Filed {
        match filing {
            Filing::Library(task) => self.store.file(task),
            Filing::Puzzle(id) => self.library.file_puzzle(id),
            Filing::Puzzles { rating, seen } => self.library.file_puzzles(rating, &seen),
            Filing::Secure(rest) => Filed::Secured(rest, self.store.save(&self.session)),
        }
    }

    /// Stores the record, and returns the outcome if storing has just begun to fail or to work again.
    fn store_and_compare(&mut self) -> Option<std::result::Result<(), String>> {
        let outcome = if let Storage::Failed(cause) = self.store.save(&self.session) { Err(cause) } else { Ok(()) };
        let was_stored = self.disk_fault.send_replace(outcome.clone().err()).is_none();
        (was_stored != outcome.is_ok()).then_some(outcome)
    }

    async fn publish(&mut self) {
        self.outlet.publish(Status::new(self.session.view(), self.sound.notices())).await;
    }
}

fn today() -> jiff::civil::Date {
    jiff::Zoned::now().date()
}
