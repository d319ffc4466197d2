//! Looks up and changes what the coach keeps.

use std::sync::Arc;

use shakmaty::{Move, Position};

use super::{Dictation, Mode, Play, Topic};
use crate::coach::{Judged, Opening, Openings, Progress, Puzzle, Report};
use crate::rules::Game;
use crate::wording::Refusal;

/// A moment of the last review.
pub struct Moment {
    /// Which it is, counted from 1, and of how many.
    pub place: (usize, usize),
    pub judged: Judged,
    pub puzzle: Puzzle,
}

impl Play {
    pub fn progress(&self) -> &Progress {
        &self.coach.progress
    }

    pub fn set_progress(&mut self, progress: Progress) {
        self.coach.progress = progress;
    }

    pub fn set_openings(&mut self, openings: Openings) {
        self.coach.openings = openings;
    }

    pub fn openings(&self) -> Result<&Openings, Refusal> {
        Some(&self.coach.openings).filter(|book| !book.is_empty()).ok_or(Refusal::NoOpenings)
    }

    /// The game, with its opening in its heading.
    pub fn game_with_opening(&self) -> Game {
        let mut game = self.game.clone();
        let named = self.coach.openings.of(&game).map(|Opening { eco, name, .. }| (eco.clone(), name.clone()));
        (game.heading.eco, game.heading.opening) = named.unzip();
        game
    }

    /// The game on the board as it would be reviewed, if there is one.
    pub fn game_to_review(&self) -> Option<(Topic, Game)> {
        let found = match &self.mode {
            Mode::Review(recorded) => (Topic::RecordedGame, Game::of_moves(self.game.start().clone(), &recorded.line)),
            Mode::Local | Mode::Online(_) => (Topic::OwnGame, self.game.clone()),
            Mode::Exercise(_) => return None,
        };
        Some(found).filter(|(_, game)| !game.played().is_empty())
    }

    pub fn report(&self) -> Option<&Arc<Report>> {
        self.coach.lesson.as_ref().map(|(report, _)| report)
    }

    pub fn keep_report(&mut self, report: Report, topic: Topic) {
        for judged in report.moments().into_iter().filter(|_| topic == Topic::OwnGame) {
            self.coach.progress.keep(Puzzle::from_mistake(judged, &report.game));
        }
        self.coach.lesson = Some((Arc::new(report), 0));
    }

    /// The next moment of the last review. After the last, they begin again.
    pub fn next_moment(&mut self) -> Option<Moment> {
        let (report, shown) = self.coach.lesson.as_mut()?;
        let moments = report.moments();
        let Some(&judged) = moments.get(*shown) else {
            *shown = 0;
            return None;
        };
        *shown += 1;
        let puzzle = Puzzle::from_mistake(judged, &report.game);
        Some(Moment { place: (*shown, moments.len()), judged: judged.clone(), puzzle })
    }

    /// The move that has been hinted at in this position.
    pub fn hinted(&self) -> Option<Move> {
        self.coach.hinted.as_ref().filter(|(position, _)| position == self.position()).map(|(_, chosen)| *chosen)
    }

    /// Returns whether to name the move, and not just its piece. With a piece that has one move, that is all the same.
    pub fn note_hint(&mut self, chosen: Move) -> bool {
        let options = self.position().legal_moves().iter().filter(|legal| legal.from() == chosen.from()).count();
        let names_the_move = self.hinted().is_some() || options == 1;
        self.coach.hinted = Some((self.position().clone(), chosen));
        names_the_move
    }

    pub fn is_dictating(&self) -> bool {
        self.coach.dictation.is_some()
    }

    pub fn dictation(&mut self) -> Result<&mut Dictation, Refusal> {
        self.coach.dictation.as_mut().ok_or(Refusal::NotDictating)
    }

    pub fn set_dictation(&mut self, dictation: Option<Dictation>) {
        self.coach.dictation = dictation;
    }
}
