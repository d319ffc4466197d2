//! What can happen next, and how it is drawn.
//!
//! A step makes sense in any state, so that any of them can be left out. It names a move or an answer by its place
//! among those that there are by then, counting round.

use cyberchess_table::Gesture;
use fastrand::Rng;
use shakmaty::Color;

use super::checks::question;
use super::gantry::{Presence, Setback};
use super::hands::Hand;
use super::lichess::Remote;
use super::world::World;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Lines with a semicolon between them.
    Say(Voice, &'static str),
    Move(Voice, usize),
    /// One of the answers that the view lists.
    Answer(Voice, usize),
    /// A move that is half heard, or not at all.
    Mumble(Option<Color>, Option<usize>),
    Call(Call),
    Hand(Hand),
    Glove(Color, Gesture),
    Switch,
    Whistle,
    /// Seconds, in which the gantry works and Lichess answers.
    Wait(f64),
    Fail(Setback),
    Board(Presence),
    PowerCut,
    /// The power goes while a move is being stored: the library has it, and the record has not.
    CutInAMove(usize),
    Reboot,
    FillDisk,
    FreeDisk,
    Engine(Thinking),
    Lichess(Remote),
}

impl Step {
    /// The same with its words typed, if it has any.
    pub fn typed(self) -> Self {
        match self {
            Self::Say(_, lines) => Self::Say(Voice::Typed, lines),
            Self::Move(_, place) => Self::Move(Voice::Typed, place),
            Self::Answer(_, place) => Self::Answer(Voice::Typed, place),
            other => other,
        }
    }
}

