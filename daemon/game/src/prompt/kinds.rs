use itertools::Itertools;
use shakmaty::{Color, Move, Role};

use super::{Choice, ClockQuestion, Question, Slots, Trouble};
use crate::clock::TimeControl;
use crate::command::{ClockKind, Command, Dictated, Seating};
use crate::words::Awaited;

/// So many of the last slots are listed.
const SLOTS_LISTED: usize = 8;

/// Something that the board waits for. A question lasts until it is answered, and the others as long as their cause.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// An answer.
    Question(Question),
    /// Help with the pieces.
    Trouble(Trouble),
    /// "Done", after a feel of the pieces.
    Feeling,
    /// "Continue", before the gantry moves again.
    Halt(Halt),
    /// "Continue" or a move, before the clocks run again.
    Paused,
    /// A game on Lichess, or "cancel".
    Searching,
    /// The engine's review of a game, or "cancel".
    Analysing,
    /// The next piece of a position, or whose move it is there.
    Dictating,
}

/// Why the gantry stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// Someone has said so.
    Stopped,
    /// It cannot work.
    Failed(GantryFault),
}

/// Why it cannot.
#[derive(Clone, Debug, PartialEq)]
pub enum GantryFault {
    /// The board gives this reason.
    Reported(String),
    /// Each try ends as if a hand had come.
    TableKeepsChanging,
}

/// What all the prompts together mean for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiting {
    /// Only for a move.
    ForAMove,
    /// The clock runs meanwhile, but the engine holds its move: the answer may be a takeback.
    ForAnAnswer,
    /// Play has yet to start, or to go on.
    ToStart,
    /// The board sleeps.
    ToWake,
}

impl Prompt {
    /// The word that clients know it by, unless it asks nothing of the players.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Question(question) => Some(question.name()),
            Self::Trouble(trouble) => Some(trouble.into()),
            Self::Feeling => Some("done"),
            Self::Halt(_) | Self::Paused => Some("continue"),
            Self::Dictating => Some("dictation"),
            Self::Searching | Self::Analysing => None,
        }
    }

    /// The moves that it proposes.
    pub fn offers(&self) -> &[Move] {
        self.question().map_or(&[], Question::offers)
    }

    pub(crate) fn question(&self) -> Option<&Question> {
        if let Self::Question(question) = self { Some(question) } else { None }
    }

    /// Whether a "yes" or the like may be on its way, so that nothing else must be asked in between.
    pub(crate) fn expects_an_answer(&self) -> bool {
        match self {
            Self::Question(_) => true,
            Self::Trouble(trouble) => trouble.is_guess(),
            _ => false,
        }
    }

    /// What the recogniser must listen for.
    pub(crate) fn awaited(&self) -> Awaited {
        match self {
            Self::Question(Question::Move(_) | Question::Promotion(_)) => Awaited::Offer,
            Self::Question(Question::Clock(ClockQuestion::Kind { .. } | ClockQuestion::Bonus { .. })) => Awaited::Clock,
            Self::Question(Question::Clock(_)) => Awaited::Time,
            Self::Question(Question::Slot(_)) => Awaited::Slot,
            Self::Question(question) if question.games().len() > 1 => Awaited::Slot,
            Self::Feeling | Self::Trouble(Trouble::Fetch { .. }) => Awaited::Release,
            _ => Awaited::Consent,
        }
    }

    /// Its answers, for those who pick them from a list.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        match self {
            Self::Question(Question::Promotion(_)) => {
                let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
                or_cancel(roles.map(Command::Piece))
            }
            Self::Question(Question::Move(offers)) if offers.len() > 1 => {
                plain([Command::Choose(0), Command::Choose(1), Command::No])
            }
            Self::Question(Question::Clock(step)) => clock_choices(*step),
            Self::Question(Question::Slot(slots)) => slot_choices(slots),
            Self::Question(question) if question.games().len() > 1 => {
                (1..).zip(question.games()).map(|(number, _)| Choice::Game(number)).chain([Choice::Cancel]).collect()
            }
            Self::Trouble(Trouble::Disorder { .. }) => plain([Command::FixIt, Command::PlayOn]),
            Self::Trouble(Trouble::Remove(_) | Trouble::Put { .. }) => plain([Command::PlayOn]),
            Self::Trouble(Trouble::Fetch { .. }) => vec![Choice::Done, Choice::Plain(Command::PlayOn)],
            Self::Question(_) | Self::Trouble(_) => plain([Command::Yes, Command::No]),
            Self::Feeling => vec![Choice::Done],
            Self::Halt(_) => plain([Command::Continue, Command::PlayOn]),
            Self::Paused => plain([Command::Continue]),
            Self::Searching | Self::Analysing => vec![Choice::Cancel],
            Self::Dictating => {
                let [white, black] = [Color::White, Color::Black].map(|side| Command::Dictate(Dictated::ToMove(side)));
                plain([white, black, Command::Leave])
            }
        }
    }
}

fn plain(commands: impl IntoIterator<Item = Command>) -> Vec<Choice> {
    commands.into_iter().map(Choice::Plain).collect()
}

fn or_cancel(commands: impl IntoIterator<Item = Command>) -> Vec<Choice> {
    commands.into_iter().map(Choice::Plain).chain([Choice::Cancel]).collect()
}

fn clock_choices(step: ClockQuestion) -> Vec<Choice> {
    let seconds = |count| Command::Number(count, Some(1));
    let minutes = |count| Command::Number(count, Some(60));
    match step {
        ClockQuestion::Kind { .. } => plain([
            Command::Clock(TimeControl::None),
            Command::Computer(Seating::Opponent, None),
            Command::ClockKind(ClockKind::PerPlayer),
            Command::ClockKind(ClockKind::PerMove),
            Command::ClockKind(ClockKind::WholeGame),
        ]),
        ClockQuestion::Time(ClockKind::PerMove) => plain([seconds(15), seconds(30), minutes(1), minutes(5)]),
        ClockQuestion::Time(_) => plain([5, 10, 15, 30, 60].map(minutes)),
        ClockQuestion::Bonus { .. } => {
            plain([Command::No, Command::ClockKind(ClockKind::Increment), Command::ClockKind(ClockKind::Delay)])
        }
        ClockQuestion::BonusTime { .. } => plain([2, 5, 10, 30].map(seconds)),
    }
}

fn slot_choices(slots: &Slots) -> Vec<Choice> {
    let latest = slots.used.iter().copied().tail(SLOTS_LISTED);
    or_cancel(slots.first_free().into_iter().chain(latest).map(|slot| Command::Number(slot, None)))
}
