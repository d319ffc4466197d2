//! What the LEDs show. Meanings differ in their place or effect as well as their colour, for players who are
//! colour-blind.

use cyberchess_table::{Cell, CellSet, Colour, Effect, Light, Scene};
use shakmaty::attacks::between;
use shakmaty::{Bitboard, Color, Position, Rank, Square};

use super::menus;
use super::owners::Core;
use crate::activity::COUNTDOWN_SECONDS;
use crate::clock::seconds_shown;
use crate::dialogue::{Flash, Menu};
use crate::logistics::cell_of;
use crate::prompt::{Entry, Question, Slots, Trouble};
use crate::rules::{Ending, Reason, ends};

const LAST_MOVE: Light = light(Colour::WHITE, Effect::Steady);
const ATTACKER: Light = light(Colour::ORANGE, Effect::Pulse);
const ATTACK_LINE: Light = light(Colour::ORANGE, Effect::Steady);
const WRONG: Light = light(Colour::RED, Effect::Blink);
const WANTED: Light = light(Colour::RED, Effect::Pulse);
const PROPOSED: Light = light(Colour::CYAN, Effect::Pulse);
const POSSIBLE: Light = light(Colour::CYAN, Effect::Steady);
const CURSOR: Light = light(Colour::GREEN, Effect::Steady);
const TIME_LEFT: Light = light(Colour::RED, Effect::Steady);
const DRAWN: Light = light(Colour::WHITE, Effect::Pulse);
/// The mover's half is only a tint, so that every other light stands out by its brightness.
const TINT: f32 = 0.3;

const fn light(colour: Colour, effect: Effect) -> Light {
    Light { colour, effect }
}

fn lit(squares: impl IntoIterator<Item = Square>, light: Light) -> impl Iterator<Item = (Cell, Light)> {
    squares.into_iter().map(move |square| (cell_of(square), light))
}

fn filled(cells: CellSet, light: Light) -> impl Iterator<Item = (Cell, Light)> {
    cells.iter().map(move |cell| (cell, light))
}

/// So many ranks, counted from a side's own.
fn ranks(side: Color, count: usize) -> impl Iterator<Item = Square> {
    Rank::ALL.into_iter().take(count).flat_map(move |rank| Bitboard::from_rank(side.relative_rank(rank)))
}

/// Later layers cover earlier ones.
pub fn scene(core: &Core) -> Scene {
    let Core { table, dialogue, .. } = core;
    let flash = dialogue.flashing().map(|flash| flash_lights(flash, core)).unwrap_or_default();
    if dialogue.is_asleep() {
        return flash;
    }
    let mut scene = core.line().ending.map_or_else(|| turn_lights(core), |ending| ending_lights(ending, core));
    scene.extend(move_lights(core));
    scene.extend(dialogue.prompts().open_question().into_iter().flat_map(question_lights));
    scene.extend(flash);
    scene.extend(pointing_lights(core));
    scene.extend(table.trouble().into_iter().flat_map(trouble_lights));
    scene
}

fn half(side: Color, effect: Effect, core: &Core) -> Scene {
    lit(ranks(side, 4), light(core.people.settings().team_colour(side), effect)).collect()
}

fn turn_lights(core: &Core) -> Scene {
    let mover = core.mover();
    let seconds =
        core.stack.top().clock().zip(core.game().running()).map(|(clock, side)| seconds_shown(clock.left(side)));
    match seconds {
        _ if core.stance().is_showing => Scene::new(),
        Some(seconds @ ..=COUNTDOWN_SECONDS) => lit(ranks(mover, seconds as usize), TIME_LEFT).collect(),
        _ => lit(ranks(mover, 4), light(core.people.settings().team_colour(mover).dimmed(TINT), Effect::Steady))
            .collect(),
    }
}

