//! A seat whose moves come from a server, which also rules on the clocks and the result.

use std::time::Duration;

use shakmaty::{ByColor, Color, Move, Position};

use super::link::{Presence, Tidings};
use super::reminders::Reminder;
use super::{OnlineGame, Playing};
use crate::activity::{Context, Maker};
use crate::message::{GameMessage, OnlineMessage, Report};
use crate::people::Sitter;
use crate::remote::{Act, Favour, Pace, ServerFault, ServerRequest, Snapshot};
use crate::rules::{Ending, Game, Reason};
use crate::saved::GameId;

/// With more plies to catch up on than this, the position is set up in one go.
const MOST_PLAYED_OUT: usize = 2;
/// The player is warned again this long before a first move is too late.
const LAST_WARNING: Duration = Duration::from_secs(10);

impl Playing {
    pub(super) fn tidings(&mut self) -> Option<&mut Tidings> {
        self.link.as_mut().map(|link| &mut link.tidings)
    }

    /// Gives the other side of a game that has just been put on the board to the server.
    pub fn go_online(&mut self, snapshot: &Snapshot, own: Color, cx: &mut Context<'_>) {
        self.begin(snapshot.pace.control(), cx);
        self.link = Some(OnlineGame::new(snapshot.id.clone(), own));
        self.id = Some(GameId::of_remote(&snapshot.id));
        self.game.heading = snapshot.heading.clone();
        cx.people_mut().seat_against_remote(own);
    }

    /// Stops following the game on the server. Anyone here may then have the seat.
    pub fn hang_up(&mut self, cx: &mut Context<'_>) {
        if self.link.take().is_some() {
            let (sitters, level) = (cx.people().seats().sitters, cx.people().level());
            let freed = ByColor::new_with(|side| Sitter::Person(sitters[side].name()));
            cx.people_mut().recast(Some((freed, level)));
            cx.request(ServerRequest::Follow(None));
        }
    }

    /// Resigns or aborts. If the server is out of reach, the board is freed without waiting for it.
    pub(super) fn walk_out(&mut self, resigns: bool, cx: &mut Context<'_>) {
        cx.prompts().close();
        cx.request(ServerRequest::Act(if resigns { Act::Resign } else { Act::Abort }));
        if self.online().is_some_and(|link| link.tidings.is_cut_off) {
            cx.say(OnlineMessage::LeftUnheard);
            self.end(Ending::without_winner(Reason::Abandoned), cx);
        }
    }

    pub(super) fn keep_server_posted(&mut self, cx: &mut Context<'_>) {
        if let Some(chosen) = self.link.as_mut().and_then(|link| link.take_unsent(&self.game)) {
            cx.request(ServerRequest::Act(Act::Move(chosen)));
        }
    }

    pub fn take_in(&mut self, snapshot: Box<Snapshot>, now: Duration) {
        let Some(link) = self.link.as_mut().filter(|link| link.id() == snapshot.id) else { return };
        let mover = if snapshot.moves.len().is_multiple_of(2) { snapshot.start.turn() } else { !snapshot.start.turn() };
        let [white, black] = snapshot.left;
        link.tidings.move_due = matches!(snapshot.pace, Pace::Days(_)).then(|| now + mover.fold_wb(white, black));
        link.tidings.is_cut_off = false;
        link.tidings.unread = Some(snapshot);
    }

    pub fn note_cut_off(&mut self) {
        self.tidings().into_iter().for_each(|tidings| tidings.is_cut_off = true);
    }

    /// Brings up what has had to wait. A move by correspondence wakes nobody.
    pub fn catch_up(&mut self, cx: &mut Context<'_>) {
        let may_speak = !cx.is_asleep() || self.is_live();
        if let Some(snapshot) = self.tidings().and_then(|tidings| tidings.unread.take_if(|_| may_speak)) {
            self.follow_snapshot(&snapshot, cx);
        }
        self.offer_victory(cx);
    }

