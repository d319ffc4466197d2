//! Builds the command of a phrase whose cue fits, from the squares, pieces and numbers in the sentence.

use itertools::Itertools;
use shakmaty::{Color, Rank};

use super::cues::colour;
use super::sentence::{Sentence, number};
use super::tokens;
use crate::clock::TimeControl;
use crate::coach::PuzzleId;
use crate::command::{Activity, Command, Dictated, Preference, Query, Recorded, Rival, Seating, Subject, Whose};
use crate::settings::LEVELS;

const THEY: &str = "he|she|they|opponent|computer|engine|machine|did you|have you|can you take|other side";
const THEIR: &str = "his|her|hers|their|theirs|your|opponents|computers|enemy";
const MINUTES: &str = "minute|minutes|min|mins";
const SECONDS: &str = "second|seconds";

/// `means` is as in the phrasebook.
pub fn meaning(means: &str, sentence: &Sentence) -> Option<Command> {
    match means {
        "piece" => sentence.role().map(Command::Piece),
        "take-back" => Some(count(sentence).map_or(Command::TakeBack, Command::TakeBackMoves)),
        "save" => Some(Command::Save(slot(sentence))),
        "load" => Some(Command::Load(slot(sentence))),
        "clock" => time_control(sentence).map(Command::Clock),
        "amount" => amount(sentence),
        "show" => Some(match subject(sentence)? {
            Subject::Square(square) => Command::Show(square),
            piece => Command::Ask(Query::Moves(piece)),
        }),
        "what" => sentence.square().map(Command::What),
        "where" => Some(Command::Where(whose(sentence), sentence.role()?)),
        "computer" => Some(Command::Computer(seating(sentence), level(sentence))),
        "play-as" => sentence.first(tokens::side).map(Command::PlayAs),
        "seek" => Some(Command::Online(Rival::Anyone, time_control(sentence))),
        "challenge" => Some(Command::Online(rival(sentence)?, increment_clock(sentence))),
        "challenge-correspondence" => rival(sentence).map(Command::Correspond),
        "review" => Some(Command::Review(recorded(sentence))),
        "puzzle" => {
            let id = sentence.after("puzzle|number", number).and_then(|number| PuzzleId::new(&number.to_string()));
            Some(Command::Begin(Activity::Puzzle(id)))
        }
        "odds" => Some(Command::Begin(Activity::Odds(whose(sentence), sentence.role()?))),
        "chess960" => {
            let number = sentence.after("position|number", number).map(|number| number.try_into().unwrap_or(u16::MAX));
            Some(Command::Begin(Activity::Chess960(number)))
        }
        "place" => {
            Some(Command::Dictate(Dictated::Place(sentence.first(tokens::side), sentence.role()?, sentence.square()?)))
        }
        "clear" => Some(Command::Dictate(Dictated::Clear(Some(sentence.square()?)))),
        "ignore" => sentence.square().map(Command::Ignore),
        "team-colour" => Some(Command::Set(Preference::TeamColour(
            sentence.first(tokens::side)?,
            sentence.after("team", colour).or(last_colour(sentence))?,
        ))),
        _ => Command::from_code(means).or_else(|| query(means, sentence).map(Command::Ask)),
    }
}

fn query(means: &str, sentence: &Sentence) -> Option<Query> {
    Some(match means {
        "pieces" => Query::Pieces(whose(sentence)),
        "rank" => rank(sentence)?,
        "file" => Query::File(
            sentence.before("file|column|line", tokens::file).or(sentence.after("file|column", tokens::file))?,
        ),
        "attackers" if is_the_attacker(sentence) => Query::Targets(subject(sentence)?),
        "attackers" => Query::Attackers(subject(sentence)?),
        "defenders" => Query::Defenders(subject(sentence)?),
        "threatened" => Query::Threatened(threatened_side(sentence)),
        "captures" => Query::Captures(whose(sentence), sentence.role().filter(|_| sentence.has("my"))),
        "safety" => Query::Safety(subject(sentence)?),
        "numbered-move" => {
            let ordinal = sentence.first(tokens::ordinal).map(|ordinal| u32::from(ordinal) + 1);
            Query::Move(sentence.number().or(ordinal)?)
        }
        "last-move" => Query::LastMove(whose(sentence)),
        _ => return None,
    })
}

