//! What the board asks.

use std::time::Duration;

use itertools::Itertools;
use shakmaty::{Color, Move, Position};

use super::{Effect, Purpose, Session};
use crate::logistics::waiting_place;
use crate::rules::{Reason, ends};
use crate::saved::summary;
use crate::wording::{Spelling, side};
use crate::words::grammar::Awaited;
use crate::words::{ClockKind, Command};

/// How long a question waits before it is repeated, and again before it counts as declined.
const PATIENCE: Duration = Duration::from_secs(20);

/// Something that the board waits to be told. Its name is the one that clients see.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Question {
    /// Which of one or two moves was meant.
    Move(Vec<Move>),
    /// What a pawn becomes.
    Promotion(Vec<Move>),

    Resume,
    /// What kind of clock to use.
    Clock,
    Time(ClockKind),
    /// Whether players who have so many seconds each get an increment, a delay or neither.
    Bonus(u32),
    BonusTime {
        each: u32,
        kind: ClockKind,
    },

    NewGame {
        asked: Option<Color>,
    },
    EndGame {
        asked: Color,
    },
    Resign {
        asked: Color,
    },
    Draw {
        asked: Color,
    },
    /// Whether to take a draw that the rules allow.
    Claim(Reason),
    TakeBack {
        asked: Color,
        plies: usize,
    },
    Pause {
        asked: Color,
    },
    PowerOff,

    /// Whether to save a game whose shared time is up.
    Save,
    /// Which slot to use, and those that are in use.
    Slot(Purpose, Vec<u32>),
    Replace(u32),
    Load {
        asked: Color,
        slot: u32,
    },

    Challenge {
        id: String,
        rival: String,
        terms: String,
    },
    /// Whether to set up an online game that was started elsewhere.
    Join {
        id: String,
        side: Color,
        rival: String,
    },
    #[strum(serialize = "draw")]
    RemoteDraw,
    #[strum(serialize = "take-back")]
    RemoteTakeBack,
    ClaimVictory,
}

/// A question that has been asked.
pub struct Open {
    pub question: Question,
    /// When patience runs out, unless it has for good.
    due: Option<Duration>,
    repeated: bool,
}

impl Question {
    pub fn offers(&self) -> &[Move] {
        match self {
            Self::Move(offers) | Self::Promotion(offers) => offers,
            _ => &[],
        }
    }

    /// The player whose answer counts, unless either's does.
    pub fn addressee(&self, mover: Color) -> Option<Color> {
        match *self {
            Self::Move(_) | Self::Promotion(_) => Some(mover),
            Self::NewGame { asked } => asked,
            Self::EndGame { asked }
            | Self::Resign { asked }
            | Self::Draw { asked }
            | Self::Pause { asked }
            | Self::Load { asked, .. }
            | Self::TakeBack { asked, .. } => Some(asked),
            _ => None,
        }
    }

    pub fn awaited(&self) -> Awaited {
        match self {
            Self::Move(_) | Self::Promotion(_) => Awaited::Offer,
            Self::Clock | Self::Bonus(_) => Awaited::Clock,
            Self::Time(_) | Self::BonusTime { .. } => Awaited::Time,
            Self::Slot(..) => Awaited::Slot,
            _ => Awaited::Consent,
        }
    }

    /// Whether it prepares a new game. The gantry keeps quiet meanwhile.
    pub fn is_preparation(&self) -> bool {
        matches!(self, Self::Clock | Self::Time(_) | Self::Bonus(_) | Self::BonusTime { .. })
    }

    /// Whether play has yet to start, or to go on.
    pub fn holds_play(&self) -> bool {
        self.is_preparation() || matches!(self, Self::Resume | Self::Save)
    }
}

/// B, C, D, E and G rhyme. What the board confused, a listener may confuse too.
fn has_rhyming_file(offer: Move) -> bool {
    let (from, to) = ends(offer);
    [from, to].iter().any(|square| "bcdeg".contains(square.file().char()))
}

impl Session {
    pub(super) fn question(&self) -> Option<&Question> {
        self.open.as_ref().map(|open| &open.question)
    }

