//! How the board asks.

use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use shakmaty::{Board, Color, Move, Piece};

use super::game::engine_sides;
use super::library::marked;
use super::terms::summary;
use crate::catalogue::Mark;
use crate::command::{Activity, ClockKind};
use crate::english::names::{list, piece, side};
use crate::logistics::Gap;
use crate::message::{Importance, Message};
use crate::prompt::{ClockQuestion, GantryFault, Halt, Prompt, Proposal, Question, Trouble};
use crate::rules::{Ending, Reason, ends};
use crate::settings::Spelling;

/// With more cells out of order than this, they are counted and not named.
const MOST_NAMED: usize = 8;
/// With more pieces missing from the starting position than this, it is quicker to name the position.
const FEW_GAPS: usize = 3;

impl Message for Prompt {
    fn words(&self, spelling: Spelling) -> String {
        match self {
            Self::Question(question) => ask(question, spelling),
            Self::Trouble(trouble) => describe(trouble, spelling),
            Self::Feeling => "Go ahead. Nothing will move or count until you say \"done\".".into(),
            Self::Halt(Halt::Stopped) => "Stopped. Say \"continue\" to go on.".into(),
            Self::Halt(Halt::Failed(fault)) => {
                let cause = match fault {
                    GantryFault::Reported(cause) => cause,
                    GantryFault::TableKeepsChanging => "the gantry keeps finding the table changed",
                };
                format!("I cannot go on: {cause}. Say \"play on\" to do without the gantry. Say \"continue\" to go on.")
            }
            Self::Paused => "The clocks stand until you move or say \"continue\".".into(),
            Self::Searching => "I am looking for a game. Say \"cancel\" to stop.".into(),
            Self::Analysing => "I am going through the game. Say \"cancel\" to stop.".into(),
            Self::Dictating => "Name each piece, as in \"white king on e1\". Then say \"white to move\" or \
                \"black to move\", or \"cancel\"."
                .into(),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Halt(_)) { Importance::Essential } else { Importance::Reply }
    }
}

fn ask(question: &Question, spelling: Spelling) -> String {
    match *question {
        Question::Move(ref offers) => ask_which_move(offers, spelling),
        Question::Promotion(_) => "Promote to a queen, rook, bishop or knight?".into(),
        Question::Blunder(chosen) => {
            format!("Are you sure? I think that {} is a blunder. Say yes to play it.", spelling.chess_move(chosen))
        }
        Question::Resume(game) => format!("There is an unfinished game: {}. Shall we resume it?", summary(game)),
        Question::NewGame => "Shall I set up a new game?".into(),
        Question::Clock(step) => ask_about_the_clock(step).into(),
        Question::Consent { proposal, by, asked } => ask_for_consent(proposal, by, asked),
        Question::Claim(Reason::FiftyMoves) => {
            "Fifty moves without a capture or a pawn's move. Does either of you claim a draw?".into()
        }
        Question::Claim(_) => "This position has stood three times. Does either of you claim a draw?".into(),
        Question::PowerOff(None) => "Only a hand can switch me on again. Shall I power off?".into(),
        Question::PowerOff(Some(asked)) => {
            format!("Only a hand can switch me on again. {}, shall I power off?", side(asked))
        }
        Question::Delete(mark @ Mark::Slot(_)) => format!("Shall I delete {}? Its game is kept.", marked(mark)),
        Question::Delete(mark) => format!("Shall I delete {} for good, with all its lines and saves?", marked(mark)),
        Question::Save => "The time for this game is up. Shall I save it for another day?".into(),
        Question::Slot(_) => "Which slot? Say its number or its lit square.".into(),
        Question::Replace(slot) => format!("Slot {slot} holds another game. Shall I replace it?"),
        Question::Server(ref question) => question.words(spelling),
    }
}

fn ask_which_move(offers: &[Move], usual: Spelling) -> String {
    // B, C, D, E and G rhyme. What the board confused, a listener may confuse too.
    let mut squares = offers.iter().flat_map(|offer| <[_; 2]>::from(ends(*offer)));
    let spelling = if squares.any(|square| "bcdeg".contains(square.file().char())) { Spelling::Nato } else { usual };
    let moves = offers.iter().map(|offer| spelling.chess_move(*offer)).join(", or ");
    format!("Did you mean {moves}?{}", if offers.len() > 1 { " Say first, second or no." } else { "" })
}

