//! A game on a server, whose moves, clocks and result rule.
//!
//! The player's own move is made at once, and undone if the server will not have it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::questions::Question;
use super::{Answer, Effect, Importance, Refusal, Session};
use crate::clock::Clock;
use crate::remote::{Act, News, Snapshot, Wish};
use crate::rules::{Ending, Game, Reason};
use crate::wording::{self, side};
use crate::words::Rival;

/// The clocks start once both sides have moved. Until then a game can be aborted.
const OPENING_PLIES: usize = 2;
/// With more plies to catch up on than this, the position is set up in one go.
const MOST_PLAYED_OUT: usize = 2;

#[derive(Default)]
pub struct Online {
    pub game: Option<OnlineGame>,
    /// Whether the player has asked for a game, so that the next one starts unasked.
    pub is_looking: bool,
    /// A game whose first snapshot is awaited, and its opponent.
    joining: Option<(OnlineGame, String)>,
    /// The games that the player has been told of.
    mentioned: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OnlineGame {
    id: String,
    plays_white: bool,
    /// How many plies the server is known to have.
    confirmed: usize,
    /// Whether the ply after those has been sent.
    #[serde(skip)]
    is_sent: bool,
    /// Whether the opponent's offers of a draw and of a takeback stand.
    #[serde(skip)]
    offers: [bool; 2],
    #[serde(skip)]
    claimable_at: Option<Duration>,
}

impl OnlineGame {
    pub fn side(&self) -> Color {
        Color::from_white(self.plays_white)
    }
}

impl Session {
    pub(super) fn require_offline(&self) -> Answer {
        let refusal = || Refusal::not_now("An online game is on. Say \"resign\" or \"end game\" first.");
        self.online.game.is_none().then_some(()).ok_or_else(refusal)
    }

    fn wish(&mut self, wish: Wish) {
        self.effects.push(Effect::Wish(wish));
    }

    pub(super) fn act(&mut self, act: Act) {
        self.wish(Wish::Act(act));
    }

    pub(super) fn look_for(&mut self, rival: Rival) -> Answer {
        let level = self.settings.level();
        self.go_online(Wish::Play(if rival == Rival::Computer(None) { Rival::Computer(Some(level)) } else { rival }))
    }

    pub(super) fn go_online(&mut self, wish: Wish) -> Answer {
        if wish != Wish::Connect {
            self.require_offline()?;
            self.wake();
            (self.online.is_looking, self.open) = (true, None);
        }
        self.wish(wish);
        Ok(())
    }

    pub(super) fn stop_looking(&mut self) {
        self.online.is_looking = false;
        self.wish(Wish::Withdraw);
        self.reply("I have stopped looking for a game.");
    }

    pub(super) fn answer_challenge(&mut self, id: String, accepted: bool) {
        self.online.is_looking = accepted;
        self.wish(Wish::Answer(id, accepted));
    }

    pub(super) fn join(&mut self, id: String, side: Color, rival: String) {
        let game = OnlineGame { id: id.clone(), plays_white: side.is_white(), ..OnlineGame::default() };
        self.online.joining = Some((game, rival));
        self.wish(Wish::Follow(Some(id)));
    }

    /// After a restart.
    pub(super) fn rejoin(&mut self) {
        self.reply("I am returning to the game on Lichess.");
        self.wish(Wish::Follow(self.online.game.as_ref().map(|game| game.id.clone())));
    }

    /// Aborts the game if that is still possible. Otherwise it is left to run out on the server.
    pub(super) fn walk_out(&mut self) {
        if self.game.played().len() < OPENING_PLIES {
            self.act(Act::Abort);
        }
        self.end(Ending::without_winner(Reason::Abandoned));
    }

    pub(super) fn leave_online_game(&mut self) {
        if let Some(game) = self.online.game.take() {
            self.online.mentioned.push(game.id);
            self.wish(Wish::Follow(None));
        }
    }

    /// Whether the server's clock runs, if the game is online.
    pub(super) fn server_clock_runs(&self) -> Option<bool> {
        let has_time =
            self.timing.clock.as_ref().is_some_and(|clock| !clock.left(self.game.position().turn()).is_zero());
        self.online.game.as_ref().map(|_| has_time && self.game.played().len() >= OPENING_PLIES)
    }

    pub(super) fn claim_deadline(&self) -> Option<Duration> {
        self.online.game.as_ref()?.claimable_at
    }

    /// Runs after every input.
    pub(super) fn keep_server_posted(&mut self) {
        let Some(game) = &mut self.online.game else { return };
        let is_claimable = game.claimable_at.take_if(|time| *time <= self.now).is_some();
        if let Some(played) = self.game.played().get(game.confirmed).filter(|_| !game.is_sent) {
            game.is_sent = true;
            self.act(Act::Move(played.chosen));
        }
        if is_claimable {
            self.ask(Question::ClaimVictory);
        }
    }

