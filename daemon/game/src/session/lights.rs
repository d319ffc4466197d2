//! What the LEDs show. Meanings differ in their place or effect as well as their colour, for players who are
//! colour-blind.

use std::time::Duration;

use cyberchess_table::{Cell, CellSet, Colour, Effect, Light, Scene};
use shakmaty::attacks::between;
use shakmaty::{Bitboard, Color, Position, Rank, Square};

use super::filing::square_of_slot;
use super::menu::Entry;
use super::questions::Question;
use super::timing::COUNTDOWN_SECONDS;
use super::trouble::Trouble;
use super::{Purpose, Session};
use crate::clock::seconds_shown;
use crate::logistics::cell_of;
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

const BRIEFLY: Duration = Duration::from_secs(2);
const REFUSAL_TIME: Duration = Duration::from_secs(3);
const SHOWING_TIME: Duration = Duration::from_secs(10);

const fn light(colour: Colour, effect: Effect) -> Light {
    Light { colour, effect }
}

/// Lights that show for a while on top of the others.
pub struct Flash {
    scene: Scene,
    pub until: Duration,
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

impl Session {
    /// The scene for the present state. Later layers cover earlier ones.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new();
        if !self.asleep {
            scene.extend(self.game.ending.map_or_else(|| self.turn_lights(), |ending| self.ending_lights(ending)));
            scene.extend(self.move_lights());
            scene.extend(self.question().into_iter().flat_map(question_lights));
        }
        scene.extend(self.flash.iter().flat_map(|flash| flash.scene.clone()));
        scene.extend(self.pointing_lights().into_iter().filter(|_| !self.asleep));
        scene.extend(self.trouble.iter().filter(|_| !self.asleep).flat_map(trouble_lights));
        scene
    }

    fn half(&self, side: Color, effect: Effect) -> Scene {
        lit(ranks(side, 4), light(self.settings.team_colour(side), effect)).collect()
    }

    fn turn_lights(&self) -> Scene {
        let mover = self.game.position().turn();
        let seconds =
            self.timing.clock.as_ref().zip(self.timing.running).map(|(clock, side)| seconds_shown(clock.left(side)));
        match seconds {
            _ if self.review.is_some() => Scene::new(),
            Some(seconds @ ..=COUNTDOWN_SECONDS) => lit(ranks(mover, seconds as usize), TIME_LEFT).collect(),
            _ => lit(ranks(mover, 4), light(self.settings.team_colour(mover).dimmed(TINT), Effect::Steady)).collect(),
        }
    }

    fn ending_lights(&self, Ending { winner, reason }: Ending) -> Scene {
        let (board, mover) = (self.game.position().board(), self.game.position().turn());
        let mut scene = match winner {
            Some(winner) => self.half(winner, Effect::Ripple),
            None if reason == Reason::Abandoned => lit(Bitboard::FULL, light(Colour::WHITE, Effect::Fade)).collect(),
            None => lit(Bitboard::from_rank(Rank::Fourth) | Bitboard::from_rank(Rank::Fifth), DRAWN).collect(),
        };
        match reason {
            Reason::Checkmate => {}
            Reason::Resignation => scene.extend(lit(winner.and_then(|winner| board.king_of(!winner)), WANTED)),
            Reason::Timeout => scene.extend(lit(ranks(mover, 1), WRONG)),
            Reason::Stalemate => scene.extend(lit(board.king_of(mover), ATTACKER)),
            Reason::InsufficientMaterial => scene.extend(lit(board.occupied(), POSSIBLE)),
            _ => scene.extend(lit(board.kings(), POSSIBLE)),
        }
        scene
    }

