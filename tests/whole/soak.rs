//! Game after game, with everything that can happen to a board mixed in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cyberchess_dbus::game::GameSignal;
use cyberchess_game::rules::parse_fen;
use cyberchess_game::settings::Spelling;
use cyberchess_table::{Cell, CellSet};
use fastrand::Rng;
use tempfile::TempDir;

use crate::bus::patiently;
use crate::hand::Hand;
use crate::power_cuts::snapshot;
use crate::presets::{PRESETS, preset};
use crate::simulated::{Simulated, eager_move, is_endurance};

const CHATTER: [&str; 8] =
    ["repeat", "read the board", "show e2", "time left", "save game", "knight e9", "king a4", "nice weather"];
/// No answer of a helpful person's takes more turns than this to get the game going again.
const MOST_HELP: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Incident {
    SpokenMove,
    HandMove,
    Chatter,
    TakeBack,
    Pause,
    Stop,
    StrayPiece,
    Restart,
    StuckReed,
    MotorFault,
    DroppedPiece,
    LostSteps,
}

/// How often each comes, in 200.
const MIX: [(Incident, usize); 12] = [
    (Incident::SpokenMove, 134),
    (Incident::HandMove, 36),
    (Incident::Chatter, 10),
    (Incident::TakeBack, 8),
    (Incident::Pause, 1),
    (Incident::Stop, 2),
    (Incident::StrayPiece, 2),
    (Incident::Restart, 3),
    (Incident::StuckReed, 1),
    (Incident::MotorFault, 1),
    (Incident::DroppedPiece, 1),
    (Incident::LostSteps, 1),
];

struct Soak {
    hand: Hand,
    board: PathBuf,
    state: TempDir,
    /// The simulator's count when the table was last known to be sound. A mechanical fault makes contact possible.
    collisions: Option<u32>,
}

impl Incident {
    /// Whether a build with these sensors has any way to learn of it.
    fn can_be_noticed(self, sensors: CellSet, has_fault_line: bool) -> bool {
        match self {
            Self::HandMove | Self::StrayPiece | Self::StuckReed => !sensors.is_empty(),
            Self::DroppedPiece | Self::LostSteps => sensors == CellSet::ALL,
            Self::MotorFault => has_fault_line,
            _ => true,
        }
    }
}

impl Soak {
    async fn on(board: PathBuf) -> Self {
        let state = tempfile::tempdir().unwrap();
        let hand = Hand { table: Simulated::built(&board, Some(state.path()), "600+0", "").await, random: Rng::new() };
        Self { hand, board, state, collisions: Some(0) }
    }

    /// Plays a game with incidents from `mix`, and returns those that came.
    async fn play(&mut self, seed: u64, mix: &[Incident]) -> Vec<Incident> {
        self.hand.random.seed(seed);
        patiently(self.settle()).await;
        let mut incidents = Vec::new();
        for _ in 0..self.hand.random.u8(10..80) {
            if self.hand.table.game.state().await.unwrap() == "over" {
                break;
            }
            let incident = *self.hand.random.choice(mix).unwrap();
            incidents.push(incident);
            // A failure quotes what has been said, and so begins with this.
            let text = format!("{}, game {seed}, {incident:?}.", self.board.display());
            self.hand.table.signals = vec![GameSignal::Said { text }];
            patiently(self.cause(incident)).await;
            patiently(self.settle()).await;
            self.check_collisions().await;
        }
        patiently(self.end_game()).await;
        incidents
    }

    async fn speak_move(&mut self) {
        let Hand { table, random } = &mut self.hand;
        let chosen = eager_move(&parse_fen(&table.game.fen().await.unwrap()).unwrap(), random);
        let spelling = random.choice([Spelling::Letters, Spelling::Nato]).unwrap();
        table.game.say(&spelling.chess_move(chosen).replace(", promoting to a", "")).await.unwrap();
    }

    /// Leaves the gantry at some point of a move.
    async fn begin_move(&mut self) {
        self.speak_move().await;
        self.hand.table.wait(3.0 * self.hand.random.f64()).await;
    }

    async fn some_cell(&mut self, occupied: bool) -> Cell {
        let full = self.hand.table.true_layout().await.unwrap().occupied();
        let cells = self.hand.table.sensors().await & if occupied { full } else { !full };
        self.hand.random.choice(Vec::from(cells)).unwrap()
    }

