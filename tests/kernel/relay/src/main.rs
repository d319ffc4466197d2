//! Answers a test kernel's relayed SPI, I2C, GPIO and PWM with the simulator's chips.
//!
//! `relay FOLDER` keeps a file in FOLDER for each aspect of the table, and takes orders from its standard input.

mod board;
mod channel;
mod view;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, process, thread};

use anyhow::{Context, Result};
use board::Board;

const GLANCE: Duration = Duration::from_millis(50);

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).context("usage: relay FOLDER")?;
    let board = Mutex::new(Board::new());
    thread::scope(|scope| {
        scope.spawn(|| end(show(&board, folder.as_ref())));
        scope.spawn(|| end(io::stdin().lines().try_for_each(|order| lock(&board).obey(&order?))));
        end(channel::serve(|time, event| lock(&board).answer(time, event)))
    })
}

fn lock(board: &Mutex<Board>) -> MutexGuard<'_, Board> {
    board.lock().unwrap_or_else(PoisonError::into_inner)
}

/// No thread is any use without the others.
fn end(outcome: Result<()>) -> ! {
    process::exit(outcome.map_err(|error| eprintln!("relay: {error:#}")).is_err().into())
}

fn show(board: &Mutex<Board>, folder: &Path) -> Result<()> {
    let (draft, mut shown) = (folder.join("draft"), HashMap::new());
    loop {
        lock(board).pass_idle_time();
        let view = view::of(&lock(board));
        for (aspect, look) in view {
            if shown.get(aspect) != Some(&look) {
                fs::write(&draft, format!("{look}\n"))?;
                fs::rename(&draft, folder.join(aspect))?;
                shown.insert(aspect, look);
            }
        }
        thread::sleep(GLANCE);
    }
}
