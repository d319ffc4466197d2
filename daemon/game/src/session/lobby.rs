//! Finding a game on the server, or picking one that is on already.

use itertools::Itertools;
use shakmaty::Chess;

use super::owners::{Core, Outcome};
use super::search::Search;
use super::{consent, games, rest};
use crate::activity::Playing;
use crate::clock::TimeControl;
use crate::command::Rival;
use crate::io::Effect;
use crate::logistics::Progress;
use crate::message::{LobbyMessage, Refusal};
use crate::prompt::{Proposal, Question, ServerQuestion};
use crate::remote::{Challenge, Opponent, Pairing, ServerFault, ServerRequest, Snapshot, Wish};
use crate::rules::Game;

fn send(core: &mut Core, request: ServerRequest) {
    core.out.push(Effect::Request(request));
}

fn with_level(core: &Core, rival: Rival) -> Rival {
    if rival == Rival::Computer(None) { Rival::Computer(Some(core.people.level())) } else { rival }
}

pub fn request_search(core: &mut Core, rival: Rival, clock: Option<TimeControl>) -> Outcome {
    if consent::is_opposed(core) {
        return consent::propose(core, Proposal::Seek(rival, clock));
    }
    consent::require_sole_say(core)?;
    look_for(core, rival, clock)
}

pub fn look_for(core: &mut Core, rival: Rival, clock: Option<TimeControl>) -> Outcome {
    start_search(core, Wish::Play(with_level(core, rival), clock))
}

/// How to play the opponent again, if the game on the board has ended on the server.
fn last_rival(core: &Core) -> Option<Wish> {
    let game = core.line();
    match core.lobby.last_opponent.as_ref().filter(|_| game.ending.is_some() && game.heading.site.is_some())? {
        Opponent::User(name) => Some(Wish::Challenge(name.clone())),
        Opponent::Computer(level) => Some(Wish::Play(Rival::Computer(u16::try_from(*level).ok()), None)),
        Opponent::Unknown => None,
    }
}

/// `None` unless the last game was played there.
pub fn request_rematch(core: &mut Core) -> Option<Outcome> {
    last_rival(core).map(|wish| start_search(core, wish))
}

/// Takes up a challenge, which the player has said yes to.
pub fn accept(core: &mut Core, invitation: ServerQuestion) -> Outcome {
    let ServerQuestion::Challenge(challenge) = invitation else { return Ok(()) };
    consent::require_sole_say(core)?;
    start_search(core, Wish::Accept(challenge.id))
}

pub fn join_by_choice(core: &mut Core, pairing: Pairing) -> Outcome {
    consent::require_sole_say(core)?;
    join(core, pairing)
}

/// Asks for a correspondence game, and leaves the board as it is.
pub fn post(core: &mut Core, rival: Rival) {
    send(core, ServerRequest::Post(with_level(core, rival)));
}

pub fn start_search(core: &mut Core, wish: Wish) -> Outcome {
    core.game().require_leisure()?;
    rest::wake(core);
    core.dialogue.prompts_mut().withdraw(|question| !question.needs_an_answer());
    call_off(core);
    let is_set_up = core.position() == &Chess::default()
        && core.table.layout().shows(core.board())
        && core.table.progress() == Progress::AtRest;
    let (search, request) = match is_set_up && core.game().online().is_none() {
        true => (Search::Looking, ServerRequest::Find(wish)),
        false => (Search::Checking(wish.clone()), ServerRequest::Check(wish)),
    };
    core.lobby.search = search;
    send(core, request);
    Ok(())
}

/// The wish is sent once the pieces stand.
pub fn set_up(core: &mut Core) -> Outcome {
    let Search::Checking(wish) = &core.lobby.search else { return Ok(()) };
    core.lobby.search = Search::SettingUp(wish.clone());
    core.say(LobbyMessage::SettingUpFirst);
    games::make_room_for(core, Game::default())
}

pub fn stop_looking(core: &mut Core) {
    call_off(core);
    core.say(LobbyMessage::StoppedLooking);
}

fn call_off(core: &mut Core) {
    match std::mem::take(&mut core.lobby.search) {
        Search::Looking => send(core, ServerRequest::Withdraw),
        Search::Joining(_) => send(core, ServerRequest::Follow(None)),
        Search::Idle | Search::Checking(_) | Search::SettingUp(_) => {}
    }
}

pub fn give_up(core: &mut Core, fault: ServerFault) -> Outcome {
    if !core.lobby.is_searching() {
        return Ok(());
    }
    call_off(core);
    Err(Refusal::Server(fault))
}

pub fn follow_found(core: &mut Core, pairing: Pairing) -> Outcome {
    core.lobby.add(pairing.clone());
    match pairing.obstacle {
        _ if core.lobby.search != Search::Looking => Ok(()),
        Some(obstacle) => give_up(core, ServerFault::Unplayable(obstacle)),
        None => join(core, pairing),
    }
}

fn join(core: &mut Core, pairing: Pairing) -> Outcome {
    core.game().require_leisure()?;
    call_off(core);
    if core.game().is_correspondence() {
        games::replace(core, Playing::default())?;
    }
    core.lobby.mention(&pairing.id);
    send(core, ServerRequest::Follow(Some(pairing.id.clone())));
    core.lobby.search = Search::Joining(pairing);
    Ok(())
}

