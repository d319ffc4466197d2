//! When the clock runs, and what is said as it runs out.

use std::time::Duration;

use shakmaty::{Color, Position};

use crate::clock::{Clock, seconds_shown};
use crate::io::Outbox;
use crate::message::GameMessage;
use crate::rules::Game;

/// A running clock is stored this often, so a power cut hands a player at most this much.
const STORING_PERIOD: Duration = Duration::from_secs(5);
pub const COUNTDOWN_SECONDS: u64 = 5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Hands {
    /// They start as soon as nothing is in the way.
    #[default]
    Standing,
    Running(Color),
    /// They wait for a player's word or move.
    Paused,
}

#[derive(Clone, Default)]
pub struct Timing {
    clock: Option<Clock>,
    hands: Hands,
    /// The clock as it is stored, and since when.
    stored: Option<Clock>,
    stored_at: Duration,
}

impl Timing {
    pub fn new(clock: Option<Clock>) -> Self {
        Self { stored: clock.clone(), clock, ..Self::default() }
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn stored(&self) -> Option<Clock> {
        self.stored.clone()
    }

    pub fn running(&self) -> Option<Color> {
        if let Hands::Running(side) = self.hands { Some(side) } else { None }
    }

    pub fn is_paused(&self) -> bool {
        self.hands == Hands::Paused
    }

    pub fn pause(&mut self) {
        if self.clock.is_some() {
            self.hands = Hands::Paused;
        }
    }

    pub fn resume(&mut self) {
        if self.is_paused() {
            self.hands = Hands::Standing;
        }
    }

    /// Runs that side's clock, or neither.
    pub fn switch_to(&mut self, side: Option<Color>, now: Duration) {
        let before = self.running();
        if !self.is_paused() {
            self.hands = side.filter(|_| self.clock.is_some()).map_or(Hands::Standing, Hands::Running);
        }
        if self.running().is_none() || self.running() != before || now >= self.stored_at + STORING_PERIOD {
            self.stored = self.clock.clone();
            self.stored_at = now;
        }
    }

    /// Charges `span` to the clock that runs. Returns its side if that leaves no time.
    pub fn spend(&mut self, span: Duration, counts_down: bool, out: &mut Outbox) -> Option<Color> {
        let side = self.running()?;
        let clock = self.clock.as_mut()?;
        let before = seconds_shown(clock.left(side));
        clock.spend(side, span);
        let shown = seconds_shown(clock.left(side));
        if shown == 0 {
            return Some(side);
        }
        if shown < before && shown <= COUNTDOWN_SECONDS && counts_down {
            out.say(GameMessage::Countdown(shown));
        } else if (shown..before).contains(&warning_at(clock, side)) {
            out.say(GameMessage::TimeIsShort(Some(side).filter(|_| !clock.is_shared()), clock.left(side)));
        }
        None
    }

    /// Ends the next move of `game`, which was over some time `ago`, and returns the mover's time.
    /// The opponent gets `deduction` free.
    pub fn press(&mut self, game: &Game, ago: Duration, deduction: Duration) -> Option<Duration> {
        let (clock, mover) = (self.clock.as_mut()?, game.position().turn());
        let overcharged = clock.refund(mover, ago);
        clock.press(mover, own_moves_before(game.played().len()), deduction);
        let left = clock.left(mover);
        clock.spend(!mover, overcharged);
        self.hands = Hands::Standing;
        Some(left)
    }

    /// Whether any of the last `plies` of `game` has brought its player into a new period.
    pub fn period_begins_in(&self, game: &Game, plies: usize) -> bool {
        let begins_one = |(mover, made)| self.clock()?.control.new_period(mover, made + 1);
        last_plies(game, plies).any(|ply| begins_one(ply).is_some())
    }

    /// Undoes the increments of the last `plies` of `game`.
    pub fn take_increments_back(&mut self, game: &Game, plies: usize) {
        if let Some(clock) = &mut self.clock {
            last_plies(game, plies).for_each(|(mover, made)| clock.take_increment_back(mover, made));
        }
    }

    /// Takes White's and Black's time from a clock that rules.
    pub fn set_left(&mut self, left: [Duration; 2]) {
        if let Some(clock) = &mut self.clock {
            clock.set_left(left);
        }
    }

    /// Gives each side the time that it had after its last move in `game`.
    pub fn rewind(&mut self, game: &Game) {
        let Some(control) = self.clock().map(|clock| clock.control) else { return };
        let after_last_move = |side: Color| {
            let own_moves = game.played().iter().rev().filter(|played| played.after.turn() != side);
            own_moves.filter_map(|played| played.clock).find(|left| !left.is_zero()).unwrap_or(control.allowance(side))
        };
        self.set_left([Color::White, Color::Black].map(after_last_move));
    }

    /// How long it is until a display changes.
    pub fn until_next_second(&self) -> Option<Duration> {
        Some(self.clock()?.until_next_second(self.running()?))
    }
}

/// Who made each of the last plies, and how many moves they had made before it.
fn last_plies(game: &Game, plies: usize) -> impl Iterator<Item = (Color, u32)> {
    let last = game.played().iter().enumerate().rev().take(plies);
    last.map(|(index, played)| (!played.after.turn(), own_moves_before(index)))
}

/// How many moves a player has made before the ply with this index.
fn own_moves_before(ply: usize) -> u32 {
    (ply / 2) as u32
}

/// The seconds at which a player is warned: a minute, or less where there never was much more.
fn warning_at(clock: &Clock, side: Color) -> u64 {
    match clock.control.allowance(side).as_secs() {
        181.. => 60,
        61.. => 30,
        _ => 10,
    }
}
