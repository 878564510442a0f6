//! Sweeps.

mod answers;
mod files;
mod library;

use std::path::PathBuf;

use serde_json::Value;

use crate::dayzero;

/// A temporary directory.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// Every file, with its bytes.
    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = std::fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
        files.sort();
        files
    }
}

#[track_caller]
fn output(arguments: &[&str]) -> String {
    let (status, output, remarks) = dayzero(arguments, "");
    assert_eq!(status, 0, "{arguments:?}: {remarks}");
    output
}

/// The summary of a sweep.
#[track_caller]
fn sweep(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["sweep", "--json"], arguments].concat())).unwrap()
}

#[track_caller]
fn refused(arguments: &[&str], status: i32, words: &str) {
    let (found, _, remarks) = dayzero(arguments, "");
    assert!(found == status && remarks.contains(words), "{arguments:?}: {found} {remarks}");
}

/// A column of a table in a summary.
fn column<'a>(summary: &'a Value, table: &str, name: &str) -> Vec<&'a str> {
    summary[table].as_array().unwrap().iter().map(|row| row[name].as_str().unwrap()).collect()
}

/// All that a file of results says, however it was cut.
fn everything(path: &str) -> String {
    let results = dayzero_sweep::Results::read(path.as_ref()).unwrap();
    let summary = results.summary().unwrap();
    let mut text = format!("{} {}\n", summary.positions, summary.kept).into_bytes();
    for table in dayzero_sweep::ResultTable::ALL {
        dayzero_sweep::export(&results, table, dayzero_sweep::Format::Csv, &mut text).unwrap().unwrap();
    }
    String::from_utf8(text).unwrap()
}
