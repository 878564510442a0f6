//! Opening a file of results, and leaving any other file alone.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::ffi::{
    SQLITE_IOERR_CHECKRESERVEDLOCK, SQLITE_IOERR_LOCK, SQLITE_IOERR_RDLOCK, SQLITE_IOERR_UNLOCK,
};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::tables::natural;
use crate::{Error, Plan, Result, refusal};

/// SQLite's `application_id`.
const MARK: [u8; 4] = *b"dz0s";
/// SQLite's `user_version`.
const VERSION: u32 = 1;

/// How long to wait for another program's query to end.
const PATIENCE: Duration = Duration::from_millis(500);

/// The files that this process has open. It must not so much as read one again, since on POSIX closing any
/// descriptor of a file gives up the process's locks on it.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

struct Claim(PathBuf);

impl Drop for Claim {
    fn drop(&mut self) {
        OPEN.lock().retain(|path| *path != self.0);
    }
}

/// An open database. One that is written is locked against all others until it is closed, or the process dies.
pub(super) struct Database {
    pub connection: Connection,
    /// What messages call it.
    pub name: String,
    _claim: Option<Claim>,
}

fn cannot_open(name: &str, why: impl Display) -> Error {
    refusal(format!("cannot open {name}: {why}"))
}

fn in_use(name: &str) -> Error {
    refusal(format!("{name} is in use")).with_help("wait for the other program to end, or stop it")
}

fn no_locks(name: &str) -> Error {
    refusal(format!("cannot lock {name}: its file system does not support locks")).with_help(
        "use a folder on a local disk and copy the file afterwards, or mount the file system with locks",
    )
}

/// Whether a new file beside `path` seems to be locked already, which is how SQLite sees a lack of locks.
fn lacks_locks(path: &Path) -> bool {
    let probe =
        path.parent().and_then(|folder| tempfile::NamedTempFile::with_prefix_in(".dayzero-", folder).ok());
    let Some(connection) = probe.as_ref().and_then(|probe| Connection::open(probe).ok()) else {
        return false;
    };
    let locked =
        connection.busy_timeout(Duration::ZERO).and_then(|()| connection.execute_batch("BEGIN EXCLUSIVE"));
    locked.is_err_and(|error| {
        matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseBusy | ErrorCode::PermissionDenied))
    })
}

fn not_ours(name: &str) -> Error {
    refusal(format!("{name} is not the results of a sweep"))
}

pub(super) fn explained(name: &str, error: rusqlite::Error) -> Error {
    let locking =
        [SQLITE_IOERR_LOCK, SQLITE_IOERR_RDLOCK, SQLITE_IOERR_UNLOCK, SQLITE_IOERR_CHECKRESERVEDLOCK];
    match error.sqlite_error_code() {
        _ if error.sqlite_error().is_some_and(|error| locking.contains(&error.extended_code.get())) => {
            no_locks(name)
        }
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => in_use(name),
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => {
            refusal(format!("cannot write {name}: {error}"))
                .with_help("make room on the disk, and give the same command again")
        }
        Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            refusal(format!("cannot write {name}: {error}"))
        }
        _ => refusal(format!("{name} is damaged: {error}")),
    }
}

/// The full path of a file that need not exist. SQLite takes no such path for a URI or for `:memory:`.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (directory, file) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(directory.canonicalize()?.join(file))
    })
}

/// Reads the header as bytes, since SQLite would repair another program's database on opening it.
fn check_header(path: &Path, name: &str) -> Result<()> {
    if !path.is_file() {
        return Err(not_ours(name));
    }
    let mut header = Vec::new();
    File::open(path)
        .and_then(|file| file.take(100).read_to_end(&mut header))
        .map_err(|error| cannot_open(name, error))?;
    if header.is_empty() {
        return Ok(());
    }
    if header.len() < 100 || !header.starts_with(b"SQLite format 3\0") || header[68..72] != MARK {
        return Err(not_ours(name));
    }
    match u32::from_be_bytes([60, 61, 62, 63].map(|i| header[i])) {
        VERSION => Ok(()),
        version => Err(refusal(format!(
            "{name} has version {version} of the format, and this release reads version {VERSION}"
        ))
        .with_help("use a later release")),
    }
}

impl Database {
    /// One on disk that vanishes when it is closed.
    pub fn temporary() -> Result<Database> {
        let name = String::from("a temporary file");
        let connection = Connection::open("").map_err(|error| explained(&name, error))?;
        let database = Database { connection, name, _claim: None };
        database.attempt(|connection| connection.execute_batch("BEGIN"))?;
        Ok(database)
    }

    /// Opens the file, with a transaction begun.
    pub fn open(path: &Path, name: String, writes: bool) -> Result<Database> {
        let path = resolved(path).map_err(|error| cannot_open(&name, error))?;
        let claim = {
            let mut open = OPEN.lock();
            if open.contains(&path) {
                return Err(in_use(&name));
            }
            open.push(path.clone());
            Claim(path.clone())
        };
        match path.metadata() {
            Ok(_) => check_header(&path, &name)?,
            Err(error) if !writes => return Err(cannot_open(&name, error)),
            Err(_) => {}
        }
        // Even a reader may have to roll back what a killed writer left half done.
        let create = if writes { OpenFlags::SQLITE_OPEN_CREATE } else { OpenFlags::empty() };
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE | create);
        let connection = connection.map_err(|error| explained(&name, error))?;
        let database = Database { connection, name, _claim: Some(claim) };
        let begun = database.attempt(|connection| {
            connection.busy_timeout(PATIENCE)?;
            connection.execute_batch(if writes {
                "BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE"
            } else {
                "BEGIN; PRAGMA schema_version"
            })
        });
        match begun {
            Err(_) if lacks_locks(&path) => Err(no_locks(&database.name)),
            begun => begun.map(|()| database),
        }
    }

    pub fn attempt<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.connection).map_err(|error| explained(&self.name, error))
    }

    pub fn count(&self, sql: &str) -> Result<u64> {
        self.attempt(|connection| connection.query_row(sql, [], |row| natural(row, 0)))
    }

    /// The plan of the sweep that it holds, unless it is empty.
    pub fn plan(&self) -> Result<Option<Plan>> {
        if self.count("SELECT count(*) FROM sqlite_schema")? == 0 {
            return Ok(None);
        }
        let read = |row: &rusqlite::Row<'_>| {
            Ok(Plan { identity: row.get(0)?, items: natural(row, 1)?, shard_size: natural(row, 2)? })
        };
        let plan = self.attempt(|connection| {
            connection.query_row("SELECT description, items, shard_size FROM sweep", [], read)
        })?;
        if plan.is_sound() {
            Ok(Some(plan))
        } else {
            Err(refusal(format!("{} is damaged: its table `sweep` makes no sense", self.name)))
        }
    }

    pub fn create(&self, plan: &Plan) -> Result<()> {
        self.attempt(|connection| {
            connection.pragma_update(None, "application_id", i32::from_be_bytes(MARK))?;
            connection.pragma_update(None, "user_version", VERSION)?;
            connection.execute_batch(include_str!("schema.sql"))?;
            let [items, shard_size, shards] = [plan.items, plan.shard_size, plan.shards()].map(|n| n as i64);
            let release = concat!("dayzero ", env!("CARGO_PKG_VERSION"));
            connection
                .execute(
                    "INSERT INTO sweep VALUES (?, ?, ?, ?, ?)",
                    (&plan.identity, items, shard_size, shards, release),
                )
                .map(drop)
        })
    }
}
