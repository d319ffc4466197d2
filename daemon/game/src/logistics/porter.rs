use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_table::{Cell, CellSet};
use shakmaty::{Board, Move, attacks};

use super::one_move::plan_exchange;
use super::set_up::plan_part_of_set_up;
use super::{Carry, Layout, Ways, cell_of, plan_move, plan_set_up};
use crate::rules::{steps, victim_square};

/// Something that the table is to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// The pieces' places.
    pub board: Board,
    /// The move that leads there, and the places before it. Without one, this is a set-up.
    pub by: Option<(Move, Board)>,
}

/// What a plan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The first goal.
    Goal,
    /// The move that comes second, ahead of the rest of the set-up that comes first.
    EarlyMove,
}

/// Knows where the pieces are, and hands out one carry at a time until the table has caught up with the game.
#[derive(Clone, Debug)]
pub struct Porter {
    /// Where the pieces stand. One that is under way counts for the cell that it left.
    pub layout: Layout,
    under_way: Option<Carry>,
    goals: VecDeque<Goal>,
    /// What is left to do, once the next stage has been planned.
    plan: Option<(Stage, VecDeque<Carry>)>,
    carriage: Cell,
}

impl Porter {
    /// Takes over a table on which the carry `under_way` may or may not have been made.
    pub fn new(layout: Layout, under_way: Option<Carry>) -> Self {
        let carriage = Cell::all().next().expect("the table has cells");
        Self { layout, under_way, goals: VecDeque::new(), plan: None, carriage }
    }

    /// Adds a goal. A set-up makes all the goals before it pointless.
    pub fn aim_for(&mut self, goal: Goal) {
        if goal.by.is_none() {
            self.drop_goals();
        } else if self.goals.len() == 1 && self.goals[0].by.is_none() {
            self.plan = None;
        }
        self.goals.push_back(goal);
    }

    /// Plans to put a real piece in the place of a stand-in on `board`. Returns whether there is one to exchange.
    pub fn exchange_stand_in(&mut self, board: &Board, ways: &Ways) -> bool {
        let exchange = plan_exchange(&self.layout, board, self.carriage, ways).filter(|_| self.is_done());
        if let Some(carries) = &exchange {
            self.goals.push_back(Goal { board: board.clone(), by: None });
            self.plan = Some((Stage::Goal, carries.clone().into()));
        }
        exchange.is_some()
    }

    /// The next carry, if one is due and none is under way. It counts as under way from now on.
    pub fn next_carry(&mut self, ways: &Ways) -> Option<Carry> {
        while self.under_way.is_none() {
            let (stage, mut carries) = self.plan.take().or_else(|| self.plan_next_stage(ways))?;
            self.under_way = carries.pop_front();
            if self.under_way.is_some() {
                self.plan = Some((stage, carries));
                return self.under_way;
            }
            self.goals.pop_front();
            if let (Stage::EarlyMove, Some(rest_of_set_up)) = (stage, self.goals.front_mut()) {
                rest_of_set_up.by = None;
            }
        }
        None
    }

    fn plan_next_stage(&self, ways: &Ways) -> Option<(Stage, VecDeque<Carry>)> {
        let Self { layout, carriage, .. } = self;
        let goal = self.goals.front()?;
        let (stage, carries) = match (&goal.by, self.goals.get(1)) {
            (Some((chosen, before)), _) if layout.shows(before) => {
                (Stage::Goal, plan_move(layout, *chosen, &goal.board, *carriage, ways))
            }
            (None, Some(Goal { board: after, by: Some((chosen, before)) })) if !layout.shows(before) => {
                (Stage::EarlyMove, self.plan_early_move(*chosen, before, after, ways))
            }
            _ => (Stage::Goal, plan_set_up(layout, &goal.board, *carriage, ways)),
        };
        Some((stage, carries.into()))
    }

    /// Brings home just the pieces that a move needs, clears the squares that it crosses, and makes it.
    fn plan_early_move(&self, chosen: Move, before: &Board, after: &Board, ways: &Ways) -> Vec<Carry> {
        let crossed = steps(chosen).flat_map(|(from, to)| attacks::between(from, to).with(from).with(to));
        let needed = crossed.chain(victim_square(chosen)).map(cell_of).collect();
        let mut carries = plan_part_of_set_up(&self.layout, before, needed, self.carriage, ways);
        let mut layout = self.layout.clone();
        carries.iter().for_each(|carry| layout.apply(*carry));
        layout.keep_only(ways.costs.floor().standing_room());
        let carriage = carries.last().map_or(self.carriage, |last| last.to);
        carries.extend(plan_move(&layout, chosen, after, carriage, ways));
        carries
    }

    /// About how long the carry under way will take, with all that is planned after it.
    pub fn time_left(&self, ways: &Ways) -> Duration {
        let planned = self.plan.iter().flat_map(|(_, carries)| carries);
        Duration::from_secs_f32(ways.costs.plan(self.carriage, self.under_way.iter().chain(planned)))
    }

    /// Takes note of a carry, whoever asked for it.
    pub fn carried(&mut self, carry: Carry) {
        self.layout.apply(carry);
        self.carriage = carry.to;
        if self.under_way.take_if(|expected| *expected == carry).is_none() {
            self.plan = None;
        }
    }

    /// After a halt, lets the board say whether the carry under way was made, and plans afresh. Of its two ends, one
    /// that has a sensor counts for more than one that is `unsensed`.
    pub fn catch_up(&mut self, occupied: CellSet, unsensed: CellSet) {
        if let Some(carry) = self.under_way.take() {
            let (has_left, has_come) = (!occupied.contains(carry.from), occupied.contains(carry.to));
            let was_made = match (unsensed.contains(carry.from), unsensed.contains(carry.to)) {
                (_, true) => has_left,
                (true, false) => has_come,
                (false, false) => has_left && has_come,
            };
            if was_made {
                self.layout.apply(carry);
            }
        }
        self.plan = None;
    }

    /// Forgets the plan, as hands have changed the layout, and the carry that had not begun.
    pub fn plan_afresh(&mut self) {
        self.plan = None;
        self.under_way = None;
    }

    /// Leaves the table as it is.
    pub fn drop_goals(&mut self) {
        self.goals.clear();
        self.plan = None;
    }

    /// Notes where the carriage has been sent to wait.
    pub fn parked_at(&mut self, cell: Cell) {
        self.carriage = cell;
    }

    /// What the table is to show next.
    pub fn goal(&self) -> Option<&Goal> {
        self.goals.front()
    }

    /// The carry that has been asked for and is not known to be made.
    pub fn under_way(&self) -> Option<Carry> {
        self.under_way
    }

    /// Whether nothing is left to carry.
    pub fn is_done(&self) -> bool {
        self.goals.is_empty() && self.under_way.is_none()
    }
}

/// How far the pieces are behind the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// They show it and nothing moves, or the game goes on without them.
    AtRest,
    /// The last piece has been put down, and the reeds have yet to confirm it.
    Confirming,
    /// The gantry is making a move.
    Moving,
    /// It is setting a position up, or cannot work.
    Behind,
}
