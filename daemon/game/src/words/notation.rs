//! What is written in the same way in every language: SAN, UCI, and clocks such as `5+3`.

use shakmaty::san::SanPlus;
use shakmaty::{File, Role};

use crate::clock::TimeControl;
use crate::rules::{MoveRequest, Mover, PieceMove};

/// A move in SAN or UCI.
pub fn written_move(line: &str) -> Option<MoveRequest> {
    let unnumbered =
        line.trim().rsplit_once('.').filter(|(number, _)| number.starts_with(|c: char| c.is_ascii_digit()));
    let unnumbered = unnumbered.filter(|(number, _)| number.chars().all(|c| c.is_ascii_digit() || ". ".contains(c)));
    let text = unnumbered.map_or(line, |(_, text)| text).trim().trim_end_matches(['!', '?']);
    let castling = text.replace(['0', 'o'], "O");
    // Many leave out the "=" of a promotion.
    let bare = text.trim_end_matches(['+', '#']);
    let promotion = bare.split_at_checked(bare.len().saturating_sub(1)).map(|(step, piece)| format!("{step}={piece}"));
    let readings = [castling, text.to_owned()].into_iter().chain(promotion);
    MoveRequest::from_san(readings.filter_map(|reading| reading.parse::<SanPlus>().ok()).next()?.san)
}

/// The bishop's move that someone means who types `bc4` for `Bc4`.
pub fn with_small_bishop(request: MoveRequest) -> Option<MoveRequest> {
    let MoveRequest::Piece(named) = request else { return None };
    let starts_with_b = (named.mover, named.from_file, named.from_rank) == (Mover::Unnamed, Some(File::B), None);
    starts_with_b.then_some(MoveRequest::Piece(PieceMove {
        mover: Mover::Named(Role::Bishop),
        from_file: None,
        ..named
    }))
}

pub fn written_clock(line: &str) -> Option<TimeControl> {
    let line = line.trim();
    (line.starts_with(|letter: char| letter.is_ascii_digit()) && line.contains(['+', '|', '/', 'd', 'v']))
        .then(|| line.parse().ok())?
}
