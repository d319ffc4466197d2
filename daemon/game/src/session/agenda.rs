//! Several commands from one sentence. They are carried out in order, or none is if one would be refused.

use std::collections::VecDeque;

use super::owners::{Core, Outcome};
use super::{answers, commands};
use crate::command::Command;
use crate::io::Origin;
use crate::message::Refusal;
use crate::prompt::Question;

/// What is left of a sentence.
#[derive(Clone)]
pub struct Agenda {
    origin: Origin,
    rest: VecDeque<Command>,
    stage: Stage,
}

#[derive(Clone, PartialEq)]
enum Stage {
    /// A command has been obeyed, and the files or the coach may still be at work on it. This question was open before.
    Obeyed(Option<Question>),
    /// It has raised this question, and the rest depends on a yes.
    Asked(Question),
}

pub fn carry_out(core: &mut Core, commands: Vec<Command>) -> Outcome {
    let mut rest = VecDeque::from(commands);
    // A stop does not depend on what else was said.
    if rest.contains(&Command::Stop) {
        commands::obey(core, Command::Stop)?;
        rest.retain(|command| *command != Command::Stop);
    }
    core.agenda = Some(Agenda { origin: core.people.origin, rest, stage: Stage::Obeyed(open_question(core)) });
    rehearse(core.clone()).inspect_err(|_| core.agenda = None)?;
    go_on(core)
}

/// Has a command follow if the open question is answered with a yes.
pub fn after_consent(core: &mut Core, command: Command) {
    let origin = core.people.origin;
    core.agenda =
        open_question(core).map(|asked| Agenda { origin, rest: [command].into(), stage: Stage::Asked(asked) });
}

/// Tries the commands on a copy, as if every question were answered with a yes.
fn rehearse(mut copy: Core) -> Outcome {
    while let Some(command) = obey_next(&mut copy)? {
        // There is no telling what the files will put on the board.
        if copy.out.awaits_files() && !matches!(command, Command::Save(_) | Command::Pause) {
            break;
        }
        if let Some(question) = new_question(&copy) {
            let was_over = copy.line().ending.is_some();
            answers::answer_question(&mut copy, question, Command::Yes)?;
            // The rest would be refused for an ending that has not come about.
            if !was_over && copy.line().ending.is_some() {
                return rehearse(copy).map_err(|_| Refusal::NotAfterTheEnd);
            }
        }
    }
    Ok(())
}

/// Whether a command would do nothing yet but ask for a yes. Only such a one may be tried on a guess.
pub fn only_asks(core: &Core, command: Command) -> bool {
    let mut copy = core.clone();
    let is_obeyed = commands::obey(&mut copy, command).is_ok();
    let asked = open_question(&copy).filter(|asked| Some(asked) != open_question(core).as_ref());
    is_obeyed && matches!(asked, Some(Question::Consent { .. } | Question::NewGame | Question::Claim(_)))
}

/// Obeys as much of the sentence as need not wait.
pub fn go_on(core: &mut Core) -> Outcome {
    while let Some(agenda) = &core.agenda {
        if let Stage::Asked(asked) = &agenda.stage {
            if !core.dialogue.prompts().questions().any(|open| open == asked) {
                core.agenda = None;
            }
            break;
        }
        if core.out.awaits_files() || core.engine.is_cautioning() {
            break;
        }
        match new_question(core).zip(core.agenda.as_mut()) {
            Some((asked, agenda)) => agenda.stage = Stage::Asked(asked),
            None => _ = obey_next(core)?,
        }
    }
    Ok(())
}

/// Takes note that a question has been answered, and not with a no.
pub fn note_consent(core: &mut Core, question: &Question) {
    if let Some(agenda) = core.agenda.as_mut().filter(|agenda| agenda.stage == Stage::Asked(question.clone())) {
        agenda.stage = Stage::Obeyed(None);
    }
}

/// Drops the rest after a refusal, unless that was of someone's answer to its question.
pub fn note_refusal(core: &mut Core) {
    core.agenda.take_if(|agenda| matches!(agenda.stage, Stage::Obeyed(_)));
}

fn obey_next(core: &mut Core) -> Result<Option<Command>, Refusal> {
    let Some(mut agenda) = core.agenda.take() else { return Ok(None) };
    let Some(command) = agenda.rest.pop_front() else { return Ok(None) };
    core.people.origin = agenda.origin;
    agenda.stage = Stage::Obeyed(open_question(core));
    if matches!(command, Command::Move(_) | Command::MoveFor(..)) && agenda.rest.iter().any(|next| next.is_an_offer()) {
        // In "knight f3 and I offer a draw", the offer is from the side that has just moved.
        agenda.origin.side = agenda.origin.side.or(Some(core.mover()));
    }
    commands::obey(core, command)?;
    core.agenda = Some(agenda);
    Ok(Some(command))
}

/// The questions about the clock can be talked past, so nothing waits for them.
fn open_question(core: &Core) -> Option<Question> {
    core.dialogue.prompts().open_question().filter(|question| !matches!(question, Question::Clock(_))).cloned()
}

/// The question that the last command has raised.
fn new_question(core: &Core) -> Option<Question> {
    let Stage::Obeyed(before) = &core.agenda.as_ref()?.stage else { return None };
    open_question(core).filter(|question| Some(question) != before.as_ref())
}
