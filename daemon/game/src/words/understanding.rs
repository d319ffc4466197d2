//! Decides what a line means. The readings are tried from the strictest to the loosest.

use std::cmp::Reverse;

use shakmaty::Color;

use super::cues::Fit;
use super::introductions::introduction;
use super::meanings::{meaning, whose};
use super::moves::{self, Spoken};
use super::names::is_known;
use super::phrasebook::{PHRASEBOOK, Phrase, set_phrase};
use super::reader::{self, Reader};
use super::sentence::Sentence;
use super::titles::title;
use super::vocabulary::Manner;
use super::{acts, leaving, move_tokens, requests, tokens};
use crate::command::{Command, Query, Whose};
use crate::english::names;
use crate::rules::MoveRequest;
use crate::settings::Name;

/// Longer than anything that a player would say.
pub const LONGEST_LINE: usize = 200;

/// A sentence with one of these, or with a piece or a square, is about the game.
const GAME_WORDS: &str = "board|check|checkmate|castle|castling|capture|pieces|rank|clock|level|opponent|chess|opening";
/// What comes after one of these is meant in the place of something else.
const OBJECTIONS: [&str; 4] = ["no", "nope", "wrong", "not"];

/// What is made of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Understanding {
    /// It means this.
    Sure(Command),
    /// A move that must be asked about, or an answer that counts only if something has been asked.
    Likely(Command),
    /// It is about the game, and this is the nearest thing that the board could do.
    Near(Suggestion),
    /// It tells of something, and asks for nothing.
    Remark,
    /// It is about something else.
    Nothing,
}

/// What to tell someone who was not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suggestion {
    /// How to say a move.
    Move,
    /// To say this.
    Phrase(&'static str),
}

/// The command that a line surely means: a phrase, a move in words, or a move in SAN or UCI.
pub fn parse(line: &str) -> Option<Command> {
    if let Understanding::Sure(command) = understand(line) { Some(command) } else { None }
}

/// The same with all that is less than sure.
pub fn understand(line: &str) -> Understanding {
    understand_among(line, &[])
}

/// What is made of a line where these players are known. Their names count in any letter case.
pub fn understand_among(line: &str, names: &[Name]) -> Understanding {
    if line.len() > LONGEST_LINE {
        return Understanding::Nothing;
    }
    if let Some(command) = moves::notation(line).map(Command::Move).or_else(|| written_clock(line)) {
        return Understanding::Sure(command);
    }
    let words = reader::words(line);
    let reader = Reader::new(&words, names);
    let word_for_word = [leaving::leaving, acts::act, requests::request, introduction];
    if let Some(command) = word_for_word.iter().find_map(|read| read(line, reader)) {
        return Understanding::Sure(command);
    }
    let sentence = with_last_initial_spelt(Sentence::read(line));
    if let Some(activity) = title(line).filter(|_| set_phrase(&sentence.words).is_none()) {
        return Understanding::Sure(Command::Begin(activity));
    }
    match understand_sentence(&sentence) {
        // "Knight f3?" wonders aloud, as "could you play knight f3?" does not.
        Understanding::Sure(Command::Move(request) | Command::MoveFor(_, request))
            if line.trim_end().ends_with('?') && !line.contains("you") =>
        {
            Understanding::Likely(Command::Move(request))
        }
        Understanding::Sure(command) | Understanding::Likely(command)
            if let Some(suggestion) = acts::in_place_of(command, reader) =>
        {
            Understanding::Near(suggestion)
        }
        other => other,
    }
}

/// "Promote to q" and "where is my n" end in a piece's letter.
fn with_last_initial_spelt(sentence: Sentence) -> Sentence {
    let [start @ .., last] = &sentence.words[..] else { return sentence };
    let names_a_piece = match start.first().map(String::as_str) {
        Some("a") => start.len() == 1,
        first => first.is_none_or(|first| ["where", "promote"].contains(&first)),
    };
    match tokens::initial(last.strip_suffix('s').unwrap_or(last)).filter(|_| names_a_piece) {
        Some(role) => Sentence::of([start, &[names::role(role).to_owned()]].concat()),
        None => sentence,
    }
}

fn written_clock(line: &str) -> Option<Command> {
    let line = line.trim().to_lowercase();
    let control = line.strip_prefix("clock").or(line.contains(['+', '/', 'd']).then_some(&line))?;
    control.parse().ok().map(Command::Clock)
}

