//! What the LEDs show. Meanings differ in their effect as well as their colour, for players who are colour-blind.

use std::time::Duration;

use cyberchess_table::{Colour, Effect, Light, Scene};
use shakmaty::attacks::between;
use shakmaty::{Move, Position, Square};

use super::Session;
use crate::logistics::cell_of;
use crate::rules::ends;

const LAST_MOVE: Light = Light { colour: Colour::WHITE, effect: Effect::Steady };
const ATTACKER: Light = Light { colour: Colour::ORANGE, effect: Effect::Pulse };
const ATTACK_LINE: Light = Light { colour: Colour::ORANGE, effect: Effect::Steady };
const WRONG: Light = Light { colour: Colour::RED, effect: Effect::Blink };
const PROPOSED: Light = Light { colour: Colour::CYAN, effect: Effect::Pulse };
const POSSIBLE: Light = Light { colour: Colour::CYAN, effect: Effect::Steady };

const REFUSAL_TIME: Duration = Duration::from_secs(3);
const SHOWING_TIME: Duration = Duration::from_secs(10);

/// Lights that show for a while on top of the others.
pub struct Flash {
    scene: Scene,
    pub until: Duration,
}

fn lit(
    squares: impl IntoIterator<Item = Square>,
    light: Light,
) -> impl Iterator<Item = (cyberchess_table::Cell, Light)> {
    squares.into_iter().map(move |square| (cell_of(square), light))
}

impl Session {
    /// The scene for the present state. Later layers cover earlier ones.
    pub fn scene(&self) -> Scene {
        let position = self.game.position();
        let mut scene = Scene::new();
        if let Some(last) = self.game.played().last() {
            scene.extend(lit(<[Square; 2]>::from(ends(last.chosen)), LAST_MOVE));
        }
        for (attacker, king) in itertools::iproduct!(position.checkers(), position.board().king_of(position.turn())) {
            scene.extend(lit(between(attacker, king).with(king), ATTACK_LINE).chain(lit([attacker], ATTACKER)));
        }
        for offer in self.question.iter().flat_map(|question| question.offers()) {
            scene.extend(lit(<[Square; 2]>::from(ends(*offer)), PROPOSED));
        }
        scene.extend(self.flash.iter().flat_map(|flash| flash.scene.clone()));
        scene
    }

    pub(super) fn flash_refusal(&mut self, squares: &[Square]) {
        let position = self.game.position();
        let king = position.board().king_of(position.turn()).filter(|_| squares.is_empty());
        self.flash = Some(Flash {
            scene: lit(squares.iter().copied().chain(king), WRONG).collect(),
            until: self.now + REFUSAL_TIME,
        });
    }

    pub(super) fn flash_moves(&mut self, from: Square, moves: &[Move]) {
        let targets = lit(moves.iter().map(|possible| ends(*possible).1), POSSIBLE);
        self.flash =
            Some(Flash { scene: targets.chain(lit([from], PROPOSED)).collect(), until: self.now + SHOWING_TIME });
    }
}
