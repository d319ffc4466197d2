//! One-switch play: the board offers the entries of a menu in turn, and one signal takes the one on offer.

use std::time::Duration;

use super::owners::{Core, Outcome};
use super::{menus, rest};
use crate::dialogue::{Chooser, Sweep};
use crate::message::MenuMessage;
use crate::prompt::Entry;

/// Spoken, a word with its space is about so many letters long.
const LETTERS_A_WORD: f64 = 5.0;

/// The button or a whistle.
pub fn follow_switch(core: &mut Core) -> Outcome {
    if core.table.is_lent() {
        return Ok(());
    }
    if core.dialogue.is_asleep() {
        rest::wake_and_resume(core);
        return Ok(());
    }
    core.note_activity();
    let next_menu = match core.dialogue.close_menu().and_then(|menu| menu.signalled(core.now())) {
        Some(entry) => menus::select(core, entry)?,
        None => Some(menus::main_entries(core)),
    };
    match next_menu {
        Some(entries) => {
            open(core, entries, core.now());
            offer_next(core);
        }
        None => scan_answers(core),
    }
    Ok(())
}

/// If the choice has led to a question, its answers are scanned once it has been said.
fn scan_answers(core: &mut Core) {
    core.settle();
    if !core.dialogue.is_asleep() && !core.dialogue.choices().is_empty() {
        let letters = core.out.lines().map(|line| line.text.len()).sum();
        open(core, menus::main_entries(core), core.now() + time_to_say(core, letters));
    }
}

fn open(core: &mut Core, entries: Vec<Entry>, first_offer_at: Duration) {
    let chooser = Chooser::Switch(Sweep { since: None, until: first_offer_at });
    let menu = core.dialogue.make_menu(entries, chooser, core.position());
    core.dialogue.show_menu(menu, core.out.now);
}

pub fn offer_next(core: &mut Core) {
    let Some(mut menu) = core.dialogue.close_menu() else { return };
    if menu.sweep().is_some_and(|sweep| sweep.since.is_some()) {
        menu.step_on();
    }
    if menu.has_gone_unheeded() {
        return core.say(MenuMessage::ScanEnded);
    }
    let offer = MenuMessage::Offer(menu.entry());
    let until = core.now() + time_to_say(core, core.out.words(&offer).len()) + core.people.settings().scan_time();
    menu.chooser = Chooser::Switch(Sweep { since: Some(core.now()), until });
    core.say(offer);
    core.dialogue.show_menu(menu, core.out.now);
}

fn time_to_say(core: &Core, letters: usize) -> Duration {
    let minutes = letters as f64 / LETTERS_A_WORD / f64::from(core.people.delivery().rate);
    Duration::from_secs_f64(60.0 * minutes)
}
