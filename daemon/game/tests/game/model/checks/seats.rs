//! Nobody acts for a side that is not theirs, or loses their own unasked.

use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Effect, Input, Source};
use cyberchess_game::prompt::Prompt;
use cyberchess_game::rules::Reason;
use cyberchess_game::session::{Occupant, View};
use shakmaty::{ByColor, Color, Position};

use super::table::QUIET;
use super::{Seen, Verdict, question, require};
use crate::model::world::World;

/// The questions whose "yes" changes the game.
const PROPOSALS: &[&str] = &["resign", "take-back", "draw", "end-game", "new-game", "load", "pause"];

#[derive(Clone, Default)]
pub struct Seats {
    /// Who brought up the last question, and what it was.
    asker: Option<Source>,
    asked: Option<Prompt>,
    /// Who last reached in with the simulator's hand.
    hand: Option<Source>,
    /// Who last named a move, which the coach may be looking at, and who held the sides then.
    mover: Option<Source>,
    holders_at_move: ByColor<Option<Source>>,
}

impl Seats {
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        // Any word makes a hand's move count, whoever says it.
        let hands_are_still = world.still_for >= QUIET;
        if seen.before.activity.is_empty() {
            if hands_are_still {
                onlookers_change_nothing(seen)?;
            }
            for side in Color::ALL.into_iter().filter(|side| seen.before.players[*side] == Occupant::Human) {
                seen.before.holders[side]
                    .map_or(Ok(()), |holder| self.only_the_holder_acts(side, holder, seen, hands_are_still))?;
            }
        }
        pages_keep_their_seats(seen, world)?;

        if matches!(seen.input, Input::From(_, Call::ReachIn)) && !seen.was_refused() {
            self.hand = seen.source();
        }
        if seen.source().is_some() && seen.effects.iter().any(|effect| matches!(effect, Effect::AskEngine(_))) {
            self.mover = seen.source();
            self.holders_at_move = seen.after.holders;
        }
        // A question comes back when what has interrupted it is over.
        let is_back = seen.before.prompt.is_some() && seen.after.prompt == self.asked;
        let is_question = matches!(seen.after.prompt, Some(Prompt::Question(_)));
        let is_asked_by_new_holder = seen.after.holders != seen.before.holders && seen.asked().next().is_some();
        let is_new = (!is_back && seen.after.prompt != seen.before.prompt) || is_asked_by_new_holder;
        if seen.source().is_some() && is_question && is_new {
            self.asker = seen.source();
            self.asked.clone_from(&seen.after.prompt);
        }
        Ok(())
    }

    fn only_the_holder_acts(&self, side: Color, holder: Source, seen: &Seen, hands_are_still: bool) -> Verdict {
        let (before, after) = (seen.before, seen.after);
        let is_alone = before.players[!side] != Occupant::Human;
        let is_holder = |source: Option<Source>| {
            source.is_some_and(|source| source == holder || (is_alone && source.is_worn() && holder.is_worn()))
        };
        // A server rules on its own games, and a seat that has been left for long can be taken.
        if before.players[!side] == Occupant::Online || matches!(seen.input, Input::News(_)) || !seen.has_holder(holder)
        {
            return Ok(());
        }
        let speaks = is_holder(seen.source());
        let has_hand = !hands_are_still && (holder.is_worn() || is_holder(self.hand));

        let has_moved =
            seen.effects.iter().any(|effect| matches!(effect, Effect::Moved(played) if played.after.turn() != side));
        let was_entitled = is_holder(self.mover) || self.holders_at_move[side].is_none();
        let is_coached = matches!(seen.input, Input::Engine(..)) && was_entitled;
        require(!has_moved || speaks || has_hand || is_coached, "a stranger moves for a held side")?;

        let ending = after.ending.filter(|_| seen.effects.iter().any(|effect| matches!(effect, Effect::Over(_))));
        let has_resigned =
            ending.is_some_and(|ending| ending.reason == Reason::Resignation && ending.winner == Some(!side));
        require(!has_resigned || speaks, "a stranger resigns for a held side")?;

        let is_under_way = !before.history.is_empty() && before.ending.is_none();
        let is_agreed = ending.is_some_and(|ending| matches!(ending.reason, Reason::Agreement | Reason::Abandoned));
        let is_paused = seen.words.contains("saved and paused");
        // Whoever was misheard may put their own move right.
        let is_repair = seen.words.contains(&format!("Taken back: {} ", !side)) && question(before) != "take-back";
        let is_undone = seen.has_taken_back() && !is_repair;
        let needs_consent = is_agreed || is_paused || is_undone || seen.is_new_game() || !after.activity.is_empty();
        let has_asked =
            is_holder(self.asker) || is_holder(self.hand) || matches!(seen.input, Input::Engine(..) | Input::Start);
        let is_by_hand =
            holder.is_worn() && before.prompt.as_ref().is_some_and(|prompt| matches!(prompt, Prompt::Trouble(_)));
        require(
            !(is_under_way && needs_consent) || speaks || has_asked || is_by_hand,
            "a stranger consents for a held side",
        )?;

        let is_given_away = after.players[side] == Occupant::Engine && !seen.is_new_game() && after.activity.is_empty();
        require(!is_given_away || speaks || is_holder(self.asker), "the engine takes a held side unasked")
    }
}

/// A page that is connected keeps its seat whatever happens, and takes it along when the sides are swapped.
fn pages_keep_their_seats(seen: &Seen, world: &World) -> Verdict {
    for side in Color::ALL {
        let Some(page @ Source::Page(label)) = seen.before.holders[side] else { continue };
        let gives_up =
            matches!(seen.input, Input::From(_, Call::Hold(_))) || seen.command() == Some(Command::LeaveSeat);
        if !world.pages.contains(&label) || (gives_up && seen.source() == Some(page)) {
            continue;
        }
        require(seen.has_holder(page), "a page loses its seat")?;
        let is_swapped = seen.words.contains("White and Black swap sides");
        require(
            !is_swapped || seen.after.holders[!side] == Some(page) || seen.is_new_game(),
            "a page stays behind in a swap",
        )?;
        let name = seen.before.names[side].filter(|_| is_swapped && seen.before.activity.is_empty());
        let own_side = seen.after.holders.find(|holder| *holder == Some(page));
        require(
            name.is_none() || own_side.and_then(|own| seen.after.names[own]) == name,
            "a page gets another's name",
        )?;
    }
    Ok(())
}

/// Where the engine plays itself, anyone may run the game. And whoever has handed it their side may ask for that back.
fn onlookers_change_nothing(seen: &Seen) -> Verdict {
    let Some(side) = seen.speaker().filter(|_| !matches!(seen.input, Input::From(_, Call::Heard(_)))) else {
        return Ok(());
    };
    let players = seen.before.players;
    if players[side] == Occupant::Human || players[!side] != Occupant::Human {
        return Ok(());
    }
    let game = |view: &View| (view.history.clone(), view.ending, view.players[!side], view.time_control);
    let proposes = question(seen.after) != question(seen.before) && PROPOSALS.contains(&question(seen.after));
    let tells_server = seen.effects.iter().any(|effect| matches!(effect, Effect::Request(_)));
    require(
        game(seen.before) == game(seen.after) && !proposes && !tells_server,
        "a caller acts for a side that is not theirs",
    )
}
