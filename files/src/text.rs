//! The one place where bytes from outside become text. chardetng tells the encoding, and encoding_rs reads it.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

/// In bytes. A longer line is decoded in pieces, so that one without an end cannot fill the memory.
const LONGEST_PIECE: u64 = 1 << 16;
/// A country whose old files are in Latin-1, as PGN's standard is. The detector prefers that country's encoding.
const WESTERN: &[u8] = b"fr";

/// The text of these bytes, which may be UTF-8, Latin-1, or UTF-16 with its byte order mark. The mark is left out.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    // A slice cannot fail to be read, and what comes out is UTF-8.
    let _ = Text::new(bytes).read_to_string(&mut text);
    text
}

/// Reads a source of any size as [`decode`] does, and gives it out as UTF-8.
///
/// It goes by lines. So it never waits for more than a person has typed, and a collection may be joined from files
/// in UTF-8 and in Latin-1.
pub struct Text<R> {
    source: BufReader<R>,
    /// There is none once the source has ended.
    decoder: Option<Decoder>,
    piece: String,
    /// How many bytes of the piece have been given out.
    given: usize,
}

impl<R: Read> Text<R> {
    /// Nothing is read yet.
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), decoder: Some(UTF_8.new_decoder()), piece: String::new(), given: 0 }
    }
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.given == self.piece.len()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = next_piece(&mut self.source)?;
            (self.piece, self.given) = (decode_piece(decoder, &bytes), 0);
            if bytes.is_empty() {
                self.decoder = None;
            }
        }
        Ok(&self.piece.as_bytes()[self.given..])
    }

    fn consume(&mut self, amount: usize) {
        self.given += amount;
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

/// A line, or the start of a long one up to a space, which is never the middle of a letter in UTF-8.
fn next_piece(source: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(LONGEST_PIECE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_PIECE && !bytes.ends_with(b"\n") {
        source.take(LONGEST_PIECE).read_until(b' ', &mut bytes)?;
    }
    Ok(bytes)
}

/// No bytes mean the end of the source.
fn decode_piece(decoder: &mut Decoder, bytes: &[u8]) -> String {
    // A decoder turns to UTF-16 by itself when it meets that mark, and then reads all the rest.
    if decoder.encoding().is_ascii_compatible() && !bytes.is_ascii() {
        *decoder = encoding_of(bytes).new_decoder();
    }
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
    let _ = decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
    text
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "Réti Grünfeld Hübner Muñoz Sämisch Ståhlberg Ólafsson Þröstur Guðmundur Bjørn Ægir São Gonçalves \
        Weiß Lékó Ibáñez Forgács Åland Île Noël Peña Ýr MÜLLER ÉCHECS Sigurðardóttir Jääskeläinen à é ½-½ ±  °C «oui» ¡olé! 1º";

    fn latin1(text: &str) -> Vec<u8> {
        text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
    }

    fn ways_to_save(text: &str) -> [Vec<u8>; 5] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1(text)]
    }

    #[test]
    fn accents_are_kept_however_the_text_was_saved() {
        let words = WORDS.split_whitespace().chain(["1.\u{a0}e4\u{a0}e5"]);
        let lines =
            words.flat_map(|word| [word.to_owned(), format!("[Event \"?\"]\r\n[White \"{word}\"]\r\n\r\n1. e4 *")]);
        let mut wrong = Vec::new();
        for text in lines.chain([WORDS.into()]) {
            wrong.extend(ways_to_save(&text).map(|bytes| decode(&bytes)).into_iter().filter(|read| *read != text));
        }
        assert_eq!(wrong, [""; 0]);
    }

    #[test]
    fn each_letter_of_latin_1_is_kept_anywhere_in_a_name() {
        let letters = ('\u{c0}'..='\u{ff}').filter(|letter| letter.is_alphabetic());
        let names =
            letters.flat_map(|letter| [format!("{letter}ber"), format!("Ma{letter}ko"), format!("Ren{letter}")]);
        let tags = names.map(|name| format!("[White \"{name}\"]\n"));
        assert_eq!(Vec::from_iter(tags.filter(|tag| decode(&latin1(tag)) != *tag)), [""; 0]);
    }

    #[test]
    fn an_accent_is_kept_far_into_a_file_and_in_a_very_long_line() {
        for text in ["1. e4 e5\n".repeat(50_000) + "{Réti}", "Réti Grünfeld ".repeat(20_000)] {
            assert!(ways_to_save(&text).iter().all(|bytes| decode(bytes) == text));
        }
    }

    #[test]
    fn files_that_were_joined_each_keep_their_accents() {
        let joined = [latin1("Réti\n"), "\u{feff}Таль\n".into(), latin1("Hübner\n"), "丁立人\n".into()].concat();
        assert_eq!(decode(&joined), "Réti\nТаль\nHübner\n丁立人\n");
    }

    #[test]
    fn a_line_is_given_out_without_reading_past_it() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                Err(io::Error::other("nobody has typed this yet"))
            }
        }
        assert_eq!(Text::new(b"\n".chain(Silent)).lines().next().unwrap().unwrap(), "");
    }
}
