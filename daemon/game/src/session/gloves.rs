//! Play by glove: tilt moves a cursor over the squares or through a menu, and a pinch picks up, puts down or chooses.

use cyberchess_table::Gesture;
use shakmaty::{Color, Position};

use super::owners::{Core, Outcome};
use super::{commands, menus, queries, rest};
use crate::command::Command;
use crate::dialogue::{Chooser, Menu};
use crate::message::MenuMessage;
use crate::people::Deed;
use crate::prompt::Entry;
use crate::rules::MoveRequest;

pub fn follow(core: &mut Core, glove: Color, gesture: Gesture) -> Outcome {
    let side = core.stance().seats.side_of(core.people.origin).unwrap_or(glove);
    let menu = core.dialogue.menu().map(|menu| menu.chooser);
    match gesture {
        _ if core.table.is_lent() => return Ok(()),
        Gesture::Rest => core.say(MenuMessage::NewRestPosition),
        Gesture::Pinch if core.dialogue.is_asleep() => rest::wake_and_resume(core),
        _ if core.dialogue.is_asleep() => return Ok(()),
        _ if menu == Some(Chooser::Glove(side)) => work_menu(core, side, gesture)?,
        _ if is_asked(core) => open_menu(core, menus::main_entries(core), side),
        _ if core.require_turn().is_ok() => point(core, side, gesture)?,
        Gesture::Pinch if core.stance().moves.is_err() => open_menu(core, menus::main_entries(core), side),
        Gesture::Pinch if menu.is_none() => open_menu(core, menus::command_entries(core), side),
        // The hand of a player who waits may do as it likes.
        _ => return Ok(()),
    }
    core.note_activity();
    Ok(())
}

fn is_asked(core: &Core) -> bool {
    let asked = core.dialogue.prompts().open_question().and_then(|question| question.addressee(core.mover()));
    let is_theirs = asked.is_none_or(|asked| core.stance().seats.allow(core.people.origin, Deed::Answer(asked)));
    is_theirs && !core.dialogue.choices().is_empty()
}

fn open_menu(core: &mut Core, entries: Vec<Entry>, side: Color) {
    offer(core, core.dialogue.make_menu(entries, Chooser::Glove(side), core.position()));
}

fn offer(core: &mut Core, menu: Menu) {
    core.say(MenuMessage::Offer(menu.entry()));
    core.dialogue.show_menu(menu, core.out.now);
}

fn work_menu(core: &mut Core, side: Color, gesture: Gesture) -> Outcome {
    let Some(mut menu) = core.dialogue.close_menu() else { return Ok(()) };
    match gesture {
        Gesture::Pinch => {
            if let Some(entries) = menus::select(core, menu.entry())? {
                open_menu(core, entries, side);
            }
            return Ok(());
        }
        Gesture::Right | Gesture::Back => menu.step_on(),
        _ => menu.step_back(),
    }
    offer(core, menu);
    Ok(())
}

fn point(core: &mut Core, side: Color, gesture: Gesture) -> Outcome {
    core.dialogue.close_menu();
    let movers_pieces = core.position().us();
    let gloves = core.dialogue.gloves_mut();
    if gesture != Gesture::Pinch {
        if let Some(at) = gloves.step(side, gesture) {
            core.say(MenuMessage::Cursor(at, core.board().piece_at(at)));
        }
        return Ok(());
    }
    let at = gloves.point(side);
    match gloves.held.take() {
        Some(from) if from == at => core.say(MenuMessage::PutBack),
        Some(from) => commands::obey(core, Command::Move(MoveRequest::between((from, at))))?,
        None if movers_pieces.contains(at) => {
            gloves.held = Some(at);
            queries::show_moves(core, at)?;
            // The cursor's own lights show the same, and for as long as the piece is held.
            core.dialogue.end_flash();
        }
        None => open_menu(core, menus::command_entries(core), side),
    }
    Ok(())
}
