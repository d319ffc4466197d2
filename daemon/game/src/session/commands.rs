//! Sends each command to its rule.

use super::owners::{Core, Outcome};
use super::{
    activities, advice, answers, dictation, evening, exercises, filing, games, hands, lessons, lobby, moves, offers,
    opponents, queries, remedies, repair, rest, review, surveys,
};
use crate::coach::Exercise;
use crate::dialogue::Flash;
use crate::io::Effect;
use crate::play::Speaker;
use crate::prompt::{Prompt, Proposal, Purpose};
use crate::rules::{self, MoveRequest, Mover, PieceMove};
use crate::table::Table;
use crate::wording::{PuzzleMessage, Refusal, Report, SettingMessage};
use crate::words::{Activity, Command, Dictated, Preference, Query};

/// Refuses what comes from someone who saw another position than the present one. A stop always counts.
pub fn require_current(core: &mut Core, fen: &str, command: Option<Command>) -> Outcome {
    if command == Some(Command::Stop) || fen.is_empty() {
        return Ok(());
    }
    hands::finish(core);
    if fen == rules::fen(core.play.position()) { Ok(()) } else { Err(Refusal::Stale(core.play.game().turn())) }
}

pub fn obey(core: &mut Core, command: Command, speaker: Speaker) -> Outcome {
    // Anyone may stop the gantry, and nothing comes before that.
    if command == Command::Stop {
        core.table.stop(&mut core.out);
        lessons::cancel(core);
        return Ok(());
    }
    let is_open_to_all = command.is_query() || matches!(command, Command::Computer(..));
    if core.play.seats().is_onlooker(speaker) && !is_open_to_all {
        return Err(Refusal::OnlyWatching);
    }
    if core.dialogue.is_asleep() && matches!(command, Command::Continue | Command::Wake) {
        rest::wake_and_resume(core);
        return Ok(());
    }
    rest::wake(core);
    hands::finish(core);
    core.play.note_speaker(speaker);
    route(core, in_context(core, command), speaker)
}

/// What some words mean depends on what has been asked, and on what stands on the board.
pub fn in_context(core: &Core, command: Command) -> Command {
    let open = core.dialogue.prompts().open();
    let command = if core.play.is_dictating() { command.in_dictation() } else { outside_dictation(command) };
    let command = core.play.exercise().map_or(command, |exercise| in_exercise(exercise, command));
    match command.in_turn_of(core.play.mover()) {
        Command::Wrong if open.is_some_and(Prompt::expects_an_answer) => Command::No,
        Command::PlayOn if matches!(open, Some(Prompt::Question(_))) && !core.table.needs_mending() => Command::No,
        Command::Back if !core.play.is_review() => Command::TakeBack,
        Command::Move(request @ MoveRequest::Piece(named)) if moves::picked_offers(core, request).len() != 1 => {
            move_in_context(core, named)
        }
        other => other,
    }
}

fn outside_dictation(command: Command) -> Command {
    match command {
        Command::Dictate(Dictated::ToMove(_)) => Command::Ask(Query::Turn),
        Command::Dictate(Dictated::Place(_, role, square)) => {
            Command::Which(PieceMove { mover: Mover::Named(role), from_or_to: Some(square), ..PieceMove::default() })
        }
        other => other,
    }
}

fn in_exercise(exercise: &Exercise, command: Command) -> Command {
    match command {
        Command::TakeBack | Command::TakeBackMoves(_) | Command::Back => Command::TryAgain,
        Command::Resign => Command::Solution,
        Command::EndGame | Command::Rematch => Command::NewGame,
        Command::Next if exercise.is_from_review => Command::Begin(Activity::NextMistake),
        Command::Next => Command::Begin(Activity::Puzzle(None)),
        other => other,
    }
}

/// A bare square may name a slot, and "pawn a2" asks for that pawn's moves.
fn move_in_context(core: &Core, named: PieceMove) -> Command {
    let request = MoveRequest::Piece(named);
    let bare_square = named.to.filter(|_| named == PieceMove { to: named.to, ..PieceMove::default() });
    if let Some(slot) = bare_square.and_then(|square| filing::slot_on(core, square)) {
        return Command::Number(slot, None);
    }
    request.names_a_piece(core.play.position()).map_or(Command::Move(request), Command::Show)
}

