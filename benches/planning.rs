//! How long planning takes on the reference machine with several sets of pieces, over seeded random games.
//!
//! A move counts all that lies between its acceptance and its last pulse being known: the choice of carries, and for
//! each its route, speeds and pulses. A set-up counts its order of carries and all their routes.

mod spread;

use std::hint::black_box;
use std::time::Instant;

use cyberchess_board::Config;
use cyberchess_board::motion::{Profile, Track, schedule};
use cyberchess_game::logistics::{Carry, Layout, Ways, plan_move, plan_set_up};
use cyberchess_table::Cell;
use shakmaty::{Board, Chess, Position};
use spread::report;

const GAMES: u64 = 200;
const BUILDS: [(&str, &str); 5] = [
    ("ideal", ""),
    ("29 mm", "table.piece_mm = 29\nmagnet.lag_mm = 4"),
    ("36 mm", "table.piece_mm = 36\nmagnet.lag_mm = 5"),
    ("38 and 47 mm", "table = { piece_mm = 38, piece_by_kind_mm = { king = 47, queen = 47 } }\nmagnet.lag_mm = 4"),
    ("50.8 mm", "table.piece_mm = 50.8\nmagnet.lag_mm = 4"),
];

struct Table {
    config: Config,
    ways: Ways,
    layout: Layout,
    carriage: Cell,
}

impl Table {
    /// As the board does it, which first makes sure that nothing is in the way.
    fn track(&mut self, carry: Carry) -> Track {
        let crowd = self.layout.crowd();
        assert!(self.ways.is_open(crowd, carry));
        self.layout.apply(carry);
        self.carriage = carry.to;
        self.config.router().route(carry, crowd).unwrap().track
    }
}

fn main() {
    for (name, description) in BUILDS {
        let config = Config::parse(description, true).unwrap();
        time(name, Table { ways: config.ways(), config, layout: Layout::standard(), carriage: "a1".parse().unwrap() });
    }
}

fn time(name: &str, mut table: Table) {
    let (mut moves, mut set_ups) = (Vec::new(), Vec::new());
    for seed in 0..GAMES {
        let (mut random, mut position) = (fastrand::Rng::with_seed(seed), Chess::default());
        for _ in 0..random.u32(20..160) {
            let Some(chosen) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(chosen);
            let start = Instant::now();
            for carry in plan_move(&table.layout, chosen, position.board(), table.carriage, &table.ways) {
                let (track, kinematics) = (table.track(carry), table.config.kinematics());
                let origin = kinematics.steps(table.config.grid().centre(carry.from));
                black_box(schedule(&Profile::fastest(&track, table.config.drag()), kinematics, origin));
            }
            moves.push(start.elapsed());
        }
        let start = Instant::now();
        for carry in plan_set_up(&table.layout, &Board::new(), table.carriage, &table.ways) {
            black_box(table.track(carry));
        }
        set_ups.push(start.elapsed());
    }
    report(&format!("{name}: moves"), moves);
    report(&format!("{name}: set-ups"), set_ups);
}
