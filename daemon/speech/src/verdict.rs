use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::rules::{Resolution, uci};
use cyberchess_game::words::{Doubt, Expectation, Understanding, understand};
use itertools::Itertools;
use shakmaty::{Chess, Move};

use crate::fusion::Rival;

/// What is to be done about an utterance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// `None` if it was not meant for the board.
    pub heard: Option<Heard>,
    /// The likeliest phrase.
    pub words: String,
    /// The probability that this is what was meant.
    pub confidence: f32,
    /// The moves that it may have been, if it was one.
    pub rivals: Vec<Rival>,
    /// The sound that it is about.
    pub utterance: Vec<i16>,
}

/// The confidence at which the slower recognisers are not worth their time.
const BEYOND_DOUBT: f32 = 0.99;

impl Verdict {
    pub(crate) fn whistle() -> Self {
        Self { heard: Some(Heard::Whistle), words: "a whistle".into(), confidence: 1.0, ..Self::default() }
    }

    /// The verdict if these words are heard perfectly.
    pub fn on_words(words: &str, expectation: &Expectation) -> Self {
        let heard = Heard::of(understand(words, expectation));
        Self { heard, words: words.to_owned(), confidence: 1.0, ..Self::default() }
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
            Some(Heard::Unclear | Heard::Said(_)) => "again".into(),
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
