//! Reads games from PGN, one at a time, so that a database of any size needs the memory of one game.

use std::io::{self, Read};
use std::ops::ControlFlow;

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use shakmaty::san::San;
use shakmaty::{Chess, Move, Position};

use crate::rules::{self, MoveRequest, Resolution};
use crate::wording::Spelling;

/// The longest game that the 75-move rule allows has fewer plies.
pub const MOST_PLIES: usize = 18_000;

/// A game's main line, as far as it can be played.
#[derive(Clone, Debug, Default)]
pub struct PgnGame {
    /// The players, as "White - Black".
    pub title: String,
    /// The first position.
    pub start: Chess,
    /// The moves.
    pub moves: Vec<Move>,
    /// The Result tag.
    pub result: Option<String>,
    /// Why the moves stop early, if they do.
    pub flaw: Option<Flaw>,
    tagged: bool,
}

/// What keeps a game from being played to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Flaw {
    #[error("it is a game of {0}, and this board plays standard chess")]
    Variant(String),
    #[error("{0}")]
    BadFen(String),
    #[error("it stops at move {number}, which is a null move (a pass)")]
    NullMove { number: String },
    #[error("it stops at move {number} {san}: {why}")]
    BadMove { number: String, san: String, why: String },
    #[error("it stops after {MOST_PLIES} plies, more than the rules allow")]
    TooLong,
}

impl Flaw {
    /// Whether the file is at fault. A null move is sound PGN, though a board cannot play on from it.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::NullMove { .. })
    }
}

/// The games of a PGN file. Text with neither tags nor moves is no game.
pub fn games(source: impl Read) -> impl Iterator<Item = io::Result<PgnGame>> {
    let mut reader = Reader::new(source);
    std::iter::from_fn(move || reader.read_game(&mut MainLine).transpose())
        .filter(|game| !game.as_ref().is_ok_and(|game| !game.tagged && game.moves.is_empty()))
}

struct MainLine;

#[derive(Default)]
struct Tags {
    any: bool,
    players: [Option<String>; 2],
    result: Option<String>,
    fen: Option<String>,
    variant: Option<String>,
}

impl Visitor for MainLine {
    type Tags = Tags;
    type Movetext = (PgnGame, Chess);
    type Output = PgnGame;

    fn begin_tags(&mut self) -> ControlFlow<PgnGame, Tags> {
        ControlFlow::Continue(Tags::default())
    }

    fn tag(&mut self, tags: &mut Tags, name: &[u8], value: RawTag<'_>) -> ControlFlow<PgnGame> {
        let text = Some(value.decode_utf8_lossy().replace(char::is_control, " "));
        tags.any = true;
        match name {
            b"White" => tags.players[0] = text,
            b"Black" => tags.players[1] = text,
            b"Result" => tags.result = text,
            b"FEN" => tags.fen = text,
            b"Variant" => tags.variant = text,
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, tags: Tags) -> ControlFlow<PgnGame, Self::Movetext> {
        let title = tags.players.map(|player| player.unwrap_or("?".into())).join(" - ");
        let game = PgnGame { title, result: tags.result, tagged: tags.any, ..PgnGame::default() };
        let refuse = |flaw| ControlFlow::Break(PgnGame { flaw: Some(flaw), ..game.clone() });
        let standard =
            |variant: &String| ["", "standard", "chess", "normal", "from position"].contains(&&*variant.to_lowercase());
        if let Some(variant) = tags.variant.filter(|variant| !standard(variant)) {
            return refuse(Flaw::Variant(variant));
        }
        match tags.fen.as_deref().map_or(Ok(Chess::default()), rules::parse_fen) {
            Ok(start) => ControlFlow::Continue((PgnGame { start: start.clone(), ..game }, start)),
            Err(error) => refuse(Flaw::BadFen(error.to_string())),
        }
    }

    fn san(&mut self, (game, position): &mut Self::Movetext, san: SanPlus) -> ControlFlow<PgnGame> {
        match read_move(san.san, position)
            .and_then(|chosen| (game.moves.len() < MOST_PLIES).then_some(chosen).ok_or(Flaw::TooLong))
        {
            Ok(chosen) => {
                position.play_unchecked(chosen);
                game.moves.push(chosen);
                ControlFlow::Continue(())
            }
            Err(flaw) => ControlFlow::Break(PgnGame { flaw: Some(flaw), ..std::mem::take(game) }),
        }
    }

    fn end_game(&mut self, (game, _): Self::Movetext) -> PgnGame {
        game
    }
}

fn read_move(san: San, position: &Chess) -> Result<Move, Flaw> {
    let number = || format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
    let bad = |why: String| Flaw::BadMove { number: number(), san: san.to_string(), why };
    if san == San::Null {
        return Err(Flaw::NullMove { number: number() });
    }
    match MoveRequest::from_san(san).map(|request| request.resolve(position)) {
        Some(Resolution::Legal(chosen)) => Ok(chosen),
        Some(Resolution::Illegal(reason)) => Err(bad(Spelling::Letters.illegal(reason))),
        Some(Resolution::Ambiguous(_)) => Err(bad("More than one piece could make it.".into())),
        Some(Resolution::NeedsPromotion(_)) => Err(bad("It does not say what the pawn becomes.".into())),
        None => Err(bad("Pieces are not dropped in standard chess.".into())),
    }
}
