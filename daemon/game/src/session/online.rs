//! Finding a game on the server, and following it.

use std::time::Duration;

use shakmaty::Move;

use super::owners::{Core, Outcome};
use super::{games, moves, queries, rest};
use crate::io::Effect;
use crate::play::{Lobby, OnlineGame, Speaker};
use crate::prompt::{Question, ServerQuestion};
use crate::remote::{Act, News, Pairing, ServerRequest, Snapshot};
use crate::rules::{Ending, Game, Reason};
use crate::wording::{GameMessage, OnlineMessage, Refusal};
use crate::words::Rival;

/// With more plies to catch up on than this, the position is set up in one go.
const MOST_PLAYED_OUT: usize = 2;

fn send(core: &mut Core, request: ServerRequest) {
    core.out.push(Effect::Request(request));
}

pub fn act(core: &mut Core, act: Act) {
    send(core, ServerRequest::Act(act));
}

pub fn look_for(core: &mut Core, rival: Rival) -> Outcome {
    let level = core.play.settings().level();
    let rival = if rival == Rival::Computer(None) { Rival::Computer(Some(level)) } else { rival };
    request(core, ServerRequest::Play(rival))
}

/// Logs in, or starts a search.
pub fn request(core: &mut Core, request: ServerRequest) -> Outcome {
    if request != ServerRequest::Connect {
        core.play.require_offline()?;
        rest::wake(core);
        core.dialogue.prompts_mut().withdraw(|question| !question.needs_an_answer());
        change_search(core, Lobby::Looking);
    }
    send(core, request);
    Ok(())
}

pub fn stop_looking(core: &mut Core) {
    change_search(core, Lobby::Idle);
    send(core, ServerRequest::Withdraw);
    core.say(OnlineMessage::StoppedLooking);
}

/// A game that was being joined is let go of.
fn change_search(core: &mut Core, lobby: Lobby) {
    if let Lobby::Joining(_) = core.play.set_lobby(lobby) {
        send(core, ServerRequest::Follow(None));
    }
}

fn join(core: &mut Core, pairing: Pairing) {
    send(core, ServerRequest::Follow(Some(pairing.id.clone())));
    core.play.set_lobby(Lobby::Joining(pairing));
}

pub fn answer(core: &mut Core, question: ServerQuestion, yes: bool) {
    match question {
        ServerQuestion::Challenge(challenge) => {
            if yes {
                change_search(core, Lobby::Looking);
            }
            send(core, ServerRequest::Answer(challenge.id, yes));
        }
        ServerQuestion::Join(pairing) if yes => join(core, pairing),
        ServerQuestion::Draw => act(core, Act::Draw(yes)),
        ServerQuestion::TakeBack => act(core, Act::TakeBack(yes)),
        ServerQuestion::ClaimVictory if yes => act(core, Act::ClaimVictory),
        ServerQuestion::Join(_) | ServerQuestion::ClaimVictory => {}
    }
}

/// Aborts the game if that is still possible. Otherwise it is left to run out on the server.
pub fn walk_out(core: &mut Core) {
    if !OnlineGame::has_begun(core.play.game()) {
        act(core, Act::Abort);
    }
    moves::end(core, Ending::without_winner(Reason::Abandoned));
}

pub fn follow(core: &mut Core, news: News) -> Outcome {
    match news {
        News::Notice(_) if core.dialogue.is_asleep() => {}
        News::Notice(notice) => core.say(notice),
        News::NoGame(fault) if core.play.is_searching() => {
            core.play.set_lobby(Lobby::Idle);
            return Err(Refusal::Server(fault));
        }
        News::NoGame(_) => {}
        News::Challenged(challenge) => invite(core, ServerQuestion::Challenge(challenge)),
        News::Withdrawn(id) => withdraw_challenge(core, &id),
        News::Started(pairing) => follow_start(core, pairing),
        News::Game(snapshot) => follow_snapshot(core, &snapshot)?,
        News::Refused(fault) => {
            core.say(fault);
            if let Some(plies) = core.play.recall_move() {
                moves::take_back(core, plies);
            }
        }
        News::Gone(_) if core.play.online().is_none() => {}
        News::Gone(Some(wait)) => follow_departure(core, wait),
        News::Gone(None) => follow_return(core),
        News::Chat { from, text } => core.out.push(Effect::Chat { from, text }),
    }
    Ok(())
}

fn invite(core: &mut Core, invitation: ServerQuestion) {
    let is_engaged = core.play.online().is_some() || matches!(core.play.lobby(), Lobby::Joining(_));
    if !is_engaged && !core.dialogue.is_asleep() {
        core.dialogue.prompts_mut().ask_in_turn(invitation);
    }
}

