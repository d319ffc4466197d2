use std::time::Duration;

use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::rules::{MoveRequest, Mover, Resolution, uci};
use cyberchess_game::words::{Doubt, Expectation, Understanding, understand};
use itertools::Itertools;
use shakmaty::{Chess, Move};

use crate::Signal;
use crate::turns::Outlook;

/// What is to be done about an utterance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// `None` if it was not meant for the board.
    pub heard: Option<Heard>,
    /// The likeliest phrase.
    pub words: String,
    /// The probability that this is what was meant.
    pub confidence: f32,
    /// The moves that it may have been, if it was one. The likeliest is first.
    pub moves: Vec<Move>,
    /// The probability that it is only the beginning of a move.
    pub begun: f32,
    /// If it is taken for talk: the request that it sounds somewhat like, and the answer if it was meant after all.
    pub if_meant: Option<(String, Heard)>,
    /// The sound that it is about.
    pub utterance: Vec<i16>,
    /// When that began, from the start of its microphone's sound.
    pub began: Duration,
}

/// The confidence at which the slower recognisers are not worth their time.
const BEYOND_DOUBT: f32 = 0.99;
/// With this probability of a beginning, the rest is waited for.
const MAY_BE_BEGUN: f32 = 0.01;
/// Shorter talk, such as "I see", is said again all the time.
const FEWEST_WORDS_REPEATED: usize = 3;

impl Verdict {
    pub(crate) fn whistle() -> Self {
        Self { heard: Some(Heard::Whistle), words: "a whistle".into(), confidence: 1.0, ..Self::default() }
    }

    /// The verdict if these words are heard perfectly.
    pub fn on_words(words: &str, expectation: &Expectation) -> Self {
        let heard = Heard::of(understand(words, expectation));
        let request = heard.as_ref().and_then(Heard::command).filter(|it| !it.is_query()).and_then(Command::request);
        let Expectation { position, past, .. } = expectation;
        let moves = request.map(|request| request.after(past, position).resolve(position).moves()).unwrap_or_default();
        Self { heard, words: words.to_owned(), confidence: 1.0, moves, ..Self::default() }
    }

    /// The one command that it clearly is.
    pub fn command(&self) -> Option<Command> {
        self.heard.as_ref()?.command()
    }

    /// Whether more evidence would be wasted on it.
    pub fn is_beyond_doubt(&self) -> bool {
        // The phones alone cannot tell a name from a word that the board does not know.
        let is_a_name = matches!(self.command(), Some(Command::Name(..)));
        self.confidence >= BEYOND_DOUBT && !is_a_name && (self.heard.is_none() || self.command().is_some())
    }

    /// How well its voice reached the microphone.
    pub fn signal(&self) -> Signal {
        Signal::of(&self.utterance)
    }

    pub(crate) fn is_a_beginning(&self) -> bool {
        matches!(self.heard, Some(Heard::Said(Understanding::Begun(_))))
    }

    pub(crate) fn may_be_a_beginning(&self) -> bool {
        self.is_a_beginning() || self.begun >= MAY_BE_BEGUN
    }

    /// Whether it is clearly a command, or a move that can be made.
    pub(crate) fn is_a_request(&self) -> bool {
        match self.heard {
            Some(Heard::Said(Understanding::Sure(Command::Move(_)))) => !self.moves.is_empty(),
            Some(Heard::Said(Understanding::Sure(_) | Understanding::Several(_))) => true,
            _ => false,
        }
    }

    /// Whether it is a request that cannot be the end of another, as "c3" can of "knight to c3".
    pub(crate) fn stands_alone(&self) -> bool {
        match self.command() {
            Some(Command::Move(MoveRequest::Piece(named))) => named.mover != Mover::Unnamed && self.is_a_request(),
            Some(Command::Number(..) | Command::Piece(_) | Command::Which(_)) => false,
            _ => self.is_a_request(),
        }
    }

    pub(crate) fn outlook(&self, expectation: &Expectation) -> Outlook {
        match self.command() {
            Some(Command::Stop) if expectation.awaits_a_stop() => Outlook::Finished,
            // With nothing to stop there is no hurry, and "kicking the table" may follow.
            Some(Command::Stop) => Outlook::Doubtful,
            None | Some(Command::Move(_)) if self.may_be_a_beginning() => Outlook::Unfinished,
            Some(_) if expectation.may_go_on(&self.words) => Outlook::Unfinished,
            // A unit may follow, or more letters, or "against Kim".
            None | Some(Command::Piece(_) | Command::Number(_, None) | Command::Name(..) | Command::Games(..)) => {
                Outlook::Doubtful
            }
            Some(Command::Move(_)) if !self.is_beyond_doubt() || self.moves.len() != 1 => Outlook::Doubtful,
            Some(_) => Outlook::Finished,
        }
    }

    /// Makes an offer of a move that would have been played.
    pub(crate) fn doubt_its_move(&mut self) {
        if matches!(self.command(), Some(Command::Move(_))) && !self.moves.is_empty() {
            self.heard = Some(Heard::Unsure(self.moves.iter().copied().take(2).collect()));
        }
    }

    /// Whether this talk seems to be that talk said again, by someone who wants an answer.
    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        let words = |verdict: &Self| verdict.words.to_lowercase().replace(['.', ',', '?', '!'], "");
        let has_same_words = words(self) == words(earlier) && self.words.split(' ').count() >= FEWEST_WORDS_REPEATED;
        let requests = self.if_meant.as_ref().zip(earlier.if_meant.as_ref());
        has_same_words || requests.is_some_and(|((own, _), (other, _))| own == other)
    }

    /// The verdict if it is known to be meant for the board. That never acts, but asks or refuses.
    pub(crate) fn taken_as_meant(self) -> Self {
        let not_understood = Heard::Said(Understanding::Nothing(Vec::new()));
        let answer = self.if_meant.map_or(not_understood, |(_, answer)| answer);
        Self { heard: self.heard.or(Some(answer)), if_meant: None, ..self }
    }

    /// The verdict as `cess hear` prints it.
    pub fn label(&self, position: &Chess) -> String {
        match &self.heard {
            None => "none".into(),
            Some(Heard::Whistle) => "whistle".into(),
            Some(Heard::Unsure(offers) | Heard::Said(Understanding::Either(offers))) => ask(offers),
            Some(Heard::Said(Understanding::Sure(command))) => command_label(*command, position),
            Some(Heard::Said(Understanding::Several(commands))) => {
                commands.iter().map(|command| command_label(*command, position)).join(" ")
            }
            Some(Heard::Said(Understanding::Partly(Doubt { guess: Some(guess), .. }))) if guess.is_an_offer() => {
                guess.name().into()
            }
            Some(Heard::Unclear | Heard::BrokenOff(_) | Heard::Said(_)) => "again".into(),
        }
    }
}

fn ask(offers: &[Move]) -> String {
    format!("ask {}", offers.iter().take(2).copied().map(uci).join(" "))
}

fn command_label(command: Command, position: &Chess) -> String {
    match command {
        Command::Show(square) => format!("show:{square}"),
        Command::Move(request) if let Some(square) = request.names_a_piece(position) => format!("show:{square}"),
        Command::Move(request) | Command::Instead(request) | Command::MoveFor(_, request) => {
            match request.resolve(position) {
                Resolution::Legal(chosen) => uci(chosen),
                Resolution::Ambiguous(fitting) if fitting.len() > 2 => "again".into(),
                Resolution::NeedsPromotion(offers) | Resolution::Ambiguous(offers) => ask(&offers),
                Resolution::Illegal(_) => "illegal".into(),
            }
        }
        _ => command.name().into(),
    }
}
