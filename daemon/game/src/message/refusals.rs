//! Why the board will not do something.

use shakmaty::{Color, Move, Position, Role, Square};

use super::FileTask;
use crate::catalogue::Search;
use crate::command::Beyond;
use crate::io::Source;
use crate::logistics::Shortage;
use crate::prompt::Prompt;
use crate::remote::ServerFault;
use crate::rules::starts::Unplayable;
use crate::rules::{Game, Illegal, MoveRequest, Turn};
use crate::settings::Name;
use crate::words::Suggestion;

#[derive(Debug)]
pub enum Refusal {
    /// The line if it was typed, its unknown words, the nearest thing that the board could do, and a move that is legal here.
    NotUnderstood {
        line: Option<String>,
        unknown: Vec<String>,
        suggestion: Suggestion,
        example: Option<Move>,
    },
    /// It only talks about the game.
    Remark,
    NotAMove,
    Beyond(Beyond),
    /// Each spoken move is to be confirmed, and this one came with other commands.
    OneAtATime,
    /// One command of a sentence may end the game, and a later one needs it to go on.
    NotAfterTheEnd,
    NoSuchDiagonal,
    /// With the squares to light.
    Illegal(Illegal, Vec<Square>),
    Ambiguous(Vec<Move>),
    Stale(Turn),
    GameOver(Turn),

    OutOfTurn(Color),
    /// The speaker holds a side that nobody here plays.
    OnlyWatching,
    NotYoursToAnswer(Color),
    NotYourSide(Color),
    /// Only this speaks for that side.
    Held(Color, Source),
    /// It was to be done without a question, and that side would have to agree.
    NeedsConsent(Color),
    HandsOff,
    NoSeatToFree,
    NotPlaying(Name),
    NoComputer,
    SeatedAlready(Name, Color),
    TooManyPlayers,
    GameWaits,
    /// This must be seen to first, or the words were no answer to it.
    Awaiting(Box<Prompt>),
    NothingAsked(Turn),
    NothingHalted(Turn),
    NothingOutOfPlace(Turn),
    NothingToTakeBack,

    Online,
    NoCoachOnline,
    NoAssistanceOnline,
    /// The move that is objected to has gone to the server.
    AlreadySent,
    Server(ServerFault),
    ChallengeWithdrawn,
    NoLongerOn,
    NothingToClaim,
    MoveBeforeClaiming,
    Reviewing,
    NotReviewing,
    FirstPosition,
    LastPosition,

    NothingToReview,
    NoMoreMistakes,
    NoOwnMistakes,
    NoPuzzleOn,
    NoPuzzleLeft,
    NotTheSolution(Move),
    ShowingSolution,
    Solved,
    OnlyAPuzzle,
    NoOpenings,
    NoSuchOpening(Name),
    /// With the full names of those that players could mean.
    WhichOpening(Vec<String>),
    NoSuchOdds,
    NoSuchShuffle,
    NotDictating,
    Unplayable(Unplayable),

    TooLateForAClock,
    NoSuchTime,
    NoSuchLevel,
    NoSuchSlot,
    NothingSaved,
    NoSuchGame(Box<Search>),
    /// So many games fit.
    DeleteOnlyOne(u32),
    NoGameMentioned,
    StillOnTheBoard,
    /// The game or the save is that player's.
    Anothers(Name),
    /// With the cause.
    Files(FileTask, String),

    Shortage(Shortage),
    PieceUnderWay,
    EmptySquare(Square),
    NoSuchPiece(Color, Role),
    DependsOnCheck,
}

/// The kinds of reason for a refusal, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The words are neither a move nor a command.
    NotUnderstood,
    /// The rules forbid it.
    Illegal,
    /// More than one move fits.
    Ambiguous,
    /// It was meant for another position.
    Stale,
    /// The game has ended.
    GameOver,
    /// It is for someone else to do.
    NotYours,
    /// It makes no sense in the present state.
    NotNow,
}

impl Refusal {
    pub fn awaiting(prompt: Prompt) -> Self {
        Self::Awaiting(Box::new(prompt))
    }

    /// With the squares that tell why, or else the king's.
    pub fn illegal(request: MoveRequest, reason: Illegal, game: &Game) -> Self {
        let king = game.position().board().king_of(game.position().turn());
        let mut squares = reason.squares();
        squares.extend(match request {
            MoveRequest::Piece(request) => request.to,
            MoveRequest::Castle(_) => king,
        });
        if squares.is_empty() {
            squares.extend(king);
        }
        Self::Illegal(reason, squares)
    }

    pub fn kind(&self) -> RefusalKind {
        match self {
            Self::NotUnderstood { .. } | Self::Remark | Self::NotAMove => RefusalKind::NotUnderstood,
            Self::Illegal(..) => RefusalKind::Illegal,
            Self::Ambiguous(_) => RefusalKind::Ambiguous,
            Self::Stale(_) => RefusalKind::Stale,
            Self::GameOver(_) => RefusalKind::GameOver,
            Self::OnlyWatching | Self::NotYourSide(_) | Self::Held(..) | Self::NeedsConsent(_) | Self::HandsOff => {
                RefusalKind::NotYours
            }
            _ => RefusalKind::NotNow,
        }
    }
}
