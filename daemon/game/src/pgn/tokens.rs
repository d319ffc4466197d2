//! Cuts PGN into tags and the words of its main lines.
//!
//! pgn-reader passes over a move that is not strict SAN, such as "e8Q", without telling. Here every word is handed on.

use std::io::{self, BufRead, BufReader, Read};

/// Longer than any word or tag that means something. The rest of one is dropped.
const LONGEST: usize = 512;

#[derive(Debug, PartialEq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    Word(String),
    /// The file ends within a comment, or a game within a variation.
    Unclosed,
}

pub struct Tokens<R> {
    source: BufReader<R>,
    /// How many variations are open.
    depth: usize,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), depth: 0 }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    /// Reads up to the first byte that `ends` the text before it.
    fn text_until(&mut self, ends: impl Fn(u8, &[u8]) -> bool) -> io::Result<String> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.peek()?.filter(|byte| !ends(*byte, &bytes)) {
            bytes.extend((bytes.len() < LONGEST).then_some(byte));
            self.source.consume(1);
        }
        Ok(String::from_utf8_lossy(&bytes).replace(char::is_control, " ").replace('\u{feff}', ""))
    }

    fn read(&mut self) -> io::Result<Option<Token>> {
        let ends_line = |byte: u8, _: &[u8]| matches!(byte, b'\n' | b'\r');
        while let Some(byte) = self.peek()? {
            match byte {
                b'[' if std::mem::take(&mut self.depth) > 0 => return Ok(Some(Token::Unclosed)),
                b'[' => {
                    let is_closed = |text: &[u8]| text.ends_with(b"\"]") && !text.ends_with(b"\\\"]");
                    return Ok(Some(tag(&self.text_until(|byte, text| ends_line(byte, text) || is_closed(text))?)));
                }
                b'{' => {
                    self.text_until(|byte, _| byte == b'}')?;
                    if self.peek()?.is_none() {
                        return Ok(Some(Token::Unclosed));
                    }
                }
                b';' | b'%' => drop(self.text_until(ends_line)?),
                ..=b' ' | b'(' | b')' | b'}' => {
                    self.depth = (self.depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
                    self.source.consume(1);
                }
                _ => {
                    let ends = |byte: u8, word: &[u8]| !word.is_empty() && (byte <= b' ' || b"[{}();$".contains(&byte));
                    let word = self.text_until(ends)?;
                    if self.depth == 0 && !word.trim().is_empty() {
                        return Ok(Some(Token::Word(word)));
                    }
                }
            }
        }
        Ok((std::mem::take(&mut self.depth) > 0).then_some(Token::Unclosed))
    }
}

impl<R: Read> Iterator for Tokens<R> {
    type Item = io::Result<Token>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

fn tag(text: &str) -> Token {
    let (name, rest) = text.trim_start_matches('[').split_once('"').unwrap_or_default();
    let value = rest.rsplit_once('"').map_or(rest, |(value, _)| value);
    Token::Tag { name: name.trim().to_owned(), value: value.replace("\\\"", "\"").replace("\\\\", "\\") }
}
