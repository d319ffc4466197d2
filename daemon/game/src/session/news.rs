//! Sends what the server tells to the lobby, or to the game that is played there.

use super::owners::{Core, Outcome};
use super::{consent, lobby};
use crate::activity::Playing;
use crate::io::Effect;
use crate::people::Deed;
use crate::remote::{News, ServerNotice, ServerRequest};

/// A program logs in, or starts a search.
pub fn request(core: &mut Core, request: ServerRequest) -> Outcome {
    if let ServerRequest::Find(wish) = request {
        consent::require_sole_say(core)?;
        return lobby::start_search(core, wish);
    }
    core.people.require(Deed::Tend)?;
    core.out.push(Effect::Request(request));
    Ok(())
}

pub fn follow(core: &mut Core, news: News) -> Outcome {
    match news {
        News::Notice(notice) => follow_notice(core, notice),
        News::Possible => lobby::set_up(core)?,
        News::Found(pairing) => lobby::follow_found(core, pairing)?,
        News::NoGame(fault) => lobby::give_up(core, fault)?,
        News::Challenged(challenge) => lobby::follow_challenge(core, challenge),
        News::Withdrawn(id) => lobby::follow_withdrawal(core, &id)?,
        News::Recount => core.lobby.forget_games(),
        News::Ongoing(pairing) => core.lobby.add(pairing),
        News::Finished(id) => lobby::follow_finish(core, &id),
        News::Game(snapshot) => {
            lobby::begin(core, &snapshot)?;
            core.stack.game.take_in(snapshot, core.out.now);
        }
        News::Refused(act, fault) => core.with_game(|game, cx| game.follow_refusal(act, fault, cx)),
        News::Gone(wait) => core.with_game(|game, cx| game.follow_departure(wait, cx)),
        News::Returned => core.with_game(Playing::follow_return),
        News::Chat { from, text } => core.out.push(Effect::Chat { from, text }),
    }
    Ok(())
}

fn follow_notice(core: &mut Core, notice: ServerNotice) {
    if matches!(notice, ServerNotice::Lost | ServerNotice::CannotFollow(_)) {
        core.stack.game.note_cut_off();
    }
    if !core.dialogue.is_asleep() {
        core.say(notice);
    }
}

/// Brings up what has had to wait, and keeps the lobby's list of games true.
pub fn catch_up(core: &mut Core) {
    if let Some(online) = core.stack.game.online().filter(|_| core.lobby.followed.is_none()) {
        core.lobby.followed = Some(online.id().to_owned());
    }
    core.with_game(Playing::catch_up);
    match core.stack.game.online() {
        Some(online) => core.lobby.set_has_the_move(online.id(), online.side() == core.stack.game.mover()),
        None => core.lobby.followed.take().into_iter().for_each(|ended| core.lobby.remove(&ended)),
    }
    lobby::offer_games(core);
}
