//! Lines of text, from a person or a program.

use super::owners::{Core, Outcome};
use super::{commands, hands, queries, rest};
use crate::command::Command;
use crate::message::Refusal;
use crate::prompt::Prompt;
use crate::words::{self, Suggestion, Understanding};

/// A line from someone who saw the position `fen`, or any if that is empty.
pub fn take(core: &mut Core, line: &str, fen: &str) -> Outcome {
    match understand(core, line) {
        Understanding::Sure(command) => {
            commands::require_current(core, fen, Some(command))?;
            commands::obey(core, command)
        }
        Understanding::Likely(command) if is_worth_trying(core, command) => {
            commands::require_current(core, fen, None)?;
            try_out(core, command)
        }
        other => {
            core.dialogue.prompts_mut().repeat();
            Err(not_understood(core, line, other))
        }
    }
}

fn understand(core: &Core, line: &str) -> Understanding {
    words::understand_among(line, &Vec::from_iter(core.people.roster.names()))
}

/// A move can be asked about. An answer among other words needs its question.
pub fn is_worth_trying(core: &Core, command: Command) -> bool {
    !command.is_answer() || core.dialogue.prompts().open().is_some_and(Prompt::expects_an_answer)
}

/// Acts on what was only likely meant.
pub fn try_out(core: &mut Core, command: Command) -> Outcome {
    let Command::Move(request) = command else { return commands::obey(core, command) };
    rest::wake(core);
    hands::finish(core);
    core.with_top(|top, cx| cx.request_move_in_doubt(top, request))
}

fn not_understood(core: &Core, line: &str, understanding: Understanding) -> Refusal {
    let suggestion = match understanding {
        Understanding::Remark => return Refusal::Remark,
        Understanding::Near(suggestion) => suggestion,
        _ => Suggestion::Move,
    };
    Refusal::NotUnderstood { line: Some(line.to_owned()), suggestion, example: queries::example(core) }
}

/// A program's move, which is never answered with a question.
pub fn move_without_asking(core: &mut Core, line: &str) -> Outcome {
    let request = match understand(core, line) {
        Understanding::Sure(Command::MoveFor(side, _)) if side != core.mover() => {
            return Err(Refusal::OutOfTurn(!side));
        }
        Understanding::Sure(Command::Move(request) | Command::Instead(request) | Command::MoveFor(_, request)) => {
            request
        }
        Understanding::Sure(_) => return Err(Refusal::NotAMove),
        other => return Err(not_understood(core, line, other)),
    };
    rest::wake(core);
    hands::finish(core);
    core.with_top(|top, cx| cx.request_move_at_once(top, request))
}