    pub(super) fn follow_news(&mut self, news: News) -> Answer {
        let is_free = self.online.game.is_none() && self.online.joining.is_none();
        match news {
            News::Notice(_) if self.asleep => {}
            News::Notice(sentence) => self.say(Importance::Essential, sentence),
            News::NoGame(sentence) => {
                if std::mem::take(&mut self.online.is_looking) | self.online.joining.take().is_some() {
                    return Err(Refusal::not_now(sentence));
                }
            }
            News::Challenged { id, rival, terms } if is_free && !self.asleep => {
                self.ask(Question::Challenge { id, rival, terms });
            }
            News::Withdrawn(gone) => {
                if self
                    .open
                    .take_if(|open| matches!(&open.question, Question::Challenge { id, .. } if *id == gone))
                    .is_some()
                {
                    self.reply("The challenge is withdrawn.");
                }
            }
            News::Started { id, side, rival } if !self.online.mentioned.contains(&id) => {
                self.online.mentioned.push(id.clone());
                if std::mem::take(&mut self.online.is_looking) {
                    self.join(id, side, rival);
                } else if is_free && !self.asleep {
                    self.ask(Question::Join { id, side, rival });
                }
            }
            News::Challenged { .. } | News::Started { .. } => {}
            News::Game(snapshot) => self.follow_snapshot(*snapshot)?,
            News::Refused(reason) => {
                self.say(Importance::Essential, format!("Lichess refuses: {reason}"));
                if let Some(game) = self.online.game.as_mut().filter(|game| game.is_sent) {
                    game.is_sent = false;
                    let unconfirmed = self.game.played().len().saturating_sub(game.confirmed);
                    self.take_back(unconfirmed);
                }
            }
            News::Gone(wait) => {
                let Some(game) = &mut self.online.game else { return Ok(()) };
                let was_gone = std::mem::replace(&mut game.claimable_at, wait.map(|wait| self.now + wait)).is_some();
                if wait.is_some() && !was_gone {
                    self.say(Importance::Essential, "Your opponent has left.");
                } else if wait.is_none()
                    && (self.open.take_if(|open| open.question == Question::ClaimVictory).is_some() || was_gone)
                {
                    self.reply("Your opponent is back.");
                }
            }
            News::Chat { from, text } => self.effects.push(Effect::Chat { from, text }),
        }
        Ok(())
    }

    fn follow_snapshot(&mut self, snapshot: Snapshot) -> Answer {
        if let Some((game, rival)) = self.online.joining.take_if(|(game, _)| game.id == snapshot.id) {
            if self.game.is_under_way() && self.review.is_none() {
                self.set_aside();
            }
            self.replace_game(Game::starting_at(snapshot.start.clone()))?;
            self.timing.set(Clock::new(snapshot.control));
            let terms = wording::time_control(snapshot.control);
            self.say(Importance::Essential, format!("You play {} against {rival}, with {terms}.", side(game.side())));
            (self.online.game, self.starting) = (Some(game), true);
        }
        let Some(game) = self.online.game.as_mut().filter(|game| game.id == snapshot.id) else { return Ok(()) };
        let offers = [snapshot.draw_offered_by, snapshot.takeback_asked_by].map(|by| by == Some(!game.side()));
        let (earlier_offers, played) = (std::mem::replace(&mut game.offers, offers), self.game.played());
        let common = played.iter().zip(&snapshot.moves).take_while(|(ours, theirs)| ours.chosen == **theirs).count();
        let is_unchanged = common == game.confirmed && common == snapshot.moves.len();
        // Until the server has the player's move, it says nothing of that move or of the clocks after it.
        if !(is_unchanged && played.len() > common && snapshot.ending.is_none()) {
            (game.confirmed, game.is_sent) = (snapshot.moves.len(), false);
            self.catch_up_with(&snapshot, common);
        }
        if let Some(ending) = snapshot.ending {
            let by_rule = self.game.forced_ending().map(|forced| forced.reason).or(self.game.claimable_draw());
            let reason = by_rule.filter(|_| ending.reason == Reason::Agreement).unwrap_or(ending.reason);
            self.end(Ending { reason, ..ending });
            return Ok(());
        }
        for (question, (stood, stands)) in
            [Question::RemoteDraw, Question::RemoteTakeBack].into_iter().zip(earlier_offers.into_iter().zip(offers))
        {
            match (stood, stands) {
                (false, true) => self.ask(question),
                (true, false) => drop(self.open.take_if(|open| open.question == question)),
                _ => {}
            }
        }
        Ok(())
    }

    fn catch_up_with(&mut self, snapshot: &Snapshot, common: usize) {
        if let surplus @ 1.. = self.game.played().len() - common {
            self.take_back(surplus);
        }
        match &snapshot.moves[common..] {
            few if few.len() <= MOST_PLAYED_OUT => few.iter().for_each(|chosen| self.carry_out(*chosen)),
            many => {
                many.iter().for_each(|chosen| _ = self.game.play(*chosen, None));
                self.aim_for_position();
                self.say_last_moves();
                self.reply(self.whose_move());
            }
        }
        self.timing.clock.iter_mut().for_each(|clock| clock.set_left(snapshot.left));
    }
}
