//! `dayzero draw`: a figure or a table, written to a file.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use dayzero_draw::Format;
use dayzero_lang::{Error, ErrorKind, Output, Result};

use crate::calculator::Calculator;
use crate::diagnostic::{Status, remark};
use crate::drafts::replace;

/// A file to write, in the format that its extension names.
#[derive(Clone)]
pub struct Target {
    path: PathBuf,
    format: Format,
}

impl Target {
    pub fn new(path: PathBuf) -> Result<Target, &'static str> {
        let format = Format::of_extension(&path.extension().unwrap_or_default().to_string_lossy())
            .ok_or("end the name with .svg, .png, .pdf or .tex; or, for a table, .csv or .md")?;
        Ok(Target { path, format })
    }
}

/// Draws the last result of `program`.
pub fn run(calculator: &mut Calculator, program: &str, target: &Target) -> Result<(), Status> {
    calculator.session.view = dayzero_lang::View::Drawing;
    let mut last = None;
    let result = calculator.session.run(program.into(), &mut |output| {
        match output {
            Output::Note(note) => remark(&format!("note: {note}")),
            result => last = Some(result),
        }
        ControlFlow::Continue(())
    });
    calculator.progress.clear();
    let written = result.and_then(|()| contents(last, target.format)).and_then(|bytes| {
        replace(&target.path, |mut file| Ok(file.write_all(&bytes)))?.map_err(|error| {
            let why = match error.kind() {
                io::ErrorKind::NotFound => "its folder does not exist".into(),
                kind => kind.to_string(),
            };
            Error::new(ErrorKind::Input, format!("cannot write {}: {why}", target.path.display()))
        })
    });
    written.map_err(|error| calculator.fail(&error))
}

fn contents(result: Option<Output>, format: Format) -> Result<Vec<u8>> {
    match result {
        Some(Output::Table(table, _)) => Ok(table.file(format)?),
        Some(Output::Figure(figure, _)) => {
            let bytes = figure.file(format)?;
            figure.notes().iter().for_each(|note| remark(&format!("note: {note}")));
            Ok(bytes)
        }
        _ => {
            Err(Error::new(ErrorKind::Domain, "there is nothing to draw").with_help("end with an expression"))
        }
    }
}
