//! Decides what a line means, from all its readings.

use itertools::Itertools;
use shakmaty::{Chess, Move, Role};

use super::doubts::{self, Doubt, Suggestion};
use super::meaning::{Meant, meant};
use super::sentence::{Sentence, Strangers};
use super::{Awaited, Expectation, moves, notation};
use crate::command::Command;
use crate::english::{GRAMMAR, names, tokens};
use crate::grammar::{Chart, Facts, Reading};
use crate::rules::{MoveRequest, Mover};

/// Longer than anything that a player would say.
pub const LONGEST_LINE: usize = 200;

/// What is made of a line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Understanding {
    /// It means this.
    Sure(Command),
    /// It means all of these, in order.
    Several(Vec<Command>),
    /// It is the beginning of a sentence.
    Begun(Beginning),
    /// It can be read as any of these legal moves.
    Either(Vec<Move>),
    /// It is about the game, but is not wholly understood.
    Partly(Doubt),
    /// It tells of something, and asks for nothing.
    Remark,
    /// It is about something else. These of its words are unknown.
    Nothing(Vec<String>),
}

/// Words that more must follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Beginning {
    pub words: String,
    pub missing: Missing,
}

impl Beginning {
    /// As if that piece had been named, and no more.
    pub fn of_piece(role: Role) -> Self {
        Self { words: names::role(role).into(), missing: Missing::Square(role) }
    }
}

/// What to ask for, if no more comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Missing {
    /// Where such a piece is to go.
    Square(Role),
    /// What is wanted in the place of something that was withdrawn: "bishop to c4, wait".
    Replacement,
    /// The rest of the sentence.
    Rest,
}

/// The one command that a line surely means where nothing is known of the game.
pub fn parse(line: &str) -> Option<Command> {
    parse_in(line, &Chess::default())
}

/// The one command that a line surely means in a position, as a move or as the answer to a question.
pub fn parse_in(line: &str, position: &Chess) -> Option<Command> {
    let expectation =
        Expectation { position: position.clone(), answers: vec![Awaited::Offer], ..Expectation::default() };
    if let Understanding::Sure(command) = understand(line, &expectation) { Some(command) } else { None }
}

/// What is made of a line now. It is joined to a sentence that has been begun, if the two make sense together.
pub fn understand(line: &str, expectation: &Expectation) -> Understanding {
    use Understanding::{Begun, Either, Several, Sure};
    let by_itself = alone(line, expectation);
    let Some(beginning) = expectation.beginning.as_ref().filter(|_| !gives_up(line, expectation)) else {
        return by_itself;
    };
    let is_legal = |request: MoveRequest| !request.resolve(&expectation.position).moves().is_empty();
    let makes_sense = |joined: &Understanding| match (joined, &by_itself) {
        // A legal move that names its own piece is a fresh start, if the two together are illegal.
        (Sure(Command::Move(whole)), Sure(Command::Move(own @ MoveRequest::Piece(named)))) => {
            named.mover == Mover::Unnamed || !is_legal(*own) || is_legal(*whole)
        }
        (Begun(Beginning { missing: Missing::Rest, .. }), Sure(Command::No | Command::Cancel)) => false,
        (Begun(Beginning { missing: Missing::Rest, .. }), Sure(command)) => command.is_answer(),
        (joined, _) => matches!(joined, Sure(_) | Several(_) | Either(_) | Begun(_)),
    };
    let mut ways = tokens::JOINTS.iter().map(|joint| alone(&format!("{beginning}{joint}{line}"), expectation));
    let joined = ways.find(makes_sense);
    joined.unwrap_or(by_itself)
}

/// A bare "no" does not, as the right square may follow it.
fn gives_up(line: &str, expectation: &Expectation) -> bool {
    if line.len() > LONGEST_LINE {
        return false;
    }
    let sentence = Sentence::read(line, expectation, Strangers::Count);
    Chart::new(&GRAMMAR, &sentence).whole("giving-up").iter().any(|reading| !reading.is_unfinished)
}

