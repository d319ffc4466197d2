//! The codes by which programs name commands, such as `take-back` or `move:e2e4`. A button sends one of these, and
//! never its label.

use shakmaty::uci::UciMove;
use shakmaty::{Color, Role};

use super::{
    Activity, Advice, Beyond, ClockKind, Command, Dictated, Intent, Preference, Query, Recorded, Rival, Seating,
    Wanted, Who, Whose,
};
use crate::clock::TimeControl;
use crate::coach::PuzzleId;
use crate::rules::{MoveRequest, PieceMove, starts};
use crate::settings::{Confirm, Pace, Spelling, WakeWord};

const PLAIN: &[(&str, Command)] = &[
    ("yes", Command::Yes),
    ("no", Command::No),
    ("cancel", Command::Cancel),
    ("first", Command::Choose(0)),
    ("second", Command::Choose(1)),
    ("no-clock", Command::Clock(TimeControl::None)),
    ("per-player", Command::ClockKind(ClockKind::PerPlayer)),
    ("per-move", Command::ClockKind(ClockKind::PerMove)),
    ("whole-game", Command::ClockKind(ClockKind::WholeGame)),
    ("increment", Command::ClockKind(ClockKind::Increment)),
    ("delay", Command::ClockKind(ClockKind::Delay)),
    ("stop", Command::Stop),
    ("continue", Command::Continue),
    ("wake-up", Command::Wake),
    ("new-game", Command::NewGame),
    ("resign", Command::Resign),
    ("draw", Command::Draw),
    ("end-game", Command::EndGame),
    ("take-back", Command::TakeBack),
    ("pause", Command::Pause),
    ("next", Command::Next),
    ("back", Command::Back),
    ("play-from-here", Command::PlayFromHere),
    ("leave", Command::Leave),
    ("leave-seat", Command::LeaveSeat),
    ("computer", Command::Computer(Seating::Opponent, None)),
    ("two-players", Command::Computer(Seating::Neither, None)),
    ("hint", Command::Hint),
    ("review", Command::Review(Recorded::Latest)),
    ("next-mistake", Command::Begin(Activity::NextMistake)),
    ("standing", Command::Consult(Advice::Standing)),
    ("threat", Command::Consult(Advice::Threat)),
    ("opening", Command::Consult(Advice::Opening)),
    ("rating", Command::Consult(Advice::Rating)),
    ("puzzle", Command::Begin(Activity::Puzzle(None))),
    ("own-puzzle", Command::Begin(Activity::OwnPuzzle)),
    ("solution", Command::Solution),
    ("try-again", Command::TryAgain),
    ("chess960", Command::Begin(Activity::Chess960(None))),
    ("dictate", Command::Dictate(Dictated::Start)),
    ("white-to-move", Command::Dictate(Dictated::ToMove(Color::White))),
    ("black-to-move", Command::Dictate(Dictated::ToMove(Color::Black))),
    ("coach-on", Command::Set(Preference::Coach(true))),
    ("coach-off", Command::Set(Preference::Coach(false))),
    ("follow-results", Command::Set(Preference::FollowResults(true))),
    ("keep-level", Command::Set(Preference::FollowResults(false))),
    ("seek", Command::Online(Rival::Anyone, None)),
    ("challenge-computer", Command::Online(Rival::Computer(None), None)),
    ("seek-correspondence", Command::Correspond(Rival::Anyone)),
    ("my-games", Command::MyGames),
    ("claim-win", Command::ClaimWin),
    ("fix-it", Command::FixIt),
    ("play-on", Command::PlayOn),
    ("ignore-nothing", Command::IgnoreNothing),
    ("feel", Command::Feel),
    ("wrong", Command::Wrong),
    ("rematch", Command::Rematch),
    ("switch-off", Command::SwitchOff),
    ("save", Command::Save(None)),
    ("save-as", Command::SaveAs),
    ("load", Command::Load(None)),
    ("find-games", Command::Games(Intent::Find, games_of(None))),
    ("score", Command::Games(Intent::Score, games_of(Some(Who::Me)))),
    ("easier", Command::Easier),
    ("harder", Command::Harder),
    ("swap-sides", Command::SwapSides),
    ("flip", Command::Flip),
    ("read-board", Command::ReadBoard),
    ("turn", Command::Ask(Query::Turn)),
    ("players", Command::Ask(Query::Players)),
    ("check", Command::Ask(Query::Check)),
    ("pins", Command::Ask(Query::Pins)),
    ("captured", Command::Ask(Query::Captured)),
    ("material", Command::Ask(Query::Material)),
    ("move-number", Command::Ask(Query::MoveNumber)),
    ("legal-moves", Command::Ask(Query::LegalMoves)),
    ("history", Command::Ask(Query::History)),
    ("last-moves", Command::LastMoves),
    ("time-left", Command::TimeLeft),
    ("repeat", Command::Repeat),
    ("help", Command::Help),
    ("more-help", Command::MoreHelp),
    ("always-confirm", Command::Set(Preference::Confirm(Confirm::Always))),
    ("confirm-when-unsure", Command::Set(Preference::Confirm(Confirm::Unsure))),
    ("speak-slowly", Command::Set(Preference::Pace(Pace::Slow))),
    ("forget-voices", Command::Set(Preference::Pace(Pace::Usual))),
    ("stop-listening", Command::StopListening),
    ("start-listening", Command::StartListening),
    ("wake-words", Command::WakeWords),
    ("no-wake-word", Command::Set(Preference::WakeWord(WakeWord::Nothing))),
    ("letters", Command::Set(Preference::Spelling(Spelling::Letters))),
    ("nato", Command::Set(Preference::Spelling(Spelling::Nato))),
    ("names", Command::Set(Preference::Spelling(Spelling::Names))),
    ("faster", Command::Set(Preference::Faster)),
    ("slower", Command::Set(Preference::Slower)),
    ("louder", Command::Set(Preference::Louder)),
    ("quieter", Command::Set(Preference::Quieter)),
    ("thanks", Command::Thanks),
    ("wait", Command::Wait),
    ("periods", Command::Beyond(Beyond::Periods)),
    ("pace-of-pieces", Command::Beyond(Beyond::PaceOfPieces)),
];

