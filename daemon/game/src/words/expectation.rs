use shakmaty::{Chess, Position};
use strum::VariantArray;

use crate::command::{Command, Dictated, Preference};
use crate::rules::Past;
use crate::settings::{Band, Name, Pace, WakeWord};

/// What the board is listening for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expectation {
    /// The position in which a move would be made.
    pub position: Chess,
    /// What a move may refer to.
    pub past: Past,
    /// The words of an unfinished sentence, which the next ones are joined to.
    pub beginning: Option<String>,
    /// The name of the open question.
    pub question: Option<&'static str>,
    /// The kinds of answer that it waits for.
    pub answers: Vec<Awaited>,
    /// Whether the table is out of order, or has been given up on.
    pub mending: bool,
    /// Whether a game is under review.
    pub reviewing: bool,
    /// Whether a puzzle is on the board.
    pub solving: bool,
    /// Whether a position is being named, so that no move can be made.
    pub dictating: bool,
    /// Whether the gantry is at work, and so may have to be stopped.
    pub moving: bool,
    /// Whether the board is giving a long answer, which may have to be stopped too.
    pub reciting: bool,
    /// Whether there is a game to go back to.
    pub is_aside: bool,
    /// The players that the board knows, the last to have played first.
    pub names: Vec<Name>,
    /// The pitch of a whistle that counts.
    pub whistle: Band,
    /// How long the likely speaker is waited for.
    pub pace: Pace,
    /// What has been chosen by voice, in the place of the settings file's.
    pub wake_word: Option<WakeWord>,
    /// Whether the board has been told to stop listening.
    pub is_deaf: bool,
}

/// The kinds of answer. "Yes" and "no" are always listened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Awaited {
    /// Only those.
    Consent,
    /// One of some moves.
    Offer,
    /// A kind of clock.
    Clock,
    /// A length of time.
    Time,
    /// A slot's number or square.
    Slot,
    /// "Done", or "wake up".
    Release,
}

impl Expectation {
    /// Expectations that between them hold every phrase that can be said in `position`.
    pub fn all_in(position: Chess) -> impl Iterator<Item = Self> {
        let widest =
            Self { position, reviewing: true, solving: true, mending: true, is_aside: true, ..Self::default() };
        let dictating = Self { dictating: true, ..widest.clone() };
        Awaited::VARIANTS.iter().map(move |answer| Self { answers: vec![*answer], ..widest.clone() }).chain([dictating])
    }

    /// Whether a command is just what the board is waiting for.
    pub fn calls_for(&self, command: Command) -> bool {
        match command {
            Command::Stop => self.moving,
            Command::StartListening => self.is_deaf,
            Command::Review(_) => self.position.is_game_over(),
            Command::Wake => self.answers.contains(&Awaited::Release),
            _ => command.is_answer() && !self.answers.is_empty() && self.allows(command),
        }
    }

    /// Whether something is going on that "stop" must not wait for the end of.
    pub fn awaits_a_stop(&self) -> bool {
        self.moving || self.reciting
    }

    /// Whether a command counts although the board is not listening, or its wake word was not said.
    pub fn always_heeds(&self, command: Command) -> bool {
        match command {
            Command::Stop => self.awaits_a_stop() || !self.is_deaf,
            Command::StartListening => true,
            // The wake word may have been forgotten.
            Command::Set(Preference::WakeWord(WakeWord::Nothing)) => !self.is_deaf,
            _ => !self.is_deaf && command.is_answer() && !self.answers.is_empty(),
        }
    }

    /// Whether a command makes sense now. One that does not is more likely to be talk.
    pub fn allows(&self, command: Command) -> bool {
        match command {
            Command::Number(_, Some(_)) | Command::ClockKind(_) if self.position == Chess::default() => true,
            _ if command.is_answer() => !self.answers.is_empty(),
            Command::FixIt | Command::PlayOn | Command::Ignore(_) => self.mending || !self.answers.is_empty(),
            Command::Next | Command::PlayFromHere => self.reviewing || self.solving,
            Command::Leave => self.is_aside || self.answers.contains(&Awaited::Release),
            Command::Solution | Command::TryAgain => self.solving,
            Command::Dictate(Dictated::Clear(_)) => self.dictating,
            // Between people these are said all the time.
            Command::Thanks | Command::Wait | Command::Beyond(_) => false,
            _ => true,
        }
    }
}
