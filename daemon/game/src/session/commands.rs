//! Sends each command to the activity on the board, or else to its rule.

use super::owners::{Core, Outcome};
use super::{
    activities, advice, answers, games, hands, library, lobby, players, queries, remedies, rest, slots, starts, surveys,
};
use crate::activity::review;
use crate::catalogue::Mark;
use crate::command::{Command, Dictated, Preference, Query};
use crate::dialogue::Flash;
use crate::io::Effect;
use crate::message::{GameMessage, Refusal, Report, SettingMessage};
use crate::people::{Deed, People};
use crate::prompt::{Prompt, Purpose, Question};
use crate::rules::{self, MoveRequest, PieceMove};
use crate::table::Table;

/// Refuses what comes from someone who saw another position than the present one. A stop always counts.
pub fn require_current(core: &mut Core, fen: &str, command: Option<Command>) -> Outcome {
    if command == Some(Command::Stop) || fen.is_empty() {
        return Ok(());
    }
    hands::finish(core);
    if fen == rules::fen(core.position()) { Ok(()) } else { Err(Refusal::Stale(core.turn())) }
}

pub fn obey(core: &mut Core, command: Command) -> Outcome {
    // Anyone may stop the gantry, and nothing comes before that.
    if command == Command::Stop {
        stop(core);
        return Ok(());
    }
    // With nothing to leave, "back to the game" ends whatever holds it up.
    let has_nothing_to_leave = !core.stack.is_covered() || core.table.is_feeling();
    let command = if command == Command::Leave && has_nothing_to_leave { Command::Wake } else { command };
    let deed = deed_of(core, command);
    deed.map_or(Ok(()), |deed| core.people.require(deed))?;
    if core.dialogue.is_asleep() && matches!(command, Command::Continue | Command::Wake) {
        rest::wake_and_resume(core);
        return Ok(());
    }
    rest::wake(core);
    hands::finish(core);
    let is_an_answer = matches!(command, Command::Yes | Command::No | Command::Cancel);
    if matches!(deed, Some(Deed::TakePart)) && !is_an_answer && !core.stack.is_covered() {
        players::take_hold(core, People::note_wearer);
    }
    dispatch(core, command)?;
    activities::follow_next(core)
}

fn stop(core: &mut Core) {
    let is_news = core.table.halt().is_none() && !core.table.is_done_without();
    core.table.stop(&mut core.out);
    core.with_context(review::cancel);
    if is_news && core.is_in_play() && core.stack.top().clock().is_some() && !core.game().is_paused() {
        core.say(GameMessage::ClocksRunOn);
    }
}

/// The least that a command takes. Its rule may ask for more.
fn deed_of(core: &Core, command: Command) -> Option<Deed> {
    let is_about_the_table = matches!(core.dialogue.prompts().open(), Some(Prompt::Trouble(_) | Prompt::Halt(_)));
    match command {
        _ if command.is_query() => None,
        Command::Computer(..) | Command::LeaveSeat | Command::Flip => None,
        Command::Thanks | Command::Wait | Command::Beyond(_) => None,
        Command::Continue | Command::Wake | Command::FixIt | Command::PlayOn | Command::Feel => Some(Deed::Tend),
        Command::Ignore(_) | Command::IgnoreNothing => Some(Deed::Tend),
        Command::Set(Preference::Louder | Preference::Quieter) | Command::StartListening => Some(Deed::Tend),
        Command::Yes | Command::No if is_about_the_table => Some(Deed::Tend),
        _ => Some(Deed::TakePart),
    }
}

fn dispatch(core: &mut Core, command: Command) -> Outcome {
    let command = in_context(core, command);
    // These lift a halt or go on with a long answer first.
    let is_the_boards = matches!(command, Command::Continue | Command::Wake);
    let taken = if is_the_boards { None } else { core.with_top(|top, cx| top.obey(command, cx)) };
    taken.unwrap_or_else(|| route(core, command))
}

/// What some words mean depends on what has been asked, and on what stands on the board.
pub fn in_context(core: &Core, command: Command) -> Command {
    let prompts = core.dialogue.prompts();
    match core.stack.top().interpret(command).in_turn_of(core.mover()) {
        Command::Wrong if prompts.open().is_some_and(Prompt::expects_an_answer) => Command::No,
        Command::PlayOn if prompts.open_question().is_some() && !core.table.needs_mending() => {
            if games::offers_to_resume(core) {
                Command::Yes
            } else {
                Command::No
            }
        }
        Command::Move(request @ MoveRequest::Piece(named))
            if prompts.offers_fitting(request, core.position()).len() != 1 =>
        {
            move_in_context(core, named)
        }
        other => other,
    }
}

/// A bare square may name a slot or one of a piece's two moves that are offered, and "pawn a2" asks for that pawn's moves.
fn move_in_context(core: &Core, named: PieceMove) -> Command {
    let request = MoveRequest::Piece(named);
    let bare_square = named.to.filter(|_| named == PieceMove { to: named.to, ..PieceMove::default() });
    if let Some(slot) = bare_square.and_then(|square| slots::slot_on(core, square)) {
        return Command::Number(slot, None);
    }
    if let Some(Question::Move(offers)) = core.dialogue.prompts().open_question()
        && let [first, second] = offers[..]
        && first.from() == second.from()
        && let Some(index) = offers.iter().position(|offer| Some(offer.to()) == bare_square)
    {
        return Command::Choose(index);
    }
    request.names_a_piece(core.position()).map_or(Command::Move(request), Command::Show)
}

