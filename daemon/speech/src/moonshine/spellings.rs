//! The ways in which Moonshine writes the board's words. It has not been told that the talk is of chess.

/// What a spelling costs, in nats, when it only sounds much like the word.
const NEAR: f32 = 2.0;

/// A word, the spellings that sound the same, and those that sound much like it. Spaces and case do not count.
const SPELLINGS: &[(&str, &[&str], &[&str])] = &[
    ("a", &["ay", "eh"], &["8", "eight", "hey", "aye"]),
    ("b", &["be", "bee"], &["v"]),
    ("c", &["see", "sea", "si"], &["z"]),
    ("d", &["dee", "de", "di"], &["t", "the", "day"]),
    ("e", &["ee"], &["he", "i", "we", "me"]),
    ("f", &["ef", "eff"], &["s", "if"]),
    ("g", &["gee", "ji"], &["j"]),
    ("h", &["aitch"], &["age", "8", "each", "page"]),
    ("k", &["kay"], &["ok", "okay"]),
    ("n", &["en"], &["and", "in", "an", "end", "m"]),
    ("p", &["pea", "pee"], &["he"]),
    ("q", &["cue", "queue"], &["you"]),
    ("r", &["are"], &["our", "or"]),
    ("one", &["1", "won"], &[]),
    ("two", &["2", "to", "too"], &[]),
    ("three", &["3"], &["free", "tree"]),
    ("four", &["4", "for", "fore"], &["or", "fort", "fall"]),
    ("five", &["5"], &["vibe", "fife"]),
    ("six", &["6"], &["sex"]),
    ("seven", &["7"], &[]),
    ("eight", &["8", "ate"], &["aid", "a"]),
    ("to", &["2", "two", "too"], &[]),
    ("for", &["4", "four"], &[]),
    ("takes", &["take"], &["tax", "text", "tics", "ticks", "cakes"]),
    ("knight", &["night", "nite"], &["nights", "knights", "might", "light", "nine", "9", "tonight"]),
    (
        "pawn",
        &["porn", "pon", "paun"],
        &["pond", "born", "upon", "palm", "horn", "pawns", "paul", "on", "corn", "pan", "dont"],
    ),
    ("rook", &["ruk", "rooke"], &["rock", "brook", "brooke", "look", "ruck", "rick", "book", "rooks", "work"]),
    ("bishop", &[], &["bishops"]),
    ("queen", &[], &["queens", "clean", "green", "quinn"]),
    ("king", &[], &["kings", "kim"]),
    ("alpha", &["alfa"], &[]),
    ("charlie", &["charley"], &[]),
    ("echo", &["eco", "ecko", "ekko"], &[]),
    ("foxtrot", &["foxtrott"], &["foxtrout", "foxtrat"]),
    ("golf", &[], &["gulf"]),
    ("anna", &["ana"], &["hannah", "honor"]),
    ("cesar", &["caesar", "ceasar"], &["seesaw"]),
    ("eva", &["ava"], &["ever"]),
    ("gustav", &["gustave", "gustaf"], &[]),
    ("whose", &["whos"], &[]),
    ("file", &[], &["while", "phile", "vile", "files"]),
    ("rank", &[], &["ranked", "rang"]),
    ("check", &["czech", "cheque"], &[]),
    ("white", &[], &["wide", "wight"]),
    ("castle", &["cassel"], &[]),
    ("kingside", &["kingsside"], &["kingsize", "kingsight"]),
    ("queenside", &["queensside"], &["queensize", "queensight"]),
    ("pause", &["paws"], &["pours", "pores"]),
    ("new", &["knew"], &[]),
    ("no", &["know"], &[]),
    ("yeah", &["yep"], &[]),
    ("draw", &["drawer"], &["drawn"]),
    ("save", &[], &["safe", "saved"]),
    ("resign", &[], &["resigned"]),
    ("en", &["on"], &[]),
    ("read", &["reed"], &["red"]),
    ("board", &["bored"], &[]),
    ("knights", &["nights"], &[]),
    ("pawns", &[], &["ponds", "porns"]),
    ("rooks", &[], &["rocks", "brooks"]),
    ("zero", &["0"], &[]),
    ("nine", &["9"], &[]),
    ("ten", &["10"], &[]),
    ("eleven", &["11"], &[]),
    ("twelve", &["12"], &[]),
    ("thirteen", &["13"], &[]),
    ("fourteen", &["14"], &[]),
    ("fifteen", &["15"], &[]),
    ("sixteen", &["16"], &[]),
    ("seventeen", &["17"], &[]),
    ("eighteen", &["18"], &[]),
    ("nineteen", &["19"], &[]),
    // Before a unit, as in "25", the tens are one digit.
    ("twenty", &["20"], &["2"]),
    ("thirty", &["30"], &["3"]),
    ("forty", &["40"], &["4"]),
    ("fifty", &["50"], &["5"]),
    ("sixty", &["60"], &["6"]),
    ("seventy", &["70"], &["7"]),
    ("eighty", &["80"], &["8"]),
    ("ninety", &["90"], &["9"]),
];

/// Each spelling of `word`, with its cost.
pub fn spellings(word: &'static str) -> impl Iterator<Item = (&'static str, f32)> {
    let (same, near) = SPELLINGS
        .iter()
        .find(|(known, ..)| *known == word)
        .map_or((&[][..], &[][..]), |(_, same, near)| (*same, *near));
    let costing = |cost| move |spelling: &&'static str| (*spelling, cost);
    [(word, 0.0)].into_iter().chain(same.iter().map(costing(0.0))).chain(near.iter().map(costing(NEAR)))
}
