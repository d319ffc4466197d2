//! Who plays: giving names, seating the engine, swapping sides, and holding them.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::games;
use super::owners::{Core, Outcome};
use crate::activity::Playing;
use crate::command::{Seating, Who, Whose};
use crate::message::{EngineMessage, PlayerMessage, Refusal};
use crate::people::{Deed, Lineup, People, Ruling, Sitter};
use crate::prompt::{ClockQuestion, Proposal, Question};
use crate::settings::{LEVELS, Name, Player};

/// The side of the player who is named, in the game.
pub fn side_of(core: &Core, who: Who) -> Result<Color, Refusal> {
    let seated = |sitter| core.people.seats().side_with(sitter);
    match who {
        Who::Me => Ok(core.own_side()),
        Who::Side(side) => Ok(side),
        Who::Named(name) => seated(Sitter::Person(core.people.roster.find(name.as_str()).or(Some(name))))
            .ok_or(Refusal::NotPlaying(name)),
        Who::Computer => seated(Sitter::Engine).ok_or(Refusal::NoComputer),
    }
}

/// Takes the speaker for that player, if they may speak for them.
pub fn speak_as(core: &mut Core, who: Who) -> Outcome {
    let side = side_of(core, who)?;
    core.people.require(Deed::Claim(side))?;
    core.people.require(Deed::Move(side)).map_err(|_| Refusal::NotYourSide(side))?;
    core.people.origin.side = Some(side);
    Ok(())
}

fn enrol(core: &mut Core, name: Option<Name>) -> Result<Option<Name>, Refusal> {
    name.map(|name| core.people.roster.enrol(name).ok_or(Refusal::TooManyPlayers)).transpose()
}

pub fn enrol_both(core: &mut Core, names: ByColor<Option<Name>>) -> Result<ByColor<Option<Name>>, Refusal> {
    match (enrol(core, names.white)?, enrol(core, names.black)?) {
        (Some(white), Some(black)) if white == black => Err(Refusal::SeatedAlready(white, Color::White)),
        (white, black) => Ok(ByColor { white, black }),
    }
}

/// "This is Sam", "Kim plays black". Without a name it is a guest. Moves that have been made keep their credit.
pub fn introduce(core: &mut Core, whose: Whose, name: Option<Name>) -> Outcome {
    let known = name.map(|name| core.people.roster.find(name.as_str()).unwrap_or(name));
    let (seats, sitter) = (core.people.seats(), Sitter::Person(known));
    let seated = seats.side_with(sitter).filter(|_| name.is_some());
    let is_free = |side: &Color| core.people.require(Deed::Claim(*side)).is_ok();

    let own = core.people.own_side().unwrap_or(next_to_move(core));
    let side = match whose {
        Whose::Mine | Whose::Both => seated.filter(is_free).unwrap_or(own),
        named => named.side(own).unwrap_or(own),
    };
    core.people.require(Deed::Claim(side))?;
    if core.is_in_play() {
        let mut changed = [Some(side), seated].into_iter().flatten();
        changed.try_for_each(|side| core.people.require(Deed::Answer(side)).map_err(|_| Refusal::NotYourSide(side)))?;
    }
    if let Some((name, held)) = known.zip(seated.filter(|seated| *seated != side && !is_free(seated))) {
        return Err(Refusal::SeatedAlready(name, held));
    }
    if seats.has(Sitter::Remote) && (!seats.is_person(side) || seated.is_some_and(|seated| seated != side)) {
        return Err(Refusal::Online);
    }
    enrol(core, name)?;
    let seat = |mut lineup: Lineup| {
        if name.is_some() && lineup[!side] == sitter {
            lineup.swap();
        }
        lineup[side] = sitter;
        lineup
    };
    // A game that waits keeps its players.
    if core.stack.is_covered() && core.game().is_under_way() {
        core.people.reseat_later(seat);
    } else {
        core.people.reseat(seat);
    }
    if matches!(whose, Whose::Mine | Whose::Both) {
        core.people.stay_with(known);
        core.suit_listener();
    }
    core.say(if core.stack.is_covered() { PlayerMessage::Hello(known) } else { PlayerMessage::Plays(side, known) });
    if let Some(displaced) = seats.sitters[side].name().filter(|_| seated == Some(!side) && !core.stack.is_covered()) {
        core.say(PlayerMessage::Plays(!side, Some(displaced)));
    }
    Ok(())
}

