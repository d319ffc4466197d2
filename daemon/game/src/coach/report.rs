//! What a finished analysis comes to: each move's verdict, each side's accuracy, and the moments that decided the game.

use itertools::Itertools;
use serde::Serialize;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::judging::{game_accuracy, move_accuracy, weights};
use super::{Analysis, Evaluation, Reason, Score, Verdict, reasons};
use crate::rules::{self, Game};

/// More would be too many to take in by ear.
const MOST_MOMENTS: usize = 5;
/// White's lead in the standard position, whatever an engine makes of it.
const FIRST_MOVE: Score = Score::Lead(15);

/// One move, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// Its place in the game, counted from 0.
    pub ply: usize,
    /// Where it was played.
    pub position: Chess,
    /// The move.
    pub played: Move,
    /// How its player stood, and how the engine would have gone on.
    pub before: Evaluation,
    /// How its player stands after it, if the engine has said.
    pub after: Option<Score>,
    /// What is wrong with it, if anything is.
    pub verdict: Option<Verdict>,
    /// Why, if that can be shown.
    pub reason: Option<Reason>,
}

/// A judged move, for programs.
#[derive(Serialize)]
#[expect(missing_docs, reason = "the manual describes the fields")]
pub struct Line {
    pub ply: usize,
    pub san: String,
    pub uci: String,
    pub fen: String,
    pub best: Option<String>,
    pub verdict: Option<Verdict>,
    pub chances: Option<f64>,
    pub reason: Option<String>,
}

impl Judged {
    /// Who made it.
    pub fn mover(&self) -> Color {
        self.position.turn()
    }

    /// How White stands after it.
    pub fn for_white(&self) -> Option<Score> {
        self.after.map(|after| self.mover().fold_wb(after, after.flipped()))
    }

    fn score_before(&self) -> Option<Score> {
        let is_the_first = self.ply == 0 && self.position == Chess::default();
        self.before.score.map(|score| if is_the_first { FIRST_MOVE } else { score })
    }

    /// The points of its player's chances that it cost, if that is known. The engine's own choice costs nothing, whatever
    /// it thinks one ply later.
    fn lost(&self) -> Option<f32> {
        let (before, after) = self.score_before().zip(self.after)?;
        Some(if self.before.line.first() == Some(&self.played) { 0.0 } else { before.chances() - after.chances() })
    }
}

/// A game, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// The game.
    pub game: Game,
    /// Its moves.
    pub moves: Vec<Judged>,
}

impl Report {
    /// What an analysis has found.
    pub fn of(analysis: &Analysis) -> Self {
        let game = analysis.game();
        let judge = |ply| {
            let (before, after) = analysis.evaluation(ply).zip(analysis.evaluation(ply + 1))?;
            let (position, played, verdict) =
                (game.position_after(ply), game.played()[ply].chosen, analysis.verdict(ply));
            let reason = verdict.and_then(|_| reasons::against(played, position, before, after));
            let (position, before, after) = (position.clone(), before.clone(), after.score.map(Score::flipped));
            Some(Judged { ply, position, played, before, after, verdict, reason })
        };
        Self { game: game.clone(), moves: analysis.plies().filter_map(judge).collect() }
    }

    /// In per cent, for each side with a move that could be judged.
    pub fn accuracy(&self) -> ByColor<Option<u8>> {
        let costs = self.moves.iter().filter_map(|judged| Some((judged, judged.lost()?))).collect_vec();
        let at_first = costs
            .first()
            .and_then(|(first, _)| first.score_before().map(|before| first.mover().fold_wb(before, before.flipped())));
        let scores = at_first.into_iter().chain(costs.iter().filter_map(|(judged, _)| judged.for_white()));
        let weights = weights(&scores.map(Score::chances).collect_vec());
        ByColor::new_with(|side| {
            let own = costs.iter().zip(&weights).filter(|((judged, _), _)| judged.mover() == side);
            let moves = own.map(|((_, lost), weight)| (move_accuracy(*lost), *weight)).collect_vec();
            game_accuracy(&moves).map(|accuracy| accuracy.round() as u8)
        })
    }

    /// How many of a side's moves have that verdict.
    pub fn count(&self, side: Color, verdict: Verdict) -> usize {
        self.moves.iter().filter(|judged| judged.mover() == side && judged.verdict == Some(verdict)).count()
    }

    /// The costliest mistakes and blunders, in the order of the game. Where one side alone had a person at the board,
    /// they are that side's.
    pub fn moments(&self) -> Vec<&Judged> {
        let own = self.game.heading.lone_person();
        let is_telling = |judged: &&Judged| {
            judged.verdict >= Some(Verdict::Mistake) && own.is_none_or(|side| side == judged.mover())
        };
        let cost = |judged: &Judged| judged.lost().unwrap_or_default();
        let costliest = self.moves.iter().filter(is_telling).sorted_by(|a, b| cost(b).total_cmp(&cost(a)));
        costliest.take(MOST_MOMENTS).sorted_by_key(|judged| judged.ply).collect()
    }

    /// Each move for programs, with its reason in the `words` that it is given.
    pub fn lines(&self, words: impl Fn(&Judged) -> Option<String>) -> Vec<Line> {
        let line = |judged: &Judged| Line {
            ply: judged.ply + 1,
            san: self.game.played()[judged.ply].san.to_string(),
            uci: rules::uci(judged.played),
            fen: rules::fen(&self.game.played()[judged.ply].after),
            best: judged.before.line.first().copied().map(rules::uci),
            verdict: judged.verdict,
            chances: judged.for_white().map(|score| (f64::from(score.chances()) * 10.0).round() / 10.0),
            reason: words(judged),
        };
        self.moves.iter().map(line).collect()
    }
}
