//! Brings a line into one form, however it was typed or transcribed: "I'll go Nf3!" gives i, will, go, n, f, three.

use itertools::Itertools;

/// What stands for any mark between two clauses.
pub const PAUSE: &str = ",";

/// What is tried between a beginning and the next words: "knight out" and "f3" need a "to".
pub const JOINTS: [&str; 2] = [" ", " to "];

const DIGITS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
pub const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// Words that are read as others. Their apostrophes are left out.
#[rustfmt::skip]
const OTHER_FORMS: &[(&str, &str)] = &[
    ("cant", "can not"), ("cannot", "can not"), ("wont", "will not"), ("shant", "shall not"), ("aint", "is not"),
    ("darent", "dare not"), ("nother", "other"),
    ("im", "i am"), ("ill", "i will"), ("id", "i would"), ("ive", "i have"), ("youre", "you are"),
    ("gonna", "going to"), ("wanna", "want to"), ("gotta", "got to"), ("lemme", "let me"), ("gimme", "give me"),
    ("imma", "i am going to"), ("dunno", "do not know"), ("pls", "please"), ("plz", "please"), ("thx", "thanks"),
    ("ok", "okay"), ("okey", "okay"), ("center", "centre"), ("color", "colour"), ("colors", "colours"),
    ("defense", "defence"), ("favor", "favour"), ("favors", "favours"), ("favorite", "favourite"), ("honor", "honour"),
    ("honors", "honours"), ("analyze", "analyse"), ("centralize", "centralise"), ("realize", "realise"),
    ("practice", "practise"), ("maneuver", "manoeuvre"), ("neighbor", "neighbour"),
];
/// The verbs that take "n't", the words after which "'s" is "is", and those after which "'d" is "did".
const NEGATED: &[&str] = &[
    "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "would", "should", "could", "must", "need",
];
const WITH_IS: &[&str] = &["what", "who", "where", "how", "that", "it", "there", "here", "he", "she"];
const WITH_DID: &[&str] = &["what", "where", "how"];
const ENDINGS: &[(&str, &str)] = &[("'ll", "will"), ("'re", "are"), ("'ve", "have"), ("'d", "would")];
/// Those that a transcript may have, and that no rule needs to name.
pub const SHORT_FORMS: &str = "i'll i'm i'd i've we'll we're we'd we've you'll you're you'd you've he'll he's she's they're that'll \
    it'll it's that's what's who's where's how's there's here's isn't aren't wasn't weren't don't doesn't didn't haven't hasn't \
    can't won't wouldn't couldn't shouldn't gonna wanna gotta lemme gimme center color favor defense analyze ok";
/// The pairs of words that are mostly spoken as one.
#[rustfmt::skip]
const CONTRACTIONS: &[([&str; 2], &str)] = &[
    (["i", "will"], "i'll"), (["i", "am"], "i'm"), (["i", "would"], "i'd"), (["what", "is"], "what's"),
    (["who", "is"], "who's"), (["where", "is"], "where's"), (["that", "is"], "that's"), (["it", "is"], "it's"),
    (["you", "are"], "you're"), (["how", "is"], "how's"), (["going", "to"], "gonna"),
];

/// A word or a mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub text: String,
    /// Which of the line's written words it is part of.
    pub written: usize,
}

