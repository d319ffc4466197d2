//! Reads switches behind multiplexers or in a matrix, a few at a time, so that a stop never waits for a scan.

use std::time::Duration;

use cyberchess_chips::parts::Inputs;
use cyberchess_klipper::Command;
use itertools::Itertools;

use super::connection::{Connection, Talk};
use super::layout::Layout;
use super::outputs::set;
use super::turns::Turns;

/// The answers to more would not fit in the firmware's buffer.
const QUERIES_AT_ONCE: usize = 8;
/// The bytes of a block with one query and one change of a pin.
const SHORTEST_TURN: usize = 10;

pub fn query(oid: i64) -> Command {
    Command::new("endstop_query_state", &[("oid", oid)])
}

pub struct Scanner {
    turns: Turns,
    settle: Duration,
    /// How many turns are sent as one train of blocks.
    turns_at_once: usize,
    /// The turn that is to be read next.
    turn: usize,
    /// The one that the pins select, and since when.
    selected: Option<(usize, Duration)>,
    low: Inputs,
}

impl Scanner {
    pub fn new(connection: &Connection, layout: &Layout) -> Self {
        let turns = Turns::new(layout);
        let settle = Duration::from_micros(layout.config.reeds.settle_us.into());
        // The firmware cannot be told to pause, but on a UART the signals settle while the next block arrives.
        let blocks_are_spaced = connection.dictionary.is_on_uart() && connection.wire_time(SHORTEST_TURN) >= settle;
        let turns_at_once = if blocks_are_spaced { (QUERIES_AT_ONCE / turns.signals.len().max(1)).max(1) } else { 1 };
        Self { turns, settle, turns_at_once, turn: 0, selected: None, low: 0 }
    }

    fn select(&self, from: Option<usize>, turn: usize) -> Vec<Command> {
        let changing =
            self.turns.waves.iter().filter(|wave| from.is_none_or(|old| wave.is_high(old) != wave.is_high(turn)));
        changing.map(|wave| set(wave.oid, wave.is_high(turn).into())).collect()
    }

    /// The blocks that read a turn. The next one is chosen at once, and settles while the answers travel.
    fn blocks_of(&self, turn: usize) -> Vec<Vec<Command>> {
        let queries = self.turns.signals.chunks(QUERIES_AT_ONCE).map(|oids| oids.iter().copied().map(query).collect());
        let mut blocks: Vec<Vec<Command>> = queries.collect();
        blocks.last_mut().into_iter().for_each(|block| block.extend(self.select(Some(turn), turn + 1)));
        blocks
    }

    /// Reads the next few turns. After the last, it gives the inputs that were low.
    pub fn advance(&mut self, connection: &mut Connection) -> Talk<Option<Inputs>> {
        let Some((_, since)) = self.selected.filter(|(selected, _)| *selected == self.turn) else {
            connection.send(&self.select(self.selected.map(|(selected, _)| selected), self.turn))?;
            self.selected = Some((self.turn, connection.now()));
            return Ok(None);
        };
        connection.listen(since + self.settle)?;
        let turns = self.turn..(self.turn + self.turns_at_once).min(self.turns.count);
        let blocks = turns.clone().flat_map(|turn| self.blocks_of(turn)).collect_vec();
        let mut levels = Vec::new();
        for train in blocks.chunks(self.turns_at_once) {
            let states = connection.send_train(train)?.into_iter().filter(|response| response.name == "endstop_state");
            levels.extend(states.map(|state| state.get("pin_value")));
        }
        let next = turns.end % self.turns.count;
        self.selected = Some((next, connection.now()));

        // If an answer is lost, these turns are read again.
        if levels.len() != turns.len() * self.turns.signals.len() {
            return Ok(None);
        }
        for ((turn, signal), level) in turns.cartesian_product(0..self.turns.signals.len()).zip(levels) {
            self.low |= Inputs::from(level == Some(0)) << self.turns.input(turn, signal);
        }
        self.turn = next;
        Ok((next == 0).then(|| std::mem::take(&mut self.low)))
    }
}
