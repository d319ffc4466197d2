//! Asks a builder one thing, until the answer makes sense, and writes it down.

use std::ops::RangeInclusive;

use anyhow::Result;
use itertools::Itertools;

use super::description::{Description, quoted};
use super::pin_names::PinOwner;
use crate::print;
use crate::workshop::Builder;

pub struct Interview {
    builder: Builder,
    pub description: Description,
    pub controller: Option<PinOwner>,
    /// What the part that is being asked about is wired to.
    pub owner: PinOwner,
}

/// How many pins an answer has.
#[derive(Clone, Copy)]
pub enum Amount {
    Exactly(usize),
    /// At least one, and at most so many.
    UpTo(usize),
    /// So many at most, or the word "none".
    Optional(usize),
}

impl Interview {
    pub fn new(description: Description) -> Self {
        Self { builder: Builder::new(), description, controller: None, owner: PinOwner::Pi }
    }

    /// Asks until `read` can make sense of the answer, in lower case.
    pub async fn ask<T>(
        &mut self,
        question: &str,
        usual: &str,
        hint: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.ask_exactly(question, usual, hint, |answer| read(&answer.to_lowercase())).await
    }

    pub async fn ask_exactly<T>(
        &mut self,
        question: &str,
        usual: &str,
        hint: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        loop {
            print(if usual.is_empty() { question.to_owned() } else { format!("{question} [{usual}]") })?;
            let line = self.builder.line().await?.trim().to_owned();
            match read(if line.is_empty() { usual } else { &line }) {
                Some(answer) => return Ok(answer),
                None => print(format_args!("Please write {hint}."))?,
            }
        }
    }

    pub async fn choose(&mut self, question: &str, options: &[&'static str]) -> Result<&'static str> {
        let listed = options.iter().sorted().join(", ");
        // "In a bin", "core xy" and "CD74HC4067" will do.
        let read = |answer: &str| {
            let is_named = |option: &&str| {
                answer.split(' ').any(|word| word.trim_start_matches("cd") == *option)
                    || answer.replace(' ', "") == *option
            };
            options.iter().copied().filter(is_named).exactly_one().ok()
        };
        self.ask(&format!("{question} ({listed})"), options[0], &format!("one of {listed}"), read).await
    }

    pub async fn word(&mut self, key: &'static str, question: &str, options: &[&'static str]) -> Result<&'static str> {
        let word = self.choose(question, options).await?;
        self.description.set(key, quoted(word));
        Ok(word)
    }

    pub async fn number(
        &mut self,
        key: &'static str,
        question: &str,
        usual: &str,
        range: RangeInclusive<f64>,
    ) -> Result<f64> {
        let hint = format!("a number from {} to {}", range.start(), range.end());
        let number = self.ask(question, usual, &hint, |answer| number_in(answer, &range)).await?;
        self.description.set(key, format_args!("{number:?}"));
        Ok(number)
    }

    /// The usual answers are a Pi's and those of an Uno with a CNC shield.
    async fn ask_for_pins(
        &mut self,
        key: &str,
        question: &str,
        usual: [&str; 2],
        amount: Amount,
    ) -> Result<Vec<String>> {
        let owner = self.owner;
        let usual = usual.get(owner as usize).unwrap_or(&"");
        let (counts, hint) = match amount {
            Amount::Exactly(count) => (count..=count, format!("{count} in all")),
            Amount::UpTo(most) => (1..=most, format!("up to {most} with spaces between them")),
            Amount::Optional(most) => (0..=most, format!("up to {most} with spaces between them, or none")),
        };
        let read = |answer: &str| {
            let pins = if answer == "none" { Some(Vec::new()) } else { owner.read(answer) };
            pins.filter(|pins| counts.contains(&pins.len()))
        };
        let is_signal = key.ends_with("reed_signals") || key.ends_with("reed_columns");
        let may_be_analog = key.ends_with("end_stop") || (is_signal && self.description.has("reeds.analog"));
        loop {
            let pins = self.ask(question, usual, &format!("{}, {hint}", owner.hint()), read).await?;
            match self.description.clash(&pins) {
                Some(clash) => print(format_args!("{clash} Please give each its own."))?,
                None if !may_be_analog && pins.iter().any(|pin| owner.is_analog_only(pin)) => {
                    print("A6 and A7 only measure a voltage, so they serve only for end stops and analogue sensors.")?;
                }
                None => return Ok(pins),
            }
        }
    }

    /// One pin for each key.
    pub async fn pins(&mut self, keys: &[&str], question: &str, usual: [&str; 2]) -> Result<()> {
        let pins = self.ask_for_pins(keys[0], question, usual, Amount::Exactly(keys.len())).await?;
        for (key, pin) in keys.iter().zip(pins) {
            self.description.set_pin(&self.owned(key), pin);
        }
        Ok(())
    }

    /// Returns how many pins were given.
    pub async fn list(&mut self, key: &str, question: &str, usual: [&str; 2], amount: Amount) -> Result<usize> {
        let pins = self.ask_for_pins(key, question, usual, amount).await?;
        let count = pins.len();
        self.description.set_pins(&self.owned(key), pins);
        Ok(count)
    }

    fn owned(&self, key: &str) -> String {
        if self.owner == PinOwner::Pi { key.into() } else { format!("controller.{key}") }
    }
}

/// A comma is a decimal point, unless it could part the thousands.
pub fn number_in(answer: &str, range: &RangeInclusive<f64>) -> Option<f64> {
    let digits = answer.trim_end_matches("mm").trim().trim_end_matches(',');
    if digits.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
        return None;
    }
    digits.replace(',', ".").parse().ok().filter(|number| range.contains(number))
}
