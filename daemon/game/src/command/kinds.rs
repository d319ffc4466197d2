use cyberchess_table::Colour;
use shakmaty::{Color, File, Rank, Role, Square};

use super::{Activity, Advice, Dictated, Intent, Recorded, Wanted, Who, Whose};
use crate::clock::{Share, TimeControl};
use crate::rules::features::PawnKind;
use crate::rules::{Aim, Among, MoveRequest, PieceMove};
use crate::settings::{Confirm, Name, Pace, Spelling, WakeWord};

/// Whatever a player can ask for, by any means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    /// Make a move.
    Move(MoveRequest),
    /// The same after "no": it may be meant in the place of the move that was just heard.
    #[strum(serialize = "move")]
    Instead(MoveRequest),
    /// The same if it is that side's turn.
    #[strum(serialize = "move")]
    MoveFor(Color, MoveRequest),
    /// The move that was just heard is not the one that was said.
    Wrong,

    /// Agree to what the board asked, or take its first offer.
    Yes,
    /// Decline it.
    No,
    /// Decline it, or else drop what is being put together: "cancel".
    #[strum(serialize = "no")]
    Cancel,
    /// Take the offer with this index.
    Choose(usize),
    /// Answer "which piece?".
    Piece(Role),
    /// Answer "which of them?" by a piece, a file or a wing.
    Which(PieceMove),
    /// Answer "how many?" or "which slot?". A unit of time, in seconds, may have been named.
    Number(u32, Option<u32>),
    /// Answer "what kind of clock?".
    ClockKind(ClockKind),

    /// Halt the gantry.
    Stop,
    /// Go on after a halt, a pause or a feel of the pieces.
    Continue,
    /// The same, but a gantry that has been told to keep still does: "wake up" and "done".
    #[strum(serialize = "continue")]
    Wake,
    /// Start again from the standard position.
    NewGame,
    /// The same with the same clock, and the sides swapped.
    Rematch,
    /// Give up the game.
    Resign,
    /// Offer a draw.
    Draw,
    /// Break the game off without a result.
    EndGame,
    /// Undo one's last move.
    TakeBack,
    /// Undo so many.
    #[strum(serialize = "take-back")]
    TakeBackMoves(u32),
    /// Do something for a player who is named: "white resigns", "Kim accepts".
    By(Who, SideAct),
    /// Sleep until "wake up".
    Pause,
    /// Sleep, or power off if that is allowed.
    SwitchOff,
    /// Play the next move of the game under review.
    Next,
    /// Undo its last.
    Back,
    /// Make it a real game from where it stands.
    PlayFromHere,
    /// Leave a puzzle, a recorded game or the like, for what was on the board before: "back to the game".
    Leave,

    /// Have the engine play these sides, at this level or the last.
    Computer(Seating, Option<u16>),
    /// Have it play the other side.
    PlayAs(Color),
    /// Have it play a level lower.
    Easier,
    /// Have it play a level higher.
    Harder,
    /// Give each player the other's side.
    SwapSides,
    /// Give a side to the player with this name: "this is Sam", "Kim plays black".
    Name(Whose, Name),
    /// Give it to a guest, who has no name.
    Guest(Whose),
    /// Stop holding a side, so that anyone can speak for it.
    LeaveSeat,
    /// Light and say the piece of a good move, and the second time the move.
    Hint,
    /// Look for a game on Lichess, with this clock or the usual one.
    Online(Rival, Option<TimeControl>),
    /// The same by correspondence.
    Correspond(Rival),
    /// List the games that are on there, to pick one.
    MyGames,
    /// Win against an opponent who has left.
    ClaimWin,

    /// Judge a game's moves.
    Review(Recorded),
    /// Ask the coach.
    Consult(Advice),
    /// Put something else on the board.
    Begin(Activity),
    /// Have a puzzle's solution played.
    Solution,
    /// Go back to its first position.
    TryAgain,
    /// Name a position piece by piece.
    Dictate(Dictated),

    /// Save the game in this slot, or in its own.
    Save(Option<u32>),
    /// Be asked for the slot to save in.
    SaveAs,
    /// Load the game in this slot, or be asked which.
    Load(Option<u32>),
    /// Do this with those games of the library.
    Games(Intent, Wanted),

    /// Have the gantry put the pieces right.
    FixIt,
    /// Go on without a piece, or without the gantry.
    PlayOn,
    /// Stop believing a square's reed.
    Ignore(Square),
    /// Believe all the reeds again.
    IgnoreNothing,
    /// Touch the pieces without it counting.
    Feel,

    /// Light and say the moves of the piece on a square.
    Show(Square),
    /// Say what is on a square.
    What(Square),
    /// Say where the pieces of a kind are.
    Where(Whose, Role),
    /// Say something else about the position or the game.
    Ask(Query),
    /// Say where all the pieces are.
    ReadBoard,
    /// Say the last few moves.
    LastMoves,
    /// Say what the clocks show.
    TimeLeft,
    /// Say the last thing again.
    Repeat,
    /// Have the speaker's screen show the board from the other side.
    Flip,
    /// Say what can be said.
    Help,
    /// Say what else can be said.
    MoreHelp,

    /// Set the clock of a game that has not begun.
    Clock(TimeControl),
    /// Give this player the first share of time, and the opponent the second, in a game that has not begun.
    UnequalClock(Whose, [Share; 2]),
    /// Change a setting.
    Set(Preference),
    /// Ignore all speech until told to listen again.
    StopListening,
    /// Heed speech again.
    StartListening,
    /// Say which wake words there are.
    WakeWords,

    /// Thank the board.
    Thanks,
    /// Ask it for a moment's patience.
    Wait,
    /// Ask for something that it understands, and cannot do.
    Beyond(Beyond),
}

