//! The coach's answers, and the other ways to start.

use itertools::Itertools;
use shakmaty::{Bitboard, Board, Color, File, Position, Rank, Role, Square};

use super::review::material;
use super::terms::counted;
use crate::coach::{Gain, Opening};
use crate::english::names::{list, piece, role, side};
use crate::message::{AdviceMessage, Message, StartMessage};
use crate::rules::starts::Unplayable;
use crate::rules::{ends, survey};
use crate::settings::Spelling;

impl Message for AdviceMessage<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::Lead(lead) => {
                let (leader, pawns) = (side(Color::from_white(lead > 0)), f64::from(lead.abs()) / 100.0);
                match lead.abs() {
                    ..60 => "The position is about level.".into(),
                    60..150 => format!("{leader} is a little better, by about {pawns:.1} pawns."),
                    150..400 => format!("{leader} is clearly better, by about {pawns:.1} pawns."),
                    _ => format!("{leader} is winning."),
                }
            }
            Self::NoScore => "I cannot tell, as the engine plays from its book here and gives no score.".into(),
            Self::Mate(winner, moves) => format!("{} is winning, and can mate in {moves}.", side(winner)),
            Self::Threat(by, threat, gain) => {
                let gain = match gain {
                    Gain::Mate(moves) => format!("with mate in {moves}"),
                    Gain::Material(pawns) => format!("which wins {}", material(pawns)),
                };
                format!("{} threatens {}, {gain}.", side(by), spelling.chess_move(threat))
            }
            Self::NoThreat(by) => format!("I see no threat by {} to mate or to win material.", side(by)),
            Self::Check(victim) => format!("{} is in check, and must see to that first.", side(victim)),
            Self::HintAtPiece(chosen) => format!(
                "Look at your {} on {}. Say \"hint\" again for the move.",
                role(chosen.role()),
                spelling.square(ends(chosen).0)
            ),
            Self::Hint(chosen) => format!("You could play {}.", spelling.chess_move(chosen)),
            Self::Opening(Some(Opening { eco, name, .. })) => format!("The opening is {name}, code {eco}."),
            Self::Opening(None) => "This game has reached no opening that I know.".into(),
            Self::Rating(player, progress) => {
                let whose = player.map_or("Your".into(), |name| format!("{}, your", name.as_str()));
                format!(
                    "{whose} puzzle rating is {}, from {}.",
                    progress.rating(),
                    counted(progress.rated().into(), "puzzle")
                )
            }
        }
    }
}

impl Message for StartMessage<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::ShowingOpening(Opening { eco, name, .. }) => format!("Here is {name}, code {eco}."),
            Self::OpeningShown(name) => {
                format!("That is {name}. Say \"play from here\", \"back\" or \"back to the game\".")
            }
            Self::Odds(giver, given) => {
                let named = Role::ALL.into_iter().rev().filter_map(|kind| match (kind, given[kind]) {
                    (_, 0) => None,
                    (Role::Queen, _) => Some("the queen".into()),
                    (Role::Pawn, _) => Some(format!("the {} pawn", spelling.file(File::F))),
                    (_, 1) => Some(format!("the queen's {}", role(kind))),
                    _ => Some(format!("both {}s", role(kind))),
                });
                format!("{} plays without {}.", side(giver), list(named, "and"))
            }
            Self::CastlingRights(corners) => {
                [Color::White, Color::Black].map(|owner| castling_rights(owner, corners)).join(" ")
            }
            Self::Chess960(number, start) => {
                format!("Chess 960, position {number}. From the a file, both sides have {}.", first_rank(start.board()))
            }
            Self::Placed(placed, at) => format!("A {} on {}.", piece(placed), spelling.square(at)),
            Self::Cleared(gone, at) => format!("The {} is off {}.", piece(gone), spelling.square(at)),
            Self::HowToUndo => "Say \"undo\" to take the last piece off, or \"cancel\" to drop the position.".into(),
            Self::StillDictating => "A position is being set up.".into(),
            Self::StillShowing(name) => format!(
                "{} is on the board. Say \"next\", \"back\", \"continue\" or \"back to the game\".",
                name.unwrap_or("A recorded game")
            ),
            Self::DictationCancelled => "I have dropped that position.".into(),
        }
    }
}

fn first_rank(board: &Board) -> String {
    survey::pieces_on(board, Rank::First.into()).iter().map(|(_, piece)| role(piece.role)).join(", ")
}

pub(super) fn unplayable(why: Unplayable, spelling: Spelling) -> String {
    match why {
        Unplayable::King(owner) => format!("{} needs a king. Say where it stands.", side(owner)),
        Unplayable::Pawn(at) => format!("A pawn cannot stand on {0}. Say \"remove {0}\".", spelling.square(at)),
        Unplayable::Check(victim) => format!("{0} is in check, so it must be {0}'s move.", side(victim)),
        Unplayable::Material => "A side has more pieces than its pawns could have become. Remove some.".into(),
    }
}

fn castling_rights(owner: Color, corners: Bitboard) -> String {
    let wings = [File::H, File::A].map(|file| corners.contains(Square::from_coords(file, owner.backrank())));
    let rights = match wings {
        [true, true] => "may castle",
        [true, false] => "may castle only kingside",
        [false, true] => "may castle only queenside",
        [false, false] => "may not castle",
    };
    format!("{} {rights}.", side(owner))
}
