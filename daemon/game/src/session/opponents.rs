//! What a player asks of the other side, whoever plays it.

use shakmaty::{ByColor, Color};

use super::owners::{Core, Outcome};
use super::{games, offers};
use crate::play::{Occupant, OnlineGame, Speaker};
use crate::prompt::{ClockQuestion, Proposal, Question};
use crate::remote::Favour;
use crate::settings::{LEVELS, Player};
use crate::wording::Refusal;
use crate::words::Seating;

fn propose(core: &mut Core, proposal: Proposal, by: Color) {
    let asked = if proposal == Proposal::Resign { by } else { core.play.seats().consenting(by) };
    core.dialogue.ask(Question::Consent { proposal, by, asked });
}

/// Resigning, or ending the game without a result.
pub fn propose_ending(core: &mut Core, proposal: Proposal, by: Color) -> Outcome {
    core.play.require_game()?;
    let is_walking_out = proposal == Proposal::EndGame && core.play.online().is_some();
    let resigns = OnlineGame::has_begun(core.play.game());
    propose(core, if is_walking_out { Proposal::WalkOut { resigns } } else { proposal }, by);
    Ok(())
}

pub fn offer_draw(core: &mut Core, by: Color) -> Outcome {
    core.play.require_game()?;
    match (core.play.seats().occupants[!by], core.play.game().claimable_draw()) {
        (Occupant::Online, _) => offers::ask_for(core, Favour::Draw),
        (_, Some(reason)) => core.dialogue.ask(Question::Claim(reason)),
        (Occupant::Engine, None) => core.play.offer_engine_a_draw(&mut core.out),
        (Occupant::Human, None) => propose(core, Proposal::Draw, by),
    }
    Ok(())
}

/// The moves to undo are the speaker's last, or the very last if there is no telling who spoke.
pub fn ask_to_take_back(core: &mut Core, speaker: Speaker, moves: u32) -> Outcome {
    if core.play.online().is_some() {
        offers::ask_for(core, Favour::TakeBack);
        return Ok(());
    }
    let mover = core.play.mover();
    let played = core.play.game().played().len();
    let wanted = moves as usize;
    let (by, plies, moves) = match core.play.seats().side_of(speaker) {
        Some(own) => {
            let reply = usize::from(own == mover);
            let moves = wanted.min(played.saturating_sub(reply).div_ceil(2));
            (own, (2 * moves + reply).saturating_sub(1), moves)
        }
        None => (!mover, wanted.min(played), wanted.min(played)),
    };
    if moves == 0 {
        return Err(Refusal::NothingToTakeBack);
    }
    propose(core, Proposal::TakeBack { plies, moves: moves as u32 }, by);
    Ok(())
}

/// Seats the engine, or takes it away. Whoever holds a side that this concerns is asked first.
pub fn request_seating(core: &mut Core, seating: Seating, level: Option<u16>, speaker: Speaker) -> Outcome {
    check_seating(core, level)?;
    let players = core.play.players_for(seating, speaker);
    match core.play.seats().consenting_to_seat(players, speaker) {
        Some(asked) => {
            core.dialogue.ask(Question::Consent { proposal: Proposal::Players { players, level }, by: !asked, asked });
            Ok(())
        }
        None => seat(core, players, level),
    }
}

fn check_seating(core: &Core, level: Option<u16>) -> Outcome {
    core.play.require_offline()?;
    if level.is_some_and(|level| !LEVELS.contains(&level)) { Err(Refusal::NoSuchLevel) } else { Ok(()) }
}

/// Before a game, wanting the computer is answer enough to start one.
pub fn seat(core: &mut Core, players: ByColor<Player>, level: Option<u16>) -> Outcome {
    check_seating(core, level)?;
    core.play.seat(players, level, &mut core.out);
    let prompts = core.dialogue.prompts_mut();
    prompts.withdraw(|question| matches!(question, Question::Consent { proposal: Proposal::Players { .. }, .. }));
    prompts.repeat();
    if players.iter().all(|player| *player == Player::Human) {
        return Ok(());
    }
    if core.dialogue.prompts().open_question() == Some(&Question::NewGame) || core.play.exercise().is_some() {
        games::new_game(core)?;
    }
    if let Some(ClockQuestion::Kind { .. }) = core.dialogue.prompts().clock_question() {
        games::skip_clock_questions(core);
    }
    Ok(())
}
