//! Games that start otherwise than by "new game": with odds, as Chess960, or from a form.

use shakmaty::{Chess, Color, Role};

use super::games;
use super::owners::{Core, Outcome};
use crate::io::{Start, Terms};
use crate::play::Speaker;
use crate::rules::{Game, starts};
use crate::settings::{LEVELS, Player};
use crate::wording::{Refusal, StartMessage};
use crate::words::{Seating, Whose};

pub fn begin_on(core: &mut Core, Terms { start, players, level, clock, names }: Terms) -> Outcome {
    core.play.require_leisure()?;
    if level.is_some_and(|level| !LEVELS.contains(&level)) {
        return Err(Refusal::NoSuchLevel);
    }
    set_up(core, start)?;
    core.play.set_names(names);
    if players != core.play.settings().players() || level.is_some() {
        core.play.seat(players, level, &mut core.out);
    }
    games::start_play(core, clock);
    Ok(())
}

/// "Your" is said to the computer, which takes a seat if it has none.
pub fn give_odds(core: &mut Core, whose: Whose, role: Role, by: Color) -> Outcome {
    let players = core.play.settings().players();
    let has_two_people = players.iter().all(|player| *player == Player::Human);
    let own = match has_two_people {
        true if core.play.seats().held[by] => by,
        true => Color::White,
        false => Color::from_white(players.white == Player::Human),
    };
    set_up(core, Start::Odds(role.of(whose.side(own).unwrap_or(!own))))?;
    if has_two_people && matches!(whose, Whose::Theirs | Whose::Both) {
        let players = core.play.players_for(Seating::Only(!own), Speaker::Anyone);
        core.play.seat(players, None, &mut core.out);
    }
    games::start_with_usual_clock(core);
    Ok(())
}

pub fn shuffle(core: &mut Core, number: Option<u16>) -> Outcome {
    set_up(core, Start::Chess960(number))?;
    games::start_with_usual_clock(core);
    Ok(())
}

/// Puts a first position on the board, and says what is unusual in it.
fn set_up(core: &mut Core, start: Start) -> Outcome {
    let put = |core: &mut Core, position: Chess| games::make_room_for(core, Game::starting_at(position));
    match start {
        Start::Standard => put(core, Chess::default())?,
        Start::Position(position) => put(core, position)?,
        Start::Odds(given) => {
            put(core, starts::odds(given).ok_or(Refusal::KingAsOdds)?)?;
            core.say(StartMessage::Odds(given));
        }
        Start::Chess960(number) => {
            // The moment at which someone asks is as good as a die.
            let drawn = fastrand::Rng::with_seed(core.now().as_nanos() as u64).u16(1..starts::SHUFFLES);
            let number = number.unwrap_or((starts::UNSHUFFLED + drawn) % starts::SHUFFLES);
            let position = starts::chess960(number).ok_or(Refusal::NoSuchShuffle)?;
            put(core, position.clone())?;
            core.say(StartMessage::Chess960(number, &position));
        }
    }
    Ok(())
}
