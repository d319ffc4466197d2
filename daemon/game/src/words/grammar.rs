//! The phrases that a recogniser should listen for. [`super::parse`] reads every one of them.

use std::collections::BTreeSet;

use cyberchess_table::Colour;
use itertools::Itertools;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};
use strum::VariantArray;

pub use super::pattern::{Pattern, Slot};
use super::phrasebook::{PHRASEBOOK, When};
use super::tokens::{INITIALS, LETTERS, NAMES, NATO, ORDINALS, PIECES, PLURALS, RANKS};
use super::{numbers, titles};
use crate::command::{Command, Dictated};
use crate::rules::ends;
use crate::settings::{Band, Name};

/// What the board is listening for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expectation {
    /// The position in which a move would be made.
    pub position: Chess,
    /// The kinds of answer that it waits for.
    pub answers: Vec<Awaited>,
    /// Whether the table is out of order, or has been given up on.
    pub mending: bool,
    /// Whether a game is under review.
    pub reviewing: bool,
    /// Whether a puzzle is on the board.
    pub solving: bool,
    /// Whether a position is being named, so that no move can be made.
    pub dictating: bool,
    /// Whether the gantry is at work, and so may have to be stopped.
    pub moving: bool,
    /// Whether the board is giving a long answer, which may have to be stopped too.
    pub reciting: bool,
    /// Whether there is a game to go back to.
    pub is_aside: bool,
    /// The players that the board knows, the last to have played first.
    pub names: Vec<Name>,
    /// The pitch of a whistle that counts.
    pub whistle: Band,
}

/// The kinds of answer. "Yes" and "no" are always listened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Awaited {
    /// Only those.
    Consent,
    /// One of some moves.
    Offer,
    /// A kind of clock.
    Clock,
    /// A length of time.
    Time,
    /// A slot's number or square.
    Slot,
    /// "Done", or "wake up".
    Release,
}

impl Expectation {
    /// Expectations that between them hold every phrase that can be said in `position`.
    pub fn all_in(position: Chess) -> impl Iterator<Item = Self> {
        let widest =
            Self { position, reviewing: true, solving: true, mending: true, is_aside: true, ..Self::default() };
        let dictating = Self { dictating: true, ..widest.clone() };
        Awaited::VARIANTS.iter().map(move |answer| Self { answers: vec![*answer], ..widest.clone() }).chain([dictating])
    }

    /// The legal moves and the set phrases that make sense now.
    pub fn patterns(&self) -> Vec<Pattern> {
        let moves = self.position.legal_moves().into_iter().filter(|_| !self.dictating).flat_map(move_patterns);
        let pieces = self.position.board().iter();
        let placed = pieces.map(|(at, piece)| vec![optional(role(piece.role)), file(at.file()), rank(at.rank())]);
        moves.chain(self.phrase_patterns(&placed.collect_vec())).collect()
    }

    /// Whether a command is just what the board is waiting for.
    pub fn calls_for(&self, command: Command) -> bool {
        match command {
            Command::Stop => self.moving,
            Command::Wake => self.answers.contains(&Awaited::Release),
            _ => command.is_answer() && !self.answers.is_empty() && self.allows(command),
        }
    }

    /// Whether a command makes sense now. One that does not is more likely to be talk.
    pub fn allows(&self, command: Command) -> bool {
        match command {
            Command::Number(_, Some(_)) | Command::ClockKind(_) if self.position == Chess::default() => true,
            _ if command.is_answer() => !self.answers.is_empty(),
            Command::FixIt | Command::PlayOn | Command::Ignore(_) => self.mending || !self.answers.is_empty(),
            Command::Next | Command::PlayFromHere => self.reviewing || self.solving,
            Command::Leave => self.is_aside || self.answers.contains(&Awaited::Release),
            Command::Solution | Command::TryAgain => self.solving,
            Command::Dictate(Dictated::Place(..) | Dictated::Clear(_)) => self.dictating,
            _ => true,
        }
    }

    fn is_time_for(&self, when: When) -> bool {
        let awaits = |answer| self.answers.contains(&answer);
        match when {
            When::Always => true,
            When::Consent => awaits(Awaited::Consent),
            When::Offer => awaits(Awaited::Offer),
            When::Clock => awaits(Awaited::Clock),
            When::Time => awaits(Awaited::Time),
            When::Slot => awaits(Awaited::Slot),
            When::Release => awaits(Awaited::Release),
            When::Mending => self.mending,
            When::Reviewing => self.reviewing || self.solving,
            When::Solving => self.solving,
            When::Aside => self.is_aside,
            When::Dictating => self.dictating,
        }
    }

    /// `placed` are the ways to name a piece on its square.
    fn phrase_patterns(&self, placed: &[Pattern]) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for phrase in PHRASEBOOK.phrases.iter().filter(|phrase| self.is_time_for(phrase.when)) {
            patterns.extend(Some(vec![phrase.plain().collect_vec()]).filter(|pattern| !pattern[0].is_empty()));
            patterns.extend(phrase.set.iter().filter(|set| set.contains('<')).flat_map(|set| expand(set, placed)));
        }
        patterns
    }
}

