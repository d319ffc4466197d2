//! Reads what is done for a player who is named: "white resigns", "accept for Kim".

use shakmaty::Color;

use super::reader::{REQUESTS, Reader};
use super::{Suggestion, tokens};
use crate::command::{Command, SideAct, Who};

/// What follows the player.
const TOLD: [(&str, SideAct); 6] = [
    ("resigns|resign|is resigning|gives up|is giving up|concedes|surrenders|forfeits", SideAct::Resign),
    (
        "offers a draw|offers draw|offer a draw|offer draw|is offering a draw|proposes a draw|wants a draw|\
        would like a draw|asks for a draw|claims a draw|claims the draw",
        SideAct::Draw,
    ),
    (
        "takes back|take back|takes it back|takes that back|takes a move back|takes the move back|takes back a move|\
        takes back the move|takes back the last move|takes back his move|takes back her move|wants a takeback|\
        asks for a takeback|undoes|undoes the move|undo",
        SideAct::TakeBack,
    ),
    ("pauses|pause|wants a break|needs a break|asks for a pause|asks for a break", SideAct::Pause),
    ("accepts|accept|agrees|says yes|confirms", SideAct::Yes),
    ("declines|decline|refuses|says no|does not accept|doesnt accept|does not agree", SideAct::No),
];
/// What comes before "for" and the player, or after "wants to".
const ASKED: [(&str, SideAct); 6] = [
    ("resign|give up|concede|surrender", SideAct::Resign),
    ("offer a draw|offer draw|propose a draw|claim a draw|draw", SideAct::Draw),
    ("take back|take it back|take that back|take back a move|take back the move|takeback|undo", SideAct::TakeBack),
    ("pause", SideAct::Pause),
    ("accept|agree|yes", SideAct::Yes),
    ("decline|refuse|no", SideAct::No),
];

pub fn act(line: &str, reader: Reader) -> Option<Command> {
    let is_question = line.contains('?') && !{ reader }.take(REQUESTS);
    let (who, act) = told(reader).or_else(|| asked(reader)).or_else(|| aimed(reader)).filter(|_| !is_question)?;
    Some(if who == Who::Me { act.command() } else { Command::By(who, act) })
}

/// "Black offers a draw", "Kim wants to resign".
fn told(mut reader: Reader) -> Option<(Who, SideAct)> {
    let is_a_file = tokens::file(&reader.rest.first()?.plain).is_some() && { reader }.known_name("").is_none();
    let who = reader.who().filter(|who| *who != Who::Me)?;
    let verbs = if reader.take("wants to|would like to|asks to") { &ASKED } else { &TOLD };
    // "David takes back" is a capture by the d pawn, unless David plays here.
    let act = reader.take_for(verbs).filter(|act| !(is_a_file && *act == SideAct::TakeBack))?;
    pass_object(act, &mut reader);
    reader.is_done().then_some((who, act))
}

/// "Resign for black", "I resign as white".
fn asked(mut reader: Reader) -> Option<(Who, SideAct)> {
    reader.take(REQUESTS);
    reader.take("i|please");
    let act = reader.take_for(&ASKED)?;
    pass_object(act, &mut reader);
    let who = reader.take("for|as|from|on behalf of").then(|| reader.who())??;
    reader.is_done().then_some((who, act))
}

/// Goes past what is resigned, paused or answered.
fn pass_object(act: SideAct, reader: &mut Reader) {
    match act {
        SideAct::Yes | SideAct::No => reader.take_all(&["?to", "it|the offer|the draw|a draw|the takeback|the pause"]),
        SideAct::Resign | SideAct::Pause => reader.take("the game|this game"),
        SideAct::Draw | SideAct::TakeBack => false,
    };
}

/// "Take back white's move", "offer black a draw".
fn aimed(mut reader: Reader) -> Option<(Who, SideAct)> {
    reader.take(REQUESTS);
    reader.take("i|please");
    if reader.take("take back|undo") {
        let who = reader.owner()?;
        return reader.is(&["?last", "move"]).then_some((who, SideAct::TakeBack));
    }
    let rest =
        if reader.take("offer a draw to") { &[][..] } else { reader.take("offer").then_some(&["a draw"][..])? };
    let offerer = if let Who::Side(side) = reader.who()? { Who::Side(!side) } else { Who::Me };
    reader.is(rest).then_some((offerer, SideAct::Draw))
}

/// What to suggest in the place of a command that was read loosely from a line, if it would lose the player who is named.
pub fn in_place_of(command: Command, reader: Reader) -> Option<Suggestion> {
    let [by_white, by_black] = match command {
        Command::Resign => ["white resigns", "black resigns"],
        Command::Draw => ["white offers a draw", "black offers a draw"],
        Command::TakeBack | Command::TakeBackMoves(_) => ["white takes back", "black takes back"],
        Command::Pause => ["white pauses", "black pauses"],
        Command::Yes => ["white accepts", "black accepts"],
        Command::No => ["white declines", "black declines"],
        _ => return None,
    };
    let mut places = (0..reader.rest.len()).map(|place| Reader { rest: &reader.rest[place..], ..reader });
    places.find_map(|mut here| {
        let side = tokens::side(&here.rest[0].plain).filter(|_| !here.take("white flag"));
        let is_named = here.known_name("").or_else(|| here.known_name("s")).is_some();
        let is_resigned_for = command == Command::Resign && here.take("opponent|computer");
        // Someone else is its subject, though the name was not made out.
        let is_told = here.rest.len() < reader.rest.len() && here.take("offers|resigns|gives up");
        if command == Command::Resign && here.take("seat|chair|place") {
            return Some(Suggestion::Phrase("leave my seat"));
        }
        let side = side.or((is_named || is_resigned_for || is_told).then_some(Color::White))?;
        Some(Suggestion::Phrase(side.fold_wb(by_white, by_black)))
    })
}
