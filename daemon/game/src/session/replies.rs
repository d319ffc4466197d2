//! The phrases that answer what the board is waiting for, for those who pick them from a list.

use itertools::Itertools;

use super::questions::Question;
use super::trouble::Trouble;
use super::{Purpose, Session};
use crate::words::ClockKind;

const YES_OR_NO: &[&str] = &["yes", "no"];
/// So many of the last slots are listed.
const SLOTS: usize = 8;

impl Session {
    /// Nothing, if it waits only for a move.
    pub(super) fn replies(&self) -> Vec<String> {
        let phrases: &[&str] = match (self.question(), &self.trouble) {
            _ if self.asleep => &["wake up"],
            (Some(Question::Promotion(_)), _) => &["queen", "rook", "bishop", "knight", "cancel"],
            (Some(Question::Move(offers)), _) if offers.len() > 1 => &["first", "second", "no"],
            (Some(Question::Move(_)), _) => YES_OR_NO,
            _ if self.watch.feeling => &["done"],
            (_, Some(Trouble::Disorder { .. })) => &["fix it", "play on"],
            (_, Some(Trouble::Remove(_) | Trouble::Put { .. })) => &["play on"],
            (_, Some(_)) => YES_OR_NO,
            (Some(Question::Clock), _) => &["no clock", "play the computer", "per player", "per move", "whole game"],
            (Some(Question::Time(ClockKind::PerMove)), _) => &["15 seconds", "30 seconds", "60 seconds", "5 minutes"],
            (Some(Question::Time(_)), _) => &["5 minutes", "10 minutes", "15 minutes", "30 minutes", "60 minutes"],
            (Some(Question::Bonus(_)), _) => &["no", "increment", "delay"],
            (Some(Question::BonusTime { .. }), _) => &["2 seconds", "5 seconds", "10 seconds", "30 seconds"],
            (Some(Question::Slot(purpose, used)), _) => {
                let free = (1..).find(|slot| !used.contains(slot)).filter(|_| *purpose == Purpose::Save);
                let slots = free.iter().chain(used.iter().tail(SLOTS)).map(|slot| format!("slot {slot}"));
                return slots.chain(["cancel".into()]).collect();
            }
            (Some(_), _) => YES_OR_NO,
            _ if self.gantry.is_halted() => &["continue", "play on"],
            _ => &[],
        };
        phrases.iter().map(ToString::to_string).collect()
    }
}
