//! What holds of sentences that are drawn by chance. The draws are seeded.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::command::{Command, Dictated};
use cyberchess_game::rules;
use cyberchess_game::words::{Expectation, LONGEST_LINE, Understanding, parse, understand, usage};
use fastrand::Rng;
use itertools::Itertools;
use shakmaty::{Board, Chess, Color, Move, Position, Rank, Role, Square};

use super::remarks::remark;
use crate::harness::{Table, random_game};

fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.iter().take(60).join("\n"));
}

#[test]
fn ten_thousand_remarks_do_nothing() {
    let (mut random, mut faults) = (Rng::with_seed(1), Vec::new());
    for seed in 0..100 {
        let mut positions = random_game(seed, 4 + seed as usize / 2).into_iter().map(|(_, position)| position);
        let position = positions.rfind(|position| !position.is_game_over()).unwrap();
        let begun = || {
            let mut table = Table::at(&rules::fen(&position));
            // With a move made, there is something to take back or to give up.
            let first =
                position.legal_moves().into_iter().find(|first| !position.clone().play(*first).unwrap().is_game_over());
            table.play(&first.map(rules::uci).unwrap_or_default());
            table
        };
        let mut table = begun();
        let (before, voice) = (table.session.record(), table.session.delivery());
        for _ in 0..100 {
            let line = remark(&table.session.expectation().position, &mut random);
            let said = table.say(&line);
            let is_unchanged = table.session.record() == before && table.session.delivery() == voice;
            if !(is_unchanged && table.question().is_empty() && table.saves().is_empty() && table.state() != "asleep") {
                faults.push(format!("{line}: {said}"));
                table = begun();
            } else if table.session.expectation().beginning.is_some() {
                table = begun();
            }
        }
    }
    assert_none(faults);
}

/// Commands of every kind as the grammar makes them, each with a state in which it is understood.
fn commands(each: usize) -> impl Iterator<Item = (String, Expectation, Understanding)> {
    let mut random = Rng::with_seed(2);
    let drawn = move |rule: &'static str| {
        let count = if ["move", "sentence"].contains(&rule) { 20 * each } else { each };
        let named = |line: String| line.replace(usage::NAMES_OWN, "Kim's").replace(usage::NAME, "Kim");
        usage::sentences(rule, 3)
            .take(count)
            .map(|words| (rule, named(usage::filled(&words, &mut random))))
            .collect_vec()
    };
    usage::commands().chain(["sentence"]).flat_map(drawn).map(|(rule, line)| {
        let dictating =
            ["place", "place-alone", "amend", "clear", "rights", "white-to-move", "black-to-move"].contains(&rule);
        let state = Expectation { dictating, ..Expectation::all_in(Chess::default()).nth(1).unwrap() };
        let understood = understand(&line, &state);
        (line, state, understood)
    })
}

#[test]
fn no_command_with_an_unknown_word_in_it_is_acted_on() {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for (line, state, understood) in commands(10) {
        let words = line.split(' ').collect_vec();
        for place in
            (0..=words.len()).filter(|_| matches!(understood, Understanding::Sure(_) | Understanding::Several(_)))
        {
            for stranger in ["zorp", ", zorp,"] {
                let spoilt = [&words[..place], &[stranger], &words[place..]].concat().join(" ");
                let is_sound = match understand(&spoilt, &state) {
                    Understanding::Sure(Command::Stop) => words.contains(&"stop"),
                    // A name may be said before it is spelt.
                    _ if words.get(place).is_some_and(|next| next.starts_with("spel")) => true,
                    // An open slot takes it as a name, which is then looked up or said back.
                    sure @ (Understanding::Sure(_) | Understanding::Several(_)) => {
                        format!("{sure:?}").to_lowercase().contains("zorp")
                    }
                    _ => true,
                };
                faults.extend((!is_sound).then_some(spoilt));
                tried += 1;
            }
        }
    }
    assert!(tried > 10_000, "{tried}");
    assert_none(faults);
}

