//! The game, and what has been put on top of it. Only the uppermost activity is on the board.

use serde::{Deserialize, Serialize};

use super::{Activity, Context, Dictation, GoingOver, Playing, Recorded, Solving};

/// An activity for which the game waits. It is stored as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(Kind))]
#[serde(rename_all = "kebab-case")]
pub enum Aside {
    Recorded(Box<Recorded>),
    Puzzle(Box<Solving>),
    Review(Box<GoingOver>),
    Dictation(Box<Dictation>),
}

impl Aside {
    fn activity(&self) -> &dyn Activity {
        match self {
            Self::Recorded(it) => &**it,
            Self::Puzzle(it) => &**it,
            Self::Review(it) => &**it,
            Self::Dictation(it) => &**it,
        }
    }

    fn activity_mut(&mut self) -> &mut dyn Activity {
        match self {
            Self::Recorded(it) => &mut **it,
            Self::Puzzle(it) => &mut **it,
            Self::Review(it) => &mut **it,
            Self::Dictation(it) => &mut **it,
        }
    }
}

#[derive(Clone, Default)]
pub struct Stack {
    pub game: Playing,
    /// The uppermost is last.
    pub asides: Vec<Aside>,
}

impl Stack {
    pub fn top(&self) -> &dyn Activity {
        self.asides.last().map_or(&self.game, Aside::activity)
    }

    pub fn top_mut(&mut self) -> &mut dyn Activity {
        self.asides.last_mut().map_or(&mut self.game, Aside::activity_mut)
    }

    /// Whether the game waits for something else.
    pub fn is_covered(&self) -> bool {
        !self.asides.is_empty()
    }

    /// What would be on the board without the uppermost activity, unless that is the game.
    pub fn beneath(&self) -> Option<&dyn Activity> {
        let (_, rest) = self.asides.split_last()?;
        Some(rest.last().map_or(&self.game, Aside::activity))
    }

    /// Whether there is one of that kind already. It must go before another comes, so that the stack stays low.
    pub fn has(&self, kind: Kind) -> bool {
        self.asides.iter().any(|aside| Kind::from(aside) == kind)
    }

    pub fn take_off(&mut self, cx: &mut Context<'_>) {
        if let Some(mut aside) = self.asides.pop() {
            aside.activity_mut().leave(cx);
        }
    }
}
