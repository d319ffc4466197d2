//! What a coach knows: how to judge a move, why it was bad, what an opening is called, and which puzzle comes next.
//!
//! It is told what the engine thinks, and knows nothing of a session.

mod analysis;
mod judging;
mod naming;
mod openings;
mod progress;
mod puzzle;
mod reasons;
mod report;
mod score;

pub use analysis::{Analysis, Evaluation, Wanted};
pub use judging::Verdict;
pub use naming::Meant;
pub use openings::{Opening, Openings};
pub use progress::Progress;
pub use puzzle::{BadPuzzle, Origin, Puzzle, PuzzleId};
pub(crate) use reasons::promise;
pub use reasons::{Gain, Reason};
pub use report::{Judged, Line, Report};
pub use score::Score;