    fn move_lights(&self) -> Scene {
        let position = self.game.position();
        let last = self.game.played().last().into_iter().flat_map(|last| <[Square; 2]>::from(ends(last.chosen)));
        let mut scene: Scene = lit(last, LAST_MOVE).collect();
        for (attacker, king) in itertools::iproduct!(position.checkers(), position.board().king_of(position.turn())) {
            scene.extend(lit(between(attacker, king).with(king), ATTACK_LINE).chain(lit([attacker], ATTACKER)));
            scene.extend(lit(position.is_checkmate().then_some(king), WRONG));
        }
        scene
    }

    /// What a glove or a scan is at, the piece that has been picked, and what else could be chosen.
    fn pointing_lights(&self) -> Scene {
        let (cursor, picked) = match self.menu.as_ref().map(|menu| menu.entry()) {
            Some(Entry::Piece(at)) => (Some(*at), None),
            Some(Entry::Target(from, to)) => (Some(*to), Some(*from)),
            None if self.require_turn().is_ok() => {
                (*self.gloves.cursors.get(self.game.position().turn()), self.gloves.held)
            }
            _ => (None, None),
        };
        if cursor.is_none() {
            return Scene::new();
        }
        let others = self.movable().filter_map(|(from, to)| match picked {
            Some(picked) => (from == picked).then_some(to),
            None => self.menu.as_ref().map(|_| from),
        });
        lit(others, POSSIBLE).chain(lit(picked, PROPOSED)).chain(lit(cursor, CURSOR)).collect()
    }

    fn flash(&mut self, scene: impl IntoIterator<Item = (Cell, Light)>, span: Duration) {
        self.flash = Some(Flash { scene: scene.into_iter().collect(), until: self.now + span });
    }

    pub(super) fn flash_refusal(&mut self, squares: &[Square]) {
        let position = self.game.position();
        let king = position.board().king_of(position.turn()).filter(|_| squares.is_empty());
        self.flash(lit(squares.iter().copied().chain(king), WRONG), REFUSAL_TIME);
    }

    pub(super) fn flash_squares(
        &mut self,
        subjects: impl IntoIterator<Item = Square>,
        targets: impl IntoIterator<Item = Square>,
    ) {
        self.flash(lit(targets, POSSIBLE).chain(lit(subjects, PROPOSED)), SHOWING_TIME);
    }

    pub(super) fn flash_team(&mut self, side: Color) {
        self.flash(self.half(side, Effect::Steady), BRIEFLY);
    }

    pub(super) fn flash_welcome(&mut self) {
        self.flash(filled(CellSet::ALL, light(Colour::CYAN, Effect::Ripple)), REFUSAL_TIME);
    }

    pub(super) fn flash_start(&mut self) {
        self.flash(Color::ALL.map(|side| self.half(side, Effect::Ripple)).into_iter().flatten(), BRIEFLY);
    }

    pub(super) fn flash_farewell(&mut self) {
        self.flash(filled(CellSet::ALL, light(Colour::PURPLE, Effect::Fade)), BRIEFLY);
    }
}

fn question_lights(question: &Question) -> Scene {
    let Question::Slot(purpose, used) = question else {
        return lit(question.offers().iter().flat_map(|offer| <[Square; 2]>::from(ends(*offer))), PROPOSED).collect();
    };
    let first_free = (1..).find(|slot| !used.contains(slot)).filter(|_| *purpose == Purpose::Save);
    lit(used.iter().copied().filter_map(square_of_slot), POSSIBLE)
        .chain(lit(first_free.and_then(square_of_slot), PROPOSED))
        .collect()
}

fn trouble_lights(trouble: &Trouble) -> Scene {
    match *trouble {
        Trouble::Disorder { empty, extra } => filled(empty, WANTED).chain(filled(extra, WRONG)).collect(),
        Trouble::Position(ref board) => lit(board.occupied(), PROPOSED).collect(),
        Trouble::Remove(_) => filled(trouble.cells(), WRONG).collect(),
        Trouble::Put { .. } => filled(trouble.cells(), WANTED).collect(),
        Trouble::Result(_) | Trouble::Identify { .. } => filled(trouble.cells(), PROPOSED).collect(),
    }
}
