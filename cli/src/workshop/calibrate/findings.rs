//! What a calibration has found, as text for the builder and as changes to the board's description.

use std::fmt;

use anyhow::{Context, Result};
use glam::DVec2;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

const VALUES_TO_A_LINE: usize = 16;

#[derive(Default)]
pub struct Findings {
    /// Sections, keys and values.
    settings: Vec<(&'static str, &'static str, Value)>,
    notes: Vec<String>,
}

fn rounded(number: f64, decimals: i32) -> f64 {
    let factor = 10_f64.powi(decimals);
    // Adding zero drops the sign of a negative zero.
    (number * factor).round() / factor + 0.0
}

impl Findings {
    pub fn set(&mut self, section: &'static str, key: &'static str, number: f64, decimals: i32) {
        let value = if decimals == 0 { (number.round() as i64).into() } else { rounded(number, decimals).into() };
        self.settings.push((section, key, value));
    }

    pub fn set_pair(&mut self, section: &'static str, key: &'static str, pair: DVec2, decimals: i32) {
        self.settings.push((
            section,
            key,
            pair.to_array().map(|number| rounded(number, decimals)).into_iter().collect(),
        ));
    }

    pub fn set_word(&mut self, section: &'static str, key: &'static str, word: &str) {
        self.settings.push((section, key, word.into()));
    }

    pub fn set_list(
        &mut self,
        section: &'static str,
        key: &'static str,
        values: impl Iterator<Item = impl Into<Value>>,
    ) {
        let mut list = Array::new();
        for (place, value) in values.enumerate() {
            list.push_formatted(value.into().decorated(if place % VALUES_TO_A_LINE == 0 { "\n    " } else { " " }, ""));
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
        self.settings.push((section, key, list.into()));
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn leave_out(&mut self, what: &str, why: &str) {
        self.note(format!("Not measured: {what}, as {why}."));
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    /// The text of a description with these settings, and with all its other lines and comments.
    pub fn put_into(&self, text: &str) -> Result<String> {
        let mut document: DocumentMut = text.parse()?;
        for (section, key, value) in &self.settings {
            let section = entry(document.as_table_mut(), section, toml_edit::table());
            let item =
                entry(section.as_table_like_mut().context("it is no board's description")?, key, value.clone().into());
            let comments = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            let mut value = value.clone();
            *value.decor_mut() = comments;
            *item = value.into();
        }
        Ok(document.to_string().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" }))
    }
}

/// Keys may be written in any letter case.
fn entry<'a>(table: &'a mut dyn TableLike, key: &str, otherwise: Item) -> &'a mut Item {
    let written = table.iter().map(|(written, _)| written).find(|written| written.eq_ignore_ascii_case(key));
    let written = written.unwrap_or(key).to_owned();
    table.entry(&written).or_insert(otherwise)
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))?;
        for settings in self.settings.chunk_by(|a, b| a.0 == b.0) {
            write!(f, "\n\nUnder [{}]:\n", settings[0].0)?;
            settings.iter().try_for_each(|(_, key, value)| write!(f, "\n{key} = {value}"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_changed_or_added_however_the_file_is_written() {
        let mut findings = Findings::default();
        findings.set("magnet", "lag_mm", 3.996, 2);
        findings.set_pair("gantry", "origin_mm", DVec2::new(-0.001, 2.5), 2);
        for (before, after) in [
            (
                "gantry.origin_mm = 0\r\nmagnet.lag_mm = 0\r\n",
                "gantry.origin_mm = [0.0, 2.5]\r\nmagnet.lag_mm = 4.0\r\n",
            ),
            (
                "# Mine\n[Magnet]\nLAG_MM = 1 # a guess\n",
                "# Mine\n[Magnet]\nLAG_MM = 4.0 # a guess\n\n[gantry]\norigin_mm = [0.0, 2.5]\n",
            ),
            (
                "gantry = {origin_mm = [9, 9]}\nmagnet.swing_s = 1\n",
                "gantry = {origin_mm = [0.0, 2.5]}\nmagnet.swing_s = 1\nmagnet.lag_mm = 4.0\n",
            ),
        ] {
            assert_eq!(findings.put_into(before).unwrap(), after);
        }
    }
}