    async fn cause(&mut self, incident: Incident) {
        let (game, sim) = (self.hand.table.game.clone(), self.hand.table.sim.clone());
        let after_mm = 60.0 * self.hand.random.f64();
        match incident {
            Incident::SpokenMove => self.speak_move().await,
            Incident::HandMove => {
                let chosen = eager_move(&parse_fen(&game.fen().await.unwrap()).unwrap(), &mut self.hand.random);
                // This hand can make a whole capture while a raised magnet sinks, and no sensor beside that could tell.
                while chosen.is_capture() && self.hand.table.board.state().await.unwrap() == "mending" {
                    self.hand.table.wait(1.0).await;
                }
                // A move may go unread here, as long as the board then says so.
                let _ = self.hand.make(chosen).await;
            }
            Incident::Chatter => drop(game.say(self.hand.random.choice(CHATTER).unwrap()).await),
            Incident::TakeBack => drop(game.say("take back").await),
            Incident::Pause => game.say("pause game").await.unwrap(),
            Incident::Stop => {
                self.begin_move().await;
                let _ = game.say("stop").await;
            }
            Incident::StrayPiece => {
                let (from, to) = (self.some_cell(true).await, self.some_cell(false).await);
                self.hand.lift(from).await;
                self.hand.place(to, 0.5).await;
                // It may be half of a move, for whose other half the board waits five seconds.
                self.hand.table.wait(3.0).await;
            }
            Incident::Restart => {
                self.begin_move().await;
                self.check_collisions().await;
                let left = snapshot(self.state.path());
                self.hand.table = Simulated::built(&self.board, Some(left.path()), "600+0", "").await;
                self.state = left;
                self.collisions = self.collisions.and(Some(0));
            }
            Incident::StuckReed => {
                let cell = self.some_cell(true).await.to_string();
                sim.stick_reed(&cell, "open").await.unwrap();
                self.hand.table.wait(10.0).await;
                sim.stick_reed(&cell, "working").await.unwrap();
            }
            Incident::MotorFault => {
                self.begin_move().await;
                sim.set_driver_fault(true).await.unwrap();
                self.hand.table.wait(2.0).await;
                sim.set_driver_fault(false).await.unwrap();
            }
            Incident::DroppedPiece | Incident::LostSteps => {
                self.check_collisions().await;
                self.collisions = None;
                match incident {
                    Incident::DroppedPiece => sim.drop_piece(after_mm).await.unwrap(),
                    _ => {
                        sim.lose_steps(self.hand.random.u32(..2), self.hand.random.u32(1..267), after_mm).await.unwrap()
                    }
                }
                self.speak_move().await;
            }
        }
    }

    async fn check_collisions(&self) {
        let count = self.hand.table.sim.collisions().await.unwrap();
        assert!(
            self.collisions.is_none_or(|before| before == count),
            "a collision on {}: {}",
            self.board.display(),
            self.hand.table.said()
        );
    }

    /// Stands every piece in the middle of the cell in which the board believes it to be.
    async fn tidy(&mut self) {
        let table = &mut self.hand.table;
        table.sim.arrange(&table.game.pieces().await.unwrap()).await.unwrap();
        table.wait(3.0).await;
    }

    /// Answers the board until it waits for nothing but a move.
    async fn settle(&mut self) {
        for turn in 0..MOST_HELP {
            let table = &mut self.hand.table;
            table.rest().await;
            table.wait(3.0).await;
            table.rest().await;
            let (game, dialogue) = table.game.snapshot_and_dialogue().await.unwrap();
            assert!(game.state == "halted" || table.agrees().await, "they have parted in silence: {}", table.said());
            match dialogue.choices.first().map(|(_, label)| label) {
                None if game.state != "halted" => return,
                Some(done) if game.question == "fetch" => {
                    table.fetch().await;
                    drop(table.game.say(done).await);
                }
                Some(answer) if turn < 2 || game.question != "fix" => drop(table.game.say(answer).await),
                _ => self.tidy().await,
            }
        }
        panic!("the game does not go on: {}", self.hand.table.said());
    }

    async fn end_game(&mut self) {
        self.check_collisions().await;
        if self.collisions.is_none() {
            self.hand.table.board.home().await.unwrap();
            self.hand.table.wait(20.0).await;
            self.tidy().await;
            self.collisions = Some(self.hand.table.sim.collisions().await.unwrap());
        }
        for line in [self.hand.random.choice(["resign", "draw"]).unwrap(), "new game"] {
            let _ = self.hand.table.game.say(line).await;
            self.settle().await;
        }
        assert!(self.hand.table.game.history().await.unwrap().is_empty(), "{}", self.hand.table.said());
    }
}

fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

/// `make soak` runs this alone, with a thousand games.
#[tokio::test]
async fn the_table_agrees_with_the_game_or_says_that_it_does_not() {
    let games = if is_endurance() { 1_000 } else { 20 };
    let (mut soak, mut counts, mut memory) = (Soak::on("/dev/null".into()).await, BTreeMap::new(), Vec::new());
    for seed in 0..games {
        // A restart would hide a leak, so the last three games in ten have none.
        let mix = MIX.iter().filter(|(incident, _)| *incident != Incident::Restart || seed < games * 7 / 10);
        let mix: Vec<_> = mix.flat_map(|(incident, share)| vec![*incident; *share]).collect();
        for incident in soak.play(seed, &mix).await {
            *counts.entry(incident).or_insert(0) += 1;
        }
        if (seed + 1) % (games / 10) == 0 {
            memory.push(resident_kilobytes());
            println!("{} games: {} kB", seed + 1, resident_kilobytes());
        }
    }
    println!("{counts:?}");
    assert_eq!(counts.len(), MIX.len());
    // Beside other tests, the process's memory says nothing.
    assert!(!is_endurance() || memory[9] * 100 <= memory[7] * 102, "the memory grows: {memory:?}");
}

#[tokio::test]
async fn so_does_that_of_each_preset() {
    for name in PRESETS {
        let mut soak = Soak::on(preset(name)).await;
        let sensors = soak.hand.table.sensors().await;
        let possible = MIX.iter().filter(|(incident, _)| incident.can_be_noticed(sensors, name == "reference"));
        // In so few games, the rare incidents must come more often.
        let mix: Vec<_> = possible.clone().flat_map(|(incident, share)| vec![*incident; (*share).max(12)]).collect();
        let mut seen = BTreeSet::new();
        for seed in 0..if is_endurance() { 40 } else { 4 } {
            seen.extend(soak.play(seed, &mix).await);
        }
        assert_eq!(seen.len(), possible.count(), "{name}");
    }
}
