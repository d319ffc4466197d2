//! Puts an activity on top of the game, and takes it off again.

use shakmaty::{Color, Position};

use super::owners::{Core, Outcome};
use super::{agenda, consent, games, library, rest, slots, starts};
use crate::activity::{Aside, Context, Dictation, GoingOver, Kind, Next, Playing, Recorded, Solving};
use crate::coach::Puzzle;
use crate::command::{self, Activity};
use crate::io::{Effect, Filing, Rest, Start};
use crate::message::{Refusal, StartMessage};
use crate::prompt::{Prompt, Proposal};
use crate::rules::Game;
use crate::table::Table;

/// Ratings that are this close are equally fitting.
const TOLERANCE: u16 = 75;

/// Lichess forbids any help, and a game that is being looked for may start at any moment.
pub fn require_coach(core: &Core) -> Outcome {
    if core.game().online().is_some() {
        return Err(Refusal::NoCoachOnline);
    }
    if core.lobby.is_searching() { Err(Refusal::awaiting(Prompt::Searching)) } else { Ok(()) }
}

pub fn request(core: &mut Core, activity: Activity) -> Outcome {
    require_coach(core)?;
    match (activity, &core.coach.report) {
        (Activity::NextMistake, None) => return library::review(core, command::Recorded::Latest),
        (Activity::NextMistake, Some(report)) if report.moments().is_empty() => return Err(Refusal::NoMoreMistakes),
        (Activity::ShowOpening(name), _) => _ = core.coach.opening_called(name)?,
        _ => {}
    }
    let needs_a_yes = match activity {
        _ if games::offers_to_resume(core) => consent::is_opposed(core),
        // Nobody gives an id by mistake.
        Activity::Puzzle(Some(_)) => consent::is_opposed(core),
        Activity::Odds(..) | Activity::Chess960(_) => core.game().is_under_way(),
        _ => core.is_in_play(),
    };
    if needs_a_yes {
        consent::propose(core, Proposal::SetAside(activity))
    } else {
        begin(core, activity, core.own_side())
    }
}

pub fn begin(core: &mut Core, activity: Activity, by: Color) -> Outcome {
    require_coach(core)?;
    let progress = core.people.roster.progress(core.people.addressed());
    match activity {
        Activity::Puzzle(Some(id)) => core.out.push(Effect::File(Filing::Puzzle(id))),
        Activity::Puzzle(None) => match progress.due().cloned() {
            Some(puzzle) => set_puzzle(core, puzzle)?,
            None => core.out.push(Effect::File(Filing::Puzzles { rating: progress.rating(), seen: progress.seen() })),
        },
        Activity::OwnPuzzle => {
            let puzzle = progress.own_mistake().cloned().ok_or(Refusal::NoOwnMistakes)?;
            set_puzzle(core, puzzle)?;
        }
        Activity::NextMistake => {
            let report = core.coach.report.clone().ok_or(Refusal::NoMoreMistakes)?;
            let review = core.with_context(|cx| GoingOver::of(&report, cx)).ok_or(Refusal::NoMoreMistakes)?;
            put_on_top(core, Kind::Review, &review.first_position(), |cx| Aside::Review(review.begin(cx).into()))?;
        }
        Activity::ShowOpening(name) => {
            let opening = core.coach.opening_called(name)?.clone();
            show(core, Recorded::of_opening(&opening))?;
            core.say(StartMessage::ShowingOpening(&opening));
        }
        Activity::Odds(whose, given) => starts::give_odds(core, whose, given, by)?,
        Activity::Chess960(number) => starts::begin(core, Start::Chess960(number))?,
    }
    Ok(())
}

