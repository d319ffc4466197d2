//! From switching on, or the end of one game, to the first move of the next.

use shakmaty::{Chess, Position};

use super::owners::{Core, Outcome};
use super::{moves, rest};
use crate::clock::TimeControl;
use crate::dialogue::{ClockStep, Flash};
use crate::io::{Chime, Effect};
use crate::play::Speaker;
use crate::prompt::{ClockQuestion, Proposal, Question};
use crate::remote::ServerRequest;
use crate::rules::Game;
use crate::table::Table;
use crate::wording::{GameMessage, OnlineMessage, Refusal, RestMessage};
use crate::words::Command;

pub fn welcome(core: &mut Core) {
    core.out.push(Effect::Chime(Chime::Welcome));
    core.flash(Flash::Welcome);
    core.say(RestMessage::Welcome);
    if let Some(ending) = core.play.game().ending {
        core.say(RestMessage::LastGameIsOver(ending));
        return core.dialogue.ask(Question::NewGame);
    }
    core.table.set_up_if_astray(core.play.board(), core.out.now);
    if let Some(online) = core.play.online() {
        let id = online.id().to_owned();
        core.play.lobby_mut().mention(&id);
        core.out.push(Effect::Request(ServerRequest::Follow(Some(id))));
        core.say(OnlineMessage::Rejoining);
    } else if core.play.exercise().is_some() {
        core.say(RestMessage::PuzzleIsOn);
    } else if core.play.is_under_way() {
        core.dialogue.ask(Question::Resume(core.play.game().summary()));
    } else {
        core.play.count_as_new();
        settle_clock(core);
    }
}

/// Whether the board is asking if the game that it found is to go on.
pub fn offers_to_resume(core: &Core) -> bool {
    matches!(core.dialogue.prompts().open_question(), Some(Question::Resume(_)))
}

pub fn resume(core: &mut Core) {
    core.dialogue.prompts_mut().withdraw(|question| matches!(question, Question::Resume(_)));
    core.play.resume();
    core.table.set_up_if_astray(core.play.board(), core.out.now);
    core.say(GameMessage::Resumed(core.play.game().turn()));
}

/// Keeps the game in a slot, and starts another.
pub fn set_aside(core: &mut Core) -> Outcome {
    core.play.require_offline()?;
    core.play.set_aside();
    new_game(core)
}

/// The game that was found is not wanted. An opponent with a page of their own has a say in that.
pub fn decline_to_resume(core: &mut Core, speaker: Speaker) -> Outcome {
    let seats = core.play.seats();
    match speaker {
        Speaker::Holder(by) if seats.held[!by] && seats.is_human(!by) => {
            core.dialogue.ask(Question::Consent { proposal: Proposal::NotToResume, by, asked: !by });
            Ok(())
        }
        _ => set_aside(core),
    }
}

pub fn request_new_game(core: &mut Core, speaker: Speaker) -> Outcome {
    core.play.require_leisure()?;
    if offers_to_resume(core) {
        return decline_to_resume(core, speaker);
    }
    let by = core.play.side_of(speaker);
    let consent = Question::Consent { proposal: Proposal::NewGame, by, asked: core.play.seats().consenting(by) };
    let ends_a_game = core.play.is_under_way() && !core.play.is_correspondence();
    core.dialogue.ask(if ends_a_game { consent } else { Question::NewGame });
    Ok(())
}

/// Starts a game from the standard position, and asks about its clock.
pub fn new_game(core: &mut Core) -> Outcome {
    replace(core, Game::default())?;
    settle_clock(core);
    Ok(())
}

/// Starts a game from `start`, with no question and no clock.
pub fn begin_at_once(core: &mut Core, start: Chess) -> Outcome {
    replace(core, Game::starting_at(start))?;
    start_play(core, TimeControl::None);
    Ok(())
}

