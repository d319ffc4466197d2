//! Turns the board over to a puzzle, an opening or another kind of game. One that is under way is kept in a slot.

use shakmaty::{Chess, Color, Role};

use super::owners::{Core, Outcome};
use super::{exercises, games, lessons};
use crate::io::{Effect, Filing};
use crate::play::{Review, Speaker};
use crate::prompt::{Proposal, Question};
use crate::rules::{Game, starts};
use crate::settings::{Name, Player};
use crate::wording::{Refusal, StartMessage};
use crate::words::{Activity, Recorded, Seating, Whose};

pub fn request(core: &mut Core, activity: Activity, by: Color) -> Outcome {
    core.play.require_coach()?;
    match activity {
        Activity::NextMistake if core.play.report().is_none() => return lessons::request(core, Recorded::Latest),
        Activity::NextMistake if core.play.report().is_some_and(|report| report.moments().is_empty()) => {
            return Err(Refusal::NoMoreMistakes);
        }
        Activity::ShowOpening(name) if core.play.openings()?.called(name.as_str()).is_none() => {
            return Err(Refusal::NoSuchOpening(name));
        }
        _ => {}
    }
    let asked = core.play.seats().consenting(by);
    // Nobody gives an id by mistake. An opponent with a seat of their own is asked all the same.
    let is_deliberate = matches!(activity, Activity::Puzzle(Some(_))) && !core.play.seats().held[asked];
    if !core.play.is_under_way() || games::offers_to_resume(core) || is_deliberate {
        return begin(core, activity, by);
    }
    core.dialogue.ask(Question::Consent { proposal: Proposal::SetAside(activity), by, asked });
    Ok(())
}

pub fn begin(core: &mut Core, activity: Activity, by: Color) -> Outcome {
    core.play.require_coach()?;
    let progress = core.play.progress();
    match activity {
        Activity::Puzzle(Some(id)) => core.out.push(Effect::File(Filing::Puzzle(id))),
        Activity::Puzzle(None) => match progress.due().cloned() {
            Some(puzzle) => exercises::set(core, puzzle)?,
            None => core.out.push(Effect::File(Filing::Puzzles { rating: progress.rating(), seen: progress.seen() })),
        },
        Activity::OwnPuzzle => {
            let puzzle = progress.own_mistake().cloned().ok_or(Refusal::NoOwnMistakes)?;
            exercises::set(core, puzzle)?;
        }
        Activity::NextMistake => {
            let moment = core.play.next_moment().ok_or(Refusal::NoMoreMistakes)?;
            exercises::set_moment(core, moment)?;
        }
        Activity::ShowOpening(name) => show_opening(core, name)?,
        Activity::Odds(whose, role) => give_odds(core, whose, role, by)?,
        Activity::Chess960(number) => shuffle(core, number)?,
    }
    Ok(())
}

fn show_opening(core: &mut Core, name: Name) -> Outcome {
    let opening = core.play.openings()?.called(name.as_str()).ok_or(Refusal::NoSuchOpening(name))?.clone();
    games::make_room_for(core, Game::default())?;
    core.say(StartMessage::ShowingOpening(&opening));
    core.play.begin_review(Review { line: opening.line, is_running: true, opening: Some(opening.name) });
    Ok(())
}

/// "Your" is said to the computer, which takes a seat if it has none.
fn give_odds(core: &mut Core, whose: Whose, role: Role, by: Color) -> Outcome {
    let players = core.play.settings().players();
    let has_two_people = players.iter().all(|player| *player == Player::Human);
    let own = match has_two_people {
        true if core.play.seats().held[by] => by,
        true => Color::White,
        false => Color::from_white(players.white == Player::Human),
    };
    let given = role.of(whose.side(own).unwrap_or(!own));
    let start = starts::odds(given).ok_or(Refusal::KingAsOdds)?;
    games::make_room_for(core, Game::starting_at(start))?;
    if has_two_people && matches!(whose, Whose::Theirs | Whose::Both) {
        let players = core.play.players_for(Seating::Only(!own), Speaker::Anyone);
        core.play.seat(players, None, &mut core.out);
    }
    core.say(StartMessage::Odds(given));
    games::start_with_usual_clock(core);
    Ok(())
}

fn shuffle(core: &mut Core, number: Option<u16>) -> Outcome {
    // The moment at which someone asks is as good as a die.
    let drawn = fastrand::Rng::with_seed(core.now().as_nanos() as u64).u16(1..starts::SHUFFLES);
    let number = number.unwrap_or((starts::UNSHUFFLED + drawn) % starts::SHUFFLES);
    let start: Chess = starts::chess960(number).ok_or(Refusal::NoSuchShuffle)?;
    games::make_room_for(core, Game::starting_at(start.clone()))?;
    core.say(StartMessage::Chess960(number, &start));
    games::start_with_usual_clock(core);
    Ok(())
}
