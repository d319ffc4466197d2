//! Reads a configuration of Klipper's: its sections, the files that it includes, and the comment at its top.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cyberchess_files::Megabytes;
use itertools::Itertools;

/// A comment with one of these is about building the firmware.
const BUILDING_WORDS: [&str; 6] = ["menuconfig", "compile", "bootloader", "firmware", "flash", "stm32"];
const MOST_HEADER_LINES: usize = 60;
/// No configuration has more, unless one of its files includes itself.
const MOST_FILES: usize = 200;

#[derive(Default)]
pub struct PrinterCfg {
    /// The lines of the first comment at the top of one of its files that tells how to build the firmware.
    pub header: Vec<String>,
    /// The files that it includes and that are not there.
    pub missing: Vec<String>,
    /// By section and key, both in lower case.
    sections: BTreeMap<String, BTreeMap<String, String>>,
    files: usize,
}

impl PrinterCfg {
    pub fn read(file: &Path) -> Result<Self> {
        let mut cfg = Self::default();
        cfg.take_in(file)?;
        Ok(cfg)
    }

    /// As in Klipper, a later value replaces an earlier one.
    fn take_in(&mut self, file: &Path) -> Result<()> {
        self.files += 1;
        ensure!(self.files <= MOST_FILES, "it includes over {MOST_FILES} files: see whether one includes itself");
        let text = cyberchess_files::read_text(file, Megabytes(1))?;
        if self.header.is_empty() {
            self.header = header_of(&text);
        }
        let mut section = String::new();
        // The last key, and how far it was indented. Lines that are indented further go on with its value.
        let mut open: Option<(String, usize)> = None;
        for (number, written) in (1..).zip(text.lines()) {
            let line = written.split(['#', ';']).next().unwrap_or_default().trim();
            let indent = written.len() - written.trim_start().len();
            if line.is_empty() {
                continue;
            }
            if let Some((key, _)) = open.as_ref().filter(|(_, own)| indent > *own) {
                self.sections.entry(section.clone()).or_default().entry(key.clone()).or_default().extend([" ", line]);
            } else if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                (section, open) = (name.split_whitespace().join(" ").to_lowercase(), None);
                match name.trim().strip_prefix("include ") {
                    Some(pattern) => self.include(file, pattern.trim())?,
                    None => _ = self.sections.entry(section.clone()).or_default(),
                }
            } else if let Some((key, value)) = line.split_once([':', '=']) {
                let key = key.trim().to_lowercase();
                self.sections.entry(section.clone()).or_default().insert(key.clone(), value.trim().into());
                open = Some((key, indent));
            } else {
                bail!("line {number} of {} is neither a [section] nor a \"key: value\"", file.display());
            }
        }
        Ok(())
    }

    fn include(&mut self, includer: &Path, pattern: &str) -> Result<()> {
        let folder = glob::Pattern::escape(&includer.parent().unwrap_or(".".as_ref()).to_string_lossy());
        let matches = glob::glob(&Path::new(&folder).join(pattern).to_string_lossy());
        let files = matches.with_context(|| format!("[include {pattern}] is no pattern"))?.flatten().collect_vec();
        if files.is_empty() {
            self.missing.push(pattern.into());
        }
        files.iter().filter(|file| file.is_file()).try_for_each(|file| self.take_in(file))
    }

    pub fn sections(&self) -> impl Iterator<Item = &str> {
        self.sections.keys().map(String::as_str)
    }

    /// The names of the sections of one kind, which is their first word.
    pub fn sections_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.sections().filter(move |name| name.split(' ').next() == Some(kind))
    }

    pub fn values(&self, section: &str) -> impl Iterator<Item = (&str, &str)> {
        self.sections.get(section).into_iter().flatten().map(|(key, value)| (key.as_str(), value.trim()))
    }

    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        self.values(section).find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn require(&self, section: &str, key: &str) -> Result<&str> {
        self.get(section, key).with_context(|| match &self.missing[..] {
            [] => format!("it has no {key} under [{section}]"),
            missing => {
                format!("it has no {key} under [{section}], and includes {}, which is not there", missing.join(" and "))
            }
        })
    }

    /// Without a default, the key is required.
    pub fn number(&self, section: &str, key: &str, default: Option<f64>) -> Result<f64> {
        if let (None, Some(default)) = (self.get(section, key), default) {
            return Ok(default);
        }
        let written = self.require(section, key)?;
        let number = written.parse().ok().filter(|number: &f64| number.is_finite());
        number.with_context(|| format!("{key} under [{section}] is \"{written}\", which is no number"))
    }
}

fn header_of(text: &str) -> Vec<String> {
    let top = text.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with('#'));
    let lines = top.map(|line| line.trim_start_matches('#').trim().replace(char::is_control, " "));
    let lines = lines
        .filter(|line| !line.is_empty() && !line.starts_with("See docs/Config_Reference"))
        .take(MOST_HEADER_LINES)
        .collect_vec();
    let is_about_building =
        lines.iter().any(|line| BUILDING_WORDS.iter().any(|word| line.to_lowercase().contains(word)));
    if is_about_building { lines } else { Vec::new() }
}
