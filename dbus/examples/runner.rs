//! Whistle practice: a runner on the LEDs jumps an obstacle at each whistle, and scores until it hits one.
//!
//!     cargo run -p cyberchess-dbus --example runner -- [--session] [SECONDS_A_STEP]

use std::time::Duration;

use cyberchess_dbus::board::{self, WireLight};
use cyberchess_dbus::game::GameSignal;
use cyberchess_dbus::{Bus, Inbox, Result, builder};

const COLUMNS: u8 = 12;
const RUNNER_COLUMN: u8 = 2;
/// The runner's row at each step of a jump, the last first.
const JUMP: [u8; 4] = [2, 3, 3, 2];
const GROUND: u8 = 1;

struct Course {
    obstacle: u8,
    jump: Vec<u8>,
    score: u8,
}

impl Course {
    fn runner_row(&self) -> u8 {
        self.jump.last().copied().unwrap_or(GROUND)
    }

    fn has_crashed(&self) -> bool {
        self.obstacle == RUNNER_COLUMN && self.jump.is_empty()
    }

    fn step(&mut self) {
        self.jump.pop();
        // The next one starts out of sight, so that its time cannot be learnt by heart.
        self.obstacle = self.obstacle.checked_sub(1).unwrap_or_else(|| COLUMNS + fastrand::u8(..4));
        if self.obstacle == RUNNER_COLUMN - 1 {
            self.score = self.score.saturating_add(1);
            println!("Score: {}", self.score);
        }
    }

    fn lights(&self) -> Vec<WireLight> {
        let track = (0..COLUMNS).map(|column| (column, 0, "blue"));
        let score = (0..self.score).map(|column| (column, 7, "yellow"));
        let figures = [(self.obstacle, GROUND, "red"), (RUNNER_COLUMN, self.runner_row(), "green")];
        let in_sight = track.chain(score).chain(figures).filter(|(column, ..)| *column < COLUMNS);
        in_sight.map(|(column, row, colour)| (format!("{column},{row}"), colour.into(), "steady".into())).collect()
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let bus = Bus::from_flag(std::env::args().any(|argument| argument == "--session")).builder().build().await?;
    let pace = std::env::args().find_map(|argument| Duration::try_from_secs_f64(argument.parse().ok()?).ok());
    let mut steps = tokio::time::interval(pace.filter(|pace| !pace.is_zero()).unwrap_or(Duration::from_millis(300)));
    let (board, mut signals) = (board::connect(&bus).await?, Inbox::<GameSignal>::open(&bus).await?);
    // The chess game keeps off the lights and the whistle until this program has left the bus.
    builder::connect(&bus).await?.claim().await?;

    let mut course = Course { obstacle: COLUMNS, jump: Vec::new(), score: 0 };
    println!("Whistle to jump.");
    while !course.has_crashed() {
        tokio::select! {
            _ = steps.tick() => course.step(),
            Some(signal) = signals.next() => if signal == GameSignal::Whistled && course.jump.is_empty() {
                course.jump = JUMP.into();
            },
        }
        board.set_lights(&course.lights()).await?;
    }
    println!("Crashed with a score of {}.", course.score);
    Ok(())
}
