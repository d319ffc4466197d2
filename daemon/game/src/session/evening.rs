//! Sides, strength and names, from one game to the next.

use shakmaty::{ByColor, Color};

use super::owners::{Core, Outcome};
use super::{games, opponents};
use crate::play::{Occupant, Speaker};
use crate::prompt::{Proposal, Question};
use crate::rules::Game;
use crate::settings::{LEVELS, Name, Player};
use crate::wording::{EngineMessage, SettingMessage};
use crate::words::{Seating, Whose};

fn plays_the_engine(core: &Core) -> bool {
    core.play.seats().occupants.iter().any(|occupant| *occupant == Occupant::Engine)
}

/// Whether two people are in the middle of a game, whose talk must not bring the engine in.
fn is_between_people(core: &Core) -> bool {
    core.play.is_under_way() && !plays_the_engine(core)
}

/// It is asked about where that takes a side from someone: in the middle of a game, or from a player with a name.
pub fn play_as(core: &mut Core, side: Color, speaker: Speaker) -> Outcome {
    let players = core.play.players_for(Seating::Only(!side), speaker);
    let unseats_someone =
        core.play.is_under_way() || (!plays_the_engine(core) && core.play.settings().names()[!side].is_some());
    if !unseats_someone || players == core.play.settings().players() {
        return opponents::request_seating(core, Seating::Only(!side), None, speaker);
    }
    core.play.require_offline()?;
    let proposal = Proposal::Players { players, level: None };
    let by = if plays_the_engine(core) { !side } else { side };
    core.dialogue.ask(Question::Consent { proposal, by, asked: !side });
    Ok(())
}

pub fn change_level(core: &mut Core, steps: i16, speaker: Speaker) -> Outcome {
    let level = core.play.settings().level().saturating_add_signed(steps).clamp(*LEVELS.start(), *LEVELS.end());
    if !is_between_people(core) {
        return opponents::request_seating(core, Seating::Opponent, Some(level), speaker);
    }
    core.play.set_level(level);
    core.say(EngineMessage::Level(level));
    Ok(())
}

fn swapped(core: &Core) -> ByColor<Player> {
    core.play.settings().players().into_swapped()
}

pub fn swap_sides(core: &mut Core, speaker: Speaker) -> Outcome {
    core.play.require_offline()?;
    match core.play.seats().side_of(Speaker::Anyone) {
        Some(own) => opponents::request_seating(core, Seating::Only(own), None, speaker)?,
        None => core.say(SettingMessage::SidesSwapped(core.play.settings().names().into_swapped())),
    }
    core.play.swap_names();
    Ok(())
}

pub fn request_rematch(core: &mut Core, by: Color) -> Outcome {
    core.play.require_offline()?;
    let asked = if core.play.is_under_way() { core.play.seats().consenting(by) } else { by };
    core.dialogue.ask(Question::Consent { proposal: Proposal::Rematch, by, asked });
    Ok(())
}

pub fn rematch(core: &mut Core) -> Outcome {
    let control = core.play.time_control();
    games::replace(core, Game::default())?;
    core.play.swap_names();
    if plays_the_engine(core) {
        core.play.seat(swapped(core), None, &mut core.out);
    } else {
        core.say(SettingMessage::SidesSwapped(core.play.settings().names()));
    }
    games::start_play(core, control);
    Ok(())
}

pub fn name(core: &mut Core, whose: Whose, name: Name, speaker: Color) {
    let side = whose.side(speaker).unwrap_or(speaker);
    core.play.set_name(side, name);
    core.say(SettingMessage::Name(side, name));
}