fn route(core: &mut Core, command: Command) -> Outcome {
    let asker = core.stance().seats.side_of(core.people.origin).unwrap_or(core.mover());
    match command {
        Command::Move(request) | Command::Instead(request) => core.with_top(|top, cx| cx.request_move(top, request))?,
        Command::MoveFor(side, _) => return Err(Refusal::OutOfTurn(!side)),
        Command::Cancel if core.dialogue.prompts().open() == Some(&Prompt::Searching) => lobby::stop_looking(core),
        Command::Cancel => dispatch(core, Command::No)?,
        Command::By(who, act) => {
            players::speak_as(core, who)?;
            dispatch(core, act.command())?;
        }
        Command::Yes
        | Command::No
        | Command::Choose(_)
        | Command::Piece(_)
        | Command::Which(_)
        | Command::Number(..)
        | Command::ClockKind(_) => answers::answer(core, command)?,

        // These are some activity's own, and the one on the board has not taken them.
        Command::Resign
        | Command::EndGame
        | Command::Draw
        | Command::ClaimWin
        | Command::Clock(_)
        | Command::UnequalClock(..) => {
            return Err(Refusal::GameWaits);
        }
        Command::Wrong | Command::TakeBack | Command::TakeBackMoves(_) => return Err(Refusal::NothingToTakeBack),
        Command::Next | Command::Back | Command::PlayFromHere => return Err(Refusal::NotReviewing),
        Command::Solution | Command::TryAgain => return Err(Refusal::NoPuzzleOn),
        Command::Dictate(Dictated::ToMove(_)) => surveys::answer(core, Query::Turn, asker)?,

        Command::Stop => stop(core),
        Command::Continue => remedies::go_on(core)?,
        Command::Wake => remedies::go_on_gently(core)?,
        Command::Pause => rest::request_pause(core)?,
        Command::SwitchOff => rest::request_switch_off(core)?,
        Command::NewGame => games::request_new_game(core)?,
        Command::Rematch => lobby::request_rematch(core).unwrap_or_else(|| starts::request_rematch(core))?,
        Command::Begin(activity) => activities::request(core, activity)?,
        Command::Dictate(Dictated::Start) => activities::request_dictation(core)?,
        Command::Dictate(_) => return Err(Refusal::NotDictating),
        Command::Leave => activities::leave(core)?,

        Command::Computer(seating, level) => players::request_seating(core, seating, level)?,
        Command::PlayAs(own) => players::play_as(core, own)?,
        Command::Easier => players::change_level(core, -1)?,
        Command::Harder => players::change_level(core, 1)?,
        Command::SwapSides => players::request_swap(core)?,
        Command::Name(whose, name) => players::introduce(core, whose, Some(name))?,
        Command::Guest(whose) => players::introduce(core, whose, None)?,
        Command::LeaveSeat => players::leave_seat(core)?,
        Command::Online(rival, clock) => lobby::request_search(core, rival, clock)?,
        Command::Correspond(rival) => lobby::post(core, rival),
        Command::MyGames => lobby::list_games(core)?,

        Command::Hint => advice::hint(core)?,
        Command::Consult(advice) => advice::consult(core, advice)?,
        Command::Review(which) => library::review(core, which)?,
        Command::Games(intent, wanted) => library::request(core, intent, wanted)?,
        Command::Save(slot) => slots::request_save(core, slot)?,
        Command::SaveAs => slots::browse(core, Purpose::Save),
        Command::Load(None) => slots::browse(core, Purpose::Load),
        Command::Load(Some(slot)) => library::request_load(core, Mark::Slot(slots::checked(slot)?))?,

        Command::FixIt => core.with_table(Table::fix)?,
        Command::PlayOn => remedies::play_on(core)?,
        Command::Ignore(square) => core.table.ignore(square, &mut core.out),
        Command::IgnoreNothing => core.table.ignore_nothing(&mut core.out),
        Command::Feel => remedies::let_feel(core),

        Command::Show(square) => queries::show_moves(core, square)?,
        Command::What(square) => queries::say_what_is_on(core, square),
        Command::Where(whose, role) => queries::say_where(core, whose, role, asker),
        Command::Ask(query) => surveys::answer(core, query, asker)?,
        Command::ReadBoard => queries::read_board(core),
        Command::LastMoves => core.say(Report::last_moves_of(core.line())),
        Command::TimeLeft => queries::say_time_left(core),
        Command::Repeat => core.out.say(Report::Again(core.dialogue.last_said())),
        Command::Flip => {
            core.out.push(Effect::Flip(core.people.origin.source));
            core.say(SettingMessage::Flipped);
        }
        Command::Help => queries::say_help(core),
        Command::MoreHelp => queries::say_more_help(core),

        Command::StopListening => {
            core.dialogue.is_deaf = true;
            core.say(SettingMessage::NotListening);
        }
        Command::StartListening => {
            core.dialogue.is_deaf = false;
            core.say(SettingMessage::Listening);
        }
        Command::WakeWords => core.say(SettingMessage::WakeWords),
        Command::Set(preference) => prefer(core, preference),

        Command::Thanks => core.say(GameMessage::Welcome),
        Command::Wait => {
            core.dialogue.prompts_mut().renew_patience(core.out.now);
            core.say(GameMessage::NoHurry);
        }
        Command::Beyond(wish) => return Err(Refusal::Beyond(wish)),
    }
    Ok(())
}

fn prefer(core: &mut Core, preference: Preference) {
    core.people.prefer(preference);
    core.suit_listener();
    let owner = core.people.addressed().filter(|_| preference.is_personal());
    core.say(SettingMessage::Changed(preference, core.people.delivery(), owner));
    if let Preference::TeamColour(team, _) = preference {
        core.flash(Flash::Team(team));
    }
}
