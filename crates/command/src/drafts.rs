//! Writing files so that each is either as it was or whole, and nothing else is left behind.
//!
//! A draft is locked for as long as its writer lives. So one that can be locked was left by a killed run.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dayzero_lang::{Error, ErrorKind, Result};
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};

const PREFIX: &str = ".dayzero-";
const SUFFIX: &str = ".draft";

/// The latest draft. A signal waits for whoever holds this.
pub static LATEST: ReentrantMutex<RefCell<Option<PathBuf>>> = ReentrantMutex::new(RefCell::new(None));

/// A folder for unfinished files, which is removed when this is dropped.
pub struct Draft {
    folder: tempfile::TempDir,
    _lock: Option<File>,
}

impl Draft {
    /// A new one in `parent`, from which those of killed runs are first removed.
    pub fn new(parent: &Path) -> io::Result<Draft> {
        let latest = LATEST.lock();
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let is_draft = entry
                .file_name()
                .to_str()
                .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
            if is_draft
                && let Ok(lock) = File::open(entry.path().join("lock"))
                && lock.try_lock().is_ok()
            {
                _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent)?;
        latest.replace(Some(folder.path().into()));
        // The file gets its name only once it is locked. Without locks, no draft is ever taken for a stale one.
        let [unlocked, locked] = ["unlocked", "lock"].map(|name| folder.path().join(name));
        let lock = Some(File::create(&unlocked)?)
            .filter(|lock| lock.try_lock().is_ok() && fs::rename(&unlocked, locked).is_ok());
        Ok(Draft { _lock: lock, folder })
    }

    /// A new one in the folder of the file at `path`.
    pub fn beside(path: &Path) -> io::Result<Draft> {
        Draft::new(path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the latest draft. No other is begun while the guard is held.
pub fn remove_latest() -> ReentrantMutexGuard<'static, RefCell<Option<PathBuf>>> {
    let latest = LATEST.lock();
    // Its writer may still be adding a file.
    _ = latest.borrow().as_ref().map(|path| fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path)));
    latest
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let why = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        kind => kind.to_string(),
    };
    Error::new(ErrorKind::Input, format!("cannot write {}: {why}", path.display()))
}

/// The file that writing to `path` replaces. A symbolic link stays one.
fn target(path: &Path) -> io::Result<PathBuf> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(path) }
}

/// Fails if [`replace`] would, so that no work is done in vain.
pub fn check(path: &Path) -> Result<()> {
    target(path).and_then(|target| Draft::beside(&target)).map(drop).map_err(|error| unwritable(path, &error))
}

/// Has `write` fill a draft beside `path`, and then renames it.
pub fn replace(path: &Path, write: impl FnOnce(&File) -> Result<io::Result<()>>) -> Result<()> {
    let failed = |error| unwritable(path, &error);
    let target = target(path).map_err(failed)?;
    let draft = Draft::beside(&target).map_err(failed)?;
    let unfinished = draft.path().join("file");
    let file = File::create_new(&unfinished).map_err(failed)?;
    target.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions())).map_err(failed)?;
    write(&file)?.and_then(|()| file.sync_all()).and_then(|()| fs::rename(unfinished, target)).map_err(failed)
}