/// How words reach the session.
#[derive(Clone, Copy, Debug)]
pub enum Voice {
    Typed,
    Parsed,
    Microphone,
    Headset(Color),
    /// A caller who has taken this side.
    Bound(Color),
    /// A button on the page with this name, which may hold a side.
    Page(&'static str),
    /// A program that may hold one.
    Program,
    /// A caller who still sees the starting position.
    Behind,
}

/// What only a program can ask.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Move(usize),
    Begin(&'static str),
    Assume(&'static str),
    /// A game of random moves, from this seed.
    Review(u64),
    Save(Option<u32>),
    Load(u32),
    Challenge,
    /// The engine gets this side, or none.
    Seat(Option<Color>),
    /// The page with this name, or else the program, holds this side or none.
    Hold(Option<&'static str>, Option<Color>),
    /// The page loses its connection, or gets it back.
    Connect(&'static str, bool),
    /// The next touches are that page's.
    ReachIn(&'static str),
    LoseMicrophone,
    TuneWhistle,
}

#[derive(Clone, Copy, Debug)]
pub enum Thinking {
    Answers {
        nth: usize,
        score: i32,
    },
    Fails,
    /// It answers the query before the last.
    IsLate,
}

/// Positions close to a promotion, to castling and en passant, and to the fifty moves. They are close to the start too,
/// as planning a long set-up would take most of the test's time.
const POSITIONS: &[&str] = &[
    "rnbqkbnr/pPpppppp/8/8/8/8/P1PPPPpP/RNBQKBNR w KQkq - 0 9",
    "rnbqk2r/ppp1ppbp/5np1/3pP3/8/3B1N2/PPPP1PPP/RNBQK2R w KQkq d6 0 5",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 99 60",
];

pub const PAGES: [&str; 3] = ["one", "two", "three"];

const HALTS: &str = "stop,stop,stop,continue,continue,play on,fix it,let me feel,done,wake up,ignore nothing";
const REQUESTS: &str = "take back,take back;yes,take back;yes,draw,resign,end game,new game,new game;yes,yes,no,\
    pause game,pause game;yes,switch off,wake up,repeat,time left,show e2,gibberish,\
    take back two moves;yes,read the whole game,rematch;yes";
const FILING: &str = "save game,save game,save game as,load game,load 1;yes,load 1;yes,load 2;yes,a1,\
    resign;yes,resign;yes,end game;yes,f3;e5;g4;Qh4,e4;e5;Nf3,e4;wrong,\
    take back;yes,take back;yes,new game;yes,resign;yes;save game;new game;yes";
const LIBRARY: &str = "e4;e5;resign;yes,resume my last game;yes,resume game one;yes,resume game two;yes,replay game one;yes,\
    replay my last game,delete game one;yes,delete game two;no,delete slot one;yes,back to the game,new game;yes,save game";
const PLAYERS: &str = "my name is Sam,my name is Kim,Kim plays black,swap sides,swap sides;yes,rematch;yes,white resigns;yes,\
    black resigns,black offers a draw,white accepts,resign,draw,take back,pause game,yes,yes,yes,leave my seat,puzzle fool";
const CLOCKS: &str = "new game;yes,per player,per move,five,increment,no clock,five plus three,pause game;yes";
const SEATING: &str = "play the computer,play the computer,computer plays white,computer plays black,\
    computer plays both sides,two players,hint,draw,continue,play as black,swap sides,make it easier";
const SEEKING: &str = "seek a game,seek a game,challenge the computer,cancel,draw,take back,resign;yes,end game;yes";
const COACHING: &str = "puzzle fool,puzzle Q1,puzzle Q1;Nxg5,puzzle fool;Qh4,give me a puzzle;yes,show me,try again,next,hint,\
    play from here,review the game,next mistake;yes,cancel,who is winning,what is the threat,turn the coach on,wrong,\
    back to the game,back to the game,set up a position;yes,set up a position,white king e1;black king e8;white to move,play without your queen;yes,match my level";
const REVIEWING: &str = "next,next,back,continue,pause,play from here,back to the game";

/// The kinds of step that belong together.
const THEMES: &[fn(&mut Dice) -> Step] = &[
    |dice| dice.line(HALTS),
    |dice| dice.line(REQUESTS),
    |dice| dice.line(FILING),
    |dice| dice.line(CLOCKS),
    |dice| dice.line(SEATING),
    |dice| dice.line(COACHING),
    |dice| dice.line(LIBRARY),
    Dice::seats,
    Dice::seats,
    Dice::hand,
    Dice::pointing,
    Dice::mishap,
    Dice::power,
    Dice::program,
    Dice::review,
    Dice::online,
];

/// Draws the steps of one case. It keeps to a few themes, as an even mix of all would seldom get far in any.
pub struct Dice {
    random: Rng,
    themes: Vec<fn(&mut Dice) -> Step>,
    /// How likely it is that time passes before the next deed.
    patience: f64,
    /// How likely it is that the next deed answers what the board asks.
    obedience: f64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(1..=6);
        let themes = random.choose_multiple(THEMES.iter().copied(), count);
        let patience = 0.1 + 0.4 * random.f64();
        let obedience = 0.5 * random.f64();
        Self { random, themes, patience, obedience }
    }

    pub fn draw(&mut self, world: &World) -> Step {
        if self.chance(self.patience) {
            Step::Wait(self.pick(&[0.3, 0.7, 1.2, 2.0, 4.0, 8.0, 8.0, 8.0, 45.0, 70.0, 400.0]))
        } else if world.table.session.is_thinking() && self.chance(0.6) {
            self.thought()
        } else if world.awaits_rival() && self.chance(0.5) {
            Step::Lichess(Remote::Moves(self.nth()))
        } else if world.checks.looks_away() && self.chance(0.2) {
            // Little can go wrong meanwhile, so it should not last for the rest of the case.
            self.line("continue")
        } else if question(world.view()) == "fix" && self.chance(0.4) {
            self.remedy()
        } else if !world.view().choices.is_empty() && self.chance(self.obedience) {
            Step::Answer(self.voice(), self.nth())
        } else if self.chance(0.3) {
            Step::Move(self.voice(), self.nth())
        } else {
            let theme = self.random.usize(..self.themes.len());
            self.themes[theme](self)
        }
    }

    fn chance(&mut self, likelihood: f64) -> bool {
        self.random.f64() < likelihood
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn nth(&mut self) -> usize {
        self.random.usize(..240)
    }

    fn side(&mut self) -> Color {
        self.pick(&Color::ALL)
    }

    fn side_or_none(&mut self) -> Option<Color> {
        self.random.bool().then(|| self.side())
    }

    fn voice(&mut self) -> Voice {
        match self.random.u8(..26) {
            20..25 => Voice::Page(self.pick(&PAGES)),
            25 => Voice::Program,
            0..10 => Voice::Typed,
            10 => Voice::Parsed,
            11..14 => Voice::Microphone,
            14..16 => Voice::Headset(self.side()),
            16..18 => Voice::Bound(self.side()),
            18 => Voice::Page(self.pick(&PAGES)),
            _ => Voice::Behind,
        }
    }

    fn line(&mut self, lines: &'static str) -> Step {
        let lines: Vec<&str> = lines.split(',').collect();
        Step::Say(self.voice(), self.pick(&lines))
    }

    fn thought(&mut self) -> Step {
        Step::Engine(match self.random.u8(..8) {
            0..5 => Thinking::Answers { nth: self.nth(), score: self.pick(&[-500, 0, 500]) },
            5..7 => Thinking::Fails,
            _ => Thinking::IsLate,
        })
    }

    fn hand(&mut self) -> Step {
        Step::Hand(match self.random.u8(..18) {
            0..4 => Hand::Moves(self.nth()),
            4..7 => Hand::UndoesLastMove,
            7..9 => Hand::Touches(self.nth()),
            9 => Hand::Strays { piece: self.nth(), place: self.nth() },
            10 => Hand::Removes(self.nth()),
            11..13 => Hand::CentresKings,
            13..15 => Hand::SetsUpStart,
            15..17 => Hand::SetsUpGame,
            _ => return self.line("fix it,take back;yes"),
        })
    }

    fn remedy(&mut self) -> Step {
        if self.chance(0.3) { Step::Hand(Hand::SetsUpGame) } else { self.line("fix it,take back;yes,new game;yes") }
    }

    fn pointing(&mut self) -> Step {
        use Gesture::{Back, Forward, Left, Pinch, Rest, Right};
        match self.random.u8(..12) {
            0..6 => Step::Glove(self.side(), self.pick(&[Pinch, Pinch, Pinch, Forward, Right, Left, Back, Rest])),
            6..9 => Step::Switch,
            9 => Step::Whistle,
            _ => Step::Mumble(self.side_or_none(), self.chance(0.8).then(|| self.nth())),
        }
    }

    fn mishap(&mut self) -> Step {
        use Setback::{Fault, LostPiece, OthersStop, Unready};
        match self.random.u8(..10) {
            0..4 => Step::Fail(self.pick(&[Fault, LostPiece, OthersStop, Unready])),
            4..6 => Step::Board(self.pick(&[Presence::Gone, Presence::Lent])),
            6..9 => Step::Board(Presence::Here),
            _ => self.line("play on,continue"),
        }
    }

    fn power(&mut self) -> Step {
        let cut = Step::CutInAMove(self.nth());
        self.pick(&[cut, Step::PowerCut, Step::PowerCut, Step::Reboot, Step::FillDisk, Step::FillDisk, Step::FreeDisk])
    }

    fn program(&mut self) -> Step {
        Step::Call(match self.random.u8(..14) {
            0..5 => Call::Move(self.nth()),
            5..7 => Call::Begin(self.pick(POSITIONS)),
            7 => Call::Assume(self.pick(POSITIONS)),
            8..10 => Call::Save(self.pick(&[None, Some(1), Some(2)])),
            10 => Call::Load(self.pick(&[1, 2])),
            11 => Call::Seat(self.side_or_none()),
            12 => Call::Hold(None, self.side_or_none()),
            _ => self.pick(&[Call::LoseMicrophone, Call::TuneWhistle]),
        })
    }

    fn seats(&mut self) -> Step {
        let page = self.pick(&PAGES);
        match self.random.u8(..12) {
            0..2 => Step::Call(Call::Hold(Some(page), Some(self.side()))),
            2 => Step::Call(Call::Hold(self.chance(0.5).then_some(page), self.side_or_none())),
            3 => Step::Call(Call::Connect(page, self.chance(0.5))),
            4..6 => Step::Call(Call::ReachIn(page)),
            6 => self.hand(),
            _ => self.line(PLAYERS),
        }
    }

    fn review(&mut self) -> Step {
        if self.chance(0.2) { Step::Call(Call::Review(self.random.u64(..100))) } else { self.line(REVIEWING) }
    }

    fn online(&mut self) -> Step {
        use Remote::{AsksTakeBack, Chats, Leaves, OffersDraw, RefusesNext, Repeats, Resigns, Returns, Withdraws};
        Step::Lichess(match self.random.u8(..16) {
            0..2 => Remote::Challenges,
            2..4 => Remote::Starts(self.side()),
            4..6 => self.pick(&[OffersDraw, AsksTakeBack]),
            6..8 => Remote::Agrees,
            8..11 => self.pick(&[Chats, Leaves, RefusesNext, Repeats, Resigns, Returns, Withdraws]),
            11 => return Step::Call(Call::Challenge),
            _ => return self.line(SEEKING),
        })
    }
}

/// The item at this place, counting round.
pub fn nth<T: Clone>(items: &[T], place: usize) -> Option<T> {
    items.get(place.checked_rem(items.len())?).cloned()
}
