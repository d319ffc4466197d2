//! What is made of words, whether they were typed or heard.

use itertools::Itertools;

use super::owners::{Core, Outcome};
use super::{agenda, commands, hands, hearing, queries, rest};
use crate::command::Command;
use crate::message::{GameMessage, Refusal};
use crate::words::{self, Beginning, Doubt, Expectation, Suggestion, Understanding};

/// A line from someone who saw the position `fen`, or any if that is empty.
pub fn take(core: &mut Core, line: &str, fen: &str) -> Outcome {
    let beginning = core.dialogue.beginning_by(core.people.origin.source);
    let understanding = words::understand(line, &Expectation { beginning, ..hearing::expectation(core) });
    match &understanding {
        Understanding::Sure(command) => commands::require_current(core, fen, Some(*command))?,
        Understanding::Several(all) if all[0] == Command::Stop => {
            commands::require_current(core, fen, None).or_else(|_| commands::obey(core, Command::Stop))?
        }
        Understanding::Remark | Understanding::Nothing(_) => {}
        _ => commands::require_current(core, fen, None)?,
    }
    follow(core, understanding, Some(line))
}

/// Acts on all of it, asks about it, waits for more, or says why not. `typed` is the line, if it can be quoted.
pub fn follow(core: &mut Core, understanding: Understanding, typed: Option<&str>) -> Outcome {
    let outcome = act_on(core, understanding, typed);
    // After a list of one piece's moves, a bare square is for that piece.
    if let Err(Refusal::Ambiguous(moves)) = &outcome
        && let Ok(role) = moves.iter().map(|offer| offer.role()).all_equal_value()
    {
        core.dialogue.hold_in_silence(Beginning::of_piece(role), core.people.origin.source, core.out.now);
    }
    outcome
}

fn act_on(core: &mut Core, understanding: Understanding, typed: Option<&str>) -> Outcome {
    let is_whole =
        matches!(understanding, Understanding::Sure(_) | Understanding::Several(_) | Understanding::Either(_));
    let was_begun = is_whole && understanding != Understanding::Sure(Command::Wait) && core.dialogue.drop_beginning();
    let is_asking = core.dialogue.prompts().open().is_some();
    match understanding {
        Understanding::Sure(Command::No) if is_asking => commands::obey(core, Command::No)?,
        Understanding::Sure(Command::No | Command::Cancel | Command::Wrong) if was_begun => {
            core.say(GameMessage::Declined(core.turn()));
            core.dialogue.prompts_mut().repeat();
        }
        Understanding::Sure(command) => commands::obey(core, command)?,
        Understanding::Several(commands) => agenda::carry_out(core, commands)?,
        Understanding::Begun(beginning) => {
            rest::wake(core);
            core.dialogue.hold_beginning(beginning, core.people.origin.source, core.out.now);
        }
        Understanding::Either(moves) => {
            prepare_for_a_move(core);
            core.with_top(|top, cx| cx.ask_which(top, moves))?;
        }
        Understanding::Partly(Doubt { guess: Some(guess), unknown, .. }) if is_worth_asking(core, guess) => {
            ask_about(core, guess, unknown)?;
        }
        other => {
            core.dialogue.prompts_mut().repeat();
            return Err(not_understood(core, other, typed));
        }
    }
    Ok(())
}

fn is_worth_asking(core: &Core, guess: Command) -> bool {
    match guess.in_turn_of(core.mover()) {
        Command::Move(request) | Command::Instead(request) => !core.line().resolve(request).moves().is_empty(),
        _ => agenda::only_asks(core, guess),
    }
}

fn ask_about(core: &mut Core, guess: Command, unknown: Vec<String>) -> Outcome {
    core.dialogue.drop_beginning();
    if !unknown.is_empty() {
        core.say(GameMessage::UnknownWords(unknown));
    }
    let Some(request) = guess.request() else { return commands::obey(core, guess) };
    prepare_for_a_move(core);
    core.with_top(|top, cx| cx.request_move_in_doubt(top, request))
}

fn prepare_for_a_move(core: &mut Core) {
    rest::wake(core);
    hands::finish(core);
}

fn not_understood(core: &Core, understanding: Understanding, typed: Option<&str>) -> Refusal {
    let (unknown, suggestion) = match understanding {
        Understanding::Remark => return Refusal::Remark,
        Understanding::Partly(Doubt { unknown, suggestion, .. }) => (unknown, suggestion),
        Understanding::Nothing(unknown) => (unknown, Suggestion::Move),
        _ => (Vec::new(), Suggestion::Move),
    };
    Refusal::NotUnderstood { line: typed.map(String::from), unknown, suggestion, example: queries::example(core) }
}

/// A program's move, which is never answered with a question, nor joined to other words.
pub fn move_without_asking(core: &mut Core, line: &str) -> Outcome {
    let request = match words::understand(line, &Expectation { beginning: None, ..hearing::expectation(core) }) {
        Understanding::Sure(Command::MoveFor(side, _)) if side != core.mover() => {
            return Err(Refusal::OutOfTurn(!side));
        }
        Understanding::Sure(Command::Move(request) | Command::Instead(request) | Command::MoveFor(_, request)) => {
            request
        }
        Understanding::Sure(_) | Understanding::Several(_) => return Err(Refusal::NotAMove),
        Understanding::Either(moves) => return Err(Refusal::Ambiguous(moves)),
        other => return Err(not_understood(core, other, Some(line))),
    };
    prepare_for_a_move(core);
    core.with_top(|top, cx| cx.request_move_at_once(top, request))
}
