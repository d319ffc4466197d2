//! The verdicts of `cess hear`. The clips are clear ones, as what is made of a doubtful one may change.

use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::pointing::whistle;
use crate::support::{START, cess, record};

pub fn record_whistle(folder: &Path) -> PathBuf {
    let file = folder.join("whistle.wav");
    let format = WavSpec { channels: 1, sample_rate: 16_000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut writer = WavWriter::create(&file, format).unwrap();
    whistle(1_650.0).into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file
}

fn clip(folder: &Path, words: &str) -> PathBuf {
    match words {
        "(no file)" => folder.join("absent.wav"),
        "(a whistle)" => record_whistle(folder),
        _ => record(folder, words),
    }
}

#[test]
fn every_verdict_keeps_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for file in super::files("verdicts.tsv") {
        let text = std::fs::read_to_string(file).unwrap();
        let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
        let mut input = String::new();
        for row in &rows {
            let fen = row.get(2).unwrap_or(&START);
            input += &format!("{}\t{fen}\n", clip(folder.path(), row[1]).display());
        }
        let released: Vec<_> = rows.iter().map(|row| row[0]).collect();
        let run = cess(&["hear"], input);
        assert_eq!(run.output.lines().collect::<Vec<_>>(), released, "{}", run.errors);
        assert_eq!(run.status, i32::from(released.contains(&"error")));
    }
}
