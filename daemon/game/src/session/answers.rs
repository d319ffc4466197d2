//! What an answer to the open prompt does.

use itertools::Itertools;
use shakmaty::{Color, Move};

use super::owners::{Core, Outcome};
use super::{
    activities, dictation, evening, filing, games, lessons, lobby, moves, online, opponents, remedies, repair, rest,
};
use crate::clock::TimeControl;
use crate::io::Rest;
use crate::play::Speaker;
use crate::prompt::{Halt, Prompt, Proposal, Question, Trouble};
use crate::remote::Pairing;
use crate::rules::{Ending, MoveRequest, Reason};
use crate::wording::{GameMessage, PuzzleMessage, Refusal};
use crate::words::Command;

pub fn answer(core: &mut Core, answer: Command, speaker: Speaker) -> Outcome {
    let open = core.dialogue.prompts().open().cloned();
    if answer == Command::No
        && !open.as_ref().is_some_and(Prompt::expects_an_answer)
        && repair::is_objection(core, speaker)
    {
        return repair::object(core, speaker);
    }
    match (open, answer) {
        (Some(Prompt::Trouble(Trouble::Undone { undone: (mover, _), .. })), Command::Yes)
            if !core.play.seats().may_answer(speaker, core.play.seats().consenting(mover)) =>
        {
            return Err(Refusal::NotYoursToAnswer(!mover));
        }
        (Some(Prompt::Question(question)), _) => answer_question(core, question, answer, speaker)?,
        (Some(Prompt::Trouble(guess)), Command::Yes | Command::No) if guess.is_guess() => {
            // A hand may have just overtaken the guess. Then the new state of things is said instead.
            match answer {
                _ if core.table.trouble() != Some(&guess) => {}
                Command::Yes => remedies::confirm(core, &guess),
                _ => core.table.deny(guess, core.out.now),
            }
        }
        (Some(Prompt::Trouble(Trouble::Fetch { .. })), Command::Yes) => core.table.take_delivery(core.out.now)?,
        // Not so after "stop": a stray "yes" must not start the gantry.
        (Some(Prompt::Halt(Halt::Failed(_))), Command::Yes) => remedies::go_on(core)?,
        (Some(Prompt::Paused), Command::Yes) => remedies::end_pause(core),
        (Some(Prompt::Searching), Command::No) => lobby::stop_looking(core),
        (Some(Prompt::Analysing), Command::No) => lessons::cancel(core),
        (Some(Prompt::Dictating), Command::No) => dictation::cancel(core),
        (Some(prompt), _) => return Err(Refusal::awaiting(prompt)),
        (None, Command::ClockKind(_) | Command::Number(_, Some(60))) => games::bring_up_clock(core, answer)?,
        (None, Command::No) if core.play.exercise().is_some() => core.say(PuzzleMessage::WayOut),
        (None, Command::Which(piece)) => moves::request_in_doubt(core, MoveRequest::Piece(piece), speaker)?,
        (None, _) => return Err(Refusal::NothingAsked(core.play.game().turn())),
    }
    Ok(())
}

fn answer_question(core: &mut Core, question: Question, answer: Command, speaker: Speaker) -> Outcome {
    if let Some(asked) = question.addressee(core.play.mover())
        && !core.play.seats().may_answer(speaker, asked)
    {
        return Err(Refusal::NotYoursToAnswer(asked));
    }
    if let Some(chosen) = picked_offer(core, &question, answer) {
        core.play.require_turn(speaker)?;
        return moves::choose(core, chosen);
    }
    if let Some(game) = picked_game(&question, answer) {
        core.dialogue.prompts_mut().close();
        return lobby::join(core, game.clone());
    }
    match (question, answer) {
        (Question::Clock(step), _) => games::answer_about_clock(core, step, answer),
        (Question::Slot(_), Command::Number(slot, None)) => filing::choose_slot(core, slot, core.play.side_of(speaker)),
        (Question::Resume(_), Command::No) => games::decline_to_resume(core, speaker),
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
            MoveRequest::Piece(piece).among(question.offers(), core.play.position()).into_iter().exactly_one().ok()
        }
        _ => None,
    }
}

fn picked_game(question: &Question, answer: Command) -> Option<&Pairing> {
    match answer {
        Command::Choose(index) => question.games().get(index),
        Command::Number(number, None) => question.games().get((number as usize).checked_sub(1)?),
        _ => None,
    }
}

fn grant(core: &mut Core, question: Question) -> Outcome {
    core.dialogue.prompts_mut().close();
    match question {
        Question::Resume(_) => games::resume(core),
        Question::NewGame => games::new_game(core)?,
        Question::Consent { proposal, by, .. } => carry_out(core, proposal, by)?,
        Question::Claim(reason) => moves::end(core, Ending::without_winner(reason)),
        Question::PowerOff => rest::secure_and(core, Rest::PowerOff),
        Question::Save => {
            filing::request_save(core, None)?;
            rest::secure_and(core, Rest::Adjournment);
        }
        Question::Replace(slot) => filing::overwrite(core, Some(slot))?,
        Question::Server(question) => online::agree(core, question)?,
        // These are answered with more than a yes.
        Question::Move(_) | Question::Promotion(_) | Question::Blunder(_) | Question::Clock(_) | Question::Slot(_) => {}
    }
    Ok(())
}

fn carry_out(core: &mut Core, proposal: Proposal, by: Color) -> Outcome {
    let is_online = core.play.online().is_some();
    match proposal {
        Proposal::NewGame => games::new_game(core)?,
        Proposal::Rematch => evening::rematch(core)?,
        Proposal::WalkOut { resigns } => online::walk_out(core, resigns),
        Proposal::EndGame => moves::end(core, Ending::without_winner(Reason::Abandoned)),
        Proposal::Resign if is_online => online::walk_out(core, true),
        Proposal::Resign => moves::end(core, core.play.game().lost_by(by, Reason::Resignation)),
        Proposal::Draw => moves::end(core, Ending::without_winner(Reason::Agreement)),
        Proposal::TakeBack { plies, .. } => moves::take_back(core, plies),
        Proposal::Pause => rest::secure_and(core, Rest::Pause),
        Proposal::Load(slot) => filing::load(core, slot)?,
        Proposal::NotToResume => games::set_aside(core)?,
        Proposal::SetAside(activity) => activities::begin(core, activity, by)?,
        Proposal::Players { players, level } => opponents::seat(core, players, level)?,
    }
    Ok(())
}

/// A "no" to the open question, or the want of any answer.
pub fn decline(core: &mut Core, question: Question) {
    if let Question::Clock(_) = question {
        return games::skip_clock_questions(core);
    }
    core.dialogue.prompts_mut().close();
    let turn = core.play.game().turn();
    match question {
        Question::Move(_) | Question::Promotion(_) => core.say(GameMessage::RestateMove),
        Question::Blunder(_) => core.say(GameMessage::AskAgain),
        Question::Save => {
            core.play.set_clock(TimeControl::None);
            core.say(GameMessage::ResumedWithoutClock(turn));
        }
        Question::Server(question) => online::decline(core, question),
        _ => core.say(GameMessage::Declined(turn)),
    }
}
