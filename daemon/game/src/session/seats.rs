//! Who plays each side: someone at the board, the engine, or someone far away.

use itertools::Itertools;
use shakmaty::{Color, Position};

use super::questions::Question;
use super::{Answer, Refusal, Session};
use crate::clock::TimeControl;
use crate::settings::{LEVELS, Player};
use crate::wording::side;
use crate::words::Seating;

impl Session {
    pub(super) fn is_engine(&self, side: Color) -> bool {
        self.online.game.is_none() && self.review.is_none() && self.settings.player(side) == Player::Engine
    }

    /// Whether someone at the board plays that side.
    pub(super) fn is_here(&self, side: Color) -> bool {
        self.online.game.as_ref().map_or(!self.is_engine(side), |game| game.side() == side)
    }

    /// The one side that is played at the board, unless both or neither are.
    pub(super) fn lone_side(&self) -> Option<Color> {
        Color::ALL.into_iter().filter(|side| self.is_here(*side)).exactly_one().ok()
    }

    pub(super) fn are_both_here(&self) -> bool {
        Color::ALL.into_iter().all(|side| self.is_here(side))
    }

    /// Fails if the open question is for the other player.
    pub(super) fn require_addressee(&self, by: Option<Color>) -> Answer {
        let question = self.question().filter(|_| self.trouble.is_none() && self.are_both_here());
        match question.and_then(|question| question.addressee(self.game.position().turn())).zip(by) {
            Some((asked, by)) if asked != by => {
                Err(Refusal::not_now(format!("That is for {} to answer.", side(asked))))
            }
            _ => Ok(()),
        }
    }

    /// Who must agree to a wish. An engine grants it, so then the speaker confirms that it was meant.
    pub(super) fn consenting(&self, speaker: Color) -> Color {
        if self.is_here(!speaker) { !speaker } else { speaker }
    }

    pub(super) fn require_turn(&self) -> Answer {
        self.require_game()?;
        self.is_here(self.game.position().turn()).then_some(()).ok_or_else(|| self.out_of_turn())
    }

    pub(super) fn out_of_turn(&self) -> Refusal {
        Refusal::not_now(format!("It is {}'s turn, which is not yours.", side(self.game.position().turn())))
    }

    pub(super) fn seat_engine(&mut self, seating: Seating, level: Option<u16>, speaker: Color) -> Answer {
        self.require_offline()?;
        if level.is_some_and(|level| !LEVELS.contains(&level)) {
            return Err(Refusal::not_now(format!("The levels are {} to {}.", LEVELS.start(), LEVELS.end())));
        }
        let is_seated = |side| self.settings.player(side) == Player::Engine;
        let human = if self.game.ending.is_some() { Color::White } else { speaker };
        let sides = [Color::White, Color::Black].into_iter().filter(|side| match seating {
            Seating::Opponent if Color::ALL.into_iter().any(is_seated) => is_seated(*side),
            Seating::Opponent => *side != human,
            Seating::Only(only) => *side == only,
            Seating::Both => true,
            Seating::Neither => false,
        });
        let (sides, spoken) = (sides.collect_vec(), &mut self.settings.spoken);
        let player = |side| Some(if sides.contains(&side) { Player::Engine } else { Player::Human });
        (spoken.white, spoken.black, spoken.level) =
            (player(Color::White), player(Color::Black), level.or(spoken.level));
        self.engine.forgive();
        self.reply(match sides.iter().map(|seat| side(*seat)).join(" and ") {
            nobody if nobody.is_empty() => "The computer no longer plays.".into(),
            sides => format!("The computer plays {sides}, at level {}.", self.settings.level()),
        });
        match self.question() {
            _ if sides.is_empty() => {}
            Some(Question::Clock) => self.choose_clock(TimeControl::None)?,
            Some(Question::NewGame { asked: None }) => self.begin_at_once(Default::default())?,
            _ => {}
        }
        Ok(())
    }
}
