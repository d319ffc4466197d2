//! The games in the library.

use jiff::civil::Date;
use shakmaty::ByColor;

use super::terms::{capitalised, counted, turn};
use crate::catalogue::{self, Entry, Findings, Mark, Party, Score, Search};
use crate::message::{Importance, LibraryMessage, Message};
use crate::settings::Spelling;

impl Message for LibraryMessage<'_> {
    fn words(&self, _: Spelling) -> String {
        match *self {
            Self::Entry(entry, today) => format!("Game {}: {}. {}", entry.number, heading(entry, today), course(entry)),
            Self::Count(search, Findings { score, latest }) => {
                let rest = if score.games() as usize > latest.len() {
                    format!(" Here are the latest {}.", latest.len())
                } else {
                    String::new()
                };
                format!("I found {}{}.{rest}", counted(score.games().into(), "game"), of_whom(search))
            }
            Self::Score(search, Score { won, lost, drawn, unfinished }) => {
                let player = search.player.as_ref().map_or("White".into(), party);
                let opponent = search.opponent.as_ref().map(|it| format!(" against {}", party(it))).unwrap_or_default();
                let open = if unfinished > 0 { format!(", and {unfinished} unfinished") } else { String::new() };
                format!("{}{opponent}: {won} won, {lost} lost, {drawn} drawn{open}.", capitalised(&player))
            }
            Self::WhatNext(Entry { number, result, .. }) => {
                let other = if result == "*" { "resume" } else { "review" };
                format!("You can say \"replay game {number}\" or \"{other} game {number}\".")
            }
            Self::Replaying => "I will play it through. Say \"pause\", or \"back to the game\" to leave it.".into(),
            Self::Showing(now) => format!("Here is a recorded game. {}", turn(now)),
            Self::Loaded(Mark::Slot(slot), now) => format!("Slot {slot} is loaded. {}", turn(now)),
            Self::Loaded(_, now) => format!("That game is loaded. {}", turn(now)),
            Self::Deleted(mark) => format!("{} is deleted.", capitalised(&marked(mark))),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Loaded(..) | Self::Deleted(_)) { Importance::Essential } else { Importance::Reply }
    }
}

/// "slot 2" or "game 12".
pub(super) fn marked(mark: Mark) -> String {
    match mark {
        Mark::Slot(slot) => format!("slot {slot}"),
        Mark::Game(number) => format!("game {number}"),
        Mark::Latest => "the last game".into(),
    }
}

fn party(party: &Party) -> String {
    match party {
        Party::Guest => "a guest".into(),
        Party::Named(name) => name.clone(),
        Party::Engine => "the computer".into(),
    }
}

/// " of Sam against Kim". It tells a speaker whom they were taken for.
pub(super) fn of_whom(search: &Search) -> String {
    let named =
        |link: &str, who: &Option<Party>| who.as_ref().map(|who| format!(" {link} {}", party(who))).unwrap_or_default();
    named("of", &search.player) + &named("against", &search.opponent)
}

/// PGN sets a colon between those who have shared a side.
fn titles(entry: &Entry) -> ByColor<Option<String>> {
    entry.titles.clone().map(|title| title.map(|title| title.replace(':', " and ")))
}

/// "Sam against Kim, yesterday".
pub(super) fn heading(entry: &Entry, today: Option<Date>) -> String {
    let ByColor { white, black } = titles(entry).map(|title| title.unwrap_or("a guest".into()));
    let day = entry.date.as_deref().and_then(catalogue::day).map(|day| match today {
        Some(today) if day == today => ", today".into(),
        Some(today) if today.yesterday().is_ok_and(|yesterday| day == yesterday) => ", yesterday".into(),
        _ => day.strftime(", on %-d %B %Y").to_string(),
    });
    format!("{white} against {black}{}", day.unwrap_or_default())
}

fn course(entry: &Entry) -> String {
    let ByColor { white, black } = entry.titles.as_ref().map(|title| title.as_deref()?.rsplit(':').next());
    let moves = counted(entry.plies.div_ceil(2).into(), "move");
    match entry.result.as_str() {
        "1-0" => format!("{} won, in {moves}.", white.unwrap_or("White")),
        "0-1" => format!("{} won, in {moves}.", black.unwrap_or("Black")),
        "*" => format!("It is unfinished, after {moves}."),
        _ => format!("It was drawn, in {moves}."),
    }
}
