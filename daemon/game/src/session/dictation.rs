//! A position that is named piece by piece, and then set up.

use shakmaty::Color;

use super::owners::{Core, Outcome};
use super::{games, queries};
use crate::dialogue::Flash;
use crate::play::Dictation;
use crate::rules::{self, Game, starts};
use crate::wording::{GameMessage, Refusal, Report, StartMessage};
use crate::words::Dictated;

pub fn follow(core: &mut Core, step: Dictated) -> Outcome {
    match step {
        Dictated::Start => {
            core.play.require_coach()?;
            core.play.set_dictation(Some(Dictation::default()));
            core.dialogue.set_heard_move(None);
            core.dialogue.prompts_mut().withdraw(|question| !question.needs_an_answer());
            core.dialogue.prompts_mut().repeat();
        }
        Dictated::Place(side, role, square) => {
            let piece = core.play.dictation()?.place(side, role, square);
            core.flash(Flash::Pointing { subjects: vec![square], targets: Vec::new() });
            core.say(StartMessage::Placed(piece, square));
        }
        Dictated::Clear(square) => {
            let nothing = square.map_or(Refusal::NothingToTakeBack, Refusal::EmptySquare);
            let (square, piece) = core.play.dictation()?.clear(square).ok_or(nothing)?;
            core.say(StartMessage::Cleared(piece, square));
        }
        Dictated::ToMove(mover) => finish(core, mover)?,
    }
    Ok(())
}

fn finish(core: &mut Core, mover: Color) -> Outcome {
    let start = starts::arranged(core.play.dictation()?.board(), mover).map_err(Refusal::Unplayable)?;
    // What could not be read back must not be stored.
    rules::parse_fen(&rules::fen(&start)).map_err(|_| Refusal::Unplayable(starts::Unplayable::Material))?;
    games::make_room_for(core, Game::starting_at(start))?;
    games::start_with_usual_clock(core);
    Ok(())
}

pub fn read_back(core: &mut Core) -> Outcome {
    let board = core.play.dictation()?.board();
    let sides = [Color::White, Color::Black].into_iter().filter(|side| board.by_color(*side).any());
    queries::recite(core, sides.map(|side| Report::AllPieces(side, &board)));
    core.dialogue.prompts_mut().repeat();
    Ok(())
}

pub fn cancel(core: &mut Core) {
    core.play.set_dictation(None);
    core.say(StartMessage::DictationCancelled);
    core.say(GameMessage::Turn(core.play.game().turn()));
}
