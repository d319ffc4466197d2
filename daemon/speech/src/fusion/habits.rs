//! How often people make a move when they could. It is counted from games, and knows nothing of a move's worth.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cyberchess_game::rules::ends;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

/// The share of the legal moves that are played, for a kind that has hardly been seen.
const USUAL_RATE: f32 = 0.03;
/// How many chances it takes to say more than that.
const FEW_CHANCES: f32 = 30.0;
/// What people play makes a move no more than so many times likelier, or less likely. So an odd move that is clearly
/// spoken is still played.
pub const MOST_FAVOUR: f32 = 4.0;

/// For each kind of move, how many times in a thousand it is played. The content of `habits.json`.
#[derive(Serialize, Deserialize)]
pub struct Habits(BTreeMap<String, u16>);

pub static HABITS: LazyLock<Habits> =
    LazyLock::new(|| serde_json::from_str(include_str!("habits.json")).expect("habits.json is written by its example"));

/// A capture goes by its pieces, and any other move by its piece, its square and the stage of the game.
fn kind(chosen: Move, position: &Chess) -> String {
    let piece = chosen.role().upper_char();
    if let Some(victim) = chosen.capture() {
        return format!("{piece}x{}", victim.upper_char());
    }
    let stage = match position.fullmoves().get() {
        1..=2 => "first",
        3..=12 => "early",
        _ => "later",
    };
    let square = ends(chosen).1;
    format!("{stage} {piece}{}", position.turn().fold_wb(square, square.flip_vertical()))
}

impl Habits {
    /// From positions, each with the move that was made in it.
    pub fn count(plies: impl IntoIterator<Item = (Chess, Move)>) -> Self {
        let mut counts: BTreeMap<String, (f32, f32)> = BTreeMap::new();
        for (position, chosen) in plies {
            for legal in position.legal_moves() {
                let (played, chances) = counts.entry(kind(legal, &position)).or_default();
                *played += f32::from(legal == chosen);
                *chances += 1.0;
            }
        }
        let rate = |(played, chances)| (played + USUAL_RATE * FEW_CHANCES) / (chances + FEW_CHANCES);
        Self(counts.into_iter().map(|(kind, counts)| (kind, (1_000.0_f32 * rate(counts)).ceil() as u16)).collect())
    }

    /// How much likelier than usual a move is to be played.
    pub(super) fn favour(&self, chosen: Move, position: &Chess) -> f32 {
        self.0.get(&kind(chosen, position)).map_or(1.0, |rate| f32::from(*rate) / 1_000.0 / USUAL_RATE)
    }
}