/// Puts the game that is being joined on the board, if this is its first snapshot.
pub fn begin(core: &mut Core, snapshot: &Snapshot) -> Outcome {
    let pairing = match &core.lobby.search {
        Search::Joining(pairing) if pairing.id == snapshot.id => pairing.clone(),
        _ => return Ok(()),
    };
    let Some(own) = snapshot.side.or(pairing.side).filter(|_| snapshot.ending.is_none()) else {
        core.lobby.remove(&pairing.id);
        call_off(core);
        return Err(Refusal::NoLongerOn);
    };
    core.lobby.search = Search::Idle;
    games::make_room_for(core, Game::starting_at(snapshot.start.clone()))?;
    core.dialogue.prompts_mut().withdraw(Question::is_invitation);
    core.lobby.last_opponent = Some(pairing.opponent.clone());
    core.with_game(|game, cx| game.go_online(snapshot, own, cx));
    core.say(LobbyMessage::Joined { own, opponent: pairing.opponent, pace: snapshot.pace });
    Ok(())
}

fn is_engaged(core: &Core) -> bool {
    core.game().is_live() || matches!(core.lobby.search, Search::Joining(_))
}

/// The id of the challenge that the pieces are being set up for.
fn accepted_challenge(core: &Core) -> Option<&str> {
    match &core.lobby.search {
        Search::Checking(Wish::Accept(id)) | Search::SettingUp(Wish::Accept(id)) => Some(id),
        _ => None,
    }
}

/// In sleep the question waits, until the board wakes or the challenge is withdrawn.
pub fn follow_challenge(core: &mut Core, challenge: Challenge) {
    if is_engaged(core) || accepted_challenge(core) == Some(&challenge.id) {
        return;
    }
    match challenge.obstacle {
        None => core.dialogue.prompts_mut().ask_in_turn(ServerQuestion::Challenge(challenge)),
        Some(obstacle) if !core.dialogue.is_asleep() && core.lobby.mention(&challenge.id) => {
            core.say(LobbyMessage::CannotAccept(challenge.opponent, obstacle));
        }
        Some(_) => {}
    }
}

pub fn follow_withdrawal(core: &mut Core, id: &str) -> Outcome {
    if accepted_challenge(core) == Some(id) {
        call_off(core);
        return Err(Refusal::ChallengeWithdrawn);
    }
    let is_it =
        |question: &Question| matches!(question, Question::Server(ServerQuestion::Challenge(it)) if it.id == id);
    if core.dialogue.prompts_mut().withdraw(is_it) && !core.dialogue.is_asleep() {
        core.say(LobbyMessage::ChallengeWithdrawn);
    }
    Ok(())
}

pub fn follow_finish(core: &mut Core, id: &str) {
    core.lobby.remove(id);
    let is_only_about_it = |question: &Question| question.games().iter().map(|game| &game.id).eq([id]);
    if core.dialogue.prompts_mut().withdraw(is_only_about_it) && !core.dialogue.is_asleep() {
        core.say(Refusal::NoLongerOn);
    }
}

/// Says what a "no" to an invitation has come to.
pub fn decline(core: &mut Core, invitation: ServerQuestion) {
    if let ServerQuestion::Challenge(challenge) = invitation {
        send(core, ServerRequest::Decline(challenge.id));
        core.say(LobbyMessage::Declined);
    } else {
        core.say(LobbyMessage::GameWaits);
    }
    if core.lobby.is_searching() {
        core.say(LobbyMessage::StillLooking);
    }
}

fn other_games(core: &Core) -> impl Iterator<Item = &Pairing> {
    core.lobby.playable().filter(|game| core.game().online().is_none_or(|present| present.id() != game.id))
}

/// Offers the games that the player does not know of. A live one wakes the board, as its time is running.
pub fn offer_games(core: &mut Core) {
    let unknown = other_games(core).filter(|game| !core.lobby.is_mentioned(&game.id)).cloned().collect_vec();
    let Some(most_pressing) = unknown.first() else { return };
    let is_offering = core.dialogue.prompts().questions().any(|question| !question.games().is_empty());
    if is_engaged(core) || is_offering || (core.dialogue.is_asleep() && most_pressing.is_correspondence) {
        return;
    }
    rest::wake(core);
    core.lobby.mention_all(&unknown);
    core.dialogue.prompts_mut().ask_in_turn(ServerQuestion::Join(unknown));
}

pub fn list_games(core: &mut Core) -> Outcome {
    core.game().require_leisure()?;
    for game in core.lobby.unplayable() {
        game.obstacle.into_iter().for_each(|why| core.out.say(LobbyMessage::CannotPlay(game.opponent.clone(), why)));
    }
    let games = other_games(core).cloned().collect_vec();
    if games.is_empty() {
        core.say(LobbyMessage::NoGames { besides_this: core.game().online().is_some() });
    } else {
        core.lobby.mention_all(&games);
        core.dialogue.prompts_mut().withdraw(|question| !question.games().is_empty());
        core.dialogue.ask(Question::Server(ServerQuestion::Join(games)));
    }
    Ok(())
}
