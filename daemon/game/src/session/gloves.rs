//! Play by glove: tilt moves a cursor over the squares or through a menu, and a pinch picks up, puts down or chooses.

use cyberchess_table::Gesture;
use shakmaty::{ByColor, Color, File, Position, Rank, Square};

use super::menu::{Chooser, Entry, Menu};
use super::{Answer, Importance, Session};
use crate::wording;

#[derive(Default)]
pub struct Gloves {
    /// A player has a cursor from the first gesture on.
    pub cursors: ByColor<Option<Square>>,
    /// The piece that the mover has picked up.
    pub held: Option<Square>,
}

/// The square one step away, as `side` sees the board, or the same one at the edge.
fn stepped(square: Square, gesture: Gesture, side: Color) -> Square {
    let (files, ranks) = match gesture {
        Gesture::Left => (-1, 0),
        Gesture::Right => (1, 0),
        Gesture::Forward => (0, 1),
        _ => (0, -1),
    };
    let sign = side.fold_wb(1, -1);
    let next = square.file().offset(sign * files).zip(square.rank().offset(sign * ranks));
    next.map_or(square, |(file, rank)| Square::from_coords(file, rank))
}

impl Session {
    pub(super) fn follow_glove(&mut self, glove: Color, gesture: Gesture) -> Answer {
        // A player who is alone may wear either glove.
        let side = self.lone_side().unwrap_or(glove);
        let in_menu = matches!(self.menu, Some(Menu { chooser: Chooser::Glove(own), .. }) if own == side);
        match gesture {
            _ if self.gantry.is_lent() => return Ok(()),
            Gesture::Rest => self.reply("The glove has its new rest position."),
            Gesture::Pinch if self.asleep => self.wake_and_greet(),
            _ if self.asleep => return Ok(()),
            Gesture::Pinch if in_menu => self.choose_by_glove(side)?,
            step if in_menu => self.step_through_menu(matches!(step, Gesture::Right | Gesture::Back)),
            _ if self.is_asked(side) => self.open_by_glove(self.main_entries(), side),
            _ if self.require_turn().is_ok() && self.game.position().turn() == side => self.point(side, gesture)?,
            Gesture::Pinch if self.require_game().is_err() => self.open_by_glove(self.main_entries(), side),
            Gesture::Pinch if self.menu.is_none() => self.open_by_glove(self.command_entries(), side),
            // The hand of a player who waits may do as it likes.
            _ => return Ok(()),
        }
        self.last_activity = self.now;
        Ok(())
    }

    fn is_asked(&self, side: Color) -> bool {
        !self.asleep && !self.replies().is_empty() && self.require_addressee(Some(side)).is_ok()
    }

    fn open_by_glove(&mut self, entries: Vec<Entry>, side: Color) {
        self.open_menu(entries, Chooser::Glove(side));
        self.offer_entry();
        self.renew_patience();
    }

    fn step_through_menu(&mut self, onward: bool) {
        self.menu.iter_mut().for_each(|menu| menu.place += if onward { 1 } else { menu.entries.len() - 1 });
        self.offer_entry();
        self.renew_patience();
    }

    fn choose_by_glove(&mut self, side: Color) -> Answer {
        let entry = self.menu.take().map_or(Entry::Leave, |menu| menu.entry().clone());
        if let Some(entries) = self.select(entry, Some(side))? {
            self.open_by_glove(entries, side);
        }
        Ok(())
    }

    fn point(&mut self, side: Color, gesture: Gesture) -> Answer {
        self.menu = None;
        let home = Square::from_coords(File::E, side.relative_rank(Rank::Second));
        let cursor = self.gloves.cursors.get_mut(side).get_or_insert(home);
        if gesture != Gesture::Pinch {
            let before = std::mem::replace(cursor, stepped(*cursor, gesture, side));
            if let Some(at) = Some(*cursor).filter(|at| *at != before) {
                self.name_square(at);
            }
            return Ok(());
        }
        let at = *cursor;
        match self.gloves.held.take() {
            Some(from) if from == at => self.reply("Put back."),
            Some(from) => self.move_between(from, at)?,
            None if self.game.position().us().contains(at) => {
                self.gloves.held = Some(at);
                self.show_moves(at)?;
                self.flash = None;
            }
            None => self.open_by_glove(self.command_entries(), side),
        }
        Ok(())
    }

    fn name_square(&mut self, square: Square) {
        let piece = self.game.position().board().piece_at(square).map(|piece| format!(", {}", wording::piece(piece)));
        self.say(Importance::Urgent, format!("{}{}.", self.spelling().square(square), piece.unwrap_or_default()));
    }
}
