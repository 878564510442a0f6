//! Figures and tables, as files and as cells.

use dayzero_draw::{Format, Label, Span};
use dayzero_lang::embed::{Handle, Shape};
use dayzero_lang::{Error, ErrorKind, Result};

/// A header, and rows. A cell is its text, and whether that is notation.
pub type Cells = (Option<Vec<String>>, Vec<Vec<Option<(String, bool)>>>);

pub fn cells(handle: &Handle) -> Option<Cells> {
    let Shape::Table(table) = handle.shape() else { return None };
    let cell = |label: &Label| (label.to_string(), matches!(label.0[..], [Span::Math { .. }]));
    let header = table.header().map(|names| names.iter().map(Label::to_string).collect());
    Some((
        header,
        table.rows().iter().map(|row| row.iter().map(|c| c.as_ref().map(cell)).collect()).collect(),
    ))
}

pub fn render(handle: &Handle, extension: &str) -> Result<Vec<u8>> {
    let format = Format::of_extension(extension).ok_or_else(|| {
        Error::new(ErrorKind::Domain, format!("cannot write a file that ends in `.{extension}`"))
            .with_help("the formats are .svg, .png, .pdf and .tex; and for a table, .csv and .md")
    })?;
    match handle.shape() {
        Shape::Table(table) => Ok(table.file(format)?),
        Shape::Figure(figure) => Ok(figure.file(format)?),
        _ => Err(Error::new(ErrorKind::Domain, "expected a figure or a table")),
    }
}
