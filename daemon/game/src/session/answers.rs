//! Whose answer to the open prompt counts, and what it does.

use itertools::Itertools;
use shakmaty::{Color, Move};

use super::owners::{Core, Outcome};
use super::{activities, agenda, games, library, lobby, players, remedies, rest, slots, starts};
use crate::activity::review;
use crate::command::{Command, Intent};
use crate::io::{LibraryTask, Rest};
use crate::message::{GameMessage, Refusal};
use crate::people::Deed;
use crate::prompt::{Halt, Prompt, Proposal, Question, Trouble};
use crate::remote::Pairing;
use crate::rules::{Ending, MoveRequest};

/// The side whose "yes" to the open prompt counts, unless either's does.
pub fn addressee(core: &Core) -> Option<Color> {
    let seats = core.people.seats();
    let hands_side = seats.side_of(core.people.hand());
    match core.dialogue.prompts().open()? {
        Prompt::Question(question) => question.addressee(core.mover()),
        Prompt::Trouble(Trouble::Undone { undone: (mover, _), .. }) => {
            Some(seats.consenting(hands_side.unwrap_or(*mover)))
        }
        Prompt::Trouble(Trouble::Result(ending)) => ending.winner.map(|winner| !winner),
        // To believe that the pieces have been set up anew stops the game.
        Prompt::Trouble(Trouble::Position(board)) if board != core.board() && core.is_in_play() => {
            hands_side.map(|side| seats.consenting(side))
        }
        _ => None,
    }
}

pub fn answer(core: &mut Core, answer: Command) -> Outcome {
    match (core.dialogue.prompts().open().cloned(), answer) {
        (Some(Prompt::Question(question)), _) => {
            core.people.require(Deed::TakePart)?;
            // A move is its mover's, also in a puzzle. All else is asked of the players of the game.
            match addressee(core).map(Deed::Answer) {
                Some(deed) if question.offers().is_empty() => core.people.require(deed)?,
                Some(deed) => core.stance().require(deed, &core.people)?,
                None => {}
            }
            answer_question(core, question.clone(), answer)?;
            if answer != Command::No {
                agenda::note_consent(core, &question);
            }
        }
        // A hand may have just overtaken the guess. Then the new state of things is said instead.
        (Some(Prompt::Trouble(guess)), Command::Yes | Command::No)
            if guess.is_guess() && core.table.trouble() != Some(&guess) => {}
        (Some(Prompt::Trouble(guess)), Command::No) if guess.is_guess() => core.table.deny(guess, core.out.now),
        (Some(Prompt::Trouble(guess)), Command::Yes) if guess.is_guess() => {
            let is_a_draw = matches!(guess, Trouble::Result(Ending { winner: None, .. }));
            let mut asked = Color::ALL.into_iter().filter(|side| is_a_draw || addressee(core) == Some(*side));
            asked.try_for_each(|side| core.people.require(Deed::Answer(side)))?;
            remedies::confirm(core, &guess);
        }
        (Some(Prompt::Trouble(Trouble::Fetch { .. })), Command::Yes) => core.table.take_delivery(core.out.now)?,
        // Not so after "stop": a stray "yes" must not start the gantry.
        (Some(Prompt::Halt(Halt::Failed(_))), Command::Yes) => remedies::go_on(core)?,
        (Some(Prompt::Paused), Command::Yes) => remedies::end_pause(core),
        (Some(Prompt::Searching), Command::No) => lobby::stop_looking(core),
        (Some(Prompt::Analysing), Command::No) => core.with_context(review::cancel),
        (Some(prompt), _) => return Err(Refusal::awaiting(prompt)),
        (None, _) => return Err(Refusal::NothingAsked(core.turn())),
    }
    Ok(())
}

/// A question that nobody answers counts as declined.
pub fn let_lapse(core: &mut Core, question: Question) {
    if let Question::Clock(_) = question {
        core.with_game(|game, cx| game.skip_clock_questions(cx));
    } else if let Err(refusal) = answer_question(core, question, Command::No) {
        core.refuse(refusal);
    }
}

