//! Reads puzzles in Lichess's format, a row at a time.
//!
//! No field that matters can hold a line break. So a row is a line, and a stray quotation mark cannot swallow the next.

use std::io::{self, BufRead, Cursor, Read, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};
use cyberchess_files::Text;
use cyberchess_game::coach::{BadPuzzle, Puzzle};

/// Twenty times the longest row of Lichess's.
const LONGEST_ROW: usize = 16_000;
/// In the order that a file without a header has them in.
const COLUMNS: [&str; 4] = ["PuzzleId", "FEN", "Moves", "Rating"];
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// A row that holds no puzzle.
#[derive(Debug, thiserror::Error)]
#[error("line {line}{}: {why}", id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default())]
pub struct BadRow {
    line: u64,
    id: Option<String>,
    why: Flaw,
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("it has no {0}")]
    Lacks(&'static str),
    #[error(transparent)]
    Puzzle(#[from] BadPuzzle),
}

/// Each row's puzzle, or what is wrong with it. After an error, the source is no such file at all.
pub fn rows(source: impl Read) -> impl Iterator<Item = io::Result<Result<Puzzle, BadRow>>> {
    let (mut source, mut splitter) = (Text::new(source), Splitter::new());
    let (mut places, mut line) = ([0, 1, 2, 3], 0);
    let mut next_row = move || {
        loop {
            line += 1;
            if source.fill_buf()?.is_empty() {
                return Ok(None);
            }
            let bytes = next_line(&mut source)?;
            if line == 1 && bytes.iter().any(|byte| byte.is_ascii_control() && *byte != b'\t') {
                return Err(io::Error::other("it is not text. Unpack it, or save it as CSV"));
            }
            if bytes.len() == LONGEST_ROW {
                return Err(io::Error::other(format!(
                    "its line {line} is over {LONGEST_ROW} bytes. Put each puzzle on its own"
                )));
            }
            let record = splitter.split(bytes)?;
            let fields: Vec<_> = record.iter().map(str::trim).collect();
            if let Some(header) = header(&fields) {
                places = header;
            } else if fields.iter().any(|field| !field.is_empty()) {
                let id = fields
                    .get(places[0])
                    .filter(|id| !id.is_empty())
                    .map(|id| format!("{:.20}", id.escape_debug().to_string()));
                return Ok(Some(puzzle(&fields, places).map_err(|why| BadRow { line, id, why })));
            }
        }
    };
    std::iter::from_fn(move || next_row().transpose())
}

/// A line ends with LF, with CR or with both, and is broken off at the longest that a row may be.
fn next_line(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in source.by_ref().bytes().take(LONGEST_ROW) {
        match byte? {
            b'\n' => return Ok(line),
            b'\r' => break,
            byte => line.push(byte),
        }
    }
    if source.fill_buf()?.starts_with(b"\n") {
        source.consume(1);
    }
    Ok(line)
}

/// Cuts lines into fields. A reader is slow to build, so there is one for each separator, which gets line after line.
struct Splitter([csv::Reader<Cursor<Vec<u8>>>; 3]);

impl Splitter {
    fn new() -> Self {
        Self(SEPARATORS.map(|separator| {
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default())
        }))
    }

    /// The first comma, semicolon or tab tells which of them stands between the fields.
    fn split(&mut self, line: Vec<u8>) -> csv::Result<StringRecord> {
        let kind = line.iter().find_map(|byte| SEPARATORS.iter().position(|separator| separator == byte));
        let reader = &mut self.0[kind.unwrap_or(0)];
        *reader.get_mut() = Cursor::new(with_plain_quotes(line));
        reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        let mut record = StringRecord::new();
        reader.read_record(&mut record)?;
        Ok(record)
    }
}