fn understand_sentence(sentence: &Sentence) -> Understanding {
    use Understanding::{Likely, Sure};
    if let Some(command) = set_phrase(&sentence.words).and_then(|phrase| meaning(&phrase.means, sentence)) {
        return Sure(command);
    }
    let spoken = moves::spoken(sentence);
    let as_move =
        if let Some(Spoken::Move(request)) = spoken { Some(move_or_objection(request, sentence)) } else { None };
    let names_a_move = sentence.square().is_some() && !sentence.has("undo|take back|ignore");
    if let Some(command) = as_move.filter(|_| names_a_move) {
        return Sure(command);
    }
    let cued = best_cue(sentence);
    let sure = cued
        .filter(|cued| cued.strays == 0)
        .map(|cued| cued.command)
        .filter(|command| as_move.is_none() || !matches!(command, Command::Piece(_)))
        .or(as_move)
        .or_else(|| legality(sentence));
    match (sure, spoken, cued) {
        (Some(command), ..) => Sure(command),
        (None, Some(Spoken::Which(description)), _) => Sure(Command::Which(description)),
        (None, _, Some(cued)) if !cued.command.is_answer() => Sure(cued.command),
        (None, Some(Spoken::Doubtful(request)), _) => Likely(Command::Move(request)),
        _ => in_one_clause(sentence).unwrap_or_else(|| nearest(sentence)),
    }
}

fn move_or_objection(request: MoveRequest, sentence: &Sentence) -> Command {
    let objects = sentence.words.first().is_some_and(|first| OBJECTIONS.contains(&first.as_str()));
    match named_mover(sentence) {
        _ if objects || sentence.has("i said|i meant") => Command::Instead(request),
        Some(side) => Command::MoveFor(side, request),
        None => Command::Move(request),
    }
}

/// A side that is named before any piece, square or capture is the one that is to move.
fn named_mover(sentence: &Sentence) -> Option<Color> {
    let place = sentence.words.iter().position(|word| tokens::side(word).is_some())?;
    let before = move_tokens::tokenise(&Sentence::of(sentence.words[..place].to_vec()));
    let is_a_shade = sentence.words.get(place + 1).is_some_and(|next| next.starts_with("square"));
    tokens::side(&sentence.words[place]).filter(|_| !is_a_shade && !before.iter().any(|token| token.is_telling()))
}

/// A phrase whose cue fits.
#[derive(Clone, Copy)]
struct Cued {
    command: Command,
    strays: usize,
    weight: usize,
    coverage: usize,
}

/// The one that leaves least unexplained, and then the one that explains most.
fn best_cue(sentence: &Sentence) -> Option<Cued> {
    let cues = PHRASEBOOK.phrases.iter().flat_map(|phrase| phrase.cues.iter().map(move |cue| (phrase, cue)));
    let fitting = cues.filter_map(|(phrase, cue)| {
        let fit = Fit::of(cue, sentence, 0)?;
        let command = meaning(&phrase.means, sentence)?;
        let is_question = command.is_query() || command == Command::Hint;
        if (is_question && sentence.is_statement()) || (acts_unasked(command) && sentence.is_enquiry()) {
            return None;
        }
        let strays = fit.strays(sentence, is_question)?;
        Some(Cued { command, strays, weight: fit.weight, coverage: fit.coverage() })
    });
    fitting.min_by_key(|cued| (cued.strays, Reverse(cued.coverage)))
}

/// "Am I black?" must not swap the sides.
fn acts_unasked(command: Command) -> bool {
    use Command::{Begin, Clock, Computer, Correspond, Easier, Harder, Online, PlayAs, Set, SwapSides};
    matches!(
        command,
        Begin(_)
            | Computer(..)
            | PlayAs(_)
            | Easier
            | Harder
            | SwapSides
            | Online(..)
            | Correspond(_)
            | Clock(_)
            | Set(_)
    )
}

fn phrase(means: &str) -> Option<&'static Phrase> {
    PHRASEBOOK.phrases.iter().find(|phrase| phrase.means == means)
}

