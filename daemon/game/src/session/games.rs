//! From switching on, or the end of one game, to the start of the next.

use shakmaty::{Chess, Position};

use super::owners::{Core, Outcome};
use super::{consent, rest};
use crate::activity::Playing;
use crate::clock::TimeControl;
use crate::dialogue::Flash;
use crate::io::{Chime, Effect};
use crate::message::{GameMessage, LobbyMessage, OnlineMessage, RestMessage};
use crate::people::Deed;
use crate::prompt::{Proposal, Question};
use crate::remote::ServerRequest;
use crate::rules::Game;
use crate::table::Table;

pub fn welcome(core: &mut Core) {
    core.people.enrol_usual();
    core.people.address_speaker(core.is_in_play().then(|| core.mover()));
    core.suit_listener();
    core.out.push(Effect::Chime(Chime::Welcome));
    core.flash(Flash::Welcome);
    core.say(RestMessage::Welcome);
    if core.line().ending.is_none() {
        core.set_up_if_astray();
    }
    if core.stack.is_covered() {
        core.with_top(|top, cx| top.come_back(cx));
    } else if let Some(ending) = core.line().ending {
        core.say(RestMessage::LastGameIsOver(ending));
        core.dialogue.ask(Question::NewGame);
    } else if let Some(id) = core.game().online().map(|online| online.id().to_owned()) {
        core.lobby.mention(&id);
        core.out.push(Effect::Request(ServerRequest::Follow(Some(id))));
        core.say(OnlineMessage::Rejoining);
    } else if core.game().is_under_way() {
        core.dialogue.ask(Question::Resume(core.line().summary()));
    } else {
        let clock = known_clock(core);
        core.with_game(|game, cx| game.settle_clock(clock, cx));
    }
}

/// The clock for the next game: the minutes that are just being chosen, or else what the settings name.
pub fn known_clock(core: &Core) -> Option<TimeControl> {
    let chosen = core.dialogue.prompts().clock_question().map(|question| question.chosen_so_far());
    chosen.filter(|control| *control != TimeControl::None).or(core.people.settings().clock())
}

/// Whether the board is asking if the game that it found is to go on.
pub fn offers_to_resume(core: &Core) -> bool {
    matches!(core.dialogue.prompts().open_question(), Some(Question::Resume(_)))
}

pub fn resume(core: &mut Core) -> Outcome {
    core.people.require(Deed::TakePart)?;
    core.dialogue.prompts_mut().withdraw(|question| matches!(question, Question::Resume(_)));
    core.stack.game.resume();
    core.set_up_if_astray();
    core.say(GameMessage::Resumed(core.turn()));
    Ok(())
}

/// Keeps the game in a slot, and starts another.
pub fn set_aside(core: &mut Core) -> Outcome {
    core.game().require_offline()?;
    let clock = known_clock(core);
    make_room_for(core, Game::default())?;
    core.with_game(|game, cx| game.settle_clock(clock, cx));
    Ok(())
}

/// The game that was found is not wanted. An opponent with a seat of their own has a say in that.
pub fn decline_to_resume(core: &mut Core) -> Outcome {
    if consent::is_opposed(core) { consent::propose(core, Proposal::NotToResume) } else { set_aside(core) }
}

pub fn request_new_game(core: &mut Core) -> Outcome {
    core.game().require_leisure()?;
    if offers_to_resume(core) {
        return decline_to_resume(core);
    }
    if core.game().is_under_way() && !core.game().is_correspondence() {
        return consent::propose(core, Proposal::NewGame);
    }
    core.dialogue.ask(Question::NewGame);
    Ok(())
}

/// Starts a game from the standard position, and asks about its clock.
pub fn new_game(core: &mut Core) -> Outcome {
    let clock = known_clock(core);
    replace(core, Playing::default())?;
    core.with_game(|game, cx| game.settle_clock(clock, cx));
    Ok(())
}

/// Starts a game from `start`, with no question and no clock.
pub fn begin_at_once(core: &mut Core, start: Chess) -> Outcome {
    consent::require_sole_say(core)?;
    replace(core, Playing::new(Game::starting_at(start)))?;
    core.with_game(|game, cx| game.start(TimeControl::None, cx));
    Ok(())
}

/// Starts a game from `start`, taking it that the pieces already stand so.
pub fn assume(core: &mut Core, start: Chess) -> Outcome {
    consent::require_sole_say(core)?;
    core.game().require_offline()?;
    core.table.assume(start.board(), core.out.now)?;
    let clock = known_clock(core).unwrap_or_default();
    replace(core, Playing::new(Game::starting_at(start)))?;
    core.with_game(|game, cx| game.start(clock, cx));
    Ok(())
}

/// Puts another game on the board, and gives an unfinished one a slot.
pub fn make_room_for(core: &mut Core, game: Game) -> Outcome {
    let wants_slot = core.game().online().is_none();
    change_game(core, Playing::new(game), wants_slot)
}

/// Puts another game on the board, with the usual players. The library has the last, which can be resumed from there.
pub fn replace(core: &mut Core, next: Playing) -> Outcome {
    change_game(core, next, false)
}

fn change_game(core: &mut Core, next: Playing, wants_slot: bool) -> Outcome {
    core.game().require_leisure()?;
    Table::check_possible(next.game().position().board())?;
    if core.game().is_correspondence() {
        core.say(LobbyMessage::GameWaits);
    }
    rest::wake(core);
    core.table.set_up_game(next.game().position().board(), core.out.now);
    core.with_stack(|stack, cx| {
        while stack.is_covered() {
            stack.take_off(cx);
        }
        stack.game.step_aside(wants_slot, cx);
        stack.game.hang_up(cx);
        stack.game = next;
        cx.forget_heard_move();
        cx.leave_position();
    });
    core.people.recast(None);
    core.lobby.followed = None;
    core.engine.start_afresh();
    core.coach.hinted = None;
    Ok(())
}
