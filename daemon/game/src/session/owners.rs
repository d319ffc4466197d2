//! Who owns which part of the state, and how their news is passed on.

use std::time::Duration;

use shakmaty::{Board, Chess, Color, Position, Square};

use super::agenda::Agenda;
use super::search::Lobby;
pub use crate::activity::Outcome;
use crate::activity::{Activity, Context, Next, Parts, Playing, Stack, Stance, brief};
use crate::dialogue::{Dialogue, Flash};
use crate::engine::Engine;
use crate::io::{Effect, Outbox};
use crate::logistics::Progress;
use crate::message::{Message, Refusal};
use crate::notebook::Notebook;
use crate::people::People;
use crate::prompt::{Prompt, Waiting};
use crate::rules::{Game, Turn};
use crate::shelf::Shelf;
use crate::table::{Brief, Table};

#[derive(Clone)]
pub struct Core {
    pub stack: Stack,
    pub people: People,
    pub table: Table,
    pub dialogue: Dialogue,
    pub engine: Engine,
    pub coach: Notebook,
    pub shelf: Shelf,
    pub lobby: Lobby,
    pub out: Outbox,
    /// What an activity has just asked for.
    pub next: Option<Next>,
    /// What is left of a sentence with several commands.
    pub agenda: Option<Agenda>,
    /// The number of the game that was last found or shown, which "it" then means.
    pub mentioned: Option<u32>,
    /// Whether "switch off" may power the computer off.
    pub may_power_off: bool,
}

/// What is on the board.
impl Core {
    pub fn new(stack: Stack, people: People, table: Table, shelf: Shelf) -> Self {
        let (dialogue, engine, coach, lobby, out, next, agenda, mentioned, may_power_off) = Default::default();
        Self {
            stack,
            people,
            table,
            dialogue,
            engine,
            coach,
            shelf,
            lobby,
            out,
            next,
            agenda,
            mentioned,
            may_power_off,
        }
    }

    /// The game, whether it is on the board or waits beneath something else.
    pub fn game(&self) -> &Playing {
        &self.stack.game
    }

    pub fn line(&self) -> &Game {
        self.stack.top().line()
    }

    pub fn stance(&self) -> Stance {
        self.stack.top().stance(&self.people)
    }

    pub fn position(&self) -> &Chess {
        self.line().position()
    }

    pub fn board(&self) -> &Board {
        self.position().board()
    }

    pub fn mover(&self) -> Color {
        self.position().turn()
    }

    pub fn turn(&self) -> Turn {
        self.line().turn()
    }

    /// Whether a game is being played on the board now.
    pub fn is_in_play(&self) -> bool {
        self.game().is_under_way() && !self.stack.is_covered()
    }

    /// The speaker's side in the game. Where that could be either, it is the one that has the move.
    pub fn own_side(&self) -> Color {
        self.people.own_side().unwrap_or(self.game().mover())
    }

    /// Refuses unless the speaker may make the next move.
    pub fn require_turn(&self) -> Outcome {
        self.stance().require_turn(self.line(), &self.people)
    }

    /// Whether the next move is any person's to make.
    pub fn awaits_a_person(&self) -> bool {
        let Stance { moves, seats, .. } = self.stance();
        moves.is_ok() && seats.is_person(self.mover())
    }
}

/// Giving an owner its turn.
impl Core {
    pub fn with_stack<T>(&mut self, act: impl FnOnce(&mut Stack, &mut Context<'_>) -> T) -> T {
        let Self { stack, people, table, dialogue, engine, coach, shelf, out, .. } = self;
        let mut cx = Context::new(Parts { table, dialogue, people, engine, shelf, coach, out });
        let outcome = act(stack, &mut cx);
        self.next = cx.into_next().or(self.next.take());
        outcome
    }

    pub fn with_top<T>(&mut self, act: impl FnOnce(&mut dyn Activity, &mut Context<'_>) -> T) -> T {
        self.with_stack(|stack, cx| act(stack.top_mut(), cx))
    }

    pub fn with_game<T>(&mut self, act: impl FnOnce(&mut Playing, &mut Context<'_>) -> T) -> T {
        self.with_stack(|stack, cx| act(&mut stack.game, cx))
    }

    pub fn with_context<T>(&mut self, act: impl FnOnce(&mut Context<'_>) -> T) -> T {
        self.with_stack(|_, cx| act(cx))
    }

    /// Has the table do something for which it must know how the game stands.
    pub fn with_table<T>(&mut self, act: impl FnOnce(&mut Table, &Brief<'_>, &mut Outbox) -> T) -> T {
        act(&mut self.table, &brief(self.stack.top(), &self.people, &self.dialogue), &mut self.out)
    }

    /// Lets each owner draw its conclusions. News flows one way: from the table to the dialogue to the activity.
    pub fn settle(&mut self) {
        self.with_table(Table::advance);
        if self.dialogue.is_asleep() || self.game().online().is_some() || !self.engine.is_about(self.position()) {
            self.engine.call_off();
        }
        self.dialogue.advance(self.needs(), self.turn(), &mut self.out);
        self.dialogue.close_stale_menu(self.stack.top().line().position());

        let waiting = match self.dialogue.waiting() {
            // While a move that was heard is being made, its player may yet object.
            Waiting::ForAMove if self.table.progress() == Progress::Moving && self.has_just_heard_a_move() => {
                Waiting::ForAnAnswer
            }
            other => other,
        };
        self.with_top(|top, cx| top.advance(waiting, cx));
        if self.table.progress() == Progress::AtRest {
            self.lobby.send_wish(&mut self.out);
        }
    }

    fn has_just_heard_a_move(&self) -> bool {
        self.dialogue.heard_move().is_some_and(|heard| heard.plies == self.line().played().len())
    }

    /// The prompts that last as long as their cause, the most pressing last.
    fn needs(&self) -> Vec<Prompt> {
        let own = self.stance().prompt.filter(|_| !self.dialogue.is_asleep());
        let searching = self.lobby.is_searching().then_some(Prompt::Searching);
        let analysing = self.engine.review().map(|_| Prompt::Analysing);
        [own, searching, analysing].into_iter().flatten().chain(self.table.needs()).collect()
    }
}

/// Talking.
impl Core {
    pub fn now(&self) -> Duration {
        self.out.now
    }

    pub fn say(&mut self, message: impl Message) {
        self.out.say(message);
    }

    pub fn recite<M: Message>(&mut self, parts: impl IntoIterator<Item = M>) {
        self.dialogue.recite(parts, &mut self.out);
    }

    pub fn flash(&mut self, flash: Flash) {
        self.dialogue.flash(flash, self.out.now);
    }

    pub fn note_activity(&mut self) {
        self.dialogue.note_activity(self.out.now);
    }

    /// Names squares as the player who is now addressed likes them.
    pub fn suit_listener(&mut self) {
        self.out.spelling = self.people.spelling();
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
        self.table.mention_absent(squares, self.stack.top().line().position().board(), &mut self.out);
    }

    /// Has the gantry set up what is to be shown, unless the pieces stand so.
    pub fn set_up_if_astray(&mut self) {
        self.table.set_up_if_astray(self.stack.top().line().position().board(), self.out.now);
    }
}