/// "Can I castle?" and "is knight takes e5 legal?"
fn legality(sentence: &Sentence) -> Option<Command> {
    // "Can f2" is how "king f2" sounds.
    if sentence.words.first().is_some_and(|first| first == "can")
        && !sentence.has("i|he|she|they|my|the|white|black|take")
    {
        return None;
    }
    let mut rests = phrase("legal")?.cues.iter().filter_map(|cue| Some(Fit::of(cue, sentence, 0)?.rest(sentence)));
    rests.find_map(|rest| match moves::spoken(&rest)? {
        Spoken::Move(request) | Spoken::Doubtful(request) => {
            // In "can I take his queen", it is the asker who would move.
            let mover = if sentence.has("i|me") { Whose::Mine } else { whose(sentence) };
            Some(Command::Ask(Query::Legal(request, mover)))
        }
        Spoken::Which(_) => None,
    })
}

/// "Speak up, I can't hear you": one clause says it, and the others say why.
fn in_one_clause(sentence: &Sentence) -> Option<Understanding> {
    let clauses: Vec<Sentence> = sentence.clauses().collect();
    if clauses.len() < 2 || sentence.has("told|says|he said|she said|if") {
        return None;
    }
    let exact = |clause: &Sentence| best_cue(clause).filter(|cued| cued.strays == 0);
    let is_plain = |cued: &Cued| !cued.command.is_answer() && cued.weight > 1;
    if let Some(cued) = clauses.iter().filter_map(exact).find(is_plain) {
        return Some(Understanding::Sure(cued.command));
    }
    let has_reservation = sentence.has_manner(Manner::Negation) || sentence.has("but|wait|think|maybe|or");
    let as_move = |clause: &Sentence| match moves::spoken(clause) {
        Some(Spoken::Move(request)) if clause.square().is_some() && !has_reservation => Some(Command::Move(request)),
        _ => None,
    };
    let answer = exact(&clauses[0]).map(|cued| cued.command).filter(|answer| match answer {
        Command::Yes => !has_reservation,
        other => matches!(other, Command::No | Command::Cancel),
    });
    clauses.iter().find_map(as_move).or(answer).map(Understanding::Likely)
}

fn nearest(sentence: &Sentence) -> Understanding {
    let asks = sentence.is_question();
    let tells = sentence.has_manner(Manner::Remark) || sentence.has_manner(Manner::Being) || sentence.is_statement();
    let tells = tells || sentence.has("you|like|have");
    let names_a_move = sentence.square().is_some() || sentence.has("castle");
    let is_about_the_game = names_a_move || sentence.role().is_some() || sentence.has(GAME_WORDS);
    let unknown =
        sentence.words.iter().zip(&sentence.manners).filter(|(word, manner)| manner.is_none() && !is_known(word));
    if !is_about_the_game || unknown.count() > 2 {
        Understanding::Nothing
    } else if sentence.has_manner(Manner::Negation) || (tells && !asks) {
        Understanding::Remark
    } else if sentence.has("should|shall i|ought|good|best|better|what if|how about|what about") {
        Understanding::Near(phrase("hint").map_or(Suggestion::Move, |hint| Suggestion::Phrase(hint.usual())))
    } else if asks || !(names_a_move || sentence.role().is_some()) {
        Understanding::Near(nearest_phrase(sentence))
    } else {
        Understanding::Near(Suggestion::Move)
    }
}

/// What to tell someone who may have said `line`, when that is too unsure to act on.
pub fn suggestion(line: &str) -> Suggestion {
    let sentence = Sentence::read(line);
    // "Give up my seat" has no cue of its own, and has most of one for resigning.
    let uncued = set_phrase(&sentence.words).filter(|phrase| phrase.cues.is_empty());
    uncued.map_or_else(|| nearest_phrase(&sentence), |phrase| Suggestion::Phrase(phrase.usual()))
}

/// The phrase of which most is there.
fn nearest_phrase(sentence: &Sentence) -> Suggestion {
    let weight = |phrase: &Phrase| {
        let fits = phrase.cues.iter().filter_map(|cue| Fit::of(cue, sentence, 1));
        fits.filter(|fit| fit.weight > fit.lacking).map(|fit| (Reverse(fit.lacking), fit.coverage())).max()
    };
    let is_an_answer = |phrase: &Phrase| meaning(&phrase.means, sentence).is_some_and(Command::is_answer);
    let weighed = PHRASEBOOK
        .phrases
        .iter()
        .filter(|phrase| !is_an_answer(phrase))
        .filter_map(|phrase| Some((weight(phrase)?, phrase)));
    let best = weighed.max_by_key(|(weight, _)| *weight).map(|(_, phrase)| phrase).or(phrase("help"));
    best.map_or(Suggestion::Move, |phrase| Suggestion::Phrase(phrase.usual()))
}
