use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::rules::{Resolution, uci};
use cyberchess_game::settings::Name;
use cyberchess_game::words::{Understanding, understand_among};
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
    pub fn on_words(words: &str) -> Self {
        Self::on_words_among(words, &[])
    }

    /// The verdict on those words where these players are known.
    pub(crate) fn on_words_among(words: &str, names: &[Name]) -> Self {
        let heard = match understand_among(words, names) {
            Understanding::Sure(command) => Some(Heard::Sure(command)),
            Understanding::Likely(command) => Some(Heard::Likely(command)),
            Understanding::Near(suggestion) => Some(Heard::Near(suggestion)),
            Understanding::Remark | Understanding::Nothing => None,
        };
        Self { heard, words: words.to_owned(), confidence: 1.0, ..Self::default() }
    }

    /// Whether more evidence would be wasted on it.
    pub fn is_beyond_doubt(&self) -> bool {
        // The phones alone cannot tell a name from a word that the board does not know.
        let is_a_name = matches!(self.heard, Some(Heard::Sure(Command::Name(..))));
        self.confidence >= BEYOND_DOUBT && !is_a_name && matches!(self.heard, None | Some(Heard::Sure(_)))
    }

    /// The verdict as `cess hear` prints it.
    pub fn label(&self, position: &Chess) -> String {
        let ask = |offers: &[Move]| format!("ask {}", offers.iter().take(2).copied().map(uci).join(" "));
        match &self.heard {
            None => "none".into(),
            Some(Heard::Whistle) => "whistle".into(),
            Some(Heard::Unclear | Heard::Near(_) | Heard::Likely(_)) => "again".into(),
            Some(Heard::Unsure(offers)) => ask(offers),
            Some(Heard::Sure(Command::Move(request))) if let Some(square) = request.names_a_piece(position) => {
                command_label(Command::Show(square))
            }
            Some(Heard::Sure(Command::Move(request) | Command::Instead(request) | Command::MoveFor(_, request))) => {
                match request.resolve(position) {
                    Resolution::Legal(chosen) => uci(chosen),
                    Resolution::Ambiguous(fitting) if fitting.len() > 2 => "again".into(),
                    Resolution::NeedsPromotion(offers) | Resolution::Ambiguous(offers) => ask(&offers),
                    Resolution::Illegal(_) => "illegal".into(),
                }
            }
            Some(Heard::Sure(command)) => command_label(*command),
        }
    }
}

fn command_label(command: Command) -> String {
    match command {
        Command::Show(square) => format!("show:{square}"),
        _ => command.name().into(),
    }
}
