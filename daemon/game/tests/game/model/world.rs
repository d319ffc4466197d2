//! All that lies outside the session. It takes the steps, answers the effects, and shows the checks every input.

use std::time::Duration;

use cyberchess_game::coach::{Evaluation, Score};
use cyberchess_game::english::says::label;
use cyberchess_game::io::{self, BoardEvent, Effect, EngineAnswer, EngineQuery, Heard, Input, Label};
use cyberchess_game::logistics::Layout;
use cyberchess_game::message::Notice;
use cyberchess_game::remote::{ServerRequest, Wish};
use cyberchess_game::session::{Occupant, Record, Roster, Session, View};
use cyberchess_game::settings::{Band, Player};
use cyberchess_game::{rules, words};
use shakmaty::{ByColor, Chess, Move, Position};

use super::checks::{Checks, Seen, Verdict};
use super::gantry::{Gantry, Presence};
use super::lichess::Lichess;
use super::steps::{Call, PAGES, Step, Thinking, Voice, nth};
use crate::harness::{NO_ROOM, START, Table, configured, connected, position, random_game};
use crate::origins::{self, call, heard, hold, page, program, typed, typed_at, typed_by};

pub struct World {
    pub table: Table,
    pub gantry: Gantry,
    pub lichess: Lichess,
    /// What the engine has been asked, oldest first.
    queries: Vec<EngineQuery>,
    settings: &'static str,

    /// The time since the reeds last brought news of a hand.
    pub still_for: Duration,
    /// Whether pieces may have changed places in a way that no reed can tell.
    pub may_be_swapped: bool,
    /// The time since the disk was last full.
    pub room_for: Duration,
    /// While the record cannot be stored: the last one that was, and what had been promised by then.
    pub stale: Option<(Record, Roster, Checks)>,
    is_store_failing: bool,

    /// The pages that are connected.
    pub pages: Vec<Label>,

    pub checks: Checks,
    view: View,
    pub transcript: String,
}

