//! Decides from a recogniser's scores whether to act, to ask, or to let an utterance pass.

use cyberchess_game::rules::Resolution;
use cyberchess_game::session::Heard;
use cyberchess_game::words::{self, Command};
use shakmaty::Chess;

use crate::Verdict;
use crate::recogniser::{Guess, Reading};

// How badly a phrase may fit, in nats a second.
const SURE_WITHIN: f32 = 400.0;
const TALK_BEYOND: f32 = 500.0;
/// How much better an illegal reading must fit than the best legal one to be believed.
const CLEARLY_ILLEGAL: f32 = 60.0;

pub fn judge(reading: &Reading, seconds: f32, position: &Chess) -> Verdict {
    let [expected, wider] = &reading.guesses[..] else { return Verdict::default() };
    let misfit = |guess: &Guess| -guess.score / seconds;
    let meaning = |guess: &Guess| match words::parse(&guess.words) {
        Some(Command::Move(request)) => Ok(request.resolve(position)),
        other => Err(other),
    };
    let illegal =
        matches!(meaning(wider), Ok(Resolution::Illegal(_))) && misfit(wider) + CLEARLY_ILLEGAL < misfit(expected);
    let best = if illegal { wider } else { expected };
    let sure = misfit(best) < SURE_WITHIN && meaning(best) == meaning(wider);
    let heard = match meaning(best) {
        _ if sure => words::parse(&best.words).map(Heard::Sure),
        _ if misfit(best) > TALK_BEYOND => None,
        Ok(Resolution::Legal(chosen)) => Some(Heard::Unsure(vec![chosen])),
        Ok(_) => Some(Heard::Unclear),
        // A wrong "no" costs nothing but saying the move again.
        Err(command) => command.filter(|command| *command == Command::No).map(Heard::Sure),
    };
    Verdict { heard, words: best.words.clone() }
}