fn ask_about_the_clock(step: ClockQuestion) -> &'static str {
    match step {
        ClockQuestion::Kind { mentions_computer: false } => {
            "Do you want a clock? Say no, per player, per move or whole game."
        }
        ClockQuestion::Kind { mentions_computer: true } => {
            "Do you want a clock? Say no, per player, per move or whole game. \
             If you are alone, say \"play the computer\"."
        }
        ClockQuestion::Time(ClockKind::PerMove) => "How many seconds for each move?",
        ClockQuestion::Time(ClockKind::WholeGame) => "How many minutes for the whole game?",
        ClockQuestion::Time(_) => "How many minutes for each player?",
        ClockQuestion::Bonus { .. } => "Extra time with each move? Say no, increment or delay.",
        ClockQuestion::BonusTime { .. } => "How many seconds?",
    }
}

fn ask_for_consent(proposal: Proposal, by: Color, asked: Color) -> String {
    let wanted = match proposal {
        Proposal::Resign => return format!("{}, do you really resign?", side(asked)),
        Proposal::WalkOut { resigns: true } => {
            return "To end a game on Lichess is to resign it. Do you resign?".into();
        }
        Proposal::WalkOut { resigns: false } => return "Shall I abort the game?".into(),
        Proposal::Draw => return format!("{} offers a draw. {}, do you accept?", side(by), side(asked)),
        Proposal::NewGame => "for a new game, in the place of this one".into(),
        Proposal::EndGame => "to end this game unfinished, with no result".into(),
        Proposal::Rematch => "for a rematch, with the sides swapped".into(),
        Proposal::TakeBack { moves: 1, .. } => "to take back a move".into(),
        Proposal::TakeBack { moves, .. } => format!("to take back {moves} moves"),
        Proposal::Pause => "for a pause".into(),
        Proposal::Load(Mark::Slot(slot)) => format!("to load the game in slot {slot}, in the place of this one"),
        Proposal::Load(mark) => format!("to resume {}, in the place of this one", marked(mark)),
        Proposal::Replay(mark) => format!("to have this game wait, and replay {}", marked(mark)),
        Proposal::Dictate => "to put this game aside, and set up a position".into(),
        Proposal::Seek(..) => "to put this game aside in a slot, and play on Lichess".into(),
        Proposal::Swap => "to swap sides".into(),
        Proposal::NotToResume => "to put this game aside in a slot, and start a new one".into(),
        Proposal::SetAside(activity) => purpose(activity).into(),
        Proposal::Players { players, level } => match (engine_sides(players), level) {
            (Some(sides), Some(level)) => format!("for the computer to play {sides}, at level {level}"),
            (Some(sides), None) => format!("for the computer to play {sides}"),
            (None, _) => "to take the computer's place".into(),
        },
    };
    if by == asked {
        format!("Do you want {}?", wanted.trim_start_matches("for "))
    } else {
        format!("{} asks {wanted}. {}, do you agree?", side(by), side(asked))
    }
}

