//! Sends each input to its rule, and notes whom it is from.

use super::owners::{Core, Outcome};
use super::{
    activities, advice, agenda, commands, consent, filing, games, gloves, hands, hearing, library, lines, news,
    players, rest, scanning, slots, starts,
};
use crate::activity::Recorded;
use crate::catalogue::Mark;
use crate::command::Intent;
use crate::io::{Call, Input, Origin, Source};
use crate::message::{LibraryMessage, RefusalKind, RestMessage};
use crate::people::Deed;

pub fn take(core: &mut Core, input: Input) {
    let origin = match input {
        Input::From(origin, _) => Some(origin),
        Input::Switch => Some(Source::Room.into()),
        Input::Glove(side, _) => Some(Source::worn(side).into()),
        _ => None,
    };
    origin.into_iter().for_each(|origin| turn_to(core, origin));
    let is_spoken = matches!(input, Input::From(_, Call::Heard(_)) | Input::Switch | Input::Glove(..));
    let screen = origin.filter(|_| !is_spoken);
    let has_own_screen =
        screen.is_some_and(|from| from.side.is_some() || core.people.seats().holds_a_side(from.source));
    let is_a_page = screen.is_some_and(|from| matches!(from.source, Source::Page(_)));
    match route(core, input).and_then(|()| agenda::go_on(core)).inspect_err(|_| agenda::note_refusal(core)) {
        Ok(()) => {}
        Err(refusal) if has_own_screen || (is_a_page && refusal.kind() == RefusalKind::NotYours) => {
            core.refuse_privately(&refusal);
        }
        Err(refusal) => core.refuse(refusal),
    }
}

fn turn_to(core: &mut Core, origin: Origin) {
    core.people.origin = origin;
    // Between games, a seat that has been left for long is nobody's.
    if !core.game().is_under_way() {
        core.people.free_forsaken(core.out.now);
    }
    core.people.address_speaker(core.is_in_play().then(|| core.mover()));
    core.suit_listener();
}

fn route(core: &mut Core, input: Input) -> Outcome {
    match input {
        Input::Start => games::welcome(core),
        Input::ShutDown => rest::sleep(core, RestMessage::Goodbye),
        Input::Tick => {}

        Input::From(_, call) => follow_call(core, call)?,
        Input::Switch => scanning::follow_switch(core)?,
        Input::Glove(side, gesture) => gloves::follow(core, side, gesture)?,
        Input::Interrupted(line) => core.dialogue.break_off(&line),
        Input::Present(pages) => core.people.note_pages(&pages, core.out.now),

        Input::Board(event) => hands::follow_board(core, event),
        Input::News(news) => news::follow(core, news)?,
        Input::Engine(id, outcome) => advice::follow_engine(core, id, outcome)?,
        Input::Filed(outcome) => filing::follow(core, outcome)?,
        Input::Stored(outcome) => core.shelf.note_record(outcome, &mut core.out),
        Input::Notice(notice) => core.say(notice),
    }
    Ok(())
}

fn follow_call(core: &mut Core, call: Call) -> Outcome {
    match call {
        Call::Typed { line, fen } => lines::take(core, &line, &fen)?,
        Call::Command { command, fen } => {
            commands::require_current(core, &fen, Some(command))?;
            commands::obey(core, command)?;
        }
        Call::Heard(heard) => hearing::hear(core, heard)?,
        Call::Hold(sides) => players::take_hold(core, |people, now| people.hold(sides, now))?,
        Call::ReachIn => hands::reach_in(core)?,

        Call::Move(line) => lines::move_without_asking(core, &line)?,
        Call::Begin(start) => games::begin_at_once(core, start)?,
        Call::BeginOn(terms) => starts::begin_on(core, *terms)?,
        Call::Assume(start) => games::assume(core, start)?,
        Call::Show(game) => {
            consent::require_sole_say(core)?;
            activities::show(core, Recorded::of_game(*game, false))?;
            core.say(LibraryMessage::Showing(core.turn()));
        }
        Call::Seat { players, level } => {
            core.people.require(players::unseating(core, players))?;
            rest::wake(core);
            players::seat_and_start(core, players, level)?;
        }
        Call::Save(slot) => {
            core.people.require(Deed::Tend)?;
            slots::overwrite(core, slot)?;
        }
        Call::Load(slot) => {
            consent::require_sole_say(core)?;
            library::fetch(core, Intent::Resume, Mark::Slot(slots::checked(slot)?));
        }
        Call::WhistleBand(band) => {
            core.people.require(Deed::Tend)?;
            core.people.set_whistle_band(band);
        }
        Call::Request(request) => news::request(core, request)?,
    }
    Ok(())
}