    pub(super) fn wording_of(&self, question: &Question) -> String {
        let request = |asked: Color, wish: &str| match self.is_here(!asked) {
            true => format!("{} asks {wish}. {}, do you agree?", side(!asked), side(asked)),
            false => format!("Do you want {}?", wish.trim_start_matches("for ")),
        };
        match *question {
            Question::Move(ref offers) => {
                let rhymes = offers.iter().any(|offer| has_rhyming_file(*offer));
                let spelling = if rhymes { Spelling::Nato } else { self.spelling() };
                let moves = offers.iter().map(|offer| spelling.chess_move(*offer)).join(", or ");
                format!("Did you mean {moves}?{}", if offers.len() > 1 { " Say first, second or no." } else { "" })
            }
            Question::Promotion(_) => "Promote to a queen, rook, bishop or knight?".into(),

            Question::Resume => format!("There is an unfinished game: {}. Shall we resume it?", summary(&self.game)),
            Question::Clock => {
                let alone =
                    if self.lone_side().is_none() { " If you are alone, say \"play the computer\"." } else { "" };
                format!("Do you want a clock? Say no, per player, per move or whole game.{alone}")
            }
            Question::Time(ClockKind::PerMove) => "How many seconds for each move?".into(),
            Question::Time(ClockKind::WholeGame) => "How many minutes for the whole game?".into(),
            Question::Time(_) => "How many minutes for each player?".into(),
            Question::Bonus(_) => "Extra time with each move? Say no, increment or delay.".into(),
            Question::BonusTime { .. } => "How many seconds?".into(),

            Question::NewGame { asked: Some(asked) } => request(asked, "for a new game, which ends this one"),
            Question::NewGame { asked: None } => "Shall I set up a new game?".into(),
            Question::EndGame { asked } => request(asked, "to end this game unfinished, with no result"),
            Question::Resign { asked } => format!("{}, do you really resign?", side(asked)),
            Question::Draw { asked } => format!("{} offers a draw. {}, do you accept?", side(!asked), side(asked)),
            Question::Claim(Reason::FiftyMoves) => {
                "Fifty moves without a capture or a pawn's move. Does either of you claim a draw?".into()
            }
            Question::Claim(_) => "This position has stood three times. Does either of you claim a draw?".into(),
            Question::TakeBack { asked, .. } => request(asked, "to take back a move"),
            Question::Pause { asked } => request(asked, "for a pause"),
            Question::PowerOff => "Only a hand can switch me on again. Shall I power off?".into(),

            Question::Save => "The time for this game is up. Shall I save it for another day?".into(),
            Question::Slot(..) => "Which slot? Say its number or its lit square.".into(),
            Question::Replace(slot) => format!("Slot {slot} holds another game. Shall I replace it?"),
            Question::Load { asked, slot } => request(asked, &format!("to load game {slot}, which ends this one")),

            Question::Challenge { ref rival, ref terms, .. } => {
                format!("{rival} challenges you to {terms}. Do you accept?")
            }
            Question::Join { ref rival, .. } => {
                format!("You have a game against {rival} on Lichess. Shall I set it up?")
            }
            Question::RemoteDraw => "Your opponent offers a draw. Do you accept?".into(),
            Question::RemoteTakeBack => "Your opponent asks to take back a move. Do you agree?".into(),
            Question::ClaimVictory => "Your opponent has not come back. Do you claim the win?".into(),
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.open = Some(Open { question, due: None, repeated: false });
        self.put_question();
    }

    /// Says the open question, if there is one, and starts to wait.
    pub(super) fn put_question(&mut self) {
        let Some(open) = &mut self.open else { return };
        open.due = Some(self.now + PATIENCE);
        let question = open.question.clone();
        self.reply(self.wording_of(&question));
        self.effects.push(Effect::Asked { question: (&question).into(), offers: question.offers().to_vec() });
    }

    /// Proposes the moves that may have been meant, if they still can be made.
    pub(super) fn offer(&mut self, mut offers: Vec<Move>) {
        offers.retain(|offer| self.game.position().is_legal(*offer));
        if !offers.is_empty() && self.require_turn().is_ok() {
            self.park(waiting_place(&offers[..1], None));
            self.ask(Question::Move(offers));
        }
    }

    /// Someone is on the way to an answer.
    pub(super) fn renew_patience(&mut self) {
        self.open.iter_mut().for_each(|open| open.due = open.due.map(|_| self.now + PATIENCE));
    }

    pub(super) fn question_deadline(&self) -> Option<Duration> {
        self.open.as_ref().filter(|_| self.trouble.is_none())?.due
    }

    pub(super) fn press_for_answer(&mut self) {
        let Some(open) = &mut self.open else { return };
        if !std::mem::replace(&mut open.repeated, true) {
            self.put_question();
        } else if matches!(open.question, Question::Resume | Question::Save) {
            // In an empty room, "no" would clear a game away or play it on.
            open.due = None;
        } else {
            let _ = self.answer(Command::No);
        }
    }
}