    pub fn follow_refusal(&mut self, act: Act, fault: ServerFault, cx: &mut Context<'_>) {
        let Some(link) = &mut self.link else { return };
        cx.say(fault);
        match act {
            Act::Draw(_) => link.tidings.reminders.settle(Favour::Draw),
            Act::TakeBack(_) => link.tidings.reminders.settle(Favour::TakeBack),
            // The player must not be held in a game that cannot be left.
            Act::Resign | Act::Abort => link.tidings.is_cut_off = true,
            Act::Move(refused) => {
                link.recall(refused, &self.game).into_iter().for_each(|plies| self.take_back(plies, cx))
            }
            Act::ClaimVictory => {}
        }
    }

    fn follow_snapshot(&mut self, snapshot: &Snapshot, cx: &mut Context<'_>) {
        let Some(link) = &mut self.link else { return };
        let (own, plies_before) = (link.side(), link.confirmed());
        if let Some(correction) = link.compare(&self.game, snapshot) {
            if correction.surplus_plies > 0 {
                self.take_back(correction.surplus_plies, cx);
            }
            self.play_out(correction.missing, cx);
            self.timing.set_left(snapshot.left);
        }
        if let Some(ending) = snapshot.ending {
            if ending.reason == Reason::Abandoned && !OnlineGame::has_begun(&self.game) {
                cx.say(OnlineMessage::Aborted);
            }
            return self.end(with_true_reason(ending, &self.game), cx);
        }
        let (has_moved_on, has_the_move) = (snapshot.moves.len() > plies_before, self.mover() == own);
        if has_moved_on && self.game.claimable_draw() == Some(Reason::ThreefoldRepetition) {
            cx.say(OnlineMessage::Threefold);
        }
        if has_moved_on && has_the_move {
            self.follow_return(cx);
        }
        self.warn_of_expiry(snapshot.expires_in.filter(|_| has_the_move), cx);
        self.follow_offers(snapshot, plies_before, cx);
    }

    fn play_out(&mut self, missing: &[Move], cx: &mut Context<'_>) {
        if missing.len() <= MOST_PLAYED_OUT {
            return missing.iter().for_each(|chosen| self.make_move(*chosen, Maker::Gantry, cx));
        }
        for chosen in missing {
            self.note_mover(cx);
            self.game.play(*chosen, None);
        }
        self.keep(cx);
        cx.show_position(&self.game);
        cx.say(Report::last_moves_of(&self.game));
        cx.say(GameMessage::Turn(self.game.turn()));
    }

    fn warn_of_expiry(&mut self, left: Option<Duration>, cx: &mut Context<'_>) {
        let is_setting_up = cx.is_setting_up_for(&self.game);
        let Some(tidings) = self.tidings() else { return };
        let Some(left) = left else { return tidings.reminders.clear(Reminder::FirstMove) };
        if left > LAST_WARNING {
            tidings.reminders.set(Reminder::FirstMove, cx.now() + left - LAST_WARNING);
        }
        if !std::mem::replace(&mut tidings.knows_of_expiry, true) {
            cx.say(OnlineMessage::FirstMoveDue { left, is_setting_up });
        }
    }

    pub fn remind(&mut self, cx: &mut Context<'_>) {
        let mover = self.mover();
        let Some((own, tidings)) = self.link.as_mut().map(|link| (link.side(), &mut link.tidings)) else { return };
        for reminder in tidings.reminders.take_due(cx.now()) {
            match reminder {
                Reminder::FirstMove if own == mover => {
                    cx.say(OnlineMessage::FirstMoveDue { left: LAST_WARNING, is_setting_up: false });
                }
                Reminder::FirstMove => {}
                Reminder::Victory => tidings.presence = Presence::Overdue,
                Reminder::Unheard(favour) => cx.say(OnlineMessage::Unheard(favour)),
                Reminder::Unanswered(favour) => cx.say(OnlineMessage::Unanswered(favour)),
            }
        }
    }
}

/// The server calls every draw by repetition or by fifty moves just a draw.
fn with_true_reason(ending: Ending, game: &Game) -> Ending {
    let by_rule = game.forced_ending().map(|forced| forced.reason).or(game.claimable_draw());
    match by_rule {
        Some(reason) if ending.reason == Reason::Agreement => Ending { reason, ..ending },
        _ => ending,
    }
}
