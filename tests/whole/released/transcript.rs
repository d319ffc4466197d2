//! Reads a transcript and plays it again. `tests/released/README.md` describes the notation.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::pattern::fits;
use crate::support;

/// A paragraph of a transcript, with one wording chosen for each line of input.
pub struct Story {
    release: PathBuf,
    steps: Vec<Step>,
}

/// A command, and all that goes in and comes out.
struct Step {
    command: String,
    input: Vec<String>,
    /// What it prints at the start, and then after each line of input.
    replies: Vec<Vec<Value>>,
    status: i32,
}

/// Every paragraph of that transcript, as many times as it takes to use each wording.
pub fn stories(name: &str) -> Vec<Story> {
    let mut stories = Vec::new();
    for file in super::files(&format!("transcripts/{name}.txt")) {
        let release = file.ancestors().nth(2).unwrap();
        let text = std::fs::read_to_string(&file).unwrap();
        for paragraph in text.split("\n\n").filter(|paragraph| paragraph.contains("$ ")) {
            let inputs = paragraph.lines().filter_map(|line| line.strip_prefix("> "));
            let rounds = inputs.map(|line| wordings(line).len()).max().unwrap_or(1);
            stories.extend((0..rounds).map(|round| Story { release: release.into(), steps: steps(paragraph, round) }));
        }
    }
    assert!(!stories.is_empty(), "{name} has no command");
    stories
}

fn wordings(line: &str) -> Vec<&str> {
    line.split(" | ").collect()
}

fn steps(paragraph: &str, round: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    for line in paragraph.lines().filter(|line| !line.starts_with('#')) {
        if let Some(command) = line.strip_prefix("$ ") {
            steps.push(Step { command: command.into(), input: Vec::new(), replies: vec![Vec::new()], status: 0 });
            continue;
        }
        let step = steps.last_mut().expect("a paragraph starts with a command");
        if let Some(input) = line.strip_prefix("> ") {
            let wordings = wordings(input);
            step.input.push(wordings[round % wordings.len()].into());
            step.replies.push(Vec::new());
        } else if let Some(status) = line.strip_prefix("exit ") {
            step.status = status.parse().unwrap();
        } else {
            let printed = if line.starts_with('{') { serde_json::from_str(line).expect(line) } else { line.into() };
            step.replies.last_mut().unwrap().push(printed);
        }
    }
    steps
}

impl Story {
    /// Gives each command to a new `shell`, which finds today's programs and the release's files.
    pub fn play(&self, shell: impl Fn() -> Command) {
        let programs = Path::new(env!("CARGO_BIN_EXE_cess")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        for step in &self.steps {
            step.play(shell().env("PATH", &path).env("RELEASE", &self.release).env("START", support::START));
        }
    }
}

impl Step {
    fn play(&self, shell: &mut Command) {
        let run = support::run(shell.arg("-c").arg(&self.command), self.input.join("\n"));
        let context = format!("$ {}\n{:?}\n{}{}", self.command, self.input, run.output, run.errors);
        assert_eq!(run.status, self.status, "the exit status of\n{context}");

        let printed = values(&run.output);
        let mut replies = printed.split_inclusive(|value| value["event"] == "ready");
        for (number, released) in self.replies.iter().enumerate() {
            let reply = replies.next().unwrap_or_default();
            let mut unread = reply.iter();
            for pattern in released {
                assert!(unread.any(|value| fits(pattern, value)), "no {pattern} after input {number} of\n{context}");
            }
            assert_eq!(has_refusal(reply), has_refusal(released), "a refusal after input {number} of\n{context}");
        }
    }
}

/// The JSON values of an output, or else its lines.
fn values(output: &str) -> Vec<Value> {
    let json: Result<_, _> = serde_json::Deserializer::from_str(output).into_iter().collect();
    json.unwrap_or_else(|_| output.lines().map(Value::from).collect())
}

fn has_refusal(reply: &[Value]) -> bool {
    reply.iter().any(|value| value["event"] == "refused")
}
