use std::time::Duration;

use shakmaty::{ByColor, Move, Square};

use crate::dialogue::{Dialogue, Flash};
use crate::io::{Chime, Effect, Outbox};
use crate::logistics::Progress;
use crate::play::{Mode, Play, Speaker};
use crate::prompt::{Prompt, Question, Waiting};
use crate::settings::Hands;
use crate::table::{Brief, Table};
use crate::wording::{Message, Refusal};

/// What a command comes to.
pub type Outcome = Result<(), Refusal>;

/// The three owners, and the step that is under way.
pub struct Core {
    pub play: Play,
    pub table: Table,
    pub dialogue: Dialogue,
    pub out: Outbox,
    /// Whether "switch off" may power the computer off.
    pub may_power_off: bool,
}

impl Core {
    pub fn new(play: Play, table: Table) -> Self {
        Self { play, table, dialogue: Dialogue::default(), out: Outbox::default(), may_power_off: false }
    }

    pub fn now(&self) -> Duration {
        self.out.now
    }

    pub fn say(&mut self, message: impl Message) {
        self.out.say(message);
    }

    pub fn flash(&mut self, flash: Flash) {
        self.dialogue.flash(flash, self.out.now);
    }

    pub fn note_activity(&mut self) {
        self.dialogue.note_activity(self.out.now);
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        let squares = if let Refusal::Illegal(_, squares) = &refusal { squares.clone() } else { Vec::new() };
        if !squares.is_empty() {
            self.flash(Flash::Refusal(squares.clone()));
        }
        self.refuse_privately(&refusal);
        self.say(refusal);
        self.mention_absent(squares);
    }

    /// Tells only the caller, so that one player's slip is not read out to the other.
    pub fn refuse_privately(&mut self, refusal: &Refusal) {
        self.out.push(Effect::Refused { kind: refusal.kind(), reason: self.out.words(refusal) });
    }

    /// Says which of the pieces on these squares the game does without.
    pub fn mention_absent(&mut self, squares: impl IntoIterator<Item = Square>) {
        self.table.mention_absent(squares, self.play.board(), &mut self.out);
    }

    /// Has the table do something for which it must know how the game stands.
    pub fn with_table<T>(&mut self, act: impl FnOnce(&mut Table, &Brief<'_>, &mut Outbox) -> T) -> T {
        act(&mut self.table, &brief(&self.play, &self.dialogue), &mut self.out)
    }

    /// Lets each owner draw its conclusions. News flows one way: from the table to the dialogue to the play.
    pub fn settle(&mut self) {
        self.with_table(Table::advance);
        self.play.drop_stale_query(self.dialogue.is_asleep());
        self.dialogue.advance(self.needs(), self.play.game().turn(), &mut self.out);
        self.dialogue.close_stale_menu(self.play.position());

        let progress = self.table.progress();
        let waiting = match self.dialogue.waiting() {
            // While a move that was heard is being made, its player may yet object.
            Waiting::ForAMove if progress == Progress::Moving && self.has_just_heard_a_move() => Waiting::ForAnAnswer,
            other => other,
        };
        self.play.advance(progress, waiting, &mut self.out);
        if self.play.take_start(progress, waiting) {
            self.flash(Flash::Start);
            self.out.push(Effect::Chime(Chime::Start));
        }
    }

    fn has_just_heard_a_move(&self) -> bool {
        self.dialogue.heard_move().is_some_and(|heard| heard.plies == self.play.game().played().len())
    }

    /// The prompts that last as long as their cause, the most pressing last.
    fn needs(&self) -> Vec<Prompt> {
        let searching = self.play.is_searching().then_some(Prompt::Searching);
        let paused = (self.play.is_paused() && !self.dialogue.is_asleep()).then_some(Prompt::Paused);
        let analysing = self.play.study().filter(|study| study.is_review()).map(|_| Prompt::Analysing);
        let dictating = self.play.is_dictating().then_some(Prompt::Dictating);
        [paused, searching, analysing, dictating].into_iter().flatten().chain(self.table.needs()).collect()
    }
}

fn brief<'a>(play: &'a Play, dialogue: &Dialogue) -> Brief<'a> {
    let board_judges = play.is_on() && matches!(play.mode(), Mode::Local);
    Brief {
        game: play.game(),
        waiting: dialogue.waiting(),
        hand_may_move: play.settings().hands() == Hands::Play && play.require_turn(Speaker::Anyone).is_ok(),
        hand_may_undo: board_judges && play.settings().hands() == Hands::Play,
        hand_may_concede: ByColor::new_with(|side| board_judges && play.seats().may_speak_for(Speaker::Anyone, side)),
        is_review: play.is_review(),
        is_choosing_clock: dialogue.prompts().clock_question().is_some(),
        promotion: dialogue.prompts().questions().find_map(promotion),
    }
}

fn promotion(question: &Question) -> Option<Move> {
    if let Question::Promotion(offers) = question { offers.first().copied() } else { None }
}