fn describe(trouble: &Trouble, spelling: Spelling) -> String {
    match *trouble {
        Trouble::Disorder { illegal: None, .. } if trouble.cells().len() > MOST_NAMED => {
            let count = trouble.cells().len();
            let first = list(trouble.cells().iter().take(3).map(|cell| spelling.cell(cell)), "and");
            format!("{count} squares are not as they should be, among them {first}. Put it right, or say \"fix it\".")
        }
        Trouble::Disorder { illegal: Some(reason), ref missing, extra } => {
            format!(
                "That is not a legal move. {} {}",
                spelling.illegal(reason),
                describe_disorder(missing, extra, spelling)
            )
        }
        Trouble::Disorder { ref missing, extra, .. } => describe_disorder(missing, extra, spelling),
        Trouble::Position(ref board) if *board == Board::new() => "Are all the pieces in the starting position?".into(),
        Trouble::Position(_) => "Do the pieces stand as they do in the game?".into(),
        Trouble::Undone { plies, undone: (mover, chosen) } => {
            let since = if plies > 1 { ", and all since" } else { "" };
            format!(
                "The pieces stand as before {mover} {}. Shall I take that back{since}?",
                spelling.chess_move(chosen)
            )
        }
        Trouble::Result(Ending { winner, .. }) => {
            let result = winner.map_or("a draw".into(), |winner| format!("won by {}", side(winner)));
            format!("The kings are in the centre. Is the game over, and {result}?")
        }
        Trouble::Identify { cell, piece: guess } => {
            format!("Is the piece on {} a {}?", spelling.cell(cell), piece(guess))
        }
        Trouble::Remove(cell) => format!("Please take the piece on {} off the table.", spelling.cell(cell)),
        Trouble::Put { cell, piece: wanted } => {
            format!("Please put a {} on {}, or say \"play on\" to do without it.", piece(wanted), spelling.cell(cell))
        }
        Trouble::Fetch { ref gaps, is_start, has_bin } => ask_for_pieces(gaps, is_start, has_bin, spelling),
    }
}

fn ask_for_pieces(gaps: &[Gap], is_start: bool, has_bin: bool, spelling: Spelling) -> String {
    let source = if has_bin && gaps.len() <= MOST_NAMED { " from the bin" } else { "" };
    match *gaps {
        [Gap { cell, piece: wanted, has_stand_in: true }] => format!(
            "Please swap the pawn on {} for a {}{source}, and say \"done\". To let the pawn stand in, say \"play on\".",
            spelling.cell(cell),
            piece(wanted)
        ),
        [Gap { cell, piece: wanted, .. }] => format!(
            "Please put a {}{source} on {}, and say \"done\". To do without it, say \"play on\".",
            piece(wanted),
            spelling.cell(cell)
        ),
        _ if is_start && gaps.len() > FEW_GAPS => {
            let count = gaps.len();
            format!("{count} pieces are off the table. Please put them in the starting position, and say \"done\".")
        }
        _ => {
            let by_kind = |kind: Piece| {
                let cells =
                    gaps.iter().filter(|gap| gap.piece == kind).map(|gap| spelling.cell(gap.cell)).collect_vec();
                let pieces = if cells.len() == 1 { format!("a {}", piece(kind)) } else { format!("{}s", piece(kind)) };
                format!("{pieces} on {}", list(cells, "and"))
            };
            let wanted = gaps.iter().map(|gap| gap.piece).unique().map(by_kind).join("; ");
            let swap =
                if gaps.iter().any(|gap| gap.has_stand_in) { " Take off any pawn that is in the way." } else { "" };
            format!("I need these pieces{source}: {wanted}.{swap} Then say \"done\".")
        }
    }
}

fn describe_disorder(missing: &[(Cell, Option<Piece>)], extra: CellSet, spelling: Spelling) -> String {
    let mut sentences = Vec::new();
    for (cell, gone) in missing {
        sentences.push(format!("The {} is missing from {}.", gone.map_or("piece".into(), piece), spelling.cell(*cell)));
    }
    if !extra.is_empty() {
        let cells = list(extra.iter().map(|cell| spelling.cell(cell)), "or");
        sentences.push(format!("There should be no piece on {cells}."));
    }
    sentences.push("Put it right, or say \"fix it\".".into());
    // One cell alone may well be its reed's fault.
    let cells = missing.iter().map(|(cell, _)| *cell).chain(extra.iter());
    if let Some(lone) = cells.exactly_one().ok().filter(|cell| cell.is_square()) {
        sentences.push(format!("If I am wrong, say \"ignore {}\".", spelling.cell(lone)));
    }
    if extra.is_empty() {
        sentences.push("To do without it, say \"play on\".".into());
    }
    sentences.join(" ")
}

fn purpose(activity: Activity) -> &'static str {
    match activity {
        Activity::Puzzle(_) | Activity::OwnPuzzle => "to have this game wait, for a puzzle",
        Activity::NextMistake => "to have this game wait, and go over a mistake",
        Activity::ShowOpening(_) => "to have this game wait, and see that opening",
        Activity::Odds(..) | Activity::Chess960(_) => "to put this game aside in a slot, and start another",
    }
}