/// Drops quotation marks that do not pair up, and the spaces before one, which would keep it from opening a field.
fn with_plain_quotes(mut line: Vec<u8>) -> Vec<u8> {
    if !line.contains(&b'"') {
        return line;
    }
    let parts: Vec<_> = line.split(|byte| *byte == b'"').collect();
    if parts.len().is_multiple_of(2) {
        line.retain(|byte| *byte != b'"');
        return line;
    }
    let without_spaces = |part: &[u8]| part.iter().rposition(|byte| *byte != b' ').map_or(0, |last| last + 1);
    Vec::from_iter(parts.iter().map(|part| &part[..without_spaces(part)])).join(&b'"')
}

/// Where each of the columns is, if these fields name them.
fn header(fields: &[&str]) -> Option<[usize; 4]> {
    let place_of = |name| fields.iter().position(|field| field.replace([' ', '_'], "").eq_ignore_ascii_case(name));
    let [id, fen, moves, rating] = COLUMNS;
    Some([place_of(id)?, place_of(fen)?, place_of(moves)?, place_of(rating)?])
}

fn puzzle(fields: &[&str], places: [usize; 4]) -> Result<Puzzle, Flaw> {
    let field = |column: usize| {
        fields.get(places[column]).filter(|field| !field.is_empty()).ok_or(Flaw::Lacks(COLUMNS[column]))
    };
    let (id, fen, moves, rating) = (field(0)?, field(1)?, field(2)?, field(3)?);
    Ok(Puzzle::from_fields(id, fen, moves, &whole_number(rating))?)
}

/// A spreadsheet may have given it decimals, or set its thousands apart.
fn whole_number(written: &str) -> String {
    let with_decimals = written.rsplit_once(['.', ',']).filter(|(_, decimals)| decimals.len() < 3);
    with_decimals.map_or(written, |(whole, _)| whole).replace(['.', ',', ' ', '\u{a0}', '\u{202f}'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1";

    fn read(text: &str) -> Vec<String> {
        let told = |row: Result<Puzzle, BadRow>| row.map_or_else(|bad| bad.to_string(), |puzzle| puzzle.moves());
        rows(text.as_bytes()).map(|row| told(row.unwrap())).collect()
    }

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        for text in [
            format!("a1,{FEN},g8h8 a1a8,900,80,mate"),
            format!("\u{feff}PuzzleId,FEN,Moves,Rating\r\n\r\na1,{FEN},g8h8 a1a8,900\r\n,,,\r\n"),
            format!("Puzzle Id,FEN,Moves,Rating\ra1,{FEN},g8h8 a1a8,900.0\r"),
            format!(
                "\"rating\";\"Note\";\"moves\";\"fen\";\"puzzleid\"\n\"900\";\"é\";\"g8h8  a1a8\";\"{FEN}\"; \"a1\"\n"
            ),
        ] {
            assert_eq!(read(&text), ["g8h8 a1a8"], "{text}");
        }
    }

    #[test]
    fn a_rating_keeps_its_thousands() {
        for (separator, rating) in
            [(',', "\"1,964\""), (',', " \"1,964\""), (',', "\"1,964.00\""), (';', "1.964"), (';', "1 964,0")]
        {
            let text = ["a", FEN, "g8h8 a1a8", rating, "80"].join(&separator.to_string());
            assert_eq!(rows(text.as_bytes()).next().unwrap().unwrap().unwrap().rating(), Some(1964), "{text}");
        }
    }

    #[test]
    fn a_bad_row_is_named_and_the_next_is_read() {
        let text = format!(
            "a,{FEN},g8h8 a1b8,900\n\"b,{FEN},g8h8,900\nc,{FEN},g8h8 a1a8,hard\nd,{FEN}\ne,{FEN},g8h8 a1a8,900"
        );
        let told = read(&text);
        assert_eq!(told[0], "line 1 (a): its move 2 is not a legal move in UCI");
        assert!(told[1].starts_with("line 2 (b): it needs the opponent's move") && told[2].contains("(c): its rating"));
        assert_eq!(told[3..], ["line 4 (d): it has no Moves", "g8h8 a1a8"]);
    }

    #[test]
    fn an_endless_line_is_refused_at_once() {
        for byte in [0, b'a'] {
            assert!(rows(io::repeat(byte)).next().unwrap().is_err());
        }
    }
}