impl World {
    pub fn new(settings: &'static str) -> Self {
        let table = Table::unplugged(configured(Session::default(), settings), Layout::standard());
        Self {
            view: table.session.view(),
            table,
            gantry: Gantry::default(),
            lichess: Lichess::default(),
            queries: Vec::new(),
            settings,
            still_for: Duration::from_hours(1),
            may_be_swapped: false,
            room_for: Duration::from_hours(1),
            stale: None,
            is_store_failing: false,
            pages: PAGES.map(origins::label).into(),
            checks: Checks::default(),
            transcript: String::new(),
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn position(&self) -> Chess {
        position(&self.view.fen)
    }

    pub fn legal_move(&self, place: usize) -> Option<Move> {
        nth(&self.position().legal_moves(), place)
    }

    pub fn awaits_rival(&self) -> bool {
        self.view.players[self.position().turn()] == Occupant::Online
    }

    /// Adds a line to the transcript.
    pub fn note(&mut self, line: impl AsRef<str>) {
        self.transcript.push_str(line.as_ref());
        self.transcript.push('\n');
    }

    pub fn take(&mut self, step: Step) -> Verdict {
        if !matches!(step, Step::Say(..) | Step::Move(..) | Step::Answer(..)) {
            self.note(format!("{step:?}"));
        }
        match step {
            Step::Say(voice, lines) => lines.split(';').try_for_each(|line| self.say(voice, line)),
            Step::Move(voice, place) => {
                self.legal_move(place).map_or(Ok(()), |chosen| self.say(voice, &rules::uci(chosen)))
            }
            Step::Answer(voice, place) => {
                nth(&self.view.choices, place).map_or(Ok(()), |choice| self.say(voice, &label(choice)))
            }
            Step::Mumble(by, place) => {
                let guess = place.and_then(|place| self.legal_move(place));
                self.feed(heard(by, guess.map_or(Heard::Unclear, |guess| Heard::Unsure(vec![guess]))))
            }
            Step::Call(call) => self.call(call),
            Step::Hand(hand) => self.use_hand(hand),
            Step::Glove(..) | Step::Switch if self.gantry.presence == Presence::Gone => Ok(()),
            Step::Glove(side, gesture) => self.feed(Input::Glove(side, gesture)),
            Step::Switch => self.feed(Input::Switch),
            Step::Whistle => self.feed(heard(None, Heard::Whistle)),
            Step::Wait(seconds) => self.wait(Duration::from_secs_f64(seconds)),
            Step::Fail(setback) => self.suffer(setback),
            Step::Board(presence) => self.change_presence(presence),
            Step::PowerCut => self.restart(),
            Step::CutInAMove(place) => {
                let (record, roster, _) = self.stale.clone().unwrap_or_else(|| self.stored());
                let (orders, uci) = (self.table.orders.clone(), self.legal_move(place).map(rules::uci));
                self.table.feed(typed(uci.unwrap_or_default()));
                self.table.orders = orders;
                self.table.effects.clear();
                self.table.heard();
                self.restart_from(&record, &roster)
            }
            Step::Reboot => self.feed(Input::ShutDown).and_then(|()| self.restart()),
            Step::FillDisk => {
                self.stale.get_or_insert(self.stored());
                self.table.disk_is_full = true;
                self.room_for = Duration::ZERO;
                Ok(())
            }
            Step::FreeDisk => {
                self.table.disk_is_full = false;
                Ok(())
            }
            Step::Engine(thinking) => self.think(thinking),
            Step::Lichess(remote) => {
                self.lichess.act(remote);
                self.hear_from_lichess()
            }
        }
    }

    /// Gives the session the room and the time to do all that it still owes.
    pub fn come_to_rest(&mut self) -> Verdict {
        if self.table.disk_is_full {
            self.take(Step::FreeDisk)?;
        }
        self.take(Step::Wait(70.0))
    }

    pub fn feed(&mut self, input: Input) -> Verdict {
        self.table.feed(input.clone());
        let effects = std::mem::take(&mut self.table.effects);
        let words = self.table.heard();
        if !words.is_empty() {
            self.note(format!("        {words}"));
        }
        for effect in &effects {
            match effect {
                Effect::AskEngine(query) => self.queries.push(*query.clone()),
                Effect::Request(request) => self.lichess.requests.push_back(request.clone()),
                _ => {}
            }
        }

        let before = std::mem::replace(&mut self.view, self.table.session.view());
        let mut checks = std::mem::take(&mut self.checks);
        checks.follow(
            &Seen { input: &input, effects: &effects, words: &words, before: &before, after: &self.view },
            self,
        )?;
        self.checks = checks;
        self.follow_orders(&effects)?;
        self.store_record()
    }

    /// As the service does, it tells the session only when storing begins to fail, or works again.
    fn store_record(&mut self) -> Verdict {
        let Some((stored, ..)) = &self.stale else { return Ok(()) };
        let fails = self.table.disk_is_full && (self.is_store_failing || *stored != self.table.session.record());
        if !self.table.disk_is_full {
            self.stale = None;
        }
        if std::mem::replace(&mut self.is_store_failing, fails) == fails {
            return Ok(());
        }
        self.feed(Input::Stored(if fails { Err(NO_ROOM.into()) } else { Ok(()) }))
    }

    fn say(&mut self, voice: Voice, line: &str) -> Verdict {
        self.note(format!("{voice:?}: {line}"));
        let command = words::parse(line);
        let spoken = command.map_or(Heard::Unclear, Heard::sure);
        let button = |command| io::Call::Command { command, fen: String::new() };
        self.feed(match (voice, command) {
            (Voice::Parsed, Some(command)) => call(button(command)),
            (Voice::Page(name), Some(command)) => Input::From(page(name).into(), button(command)),
            (Voice::Page(name), None) => typed_by(page(name), line),
            (Voice::Typed | Voice::Parsed, _) => typed(line),
            (Voice::Program, _) => typed_by(program("bot"), line),
            (Voice::Microphone, _) => heard(None, spoken),
            (Voice::Headset(side), _) => heard(Some(side), spoken),
            (Voice::Bound(side), _) => typed_at(&self.view.fen, Some(side), line),
            (Voice::Behind, _) => typed_at(START, None, line),
        })
    }

    fn call(&mut self, wanted: Call) -> Verdict {
        let input = match wanted {
            Call::Move(place) => call(io::Call::Move(self.legal_move(place).map(rules::uci).unwrap_or_default())),
            Call::Begin(fen) => call(io::Call::Begin(position(fen))),
            Call::Assume(fen) => return self.assume(position(fen)),
            Call::Review(seed) => {
                let moves: Vec<_> = random_game(seed, 8).into_iter().map(|(chosen, _)| chosen).collect();
                call(io::Call::Show(rules::Game::of_moves(Chess::default(), &moves).into()))
            }
            Call::Save(slot) => call(io::Call::Save(slot)),
            Call::Load(slot) => call(io::Call::Load(slot)),
            Call::Challenge => call(io::Call::Request(ServerRequest::Find(Wish::Challenge("rival".into())))),
            Call::Seat(engine) => {
                let players =
                    ByColor::new_with(|side| if engine == Some(side) { Player::Engine } else { Player::Human });
                call(io::Call::Seat { players, level: None })
            }
            Call::Hold(name, side) => hold(name.map_or(program("bot"), page), side),
            Call::Connect(name, is_there) => {
                self.pages.retain(|other| *other != origins::label(name));
                self.pages.extend(is_there.then(|| origins::label(name)));
                Input::Present(self.pages.clone())
            }
            Call::ReachIn(name) => Input::From(page(name).into(), io::Call::ReachIn),
            Call::LoseMicrophone => Input::Notice(Notice::MicrophoneLost),
            Call::TuneWhistle => call(io::Call::WhistleBand(Band::WIDEST)),
        };
        self.feed(input)
    }

    /// The pieces are put in place first, as the caller vouches for them.
    fn assume(&mut self, start: Chess) -> Verdict {
        self.may_be_swapped = true;
        self.arrange(&Layout::showing(start.board()).unwrap())?;
        self.feed(call(io::Call::Assume(start)))
    }

    fn think(&mut self, thinking: Thinking) -> Verdict {
        let age = usize::from(matches!(thinking, Thinking::IsLate));
        let Some(query) = self.queries.iter().nth_back(age) else { return Ok(()) };
        let thought = |place, score| {
            let chosen = nth(&query.position.legal_moves(), place).ok_or("it has no move")?;
            Ok(EngineAnswer {
                chosen,
                evaluation: Evaluation { score: Some(Score::Lead(score)), line: vec![chosen] },
                name: None,
            })
        };
        let outcome = match thinking {
            Thinking::Answers { nth, score } => thought(nth, score),
            Thinking::IsLate => thought(0, 0),
            Thinking::Fails => Err("it has crashed".to_owned()),
        };
        self.feed(Input::Engine(query.id, outcome))
    }

    fn hear_from_lichess(&mut self) -> Verdict {
        while let Some(news) = self.lichess.news.pop_front() {
            self.feed(Input::News(news))?;
        }
        Ok(())
    }

    fn wait(&mut self, span: Duration) -> Verdict {
        let end = self.table.now + span;
        while self.table.now < end {
            while self.lichess.answer_a_request() {
                self.hear_from_lichess()?;
            }
            let until = self.session_deadline().into_iter().chain(self.gantry.due).fold(end, Duration::min);
            self.let_time_pass(until.saturating_sub(self.table.now))?;
            self.drive_gantry()?;
        }
        let mut checks = std::mem::take(&mut self.checks);
        checks.at_rest(self)?;
        self.checks = checks;
        Ok(())
    }

    fn session_deadline(&self) -> Option<Duration> {
        self.table.session.deadline()
    }

    /// Ticks whenever the session has asked for it, and at no other time.
    pub fn let_time_pass(&mut self, span: Duration) -> Verdict {
        let end = self.table.now + span;
        let mut ticks_in_place = 0;
        while let Some(deadline) = self.session_deadline().filter(|deadline| *deadline <= end) {
            ticks_in_place = if deadline <= self.table.now { ticks_in_place + 1 } else { 0 };
            if ticks_in_place == 10 {
                return Err("time stands still");
            }
            self.advance_to(deadline);
            self.feed(Input::Tick)?;
        }
        self.advance_to(end);
        Ok(())
    }

    fn advance_to(&mut self, time: Duration) {
        let span = time.saturating_sub(self.table.now);
        self.table.now += span;
        self.still_for += span;
        if !self.table.disk_is_full {
            self.room_for += span;
        }
    }

    fn stored(&self) -> (Record, Roster, Checks) {
        (self.table.session.record(), self.table.session.roster().clone(), self.checks.clone())
    }

    fn restart(&mut self) -> Verdict {
        let (record, roster, _) = self.stale.clone().unwrap_or_else(|| self.stored());
        self.restart_from(&record, &roster)
    }

    /// What could not be stored is forgotten, and so is what was promised about it.
    fn restart_from(&mut self, record: &Record, roster: &Roster) -> Verdict {
        if let Some((.., promised)) = self.stale.clone() {
            self.checks = promised;
            self.may_be_swapped = true;
        }
        let session = self.table.restored(record, roster).ok_or("the record cannot be restored")?;
        self.cut_gantry_off();
        self.lichess.hang_up();
        self.queries.clear();
        self.is_store_failing = false;
        self.table.session = configured(session, self.settings);
        self.table.now = Duration::ZERO;
        self.view = self.table.session.view();
        self.switch_on()
    }

    pub fn switch_on(&mut self) -> Verdict {
        self.feed(Input::Start)?;
        self.feed(Input::Present(self.pages.clone()))?;
        self.feed(Input::Board(BoardEvent::Sensed(self.table.reeds())))?;
        self.feed(Input::Board(connected(true)))
    }
}
