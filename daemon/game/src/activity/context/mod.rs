//! All that an activity can do to the rest of the board.

mod contract;
mod moves;

use std::sync::Arc;
use std::time::Duration;

pub use contract::{Activity, Maker, Pace, Stance};
pub use moves::brief;
use shakmaty::{Chess, Color, Move, Position, Square};

use crate::catalogue::Unfiled;
use crate::clock::Clock;
use crate::coach::{Analysis, Progress, Report};
use crate::command::Command;
use crate::dialogue::{Dialogue, Flash, HeardMove, Prompts};
use crate::engine::{Decision, Engine, Study, Topic};
use crate::io::{Chime, Effect, Outbox};
use crate::message::{AdviceMessage, Message, Refusal};
use crate::notebook::Notebook;
use crate::people::{Deed, People, Ruling};
use crate::prompt::{Proposal, Question};
use crate::remote::ServerRequest;
use crate::rules::{Game, Heading, ends};
use crate::saved::GameId;
use crate::settings::Name;
use crate::shelf::Shelf;
use crate::table::Table;

/// What a command comes to.
pub type Outcome = Result<(), Refusal>;

/// What an activity has asked to be done once it has had its turn.
#[derive(Clone)]
pub enum Next {
    /// Obey this, if the question that has just been asked gets a yes.
    OnceAgreed(Command),
    /// Go back to what was on the board before.
    Leave,
    /// Start a game from this position.
    Start(Box<Chess>),
    /// Make a game of this line.
    PlayOn(Box<Game>),
    /// Save the game in its slot, and rest.
    Adjourn,
}

/// What a context is made of. Only the session has these.
pub struct Parts<'a> {
    pub table: &'a mut Table,
    pub dialogue: &'a mut Dialogue,
    pub people: &'a mut People,
    pub engine: &'a mut Engine,
    pub shelf: &'a mut Shelf,
    pub coach: &'a mut Notebook,
    pub out: &'a mut Outbox,
}

pub struct Context<'a> {
    parts: Parts<'a>,
    next: Option<Next>,
}

/// Talking.
impl<'a> Context<'a> {
    pub fn new(parts: Parts<'a>) -> Self {
        Self { parts, next: None }
    }

    pub fn then(&mut self, next: Next) {
        self.next = Some(next);
    }

    pub fn into_next(self) -> Option<Next> {
        self.next
    }

    pub fn now(&self) -> Duration {
        self.parts.out.now
    }

    /// Written YYYY.MM.DD.
    pub fn today(&self) -> Option<String> {
        self.parts.out.today.map(crate::catalogue::written)
    }

    pub fn say(&mut self, message: impl Message) {
        self.parts.out.say(message);
    }

    pub fn words(&self, message: &impl Message) -> String {
        self.parts.out.words(message)
    }

    /// Gives a long answer, which can be broken off after any part.
    pub fn recite<M: Message>(&mut self, parts: impl IntoIterator<Item = M>) {
        self.parts.dialogue.recite(parts, self.parts.out);
    }

    /// Lights the pieces that are being talked about, and where they can go.
    pub fn point_at(&mut self, subjects: Vec<Square>, targets: Vec<Square>) {
        self.parts.dialogue.flash(Flash::Pointing { subjects, targets }, self.parts.out.now);
    }

    pub fn mark_start(&mut self) {
        self.parts.dialogue.flash(Flash::Start, self.parts.out.now);
        self.parts.out.push(Effect::Chime(Chime::Start));
    }

    pub fn ask(&mut self, question: Question) {
        self.parts.dialogue.ask(question);
    }

    /// Asks whoever must agree to what a side wants.
    pub fn propose(&mut self, proposal: Proposal, by: Color) -> Outcome {
        match self.parts.people.rule(Deed::Propose(by)) {
            Ruling::Ask(asked) => self.ask(Question::Consent { proposal, by, asked }),
            other => other.at_once()?,
        }
        Ok(())
    }

    /// Speaks from now on as the person who has that side likes it.
    pub fn address(&mut self, side: Color) {
        self.parts.people.address(side);
        self.parts.out.spelling = self.parts.people.spelling();
    }

    pub fn prompts(&mut self) -> &mut Prompts {
        self.parts.dialogue.prompts_mut()
    }

    /// Drops the questions, and all else that was said, about the position on the board.
    pub fn start_talk_afresh(&mut self) {
        self.parts.dialogue.leave_position();
    }

    pub fn offer_clock(&mut self) {
        self.parts.dialogue.offer_clock(self.parts.out);
    }

    pub fn is_asleep(&self) -> bool {
        self.parts.dialogue.is_asleep()
    }

    pub fn heard_move(&self) -> Option<HeardMove> {
        self.parts.dialogue.heard_move()
    }

    pub fn forget_heard_move(&mut self) {
        self.parts.dialogue.set_heard_move(None);
    }
}

/// People, the library and the server.
impl Context<'_> {
    pub fn people(&self) -> &People {
        self.parts.people
    }

    pub fn people_mut(&mut self) -> &mut People {
        self.parts.people
    }

    pub fn progress(&mut self, player: Option<Name>) -> &mut Progress {
        self.parts.people.roster.progress_mut(player)
    }

    pub fn new_game_id(&mut self) -> GameId {
        self.parts.shelf.new_id()
    }

    pub fn keep(&mut self, line: Unfiled) {
        self.parts.shelf.keep(line);
    }

    pub fn request(&mut self, request: ServerRequest) {
        self.parts.out.push(Effect::Request(request));
    }
}

/// The engine and the coach.
impl Context<'_> {
    pub fn engine(&mut self) -> &mut Engine {
        self.parts.engine
    }

    pub fn have_engine_decide(&mut self, decision: Decision, game: &Game, clock: Option<&Clock>) {
        self.parts.engine.decide(decision, game, self.parts.people.level(), clock, self.parts.out);
    }

    /// The engine works on it for as long as the board shows `position`.
    pub fn study(&mut self, topic: Topic, analysis: Analysis, position: &Chess) -> Option<Box<Study>> {
        self.parts.engine.pursue(Box::new(Study { topic, analysis }), position, self.parts.out)
    }

    /// The last review.
    pub fn report(&mut self) -> &mut Option<Arc<Report>> {
        &mut self.parts.coach.report
    }

    pub fn name_opening(&self, game: &Game, heading: &mut Heading) {
        self.parts.coach.name_opening(game, heading);
    }

    /// Names the piece, and the second time the move. With a piece that has one move, that is all the same.
    pub fn hint_at(&mut self, chosen: Move, position: &Chess) {
        let options = position.legal_moves().iter().filter(|legal| legal.from() == chosen.from()).count();
        let names_the_move = self.parts.coach.hinted_in(position).is_some() || options == 1;
        self.parts.coach.hinted = Some((position.clone(), chosen));
        let (from, to) = ends(chosen);
        self.point_at(vec![from], Vec::from_iter(names_the_move.then_some(to)));
        self.say(if names_the_move { AdviceMessage::Hint(chosen) } else { AdviceMessage::HintAtPiece(chosen) });
    }
}
