//! A careless hand on the simulated pieces.

use cyberchess_game::english::names;
use cyberchess_game::logistics::{Layout, cell_of};
use cyberchess_game::rules::{steps, victim_square};
use cyberchess_table::{Cell, CellSet};
use fastrand::Rng;
use shakmaty::attacks::between;
use shakmaty::{Move, Square};

use crate::simulated::Simulated;

pub struct Hand {
    pub table: Simulated,
    pub random: Rng,
}

impl Hand {
    pub async fn lift(&mut self, cell: Cell) {
        self.table.sim.lift(&cell.to_string()).await.unwrap();
        self.table.wait(0.15 + 0.4 * self.random.f64()).await;
    }

    pub async fn place(&mut self, cell: Cell, longest_rest: f64) {
        self.table.sim.place(&cell.to_string()).await.unwrap();
        self.table.wait(0.1 + (longest_rest - 0.1) * self.random.f64()).await;
    }

    async fn layout(&self) -> Layout {
        self.table.true_layout().await.unwrap()
    }

    /// Slides the piece that is held over the free squares on its way, or not.
    async fn bring(&mut self, from: Square, to: Square) {
        let (mut way, occupied): (Vec<Square>, _) =
            (between(from, to).into_iter().collect(), self.layout().await.occupied());
        way.sort_by_key(|square| square.distance(from));
        if self.random.bool() {
            for cell in way.into_iter().map(cell_of).filter(|cell| !occupied.contains(*cell)) {
                self.place(cell, 1.0).await;
                self.lift(cell).await;
            }
        }
        self.place(cell_of(to), 0.5).await;
    }

    async fn take(&mut self, victim: Square) {
        self.lift(cell_of(victim)).await;
        let free = self.table.sensors().await - self.layout().await.occupied() - CellSet::SQUARES;
        match self.random.choice(Vec::from(free)) {
            Some(cell) => self.place(cell, 0.5).await,
            None => self.table.sim.put_off().await.unwrap(),
        }
    }

    /// Fails if the game refuses the answer to a promotion, as it does when the move went unread.
    pub async fn make(&mut self, chosen: Move) -> cyberchess_dbus::Result<()> {
        let mut parts: Vec<_> = steps(chosen).collect();
        self.random.shuffle(&mut parts);
        // The victim goes before the mover is lifted, while it is held, or, en passant, afterwards.
        let victim_goes = self.random.u8(..2 + u8::from(chosen.is_en_passant()));
        for (from, to) in parts {
            for stage in 0..3 {
                if let Some(victim) = victim_square(chosen).filter(|_| stage == victim_goes) {
                    self.take(victim).await;
                }
                match stage {
                    0 => self.lift(cell_of(from)).await,
                    1 => self.bring(from, to).await,
                    _ => {}
                }
            }
        }
        self.table.wait(3.0).await;
        let answered = match chosen.promotion() {
            Some(role) => self.table.game.say(names::role(role)).await,
            None => Ok(()),
        };
        self.table.rest().await;
        answered
    }
}
