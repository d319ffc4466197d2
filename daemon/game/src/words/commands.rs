use cyberchess_table::Colour;
use shakmaty::{Color, Role, Square};

use super::{moves, numbers, tokens};
use crate::clock::TimeControl;
use crate::rules::MoveRequest;
use crate::settings::{Confirm, Spelling};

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
    /// Answer "how many?" or "which slot?". A unit of time, in seconds, may have been named.
    Number(u32, Option<u32>),
    /// Answer "what kind of clock?".
    ClockKind(ClockKind),

    /// Halt the gantry.
    Stop,
    /// Go on after a halt, a pause or a feel of the pieces.
    Continue,
    /// The same, but a gantry that has been told to keep still does: "wake up" and "done".
    #[strum(serialize = "continue")]
    Wake,
    /// Start again from the standard position.
    NewGame,
    /// Give up the game.
    Resign,
    /// Offer a draw.
    Draw,
    /// Break the game off without a result.
    EndGame,
    /// Undo one's last move.
    TakeBack,
    /// Sleep until "wake up".
    Pause,
    /// Sleep, or power off if that is allowed.
    SwitchOff,
    /// Play the next move of the game under review.
    Next,
    /// Undo its last.
    Back,
    /// Make it a real game from where it stands.
    PlayFromHere,

    /// Have the engine play these sides, at this level or the last.
    Computer(Seating, Option<u16>),
    /// Light and say a good move.
    Hint,
    /// Look for a game on Lichess.
    Online(Rival),

    /// Save the game in this slot, or in its own.
    Save(Option<u32>),
    /// Be asked for the slot to save in.
    SaveAs,
    /// Load the game in this slot, or be asked which.
    Load(Option<u32>),

    /// Have the gantry put the pieces right.
    FixIt,
    /// Go on without a piece, or without the gantry.
    PlayOn,
    /// Stop believing a square's reed.
    Ignore(Square),
    /// Believe all the reeds again.
    IgnoreNothing,
    /// Touch the pieces without it counting.
    Feel,

    /// Light and say the moves of the piece on a square.
    Show(Square),
    /// Say what is on a square.
    What(Square),
    /// Say where the pieces of a kind are.
    Where(Whose, Role),
    /// Say where all the pieces are.
    ReadBoard,
    /// Say the last few moves.
    LastMoves,
    /// Say what the clocks show.
    TimeLeft,
    /// Say the last thing again.
    Repeat,
    /// Say what can be said.
    Help,
    /// Say what else can be said.
    MoreHelp,

    /// Set the clock of a game that has not begun.
    Clock(TimeControl),
    /// Change a setting.
    Set(Preference),
}

/// The kinds of time control that the board asks between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ClockKind {
    PerPlayer,
    PerMove,
    WholeGame,
    Increment,
    Delay,
}

/// The sides that the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seating {
    /// The one that the speaker does not, unless it has its sides already.
    Opponent,
    Only(Color),
    Both,
    Neither,
}

/// Whom to play on Lichess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rival {
    /// Whoever is seeking too.
    Anyone,
    /// Its computer, at this level or the engine's.
    Computer(Option<u16>),
    /// The friend with this number in the settings.
    Friend(u16),
}

/// A side, as a player names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Whose {
    Mine,
    Theirs,
    Side(Color),
    Both,
}

/// What can be set by voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Preference {
    Confirm(Confirm),
    Spelling(Spelling),
    Faster,
    Slower,
    Louder,
    Quieter,
    TeamColour(Color, Colour),
}

impl Command {
    /// Whether it only makes sense after a question.
    pub fn is_answer(self) -> bool {
        matches!(self, Self::Yes | Self::No | Self::Choose(_) | Self::Piece(_) | Self::Number(..) | Self::ClockKind(_))
    }

    /// Whether it only asks something, and leaves the game as it is.
    pub fn is_query(self) -> bool {
        let is_about_the_pieces = matches!(self, Self::Show(_) | Self::What(_) | Self::Where(..) | Self::ReadBoard);
        is_about_the_pieces
            || matches!(self, Self::LastMoves | Self::TimeLeft | Self::Repeat | Self::Help | Self::MoreHelp)
    }

    /// Its usual words, if they are always the same.
    pub fn phrase(self) -> Option<&'static str> {
        FIXED.iter().find(|(command, _)| *command == self).map(|(_, phrases)| phrases[0])
    }
}

