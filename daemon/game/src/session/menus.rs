//! What the menus of a glove or a switch offer, and what choosing from them does.

use itertools::Itertools;
use shakmaty::{Position, Square};

use super::commands;
use super::owners::Core;
use crate::command::{Activity, Advice, Command, Preference, Recorded, Rival, Seating};
use crate::message::{GameMessage, Refusal};
use crate::prompt::{Choice, Entry};
use crate::rules::{MoveRequest, ends};

const MORE_COMMANDS: &[Command] = &[
    Command::ReadBoard,
    Command::LastMoves,
    Command::TimeLeft,
    Command::Save(None),
    Command::Load(None),
    Command::Computer(Seating::Opponent, None),
    Command::Computer(Seating::Neither, None),
    Command::Online(Rival::Anyone, None),
    Command::MyGames,
    Command::FixIt,
    Command::EndGame,
    Command::Set(Preference::Faster),
    Command::Set(Preference::Slower),
    Command::Set(Preference::Louder),
    Command::Set(Preference::Quieter),
    Command::SwitchOff,
    Command::Begin(Activity::Puzzle(None)),
    Command::Review(Recorded::Latest),
    Command::Begin(Activity::NextMistake),
    Command::Consult(Advice::Standing),
    Command::Consult(Advice::Threat),
];

fn entries(commands: &[Command]) -> impl Iterator<Item = Entry> {
    commands.iter().map(|command| Entry::Choice(Choice::Plain(*command)))
}

/// What can be done now, the likeliest first.
pub fn main_entries(core: &Core) -> Vec<Entry> {
    let choices = core.dialogue.choices();
    let likeliest: Vec<Entry> = if !choices.is_empty() {
        choices.into_iter().map(Entry::Choice).collect()
    } else if core.stance().moves.is_err() {
        entries(core.stance().next_steps).collect()
    } else {
        let pieces = movable(core).map(|(from, _)| from).dedup();
        pieces.filter_map(|from| Some(Entry::Piece(core.board().role_at(from)?, from))).collect()
    };
    stop_entry(core).chain(likeliest).chain([Entry::Commands]).collect()
}

pub fn command_entries(core: &Core) -> Vec<Entry> {
    stop_entry(core).chain([Entry::Leave]).chain(entries(core.stance().commands)).chain([Entry::MoreCommands]).collect()
}

fn stop_entry(core: &Core) -> impl Iterator<Item = Entry> {
    entries(if core.table.is_working() { &[Command::Stop] } else { &[] })
}

fn target_entries(core: &Core, piece: Square) -> Vec<Entry> {
    let target = |(from, to)| Entry::Target { from, to, takes: core.board().occupied().contains(to) };
    movable(core).filter(|(from, _)| *from == piece).map(target).chain([Entry::Leave]).collect()
}

/// The ends of each move that a player here can make, from file a to file h.
pub fn movable(core: &Core) -> impl Iterator<Item = (Square, Square)> {
    let may_move = core.awaits_a_person();
    let legal = core.position().legal_moves().into_iter().filter(|_| may_move);
    legal.map(ends).sorted_by_key(|(from, to)| (from.coords(), to.coords())).dedup()
}

/// Acts on an entry, and returns the entries of the menu that it leads to, if it leads to one.
pub fn select(core: &mut Core, entry: Entry) -> Result<Option<Vec<Entry>>, Refusal> {
    match entry {
        Entry::Piece(_, at) => return Ok(Some(target_entries(core, at))),
        Entry::Commands => return Ok(Some(command_entries(core))),
        Entry::MoreCommands => return Ok(Some([Entry::Leave].into_iter().chain(entries(MORE_COMMANDS)).collect())),
        Entry::Target { from, to, .. } => commands::obey(core, Command::Move(MoveRequest::between((from, to))))?,
        Entry::Choice(choice) => commands::obey(core, choice.command())?,
        Entry::Leave => core.say(GameMessage::Turn(core.turn())),
    }
    Ok(None)
}
