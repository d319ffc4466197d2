//! Help during play, which is given only when it is asked for.

use shakmaty::{Chess, Move, Position};

use super::owners::{Core, Outcome};
use crate::coach::{self, Analysis, Evaluation, Gain};
use crate::dialogue::Flash;
use crate::play::{Speaker, Study, Topic};
use crate::rules::{Game, ends, survey};
use crate::wording::{AdviceMessage, Refusal};
use crate::words::Advice;

pub fn consult(core: &mut Core, advice: Advice) -> Outcome {
    core.play.require_coach()?;
    let (game, mover) = (core.play.game().clone(), core.play.mover());
    match advice {
        Advice::Rating => core.out.say(AdviceMessage::Rating(core.play.progress())),
        Advice::Opening => core.out.say(AdviceMessage::Opening(core.play.openings()?.of(&game))),
        _ if game.ending.is_some() => return Err(Refusal::GameOver(game.turn())),
        Advice::Standing => look_at(core, Topic::Standing, game),
        Advice::Threat => match survey::with_mover(game.position(), !mover) {
            Some(passed) => look_at(core, Topic::Threat, Game::starting_at(passed)),
            None => core.say(AdviceMessage::Check(mover)),
        },
    }
    Ok(())
}

/// Has the engine look at the last position of `game`.
fn look_at(core: &mut Core, topic: Topic, game: Game) {
    let study = Box::new(Study { topic, analysis: Analysis::of_position(game) });
    if let Some(done) = core.play.pursue(study, &mut core.out) {
        tell(core, &done);
    }
}

pub fn hint(core: &mut Core) -> Outcome {
    core.play.require_coach()?;
    core.play.require_turn(Speaker::Anyone)?;
    let of_puzzle = core.play.exercise().and_then(|exercise| exercise.next_in(core.play.game()));
    if let Ok(exercise) = core.play.exercise_mut() {
        exercise.slips += 1;
    }
    match of_puzzle.or(core.play.hinted()) {
        Some(chosen) => hint_at(core, chosen),
        None => look_at(core, Topic::Hint, core.play.game().clone()),
    }
    Ok(())
}

fn hint_at(core: &mut Core, chosen: Move) {
    let (from, to) = ends(chosen);
    let names_the_move = core.play.note_hint(chosen);
    core.flash(Flash::Pointing { subjects: vec![from], targets: Vec::from_iter(names_the_move.then_some(to)) });
    core.say(if names_the_move { AdviceMessage::Hint(chosen) } else { AdviceMessage::HintAtPiece(chosen) });
}

/// Says what the engine has found in one position.
pub fn tell(core: &mut Core, Study { topic, analysis }: &Study) {
    let Some(found) = analysis.evaluation(analysis.game().played().len()) else { return };
    let position = analysis.game().position();
    match (topic, found.line.first(), coach::promise(position, found)) {
        (Topic::Hint, Some(best), _) => hint_at(core, *best),
        (Topic::Threat, Some(threat), Some(gain)) => {
            let (from, to) = ends(*threat);
            core.flash(Flash::Pointing { subjects: vec![from], targets: vec![to] });
            core.say(AdviceMessage::Threat(position.turn(), *threat, gain));
        }
        (Topic::Threat, ..) => core.say(AdviceMessage::NoThreat(position.turn())),
        (_, _, Some(Gain::Mate(moves))) => core.say(AdviceMessage::Mate(position.turn(), moves)),
        _ => core.say(AdviceMessage::Lead(whites_lead(position, found))),
    }
}

fn whites_lead(position: &Chess, found: &Evaluation) -> i32 {
    position.turn().fold_wb(found.score, found.score.flipped()).lead()
}
