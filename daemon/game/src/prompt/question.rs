use shakmaty::{ByColor, Color, Move, Square};

use crate::catalogue::Mark;
use crate::clock::TimeControl;
use crate::command::{Activity, ClockKind, Rival};
use crate::remote::{Challenge, Pairing};
use crate::rules::{Reason, Summary};
use crate::settings::Player;

/// Something that the board asks, and that one answer settles.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Question {
    /// Which of one or two moves was meant.
    Move(Vec<Move>),
    /// What a pawn becomes.
    Promotion(Vec<Move>),
    /// Whether to play a move that looks like a blunder.
    Blunder(Move),

    /// Whether to go on with the game that was found on the board.
    Resume(Summary),
    /// Whether to set up a new game, where that cuts no play short.
    NewGame,
    /// One step of choosing a clock.
    Clock(ClockQuestion),

    /// Whether the side that is `asked` agrees to a `proposal` made `by` one. A side may be asked to confirm its own.
    Consent { proposal: Proposal, by: Color, asked: Color },
    /// Whether to take a draw that the rules allow.
    Claim(Reason),
    /// Whether to power the computer off. In a game between two people, that side must agree.
    PowerOff(Option<Color>),

    /// Whether to save a game whose shared time is up.
    Save,
    /// Which slot to use.
    Slot(Slots),
    /// Whether to overwrite this slot.
    Replace(u32),
    /// Whether to remove a game or a slot for good.
    Delete(Mark),

    /// Something that comes from Lichess.
    Server(ServerQuestion),
}

/// The steps of choosing a clock.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum ClockQuestion {
    /// What kind, if any. Someone who may be alone is told of the computer too.
    #[strum(serialize = "clock")]
    Kind { mentions_computer: bool },
    /// How long.
    Time(ClockKind),
    /// Whether players who have so many seconds `each` get an increment, a delay or neither.
    Bonus { each: u32 },
    /// How much of that `kind` they get.
    BonusTime { each: u32, kind: ClockKind },
}

/// What a player wants, and cannot have without a yes.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Proposal {
    NewGame,
    #[strum(serialize = "new-game")]
    Rematch,
    EndGame,
    /// The same online, where it comes to resigning or to aborting.
    #[strum(serialize = "end-game")]
    WalkOut {
        resigns: bool,
    },
    Resign,
    Draw,
    TakeBack {
        plies: usize,
        moves: u32,
    },
    Pause,
    Load(Mark),
    /// To have the game wait while that is played through.
    #[strum(serialize = "set-aside")]
    Replay(Mark),
    /// To name a position, and play from there.
    #[strum(serialize = "set-aside")]
    Dictate,
    /// To look for a game on Lichess.
    #[strum(serialize = "set-aside")]
    Seek(Rival, Option<TimeControl>),
    /// To swap sides.
    #[strum(serialize = "players")]
    Swap,
    /// To keep the game that was found on the board in a slot, and start another.
    #[strum(serialize = "new-game")]
    NotToResume,
    /// To have the game wait, and turn to this.
    SetAside(Activity),
    Players {
        players: ByColor<Player>,
        level: Option<u16>,
    },
}

/// What Lichess, or the opponent there, wants to know.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ServerQuestion {
    Challenge(Challenge),
    /// Whether to set up one of the games that are on there.
    Join(Vec<Pairing>),
    Draw,
    TakeBack,
    ClaimVictory,
}

/// Why the slots are looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Purpose {
    Save,
    Load,
}

/// The slots to choose from. Slot 1 is shown on a1, slot 2 on b1, and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Slots {
    /// What the choice is for.
    pub purpose: Purpose,
    /// Those that hold a game.
    pub used: Vec<u32>,
}

impl Slots {
    /// The empty slot that is offered, if one would do.
    pub(crate) fn first_free(&self) -> Option<u32> {
        (1..).find(|slot| !self.used.contains(slot)).filter(|_| self.purpose == Purpose::Save)
    }

    /// The slot that a square stands for, if it can be chosen.
    pub(crate) fn on(&self, square: Square) -> Option<u32> {
        Some(square.to_u32() + 1).filter(|slot| self.purpose == Purpose::Save || self.used.contains(slot))
    }

    pub(crate) fn square_of(slot: u32) -> Option<Square> {
        Square::try_from(slot.checked_sub(1)?).ok()
    }
}

impl Question {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Clock(step) => step.into(),
            Self::Consent { proposal, .. } => proposal.into(),
            Self::Server(question) => question.into(),
            other => other.into(),
        }
    }

    pub(crate) fn offers(&self) -> &[Move] {
        match self {
            Self::Move(offers) | Self::Promotion(offers) => offers,
            Self::Blunder(chosen) => std::slice::from_ref(chosen),
            _ => &[],
        }
    }

    /// The games on Lichess that it offers.
    pub(crate) fn games(&self) -> &[Pairing] {
        if let Self::Server(ServerQuestion::Join(games)) = self { games } else { &[] }
    }

    /// The side whose answer counts, unless either's does.
    pub(crate) fn addressee(&self, mover: Color) -> Option<Color> {
        match self {
            Self::Move(_) | Self::Promotion(_) | Self::Blunder(_) => Some(mover),
            Self::Consent { asked, .. } => Some(*asked),
            Self::PowerOff(asked) => *asked,
            _ => None,
        }
    }

    /// Whether play has yet to start, or to go on.
    pub(crate) fn holds_play(&self) -> bool {
        matches!(self, Self::Clock(_) | Self::Resume(_) | Self::Save)
    }

    /// Whether it is asked again after a player has turned to something else. Otherwise that withdraws it.
    pub(crate) fn needs_an_answer(&self) -> bool {
        self.holds_play() || matches!(self, Self::Promotion(_) | Self::Server(_))
    }

    /// Whether it is about another game than the one on the board.
    pub(crate) fn is_invitation(&self) -> bool {
        matches!(self, Self::Server(ServerQuestion::Challenge(_) | ServerQuestion::Join(_)))
    }

    /// Whether silence counts as no. In an empty room, that must neither clear a game away nor play it on.
    pub(crate) fn lapses(&self) -> bool {
        !matches!(self, Self::Resume(_) | Self::Save)
    }
}
