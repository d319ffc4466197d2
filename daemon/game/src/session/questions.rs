//! What the board asks, and what the answers do.

use shakmaty::{Chess, Color, Move};

use super::{Answer, Effect, Importance, Refusal, Session};
use crate::rules::{Ending, Reason, ends};
use crate::wording::{self, Spelling};
use crate::words::Command;

/// Something that the board waits to be told. Its name is the one that clients see.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Question {
    /// Which of one or two moves was meant.
    Move(Vec<Move>),
    /// What a pawn becomes.
    Promotion(Vec<Move>),
    NewGame,
    Resign(Color),
}

impl Question {
    pub fn offers(&self) -> &[Move] {
        match self {
            Self::Move(offers) | Self::Promotion(offers) => offers,
            _ => &[],
        }
    }

    fn text(&self, spelling: Spelling) -> String {
        match self {
            Self::Move(offers) => {
                let spelling =
                    if offers.iter().any(|offer| has_rhyming_file(*offer)) { Spelling::Nato } else { spelling };
                let moves = offers.iter().map(|offer| spelling.chess_move(*offer)).collect::<Vec<_>>().join(", or ");
                format!("Did you mean {moves}?{}", if offers.len() > 1 { " Say first, second or no." } else { "" })
            }
            Self::Promotion(_) => "Promote to a queen, rook, bishop or knight?".into(),
            Self::NewGame => "A new game ends this one. Are you sure?".into(),
            Self::Resign(side) => format!("{}, do you really resign?", wording::side(*side)),
        }
    }
}

/// B, C, D, E and G rhyme. What the board confused, a listener may confuse too.
fn has_rhyming_file(offer: Move) -> bool {
    let (from, to) = ends(offer);
    [from, to].iter().any(|square| "bcdeg".contains(square.file().char()))
}

impl Session {
    pub(super) fn ask(&mut self, question: Question) {
        self.say(Importance::Reply, question.text(self.spelling));
        self.effects.push(Effect::Asked { question: (&question).into(), offers: question.offers().to_vec() });
        self.question = Some(question);
    }

    /// Proposes the moves that may have been meant, if they still can be made.
    pub(super) fn offer(&mut self, mut offers: Vec<Move>) {
        offers.retain(|offer| shakmaty::Position::is_legal(self.game.position(), *offer));
        if !offers.is_empty() && self.require_play().is_ok() {
            self.ask(Question::Move(offers));
        }
    }

    pub(super) fn answer(&mut self, answer: Command) -> Answer {
        let Some(question) = self.question.clone() else {
            return match answer {
                Command::Yes if self.gantry.is_halted() => self.go_on(),
                _ => Err(Refusal::not_now(format!("I have asked nothing. {}", self.whose_move()))),
            };
        };
        let offers = question.offers();
        let picked = match answer {
            Command::Yes => offers.first(),
            Command::Choose(index) => offers.get(index),
            Command::Piece(role) => offers.iter().find(|offer| offer.promotion().unwrap_or(offer.role()) == role),
            _ => None,
        };
        match (picked, answer, &question) {
            (Some(chosen), ..) => self.make_move(*chosen),
            (_, Command::No, _) => {
                self.question = None;
                self.say(
                    Importance::Reply,
                    if offers.is_empty() { "The game goes on." } else { "Please restate your move." },
                );
            }
            (_, Command::Yes, Question::NewGame) => self.begin(Chess::default())?,
            (_, Command::Yes, Question::Resign(side)) => {
                self.end(Ending { winner: Some(!*side), reason: Reason::Resignation })
            }
            _ => return Err(Refusal::not_now(question.text(self.spelling))),
        }
        Ok(())
    }
}
