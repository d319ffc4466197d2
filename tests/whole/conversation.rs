//! A scripted game that is given a line at a time, so that a test can kill it or fill its disk in between.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::bus::Process;
use crate::support::{CRAMPABLE, isolated};

/// Dropping it kills the process, which is a power cut.
pub struct Conversation {
    pub cess: Process,
    events: Box<dyn Iterator<Item = String>>,
    /// What the board said at the start, or to the last line.
    pub said: String,
    pub fen: String,
    /// Empty if nothing is asked.
    pub question: String,
}

impl Conversation {
    pub fn start(state: &Path) -> Self {
        Self::with(state, &[])
    }

    pub fn with(state: &Path, options: &[&str]) -> Self {
        let mut command = isolated("sh");
        command.args(CRAMPABLE).arg(env!("CARGO_BIN_EXE_cess"));
        command.args(["play", "--sim", "--fast", "--json", "--clock", "none", "--state"]).arg(state).args(options);
        let (cess, events) = Process::printing(command.stdin(Stdio::piped()).stderr(Stdio::piped()));
        let [said, fen, question] = Default::default();
        let mut table = Self { cess, events: Box::new(events), said, fen, question };
        table.listen("the start");
        table
    }

    /// Gives it lines that are set apart by ", ", none of which may be refused. Returns the words to the last.
    pub fn say(&mut self, lines: &str) -> &str {
        for line in lines.split(", ") {
            writeln!(self.cess.0.stdin.as_ref().unwrap(), "{line}").unwrap();
            self.listen(line);
        }
        &self.said
    }

    /// Like `say`, and the answer to the last line must have these words.
    #[track_caller]
    pub fn expect(&mut self, lines: &str, words: &str) {
        let said = self.say(lines);
        assert!(said.contains(words), "\"{words}\" is not in: {said}");
    }

    fn listen(&mut self, after: &str) {
        let mut sentences = Vec::new();
        loop {
            let event: Value = serde_json::from_str(&self.events.next().expect("it has ended, or hangs")).unwrap();
            let field = |name: &str| event[name].as_str().unwrap_or_default().to_owned();
            match field("event").as_str() {
                "say" => sentences.push(field("text")),
                "refused" => panic!("\"{after}\" is refused: {}", field("reason")),
                "ready" => {
                    (self.said, self.fen, self.question) = (sentences.join(" "), field("fen"), field("question"));
                    return println!("{after} -> {}", self.said);
                }
                _ => {}
            }
        }
    }

    /// Ends its input. Returns its exit status and its errors.
    pub fn quit(mut self) -> (i32, String) {
        drop(self.cess.0.stdin.take());
        let mut errors = String::new();
        self.cess.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.cess.0.wait().unwrap().code().unwrap(), errors)
    }
}
