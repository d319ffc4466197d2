//! What the board asks, and what the answers do.

use shakmaty::{Chess, Color, Move};

use super::{Answer, Effect, Importance, Refusal, Session};
use crate::rules::{Ending, Reason, ends};
use crate::wording::{Spelling, side};
use crate::words::Command;

/// Something that the board waits to be told. Its name is the one that clients see.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Question {
    /// Which of one or two moves was meant.
    Move(Vec<Move>),
    /// What a pawn becomes.
    Promotion(Vec<Move>),
    NewGame {
        asked: Color,
        discards: bool,
    },
    Resign {
        asked: Color,
    },
    Draw {
        asked: Color,
    },
    Pause {
        asked: Color,
    },
    TakeBack {
        asked: Color,
        plies: usize,
    },
}

impl Question {
    pub fn offers(&self) -> &[Move] {
        match self {
            Self::Move(offers) | Self::Promotion(offers) => offers,
            _ => &[],
        }
    }

    /// The player whose answer counts.
    pub fn addressee(&self, mover: Color) -> Color {
        match *self {
            Self::Move(_) | Self::Promotion(_) => mover,
            Self::NewGame { asked, .. }
            | Self::Resign { asked }
            | Self::Draw { asked }
            | Self::Pause { asked }
            | Self::TakeBack { asked, .. } => asked,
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
            Self::NewGame { asked, discards: true } => {
                format!("A new game ends this one. {}, do you agree?", side(*asked))
            }
            Self::NewGame { asked, .. } => format!("{}, shall I set up a new game?", side(*asked)),
            Self::Resign { asked } => format!("{}, do you really resign?", side(*asked)),
            Self::Draw { asked } => format!("{} offers a draw. {}, do you accept?", side(!*asked), side(*asked)),
            Self::Pause { asked } => format!("{} asks for a pause. {}, do you agree?", side(!*asked), side(*asked)),
            Self::TakeBack { asked, .. } => {
                format!("{} asks to take back a move. {}, do you agree?", side(!*asked), side(*asked))
            }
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

    fn grant(&mut self, question: &Question) -> Answer {
        self.question = None;
        match *question {
            Question::NewGame { .. } => self.begin(Chess::default())?,
            Question::Resign { asked } => self.end(Ending { winner: Some(!asked), reason: Reason::Resignation }),
            Question::Draw { .. } => self.end(Ending { winner: None, reason: Reason::Agreement }),
            Question::Pause { .. } => {
                self.paused = true;
                self.say(Importance::Reply, "The game is paused. Say \"continue\" to go on.");
            }
            Question::TakeBack { plies, .. } => {
                self.game.take_back(plies);
                self.aim_for_position();
                self.say(Importance::Essential, format!("Taken back. {}", self.whose_move()));
            }
            Question::Move(_) | Question::Promotion(_) => {}
        }
        Ok(())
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
            (_, Command::Yes, _) => self.grant(&question)?,
            _ => return Err(Refusal::not_now(question.text(self.spelling))),
        }
        Ok(())
    }
}