/// The patterns of a set phrase with slots.
fn expand(set: &'static str, placed: &[Pattern]) -> Vec<Pattern> {
    let one = |slot: &[&'static str]| vec![vec![slot.to_vec()]];
    let parts = set.split_inclusive('>').flat_map(|part| <[_; 2]>::from(part.split_at(part.find('<').unwrap_or(0))));
    let ways = parts.map(str::trim).filter(|part| !part.is_empty()).map(|part| match part {
        "<placed>" => placed.to_vec(),
        "<square>" => vec![vec![files(), RANKS.to_vec()]],
        "<file>" => one(&files()),
        "<rank>" => one(&RANKS),
        "<ordinal>" => one(&ORDINALS),
        "<piece>" => one(&PIECES),
        "<pieces>" => one(&PLURALS),
        "<side>" => one(&["white", "black"]),
        "<opening>" => vec![vec![titles::OPENINGS.to_vec(), vec!["", "defense", "opening"]]],
        "<owner>" => one(&["my", "their", "the", "the white", "the black"]),
        "<colour>" => one(&Colour::NAMED.iter().map(|(name, _)| *name).filter(|name| *name != "off").collect_vec()),
        "<level>" => one(&[&RANKS[..], &["nine", "ten"]].concat()),
        "<minutes>" => one(&["one", "two", "three", "five", "ten", "fifteen", "twenty", "thirty", "sixty", "ninety"]),
        "<seconds>" => one(&["zero", "one", "two", "three", "five", "ten", "fifteen", "twenty", "thirty"]),
        "<unit>" => one(&["", "seconds", "minute", "minutes"]),
        "<count>" => numbers::patterns()[..2].to_vec(),
        "<amount>" => numbers::patterns(),
        words => one(&[words]),
    });
    ways.multi_cartesian_product().map(|parts| parts.concat()).collect()
}

/// Every move that is well formed, whether it is legal or not, and the commands that always make sense.
pub fn wider_patterns() -> Vec<Pattern> {
    let (file, rank) = (files(), RANKS.to_vec());
    let (piece, link) = ([PIECES, INITIALS].concat(), vec!["", "to", "takes"]);
    let starts = [
        vec![],
        vec![piece.clone(), link.clone()],
        vec![optional(PIECES.to_vec()), file.clone(), vec!["takes"]],
        vec![optional(piece.clone()), file.clone(), rank.clone(), link],
    ];
    let promotion = vec![
        "",
        "queen",
        "rook",
        "bishop",
        "knight",
        "promote to queen",
        "promote to rook",
        "promote to bishop",
        "promote to knight",
    ];
    let ending = [file.clone(), rank.clone(), promotion];
    let moves = starts.iter().map(|start| [start, &ending[..]].concat());
    let castling = CastlingSide::ALL.into_iter().flat_map(castling_patterns);
    let placed = vec![optional(piece), file, rank];
    moves.chain(castling).chain(Expectation::default().phrase_patterns(&[placed])).collect()
}

/// Every word of every pattern. A recogniser's dictionary must have these.
pub fn vocabulary() -> BTreeSet<&'static str> {
    let choices = Expectation::all_in(Chess::default()).flat_map(|state| state.patterns()).chain(wider_patterns());
    let choices = choices.flatten().flatten();
    choices.chain([EN_PASSANT]).flat_map(str::split_whitespace).collect()
}

const EN_PASSANT: &str = "en passant";

fn optional(mut slot: Slot) -> Slot {
    slot.push("");
    slot
}

fn files() -> Slot {
    [LETTERS, NATO, NAMES].concat()
}

fn file(file: File) -> Slot {
    [LETTERS, NATO, NAMES].map(|names| names[file.to_usize()]).to_vec()
}

fn rank(rank: Rank) -> Slot {
    vec![RANKS[rank.to_usize()]]
}

fn role(role: Role) -> Slot {
    vec![PIECES[usize::from(role) - 1], INITIALS[usize::from(role) - 1]]
}

fn castling_patterns(side: CastlingSide) -> [Pattern; 2] {
    let sides = if side.is_king_side() { vec!["kingside", "short"] } else { vec!["queenside", "long"] };
    [vec![vec!["castle", "castles"], optional(sides.clone())], vec![sides, vec!["castle"]]]
}

fn move_patterns(legal: Move) -> Vec<Pattern> {
    let (from, to): (Square, Square) = ends(legal);
    let link = if legal.is_capture() { vec!["", "to", "takes"] } else { vec!["", "to"] };
    let name = role(legal.role())[..1].to_vec();
    let mut starts = vec![
        vec![optional(role(legal.role())), file(from.file()), rank(from.rank()), link.clone()],
        vec![role(legal.role()), link.clone()],
    ];
    match (legal.role(), legal.is_capture()) {
        (Role::Pawn, false) => starts.push(vec![]),
        (Role::Pawn, true) => starts.push(vec![optional(name), file(from.file()), vec!["takes"]]),
        (Role::King, _) => {}
        _ => starts.push(vec![name, file(from.file()), link]),
    }
    let mut ending = vec![file(to.file()), rank(to.rank())];
    let mut endings = vec![ending.clone()];
    if let Some(promotion) = legal.promotion() {
        ending.extend([vec!["", "promote to"], role(promotion)[..1].to_vec()]);
        endings.push(ending);
    } else if legal.is_en_passant() {
        ending.push(vec![EN_PASSANT]);
        endings.push(ending);
    }
    let castling = legal.castling_side().into_iter().flat_map(castling_patterns);
    let promotion = legal.promotion().map(|promotion| vec![vec!["promote to"], role(promotion)[..1].to_vec()]);
    starts
        .iter()
        .flat_map(|start| endings.iter().map(move |ending| [&start[..], ending].concat()))
        .chain(castling)
        .chain(promotion)
        .collect()
}
