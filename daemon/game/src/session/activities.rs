//! Turns the board over to a puzzle, an opening or another kind of game. One that is under way is kept in a slot.

use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::{exercises, games, lessons, starts};
use crate::io::{Effect, Filing};
use crate::play::Review;
use crate::prompt::{Proposal, Question};
use crate::rules::Game;
use crate::settings::Name;
use crate::wording::{Refusal, StartMessage};
use crate::words::{Activity, Recorded};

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
    let is_plain = matches!(activity, Activity::Puzzle(Some(_))) || games::offers_to_resume(core);
    if !core.play.is_under_way() || (is_plain && (asked == by || !core.play.seats().held[asked])) {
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
        Activity::Odds(whose, role) => starts::give_odds(core, whose, role, by)?,
        Activity::Chess960(number) => starts::shuffle(core, number)?,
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
