//! What the board must remember through a power cut.

use std::fs::File;
use std::io;
use std::path::{self, PathBuf};

use cyberchess_files::{Readers, versioned};
use cyberchess_table::{Cell, CellSet};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::mishaps::Mishaps;
use crate::motion::Path;

const TRIP_FILE: &str = "carry.json";
const MISHAPS_FILE: &str = "mishaps.json";
const COMMISSIONED_FILE: &str = "motors-tested";
const STOPPED_FILE: &str = "stopped";
const PENDING_STOP_FILE: &str = "stop-pending";

/// One piece's journey, from the moment that the magnet rises until the reeds confirm its arrival.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trip {
    pub from: Cell,
    pub to: Cell,
    /// Where the other pieces stood.
    pub others: CellSet,
    pub route: Path,
}

impl Trip {
    /// Whether either end is among `cells`.
    pub fn ends_in(&self, cells: CellSet) -> bool {
        cells.contains(self.from) || cells.contains(self.to)
    }
}

/// The board's folder, locked against other boards. Without one, nothing is kept.
#[derive(Default)]
pub struct Store(Option<(PathBuf, File)>);

impl Store {
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        std::fs::create_dir_all(&folder)?;
        let lock = File::options().create(true).append(true).open(folder.join("board.lock"))?;
        lock.try_lock().map_err(|_| {
            io::Error::other("another CyberChess is using it: quit that, or choose another with --state")
        })?;
        Ok(Self(Some((folder, lock))))
    }

    pub fn file(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|(folder, _)| folder.join(name))
    }

    pub fn is_commissioned(&self) -> bool {
        self.is_marked(COMMISSIONED_FILE)
    }

    /// Whether a folder belongs to a commissioned board. It is neither made nor locked.
    pub fn tells_of_commissioning(folder: &path::Path) -> bool {
        folder.join(COMMISSIONED_FILE).exists()
    }

    pub fn mark_commissioned(&self) -> io::Result<()> {
        self.mark(COMMISSIONED_FILE)
    }

    pub fn is_stopped(&self) -> bool {
        self.is_marked(STOPPED_FILE)
    }

    pub fn mark_stopped(&self) -> io::Result<()> {
        self.mark(STOPPED_FILE)
    }

    /// This need not be durable: a stop that is found again only has the board wait to be asked.
    pub fn forget_stop(&self) {
        self.remove(STOPPED_FILE);
    }

    pub fn is_stop_pending(&self) -> bool {
        self.is_marked(PENDING_STOP_FILE)
    }

    pub fn mark_stop_pending(&self) -> io::Result<()> {
        self.mark(PENDING_STOP_FILE)
    }

    pub fn forget_pending_stop(&self) {
        self.remove(PENDING_STOP_FILE);
    }

    /// Returns once the trip is on the disk.
    pub fn save_trip(&self, trip: &Trip) -> io::Result<()> {
        self.file(TRIP_FILE).map_or(Ok(()), |path| versioned::save(&path, trip))
    }

    /// This need not be durable: a trip that is found again is checked against the reeds.
    pub fn forget_trip(&self) {
        self.remove(TRIP_FILE);
    }

    /// The trip that was under way.
    pub fn load_trip(&self) -> Option<Trip> {
        self.load(TRIP_FILE)
    }

    pub fn save_mishaps(&self, mishaps: &Mishaps) {
        if let Some(Err(error)) = self.file(MISHAPS_FILE).map(|path| versioned::save(&path, mishaps)) {
            tracing::warn!("cannot store the count of lost steps and dropped pieces: {error}");
        }
    }

    pub fn load_mishaps(&self) -> Mishaps {
        self.load(MISHAPS_FILE).unwrap_or_default()
    }

    /// A file that cannot be read is set aside, as the board can work without it.
    fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.file(name)?;
        versioned::load(&path).unwrap_or_else(|cause| {
            let kept = path.with_extension("damaged");
            tracing::warn!("cannot read {}: {cause}. It is kept as {}", path.display(), kept.display());
            let _ = std::fs::rename(&path, kept);
            None
        })
    }

    fn is_marked(&self, name: &str) -> bool {
        self.file(name).is_some_and(|path| path.exists())
    }

    /// Returns once an empty file of that name is on the disk.
    fn mark(&self, name: &str) -> io::Result<()> {
        match self.file(name) {
            Some(path) if !path.exists() => cyberchess_files::write(&path, &[], Readers::Usual),
            _ => Ok(()),
        }
    }

    fn remove(&self, name: &str) {
        if let Some(path) = self.file(name) {
            let _ = std::fs::remove_file(path);
        }
    }
}