fn route(core: &mut Core, command: Command, speaker: Speaker) -> Outcome {
    let side = core.play.side_of(speaker);
    let is_review = core.play.is_review();
    let is_exercise = core.play.exercise().is_some();
    match command {
        Command::Move(request) => moves::request(core, request, speaker)?,
        Command::Instead(request) if is_exercise => {
            exercises::pardon(core)?;
            moves::request(core, request, speaker)?;
        }
        Command::Wrong if is_exercise => {
            exercises::pardon(core)?;
            core.say(PuzzleMessage::NotCounted);
        }
        Command::Draw if is_exercise => return Err(Refusal::OnlyAPuzzle),
        Command::Instead(request) => repair::replace_move(core, request, speaker)?,
        Command::MoveFor(side, _) => return Err(Refusal::OutOfTurn(!side)),
        Command::Wrong => repair::object(core, speaker)?,
        Command::Yes
        | Command::No
        | Command::Choose(_)
        | Command::Piece(_)
        | Command::Which(_)
        | Command::Number(..)
        | Command::ClockKind(_) => answers::answer(core, command, speaker)?,

        Command::By(_, act) => route(core, act.command(), speaker)?,
        Command::Cancel => route(core, Command::No, speaker)?,
        Command::Leave | Command::Guest(_) | Command::LeaveSeat | Command::Games(..) => {
            return Err(Refusal::NothingSaved);
        }
        Command::Stop => core.table.stop(&mut core.out),
        Command::Continue => remedies::go_on(core)?,
        Command::Wake => remedies::go_on_gently(core)?,
        Command::NewGame => games::request_new_game(core, speaker)?,
        Command::Rematch if lobby::last_rival(core).is_some() => lobby::request_rematch(core)?,
        Command::Rematch => evening::request_rematch(core, side)?,
        Command::Resign => opponents::propose_ending(core, Proposal::Resign, side)?,
        Command::EndGame => opponents::propose_ending(core, Proposal::EndGame, side)?,
        Command::Draw => opponents::offer_draw(core, side)?,
        Command::TakeBack if is_review => review::step_back(core)?,
        Command::TakeBackMoves(moves) if is_review => (0..moves).try_for_each(|_| review::step_back(core))?,
        Command::TakeBack => opponents::ask_to_take_back(core, speaker, 1)?,
        Command::TakeBackMoves(moves) => opponents::ask_to_take_back(core, speaker, moves)?,
        Command::Pause if is_review => review::pause(core)?,
        Command::Pause => rest::request_pause(core, side)?,
        Command::SwitchOff => rest::request_switch_off(core, side)?,
        Command::Next => review::step_forward(core)?,
        Command::Back => review::step_back(core)?,
        Command::PlayFromHere => review::play_from_here(core)?,

        Command::Computer(seating, level) => opponents::request_seating(core, seating, level, speaker)?,
        Command::PlayAs(own) => evening::play_as(core, own, speaker)?,
        Command::Easier => evening::change_level(core, -1, speaker)?,
        Command::Harder => evening::change_level(core, 1, speaker)?,
        Command::SwapSides => evening::swap_sides(core, speaker)?,
        Command::Name(whose, name) => evening::name(core, whose, name, side),
        Command::Online(rival, clock) => lobby::look_for(core, rival, clock)?,
        Command::Correspond(rival) => lobby::post(core, rival),
        Command::MyGames => lobby::list_games(core)?,
        Command::ClaimWin => offers::claim_victory(core)?,

        Command::Hint => advice::hint(core)?,
        Command::Consult(advice) => advice::consult(core, advice)?,
        Command::Review(which) => lessons::request(core, which)?,
        Command::Begin(activity) => activities::request(core, activity, side)?,
        Command::Solution => exercises::show_solution(core)?,
        Command::TryAgain => exercises::try_again(core)?,
        Command::Dictate(step) => dictation::follow(core, step)?,

        Command::Save(slot) => filing::request_save(core, slot)?,
        Command::SaveAs => filing::browse(core, Purpose::Save),
        Command::Load(None) => filing::browse(core, Purpose::Load),
        Command::Load(Some(slot)) => filing::request_load(core, slot, side)?,

        Command::FixIt => core.with_table(Table::fix)?,
        Command::PlayOn => remedies::play_on(core)?,
        Command::Ignore(square) => core.table.ignore(square, &mut core.out),
        Command::IgnoreNothing => core.table.ignore_nothing(&mut core.out),
        Command::Feel => remedies::let_feel(core),

        Command::Show(square) => queries::show_moves(core, square)?,
        Command::What(square) => queries::say_what_is_on(core, square),
        Command::Where(whose, role) => queries::say_where(core, whose, role, side),
        Command::Ask(query) => surveys::answer(core, query, side)?,
        Command::ReadBoard if core.play.is_dictating() => dictation::read_back(core)?,
        Command::ReadBoard => queries::read_board(core),
        Command::LastMoves => queries::say_last_moves(core),
        Command::TimeLeft => queries::say_time_left(core),
        Command::Repeat => core.out.say(Report::Again(core.dialogue.last_said())),
        Command::Help => queries::say_help(core),
        Command::MoreHelp => queries::say_more_help(core),

        Command::Clock(control) => games::choose_clock(core, control)?,
        Command::ForgetVoices => {
            core.out.push(Effect::ForgetVoices);
            core.say(SettingMessage::VoicesForgotten);
        }
        Command::Set(preference) => {
            core.play.prefer(preference, &mut core.out);
            if let Preference::TeamColour(team, _) = preference {
                core.flash(Flash::Team(team));
            }
        }
    }
    Ok(())
}
