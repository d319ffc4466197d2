//! Why the board will not do something.

use shakmaty::Move;

use super::coach::unplayable;
use super::library::{marked, of_whom};
use super::puzzles::RETRY;
use super::terms::{capitalised, turn};
use crate::catalogue::Mark;
use crate::command::Beyond;
use crate::english::names::{list, side};
use crate::io::Source;
use crate::message::{FileTask, Message, Refusal};
use crate::rules::Illegal;
use crate::rules::starts::SHUFFLES;
use crate::saved::MOST_SLOTS;
use crate::settings::{LEVELS, Spelling};
use crate::words::Suggestion;

/// So many letters of a line that is not understood are quoted.
const QUOTED: usize = 40;
/// With more unknown words than this, the line is quoted instead.
const MOST_QUOTED: usize = 3;
/// With more moves that fit than this, they are counted and not named.
const MOST_NAMED: usize = 4;

impl Message for Refusal {
    fn words(&self, spelling: Spelling) -> String {
        match self {
            Self::NotUnderstood { suggestion: Suggestion::Either(one, other), .. } => {
                format!("Do you mean \"{one}\" or \"{other}\"? Say which.")
            }
            Self::NotUnderstood { line, unknown, suggestion, example } => {
                format!("{} {}", not_understood(line.as_deref(), unknown), advice(*suggestion, *example, spelling))
            }
            Self::Beyond(Beyond::Periods) => {
                "Say the moves and the time of each period, and then the time for the rest: \"forty moves in ninety \
                 minutes, then thirty minutes\". There may be three periods of up to 200 moves and ten hours, with no delay."
                    .into()
            }
            Self::Beyond(Beyond::PaceOfPieces) => {
                "How fast the pieces move is set in the board's file, and not by voice.".into()
            }
            Self::OneAtATime => "I am to confirm every move, so say the move by itself.".into(),
            Self::NotAfterTheEnd => "That could end the game before the rest is done. Say one thing at a time.".into(),
            Self::NoSuchDiagonal => "Those two squares are not on one diagonal.".into(),
            Self::Remark => "I take that as talk, and have done nothing.".into(),
            Self::NotAMove => "That is a command, not a move.".into(),
            Self::Illegal(reason, _) => format!("Illegal move. {}", spelling.illegal(*reason)),
            Self::Ambiguous(moves) if moves.len() > MOST_NAMED => {
                format!("That could be {} moves. Name the piece and its square.", moves.len())
            }
            Self::Ambiguous(moves) => {
                format!("That could be {}. Say which.", list(moves.iter().map(|fit| spelling.chess_move(*fit)), "or"))
            }
            Self::Stale(now) => format!("The position has changed. {}", turn(*now)),
            Self::GameOver(now) => format!("The game is over. {}", turn(*now)),

            Self::OutOfTurn(mover) => format!("It is {}'s turn, which is not yours.", side(*mover)),
            Self::OnlyWatching => "You have no side in this game, so you can only watch and ask.".into(),
            Self::NotYoursToAnswer(asked) => format!("That is for {} to answer.", side(*asked)),
            Self::NotYourSide(other) => format!("You cannot speak for {}.", side(*other)),
            Self::Held(held, holder) => {
                let holder = match holder {
                    Source::Page(_) => "a page",
                    Source::Program(_) => "a program",
                    _ => "a headset or a glove",
                };
                format!("{} is held by {holder}, and nobody else can play for it.", side(*held))
            }
            Self::NeedsConsent(other) => {
                format!("{} would have to agree to that. Say \"new game\" first, so that they are asked.", side(*other))
            }
            Self::HandsOff => "It is another player's move, so leave the pieces to them.".into(),
            Self::NoSeatToFree => {
                "You hold no seat. Another's can be freed once they have been gone for five minutes.".into()
            }
            Self::NotPlaying(name) => format!("{} has no side in this game.", name.as_str()),
            Self::NoComputer => "The computer has no side in this game.".into(),
            Self::SeatedAlready(name, own) => format!("{} plays {}, and cannot play both.", name.as_str(), side(*own)),
            Self::TooManyPlayers => "I have no room for another player. You can play as a guest.".into(),
            Self::GameWaits => "That is for a game. Say \"back to the game\" first.".into(),
            Self::Awaiting(prompt) => prompt.words(spelling),
            Self::NothingAsked(now) => format!("I have asked nothing. {}", turn(*now)),
            Self::NothingHalted(now) => format!("Nothing is halted. {}", turn(*now)),
            Self::NothingOutOfPlace(now) => format!("Nothing is out of place. {}", turn(*now)),
            Self::NothingToTakeBack => "There is no move to take back.".into(),

            Self::Online => "An online game is on. Say \"resign\" or \"end game\" first.".into(),
            Self::NoCoachOnline => "Hints and the coach are off in online games.".into(),
            Self::NoAssistanceOnline => "Online, I only tell where the pieces stand and how they can move.".into(),
            Self::AlreadySent => {
                "Lichess has that move. Say \"take back\" to ask your opponent, and \"always confirm\" to be safe."
                    .into()
            }
            Self::Server(fault) => fault.words(spelling),
            Self::ChallengeWithdrawn => "The challenge was withdrawn before the pieces were ready.".into(),
            Self::NoLongerOn => "That game on Lichess is no longer on.".into(),
            Self::NothingToClaim => "A win can be claimed only when your opponent on Lichess has stayed away.".into(),
            Self::MoveBeforeClaiming => {
                "A win can be claimed only in your opponent's turn, once you have both moved.".into()
            }
            Self::Reviewing => "This is a recorded game. Say \"next\", \"back\" or \"play from here\".".into(),
            Self::NotReviewing => "No recorded game is being shown.".into(),
            Self::FirstPosition => "This is the first position.".into(),
            Self::LastPosition => "That was the last move.".into(),

            Self::NothingToReview => "That game has no move to review.".into(),
            Self::NoMoreMistakes => "There is no more to go over. Say \"give me a puzzle\" or \"new game\".".into(),
            Self::NoOwnMistakes => "I have no mistake of yours waiting. Say \"review the game\" after you play.".into(),
            Self::NoPuzzleOn => "There is no puzzle on the board. Say \"give me a puzzle\" or \"next mistake\".".into(),
            Self::NoPuzzleLeft => "You have seen all my puzzles. \"cess puzzles import\" adds more.".into(),
            Self::NotTheSolution(chosen) => {
                format!("{} is not it. {RETRY}", capitalised(&spelling.chess_move(*chosen)))
            }
            Self::ShowingSolution => "I am showing the line. Say \"try again\" to have the position back.".into(),
            Self::Solved => "You have solved this. Say \"next\", \"try again\" or \"play from here\".".into(),
            Self::OnlyAPuzzle => "This is a puzzle. Say \"show me\", \"next\" or \"back to the game\".".into(),
            Self::NoOpenings => {
                "I have no names of openings. Install pgn-extract, or name a PGN or TSV file of them in coach.openings."
                    .into()
            }
            Self::NoSuchOpening(name) => format!("I know no opening called {}.", name.as_str()),
            Self::WhichOpening(names) => {
                let requests = names.iter().map(|name| format!("\"show me the {name}\""));
                format!("More than one opening is called that. Say {}.", list(requests, "or"))
            }
            Self::NoSuchOdds => "The f pawn and any of the other pieces can be given as odds, but not the king.".into(),
            Self::NoSuchShuffle => format!("The positions of Chess 960 are numbered from 0 to {}.", SHUFFLES - 1),
            Self::NotDictating => "Say \"set up a position\" first.".into(),
            Self::Unplayable(why) => unplayable(*why, spelling),

            Self::TooLateForAClock => {
                "The clock can be chosen only before the first move. Say \"new game\" first.".into()
            }
            Self::NoSuchTime => "Say a time between one second and ten hours.".into(),
            Self::NoSuchLevel => format!("The levels are {} to {}.", LEVELS.start(), LEVELS.end()),
            Self::NoSuchSlot => format!("Slots are numbered from 1 to {MOST_SLOTS}."),
            Self::NothingSaved => "No game has been saved.".into(),
            Self::Files(FileTask::Save, cause) => format!("I cannot save the game: {cause}."),
            Self::Files(FileTask::Review, cause) => format!("I cannot review that: {cause}."),
            Self::Files(FileTask::Puzzles, cause) => format!("I cannot get the puzzle: {cause}."),
            Self::Files(FileTask::Load(Mark::Slot(slot)), cause) => format!("I cannot load slot {slot}: {cause}."),
            Self::Files(FileTask::Load(mark), cause) => format!("I cannot load {}: {cause}.", marked(*mark)),
            Self::Files(FileTask::Delete(mark), cause) => format!("I cannot delete {}: {cause}.", marked(*mark)),
            Self::Files(FileTask::Search, cause) => format!("I cannot look through the games: {cause}."),
            Self::NoSuchGame(search) => {
                let kind = if search.must_be_open { "unfinished" } else { "such" };
                let aside = if search.except.is_some() { " I left out the one on the board." } else { "" };
                format!("I found no {kind} game{}.{aside}", of_whom(search))
            }
            Self::DeleteOnlyOne(games) => {
                format!(
                    "That fits {games} games, and I delete one at a time. Say its number, as in \"delete game three\"."
                )
            }
            Self::NoGameMentioned => "Which game? Say \"my last game\", or \"game\" and its number.".into(),
            Self::StillOnTheBoard => "That game is on the board. Say \"new game\" first.".into(),
            Self::Anothers(owner) => format!("That is {0}'s. Only {0} can replace or delete it.", owner.as_str()),

            Self::Shortage(shortage) => format!("That position cannot be set up: {shortage}."),
            Self::PieceUnderWay => "A piece is being carried. Wait until it has arrived.".into(),
            Self::EmptySquare(at) => spelling.illegal(Illegal::EmptySquare(*at)),
            Self::NoSuchPiece(mover, role) => spelling.illegal(Illegal::NoSuchPiece { mover: *mover, role: *role }),
            Self::DependsOnCheck => "That depends on how the check is answered.".into(),
        }
    }
}

pub(super) fn not_understood(line: Option<&str>, unknown: &[String]) -> String {
    let quoted = |text: &str| {
        let mut letters = text.trim().chars().filter(|letter| !letter.is_control());
        let shown: String = letters.by_ref().take(QUOTED).collect();
        format!("\"{shown}{}\"", if letters.next().is_some() { "…" } else { "" })
    };
    match (line, unknown.len()) {
        (_, 1..=MOST_QUOTED) => format!("I do not understand {}.", list(unknown.iter().map(|word| quoted(word)), "or")),
        (Some(line), _) => format!("I do not understand {}.", quoted(line)),
        (None, _) => "I did not get that.".into(),
    }
}

fn advice(suggestion: Suggestion, example: Option<Move>, spelling: Spelling) -> String {
    match (suggestion, example) {
        (Suggestion::Phrase(phrase) | Suggestion::Either(phrase, _), _) => format!("You could say \"{phrase}\"."),
        (Suggestion::Move, Some(legal)) => {
            format!("Say a move such as \"{}\", or \"help\".", spelling.chess_move(legal))
        }
        (Suggestion::Move, None) => "Say \"help\" for what you can say.".into(),
    }
}