/// What it takes to give the engine those sides.
pub fn unseating(core: &Core, players: ByColor<Player>) -> Deed {
    Deed::Unseat { sides: players.map(|player| player == Player::Engine), is_under_way: core.game().is_under_way() }
}

/// Who would play each side with that seating.
fn players_for(core: &Core, seating: Seating) -> ByColor<Player> {
    let seats = core.people.seats();
    let addressed = core.people.addressed().and_then(|name| seats.side_with(Sitter::Person(Some(name))));
    let own = core.people.own_side().or(addressed).unwrap_or(next_to_move(core));
    let is_engine = |side| match seating {
        Seating::Opponent if seats.has(Sitter::Engine) => seats.sitters[side] == Sitter::Engine,
        Seating::Opponent => side != own,
        Seating::Only(only) => side == only,
        Seating::Both => true,
        Seating::Neither => false,
    };
    ByColor::new_with(|side| if is_engine(side) { Player::Engine } else { Player::Human })
}

pub fn check_level(level: Option<u16>) -> Outcome {
    if level.is_some_and(|level| !LEVELS.contains(&level)) { Err(Refusal::NoSuchLevel) } else { Ok(()) }
}

/// Does the deed, or asks whoever it concerns.
fn ask_or(core: &mut Core, deed: Deed, proposal: Proposal, act: impl FnOnce(&mut Core) -> Outcome) -> Outcome {
    core.game().require_offline()?;
    match core.people.rule(deed) {
        Ruling::Allow => return act(core),
        Ruling::Ask(asked) => core.dialogue.ask(Question::Consent { proposal, by: !asked, asked }),
        Ruling::Refuse(refusal) => return Err(refusal),
    }
    Ok(())
}

/// Seats the engine, or takes it away.
pub fn request_seating(core: &mut Core, seating: Seating, level: Option<u16>) -> Outcome {
    check_level(level)?;
    let players = players_for(core, seating);
    // Between two players at one microphone, it is not known whose opponent the computer is to be.
    let (seats, by) = (core.people.seats(), next_to_move(core));
    let is_a_guess = seating == Seating::Opponent
        && seats.has_two_people()
        && core.people.speaks_for(by)
        && core.people.speaks_for(!by);
    if is_a_guess && core.is_in_play() && seats.sitters[!by].name().is_some() {
        return core.with_context(|cx| cx.propose(Proposal::Players { players, level }, by));
    }
    ask_or(core, unseating(core, players), Proposal::Players { players, level }, |core| {
        seat_and_start(core, players, level)
    })
}

/// It is asked about where that takes a side from someone: in the middle of a game, or from a player with a name.
pub fn play_as(core: &mut Core, side: Color) -> Outcome {
    if core.people.seats().is_person(side) {
        core.people.require(Deed::Claim(side))?;
    }
    let (players, seats) = (players_for(core, Seating::Only(!side)), core.people.seats());
    let unseats_someone =
        core.game().is_under_way() || (seats.has_two_people() && seats.sitters[!side].name().is_some());
    if !unseats_someone || players == core.people.players() {
        return request_seating(core, Seating::Only(!side), None);
    }
    core.game().require_offline()?;
    let by = if seats.has(Sitter::Engine) { !side } else { side };
    core.dialogue.ask(Question::Consent { proposal: Proposal::Players { players, level: None }, by, asked: !side });
    Ok(())
}

/// Talk between two people in the middle of a game must not bring the engine in.
pub fn change_level(core: &mut Core, steps: i16) -> Outcome {
    let level = core.people.level_after(steps);
    if !core.game().is_under_way() || core.people.seats().has(Sitter::Engine) {
        return request_seating(core, Seating::Opponent, Some(level));
    }
    core.people.set_level(level);
    core.say(EngineMessage::Level(level));
    Ok(())
}