fn alone(line: &str, expectation: &Expectation) -> Understanding {
    if line.len() > LONGEST_LINE {
        return Understanding::Nothing(Vec::new());
    }
    if let Some(written) = as_notation(line, expectation) {
        return written;
    }
    let line = &tokens::with_last_word_mended(line);
    let sentence = Sentence::read(line, expectation, Strangers::Count);
    let mut chart = Chart::new(&GRAMMAR, &sentence);
    let readings = chart.whole("sentence");
    let says_stop = doubts::says_stop(&sentence);
    let is_praise = sentence.tokens.len() == 2 && doubts::has(&mut chart, &sentence, "flavour");
    match choose(&readings, expectation) {
        Some(Understanding::Several(commands)) if commands[0] == Command::Stop => Understanding::Several(commands),
        _ if says_stop && expectation.awaits_a_stop() => Understanding::Sure(Command::Stop),
        // "Nice knight."
        Some(Understanding::Sure(Command::Which(_))) if is_praise => Understanding::Remark,
        // A piece that answers no question is the first word of a move.
        Some(Understanding::Sure(Command::Piece(role))) if !expectation.answers.contains(&Awaited::Offer) => {
            Understanding::Begun(Beginning { words: line.trim().into(), missing: Missing::Square(role) })
        }
        Some(Understanding::Sure(Command::Which(piece))) if !expectation.answers.contains(&Awaited::Offer) => {
            let missing = if let Mover::Named(role) = piece.mover { Missing::Square(role) } else { Missing::Rest };
            Understanding::Begun(Beginning { words: line.trim().into(), missing })
        }
        Some(understanding) => understanding,
        None => {
            let missing = missing(&sentence, &readings, &mut chart).filter(|_| !says_stop);
            match (doubts::weigh(line, &sentence, &mut chart, says_stop), missing) {
                // Almost any remark could go on, so a guess at the whole is worth more than waiting.
                (guessed @ Understanding::Partly(Doubt { guess: Some(_), .. }), Some(Missing::Rest)) => guessed,
                (_, Some(missing)) => Understanding::Begun(Beginning { words: line.trim().into(), missing }),
                (doubt, None) => doubt,
            }
        }
    }
}

fn as_notation(line: &str, expectation: &Expectation) -> Option<Understanding> {
    let Some(request) = notation::written_move(line).filter(|_| !expectation.dictating) else {
        return notation::written_clock(line).map(|control| Understanding::Sure(Command::Clock(control)));
    };
    // As SAN has it, `bxc4` is the pawn's move if there is one. `bc4` is as likely to be the bishop's.
    let is_san = matches!(request, MoveRequest::Piece(named) if named.takes);
    let readings =
        [(0, request)].into_iter().chain(notation::with_small_bishop(request).map(|other| (u16::from(is_san), other)));
    let as_meant = |request| Meant { commands: vec![Command::Move(request)], is_doubtful: false, rule: String::new() };
    choose_among(&readings.map(|(cost, request)| (cost, as_meant(request))).collect_vec(), expectation)
}

/// What the finished readings come to. They are sorted by cost.
pub(super) fn choose(readings: &[Reading], expectation: &Expectation) -> Option<Understanding> {
    let mut all: Vec<(u16, Meant)> = Vec::new();
    for reading in readings.iter().filter(|reading| !reading.is_unfinished) {
        if all.first().is_some_and(|(least, _)| reading.cost > least + 1) {
            break;
        }
        all.extend(meant(&reading.facts, expectation).map(|meant| (reading.cost, meant)));
    }
    choose_among(&all, expectation)
}

