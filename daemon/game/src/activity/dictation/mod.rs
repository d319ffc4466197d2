//! A position while it is being named piece by piece. The table stays as it is until that is done.

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};
use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Piece, Role, Square};

use super::{Activity, Context, Next, Outcome, Stance};
use crate::command::{Command, Dictated};
use crate::message::{Refusal, Report, StartMessage};
use crate::people::People;
use crate::prompt::Prompt;
use crate::rules::starts::{self, Unplayable};
use crate::rules::{self, Game};
use crate::saved::as_line;
use crate::words::Expectation;

#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dictation {
    /// What the pieces still show.
    #[serde(with = "as_line")]
    beneath: Game,
    /// Each piece by its letter in FEN, in the order in which they were named.
    #[serde_as(as = "Vec<(DisplayFromStr, _)>")]
    placed: Vec<(Square, char)>,
    /// The corners whose rooks are said not to castle.
    #[serde_as(as = "Vec<DisplayFromStr>")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    barred: Vec<Square>,
}

impl Dictation {
    pub fn over(beneath: Game) -> Self {
        Self { beneath, placed: Vec::new(), barred: Vec::new() }
    }

    fn pieces(&self) -> impl DoubleEndedIterator<Item = (Square, Piece)> {
        self.placed.iter().filter_map(|(square, letter)| Some((*square, Piece::from_char(*letter)?)))
    }

    /// A piece whose side is not named has that of the last.
    fn place(&mut self, side: Option<Color>, role: Role, square: Square, cx: &mut Context<'_>) {
        let last_side = self.pieces().next_back().map(|(_, last)| last.color);
        let piece = role.of(side.or(last_side).unwrap_or(Color::White));
        // A king that is named again has been put right.
        self.placed.retain(|(at, earlier)| *at != square && !(role == Role::King && *earlier == piece.char()));
        self.placed.push((square, piece.char()));
        cx.point_at(vec![square], Vec::new());
        cx.say(StartMessage::Placed(piece, square));
    }

    /// Takes the piece off that square, or else the last one.
    fn clear(&mut self, square: Option<Square>, cx: &mut Context<'_>) -> Outcome {
        let found = self.pieces().rfind(|(at, _)| square.is_none_or(|square| square == *at));
        let (square, piece) = found.ok_or(square.map_or(Refusal::NothingToTakeBack, Refusal::EmptySquare))?;
        self.placed.retain(|(at, _)| *at != square);
        cx.say(StartMessage::Cleared(piece, square));
        Ok(())
    }

    /// "No, d2" moves the last piece.
    fn amend(&mut self, square: Square, cx: &mut Context<'_>) -> Outcome {
        let (_, last) = self.pieces().next_back().ok_or(Refusal::NothingToTakeBack)?;
        self.placed.pop();
        self.place(Some(last.color), last.role, square, cx);
        Ok(())
    }

    fn set_rights(&mut self, side: Option<Color>, wing: Option<CastlingSide>, is_allowed: bool, cx: &mut Context<'_>) {
        let is_meant = |corner: &Square| {
            side.is_none_or(|side| corner.rank() == side.backrank())
                && wing.is_none_or(|wing| wing.is_king_side() == (corner.file() == File::H))
        };
        self.barred.retain(|corner| !is_meant(corner));
        self.barred.extend(Bitboard::CORNERS.into_iter().filter(|corner| is_meant(corner) && !is_allowed));
        cx.say(StartMessage::CastlingRights(self.rights()));
    }

    fn rights(&self) -> Bitboard {
        Bitboard::CORNERS & !Bitboard::from_iter(self.barred.iter().copied())
    }

    fn finish(&self, mover: Color, cx: &mut Context<'_>) -> Outcome {
        let start = starts::arranged(self.pieces().collect(), mover, self.rights()).map_err(Refusal::Unplayable)?;
        // What could not be read back must not be stored.
        rules::parse_fen(&rules::fen(&start)).map_err(|_| Refusal::Unplayable(Unplayable::Material))?;
        cx.then(Next::Start(Box::new(start)));
        Ok(())
    }

    fn read_back(&self, cx: &mut Context<'_>) {
        let board: Board = self.pieces().collect();
        let sides = [Color::White, Color::Black].into_iter().filter(|side| board.by_color(*side).any());
        cx.recite(sides.map(|side| Report::AllPieces(side, &board)));
        cx.prompts().repeat();
    }
}

impl Activity for Dictation {
    fn line(&self) -> &Game {
        &self.beneath
    }

    fn stance(&self, _: &People) -> Stance {
        let moves = Err(Refusal::awaiting(Prompt::Dictating));
        Stance { moves, prompt: Some(Prompt::Dictating), ..Stance::of("dictation") }
    }

    fn interpret(&self, command: Command) -> Command {
        match command {
            Command::TakeBack | Command::Back | Command::Wrong => Command::Dictate(Dictated::Clear(None)),
            other => other,
        }
    }

    fn expect(&self, expectation: &mut Expectation) {
        expectation.dictating = true;
    }

    fn obey(&mut self, command: Command, cx: &mut Context<'_>) -> Option<Outcome> {
        match command {
            Command::Dictate(Dictated::Place(side, role, square)) => self.place(side, role, square, cx),
            Command::Dictate(Dictated::Clear(square)) => return Some(self.clear(square, cx)),
            Command::Dictate(Dictated::Amend(square)) => return Some(self.amend(square, cx)),
            Command::Dictate(Dictated::Castling { side, wing, is_allowed }) => {
                self.set_rights(side, wing, is_allowed, cx)
            }
            Command::Dictate(Dictated::ToMove(mover)) => return Some(self.finish(mover, cx)),
            Command::ReadBoard => self.read_back(cx),
            // A bare "no" may be about the last piece, or be talk. It must not cost the whole position.
            Command::No if cx.prompts().open() == Some(&Prompt::Dictating) => cx.say(StartMessage::HowToUndo),
            Command::Cancel if cx.prompts().open() == Some(&Prompt::Dictating) => {
                cx.say(StartMessage::DictationCancelled);
                cx.then(Next::Leave);
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    fn come_back(&mut self, cx: &mut Context<'_>) {
        cx.say(StartMessage::StillDictating);
        self.read_back(cx);
    }
}
