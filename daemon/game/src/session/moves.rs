//! From a request to a move that is made, announced and shown, and what follows from it.

use shakmaty::{Bitboard, Move, Position, Role};

use super::owners::{Core, Outcome};
use crate::coach::Analysis;
use crate::play::{Consequence, Maker, Mode, Speaker, Study, Topic};
use crate::prompt::{Prompt, Question};
use crate::rules::{Ending, Illegal, MoveRequest, Resolution, ends};
use crate::wording::{GameMessage, Refusal};

/// A player's move. Where it leaves something open, the board asks.
pub fn request(core: &mut Core, request: MoveRequest, speaker: Speaker) -> Outcome {
    core.play.require_turn(speaker)?;
    if let [chosen] = picked_offers(core, request)[..] {
        return choose(core, chosen);
    }
    let request = request.after(core.play.last_move(), core.play.position());
    match request.resolve(core.play.position()) {
        Resolution::Legal(chosen) => choose(core, chosen)?,
        Resolution::NeedsPromotion(offers) => core.dialogue.ask(Question::Promotion(offers)),
        Resolution::Ambiguous(offers) if offers.len() == 2 => core.dialogue.ask(Question::Move(offers)),
        Resolution::Ambiguous(fitting) => return Err(Refusal::Ambiguous(fitting)),
        Resolution::Illegal(reason) => {
            core.dialogue.prompts_mut().withdraw(|question| !question.offers().is_empty());
            return Err(illegal(core, request, reason));
        }
    }
    Ok(())
}

/// Those of the open question's offers that some words single out.
pub fn picked_offers(core: &Core, request: MoveRequest) -> Vec<Move> {
    let offers = core.dialogue.prompts().open_question().map_or(&[][..], Question::offers);
    // A move that can be made as it is said is no mere description of another.
    let is_another_move =
        matches!(request.resolve(core.play.position()), Resolution::Legal(own) if !offers.contains(&own));
    if is_another_move { Vec::new() } else { request.among(offers, core.play.position()) }
}

/// The same for words that leave a doubt, so that the board asks even if only one move fits.
pub fn request_in_doubt(core: &mut Core, request: MoveRequest, speaker: Speaker) -> Outcome {
    core.play.require_turn(speaker)?;
    match request.after(core.play.last_move(), core.play.position()).resolve(core.play.position()) {
        Resolution::Legal(chosen) => offer(core, vec![chosen]),
        _ => self::request(core, request, speaker)?,
    }
    Ok(())
}

/// A move to quote as an example. It is chosen by its looks alone, and so is no advice.
pub fn example(core: &Core) -> Option<Move> {
    let legal = core.play.position().legal_moves().into_iter().filter(|_| core.play.is_on());
    let from_centre = |legal: &Move| Bitboard::CENTER.into_iter().map(|centre| centre.distance(legal.to())).min();
    legal.min_by_key(|legal| (legal.is_capture(), legal.role() != Role::Knight, from_centre(legal), ends(*legal)))
}

/// A program's move, which is made or refused.
pub fn request_without_asking(core: &mut Core, request: MoveRequest) -> Outcome {
    core.play.require_turn(Speaker::Anyone)?;
    let request = request.after(core.play.last_move(), core.play.position());
    match request.resolve(core.play.position()) {
        Resolution::Legal(chosen) => accept(core, chosen),
        Resolution::NeedsPromotion(fitting) | Resolution::Ambiguous(fitting) => Err(Refusal::Ambiguous(fitting)),
        Resolution::Illegal(reason) => Err(illegal(core, request, reason)),
    }
}

fn illegal(core: &Core, request: MoveRequest, reason: Illegal) -> Refusal {
    let king = core.play.board().king_of(core.play.mover());
    let mut squares = reason.squares();
    squares.extend(match request {
        MoveRequest::Piece(request) => request.to,
        MoveRequest::Castle(_) => king,
    });
    if squares.is_empty() {
        squares.extend(king);
    }
    Refusal::Illegal(reason, squares)
}

/// Proposes the moves that may have been meant, if they still can be made.
pub fn offer(core: &mut Core, mut offers: Vec<Move>) {
    offers.retain(|offer| core.play.position().is_legal(*offer));
    if !offers.is_empty() && core.play.require_turn(Speaker::Anyone).is_ok() {
        core.table.park_for(&offers[..1], None, &mut core.out);
        core.dialogue.ask(Question::Move(offers));
    }
}