pub fn answer_question(core: &mut Core, question: Question, answer: Command) -> Outcome {
    if let Some(chosen) = picked_offer(core, &question, answer) {
        core.require_turn()?;
        return core.with_top(|top, cx| cx.choose_move(top, chosen));
    }
    if let Some(game) = picked_game(&question, answer) {
        core.dialogue.prompts_mut().close();
        return lobby::join_by_choice(core, game.clone());
    }
    if let Some(outcome) = core.with_top(|top, cx| top.answer(&question, answer, cx)) {
        return outcome;
    }
    match (question, answer) {
        (Question::Slot(_), Command::Number(slot, None)) => slots::choose(core, slot),
        (Question::Resume(_), Command::No) => games::decline_to_resume(core),
        (question, Command::No) => {
            decline(core, question);
            Ok(())
        }
        (question, Command::Yes) if !matches!(question, Question::Slot(_)) => grant(core, question),
        (question, _) => Err(Refusal::awaiting(Prompt::Question(question))),
    }
}

fn picked_offer(core: &Core, question: &Question, answer: Command) -> Option<Move> {
    let mut offers = question.offers().iter().copied();
    match answer {
        Command::Yes => offers.next(),
        Command::Choose(index) => offers.nth(index),
        Command::Piece(role) => {
            offers.filter(|offer| offer.promotion().unwrap_or(offer.role()) == role).exactly_one().ok()
        }
        Command::Which(piece) => {
            MoveRequest::Piece(piece).among(question.offers(), core.position()).into_iter().exactly_one().ok()
        }
        _ => None,
    }
}

fn picked_game(question: &Question, answer: Command) -> Option<&Pairing> {
    match answer {
        Command::Yes => question.games().first(),
        Command::Choose(index) => question.games().get(index),
        Command::Number(number, None) => question.games().get((number as usize).checked_sub(1)?),
        _ => None,
    }
}

fn grant(core: &mut Core, question: Question) -> Outcome {
    core.dialogue.prompts_mut().close();
    match question {
        Question::Resume(_) => games::resume(core)?,
        Question::NewGame => games::new_game(core)?,
        Question::Consent { proposal, by, .. } => carry_out(core, proposal, by)?,
        Question::PowerOff(_) => rest::secure_and(core, Rest::PowerOff),
        Question::Replace(slot) => slots::overwrite(core, Some(slot))?,
        Question::Delete(mark) => core.out.file(LibraryTask::Delete(mark)),
        Question::Server(invitation) => lobby::accept(core, invitation)?,
        // These are answered with more than a yes, or by the game.
        Question::Move(_) | Question::Promotion(_) | Question::Blunder(_) | Question::Slot(_) => {}
        Question::Clock(_) | Question::Claim(_) | Question::Save => {}
    }
    Ok(())
}

fn carry_out(core: &mut Core, proposal: Proposal, by: Color) -> Outcome {
    // What follows is for whoever has asked for it, and not for whoever has agreed.
    if core.is_in_play() {
        core.people.address(by);
        core.suit_listener();
    }
    match proposal {
        Proposal::NewGame => games::new_game(core)?,
        Proposal::Rematch => starts::rematch(core)?,
        Proposal::Pause => rest::secure_and(core, Rest::Pause),
        Proposal::Load(mark) => library::fetch(core, Intent::Resume, mark),
        Proposal::Replay(mark) => library::fetch(core, Intent::Replay, mark),
        Proposal::NotToResume => games::set_aside(core)?,
        Proposal::SetAside(activity) => activities::begin(core, activity, by)?,
        Proposal::Dictate => activities::dictate(core)?,
        Proposal::Seek(rival, clock) => lobby::look_for(core, rival, clock)?,
        Proposal::Players { players, level } => players::seat_and_start(core, players, level)?,
        Proposal::Swap => players::swap_sides(core),
        // The game sees to these itself.
        Proposal::WalkOut { .. }
        | Proposal::EndGame
        | Proposal::Resign
        | Proposal::Draw
        | Proposal::TakeBack { .. } => {}
    }
    Ok(())
}

fn decline(core: &mut Core, question: Question) {
    core.dialogue.prompts_mut().close();
    match question {
        Question::Move(_) | Question::Promotion(_) => core.say(GameMessage::RestateMove),
        Question::Blunder(_) => core.say(GameMessage::AskAgain),
        Question::Server(invitation) => lobby::decline(core, invitation),
        _ => core.say(GameMessage::Declined(core.turn())),
    }
}
