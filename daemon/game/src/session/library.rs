//! Finding games in the library, and resuming, replaying, reviewing or deleting one.

use shakmaty::{ByColor, Color};

use super::owners::{Core, Outcome};
use super::{activities, consent, games, players, slots};
use crate::activity::{GameRecord, Playing, Recorded, review};
use crate::catalogue::{Findings, Mark, Party, Search};
use crate::command::{self, Intent, Wanted, Who};
use crate::engine::Topic;
use crate::io::LibraryTask;
use crate::message::{FileTask, LibraryMessage, Refusal};
use crate::people::{Sitter, lineup};
use crate::prompt::{Proposal, Question};
use crate::rules::Reason;
use crate::saved::{Credit, SavedGame};
use crate::settings::{Name, Player};

/// What is on the board, as it would be stored.
pub fn line_on_the_board(core: &Core) -> SavedGame {
    let mut saved = core.stack.top().saved(&core.people);
    core.coach.name_opening(core.line(), &mut saved.heading);
    saved
}

pub fn request(core: &mut Core, intent: Intent, wanted: Wanted) -> Outcome {
    let is_waiting = games::offers_to_resume(core) || (core.stack.is_covered() && core.game().is_under_way());
    let search = match wanted {
        Wanted::Slot(slot) => return act_on(core, intent, Mark::Slot(slots::checked(slot)?)),
        Wanted::Number(number) => Search { number: Some(number), ..Search::default() },
        Wanted::Mentioned => {
            Search { number: Some(core.mentioned.ok_or(Refusal::NoGameMentioned)?), ..Search::default() }
        }
        Wanted::Described { opponent: None, side: None, day: None, .. } if intent == Intent::Resume && is_waiting => {
            return if core.stack.is_covered() { activities::leave(core) } else { games::resume(core) };
        }
        Wanted::Described { player, opponent, side, fortune, day, only_latest } => {
            let (since, until) = day.zip(core.out.today).map(|(day, today)| day.span(today)).unzip();
            let opponent = opponent.map(|who| party(core, who, None));
            let player = player.map(|who| party(core, who, opponent.as_ref()));
            let must_be_open = intent == Intent::Resume && fortune.is_none();
            let is_about_another = intent == Intent::Resume || (only_latest && core.game().is_under_way());
            let except = core.game().id().filter(|_| is_about_another);
            Search { number: None, player, opponent, side, fortune, since, until, must_be_open, except }
        }
    };
    let wants_all = matches!(intent, Intent::Find | Intent::Delete)
        && matches!(wanted, Wanted::Described { only_latest: false, .. });
    core.out.file(LibraryTask::Find { intent, search, most: if wants_all { MOST_READ_OUT } else { 1 } });
    Ok(())
}

/// More could not be kept apart by ear.
const MOST_READ_OUT: usize = 20;

/// At a shared microphone, whoever asks about games against a player is the other one.
fn party(core: &Core, who: Who, opponent: Option<&Party>) -> Party {
    let of = |name: Option<Name>| name.map_or(Party::Guest, |name| Party::Named(name.into()));
    let seated = |side: Color| match core.people.seats().sitters[side] {
        Sitter::Engine => Party::Engine,
        sitter => of(sitter.name()),
    };
    match who {
        Who::Me if Some(&of(core.people.addressed())) == opponent => {
            let side = core.people.seats().side_with(Sitter::Person(core.people.addressed()));
            side.map_or(Party::Guest, |side| seated(!side))
        }
        Who::Me => of(core.people.addressed()),
        Who::Side(side) => seated(side),
        Who::Named(name) => of(core.people.roster.find(name.as_str()).or(Some(name))),
        Who::Computer => Party::Engine,
    }
}

pub fn follow_findings(core: &mut Core, intent: Intent, search: &Search, found: &Findings) -> Outcome {
    let latest = found.latest.first().ok_or_else(|| Refusal::NoSuchGame(Box::new(search.clone())))?;
    core.mentioned = Some(latest.number);
    let today = core.out.today;
    match intent {
        Intent::Score => core.say(LibraryMessage::Score(search, found.score)),
        Intent::Find => {
            let count = (found.latest.len() > 1).then_some(LibraryMessage::Count(search, found));
            let entries = found.latest.iter().map(|entry| LibraryMessage::Entry(entry, today));
            core.recite(count.into_iter().chain(entries).chain([LibraryMessage::WhatNext(latest)]));
        }
        Intent::Delete if found.latest.len() > 1 => return Err(Refusal::DeleteOnlyOne(found.score.games())),
        _ => {
            act_on(core, intent, Mark::Game(latest.number))?;
            core.say(LibraryMessage::Entry(latest, today));
        }
    }
    Ok(())
}

fn act_on(core: &mut Core, intent: Intent, mark: Mark) -> Outcome {
    match intent {
        Intent::Resume => return request_load(core, mark),
        Intent::Find | Intent::Score => slots::browse(core, crate::prompt::Purpose::Load),
        Intent::Replay if core.is_in_play() => return consent::propose(core, Proposal::Replay(mark)),
        Intent::Review => {
            activities::require_coach(core)?;
            fetch(core, intent, mark);
        }
        Intent::Replay | Intent::Delete => fetch(core, intent, mark),
    }
    Ok(())
}

