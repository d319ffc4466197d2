//! How long planning takes on the reference machine, over seeded random games.
//!
//! A move counts all that lies between its acceptance and its last pulse being known: the choice of carries, and for
//! each its route, speeds and pulses. A set-up counts its order of carries and all their routes.

mod spread;

use std::hint::black_box;
use std::time::Instant;

use cyberchess_board::Config;
use cyberchess_board::motion::{Path, Profile, schedule};
use cyberchess_game::logistics::{Carry, Costs, Layout, Speeds, plan_move, plan_set_up};
use cyberchess_table::Cell;
use shakmaty::{Board, Chess, Position};
use spread::report;

const GAMES: u64 = 200;

struct Table {
    config: Config,
    layout: Layout,
    carriage: Cell,
}

impl Table {
    fn route(&mut self, carry: Carry) -> Path {
        let (grid, others) = (self.config.grid(), self.layout.occupied().without(carry.from));
        self.layout.apply(carry);
        self.carriage = carry.to;
        self.config.router().route(grid.centre(carry.from), grid.centre(carry.to), others).unwrap()
    }
}

fn main() {
    let config = Config::parse("", true).unwrap();
    let [drag, travel] = [config.drag(), config.travel()].map(|limits| (limits.speed, limits.acceleration));
    let costs = Costs::new(
        Speeds::from_millimetres(config.grid().pitch, drag, travel, config.swing().as_secs_f64()),
        config.floor(),
    );
    let mut table = Table { config, layout: Layout::standard(), carriage: "a1".parse().unwrap() };
    let (mut moves, mut set_ups) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let (mut random, mut position) = (fastrand::Rng::with_seed(seed), Chess::default());
        for _ in 0..random.u32(20..160) {
            let Some(chosen) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(chosen);
            let start = Instant::now();
            for carry in plan_move(&table.layout, chosen, position.board(), table.carriage, &costs) {
                let (route, kinematics) = (table.route(carry), table.config.kinematics());
                let origin = kinematics.steps(table.config.grid().centre(carry.from));
                black_box(schedule(&Profile::fastest(&route, table.config.drag()), kinematics, origin));
            }
            moves.push(start.elapsed());
        }
        let start = Instant::now();
        for carry in plan_set_up(&table.layout, &Board::new(), table.carriage, &costs) {
            black_box(table.route(carry));
        }
        set_ups.push(start.elapsed());
    }
    report("moves", moves);
    report("set-ups", set_ups);
}