/// Sets one of some puzzles: of those that fit the player best, the one with the fewest pieces to carry.
pub fn set_one_of(core: &mut Core, puzzles: Vec<Puzzle>) -> Outcome {
    let rating = core.people.roster.progress(core.people.addressed()).rating();
    let misfit = |puzzle: &Puzzle| puzzle.rating().map_or(0, |own| own.abs_diff(rating));
    let bearable = puzzles.iter().map(misfit).min().unwrap_or(0) + TOLERANCE;
    let fitting = puzzles.into_iter().filter(|puzzle| misfit(puzzle) <= bearable);
    let quickest = fitting.min_by_key(|puzzle| core.table.layout().carries_to(puzzle.opening().position().board()));
    set_puzzle(core, quickest.ok_or(Refusal::NoPuzzleLeft)?)
}

fn set_puzzle(core: &mut Core, puzzle: Puzzle) -> Outcome {
    put_on_top(core, Kind::Puzzle, &puzzle.opening().clone(), |cx| Aside::Puzzle(Solving::set(puzzle, cx).into()))
}

pub fn show(core: &mut Core, recorded: Recorded) -> Outcome {
    put_on_top(core, Kind::Recorded, &recorded.first_position(), |_| Aside::Recorded(recorded.into()))
}

/// It ends in another game, so an opponent is asked even while the game waits.
pub fn request_dictation(core: &mut Core) -> Outcome {
    require_coach(core)?;
    let is_asked = core.game().is_under_way() && core.people.seats().has_two_people();
    if is_asked { consent::propose(core, Proposal::Dictate) } else { dictate(core) }
}

pub fn dictate(core: &mut Core) -> Outcome {
    let beneath = core.line().clone();
    put_on_top(core, Kind::Dictation, &beneath.clone(), |_| Aside::Dictation(Dictation::over(beneath).into()))?;
    core.dialogue.prompts_mut().repeat();
    Ok(())
}

/// `make` is called once the way is clear, and its activity must begin by showing that `line`.
fn put_on_top(core: &mut Core, kind: Kind, line: &Game, make: impl FnOnce(&mut Context<'_>) -> Aside) -> Outcome {
    core.game().require_leisure()?;
    Table::check_possible(line.position().board())?;
    if core.game().is_correspondence() {
        games::replace(core, Playing::default())?;
    }
    if !core.stack.is_covered() {
        core.with_game(|game, cx| game.step_aside(false, cx));
        core.people.stay_with(core.people.addressed());
    }
    turn_to(core, line);
    core.with_stack(|stack, cx| {
        while stack.has(kind) {
            stack.take_off(cx);
        }
        stack.asides.push(make(cx));
    });
    Ok(())
}

/// Goes back to what lies beneath the activity on the board.
pub fn leave(core: &mut Core) -> Outcome {
    let Some(beneath) = core.stack.beneath().map(|beneath| beneath.line().clone()) else { return Ok(()) };
    turn_to(core, &beneath);
    core.with_stack(|stack, cx| {
        stack.take_off(cx);
        stack.top_mut().come_back(cx);
    });
    Ok(())
}

/// Drops all that was about what the board shows, and has the gantry set up that line instead.
fn turn_to(core: &mut Core, line: &Game) {
    rest::wake(core);
    core.engine.start_afresh();
    core.coach.hinted = None;
    core.dialogue.set_heard_move(None);
    if line.position().board() != core.board() {
        core.table.set_up_game(line.position().board(), core.out.now);
    } else if core.table.trouble().is_none() {
        core.set_up_if_astray();
    }
    core.with_context(|cx| cx.leave_position());
}

/// Does what an activity has asked for.
pub fn follow_next(core: &mut Core) -> Outcome {
    match core.next.take() {
        Some(Next::OnceAgreed(command)) => {
            agenda::after_consent(core, command);
            Ok(())
        }
        Some(Next::Leave) => leave(core),
        Some(Next::Start(position)) => starts::begin(core, Start::Position(*position)),
        Some(Next::PlayOn(line)) => starts::play_on_from(core, *line),
        Some(Next::Adjourn) => {
            slots::request_save(core, None)?;
            rest::secure_and(core, Rest::Adjournment);
            Ok(())
        }
        None => Ok(()),
    }
}