/// A person whose side the engine takes moves over, if nobody has the other.
pub fn seat(core: &mut Core, players: ByColor<Player>, level: Option<u16>) -> Outcome {
    core.game().require_offline()?;
    check_level(level)?;
    let (holders, is_under_way) = (core.people.seats().holders, core.game().is_under_way());
    let guest_moves_over = |side: Color| {
        let are_guests = core.people.seats().sitters.iter().all(|sitter| *sitter == Sitter::GUEST);
        let is_vacant = players[!side] == Player::Human && holders[!side].is_none() && !is_under_way;
        are_guests && is_vacant && players[side] == Player::Engine
    };
    if Color::ALL.into_iter().any(guest_moves_over) {
        core.people.swap_holds();
    }
    core.people.reseat(|lineup| {
        let is_vacant = |side: Color| lineup[side] == Sitter::GUEST && holders[side].is_none() && !is_under_way;
        ByColor::new_with(|side| match (players[side], lineup[side], players[!side], lineup[!side]) {
            (Player::Engine, ..) => Sitter::Engine,
            (_, own, Player::Engine, other @ Sitter::Person(_)) if own == Sitter::Engine || is_vacant(side) => other,
            (_, own, ..) => Sitter::Person(own.name()),
        })
    });
    announce_engine(core, level);
    if let Some(own) = core.people.seats().lone_person() {
        core.with_game(|game, cx| game.let_times_follow(|_| own, cx));
    }
    Ok(())
}

pub fn announce_engine(core: &mut Core, level: Option<u16>) {
    level.into_iter().for_each(|level| core.people.set_level(level));
    core.engine.forgive();
    core.say(EngineMessage::Seated { players: core.people.players(), level: core.people.level() });
}

/// Before a game, wanting the computer is answer enough to start one.
pub fn seat_and_start(core: &mut Core, players: ByColor<Player>, level: Option<u16>) -> Outcome {
    seat(core, players, level)?;
    let prompts = core.dialogue.prompts_mut();
    prompts.withdraw(|question| matches!(question, Question::Consent { proposal: Proposal::Players { .. }, .. }));
    prompts.repeat();
    if !core.people.seats().has(Sitter::Engine) {
        return Ok(());
    }
    // A line that is only being shown may yet be played on against it.
    let is_solving = core.stack.is_covered() && core.stance().seats.lone_person().is_some();
    if core.dialogue.prompts().open_question() == Some(&Question::NewGame)
        || (is_solving && !core.game().is_under_way())
    {
        games::new_game(core)?;
    }
    if let Some(ClockQuestion::Kind { .. }) = core.dialogue.prompts().clock_question() {
        core.with_game(Playing::skip_clock_questions);
    }
    Ok(())
}

pub fn request_swap(core: &mut Core) -> Outcome {
    if let Some(own) = core.people.seats().lone_person() {
        return request_seating(core, Seating::Only(own), None);
    }
    let deed = Deed::Unseat { sides: ByColor::new_with(|_| true), is_under_way: core.game().is_under_way() };
    ask_or(core, deed, Proposal::Swap, |core| {
        swap_sides(core);
        Ok(())
    })
}

pub fn swap_sides(core: &mut Core) {
    core.people.swap_sides();
    if core.people.seats().has(Sitter::Engine) {
        announce_engine(core, None);
    } else {
        core.say(PlayerMessage::Swapped(core.people.names()));
    }
    core.with_game(|game, cx| game.let_times_follow(Color::other, cx));
}

/// Lets the speaker take hold of a side. What someone else has proposed in its name is then void.
pub fn take_hold<T>(core: &mut Core, take: impl FnOnce(&mut People, Duration) -> T) -> T {
    let before = core.people.seats().holders;
    let outcome = take(&mut core.people, core.out.now);
    let after = core.people.seats().holders;
    let is_taken = |side: Color| after[side].is_some() && after[side] != before[side];
    let is_void =
        |question: &Question| matches!(question, Question::Consent { by, asked, .. } if by != asked && is_taken(*by));
    core.dialogue.prompts_mut().withdraw(is_void);
    if Color::ALL.into_iter().any(is_taken) {
        // What a hand has done may no longer count.
        core.table.examine_soon(core.out.now);
    }
    outcome
}

pub fn leave_seat(core: &mut Core) -> Outcome {
    let freed = core.people.leave_seat(core.out.now);
    if freed.is_empty() {
        return Err(Refusal::NoSeatToFree);
    }
    freed.into_iter().for_each(|side| core.say(PlayerMessage::Freed(side)));
    Ok(())
}

/// In this game, or once it is over in the next.
fn next_to_move(core: &Core) -> Color {
    if core.game().game().ending.is_some() { Color::White } else { core.game().mover() }
}
