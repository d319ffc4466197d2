//! The phrases that a recogniser should listen for. [`super::parse`] reads every one of them.

use cyberchess_table::Colour;
use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

use strum::VariantArray;

use super::Command;
use super::commands::{CHALLENGE_THE_COMPUTER, FIXED, PLAY_THE_COMPUTER, SHOW_AFTER, SHOW_BEFORE};
use super::numbers::{number_patterns, time_control_pattern};
pub use super::pattern::{Pattern, Slot};
use super::tokens::{INITIALS, LETTERS, NATO, PIECES, RANKS};
use crate::rules::ends;
use crate::settings::Band;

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
    /// Whether the gantry is at work, and so may have to be stopped.
    pub moving: bool,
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
        let widest = Self { position, reviewing: true, mending: true, ..Self::default() };
        Awaited::VARIANTS.iter().map(move |answer| Self { answers: vec![*answer], ..widest.clone() })
    }

    /// The legal moves and the commands that make sense now.
    pub fn patterns(&self) -> Vec<Pattern> {
        let moves = self.position.legal_moves().into_iter().flat_map(move_patterns);
        let pieces = self.position.board().iter();
        let showing = pieces.flat_map(|(square, piece)| {
            show_patterns([optional(role(piece.role)), file(square.file()), rank(square.rank())])
        });
        moves.chain(self.command_patterns()).chain(query_patterns()).chain(showing).collect()
    }

    fn command_patterns(&self) -> Vec<Pattern> {
        let makes_sense = |command: &Command| match command {
            Command::Choose(_) => self.answers.contains(&Awaited::Offer),
            Command::ClockKind(_) | Command::Clock(_) => self.answers.contains(&Awaited::Clock),
            Command::FixIt | Command::PlayOn => self.mending,
            Command::Next | Command::Back | Command::PlayFromHere => self.reviewing,
            _ => true,
        };
        // One short word is easily heard in talk.
        let is_timely = |phrase: &&str| match *phrase {
            "done" => self.answers.contains(&Awaited::Release),
            "accept" | "decline" => self.answers.contains(&Awaited::Consent),
            _ => true,
        };
        let fixed = FIXED.iter().filter(|(command, _)| makes_sense(command));
        let mut patterns: Vec<Pattern> =
            fixed.map(|(_, phrases)| vec![phrases.iter().copied().filter(is_timely).collect()]).collect();
        let square = |before: &'static str| vec![vec![before], [LETTERS, NATO].concat(), RANKS.to_vec()];
        patterns.extend(self.mending.then(|| square("ignore")));
        for answer in &self.answers {
            match answer {
                Awaited::Offer => patterns.push(vec![vec!["", "promote to"], PIECES[..].to_vec()]),
                Awaited::Clock => patterns.push(time_control_pattern()),
                Awaited::Time => patterns.extend(number_patterns(&[""], &["", "seconds", "minute", "minutes"])),
                Awaited::Slot => patterns.extend(number_patterns(&["", "slot"], &[""]).into_iter().chain([square("")])),
                Awaited::Consent | Awaited::Release => {}
            }
        }
        patterns
    }
}

/// The commands with an argument that make sense at any time.
fn query_patterns() -> [Pattern; 6] {
    let owners = vec!["my", "their", "the", "the white", "the black"];
    let colours = Colour::NAMED.iter().map(|(name, _)| *name).filter(|name| *name != "off").collect();
    [
        vec![vec!["what is on"], [LETTERS, NATO].concat(), RANKS.to_vec()],
        vec![vec!["where is"], owners.clone(), PIECES.to_vec()],
        vec![vec!["where are"], owners, vec!["pawns", "knights", "bishops", "rooks", "queens", "kings"]],
        vec![vec!["white team", "black team"], colours],
        vec![
            vec!["", PLAY_THE_COMPUTER, CHALLENGE_THE_COMPUTER],
            vec!["level"],
            [&RANKS[..], &["nine", "ten"]].concat(),
        ],
        vec![vec!["challenge friend"], RANKS.to_vec()],
    ]
}

/// Every move that is well formed, whether it is legal or not, and the commands that always make sense.
pub fn wider_patterns() -> Vec<Pattern> {
    let (file, rank) = ([LETTERS, NATO].concat(), RANKS.to_vec());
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
    moves
        .chain(castling)
        .chain(Expectation::default().command_patterns())
        .chain(query_patterns())
        .chain(show_patterns([optional(piece), file, rank]))
        .collect()
}

fn show_patterns(subject: [Slot; 3]) -> [Pattern; 2] {
    [[&[SHOW_BEFORE.to_vec()], &subject[..]].concat(), [&subject[..], &[vec![SHOW_AFTER]]].concat()]
}

/// Every word of every pattern, for a recogniser's dictionary.
pub fn vocabulary() -> std::collections::BTreeSet<&'static str> {
    let choices = Expectation::all_in(Chess::default()).flat_map(|state| state.patterns()).chain(wider_patterns());
    let choices = choices.flatten().flatten();
    choices.chain([EN_PASSANT]).flat_map(str::split_whitespace).collect()
}

const EN_PASSANT: &str = "en passant";

fn optional(mut slot: Slot) -> Slot {
    slot.push("");
    slot
}

fn file(file: File) -> Slot {
    vec![LETTERS[file.to_usize()], NATO[file.to_usize()]]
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
    starts
        .iter()
        .flat_map(|start| endings.iter().map(move |ending| [&start[..], ending].concat()))
        .chain(castling)
        .collect()
}
