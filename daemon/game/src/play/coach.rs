//! What the coach keeps from one input to the next: the last review, the last hint, the book and a dictation.

use std::sync::Arc;

use shakmaty::{Chess, Move};

use super::Dictation;
use crate::coach::{Openings, Progress, Report};

#[derive(Default)]
pub struct Coach {
    pub progress: Progress,
    pub openings: Openings,
    /// The last review, and how many of its moments have been set up.
    pub lesson: Option<(Arc<Report>, usize)>,
    /// The last position in which a hint was given, and its move.
    pub hinted: Option<(Chess, Move)>,
    pub dictation: Option<Dictation>,
}