/// The recognisers learn from these, so they must not drift apart from what the parser reads.
#[test]
fn what_the_grammar_makes_is_mostly_understood() {
    let is_understood = |(_, _, understood): &(String, Expectation, Understanding)| {
        matches!(understood, Understanding::Sure(_) | Understanding::Several(_) | Understanding::Either(_))
    };
    let (understood, others): (Vec<_>, Vec<_>) = commands(10).partition(is_understood);
    // Chance also puts facts together that contradict each other.
    assert!(
        others.len() * 5 < understood.len(),
        "{}",
        others.iter().map(|(line, _, how)| format!("{line}: {how:?}")).join("\n")
    );
}

#[test]
fn the_talk_that_the_recognisers_know_asks_for_nothing() {
    let mut random = Rng::with_seed(4);
    let lines = usage::sentences("talk", 4).take(2_000).map(|words| usage::filled(&words, &mut random));
    assert_none(lines.filter(|line| parse(line).is_some_and(|command| !command.is_answer())).collect());
}

fn in_words(number: u32) -> String {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
        sixteen seventeen eighteen nineteen";
    const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
    let (whole, rest) = match number {
        0..20 => return SMALL.split_whitespace().nth(number as usize).unwrap().into(),
        20..100 => (TENS[number as usize / 10 - 2].to_owned(), number % 10),
        100..1_000 => (format!("{} hundred", in_words(number / 100)), number % 100),
        _ => (format!("{} thousand", in_words(number / 1_000)), number % 1_000),
    };
    match rest {
        0 => whole,
        1..100 if number > 100 && number.is_multiple_of(2) => format!("{whole} and {}", in_words(rest)),
        _ => format!("{whole} {}", in_words(rest)),
    }
}

fn said(number: u32, random: &mut Rng) -> String {
    if random.bool() { number.to_string() } else { in_words(number) }
}

#[test]
fn numbers_read_back_exactly() {
    let mut random = Rng::with_seed(5);
    for number in (1..=1_100).chain((0..1_000).map(|_| random.u32(1..1_000_000)).collect_vec()) {
        for text in [number.to_string(), in_words(number)] {
            assert_eq!(parse(&format!("save game {text}")), Some(Command::Save(Some(number))), "{text}");
        }
    }
}

fn length(seconds: u32, random: &mut Rng) -> String {
    let in_hours = [(seconds / 3_600, "hours"), (seconds / 60 % 60, "minutes"), (seconds % 60, "seconds")];
    let in_minutes = [(0, "hours"), (seconds / 60, "minutes"), (seconds % 60, "seconds")];
    match random.u8(..4) {
        0 if seconds % 60 == 30 && seconds > 60 => format!("{} and a half minutes", said(seconds / 60, random)),
        1 if seconds.is_multiple_of(15) => format!("{} minutes", f64::from(seconds) / 60.0),
        style => {
            let parts = if style == 2 { in_hours } else { in_minutes }.into_iter().filter(|(count, _)| *count > 0);
            let joint = if random.bool() { " " } else { " and " };
            parts.map(|(count, unit)| format!("{} {unit}", said(count, random))).join(joint)
        }
    }
}

#[test]
fn clocks_read_back_exactly() {
    let (mut random, mut faults) = (Rng::with_seed(6), Vec::new());
    for _ in 0..3_000 {
        let (each, extra) = (random.choice([1, 15, 60, 300]).unwrap() * random.u32(1..=120), random.u32(1..60));
        let (long, short) = (length(each, &mut random), said(extra, &mut random));
        let (line, control) = match random.u8(..7) {
            0 => (format!("{long} each"), TimeControl::Fischer { each, increment: 0 }),
            1 => (format!("{long} each with {short} seconds a move"), TimeControl::Fischer { each, increment: extra }),
            2 => (format!("{long} plus {short}"), TimeControl::Fischer { each, increment: extra }),
            3 => (
                format!("let's play {long} a side with a {short} second increment"),
                TimeControl::Fischer { each, increment: extra },
            ),
            4 => (format!("{long} each with a delay of {short} seconds"), TimeControl::Delay { each, delay: extra }),
            5 => (format!("{long} for the whole game"), TimeControl::WholeGame(each)),
            _ => (format!("{short} seconds per move"), TimeControl::PerMove(extra)),
        };
        faults.extend((parse(&line) != Some(Command::Clock(control))).then(|| format!("{line}: {:?}", parse(&line))));
    }
    assert_none(faults);
}