/// The commands that are always the same words. A menu offers each by its first phrase.
pub const FIXED: &[(Command, &[&str])] = &[
    (Command::Yes, &["yes", "yeah", "correct", "confirm", "accept"]),
    (Command::No, &["no", "cancel", "neither", "decline"]),
    (Command::Choose(0), &["first", "the first", "the first one"]),
    (Command::Choose(1), &["second", "the second", "the second one"]),
    (Command::ClockKind(ClockKind::PerPlayer), &["per player"]),
    (Command::ClockKind(ClockKind::PerMove), &["per move"]),
    (Command::ClockKind(ClockKind::WholeGame), &["whole game", "the whole game"]),
    (Command::ClockKind(ClockKind::Increment), &["increment"]),
    (Command::ClockKind(ClockKind::Delay), &["delay"]),
    (Command::Clock(TimeControl::None), &["no clock", "none"]),
    (Command::Stop, &["stop"]),
    (Command::Continue, &["continue", "resume"]),
    (Command::Wake, &["wake up", "done"]),
    (Command::NewGame, &["new game", "start a new game"]),
    (Command::Resign, &["resign", "i resign"]),
    (Command::Draw, &["draw", "offer draw", "offer a draw", "i offer a draw"]),
    (Command::EndGame, &["end game", "end the game"]),
    (Command::TakeBack, &["take back", "undo"]),
    (Command::Pause, &["pause game", "pause", "pause the game"]),
    (Command::SwitchOff, &["switch off", "power off"]),
    (Command::Next, &["next", "next move", "forward"]),
    (Command::Back, &["go back", "back"]),
    (Command::PlayFromHere, &["play from here"]),
    (Command::Computer(Seating::Opponent, None), &[PLAY_THE_COMPUTER]),
    (Command::Computer(Seating::Only(Color::White), None), &["computer plays white"]),
    (Command::Computer(Seating::Only(Color::Black), None), &["computer plays black"]),
    (Command::Computer(Seating::Both, None), &["computer plays both sides"]),
    (Command::Computer(Seating::Neither, None), &["two players"]),
    (Command::Hint, &["hint", "give me a hint"]),
    (Command::Online(Rival::Anyone), &["seek a game"]),
    (Command::Online(Rival::Computer(None)), &[CHALLENGE_THE_COMPUTER]),
    (Command::Online(Rival::Friend(1)), &["challenge my friend"]),
    (Command::Save(None), &["save game", "save the game"]),
    (Command::SaveAs, &["save game as"]),
    (Command::Load(None), &["load game", "load a game"]),
    (Command::FixIt, &["fix it"]),
    (Command::PlayOn, &["play on"]),
    (Command::IgnoreNothing, &["ignore nothing"]),
    (Command::Feel, &["let me feel"]),
    (Command::ReadBoard, &["read the board"]),
    (Command::LastMoves, &["last moves", "last move"]),
    (Command::TimeLeft, &["time left"]),
    (Command::Repeat, &["repeat", "repeat that", "say again", "say that again"]),
    (Command::Help, &["help"]),
    (Command::MoreHelp, &["more help"]),
    (Command::Set(Preference::Confirm(Confirm::Always)), &["always confirm", "confirm every move"]),
    (Command::Set(Preference::Confirm(Confirm::Unsure)), &["confirm when unsure"]),
    (Command::Set(Preference::Spelling(Spelling::Nato)), &["use nato words"]),
    (Command::Set(Preference::Spelling(Spelling::Letters)), &["use letters"]),
    (Command::Set(Preference::Faster), &["speak faster"]),
    (Command::Set(Preference::Slower), &["speak slower"]),
    (Command::Set(Preference::Louder), &["speak louder", "volume up"]),
    (Command::Set(Preference::Quieter), &["speak softer", "volume down"]),
];

/// "Level three" may follow either.
pub const PLAY_THE_COMPUTER: &str = "play the computer";
pub const CHALLENGE_THE_COMPUTER: &str = "challenge the computer";

