//! The state folder, as the running game writes to it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use cyberchess_game::io::{Filed, LibraryTask, Storage};
use cyberchess_game::message::{FileTask, Notice};
use cyberchess_game::session::{FirstRecord, Record, Roster, Session};
use cyberchess_library::{BOARD, Damaged, Library, PLAYERS};
use serde_json::Value;

/// The state folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StoreError {
    #[error("cannot use the state folder {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: String },
    #[error("another CyberChess is using {}: quit that one, or choose another folder with --state", .0.display())]
    InUse(PathBuf),
}

pub struct Store {
    library: Library,
    /// Without a folder there is none, and the games last as long as the process.
    lock: Option<File>,
    record: Option<Record>,
    roster: Roster,
}

impl Store {
    /// Returns the session that was stored there, and what it must tell of files that could not be read.
    pub fn open(folder: Option<&Path>) -> Result<(Self, Session, Vec<Notice>), StoreError> {
        let with = |library, lock| Self { library, lock, record: None, roster: Roster::default() };
        let Some(folder) = folder else {
            return Ok((with(Library::in_memory(), None), Session::default(), Vec::new()));
        };
        let failed = |cause: String| StoreError::Folder { folder: folder.to_owned(), cause };
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::open(folder))
            .map_err(|cause: io::Error| failed(cause.to_string()))?;
        lock.try_lock().map_err(|_| StoreError::InUse(folder.to_owned()))?;
        let (library, damaged) = Library::open(folder).map_err(|cause| failed(cause.to_string()))?;
        let mut store = with(library, Some(lock));
        let (session, notices) = store.load(damaged).map_err(|cause| failed(cause.to_string()))?;
        Ok((store, session, notices))
    }

    fn load(&mut self, damaged: Vec<Damaged>) -> cyberchess_library::Result<(Session, Vec<Notice>)> {
        let notice = |Damaged { file, kept_as }| match file {
            "coach.json" => Notice::DamagedProgress(kept_as),
            _ => Notice::DamagedRecord(kept_as),
        };
        let mut notices: Vec<Notice> = damaged.into_iter().map(notice).collect();
        let session = self.read(BOARD, restore, |name| notices.push(Notice::DamagedRecord(name)))?;
        let is_lost = notices.iter().any(|notice| matches!(notice, Notice::DamagedRecord(_)));
        let mut session = session.unwrap_or_else(if is_lost { Session::without_record } else { Session::default });
        let roster = |json: &str| serde_json::from_str(json).map_err(|cause| cause.to_string());
        self.roster =
            self.read(PLAYERS, roster, |name| notices.push(Notice::DamagedProgress(name)))?.unwrap_or_default();
        session.set_roster(self.roster.clone());
        Ok((session, notices))
    }

    /// A document that cannot be read is kept under another name, which `report` is given.
    fn read<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
        mut report: impl FnMut(String),
    ) -> cyberchess_library::Result<Option<T>> {
        let Some(json) = self.library.document(name)? else { return Ok(None) };
        let cause = match parse(&json) {
            Ok(content) => return Ok(Some(content)),
            Err(cause) => cause,
        };
        let mut names = (1..).map(|number| format!("{name}.damaged-{number}"));
        let kept_as = names.find(|name| !matches!(self.library.document(name), Ok(Some(_)))).unwrap_or_default();
        tracing::warn!("the document {name} in games.db is damaged ({cause:.200}), and is kept there as {kept_as}");
        self.library.store(&[(&kept_as, json)])?;
        report(kept_as);
        Ok(None)
    }

    pub fn file(&self, task: LibraryTask) -> Filed {
        match task {
            _ if self.lock.is_some() => self.library.file(task),
            // A slot that is gone with the process would be a false promise.
            LibraryTask::Save { .. } => {
                Filed::Failed(FileTask::Save, "there is no state folder; name one with --state".into())
            }
            LibraryTask::Keep(mut lines) => {
                lines.iter_mut().for_each(|line| line.wants_slot = false);
                self.library.file(LibraryTask::Keep(lines))
            }
            _ => self.library.file(task),
        }
    }

    /// Returns once the record and the players are on the disk. A power cut meanwhile leaves both as they were.
    pub fn save(&mut self, session: &Session) -> Storage {
        if self.lock.is_none() {
            return Storage::Absent;
        }
        self.write(session.record(), session.roster())
            .map_or_else(|cause| Storage::Failed(cause.to_string()), |()| Storage::Stored)
    }

    fn write(&mut self, record: Record, roster: &Roster) -> cyberchess_library::Result<()> {
        let mut changed = Vec::new();
        if self.record.as_ref() != Some(&record) {
            changed.push((BOARD, serde_json::to_string(&record)?));
        }
        if self.roster != *roster {
            changed.push((PLAYERS, serde_json::to_string(roster)?));
        }
        if !changed.is_empty() {
            self.library.store(&changed)?;
            self.record = Some(record);
            self.roster.clone_from(roster);
        }
        Ok(())
    }
}

/// A record that has just been migrated is still of format 1, and says so.
fn restore(json: &str) -> Result<Session, String> {
    let text = |cause: serde_json::Error| cause.to_string();
    let document: Value = serde_json::from_str(json).map_err(text)?;
    let record = match document.get("format") {
        Some(_) => serde_json::from_value::<FirstRecord>(document).map_err(text)?.try_into(),
        None => Ok(serde_json::from_value(document).map_err(text)?),
    };
    record.and_then(Session::restore).map_err(|cause| cause.to_string())
}
