//! The grammar of English. `grammar/README.md` explains its files.

use std::sync::LazyLock;

use super::{glossary, tokens};
use crate::grammar::Grammar;

const FILES: [&str; 10] = [
    include_str!("grammar/sentence.txt"),
    include_str!("grammar/answers.txt"),
    include_str!("grammar/board.txt"),
    include_str!("grammar/moves.txt"),
    include_str!("grammar/game.txt"),
    include_str!("grammar/questions.txt"),
    include_str!("grammar/library.txt"),
    include_str!("grammar/numbers.txt"),
    include_str!("grammar/small-talk.txt"),
    include_str!("grammar/listening.txt"),
];

pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let files = [&FILES[..], &[glossary::RULES.as_str()]].concat();
    Grammar::read(&files, tokens::as_compared).expect("the tests read the grammar")
});