/// Shorter forms, which are too easily heard in talk, and so can only be typed.
const TYPED: &[(&str, &str)] = &[
    ("save", "save game"),
    ("save as", "save game as"),
    ("load", "load game"),
    ("takeback", "take back"),
    ("wake", "wake up"),
    ("seek", "seek a game"),
    ("computer", PLAY_THE_COMPUTER),
    ("play computer", PLAY_THE_COMPUTER),
    ("fix", "fix it"),
    ("read board", "read the board"),
    ("time", "time left"),
    ("nato", "use nato words"),
    ("use nato", "use nato words"),
    ("faster", "speak faster"),
    ("slower", "speak slower"),
    ("louder", "speak louder"),
    ("quieter", "speak softer"),
    ("softer", "speak softer"),
    ("confirm always", "always confirm"),
    ("confirm unsure", "confirm when unsure"),
];

/// What may come before a square to ask for its piece's moves.
pub const SHOW_BEFORE: &[&str] = &["show possible moves for", "show moves for", "possible moves for", "show"];
/// What may come after it.
pub const SHOW_AFTER: &str = "possible moves";

pub fn parse(words: &[String]) -> Option<Command> {
    let line = words.join(" ");
    let line = TYPED.iter().find(|(short, _)| *short == line).map_or(line.as_str(), |(_, long)| long);
    let fixed = FIXED.iter().find(|(_, phrases)| phrases.contains(&line)).map(|(command, _)| *command);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    fixed.or_else(|| show(line)).or_else(|| piece(line)).or_else(|| with_argument(&words))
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

fn with_argument(words: &[&str]) -> Option<Command> {
    let square = |file, rank| Some(Square::from_coords(tokens::file(file)?, tokens::rank(rank)?));
    let slot = |rest: &[&str]| {
        let start = rest.iter().position(|word| !["game", "in", "to", "from", "slot"].contains(word))?;
        numbers::number(&rest[start..])
    };
    let small = |rest: &[&str]| u16::try_from(numbers::number(rest)?).ok();
    if let Some(place) = words.iter().position(|word| *word == "level") {
        let (before, level) = (words[..place].join(" "), Some(small(&words[place + 1..])?));
        let before = before.trim_end_matches(" at");
        return match parse(&tokens::split(if before.is_empty() { PLAY_THE_COMPUTER } else { before }))? {
            Command::Computer(seating, None) => Some(Command::Computer(seating, level)),
            Command::Online(Rival::Computer(None)) => Some(Command::Online(Rival::Computer(level))),
            _ => None,
        };
    }
    match *words {
        ["challenge", "friend", ref rest @ ..] => small(rest).map(|number| Command::Online(Rival::Friend(number))),
        ["what", "is", "on", file, rank] | ["whats", "on", file, rank] => square(file, rank).map(Command::What),
        ["ignore", file, rank] => square(file, rank).map(Command::Ignore),
        ["where", "is" | "are", ref owner @ .., name] | ["wheres", ref owner @ .., name] => {
            Some(Command::Where(whose(owner)?, tokens::role(name.strip_suffix('s').unwrap_or(name))?))
        }
        [side, "team", colour] => {
            let (_, colour) = Colour::NAMED.into_iter().find(|(name, _)| *name == colour && colour != "off")?;
            Some(Command::Set(Preference::TeamColour(side.parse().ok()?, colour)))
        }
        ["save", ref rest @ ..] => slot(rest).map(|slot| Command::Save(Some(slot))),
        ["load", ref rest @ ..] => slot(rest).map(|slot| Command::Load(Some(slot))),
        ["clock", ref rest @ ..] => numbers::time_control(rest).map(Command::Clock),
        _ => numbers::time_control(words).map(Command::Clock).or_else(|| amount(words)),
    }
}

fn amount(words: &[&str]) -> Option<Command> {
    let (words, unit) = match *words {
        ["slot", ref rest @ ..] => (rest, None),
        [ref rest @ .., "second" | "seconds"] => (rest, Some(1)),
        [ref rest @ .., "minute" | "minutes"] => (rest, Some(60)),
        [ref rest @ .., "hour" | "hours"] => (rest, Some(3_600)),
        _ => (words, None),
    };
    numbers::number(words).map(|number| Command::Number(number, unit))
}

fn whose(words: &[&str]) -> Option<Whose> {
    match *words.strip_prefix(&["the"]).unwrap_or(words) {
        [] => Some(Whose::Both),
        ["my"] => Some(Whose::Mine),
        ["their" | "his" | "her" | "your"] => Some(Whose::Theirs),
        [side] => side.trim_end_matches('s').parse().ok().map(Whose::Side),
        _ => None,
    }
}