/// The side that a sentence is about. Whose something is counts for more than who does something.
pub fn whose(sentence: &Sentence) -> Whose {
    match sentence.first(tokens::side) {
        Some(side) => Whose::Side(side),
        None if sentence.has(THEIR) || sentence.has("my opponent") => Whose::Theirs,
        None if sentence.has("my|mine|our") => Whose::Mine,
        None if sentence.has(THEY) => Whose::Theirs,
        None if sentence.has("i") => Whose::Mine,
        None => Whose::Both,
    }
}

fn subject(sentence: &Sentence) -> Option<Subject> {
    if let Some(square) = sentence.square() {
        return Some(Subject::Square(square));
    }
    let role = sentence.role()?;
    let names = format!("{}|{}", tokens::PIECES[usize::from(role) - 1], tokens::PLURALS[usize::from(role) - 1]);
    let owner = |word: &str| match word {
        "my" | "our" => Some(Whose::Mine),
        _ if THEIR.split('|').any(|their| their == word) => Some(Whose::Theirs),
        _ => tokens::side(word).map(Whose::Side),
    };
    let whose = sentence.before(&names, owner).or(sentence.first(owner)).unwrap_or(Whose::Both);
    let file = sentence.before(&names, |word| tokens::file(word).filter(|_| word != "a"));
    Some(Subject::Piece { whose, role, file })
}

/// "What does my queen attack?"
fn is_the_attacker(sentence: &Sentence) -> bool {
    let verb = sentence.find("attack|attacks|attacking|threaten|threatens|threatening|hit|hitting|aiming|eyeing");
    let is_name = |word: &String| tokens::square(word).is_some() || tokens::piece(word).is_some();
    let is_after_subject = verb.is_some_and(|verb| !sentence.words[verb..].iter().any(is_name));
    is_after_subject && !sentence.has("under")
}

/// In "what is he threatening", the pieces are not his.
fn threatened_side(sentence: &Sentence) -> Whose {
    let is_active = sentence.has("attacking|threatening|threaten|attack with|take|capture|threat|threats|do i attack");
    match whose(sentence) {
        _ if sentence.has("my pieces|of mine|me") && !sentence.has("tell me") => Whose::Mine,
        Whose::Side(side) if is_active => Whose::Side(!side),
        Whose::Mine if is_active && sentence.has("i") && !sentence.has("under|have") => Whose::Theirs,
        Whose::Theirs if is_active => Whose::Mine,
        Whose::Both => Whose::Mine,
        named => named,
    }
}

fn rank(sentence: &Sentence) -> Option<Query> {
    let named = sentence.first(tokens::ordinal).or(sentence.after("rank|row|number", tokens::rank));
    match (named, sentence.first(tokens::side)) {
        (Some(rank), _) => Some(Query::Rank(rank)),
        (None, Some(side)) => Some(Query::Rank(side.relative_rank(Rank::First))),
        (None, None) => Some(Query::BackRank(whose(sentence))),
    }
}

/// How many moves, if more than one.
fn count(sentence: &Sentence) -> Option<u32> {
    let in_words = sentence.first(|word| match word {
        "couple" | "both" => Some(2),
        "few" => Some(3),
        _ => None,
    });
    sentence.number().or(in_words).filter(|count| *count > 1)
}

/// In "save this one", that is no slot.
fn slot(sentence: &Sentence) -> Option<u32> {
    sentence.number().filter(|_| !sentence.has("this 1|that 1|last 1|old 1"))
}

fn recorded(sentence: &Sentence) -> Recorded {
    match slot(sentence) {
        Some(number) if sentence.has("slot|saved") => Recorded::Slot(number),
        Some(number) => Recorded::Archived(number),
        None => Recorded::Latest,
    }
}

fn minutes(sentence: &Sentence) -> Option<u32> {
    let in_hours = sentence.before("hour|hours", number).map(|hours| hours.saturating_mul(60));
    let in_words = [("quarter of an hour", 15), ("half an hour|half hour", 30), ("an hour", 60)];
    let in_words = in_words.into_iter().find(|(words, _)| sentence.has(words)).map(|(_, minutes)| minutes);
    sentence.before(MINUTES, number).or(in_hours).or(in_words)
}

