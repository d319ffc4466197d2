//! From a request to a move that an activity takes, and from there to the pieces.

use std::time::Duration;

use shakmaty::{ByColor, Move, Position};

use super::{Activity, Context, Maker, Outcome, Parts};
use crate::coach::Analysis;
use crate::dialogue::Dialogue;
use crate::engine::Topic;
use crate::io::Effect;
use crate::logistics::Progress;
use crate::message::{GameMessage, Refusal};
use crate::people::{Deed, People, Sitter};
use crate::prompt::{Halt, Prompt, Question};
use crate::rules::{Ending, Game, MoveRequest, Resolution};
use crate::settings::Hands;
use crate::table::Brief;

/// What the table is told about an activity.
pub fn brief<'a>(activity: &'a dyn Activity, people: &People, dialogue: &Dialogue) -> Brief<'a> {
    let (stance, game) = (activity.stance(people), activity.line());
    let takes_part = people.seats().allow(people.hand(), Deed::TakePart);
    let hand_may = |deed| takes_part && stance.moves.is_ok() && stance.seats.allow(people.hand(), deed);
    let hands_play = people.settings().hands() == Hands::Play;
    let promotion =
        |question: &Question| question.offers().first().copied().filter(|_| matches!(question, Question::Promotion(_)));
    Brief {
        game,
        waiting: dialogue.waiting(),
        hand_may_move: hands_play && hand_may(Deed::Move(game.position().turn())),
        hand_may_undo: hands_play && stance.is_refereed && hand_may(Deed::TakePart),
        hand_may_concede: ByColor::new_with(|side| stance.is_refereed && hand_may(Deed::Move(side))),
        is_review: stance.is_showing,
        is_choosing_clock: dialogue.prompts().clock_question().is_some(),
        promotion: dialogue.prompts().questions().find_map(promotion),
    }
}

/// A player's move.
impl Context<'_> {
    pub fn require_turn(&self, activity: &dyn Activity) -> Outcome {
        activity.stance(self.people()).require_turn(activity.line(), self.people())
    }

    /// Where the words leave something open, the board asks.
    pub fn request_move(&mut self, activity: &mut dyn Activity, request: MoveRequest) -> Outcome {
        self.require_turn(activity)?;
        let game = activity.line();
        if let [chosen] = self.parts.dialogue.prompts().offers_fitting(request, game.position())[..] {
            return self.choose_move(activity, chosen);
        }
        match game.resolve(request) {
            Resolution::Legal(chosen) => self.choose_move(activity, chosen)?,
            Resolution::NeedsPromotion(offers) => self.ask(Question::Promotion(offers)),
            Resolution::Ambiguous(fitting) => self.ask_which(activity, fitting)?,
            Resolution::Illegal(reason) => {
                self.prompts().withdraw(|question| !question.offers().is_empty());
                return Err(Refusal::illegal(request, reason, game));
            }
        }
        Ok(())
    }

    /// Offers two moves that fit the words. More are only named.
    pub fn ask_which(&mut self, activity: &dyn Activity, fitting: Vec<Move>) -> Outcome {
        self.require_turn(activity)?;
        match fitting.len() {
            2 if fitting.iter().all(|offer| activity.line().position().is_legal(*offer)) => {
                self.ask(Question::Move(fitting))
            }
            _ => return Err(Refusal::Ambiguous(fitting)),
        }
        Ok(())
    }

    /// For words that leave a doubt: the board asks even if only one move fits.
    pub fn request_move_in_doubt(&mut self, activity: &mut dyn Activity, request: MoveRequest) -> Outcome {
        self.require_turn(activity)?;
        match activity.line().resolve(request) {
            Resolution::Legal(chosen) => self.offer_moves(activity, vec![chosen]),
            _ => self.request_move(activity, request)?,
        }
        Ok(())
    }

    /// A program's move, which is made or refused.
    pub fn request_move_at_once(&mut self, activity: &mut dyn Activity, request: MoveRequest) -> Outcome {
        self.require_turn(activity)?;
        match activity.line().resolve(request) {
            Resolution::Legal(chosen) => self.accept_move(activity, chosen),
            Resolution::NeedsPromotion(fitting) | Resolution::Ambiguous(fitting) => Err(Refusal::Ambiguous(fitting)),
            Resolution::Illegal(reason) => Err(Refusal::illegal(request, reason, activity.line())),
        }
    }

    /// Proposes the moves that may have been meant, if they still can be made.
    pub fn offer_moves(&mut self, activity: &dyn Activity, mut offers: Vec<Move>) {
        offers.retain(|offer| activity.line().position().is_legal(*offer));
        if !offers.is_empty() && self.require_turn(activity).is_ok() {
            self.parts.table.park_for(&offers[..1], None, self.parts.out);
            self.ask(Question::Move(offers));
        }
    }

    /// A player has settled on a move. If the coach is on and no hand has made it yet, the engine looks at it first.
    pub fn choose_move(&mut self, activity: &mut dyn Activity, chosen: Move) -> Outcome {
        let is_confirmed = self.prompts().open_question() == Some(&Question::Blunder(chosen));
        let is_coached = self.people().settings().warns_of_blunders() && activity.stance(self.people()).is_refereed;
        if is_confirmed || !is_coached || self.parts.table.trouble().is_some() || self.shows_move(activity, chosen) {
            return self.accept_move(activity, chosen);
        }
        self.prompts().withdraw(|question| !question.offers().is_empty());
        let mut game = activity.line().clone();
        game.play(chosen, None);
        match self.study(Topic::Caution(chosen), Analysis::of_last_move(game), activity.line().position()) {
            Some(_needs_no_search) => self.accept_move(activity, chosen),
            None => Ok(()),
        }
    }

    fn shows_move(&self, activity: &dyn Activity, chosen: Move) -> bool {
        self.parts.table.shows_move(chosen, &brief(activity, self.parts.people, self.parts.dialogue))
    }

    /// Makes a move that was asked for. While the table is out of order, only one that explains it will do.
    /// A server's clock does not wait for a set-up, so neither does a move against it.
    pub fn accept_move(&mut self, activity: &mut dyn Activity, chosen: Move) -> Outcome {
        let is_hurried = self.people().seats().has(Sitter::Remote) && activity.clock().is_some();
        if self.shows_move(activity, chosen) {
            self.take_hand_move(activity, chosen)
        } else if let Some(trouble) = self.parts.table.trouble().filter(|trouble| !(trouble.is_chore() && is_hurried)) {
            Err(Refusal::awaiting(Prompt::Trouble(trouble.clone())))
        } else {
            activity.play(chosen, Maker::Gantry, self)
        }
    }

    /// Makes a move that the table shows already.
    pub fn take_hand_move(&mut self, activity: &mut dyn Activity, chosen: Move) -> Outcome {
        let ago = self.parts.table.take_hand_move(chosen, self.parts.out);
        activity.play(chosen, Maker::Hand(ago), self)
    }
}

