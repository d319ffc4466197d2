//! Everything that a release has promised still works. Each folder in `tests/released` holds one release's promises.

mod board;
mod game;
mod lichess;
mod members;
mod pattern;
mod programs;
mod trace;
mod transcript;
mod verdicts;
mod web;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// The file of that name from each release that has one.
fn files(name: &str) -> Vec<PathBuf> {
    let releases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    let files: Vec<_> =
        releases.map(|release| release.unwrap().path().join(name)).filter(|file| file.exists()).collect();
    assert!(!files.is_empty(), "no release has {name}");
    files
}

/// Each situation under `topic` in `answers.json`, with the answer that was released for it.
fn answers(topic: &str) -> Vec<(String, Value)> {
    let mut answers = Vec::new();
    for file in files("answers.json") {
        let topics: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        answers.extend(topics[topic].as_object().cloned().unwrap_or_default());
    }
    assert!(!answers.is_empty(), "no release has answers on {topic}");
    answers
}

/// The answers that today's programs give, by situation.
#[derive(Default)]
struct Seen(serde_json::Map<String, Value>);

impl Seen {
    fn note(&mut self, situation: &str, answer: impl Into<Value>) {
        self.0.insert(situation.into(), answer.into());
    }

    fn note_error<T>(&mut self, situation: &str, reply: cyberchess_dbus::Result<T>) {
        self.note(situation, reply.err().map(|error| zbus::DBusError::name(&error).to_string()));
    }

    fn assert_as_released(&self, topic: &str) {
        for (situation, released) in answers(topic) {
            let answer = self.0.get(&situation).unwrap_or_else(|| panic!("no test brings about \"{situation}\""));
            assert!(pattern::fits(&released, answer), "{situation}: {released} was released, and now it is {answer}");
        }
    }
}
