//! A recorded game, which is stepped through or plays by itself.

use std::time::Duration;

use shakmaty::Move;

use super::{Answer, Refusal, Session};

/// How long the pieces stand between two moves.
const PAUSE: Duration = Duration::from_millis(1_500);

pub struct Review {
    /// The whole main line.
    pub line: Vec<Move>,
    pub is_running: bool,
}

impl Session {
    fn review(&mut self) -> Result<&mut Review, Refusal> {
        self.review.as_mut().ok_or_else(|| Refusal::not_now("No recorded game is being shown."))
    }

    pub(super) fn run_review(&mut self, is_running: bool) -> Answer {
        self.review()?.is_running = is_running;
        self.reply(if is_running {
            "Playing the game through."
        } else {
            "Paused. Say next, back, continue or play from here."
        });
        Ok(())
    }

    pub(super) fn step_forward(&mut self) -> Answer {
        let (ply, review) = (self.game.played().len(), self.review()?);
        let next = review.line.get(ply).copied();
        review.is_running &= next.is_some();
        self.accept_move(next.ok_or_else(|| Refusal::not_now("That was the last move."))?)
    }

    pub(super) fn step_back(&mut self) -> Answer {
        self.review()?.is_running = false;
        if self.game.played().is_empty() {
            return Err(Refusal::not_now("This is the first position."));
        }
        self.take_back(1);
        Ok(())
    }

    pub(super) fn play_from_here(&mut self) -> Answer {
        self.review()?;
        self.review = None;
        self.reply(format!("The game is yours. {}", self.whose_move()));
        Ok(())
    }

    /// When the next move is due.
    pub(super) fn review_deadline(&self) -> Option<Duration> {
        let is_free = self.table_is_ready() && !self.gantry.is_working() && !self.asleep && !self.watch.feeling;
        self.review.as_ref().filter(|review| review.is_running && is_free).map(|_| self.last_activity + PAUSE)
    }
}
