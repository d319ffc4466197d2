//! Remarks about legal moves and about commands, from `remarks.txt`. They are written apart from the grammar.

use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role};

const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const OPENERS: [&str; 8] = ["", "", "", "hmm, ", "well, ", "okay, ", "so ", "um, "];
/// Each as in "I will", "I am" and "I have just".
const COMMANDS: [[&str; 3]; 12] = [
    ["resign", "resigning", "resigned"],
    ["give up", "giving up", "gave up"],
    ["offer a draw", "offering a draw", "offered a draw"],
    ["take that back", "taking that back", "took that back"],
    ["undo", "undoing", "undid"],
    ["start a new game", "starting a new game", "started a new game"],
    ["pause the game", "pausing the game", "paused the game"],
    ["save the game", "saving the game", "saved the game"],
    ["play the computer", "playing the computer", "played the computer"],
    ["swap sides", "swapping sides", "swapped sides"],
    ["switch off", "switching off", "switched off"],
    ["use nato words", "using nato words", "used nato words"],
];

fn name(role: Role) -> &'static str {
    PIECES[usize::from(role) - 1]
}

fn named(chosen: Move, random: &mut Rng) -> String {
    let (piece, to) = (name(chosen.role()), chosen.to());
    match (chosen.capture(), random.u8(..3)) {
        _ if chosen.is_castle() => "castles".into(),
        (Some(victim), 0) => format!("{piece} takes {}", name(victim)),
        (Some(_), _) => format!("{piece} takes {to}"),
        (None, 0) if chosen.role() == Role::Pawn => to.to_string(),
        (None, 1) => format!("{piece} {to}"),
        (None, _) => format!("{piece} to {to}"),
    }
}

fn as_deed(chosen: Move, random: &mut Rng) -> [String; 3] {
    let (verbs, rest) = match (chosen.capture(), random.bool()) {
        _ if chosen.is_castle() => (["castle", "castling", "castled"], String::new()),
        (Some(victim), true) => (["take", "taking", "took"], format!(" the {}", name(victim))),
        (None, true) => (["move", "moving", "moved"], format!(" my {} to {}", name(chosen.role()), chosen.to())),
        (_, false) => (["play", "playing", "played"], format!(" {}", named(chosen, random))),
    };
    verbs.map(|verb| format!("{verb}{rest}"))
}

/// A remark about a move that is legal in the position, or about a command.
pub fn remark(position: &Chess, random: &mut Rng) -> String {
    let frames = include_str!("remarks.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let frame = random.choice(Vec::from_iter(frames)).unwrap();
    let chosen = random.choice(position.legal_moves()).unwrap();
    let [plain, doing, did] =
        if random.u8(..3) == 0 { random.choice(COMMANDS).unwrap().map(String::from) } else { as_deed(chosen, random) };
    let text = frame.replace("{move}", &named(chosen, random)).replace("{do}", &plain);
    random.choice(OPENERS).unwrap().to_owned() + &text.replace("{doing}", &doing).replace("{did}", &did)
}