/// What the board cannot do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Beyond {
    /// Keep a clock whose periods have no end, no number of moves, or a delay.
    Periods,
    /// Change how fast the pieces move.
    PaceOfPieces,
}

/// What can be said of a player by name or by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum SideAct {
    Resign,
    Draw,
    TakeBack,
    Pause,
    Yes,
    No,
}

impl SideAct {
    /// What that player would say for it.
    pub fn command(self) -> Command {
        match self {
            Self::Resign => Command::Resign,
            Self::Draw => Command::Draw,
            Self::TakeBack => Command::TakeBack,
            Self::Pause => Command::Pause,
            Self::Yes => Command::Yes,
            Self::No => Command::No,
        }
    }
}

/// A question about the position or the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Query {
    Turn,
    Players,
    Check,
    Legal(MoveRequest, Whose),
    Moves(Subject),
    LegalMoves,
    #[strum(serialize = "legal-moves")]
    WaysOutOfCheck,

    Explain(Term),
    HowItMoves(Role),
    WhereSquare(Square),
    WhyStuck(Subject),
    Pins,
    Pinned(Subject),
    Pawns(PawnKind, Whose),

    Attackers(Subject),
    Defenders(Subject),
    /// Both of those.
    Safety(Subject),
    /// What it attacks.
    Targets(Subject),
    /// Which of that side's pieces are attacked.
    Threatened(Whose),
    /// What it defends.
    Wards(Subject),
    /// Which of that side's pieces nothing defends.
    Undefended(Whose),
    /// What that side can take.
    Captures(Whose),
    #[strum(serialize = "captures")]
    CapturesBy(Subject),

    Captured,
    Material,
    Pieces(Whose),
    Rank(Rank),
    BackRank(Whose),
    File(File),
    Diagonal(Square, Square),

    #[strum(serialize = "last-moves")]
    LastMove(Whose),
    /// The one with this number.
    #[strum(serialize = "numbered-move")]
    Move(u32),
    MoveNumber,
    History,
}

