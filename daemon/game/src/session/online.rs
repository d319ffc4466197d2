//! Following a game on the server, and all else that the server tells.

use std::time::Duration;

use shakmaty::{Move, Position};

use super::owners::{Core, Outcome};
use super::{lobby, moves, offers, queries};
use crate::io::Effect;
use crate::play::{OnlineGame, Reminder, Speaker};
use crate::prompt::ServerQuestion;
use crate::remote::{Act, Favour, News, Pace, ServerFault, ServerNotice, ServerRequest, Snapshot, Wish};
use crate::rules::{Ending, Game, Reason};
use crate::wording::{GameMessage, OnlineMessage};

/// With more plies to catch up on than this, the position is set up in one go.
const MOST_PLAYED_OUT: usize = 2;
/// The player is warned again this long before a first move is too late.
const LAST_WARNING: Duration = Duration::from_secs(10);

/// A program logs in, or starts a search.
pub fn request(core: &mut Core, request: ServerRequest) -> Outcome {
    match request {
        ServerRequest::Find(wish) => lobby::start_search(core, wish)?,
        other => core.out.push(Effect::Request(other)),
    }
    Ok(())
}

pub fn agree(core: &mut Core, question: ServerQuestion) -> Outcome {
    match question {
        ServerQuestion::Challenge(challenge) => lobby::start_search(core, Wish::Accept(challenge.id))?,
        ServerQuestion::Join(games) => games.into_iter().take(1).try_for_each(|first| lobby::join(core, first))?,
        ServerQuestion::Draw => offers::act(core, Act::Draw(true)),
        ServerQuestion::TakeBack => offers::act(core, Act::TakeBack(true)),
        ServerQuestion::ClaimVictory => offers::claim_victory(core)?,
    }
    Ok(())
}

pub fn decline(core: &mut Core, question: ServerQuestion) {
    match question {
        ServerQuestion::Challenge(_) | ServerQuestion::Join(_) => return lobby::decline(core, question),
        ServerQuestion::ClaimVictory => return core.say(OnlineMessage::ClaimLater),
        ServerQuestion::Draw => offers::act(core, Act::Draw(false)),
        ServerQuestion::TakeBack => offers::act(core, Act::TakeBack(false)),
    }
    core.say(GameMessage::Declined(core.play.game().turn()));
}

/// Resigns or aborts. If the server is out of reach, the board is freed without waiting for it.
pub fn walk_out(core: &mut Core, resigns: bool) {
    offers::act(core, if resigns { Act::Resign } else { Act::Abort });
    if core.play.online().is_some_and(|game| game.tidings.is_cut_off) {
        core.say(OnlineMessage::LeftUnheard);
        moves::end(core, Ending::without_winner(Reason::Abandoned));
    }
}

pub fn follow(core: &mut Core, news: News) -> Outcome {
    match news {
        News::Notice(notice) => follow_notice(core, notice),
        News::Possible => lobby::set_up(core)?,
        News::Found(pairing) => lobby::follow_found(core, pairing)?,
        News::NoGame(fault) => lobby::give_up(core, fault)?,
        News::Challenged(challenge) => lobby::follow_challenge(core, challenge),
        News::Withdrawn(id) => lobby::follow_withdrawal(core, &id)?,
        News::Recount => core.play.lobby_mut().forget_games(),
        News::Ongoing(pairing) => core.play.lobby_mut().add(pairing),
        News::Finished(id) => lobby::follow_finish(core, &id),
        News::Game(snapshot) => {
            lobby::begin(core, &snapshot)?;
            take_in(core, snapshot);
        }
        News::Refused(act, fault) => follow_refusal(core, act, fault),
        News::Gone(wait) => offers::follow_departure(core, wait),
        News::Returned => offers::follow_return(core),
        News::Chat { from, text } => core.out.push(Effect::Chat { from, text }),
    }
    Ok(())
}

fn take_in(core: &mut Core, snapshot: Box<Snapshot>) {
    let (now, is_this_game) = (core.now(), core.play.online().is_some_and(|game| game.id() == snapshot.id));
    let Some(tidings) = core.play.tidings_mut().filter(|_| is_this_game) else { return };
    let mover = if snapshot.moves.len().is_multiple_of(2) { snapshot.start.turn() } else { !snapshot.start.turn() };
    let [white, black] = snapshot.left;
    tidings.move_due = matches!(snapshot.pace, Pace::Days(_)).then(|| now + mover.fold_wb(white, black));
    tidings.is_cut_off = false;
    tidings.unread = Some(snapshot);
}

/// Brings up what has had to wait. A move by correspondence wakes nobody.
pub fn catch_up(core: &mut Core) {
    let may_speak = !core.dialogue.is_asleep() || core.play.is_live();
    if let Some(snapshot) = core.play.tidings_mut().and_then(|tidings| tidings.unread.take_if(|_| may_speak)) {
        follow_snapshot(core, &snapshot);
    }
    offers::offer_victory(core);
    lobby::offer_games(core);
}