fn choose_among(all: &[(u16, Meant)], expectation: &Expectation) -> Option<Understanding> {
    let (least, first) = all.first()?;
    let costing = |wanted: u16| all.iter().filter(move |(cost, _)| *cost == wanted).map(|(_, meant)| meant);
    let kinds = |meant: &Meant| {
        meant
            .commands
            .iter()
            .map(|command| command.request().map_or(Ok(*command), |_| Err(command.is_query())))
            .collect_vec()
    };
    if let Some(rival) = costing(*least).find(|rival| kinds(rival) != kinds(first)) {
        return Some(Understanding::Partly(doubts::between(first, rival)));
    }
    // Of the readings as a move, the cheapest that are legal count. A correction is not for this position.
    let is_correction = |meant: &Meant| matches!(meant.commands[..], [Command::Instead(_)]);
    let legal = |cost| {
        let alike = costing(cost)
            .filter(|meant| kinds(meant) == kinds(first) && !is_correction(meant) && !is_correction(first));
        alike.map(|meant| (meant, fitting(meant, expectation))).filter(|(_, moves)| !moves.is_empty()).collect_vec()
    };
    let legal = Some(legal(*least)).filter(|legal| !legal.is_empty()).unwrap_or_else(|| legal(least + 1));
    let moves = legal.iter().flat_map(|(_, moves)| moves).copied().unique().collect_vec();
    let covering = legal.iter().filter(|(_, own)| own.len() == moves.len()).map(|(meant, _)| *meant);
    let chosen = match (covering.min_by_key(|meant| meant.is_doubtful), &first.commands[..]) {
        (Some(chosen), _) => chosen,
        (None, [Command::Ask(_)]) => legal.first().map_or(first, |(meant, _)| meant),
        (None, _) if legal.is_empty() => first,
        (None, [_]) => return Some(Understanding::Either(moves)),
        (None, _) => return None,
    };
    Some(match chosen.commands[..] {
        [command] if chosen.is_doubtful && !command.is_query() => {
            Understanding::Partly(Doubt { unknown: Vec::new(), guess: Some(command), suggestion: Suggestion::Move })
        }
        [command] => Understanding::Sure(command),
        _ => Understanding::Several(chosen.commands.clone()),
    })
}

/// The legal moves that a reading asks for, or asks about.
fn fitting(meant: &Meant, Expectation { position, past, .. }: &Expectation) -> Vec<Move> {
    let request = meant.commands.iter().find_map(|command| command.request());
    request.map(|request| request.after(past, position).resolve(position).moves()).unwrap_or_default()
}

/// What a sentence lacks, if it has got far enough into a command to be meant as one.
fn missing(sentence: &Sentence, readings: &[Reading], chart: &mut Chart<'_, Sentence<'_>>) -> Option<Missing> {
    if sentence.is_asking || readings.is_empty() || sentence.tokens.is_empty() || !sentence.unknown().is_empty() {
        return None;
    }
    let end = sentence.tokens.len();
    let is_withdrawn_at = |place: usize| {
        let ends = |reading: &Reading, end| reading.end == end && !reading.is_unfinished;
        let follows_a_command =
            ["step", "move-step"].iter().any(|rule| chart.from(rule, 0).iter().any(|said| ends(said, place)));
        follows_a_command && chart.from("sorry", place).iter().any(|sorry| ends(sorry, end))
    };
    if (1..end).any(is_withdrawn_at) {
        return Some(Missing::Replacement);
    }
    let is_question = doubts::is_question(chart);
    let is_begun = |reading: &&Reading| {
        // "D4" is not the beginning of "d4 is legal?"
        let may_be_meant = |rule: String| is_question || GRAMMAR.rule(&rule).kind != Some("question");
        reading.is_unfinished
            && commands(reading).pop().is_some_and(may_be_meant)
            && (end > 1 || reading.facts.len() > 1)
    };
    let is_a_plan = |reading: &Reading| !reading.is_unfinished && commands(reading) == ["move", "move"];
    let is_hedged = doubts::has(chart, sentence, "hedging-word") && !is_question;
    let breaks_off = chart.from("loose-end", end - 1).iter().any(|reading| !reading.is_unfinished);
    let begun = readings.iter().filter(is_begun).min_set_by_key(|reading| reading.cost);
    let mover = |reading: &&Reading| {
        let mut facts = Facts::of(&reading.facts);
        let lacks_a_square =
            facts.remove("command", "move") && !facts.flag("takes") && moves::rank(&mut facts, "to.rank").is_none();
        moves::role(&mut facts, "piece.role").filter(|_| lacks_a_square)
    };
    let ends_with_a_piece = !chart.from("plain-role", end - 1).is_empty();
    match begun.iter().find_map(mover) {
        _ if begun.is_empty() || readings.iter().any(is_a_plan) => None,
        Some(role) if !is_hedged || ends_with_a_piece => Some(Missing::Square(role)),
        _ => (!is_hedged && (breaks_off || ends_with_a_piece)).then_some(Missing::Rest),
    }
}

/// The names of the commands' rules.
fn commands(reading: &Reading) -> Vec<String> {
    reading.facts.iter().filter_map(|fact| Facts::of(&[*fact]).take("command")).collect()
}
