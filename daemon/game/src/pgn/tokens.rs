//! Cuts PGN into tags, the words of its main lines, and the notes between them.
//!
//! pgn-reader passes over a move that is not strict SAN, such as "e8Q", without telling. Here every word is handed on.

use std::io::{self, BufRead, BufReader, Read};

/// Longer than any word or tag that means something. The rest of one is dropped.
const LONGEST: usize = 512;
/// In bytes, with all its comments and variations. A source that has no end has no end of a game either.
const LARGEST_GAME: usize = 4 << 20;
/// In Latin-1. In UTF-8 this byte never follows a plain one.
const NO_BREAK_SPACE: u8 = 0xa0;
pub const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"];

#[derive(Debug, PartialEq)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    Word(String),
    /// A comment or a whole variation, with its brackets.
    Note(String),
    /// The comment or the variation that opens on this line is never closed.
    Unclosed(usize),
}

impl Token {
    fn lies_between_games(&self) -> bool {
        match self {
            Self::Tag { name, .. } => name == "Event",
            Self::Word(word) => RESULTS.iter().any(|result| word.ends_with(result)),
            Self::Note(_) | Self::Unclosed(_) => false,
        }
    }
}

pub struct Tokens<R> {
    source: BufReader<R>,
    line: usize,
    last_byte: u8,
    /// How many bytes have passed since the last result, or the last tag that names an event.
    in_this_game: usize,
    /// How many variations are open, and the line of the first.
    depth: usize,
    opened_on: usize,
    /// The tag that has shown a comment to be unclosed.
    held: Option<Token>,
    /// The bytes of the comment that is being read, if one is.
    comment: Option<Vec<u8>>,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: BufReader::new(source),
            line: 1,
            last_byte: 0,
            in_this_game: 0,
            depth: 0,
            opened_on: 0,
            held: None,
            comment: None,
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.in_this_game > LARGEST_GAME {
            return Err(io::Error::other(format!(
                "the game at line {} is too large, at over 4 MB. Name a PGN file",
                self.line
            )));
        }
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn pass(&mut self, byte: u8) {
        self.line += usize::from(byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r'));
        self.last_byte = byte;
        self.in_this_game += 1;
        self.comment.iter_mut().for_each(|comment| comment.push(byte));
        self.source.consume(1);
    }

    /// Reads up to the first byte that `ends` the text before it.
    fn text_until(&mut self, ends: impl Fn(u8, &[u8]) -> bool) -> io::Result<String> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.peek()?.filter(|byte| !ends(*byte, &bytes)) {
            bytes.extend((bytes.len() < LONGEST).then_some(byte));
            self.pass(byte);
        }
        Ok(String::from_utf8_lossy(&bytes).replace(char::is_control, " ").trim_matches(is_gap).to_owned())
    }