/// Starts a game from `start`, taking it that the pieces already stand so.
pub fn assume(core: &mut Core, start: Chess) -> Outcome {
    core.play.require_offline()?;
    core.table.assume(start.board(), core.out.now)?;
    replace(core, Game::starting_at(start))?;
    start_with_usual_clock(core);
    Ok(())
}

/// Starts the game on the board without asking about its clock.
pub fn start_with_usual_clock(core: &mut Core) {
    start_play(core, core.play.settings().clock().unwrap_or_default());
}

/// Puts another game on the board, and keeps an unfinished one in a slot.
pub fn make_room_for(core: &mut Core, game: Game) -> Outcome {
    Table::check_possible(game.position().board())?;
    if core.play.online().is_none() && core.play.is_under_way() {
        core.play.set_aside();
    }
    replace(core, game)
}

/// Puts another game on the board.
pub fn replace(core: &mut Core, game: Game) -> Outcome {
    core.play.require_leisure()?;
    Table::check_possible(game.position().board())?;
    core.play.leave_correspondence(&mut core.out);
    rest::wake(core);
    core.play.replace(game);
    core.dialogue.set_heard_move(None);
    core.table.set_up_game(core.play.board(), core.out.now);
    moves::leave_position(core);
    Ok(())
}

fn settle_clock(core: &mut Core) {
    match core.play.settings().clock() {
        Some(control) => start_play(core, control),
        None => {
            let mentions_computer = core.play.seats().side_of(Speaker::Anyone).is_none();
            core.dialogue.ask(Question::Clock(ClockQuestion::Kind { mentions_computer }));
        }
    }
}

pub fn choose_clock(core: &mut Core, control: TimeControl) -> Outcome {
    core.play.require_offline()?;
    if !core.play.is_before_first_move() {
        return Err(Refusal::TooLateForAClock);
    }
    match (core.dialogue.prompts().clock_question(), control) {
        // Here "none" is the answer about the extra time.
        (Some(step @ ClockQuestion::Bonus { .. }), TimeControl::None) => start_play(core, step.chosen_so_far()),
        _ => start_play(core, control),
    }
    Ok(())
}

/// Words about a clock that nobody has asked for: "ten minutes", or "per move".
pub fn bring_up_clock(core: &mut Core, words: Command) -> Outcome {
    core.play.require_offline()?;
    if !core.play.is_before_first_move() {
        return Err(Refusal::TooLateForAClock);
    }
    match (ClockQuestion::Kind { mentions_computer: false }).answer(words)? {
        ClockStep::Ask(step @ ClockQuestion::Bonus { .. }) => start_play(core, step.chosen_so_far()),
        ClockStep::Ask(next) => core.dialogue.ask(Question::Clock(next)),
        ClockStep::Chosen(control) => start_play(core, control),
    }
    Ok(())
}

pub fn answer_about_clock(core: &mut Core, step: ClockQuestion, answer: Command) -> Outcome {
    match step.answer(answer)? {
        ClockStep::Ask(next) => core.dialogue.ask(Question::Clock(next)),
        ClockStep::Chosen(control) => start_play(core, control),
    }
    Ok(())
}

/// Starts without the rest of the answers about the clock. What has been chosen holds, and if nothing has, it says so.
pub fn skip_clock_questions(core: &mut Core) {
    let Some(control) = core.dialogue.close_clock_questions() else { return };
    start_play(core, control);
    match control {
        TimeControl::None if core.play.require_turn(Speaker::Anyone).is_ok() => {
            core.dialogue.offer_clock(&mut core.out)
        }
        // The engine is about to make the first move.
        TimeControl::None => core.say(GameMessage::ClockSettled(control)),
        _ => {}
    }
}

pub fn start_play(core: &mut Core, control: TimeControl) {
    core.dialogue.leave_position();
    core.play.start(control);
    core.say(GameMessage::NewGame(control, core.play.game().turn()));
    moves::judge(core);
}