/// The stretches of a line between its spaces and marks, and the marks, each as [`PAUSE`].
pub fn written_words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for stretch in line.split_whitespace() {
        let is_in_a_number = |place: usize| {
            let is_digit = |letter: Option<char>| letter.is_some_and(|letter| letter.is_ascii_digit());
            is_digit(stretch[..place].chars().next_back()) && is_digit(stretch[place + 1..].chars().next())
        };
        let marks = stretch.match_indices([',', ';', ':', '.', '!', '?', '…', '—', '–', '(', ')']);
        let mut start = 0;
        for (place, mark) in marks.filter(|(place, mark)| !(matches!(*mark, "." | ",") && is_in_a_number(*place))) {
            words.extend([&stretch[start..place], PAUSE]);
            start = place + mark.len();
        }
        words.push(if stretch == "-" { PAUSE } else { &stretch[start..] });
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The tokens of some written words. "Dinner's" is "dinner is", as it is known as no possessive.
pub fn tokens(written: &[&str], is_known: impl Fn(&str) -> bool) -> Vec<Token> {
    let of_word = |(place, word): (usize, &&str)| {
        let texts = match (texts(word), owner(word).map(str::to_lowercase)) {
            _ if is_a_stutter(&written[place..], &is_known) => Vec::new(),
            (whole, Some(stem)) if is_known(&stem) && !whole.iter().all(|text| is_known(text)) => {
                vec![stem, "is".into()]
            }
            (whole, _) => whole,
        };
        texts.into_iter().map(move |text| Token { text, written: place })
    };
    written.iter().enumerate().flat_map(of_word).collect()
}

/// "Bishop two" is how a recogniser writes "bishop to" before a pause. Only a pawn is sent so far without a direction.
pub fn with_last_word_mended(line: &str) -> String {
    const PIECES: [&str; 7] = ["knight", "night", "horse", "bishop", "rook", "queen", "king"];
    let is_piece = |word: &str| PIECES.iter().any(|piece| word.eq_ignore_ascii_case(piece));
    match line.trim_end_matches(['.', ' ']).strip_suffix(" two") {
        Some(start) if start.rsplit(' ').next().is_some_and(is_piece) => format!("{start} to"),
        _ => line.to_owned(),
    }
}

/// The words of a line as they are compared.
pub fn as_compared(line: &str) -> Vec<String> {
    tokens(&written_words(line), |_| false).into_iter().map(|token| token.text).collect()
}

/// Whether the first word is the start of the next, broken off: "b- bishop", "kn... knight" or "b, b7".
fn is_a_stutter(words: &[&str], is_known: impl Fn(&str) -> bool) -> bool {
    let Some(next) = words[1..].iter().find(|next| **next != PAUSE).map(|next| next.to_lowercase()) else {
        return false;
    };
    let first = words[0].to_lowercase();
    let is_a_part =
        || next.len() > first.len() && (!is_known(&first) || (first.len() == 1 && next.ends_with(char::is_numeric)));
    match first.strip_suffix('-') {
        Some(start) => next.starts_with(start),
        None => words[1] == PAUSE && next.starts_with(&first) && is_a_part(),
    }
}

fn texts(word: &str) -> Vec<String> {
    if word == PAUSE {
        return vec![PAUSE.into()];
    }
    let mut plain = word
        .to_lowercase()
        .replace(['’', '‘', '`'], "'")
        .replace('=', " equals ")
        .replace('&', " and ")
        .replace('/', " per ");
    // A plus between two numbers is a word, and after a move it is a check.
    plain = if plain.ends_with('+') && plain.len() > 1 { plain } else { plain.replace('+', " plus ") };
    for (letter, spelt) in [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('½', " and a half"), ('×', "x")] {
        plain = plain.replace(letter, spelt);
    }
    let parts =
        plain.split([' ', '-', '"', '“', '”', '#', '+', '*', '_']).filter(|part| !part.is_empty()).collect_vec();
    // "B-b-bishop" stutters, and "K-I-M" does not.
    let is_broken_off = |place: usize| {
        let whole = parts[place + 1..].iter().find(|later| **later != parts[place]);
        whole.is_some_and(|whole| whole.len() > parts[place].len() + 1 && whole.starts_with(parts[place]))
    };
    (0..parts.len()).filter(|place| !is_broken_off(*place)).flat_map(|place| expand(parts[place])).collect()
}

fn expand(word: &str) -> Vec<String> {
    let both = |first: &str, second: &str| vec![first.to_owned(), second.to_owned()];
    if let Some((stem, verb)) = ENDINGS.iter().find_map(|(ending, verb)| Some((word.strip_suffix(ending)?, verb))) {
        return both(stem, if *verb == "would" && WITH_DID.contains(&stem) { "did" } else { verb });
    }
    let word = word.replace('\'', "");
    if let Some((_, full)) = OTHER_FORMS.iter().find(|(short, _)| *short == word) {
        full.split(' ').map(String::from).collect()
    } else if let Some(verb) = word.strip_suffix("nt").filter(|verb| NEGATED.contains(verb)) {
        both(verb, "not")
    } else if let Some(stem) = word.strip_suffix('s').filter(|stem| WITH_IS.contains(stem)) {
        both(stem, "is")
    } else if word.contains(|letter: char| letter.is_ascii_digit())
        || matches!(word.as_bytes(), [b'a'..=b'h', b'x', b'a'..=b'h'])
    {
        take_apart(&word)
    } else {
        Vec::from_iter(Some(word).filter(|word| !word.is_empty()))
    }
}

/// Typed in a hurry, a move runs together: "rxe8" gives r, x, e, eight.
fn take_apart(word: &str) -> Vec<String> {
    let place_of = |digits: &str| digits.parse::<usize>().ok().filter(|_| digits.len() == 1);
    let rank = ["st", "nd", "rd", "th"].iter().find_map(|suffix| place_of(word.strip_suffix(suffix)?)?.checked_sub(1));
    if let Some(ordinal) = rank.and_then(|rank| ORDINALS.get(rank)) {
        return vec![(*ordinal).into()];
    }
    let runs = word.chars().chunk_by(|letter| letter.is_ascii_digit() || matches!(letter, '.' | ','));
    let runs = runs.into_iter().map(|(_, run)| String::from_iter(run));
    let is_notation = |run: &str| run.len() <= 4 && run.chars().all(|letter| "abcdefghpnrqkx".contains(letter));
    let pieces = |run: String| match place_of(&run).and_then(|digit| DIGITS.get(digit)) {
        Some(digit) => vec![(*digit).to_owned()],
        None if is_notation(&run) => run.chars().map(String::from).collect(),
        None => vec![run],
    };
    runs.flat_map(pieces).collect()
}

/// A number in digits: "25", "2.5", "2,5" or "1,000".
pub fn number(digits: &str) -> Option<f64> {
    let is_in_thousands = digits.split(',').skip(1).all(|group| group.len() == 3);
    let plain = digits.replace(',', if is_in_thousands { "" } else { "." });
    plain.parse().ok().filter(|_| digits.starts_with(|letter: char| letter.is_ascii_digit()))
}

/// What a word belongs to, if it is written as a possessive: "Kim" of "Kim's".
pub fn owner(word: &str) -> Option<&str> {
    word.strip_suffix("'s").or(word.strip_suffix("’s"))
}

/// Whether a word is like "kicking", and not like "king" or "everything".
pub fn is_a_gerund(word: &str) -> bool {
    word.len() > 4 && word.ends_with("ing") && !word.ends_with("thing")
}

/// What a name ends with in "Kim's", once its apostrophe is left out.
pub const POSSESSIVE: &str = "s";

/// The same words as they may be spoken. `wishes_to` is asked about each pair that could be run together.
pub fn contracted(words: &[&'static str], mut wishes_to: impl FnMut() -> bool) -> Vec<&'static str> {
    let mut spoken: Vec<&'static str> = Vec::new();
    for word in words {
        let pair = spoken.last().map(|last| [*last, *word]);
        match CONTRACTIONS.iter().find(|(long, _)| Some(*long) == pair).filter(|_| wishes_to()) {
            Some((_, short)) => *spoken.last_mut().expect("a pair has a first word") = short,
            None => spoken.push(word),
        }
    }
    spoken
}
