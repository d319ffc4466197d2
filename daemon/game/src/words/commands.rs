use shakmaty::{Role, Square};

use super::{moves, tokens};
use crate::rules::MoveRequest;
use crate::settings::Confirm;

/// Whatever a player can ask for, by any means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    /// Make a move.
    Move(MoveRequest),
    /// Agree to what the board asked, or take its first offer.
    Yes,
    /// Decline it.
    No,
    /// Take the offer with this index.
    Choose(usize),
    /// Answer "which piece?".
    Piece(Role),
    /// Halt the gantry.
    Stop,
    /// Go on after a halt.
    Continue,
    /// Start again from the standard position.
    NewGame,
    /// Give up the game.
    Resign,
    /// Offer a draw.
    Draw,
    /// Break off play until "continue".
    Pause,
    /// Make sure that the game is kept.
    Save,
    /// Undo one's last move.
    TakeBack,
    /// Choose when spoken moves are read back before they are played.
    Confirm(Confirm),
    /// Light and say the moves of the piece on a square.
    Show(Square),
    /// Play the next move of the game under review.
    Next,
    /// Say the last thing again.
    Repeat,
    /// Say what can be said.
    Help,
}

impl Command {
    /// Whether it only makes sense after a question.
    pub fn is_answer(self) -> bool {
        matches!(self, Self::Yes | Self::No | Self::Choose(_) | Self::Piece(_))
    }
}

/// The commands that are always the same words.
pub const FIXED: &[(Command, &[&str])] = &[
    (Command::Yes, &["yes", "yeah", "correct", "confirm"]),
    (Command::No, &["no", "cancel", "neither"]),
    (Command::Choose(0), &["first", "the first", "the first one"]),
    (Command::Choose(1), &["second", "the second", "the second one"]),
    (Command::Stop, &["stop"]),
    (Command::Continue, &["continue"]),
    (Command::NewGame, &["new game", "start a new game"]),
    (Command::Resign, &["resign", "i resign"]),
    (Command::Draw, &["draw", "offer draw", "offer a draw", "i offer a draw"]),
    (Command::Pause, &["pause", "pause game", "pause the game"]),
    (Command::Save, &["save game", "save the game"]),
    (Command::TakeBack, &["take back", "undo"]),
    (Command::Confirm(Confirm::Always), &["always confirm", "confirm every move"]),
    (Command::Confirm(Confirm::Unsure), &["confirm when unsure"]),
    (Command::Next, &["next", "next move", "forward"]),
    (Command::Repeat, &["repeat", "repeat that", "say again", "say that again"]),
    (Command::Help, &["help"]),
];

/// What may come before a square to ask for its piece's moves.
pub const SHOW_BEFORE: &[&str] = &["show possible moves for", "show moves for", "possible moves for", "show"];
/// What may come after it.
pub const SHOW_AFTER: &str = "possible moves";

pub fn parse(words: &[String]) -> Option<Command> {
    let line = words.join(" ");
    let fixed = FIXED.iter().find(|(_, phrases)| phrases.contains(&line.as_str())).map(|(command, _)| *command);
    fixed.or_else(|| show(&line)).or_else(|| piece(&line))
}

fn show(line: &str) -> Option<Command> {
    let subject =
        SHOW_BEFORE.iter().find_map(|before| line.strip_prefix(before)).or_else(|| line.strip_suffix(SHOW_AFTER))?;
    moves::piece_on_square(&tokens::split(subject)).map(|(_, square)| Command::Show(square))
}

fn piece(line: &str) -> Option<Command> {
    let name = ["promote to ", "a "].iter().fold(line, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    tokens::role(name).map(Command::Piece)
}