/// The pieces.
impl Context<'_> {
    /// Adds a legal move to the line, tells of it, and has the gantry follow. `time` is what the mover has left.
    pub fn show_move(&mut self, game: &mut Game, chosen: Move, maker: Maker, time: Option<Duration>) {
        let Parts { table, dialogue, out, .. } = &mut self.parts;
        let (mover, before) = (game.position().turn(), game.position().board().clone());
        out.push(Effect::Moved(Box::new(game.play(chosen, time).clone())));
        out.say(GameMessage::Moved(mover, chosen));
        table.follow_absent(chosen, game.position(), out);
        dialogue.note_activity(out.now);
        let after = game.position().board();
        match (maker, chosen.promotion()) {
            (Maker::Gantry, _) => table.show_move(chosen, before, after, out),
            (Maker::Hand(_), Some(role)) => table.identify_promoted(chosen, role.of(mover), after, out),
            (Maker::Hand(_), None) => {}
        }
        self.leave_position();
    }

    /// Has the gantry set up where the line now ends, which no one move has led to.
    pub fn show_position(&mut self, game: &Game) {
        self.forget_heard_move();
        self.parts.table.set_up(game.position().board(), self.parts.out.now);
        self.leave_position();
    }

    /// The position has changed. If the pieces cannot follow, the players are told why not.
    pub fn leave_position(&mut self) {
        self.start_talk_afresh();
        if self.parts.table.halt().is_some() {
            self.prompts().repeat();
        }
    }

    pub fn show_ending(&mut self, game: &mut Game, ending: Ending) {
        game.ending = Some(ending);
        self.say(GameMessage::Ended(ending));
        self.parts.out.push(Effect::Over(ending));
        self.start_talk_afresh();
        self.parts.table.examine_soon(self.parts.out.now);
    }

    /// Halts the gantry in a move that is not to be made after all.
    pub fn cut_move_short(&mut self) {
        self.parts.table.cut_short(self.parts.out);
    }

    /// How far the pieces have followed.
    pub fn progress_of_table(&self) -> Progress {
        self.parts.table.progress()
    }

    pub fn is_setting_up_for(&self, game: &Game) -> bool {
        self.parts.table.is_setting_up() && !self.parts.table.layout().shows(game.position().board())
    }

    /// Whether a person keeps the pieces from following: by a stop, by feeling them, or by putting them out of order.
    /// Trouble that has come while a clock `was_running` is no doing of the gantry's either.
    pub fn is_table_held_up(&self, was_running: bool) -> bool {
        let table = &self.parts.table;
        let is_disturbed =
            table.trouble().is_some_and(|trouble| was_running || (table.has_touches() && !trouble.is_chore()));
        table.halt() == Some(&Halt::Stopped) || table.is_feeling() || is_disturbed
    }
}