fn role_code(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][usize::from(role) - 1]
}

const fn games_of(player: Option<Who>) -> Wanted {
    Wanted::Described { player, opponent: None, side: None, fortune: None, day: None, only_latest: false }
}

impl Command {
    /// Its code, if it is one that a button can send. Every answer to a prompt is.
    pub fn code(self) -> Option<String> {
        match self {
            Self::Piece(role) => Some(format!("piece:{}", role_code(role))),
            Self::Number(slot, None) => Some(format!("slot:{slot}")),
            Self::Number(count, Some(unit)) => Some(format!("seconds:{}", count.saturating_mul(unit))),
            Self::Games(Intent::Replay, Wanted::Number(number)) => Some(format!("replay:{number}")),
            Self::Games(Intent::Resume, Wanted::Number(number)) => Some(format!("resume:{number}")),
            Self::Games(Intent::Delete, Wanted::Number(number)) => Some(format!("delete:{number}")),
            Self::Games(Intent::Delete, Wanted::Slot(slot)) => Some(format!("delete-slot:{slot}")),
            _ => PLAIN.iter().find(|(_, command)| *command == self).map(|(code, _)| (*code).to_owned()),
        }
    }

    /// The command with that code.
    pub fn from_code(code: &str) -> Option<Self> {
        let Some((name, argument)) = code.split_once(':') else {
            return PLAIN.iter().find(|(plain, _)| *plain == code).map(|(_, command)| *command);
        };
        let role = || Role::ALL.into_iter().find(|role| role_code(*role) == argument);
        match name {
            "move" => move_in_uci(argument).map(Self::Move),
            "piece" => role().map(Self::Piece),
            "odds" => Some(Self::Begin(Activity::Odds(Whose::Theirs, starts::one(role()?)))),
            "puzzle" => Some(Self::Begin(Activity::Puzzle(Some(PuzzleId::new(argument)?)))),
            "review" => Some(Self::Review(Recorded::Archived(argument.parse().ok()?))),
            "review-slot" => Some(Self::Review(Recorded::Slot(argument.parse().ok()?))),
            "slot" => Some(Self::Number(argument.parse().ok()?, None)),
            "seconds" => Some(Self::Number(argument.parse().ok()?, Some(1))),
            "load" => Some(Self::Load(Some(argument.parse().ok()?))),
            "replay" => Some(Self::Games(Intent::Replay, Wanted::Number(argument.parse().ok()?))),
            "resume" => Some(Self::Games(Intent::Resume, Wanted::Number(argument.parse().ok()?))),
            "delete" => Some(Self::Games(Intent::Delete, Wanted::Number(argument.parse().ok()?))),
            "delete-slot" => Some(Self::Games(Intent::Delete, Wanted::Slot(argument.parse().ok()?))),
            "computer-white" => Some(Self::Computer(Seating::Only(Color::White), Some(argument.parse().ok()?))),
            "computer-black" => Some(Self::Computer(Seating::Only(Color::Black), Some(argument.parse().ok()?))),
            "computer" => Some(Self::Computer(Seating::Opponent, Some(argument.parse().ok()?))),
            _ => None,
        }
    }
}

fn move_in_uci(text: &str) -> Option<MoveRequest> {
    let UciMove::Normal { from, to, promotion } = text.parse().ok()? else { return None };
    let start = PieceMove { from_file: Some(from.file()), from_rank: Some(from.rank()), ..PieceMove::default() };
    Some(MoveRequest::Piece(PieceMove { to: Some(to), promotion, ..start }))
}