pub fn fetch(core: &mut Core, intent: Intent, mark: Mark) {
    core.out.file(LibraryTask::Fetch(intent, mark));
}

pub fn request_load(core: &mut Core, mark: Mark) -> Outcome {
    core.game().require_leisure()?;
    if core.game().is_under_way() && !core.game().is_correspondence() {
        return consent::propose(core, Proposal::Load(mark));
    }
    fetch(core, Intent::Resume, mark);
    Ok(())
}

pub fn review(core: &mut Core, which: command::Recorded) -> Outcome {
    activities::require_coach(core)?;
    let shown = core.stack.top().to_review(&core.people).filter(|(_, game)| !game.played().is_empty());
    match (which, shown) {
        (command::Recorded::Latest, Some((topic, game))) => {
            return core.with_top(|top, cx| review::begin(topic, game, top.line().position(), cx));
        }
        (command::Recorded::Latest, None) if core.coach.report.is_some() => core.with_context(review::tell),
        (command::Recorded::Latest, None) => fetch(core, Intent::Review, Mark::Latest),
        (command::Recorded::Archived(number), _) => fetch(core, Intent::Review, Mark::Game(number)),
        (command::Recorded::Slot(slot), _) => fetch(core, Intent::Review, Mark::Slot(slot)),
    }
    Ok(())
}

pub fn follow_fetched(core: &mut Core, intent: Intent, mark: Mark, saved: SavedGame) -> Outcome {
    let damaged = |damage: crate::saved::BadRecord| Refusal::Files(FileTask::of(intent, mark), damage.to_string());
    let names = ByColor { white: saved.settings.white_name, black: saved.settings.black_name };
    match intent {
        Intent::Resume => {
            let game =
                Playing::restore(GameRecord { game: reopened(saved.clone(), mark), slot: mark.slot(), online: None });
            resume(core, game.map_err(damaged)?, &saved, mark)?;
        }
        Intent::Replay => {
            let mut game = saved.game().map_err(damaged)?;
            ByColor { white: game.heading.white, black: game.heading.black } = saved.titles();
            activities::show(core, Recorded::of_game(game, true))?;
            core.say(LibraryMessage::Replaying);
        }
        Intent::Review => {
            let game = saved.game().map_err(damaged)?;
            // The pieces of a new game wait for its clock, and must not wait for the review too.
            core.with_game(Playing::skip_clock_questions);
            core.with_top(|top, cx| review::begin(Topic::Review(Some(names)), game, top.line().position(), cx))?;
        }
        Intent::Delete if mark.slot().is_none() && saved.id == core.game().id() => {
            return Err(Refusal::StillOnTheBoard);
        }
        Intent::Delete => {
            let credits = saved.credits().map(|(_, credit)| credit).chain(Color::ALL.map(|side| saved.sitting(side)));
            let people = credits.filter_map(|credit| if let Credit::Player(name) = credit { Some(name) } else { None });
            require_an_owner(core, people)?;
            core.dialogue.ask(Question::Delete(mark));
        }
        Intent::Find | Intent::Score => {}
    }
    Ok(())
}

/// A game that was broken off without a result goes on when it is resumed.
fn reopened(saved: SavedGame, mark: Mark) -> SavedGame {
    let ending = saved.ending.clone().filter(|(_, reason)| *reason != Reason::Abandoned || mark.slot().is_some());
    SavedGame { ending, ..saved }
}

/// Its players and its level are its own. Later games have the usual ones again.
fn resume(core: &mut Core, game: Playing, saved: &SavedGame, mark: Mark) -> Outcome {
    let settings = &saved.settings;
    players::check_level(settings.level)?;
    let player = |side: Color| match saved.sitting(side) {
        Credit::Engine(_) if saved.heading.site.is_none() => Player::Engine,
        _ => side.fold_wb(settings.white, settings.black).filter(|_| saved.heading.site.is_none()).unwrap_or_default(),
    };
    let sitters = lineup(ByColor::new_with(player), ByColor { white: settings.white_name, black: settings.black_name });
    games::replace(core, game)?;
    core.people.recast(Some((sitters, settings.level.unwrap_or_else(|| core.people.level()))));
    core.people.adopt_manner_of(settings);
    core.people.address(core.mover());
    core.suit_listener();
    core.with_game(Playing::take_up);
    core.say(LibraryMessage::Loaded(mark, core.turn()));
    Ok(())
}

/// What players of this board have played or saved is theirs to replace or delete.
pub fn require_an_owner(core: &Core, names: impl IntoIterator<Item = String>) -> Outcome {
    let owners: Vec<Name> = names.into_iter().filter_map(|name| core.people.roster.find(&name)).collect();
    let is_here = |owner: &Name| {
        let side = core.people.seats().side_with(Sitter::Person(Some(*owner)));
        core.people.addressed() == Some(*owner) || side.is_some_and(|side| core.people.speaks_for(side))
    };
    match owners.first() {
        Some(owner) if !owners.iter().any(is_here) => Err(Refusal::Anothers(*owner)),
        _ => Ok(()),
    }
}
