//! Help during play, which is given only when it is asked for, and what comes of the engine's answers.

use shakmaty::{Chess, Position};

use super::activities::require_coach;
use super::owners::{Core, Outcome};
use crate::activity::review;
use crate::coach::{self, Analysis, Evaluation, Gain, Report, Verdict};
use crate::command::Advice;
use crate::dialogue::Flash;
use crate::engine::{Errand, Study, Topic};
use crate::io::EngineAnswer;
use crate::message::{AdviceMessage, EngineMessage, Refusal};
use crate::prompt::Question;
use crate::rules::{Game, ends, survey};

pub fn consult(core: &mut Core, advice: Advice) -> Outcome {
    require_coach(core)?;
    let (game, mover, player) = (core.line().clone(), core.mover(), core.people.addressed());
    match advice {
        Advice::Rating => core.out.say(AdviceMessage::Rating(player, core.people.roster.progress(player))),
        Advice::Opening => core.out.say(AdviceMessage::Opening(core.coach.book()?.of(&game))),
        _ if game.ending.is_some() => return Err(Refusal::GameOver(game.turn())),
        Advice::Standing => return look_at(core, Topic::Standing, game),
        Advice::Threat => match survey::with_mover(game.position(), !mover) {
            Some(passed) => return look_at(core, Topic::Threat, Game::starting_at(passed)),
            None => core.say(AdviceMessage::Check(mover)),
        },
    }
    Ok(())
}

pub fn hint(core: &mut Core) -> Outcome {
    require_coach(core)?;
    core.require_turn()?;
    let Some(chosen) = core.coach.hinted_in(core.position()) else {
        return look_at(core, Topic::Hint, core.line().clone());
    };
    core.with_top(|top, cx| cx.hint_at(chosen, top.line().position()));
    Ok(())
}

/// Has the engine look at the last position of `game`.
fn look_at(core: &mut Core, topic: Topic, game: Game) -> Outcome {
    pursue(core, Box::new(Study { topic, analysis: Analysis::of_position(game) }))
}

fn pursue(core: &mut Core, study: Box<Study>) -> Outcome {
    let done = core.engine.pursue(study, core.stack.top().line().position(), &mut core.out);
    done.map_or(Ok(()), |study| act_on(core, &study))
}

pub fn follow_engine(core: &mut Core, id: u64, outcome: Result<EngineAnswer, String>) -> Outcome {
    let Some(errand) = core.engine.collect(id, core.stack.top().line().position()) else { return Ok(()) };
    if let Ok(answer) = &outcome {
        core.engine.forgive();
        core.people.engines_name = answer.name;
    }
    match (errand, outcome) {
        (Errand::Decide(decision), outcome) => core.with_game(|game, cx| game.hear_engine(decision, outcome, cx)),
        (Errand::Study(wanted, mut study), Ok(answer)) => {
            study.analysis.take(wanted, answer.evaluation);
            pursue(core, study)?;
        }
        (Errand::Study(_, study), Err(cause)) => {
            core.say(EngineMessage::Failed(cause));
            match study.topic {
                // A coach that fails must not keep anyone from moving.
                Topic::Caution(chosen) if core.awaits_a_person() => {
                    core.with_top(|top, cx| cx.accept_move(top, chosen))?
                }
                Topic::LastMove => core.with_top(|top, cx| top.take_verdict(None, cx)),
                _ => {}
            }
        }
    }
    Ok(())
}

fn act_on(core: &mut Core, study: &Study) -> Outcome {
    core.note_activity();
    let report = Report::of(&study.analysis);
    let last = report.moves.last();
    match study.topic {
        Topic::Review(players) => core.with_context(|cx| review::finish(report, players, cx)),
        Topic::Standing | Topic::Threat | Topic::Hint => tell(core, study),
        Topic::LastMove => core.with_top(|top, cx| top.take_verdict(last, cx)),
        Topic::Caution(_) if !core.awaits_a_person() => {}
        Topic::Caution(chosen) if last.is_some_and(|last| last.verdict == Some(Verdict::Blunder)) => {
            core.dialogue.set_heard_move(None);
            core.dialogue.ask(Question::Blunder(chosen));
        }
        Topic::Caution(chosen) => core.with_top(|top, cx| cx.accept_move(top, chosen))?,
    }
    Ok(())
}

/// Says what the engine has found in one position.
fn tell(core: &mut Core, Study { topic, analysis }: &Study) {
    let Some(found) = analysis.evaluation(analysis.game().played().len()) else { return };
    let position = analysis.game().position();
    match (topic, found.line.first(), coach::promise(position, found)) {
        (Topic::Hint, Some(best), _) => core.with_context(|cx| cx.hint_at(*best, position)),
        (Topic::Threat, Some(threat), Some(gain)) => {
            let (from, to) = ends(*threat);
            core.flash(Flash::Pointing { subjects: vec![from], targets: vec![to] });
            core.say(AdviceMessage::Threat(position.turn(), *threat, gain));
        }
        (Topic::Threat, ..) => core.say(AdviceMessage::NoThreat(position.turn())),
        (_, _, Some(Gain::Mate(moves))) => core.say(AdviceMessage::Mate(position.turn(), moves)),
        _ => core.say(whites_lead(position, found).map_or(AdviceMessage::NoScore, AdviceMessage::Lead)),
    }
}

fn whites_lead(position: &Chess, found: &Evaluation) -> Option<i32> {
    found.score.map(|score| position.turn().fold_wb(score, score.flipped()).lead())
}