#[test]
fn positions_read_back_exactly() {
    let (mut random, dictating) = (Rng::with_seed(7), Expectation { dictating: true, ..Expectation::default() });
    for seed in 0..200 {
        let board =
            random_game(seed, seed as usize).pop().map_or(Board::new(), |(_, position)| position.board().clone());
        let mut groups = Vec::new();
        for (side, role) in Color::ALL.into_iter().cartesian_product(Role::ALL) {
            let squares = board.by_piece(role.of(side)).into_iter().map(|at| at.to_string()).collect_vec();
            let (name, joint) = (format!("{role:?}").to_lowercase(), random.choice([", ", " and ", " "]).unwrap());
            let plural = if squares.len() > 1 { "s" } else { "" };
            groups.extend((!squares.is_empty()).then(|| format!("{side} {name}{plural} on {}", squares.join(joint))));
        }
        random.shuffle(&mut groups);
        let mut read = Board::empty();
        for line in groups.chunks(random.usize(1..4)).map(|some| some.join(random.choice([", ", " and "]).unwrap())) {
            let steps = match understand(&line, &dictating) {
                Understanding::Sure(step) => vec![step],
                Understanding::Several(steps) => steps,
                other => panic!("{line}: {other:?}"),
            };
            for step in steps {
                let Command::Dictate(Dictated::Place(Some(side), role, at)) = step else { panic!("{line}: {step:?}") };
                read.set_piece_at(at, role.of(side));
            }
        }
        assert_eq!(read, board);
    }
}

#[test]
fn a_line_of_the_greatest_length_is_read_and_a_longer_one_is_not() {
    let line = format!("{}knight to f3", "well, please ".repeat(14));
    assert!(line.len() <= LONGEST_LINE && parse(&line) == parse("knight to f3"));
    assert_eq!(parse(&format!("well, please {line}")), None);
}

/// An illegal move that is plainly named must never be read as some other that is legal.
#[test]
fn plain_moves_mean_what_they_say_whether_they_are_legal_or_not() {
    let (mut random, mut faults, mut played) = (Rng::with_seed(8), Vec::new(), 0);
    for seed in 0..60 {
        let position = random_game(seed, seed as usize).pop().map_or(Chess::default(), |(_, position)| position);
        for legal in position.legal_moves().into_iter().filter(|legal| !legal.is_castle()) {
            let (start, to) = rules::ends(legal);
            let from = Square::from_coords(start.file(), random.choice(Rank::ALL).unwrap());
            let role = if random.bool() { legal.role() } else { random.choice(Role::ALL).unwrap() };
            let (name, link) = (format!("{role:?}"), random.choice(["to", "takes", ""]).unwrap());
            let (line, role, from) = match random.u8(..3) {
                0 => (format!("{from} {link} {to}"), None, Some(from)),
                1 => (format!("{name} {from} {link} {to}"), Some(role), Some(from)),
                _ => (format!("{name} {link} {to}"), Some(role), None),
            };
            let moves = match understand(&line, &Expectation { position: position.clone(), ..Expectation::default() }) {
                Understanding::Sure(Command::Move(request)) => request.resolve(&position).moves(),
                Understanding::Either(moves) => moves,
                _ => Vec::new(),
            };
            let fits = |chosen: &Move| {
                let is_to = rules::ends(*chosen).1 == to || chosen.to() == to;
                is_to
                    && role.is_none_or(|role| chosen.role() == role)
                    && from.is_none_or(|from| chosen.from() == Some(from))
            };
            played += moves.len();
            faults.extend((!moves.iter().all(fits)).then(|| format!("{line} in {}", rules::fen(&position))));
        }
    }
    assert!(played > 300, "{played}");
    assert_none(faults);
}