/// A player has settled on a move. If the coach is on, and no hand has made the move yet, the engine looks at it first.
pub fn choose(core: &mut Core, chosen: Move) -> Outcome {
    let is_confirmed = core.dialogue.prompts().open_question() == Some(&Question::Blunder(chosen));
    let is_coached = core.play.settings().warns_of_blunders() && matches!(core.play.mode(), Mode::Local);
    let is_in_order =
        core.table.trouble().is_none() && !core.with_table(|table, brief, _| table.shows_move(chosen, brief));
    if is_confirmed || !is_coached || !is_in_order {
        return accept(core, chosen);
    }
    core.dialogue.prompts_mut().withdraw(|question| !question.offers().is_empty());
    let mut game = core.play.game().clone();
    game.play(chosen, None);
    let study = Study { topic: Topic::Caution(chosen), analysis: Analysis::of_last_move(game) };
    core.play.pursue(Box::new(study), &mut core.out);
    Ok(())
}

/// Makes a move that was asked for. While the table is out of order, only one that explains it will do.
/// The server does not wait for a set-up, so neither does a move in a live game.
pub fn accept(core: &mut Core, chosen: Move) -> Outcome {
    if core.with_table(|table, brief, _| table.shows_move(chosen, brief)) {
        take_from_hand(core, chosen);
    } else if let Some(trouble) = core.table.trouble().filter(|trouble| !(trouble.is_chore() && core.play.is_live())) {
        return Err(Refusal::awaiting(Prompt::Trouble(trouble.clone())));
    } else {
        core.play.try_in_exercise(chosen)?;
        carry_out(core, chosen);
    }
    Ok(())
}

/// Makes a move, and has the gantry follow.
pub fn carry_out(core: &mut Core, chosen: Move) {
    let before = core.play.board().clone();
    enter(core, chosen, Maker::Gantry);
    core.table.show_move(chosen, before, core.play.board(), &mut core.out);
    judge(core);
}

/// Makes a move that the table shows already.
pub fn take_from_hand(core: &mut Core, chosen: Move) {
    let promoted = chosen.promotion().map(|role| role.of(core.play.mover()));
    let ago = core.table.take_hand_move(chosen, &mut core.out);
    enter(core, chosen, Maker::Hand(ago));
    if let Some(piece) = promoted {
        core.table.identify_promoted(chosen, piece, core.play.board(), &mut core.out);
    }
    judge(core);
}

fn enter(core: &mut Core, chosen: Move, maker: Maker) {
    let unfinished_choice = core.dialogue.close_clock_questions();
    if let Some(control) = unfinished_choice {
        core.play.set_clock(control);
    }
    core.play.make_move(chosen, maker, &mut core.out);
    core.table.follow_absent(chosen, core.play.position(), &mut core.out);
    if let Some(control) = unfinished_choice {
        core.say(GameMessage::ClockSettled(control));
    }
    core.note_activity();
    leave_position(core);
}

pub fn take_back(core: &mut Core, plies: usize) {
    core.play.take_back(plies, &mut core.out);
    go_back(core);
}

/// The same without a word.
pub fn rewind(core: &mut Core, plies: usize) {
    core.play.rewind(plies);
    go_back(core);
}

fn go_back(core: &mut Core) {
    core.dialogue.set_heard_move(None);
    core.table.set_up(core.play.board(), core.out.now);
    leave_position(core);
}

/// The position has changed. If the pieces cannot follow, the players are told why not.
pub fn leave_position(core: &mut Core) {
    core.dialogue.leave_position();
    if core.table.halt().is_some() {
        core.dialogue.prompts_mut().repeat();
    }
}

/// Says and does what the position brings about.
pub fn judge(core: &mut Core) {
    if let Some(consequence) = core.play.judge(&mut core.out) {
        follow_up(core, consequence);
    }
}

pub fn follow_up(core: &mut Core, consequence: Consequence) {
    match consequence {
        Consequence::Ending(ending) => end(core, ending),
        Consequence::Claim(reason) => core.dialogue.ask(Question::Claim(reason)),
        Consequence::Adjournment => core.dialogue.ask(Question::Save),
    }
}

pub fn end(core: &mut Core, ending: Ending) {
    core.play.end(ending, &mut core.out);
    core.dialogue.leave_position();
    core.table.examine_soon(core.out.now);
}
