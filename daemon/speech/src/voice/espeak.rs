//! espeak-ng, as a voice of its own and as the neural voice's way from letters to sounds.

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use super::VoiceError;
use crate::audio;

/// The sound of `text` in one of its voices, at `rate` words a minute.
pub fn say(text: &str, voice: &str, rate: u16) -> Result<Vec<i16>, VoiceError> {
    let wav = run(&["--stdout", "-v", voice, "-s", &rate.to_string()], text)?;
    audio::decode(Box::new(Cursor::new(wav))).map_err(VoiceError::Espeak)
}

/// The sounds of `text` in the phonetic alphabet, a clause to a line.
pub fn sounds(text: &str, voice: &str) -> Result<String, VoiceError> {
    run(&["-q", "--ipa", "-v", voice], text).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn run(options: &[&str], text: &str) -> Result<Vec<u8>, VoiceError> {
    let run = || {
        let mut espeak = Command::new("espeak-ng");
        espeak.args(["--stdin", "-b", "1"]).args(options);
        let mut child = espeak.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // Brackets would be read as phoneme codes.
        child.stdin.take().map(|mut stdin| stdin.write_all(text.replace(['[', ']'], "").as_bytes()));
        child.wait_with_output()
    };
    let output = run().map_err(|error| VoiceError::Espeak(error.to_string()))?;
    if !output.status.success() {
        return Err(VoiceError::Espeak(String::from_utf8_lossy(&output.stderr).trim().trim_end_matches('.').into()));
    }
    Ok(output.stdout)
}
