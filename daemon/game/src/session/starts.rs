//! Games that start otherwise than by "new game": a rematch, odds, Chess960, a position, or a form.

use shakmaty::{ByColor, ByRole, Chess, Color};

use super::owners::{Core, Outcome};
use super::{consent, games, players};
use crate::activity::Playing;
use crate::clock::TimeControl;
use crate::command::Whose;
use crate::io::{Start, Terms};
use crate::message::{GameMessage, Refusal, StartMessage};
use crate::people::{Deed, Sitter, lineup};
use crate::prompt::{Proposal, Question};
use crate::rules::{Game, starts};
use crate::settings::Player;

pub fn begin_on(core: &mut Core, Terms { start, players, level, clock, names }: Terms) -> Outcome {
    consent::require_sole_say(core)?;
    core.people.require(players::unseating(core, players))?;
    players::check_level(level)?;
    let names = players::enrol_both(core, names)?;
    let before = core.people.seats().sitters;
    let is_anothers = ByColor::new_with(|side| core.people.require(Deed::Claim(side)).is_err());
    set_up(core, start)?;
    let (wanted, is_news) = (lineup(players, names), players != core.people.players() || level.is_some());
    core.people.reseat(|_| ByColor::new_with(|side| if is_anothers[side] { before[side] } else { wanted[side] }));
    if is_news {
        players::announce_engine(core, level);
    }
    core.with_game(|game, cx| game.start(clock, cx));
    Ok(())
}

pub fn request_rematch(core: &mut Core) -> Outcome {
    core.game().require_offline()?;
    if core.game().is_under_way() {
        return consent::propose(core, Proposal::Rematch);
    }
    core.dialogue.ask(Question::Consent { proposal: Proposal::Rematch, by: core.own_side(), asked: core.own_side() });
    Ok(())
}

/// Starts this kind of game again, with the sides swapped. Whoever gave odds gives them again.
pub fn rematch(core: &mut Core) -> Outcome {
    let control = core.dialogue.prompts_mut().close_clock_questions().unwrap_or(core.game().time_control());
    let cast = (core.people.seats().sitters, core.people.level());
    let start = core.game().game().start();
    let start = starts::odds_for_other_side(start).unwrap_or_else(|| start.clone());
    games::replace(core, Playing::new(Game::starting_at(start)))?;
    core.people.recast(Some(cast));
    players::swap_sides(core);
    core.with_game(|game, cx| game.start(control.swapped(), cx));
    Ok(())
}

/// "Your" is said to the computer, which takes a seat if it has none.
pub fn give_odds(core: &mut Core, whose: Whose, given: ByRole<u8>, by: Color) -> Outcome {
    let seats = core.people.seats();
    let own = seats.lone_person().unwrap_or(if seats.holders[by].is_some() { by } else { Color::White });
    let brings_engine = seats.has_two_people() && matches!(whose, Whose::Theirs | Whose::Both);
    let players = ByColor::new_with(|side| if side == own { Player::Human } else { Player::Engine });
    if brings_engine {
        core.people.require(Deed::Claim(!own))?;
    }
    let clock = clock_for_start(core);
    set_up(core, Start::Odds(whose.side(own).unwrap_or(!own), given))?;
    if brings_engine {
        players::seat(core, players, None)?;
    }
    core.with_game(|game, cx| game.start(clock, cx));
    Ok(())
}

/// Starts a game without asking about its clock.
pub fn begin(core: &mut Core, start: Start) -> Outcome {
    let clock = clock_for_start(core);
    set_up(core, start)?;
    core.with_game(|game, cx| game.start(clock, cx));
    Ok(())
}

/// A clock that has been chosen for a game without a move goes with it to another first position.
fn clock_for_start(core: &Core) -> TimeControl {
    let chosen = core.game().time_left().filter(|_| core.game().is_before_first_move()).map(|clock| clock.control);
    chosen.or(games::known_clock(core)).unwrap_or_default()
}

/// Makes a real game of what is being shown or solved. The engine, if it plays, leaves a solver their side.
pub fn play_on_from(core: &mut Core, line: Game) -> Outcome {
    consent::require_sole_say(core)?;
    let solver = core.stance().seats.lone_person();
    games::make_room_for(core, line)?;
    if solver.is_some_and(|side| core.people.seats().sitters[side] == Sitter::Engine) {
        core.people.swap_sides();
    }
    core.say(GameMessage::TakenOver(core.turn()));
    Ok(())
}

/// Puts a first position on the board, and says what is unusual in it.
fn set_up(core: &mut Core, start: Start) -> Outcome {
    let put = |core: &mut Core, position: Chess| games::make_room_for(core, Game::starting_at(position));
    match start {
        Start::Standard => put(core, Chess::default())?,
        Start::Position(position) => put(core, position)?,
        Start::Odds(side, given) => {
            put(core, starts::odds(side, given).ok_or(Refusal::NoSuchOdds)?)?;
            core.say(StartMessage::Odds(side, given));
        }
        Start::Chess960(number) => {
            // The moment at which someone asks is as good as a die.
            let drawn = fastrand::Rng::with_seed(core.now().as_nanos() as u64).u16(1..starts::SHUFFLES);
            let number = number.unwrap_or((starts::UNSHUFFLED + drawn) % starts::SHUFFLES);
            let position = starts::chess960(number).ok_or(Refusal::NoSuchShuffle)?;
            put(core, position.clone())?;
            core.say(StartMessage::Chess960(number, &position));
        }
    }
    Ok(())
}
