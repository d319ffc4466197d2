//! Writes a game in PGN's export format.

use itertools::Itertools;
use shakmaty::{ByColor, Chess, Color, Position};

use super::{Branches, time_control};
use crate::clock::TimeControl;
use crate::rules::{self, Game, Heading, Reason};
use crate::settings::Name;

const LINE_WIDTH: usize = 79;

/// The game with its clock times. `names` are those of the people at the board, and `today` is written YYYY.MM.DD.
pub fn write(game: &Game, control: TimeControl, names: ByColor<Option<Name>>, today: &str) -> String {
    let result = game.ending.map_or("*", |ending| ending.result());
    Branches::of(game).pgn(&tags(game, control, names, today), result)
}

/// The tags that [`write`] gives it.
pub fn tags(game: &Game, control: TimeControl, names: ByColor<Option<Name>>, today: &str) -> Vec<(String, String)> {
    let Heading { date, site, white, black, eco, opening } = &game.heading;
    let name = |side: Color| side.fold_wb(white, black).as_deref().or(names[side].as_ref().map(Name::as_str));
    let result = game.ending.map_or("*", |ending| ending.result());
    let roster = [
        ("Event", if site.is_some() { "Online game" } else { "Casual game" }),
        ("Site", site.as_deref().unwrap_or("?")),
        ("Date", date.as_deref().unwrap_or(if game.played().is_empty() { today } else { "????.??.??" })),
        ("Round", "-"),
        ("White", name(Color::White).unwrap_or("?")),
        ("Black", name(Color::Black).unwrap_or("?")),
    ];
    let mut tags = roster.map(|(name, value)| (name, value.to_owned())).to_vec();
    tags.push(("Result", result.into()));
    tags.extend(rules::is_chess960(game.start()).then(|| ("Variant", "Chess960".into())));
    if rules::fen(game.start()) != rules::fen(&Chess::default()) {
        tags.extend([("SetUp", "1".into()), ("FEN", rules::x_fen(game.start()))]);
    }
    tags.extend(time_control::tags(control));
    let termination = match game.ending.map(|ending| ending.reason) {
        None | Some(Reason::Abandoned) => "unterminated",
        Some(Reason::Timeout) => "time forfeit",
        Some(Reason::Forfeit) => "abandoned",
        Some(_) => "normal",
    };
    tags.push(("Termination", termination.into()));
    tags.extend(eco.clone().map(|code| ("ECO", code)));
    tags.extend(opening.clone().map(|name| ("Opening", name)));
    tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// The tags, and then the pieces of text between which a line may break.
pub(super) fn assembled(tags: Vec<(&str, String)>, movetext: impl Iterator<Item = String>) -> String {
    let tags = tags.iter().map(|(name, value)| format!("[{name} \"{}\"]", escaped(value))).join("\n");
    format!("{tags}\n\n{}\n", wrapped(movetext))
}

/// "12. " or "12... ".
pub(super) fn number_of(before: &Chess) -> String {
    format!("{}{} ", before.fullmoves(), before.turn().fold_wb(".", "..."))
}

fn escaped(value: &str) -> String {
    value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"")
}

fn wrapped(pieces: impl Iterator<Item = String>) -> String {
    let fits = |line: &str, piece: &str| line.len() + 1 + piece.len() <= LINE_WIDTH;
    pieces
        .coalesce(|line, piece| if fits(&line, &piece) { Ok(line + " " + &piece) } else { Err((line, piece)) })
        .join("\n")
}
