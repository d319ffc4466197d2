//! What a review has found.

use itertools::Itertools;
use shakmaty::{Color, Position};

use super::terms::counted;
use crate::coach::{Gain, Judged, Reason, Report, Verdict};
use crate::english::names::{list, role, side};
use crate::message::{Message, ReviewMessage};
use crate::settings::Spelling;

impl Message for ReviewMessage<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::Accuracy(player, report) => accuracy_of(player, report),
            Self::Moments(0) => "I found no mistake to go over.".into(),
            Self::Moments(count) => format!("I found {} to go over.", counted(count as u64, "moment")),
            Self::Moment(judged) => format!("At move {}, {}", judged.position.fullmoves(), fault(judged, spelling)),
            Self::Invitation => "Say \"next mistake\" to try again.".into(),
            Self::Cancelled => "The review is cancelled.".into(),
        }
    }
}

/// "White's accuracy was 87 per cent, with 1 blunder and 2 mistakes."
pub fn accuracy_of(player: Color, report: &Report) -> String {
    let Some(accuracy) = report.accuracy()[player] else {
        let has_moved = report.moves.iter().any(|judged| judged.mover() == player);
        return format!("{} made no move{}.", side(player), if has_moved { " that the engine has scored" } else { "" });
    };
    let faults = [Verdict::Blunder, Verdict::Mistake, Verdict::Inaccuracy].into_iter().filter_map(|verdict| {
        let count = report.count(player, verdict);
        (count > 0).then(|| counted(count as u64, &verdict.to_string()).replace("cys", "cies"))
    });
    let faults = Some(list(faults, "and")).filter(|faults| !faults.is_empty()).map(|faults| format!(", with {faults}"));
    format!("{}'s accuracy was {accuracy} per cent{}.", side(player), faults.unwrap_or_default())
}

/// "White played pawn g2 to g4, a blunder. That allows mate in 1."
pub(super) fn fault(judged: &Judged, spelling: Spelling) -> String {
    let verdict = judged.verdict.map(|verdict| format!(", {}", with_article(verdict))).unwrap_or_default();
    let played = format!("{} played {}{verdict}.", side(judged.mover()), spelling.chess_move(judged.played));
    [played].into_iter().chain(reason_for(judged, spelling)).join(" ")
}

pub(super) fn with_article(verdict: Verdict) -> String {
    format!("{} {verdict}", if verdict == Verdict::Inaccuracy { "an" } else { "a" })
}

/// Why a move was bad, if that is known.
pub fn reason_for(judged: &Judged, spelling: Spelling) -> Option<String> {
    Some(match judged.reason? {
        Reason::Undefended(piece, at) => {
            format!("That left the {} on {} undefended.", role(piece), spelling.square(at))
        }
        Reason::Fork(reply, [first, second]) => {
            let both = match first == second {
                true => format!("two {}s", role(first)),
                false => format!("the {} and the {}", role(first), role(second)),
            };
            format!("That allows {}, which attacks {both}.", spelling.chess_move(reply))
        }
        Reason::Allows(_, Gain::Mate(moves)) => format!("That allows mate in {moves}."),
        Reason::Allows(reply, Gain::Material(pawns)) => {
            format!("That loses {}, after {}.", material(pawns), spelling.chess_move(reply))
        }
        Reason::Misses(Gain::Mate(moves)) => format!("That missed mate in {moves}."),
        Reason::Misses(Gain::Material(pawns)) => format!("That missed a way to win {}.", material(pawns)),
        Reason::Stalemate => "That is stalemate.".into(),
    })
}

/// "3 points of material", by the usual count.
pub(super) fn material(pawns: u32) -> String {
    format!("{} of material", counted(pawns.into(), "point"))
}
