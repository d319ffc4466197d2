//! The ways out of trouble that need no hand.

use cyberchess_table::CellSet;
use itertools::Itertools;
use shakmaty::{Board, Position, Square};

use super::questions::Question;
use super::trouble::{MOST_SUSPECTS, Trouble};
use super::{Answer, Effect, Refusal, Session};
use crate::logistics::{Layout, cell_of};
use crate::words::Command;

impl Session {
    /// `None` if the trouble is not what `answer` is about.
    pub(super) fn answer_trouble(&mut self, answer: Command) -> Option<Answer> {
        match (self.trouble.clone()?, answer) {
            (Trouble::Position(board), Command::Yes) => self.adopt_position(&board),
            (Trouble::Result(ending), Command::Yes) => {
                self.trouble = None;
                self.end(ending);
            }
            (Trouble::Identify { cell, piece }, Command::Yes) => {
                self.porter.layout.put(cell, Some(piece));
                self.name_last_stranger();
            }
            (guess @ (Trouble::Position(_) | Trouble::Result(_) | Trouble::Identify { .. }), Command::No) => {
                self.watch.denied.push(guess);
            }
            (trouble, _) if self.open.is_none() => return Some(Err(Refusal::not_now(self.describe(&trouble)))),
            _ => return None,
        }
        self.examine_at(self.now);
        Some(Ok(()))
    }

    fn name_last_stranger(&mut self) {
        let layout = &mut self.porter.layout;
        if let ([cell], [piece]) = (&layout.strangers().iter().collect_vec()[..], &layout.missing()[..]) {
            layout.put(*cell, Some(*piece));
        }
    }

    fn adopt_position(&mut self, board: &Board) {
        let (sensed, before) = (self.sensed(), self.porter.layout.clone());
        let shown = Layout::showing(board).unwrap_or(Layout::EMPTY);
        let mut layout: Layout = shown.pieces().filter(|(cell, _)| cell.is_square()).collect();
        for cell in (sensed - CellSet::SQUARES).iter() {
            match before.at(cell).filter(|piece| layout.missing().contains(piece)) {
                None => layout.put_stranger(cell),
                known => layout.put(cell, known),
            }
        }
        self.porter.layout = layout;
        self.porter.drop_goals();
        self.watch.touches.clear();
        if board != self.game.position().board() {
            // The pieces were set up for a new game, which the gantry should not undo unasked.
            self.trouble = None;
            self.ask(if self.game.is_under_way() { Question::Resume } else { Question::NewGame { asked: None } });
        }
    }

    /// Takes the pieces as they stand, and has the gantry set the game up from there.
    pub(super) fn fix_table(&mut self) -> Answer {
        if self.gantry.given_up {
            self.gantry.restart();
        } else if self.trouble.as_ref().is_some_and(Trouble::is_chore) || self.gantry.is_halted() {
            return self.go_on();
        } else if self.trouble.take().is_none() {
            return Err(Refusal::not_now(format!("Nothing is out of place. {}", self.whose_move())));
        } else if self.porter.under_way().is_some() {
            // The gantry's own piece comes first. What is wrong after that is announced again.
            self.watch.touches.clear();
        } else {
            self.follow_hands(CellSet::ALL);
        }
        self.reply("I will put the pieces right.");
        self.aim_for_position();
        self.examine_at(self.now);
        Ok(())
    }

    pub(super) fn play_on(&mut self) -> Answer {
        let few_lacking = self.porter.layout.lacking_for(self.game.position().board()).len() <= MOST_SUSPECTS;
        let forgone = match self.trouble.take() {
            Some(Trouble::Put { piece, .. }) if few_lacking => vec![piece],
            Some(Trouble::Disorder { empty, extra })
                if extra.is_empty() && empty.len() <= MOST_SUSPECTS && self.porter.under_way().is_none() =>
            {
                let gone = empty.iter().filter_map(|cell| self.porter.layout.at(cell)).collect();
                self.follow_hands(CellSet::ALL);
                self.aim_for_position();
                gone
            }
            None if !self.gantry.needs_help() => {
                return Err(Refusal::not_now(format!("Nothing is halted. {}", self.whose_move())));
            }
            _ => {
                self.gantry.given_up = true;
                self.watch.touches.clear();
                self.reply(format!(
                    "We play on by voice, and the pieces stay still until you say \"fix it\". {}",
                    self.whose_move()
                ));
                return Ok(());
            }
        };
        self.watch.forgone.extend(forgone);
        self.reply(format!("We play on without it. {}", self.whose_move()));
        self.examine_at(self.now);
        Ok(())
    }

    pub(super) fn ignore(&mut self, square: Square) {
        let cell = cell_of(square);
        // The piece that was asked for is there, and its reed does not show it.
        match self.trouble {
            Some(Trouble::Put { cell: wanted, piece }) if wanted == cell => self.porter.layout.put(cell, Some(piece)),
            _ if self.porter.layout.strangers().contains(cell) => self.porter.layout.put(cell, None),
            _ => {}
        }
        self.watch.ignored = self.watch.ignored.with(cell);
        let name = self.spelling().square(square);
        self.reply(format!("I will ignore the sensor on {name} until you say \"ignore nothing\"."));
        self.examine_at(self.now);
    }

    pub(super) fn ignore_nothing(&mut self) {
        self.watch.ignored = CellSet::EMPTY;
        self.reply("I am reading all the sensors again.");
        self.examine_at(self.now);
    }

    pub(super) fn let_feel(&mut self) {
        self.effects.push(Effect::Stop);
        if self.gantry.is_working() {
            self.gantry.hold();
        }
        self.watch.feeling = true;
        self.reply("Go ahead. Nothing will move or count until you say \"done\".");
    }

    pub(super) fn stop_feeling(&mut self) {
        self.watch.feeling = false;
        self.watch.touches.clear();
        self.examine_at(self.now);
    }
}