    fn read(&mut self) -> io::Result<Option<Token>> {
        let mut note = String::new();
        while let Some(byte) = self.peek()? {
            match byte {
                b'[' if self.depth > 0 => break,
                b'[' => return Ok(Some(tag(&self.text_until(|byte, text| ends_line(byte) || is_whole_tag(text))?))),
                b'{' | b';' => {
                    let line = self.line;
                    let Some(comment) = self.read_comment(byte)? else {
                        self.depth = 0;
                        return Ok(Some(Token::Unclosed(line)));
                    };
                    append(&mut note, &comment);
                }
                b'%' => drop(self.text_until(|byte, _| ends_line(byte))?),
                b'(' => {
                    self.opened_on = if self.depth == 0 { self.line } else { self.opened_on };
                    self.depth += 1;
                    self.pass(byte);
                    append(&mut note, "(");
                }
                b')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.pass(byte);
                    note.push(')');
                }
                ..=b' ' | NO_BREAK_SPACE | b')' | b'}' => self.pass(byte),
                _ => match self.text_until(ends_word)? {
                    word if word.is_empty() => {}
                    word if self.depth == 0 => return Ok(Some(Token::Word(word))),
                    word => append(&mut note, &word),
                },
            }
            if self.depth == 0 && !note.is_empty() {
                return Ok(Some(Token::Note(note)));
            }
        }
        Ok((std::mem::take(&mut self.depth) > 0).then_some(Token::Unclosed(self.opened_on)))
    }

    /// The comment that opens with this byte, in braces, unless it is never closed.
    fn read_comment(&mut self, first: u8) -> io::Result<Option<String>> {
        self.comment = Some(Vec::new());
        let is_closed = match first {
            b'{' => self.pass_comment()?,
            _ => self.text_until(|byte, _| ends_line(byte)).map(|_| true)?,
        };
        let bytes = self.comment.take().unwrap_or_default();
        Ok(is_closed.then(|| as_comment(&String::from_utf8_lossy(&bytes[1..]))))
    }

    /// Returns whether it is closed. It is not if it runs into the next game, or through moves into another comment.
    fn pass_comment(&mut self) -> io::Result<bool> {
        self.pass(b'{');
        let (mut has_moves, mut is_after_gap) = (false, false);
        loop {
            let (line, starts_line) = (self.line, ends_line(self.last_byte));
            let text = self.text_until(|byte, text| ends_line(byte) || b"{}".contains(&byte) || is_whole_tag(text))?;
            if starts_line && is_whole_tag(text.as_bytes()) && (is_after_gap || text.starts_with("[Event ")) {
                self.held = Some(tag(&text));
                return Ok(false);
            }
            has_moves |= text.split_whitespace().any(is_move_number);
            match self.peek()? {
                None => return Ok(false),
                Some(b'{') if has_moves => return Ok(false),
                Some(b'}') => return Ok(true),
                Some(byte) => self.pass(byte),
            }
            if self.line > line {
                is_after_gap = starts_line && text.is_empty();
            }
        }
    }
}

impl<R: Read> Iterator for Tokens<R> {
    type Item = io::Result<Token>;

    fn next(&mut self) -> Option<Self::Item> {
        let token = self.held.take().map(Ok).or_else(|| self.read().transpose())?;
        if token.as_ref().is_ok_and(Token::lies_between_games) {
            self.in_this_game = 0;
        }
        Some(token)
    }
}

/// Any text as one comment.
pub fn as_comment(text: &str) -> String {
    format!("{{{}}}", text.replace(char::is_control, " ").replace('{', "(").replace('}', ")").trim())
}

fn append(note: &mut String, piece: &str) {
    if !note.is_empty() && !note.ends_with('(') {
        note.push(' ');
    }
    note.push_str(piece);
}

fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Any kind of space, with those that have no width.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

fn ends_word(byte: u8, word: &[u8]) -> bool {
    match word {
        [] => false,
        b"*" => true,
        _ if byte <= b' ' || b"[{}();$*".contains(&byte) => true,
        [.., last] if last.is_ascii() => byte == NO_BREAK_SPACE,
        _ => String::from_utf8_lossy(word).ends_with(is_gap),
    }
}

fn is_move_number(word: &str) -> bool {
    word.split_once('.')
        .is_some_and(|(number, rest)| number.parse::<u16>().is_ok() && !rest.starts_with(char::is_numeric))
}

/// Whether it ends with the bracket after a tag's value, which may itself have brackets and quotes.
fn is_whole_tag(text: &[u8]) -> bool {
    let [b'[', inner @ .., b']'] = text else { return false };
    let Some(before_quote) = inner.trim_ascii_end().strip_suffix(b"\"") else { return false };
    let backslashes = before_quote.iter().rev().take_while(|byte| **byte == b'\\').count();
    before_quote.contains(&b'"') && backslashes % 2 == 0
}

fn tag(text: &str) -> Token {
    let (name, rest) = text.trim_start_matches('[').split_once('"').unwrap_or_default();
    let value = rest.rsplit_once('"').map_or(rest, |(value, _)| value);
    Token::Tag { name: name.trim().to_owned(), value: value.replace("\\\"", "\"").replace("\\\\", "\\") }
}
