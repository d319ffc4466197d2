//! What comes of the engine's answers.

use super::owners::{Core, Outcome};
use super::{advice, exercises, lessons, moves};
use crate::coach::{Report, Verdict};
use crate::io::EngineAnswer;
use crate::play::{EngineDecision, Speaker, Study, Topic};
use crate::prompt::Question;
use crate::rules::{Ending, Reason};
use crate::wording::EngineMessage;

pub fn follow_engine(core: &mut Core, id: u64, outcome: Result<EngineAnswer, String>) -> Outcome {
    match core.play.hear_engine(id, outcome, &mut core.out) {
        Some(EngineDecision::Play(chosen)) => moves::carry_out(core, chosen),
        Some(EngineDecision::AcceptDraw) => {
            core.say(EngineMessage::AcceptsDraw);
            moves::end(core, Ending::without_winner(Reason::Agreement));
        }
        Some(EngineDecision::Report(study)) => act_on(core, &study)?,
        // A coach that fails must not keep anyone from moving.
        Some(EngineDecision::DoWithout(Topic::Caution(chosen))) => {
            core.play.require_turn(Speaker::Anyone)?;
            moves::accept(core, chosen)?;
        }
        Some(EngineDecision::DoWithout(Topic::Attempt)) => moves::take_back(core, 1),
        Some(EngineDecision::DoWithout(_)) | None => {}
    }
    Ok(())
}

fn act_on(core: &mut Core, study: &Study) -> Outcome {
    core.note_activity();
    let report = Report::of(&study.analysis);
    let faulted = report.moves.last().filter(|last| last.verdict.is_some());
    match study.topic {
        Topic::OwnGame | Topic::RecordedGame => lessons::finish(core, study.topic, report),
        Topic::Standing | Topic::Threat | Topic::Hint => advice::tell(core, study),
        Topic::Attempt if faulted.is_some() => exercises::reject(core, faulted),
        Topic::Attempt => exercises::solve(core),
        Topic::Caution(chosen) => {
            core.play.require_turn(Speaker::Anyone)?;
            if faulted.is_some_and(|faulted| faulted.verdict == Some(Verdict::Blunder)) {
                core.dialogue.set_heard_move(None);
                core.dialogue.ask(Question::Blunder(chosen));
            } else {
                moves::accept(core, chosen)?;
            }
        }
    }
    Ok(())
}