fn ending_lights(Ending { winner, reason }: Ending, core: &Core) -> Scene {
    let board = core.board();
    let mut scene = match winner {
        Some(winner) => half(winner, Effect::Ripple, core),
        None if reason == Reason::Abandoned => lit(Bitboard::FULL, light(Colour::WHITE, Effect::Fade)).collect(),
        None => lit(Bitboard::from_rank(Rank::Fourth) | Bitboard::from_rank(Rank::Fifth), DRAWN).collect(),
    };
    match reason {
        Reason::Checkmate => {}
        Reason::Resignation => scene.extend(lit(winner.and_then(|winner| board.king_of(!winner)), WANTED)),
        Reason::Timeout => scene.extend(lit(ranks(core.mover(), 1), WRONG)),
        Reason::Stalemate => scene.extend(lit(board.king_of(core.mover()), ATTACKER)),
        Reason::InsufficientMaterial | Reason::DeadPosition => scene.extend(lit(board.occupied(), POSSIBLE)),
        _ => scene.extend(lit(board.kings(), POSSIBLE)),
    }
    scene
}

fn move_lights(core: &Core) -> Scene {
    let position = core.position();
    let last = core.line().played().last().into_iter().flat_map(|last| <[Square; 2]>::from(ends(last.chosen)));
    let mut scene: Scene = lit(last, LAST_MOVE).collect();
    for (attacker, king) in itertools::iproduct!(position.checkers(), core.board().king_of(core.mover())) {
        scene.extend(lit(between(attacker, king).with(king), ATTACK_LINE).chain(lit([attacker], ATTACKER)));
        scene.extend(lit(position.is_checkmate().then_some(king), WRONG));
    }
    scene
}

/// What a glove or a scan is at, the piece that has been picked, and what else could be chosen.
fn pointing_lights(core: &Core) -> Scene {
    let gloves = core.dialogue.gloves();
    let entry = core.dialogue.menu().map(Menu::entry);
    let (cursor, picked) = match entry {
        Some(Entry::Piece(_, at)) => (Some(at), None),
        Some(Entry::Target { from, to, .. }) => (Some(to), Some(from)),
        None if core.awaits_a_person() => (gloves.cursor(core.mover()), gloves.held),
        _ => (None, None),
    };
    if cursor.is_none() {
        return Scene::new();
    }
    let others = menus::movable(core).filter_map(|(from, to)| match picked {
        Some(picked) => (from == picked).then_some(to),
        None => entry.map(|_| from),
    });
    lit(others, POSSIBLE).chain(lit(picked, PROPOSED)).chain(lit(cursor, CURSOR)).collect()
}

fn flash_lights(flash: &Flash, core: &Core) -> Scene {
    match flash {
        Flash::Welcome => filled(CellSet::ALL, light(Colour::CYAN, Effect::Ripple)).collect(),
        Flash::Start => Color::ALL.into_iter().flat_map(|side| half(side, Effect::Ripple, core)).collect(),
        Flash::Farewell => filled(CellSet::ALL, light(Colour::PURPLE, Effect::Fade)).collect(),
        Flash::Team(side) => half(*side, Effect::Steady, core),
        Flash::Refusal(squares) => lit(squares.clone(), WRONG).collect(),
        Flash::Pointing { subjects, targets } => {
            lit(targets.clone(), POSSIBLE).chain(lit(subjects.clone(), PROPOSED)).collect()
        }
    }
}

fn question_lights(question: &Question) -> Scene {
    let Question::Slot(slots) = question else {
        return lit(question.offers().iter().flat_map(|offer| <[Square; 2]>::from(ends(*offer))), PROPOSED).collect();
    };
    let used = slots.used.iter().copied().filter_map(Slots::square_of);
    lit(used, POSSIBLE).chain(lit(slots.first_free().and_then(Slots::square_of), PROPOSED)).collect()
}

fn trouble_lights(trouble: &Trouble) -> Scene {
    match *trouble {
        Trouble::Disorder { extra, .. } => {
            filled(trouble.cells() - extra, WANTED).chain(filled(extra, WRONG)).collect()
        }
        Trouble::Position(ref board) => lit(board.occupied(), PROPOSED).collect(),
        Trouble::Undone { undone: (_, chosen), .. } => lit(<[Square; 2]>::from(ends(chosen)), PROPOSED).collect(),
        Trouble::Remove(_) => filled(trouble.cells(), WRONG).collect(),
        Trouble::Put { .. } | Trouble::Fetch { .. } => filled(trouble.cells(), WANTED).collect(),
        Trouble::Result(_) | Trouble::Identify { .. } => filled(trouble.cells(), PROPOSED).collect(),
    }
}
