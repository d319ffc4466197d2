//! The pieces and the gantry.

use std::time::Duration;

use super::terms::duration;
use crate::english::names::{piece, role};
use crate::message::{Importance, Message, TableMessage};
use crate::settings::Spelling;

impl Message for TableMessage {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::BoardLost => "I have lost the board. The game goes on when it is back.".into(),
            Self::CutOff(ref reason) => format!("I have lost the board: {reason}. The game goes on when it is back."),
            Self::HandOnTheBoard => "I have stopped, as a hand is on the board.".into(),
            Self::PieceDropped => "I have dropped a piece, and cannot find it.".into(),
            Self::StandIn(part, at) => {
                format!("There is no spare {}, so the pawn on {} stands in for it.", role(part), spelling.square(at))
            }
            Self::Absent(part, at) => format!("The {} on {} is not on the table.", piece(part), spelling.square(at)),
            Self::AbsentTaken => "What it takes was not on the table.".into(),
            Self::KeepCapturesOff => {
                "I cannot sense pieces beside the squares. When you take one, please put it away from the table.".into()
            }
            Self::StartingAfresh => {
                "I cannot sense the pieces. Unless they stand right already, please clear the table.".into()
            }
            Self::Thanks => "Thank you.".into(),
            Self::GoingOn => "Going on.".into(),
            Self::Fixing => "I will put the pieces right.".into(),
            Self::SetUpTakes(time) => {
                let tens_of_seconds = (time.as_secs() + 5) / 10;
                format!("Setting up takes about {}.", duration(Duration::from_secs(10 * tens_of_seconds)))
            }
            Self::WithoutPiece => "We play on without it.".into(),
            Self::WithoutGantry => "We play on by voice, and the pieces stay still until you say \"fix it\".".into(),
            Self::Ignoring(at) => {
                format!("I will ignore the sensor on {} until you say \"ignore nothing\".", spelling.square(at))
            }
            Self::IgnoringNothing => "I am reading all the sensors again.".into(),
        }
    }

    fn importance(&self) -> Importance {
        match self {
            Self::BoardLost | Self::CutOff(_) | Self::PieceDropped | Self::StandIn(..) => Importance::Essential,
            Self::Absent(..) | Self::AbsentTaken => Importance::Essential,
            _ => Importance::Reply,
        }
    }
}
