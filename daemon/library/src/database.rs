//! The tables, and the ways to connect to them.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Transaction, TransactionBehavior};

use crate::{Library, Result};

pub const FORMAT: u32 = 2;
/// How long a write waits for another. One batch of an import takes a small part of this.
const PATIENCE: Duration = Duration::from_secs(5);

/// All of a game is in its `tree`, and the other columns of `games` are worked out from that. `played` rises with
/// each game that is played on, and is 0 for one that was only imported. A search reads nothing but `catalogue`.
pub const TABLES: &str = "
    CREATE TABLE games (
        number INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, played INTEGER NOT NULL, date TEXT,
        result TEXT NOT NULL, plies INTEGER NOT NULL, has_ended INTEGER NOT NULL, is_open INTEGER NOT NULL,
        white TEXT, black TEXT, parties TEXT NOT NULL, tree BLOB NOT NULL
    );
    CREATE INDEX catalogue ON games (played, date, number, result, parties, is_open);
    CREATE TABLE numbering (last INTEGER NOT NULL);
    INSERT INTO numbering VALUES (0);
    CREATE TABLE slots (slot INTEGER PRIMARY KEY, game INTEGER NOT NULL, line TEXT NOT NULL);
    CREATE TABLE documents (name TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE unreadable (shelf TEXT, number INTEGER, cause TEXT NOT NULL, PRIMARY KEY (shelf, number));
";

impl Library {
    /// An empty library that lasts as long as this value.
    pub fn in_memory() -> Self {
        let connection = Connection::open_in_memory().and_then(|new| new.execute_batch(TABLES).map(|()| new));
        Self::on(connection.expect("there is memory for an empty library"), Path::new(""))
    }

    pub(crate) fn on(connection: Connection, folder: &Path) -> Self {
        connection.set_prepared_statement_cache_capacity(32);
        Self { connection, folder: folder.to_owned() }
    }

    /// Does all of `work` or none of it.
    pub(crate) fn change<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let outcome = work()?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// Lets `work` see the library as it is at one instant.
    pub(crate) fn at_once<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction = self.connection.unchecked_transaction()?;
        work()
    }

    pub(crate) fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)?)
    }

    /// The first column of the first row, if there is one.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(values, |row| row.get(0)).optional()?)
    }

    /// The two columns of every row.
    pub(crate) fn pairs<A: FromSql, B: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<(A, B)>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let rows = statement.query_map(values, |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn format(&self) -> Result<u32> {
        Ok(self.value::<i32>("PRAGMA user_version", [])?.unwrap_or(0).cast_unsigned())
    }
}

pub fn for_writing(path: &Path) -> Result<Connection> {
    let connection = Connection::open(std::path::absolute(path)?)?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    Ok(connection)
}

/// Even a reader would make SQLite's log and its index, or rebuild them after a power cut. This one touches neither.
pub fn for_reading(path: &Path) -> Result<Connection> {
    let (has_log, has_index) = (beside(path, "-wal").exists(), beside(path, "-shm").exists());
    let options = match (has_log, has_index) {
        (false, _) => "immutable=1",
        (true, true) => "readonly_shm=1",
        (true, false) => "vfs=unix-none",
    };
    let escaped = |byte: &u8| if *byte == b'/' { "/".into() } else { format!("%{byte:02x}") };
    let name: String = std::path::absolute(path)?.as_os_str().as_bytes().iter().map(escaped).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(format!("file://{name}?{options}"), flags)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if has_log && !has_index {
        // In this mode the index is kept in memory.
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    }
    Ok(connection)
}

/// The file whose name is that one's with an ending.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