fn amount(sentence: &Sentence) -> Option<Command> {
    let in_seconds = sentence.before(SECONDS, number).map(|count| Command::Number(count, Some(1)));
    let in_minutes = minutes(sentence).map(|count| Command::Number(count, Some(60)));
    let only_number = sentence.words.iter().filter_map(|word| number(word)).exactly_one().ok();
    in_minutes.or(in_seconds).or(only_number.map(|count| Command::Number(count, None)))
}

fn time_control(sentence: &Sentence) -> Option<TimeControl> {
    let numbers: Vec<u32> = sentence.words.iter().filter_map(|word| number(word)).collect();
    let by_name = [("bullet", 1), ("blitz", 5), ("rapid", 15)].into_iter().find(|(name, _)| sentence.has(name));
    let each = minutes(sentence).or(numbers.first().copied()).or(by_name.map(|(_, minutes)| minutes))?;
    let extra = sentence.before(SECONDS, number).or(numbers.get(1).copied());
    let has_extra = sentence.has("plus|delay|increment|bonus|extra|added") && !sentence.has("no increment");
    let written = match extra {
        Some(extra) if has_extra && sentence.has("delay") => format!("{each}d{extra}"),
        Some(extra) if has_extra => format!("{each}+{extra}"),
        _ if sentence.has("per move|a move|each move|every move") => {
            format!("{}/move", minutes(sentence).map_or(each, |minutes| minutes.saturating_mul(60)))
        }
        _ if sentence.has("per game|whole game|total") => format!("{each}/game"),
        _ => each.to_string(),
    };
    written.parse().ok()
}

fn seating(sentence: &Sentence) -> Seating {
    let place_of_side = sentence.words.iter().position(|word| tokens::side(word).is_some());
    let Some((place, side)) = place_of_side.zip(sentence.first(tokens::side)) else {
        let cues =
            [("both|itself", Seating::Both), ("you go first|you start|you move first", Seating::Only(Color::White))];
        return cues
            .into_iter()
            .find(|(words, _)| sentence.has(words))
            .map_or(Seating::Opponent, |(_, seating)| seating);
    };
    // A side belongs to whoever was named last before it, and to the speaker after "as".
    let is_the_computer = |word: &str| match word {
        "i" | "me" | "as" | "with" => Some(false),
        "computer" | "machine" | "engine" | "bot" | "stockfish" | "you" => Some(true),
        _ => None,
    };
    let takes_it = sentence.words[..place].iter().rev().find_map(|word| is_the_computer(word)).unwrap_or(false);
    let asks_politely = sentence.has("can you|could you") && sentence.has("me");
    Seating::Only(if takes_it && !asks_politely { side } else { !side })
}

fn level(sentence: &Sentence) -> Option<u16> {
    if sentence.has("easiest|weakest|lowest|beginner|easy") {
        return Some(*LEVELS.start());
    }
    if sentence.has("hardest|strongest|highest|maximum|top|full") {
        return Some(*LEVELS.end());
    }
    let marker = sentence.find("level|difficulty|strength")?;
    let level = sentence.words[marker..].iter().find_map(|word| number(word))?;
    Some(u16::try_from(level).unwrap_or(u16::MAX))
}

fn rival(sentence: &Sentence) -> Option<Rival> {
    if sentence.has("computer") {
        return Some(Rival::Computer(level(sentence)));
    }
    let numbers = sentence.words.iter().filter_map(|word| number(word)).collect_vec();
    let of_the_clock = if increment_clock(sentence).is_some() { 2 } else { 0 };
    let named = numbers.first().copied().filter(|_| numbers.len() > of_the_clock);
    named.unwrap_or(1).try_into().ok().map(Rival::Friend)
}

/// "Ten plus five", among other numbers.
fn increment_clock(sentence: &Sentence) -> Option<TimeControl> {
    format!("{}+{}", sentence.before("plus", number)?, sentence.after("plus", number)?).parse().ok()
}

fn last_colour(sentence: &Sentence) -> Option<cyberchess_table::Colour> {
    sentence.words.iter().rev().find_map(|word| colour(word))
}