impl Query {
    /// Whether the answer takes more than a glance at the board, and so would be help from outside.
    pub fn is_assistance(self) -> bool {
        match self {
            Self::Legal(MoveRequest::Piece(request), _) => {
                request.to.is_none() && request.aims().any(Aim::takes_thought)
            }
            Self::Attackers(_) | Self::Defenders(_) | Self::Safety(_) | Self::Targets(_) | Self::Wards(_) => true,
            Self::Threatened(_) | Self::Undefended(_) | Self::Captures(_) | Self::CapturesBy(_) => true,
            Self::Pins | Self::Pinned(_) => true,
            _ => false,
        }
    }
}

/// An entry of the glossary, by its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(pub(crate) usize);

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Subject {
    Square(Square),
    Piece { whose: Whose, role: Role, file: Option<File>, among: Among },
}

/// The kinds of time control that the board asks between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ClockKind {
    PerPlayer,
    PerMove,
    WholeGame,
    Increment,
    Delay,
}

/// The sides that the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seating {
    /// The one that the speaker does not, unless it has its sides already.
    Opponent,
    Only(Color),
    Both,
    Neither,
}

/// Whom to play on Lichess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rival {
    /// Whoever is seeking too.
    Anyone,
    /// Its computer, at this level or the engine's.
    Computer(Option<u16>),
    /// The friend with this number in the settings.
    Friend(u16),
}

/// What can be set by voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Preference {
    Confirm(Confirm),
    Pace(Pace),
    WakeWord(WakeWord),
    Spelling(Spelling),
    Coach(bool),
    FollowResults(bool),
    Faster,
    Slower,
    Louder,
    Quieter,
    TeamColour(Color, Colour),
}

impl Preference {
    /// Whether each player has their own.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::Pace(_) | Self::Spelling(_) | Self::Faster | Self::Slower)
    }
}

impl Command {
    /// What kind of command it is, as `cess hear` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ask(query) => query.into(),
            Self::Consult(advice) => advice.into(),
            Self::Begin(activity) => activity.into(),
            Self::Dictate(step) => step.into(),
            Self::By(_, act) => act.command().name(),
            Self::Games(intent, _) => intent.into(),
            other => other.into(),
        }
    }

    /// The move that it asks for, or asks about.
    pub fn request(self) -> Option<MoveRequest> {
        match self {
            Self::Move(request) | Self::Instead(request) | Self::MoveFor(_, request) => Some(request),
            Self::Ask(Query::Legal(request, _)) => Some(request),
            _ => None,
        }
    }

    /// The same, where a move that names the side that is to move is just a move.
    #[must_use]
    pub fn in_turn_of(self, mover: Color) -> Self {
        match self {
            Self::MoveFor(side, request) if side == mover => Self::Move(request),
            other => other,
        }
    }

    /// Whether it is put to a player as a question, in a game between two people.
    pub fn is_an_offer(self) -> bool {
        use Command::{Draw, EndGame, NewGame, Pause, Rematch, Resign, TakeBack, TakeBackMoves};
        matches!(self, Draw | EndGame | NewGame | Pause | Rematch | Resign | TakeBack | TakeBackMoves(_))
    }

    /// Whether it only makes sense after a question.
    pub fn is_answer(self) -> bool {
        matches!(
            self,
            Self::Yes
                | Self::No
                | Self::Cancel
                | Self::By(_, SideAct::Yes | SideAct::No)
                | Self::Choose(_)
                | Self::Piece(_)
                | Self::Which(_)
                | Self::Number(..)
                | Self::ClockKind(_)
        )
    }

    /// Whether it only asks something, and leaves the game as it is.
    pub fn is_query(self) -> bool {
        let is_about_the_pieces =
            matches!(self, Self::Show(_) | Self::What(_) | Self::Where(..) | Self::ReadBoard | Self::Ask(_));
        is_about_the_pieces
            || matches!(self, Self::Consult(_) | Self::Games(Intent::Find | Intent::Score, _))
            || matches!(self, Self::LastMoves | Self::TimeLeft | Self::Repeat | Self::Help | Self::MoreHelp)
    }
}