fn withdraw_challenge(core: &mut Core, id: &str) {
    let is_it =
        |question: &Question| matches!(question, Question::Server(ServerQuestion::Challenge(it)) if it.id == id);
    if core.dialogue.prompts_mut().withdraw(is_it) {
        core.say(OnlineMessage::ChallengeWithdrawn);
    }
}

/// Returns whether it was the open question.
fn withdraw(core: &mut Core, obsolete: ServerQuestion) -> bool {
    let obsolete = Question::Server(obsolete);
    core.dialogue.prompts_mut().withdraw(|question| *question == obsolete)
}

fn follow_start(core: &mut Core, pairing: Pairing) {
    if !core.play.mention(&pairing) {
        return;
    }
    match core.play.lobby() {
        Lobby::Looking => join(core, pairing),
        _ => invite(core, ServerQuestion::Join(pairing)),
    }
}

fn follow_departure(core: &mut Core, wait: Duration) {
    if core.play.claimable_at().is_none() {
        core.say(OnlineMessage::OpponentLeft);
    }
    core.play.set_claimable_at(Some(core.now() + wait));
}

fn follow_return(core: &mut Core) {
    let was_asked = withdraw(core, ServerQuestion::ClaimVictory);
    if was_asked || core.play.claimable_at().is_some() {
        core.say(OnlineMessage::OpponentBack);
    }
    core.play.set_claimable_at(None);
}

pub fn offer_victory(core: &mut Core) {
    core.play.set_claimable_at(None);
    core.dialogue.prompts_mut().ask_in_turn(ServerQuestion::ClaimVictory);
}

fn follow_snapshot(core: &mut Core, snapshot: &Snapshot) -> Outcome {
    if let Lobby::Joining(pairing) = core.play.lobby()
        && pairing.id == snapshot.id
    {
        begin(core, pairing.clone(), snapshot)?;
    }
    let is_this_game = core.play.online().is_some_and(|game| game.id() == snapshot.id);
    if !is_this_game || core.play.seats().is_onlooker(Speaker::Server) {
        return Ok(());
    }
    if let Some(correction) = core.play.compare(snapshot) {
        if correction.surplus_plies > 0 {
            moves::take_back(core, correction.surplus_plies);
        }
        catch_up(core, correction.missing);
        core.play.take_clocks_from(snapshot);
    }
    match snapshot.ending {
        Some(ending) => moves::end(core, with_true_reason(ending, core.play.game())),
        None => follow_offers(core, snapshot),
    }
    Ok(())
}

fn begin(core: &mut Core, pairing: Pairing, snapshot: &Snapshot) -> Outcome {
    core.play.set_lobby(Lobby::Idle);
    core.play.require_offline()?;
    if core.play.is_under_way() {
        core.play.set_aside();
    }
    games::replace(core, Game::starting_at(snapshot.start.clone()))?;
    core.dialogue.prompts_mut().withdraw(Question::is_invitation);
    core.play.go_online(&pairing);
    core.play.start(snapshot.control);
    core.say(OnlineMessage::Joined { own: pairing.side, opponent: pairing.opponent, control: snapshot.control });
    Ok(())
}

fn catch_up(core: &mut Core, missing: &[Move]) {
    if missing.len() <= MOST_PLAYED_OUT {
        return missing.iter().for_each(|chosen| moves::carry_out(core, *chosen));
    }
    core.play.skip_ahead(missing);
    core.table.set_up(core.play.board(), core.out.now);
    moves::leave_position(core);
    queries::say_last_moves(core);
    core.say(GameMessage::Turn(core.play.game().turn()));
}

/// The server calls every draw by repetition or by fifty moves just a draw.
fn with_true_reason(ending: Ending, game: &Game) -> Ending {
    let by_rule = game.forced_ending().map(|forced| forced.reason).or(game.claimable_draw());
    match by_rule {
        Some(reason) if ending.reason == Reason::Agreement => Ending { reason, ..ending },
        _ => ending,
    }
}

fn follow_offers(core: &mut Core, snapshot: &Snapshot) {
    let (before, now) = core.play.note_offers(snapshot);
    for (question, stood, stands) in
        [(ServerQuestion::Draw, before.draw, now.draw), (ServerQuestion::TakeBack, before.take_back, now.take_back)]
    {
        if !stands {
            withdraw(core, question);
        } else if !stood {
            core.dialogue.prompts_mut().ask_in_turn(question);
        }
    }
}
