//! How words are said, in the phones of CMU's dictionary.

/// Words that CMU's dictionary lacks, or says in another sense: "a" is the letter here.
pub const OWN: &[(&str, &[&str])] = &[
    ("a", &["EY"]),
    ("z", &["Z IY", "Z EH D"]),
    ("x-ray", &["EH K S R EY"]),
    ("quebec", &["K W AH B EH K", "K AH B EH K"]),
    ("spelt", &["S P EH L T"]),
    ("kingside", &["K IH NG S AY D"]),
    ("queenside", &["K W IY N S AY D"]),
    ("nato", &["N EY T OW"]),
    ("read", &["R IY D", "R EH D"]),
    ("review", &["R IY V Y UW", "R IH V Y UW"]),
    ("cesar", &["S IY Z ER", "S EY Z AA R"]),
    ("gustav", &["G UH S T AA F", "G AH S T AE V"]),
    ("takeback", &["T EY K B AE K"]),
    ("underpromote", &["AH N D ER P R AH M OW T"]),
    ("recaptures", &["R IY K AE P CH ER Z"]),
    ("castling", &["K AE S L IH NG", "K AA S L IH NG"]),
    ("fianchetto", &["F IY AH N K EH T OW", "F IY AH N CH EH T OW"]),
    ("zugzwang", &["Z UH G Z W AE NG", "T S UW K S V AA NG"]),
    ("zwischenzug", &["Z W IH SH AH N Z UH G", "S V IH SH AH N S UW K"]),
    ("middlegame", &["M IH D AH L G EY M"]),
    ("underpromotion", &["AH N D ER P R AH M OW SH AH N"]),
    ("ruy", &["R UW IY", "R OY"]),
    ("pirc", &["P IH R T S", "P ER K"]),
    ("nimzo", &["N IH M Z OW"]),
    ("najdorf", &["N AY D AO R F", "N AE JH D AO R F"]),
    ("petrov", &["P EH T R AO F", "P EH T R AA V"]),
    ("grunfeld", &["G R UW N F EH L D", "G R AH N F EH L D"]),
    ("eins", &["AY N S", "AY N T S"]),
    ("zwei", &["T S V AY", "Z W AY", "Z W EY"]),
    ("drei", &["D R AY", "D R EY"]),
    ("vier", &["F IH R", "V IH R"]),
    ("fuenf", &["F UH N F", "F Y UW N F"]),
    ("sechs", &["Z EH K S", "S EH K S"]),
    ("sieben", &["Z IY B AH N", "S IY B AH N"]),
    ("acht", &["AA K T", "AE K T"]),
    ("koenig", &["K ER N IH G", "K OW N IH G", "K ER N IH SH"]),
    ("dame", &["D AA M AH", "D EY M"]),
    ("turm", &["T UH R M", "T ER M"]),
    ("laeufer", &["L OY F ER", "L AW F ER"]),
    ("springer", &["SH P R IH NG ER", "S P R IH NG ER"]),
    ("kurze", &["K UH R T S AH", "K ER Z"]),
    ("lange", &["L AA NG AH", "L AE NG"]),
    ("rochade", &["R OW K AA D AH", "R OW SH AA D AH", "R OW SH EY D"]),
    ("horsey", &["HH AO R S IY"]),
    ("horsie", &["HH AO R S IY"]),
    ("horsies", &["HH AO R S IY Z"]),
    ("rook's", &["R UH K S"]),
    ("pawn's", &["P AO N Z"]),
    ("castled", &["K AE S AH L D", "K AA S AH L D"]),
    ("queening", &["K W IY N IH NG"]),
    ("undefended", &["AH N D IH F EH N D IH D"]),
    ("interpose", &["IH N T ER P OW Z"]),
    ("leftmost", &["L EH F T M OW S T"]),
    ("rightmost", &["R AY T M OW S T"]),
    ("erm", &["ER M"]),
    ("en", &["AA N", "EH N"]),
    ("passant", &["P AA S AA N T", "P AE S AH N T", "P AH S AA N"]),
];

/// The article, and the word that it sounds like.
pub const ARTICLE: (&str, &str) = ("a", "uh");

/// The sounds of espeak-ng's American English. Each comes before any that it starts with.
#[rustfmt::skip]
pub const SOUNDS: &[(&str, &str)] = &[
    ("aɪ", "AY"), ("aʊ", "AW"), ("eɪ", "EY"), ("oʊ", "OW"), ("ɔɪ", "OY"), ("tʃ", "CH"), ("dʒ", "JH"),
    ("a", "AE"), ("æ", "AE"), ("ɑ", "AA"), ("ɐ", "AH"), ("ʌ", "AH"), ("ə", "AH"), ("ɔ", "AO"), ("o", "AO"),
    ("e", "EH"), ("ɛ", "EH"), ("ɚ", "ER"), ("ɜ", "ER"), ("ɪ", "IH"), ("ᵻ", "IH"), ("i", "IY"), ("ʊ", "UH"), ("u", "UW"),
    ("b", "B"), ("d", "D"), ("ð", "DH"), ("f", "F"), ("ɡ", "G"), ("h", "HH"), ("j", "Y"), ("k", "K"), ("x", "K"),
    ("l", "L"), ("ɬ", "L"), ("m", "M"), ("n", "N"), ("ŋ", "NG"), ("p", "P"), ("r", "R"), ("ɹ", "R"), ("s", "S"),
    ("ʃ", "SH"), ("t", "T"), ("ɾ", "T"), ("ʔ", "T"), ("θ", "TH"), ("v", "V"), ("w", "W"), ("z", "Z"), ("ʒ", "ZH"),
];

/// The phones of "Kim's", from those of "Kim".
pub fn possessive(phones: &str) -> String {
    match phones.rsplit(' ').next() {
        Some("S" | "Z" | "SH" | "ZH" | "CH" | "JH") => format!("{phones} IH Z"),
        Some("P" | "T" | "K" | "F" | "TH") => format!("{phones} S"),
        _ => format!("{phones} Z"),
    }
}