fn follow_notice(core: &mut Core, notice: ServerNotice) {
    if matches!(notice, ServerNotice::Lost | ServerNotice::CannotFollow(_)) {
        note_cut_off(core);
    }
    if !core.dialogue.is_asleep() {
        core.say(notice);
    }
}

fn note_cut_off(core: &mut Core) {
    core.play.tidings_mut().into_iter().for_each(|tidings| tidings.is_cut_off = true);
}

fn follow_refusal(core: &mut Core, act: Act, fault: ServerFault) {
    let Some(tidings) = core.play.tidings_mut() else { return };
    match act {
        Act::Draw(_) => tidings.reminders.settle(Favour::Draw),
        Act::TakeBack(_) => tidings.reminders.settle(Favour::TakeBack),
        // The player must not be held in a game that cannot be left.
        Act::Resign | Act::Abort => tidings.is_cut_off = true,
        Act::Move(_) | Act::ClaimVictory => {}
    }
    core.say(fault);
    if let Act::Move(refused) = act
        && let Some(plies) = core.play.recall_move(refused)
    {
        moves::take_back(core, plies);
    }
}

fn follow_snapshot(core: &mut Core, snapshot: &Snapshot) {
    let Some(online) = core.play.online().filter(|_| !core.play.seats().is_onlooker(Speaker::Server)) else { return };
    let (own, plies_before) = (online.side(), online.confirmed());
    if let Some(correction) = core.play.compare(snapshot) {
        if correction.surplus_plies > 0 {
            moves::take_back(core, correction.surplus_plies);
        }
        play_out(core, correction.missing);
        core.play.take_clocks_from(snapshot);
    }
    if let Some(ending) = snapshot.ending {
        return follow_ending(core, ending);
    }
    let has_the_move = core.play.mover() == own;
    core.play.lobby_mut().set_has_the_move(&snapshot.id, has_the_move);
    if snapshot.moves.len() > plies_before && core.play.game().claimable_draw() == Some(Reason::ThreefoldRepetition) {
        core.say(OnlineMessage::Threefold);
    }
    if snapshot.moves.len() > plies_before && has_the_move {
        offers::follow_return(core);
    }
    warn_of_expiry(core, snapshot.expires_in.filter(|_| has_the_move));
    offers::follow(core, snapshot, plies_before);
}

fn play_out(core: &mut Core, missing: &[Move]) {
    if missing.len() <= MOST_PLAYED_OUT {
        return missing.iter().for_each(|chosen| moves::carry_out(core, *chosen));
    }
    core.play.skip_ahead(missing);
    core.table.set_up(core.play.board(), core.out.now);
    moves::leave_position(core);
    queries::say_last_moves(core);
    core.say(GameMessage::Turn(core.play.game().turn()));
}

fn follow_ending(core: &mut Core, ending: Ending) {
    if ending.reason == Reason::Abandoned && !OnlineGame::has_begun(core.play.game()) {
        core.say(OnlineMessage::Aborted);
    }
    moves::end(core, with_true_reason(ending, core.play.game()));
}

/// The server calls every draw by repetition or by fifty moves just a draw.
fn with_true_reason(ending: Ending, game: &Game) -> Ending {
    let by_rule = game.forced_ending().map(|forced| forced.reason).or(game.claimable_draw());
    match by_rule {
        Some(reason) if ending.reason == Reason::Agreement => Ending { reason, ..ending },
        _ => ending,
    }
}

fn warn_of_expiry(core: &mut Core, left: Option<Duration>) {
    let (now, is_setting_up) =
        (core.now(), core.table.is_setting_up() && !core.table.layout().shows(core.play.board()));
    let Some(tidings) = core.play.tidings_mut() else { return };
    let Some(left) = left else { return tidings.reminders.clear(Reminder::FirstMove) };
    if left > LAST_WARNING {
        tidings.reminders.set(Reminder::FirstMove, now + left - LAST_WARNING);
    }
    if !std::mem::replace(&mut tidings.knows_of_expiry, true) {
        core.say(OnlineMessage::FirstMoveDue { left, is_setting_up });
    }
}

pub fn deadline(core: &Core) -> Option<Duration> {
    core.play.online()?.tidings.reminders.deadline()
}

pub fn remind(core: &mut Core) {
    let now = core.now();
    for reminder in core.play.tidings_mut().map(|tidings| tidings.reminders.take_due(now)).unwrap_or_default() {
        match reminder {
            Reminder::FirstMove if core.play.require_turn(Speaker::Anyone).is_ok() => {
                core.say(OnlineMessage::FirstMoveDue { left: LAST_WARNING, is_setting_up: false });
            }
            Reminder::FirstMove => {}
            Reminder::Victory => offers::note_overdue(core),
            Reminder::Unheard(favour) => core.say(OnlineMessage::Unheard(favour)),
            Reminder::Unanswered(favour) => core.say(OnlineMessage::Unanswered(favour)),
        }
    }
}
