//! Writes a game in PGN's export format.

use itertools::Itertools;
use shakmaty::{ByColor, Chess, Color, Position};

use crate::clock::{TimeControl, seconds_shown};
use crate::rules::{self, Game, Heading, Reason};
use crate::settings::Name;

const LINE_WIDTH: usize = 79;

/// The game with its clock times. `names` are those of the people at the board, and `today` is written YYYY.MM.DD.
pub fn write(game: &Game, control: TimeControl, names: ByColor<Option<Name>>, today: &str) -> String {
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
    tags.extend(time_control(control).map(|value| ("TimeControl", value)));
    let termination = match game.ending.map(|ending| ending.reason) {
        None | Some(Reason::Abandoned) => "unterminated",
        Some(Reason::Timeout) => "time forfeit",
        Some(Reason::Forfeit) => "abandoned",
        Some(_) => "normal",
    };
    tags.push(("Termination", termination.into()));
    tags.extend(eco.clone().map(|code| ("ECO", code)));
    tags.extend(opening.clone().map(|name| ("Opening", name)));
    assembled(tags, movetext(game).chain([result.to_owned()]))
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

/// The standard has no way to write a delay, or time that is shared.
fn time_control(control: TimeControl) -> Option<String> {
    match control {
        TimeControl::None => Some("-".into()),
        TimeControl::Fischer { each, increment } => Some(format!("{each}+{increment}")),
        TimeControl::PerMove(seconds) => Some(format!("1/{seconds}")),
        TimeControl::Delay { .. } | TimeControl::WholeGame(_) => None,
    }
}

fn movetext(game: &Game) -> impl Iterator<Item = String> {
    let earlier = [None].into_iter().chain(game.played().iter().map(Some));
    earlier.zip(game.played()).flat_map(|(earlier, played)| {
        let before = earlier.map_or(game.start(), |earlier| &earlier.after);
        let is_numbered = before.turn().is_white() || earlier.is_none_or(|earlier| earlier.clock.is_some());
        let number = number_of(before);
        let time = played
            .clock
            .map(seconds_shown)
            .map(|seconds| format!("{{[%clk {}:{:02}:{:02}]}}", seconds / 3_600, seconds / 60 % 60, seconds % 60));
        [format!("{}{}", if is_numbered { &number } else { "" }, played.san)].into_iter().chain(time)
    })
}

fn wrapped(pieces: impl Iterator<Item = String>) -> String {
    let fits = |line: &str, piece: &str| line.len() + 1 + piece.len() <= LINE_WIDTH;
    pieces
        .coalesce(|line, piece| if fits(&line, &piece) { Ok(line + " " + &piece) } else { Err((line, piece)) })
        .join("\n")
}
