//! The kinds of file that figures and tables are written as.

use dayzero_core::{Error, Result};

use crate::{Figure, Table};

/// A kind of file.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Svg,
    Png,
    Pdf,
    Tex,
    Csv,
    Markdown,
}

impl Format {
    /// The format of a file whose name has this ending, in any case.
    pub fn of_extension(extension: &str) -> Option<Format> {
        Some(match extension.to_lowercase().as_str() {
            "svg" => Format::Svg,
            "png" => Format::Png,
            "pdf" => Format::Pdf,
            "tex" => Format::Tex,
            "csv" => Format::Csv,
            "md" => Format::Markdown,
            _ => return None,
        })
    }
}

impl Figure {
    /// The contents of its file.
    pub fn file(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Svg => Ok(self.svg().into()),
            Format::Png => self.png(),
            Format::Pdf => self.pdf(),
            Format::Tex => self.tikz().map(Vec::from),
            Format::Csv | Format::Markdown => Err(Error::domain(format!(
                "only a table can be written as .csv or .md, and this is a {}, whose formats are .svg, .png, .pdf and .tex",
                self.kind()
            ))),
        }
    }
}

impl Table {
    /// The contents of its file.
    pub fn file(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Csv => Ok(self.csv().into()),
            Format::Markdown => Ok(self.markdown().into()),
            Format::Tex => Ok(self.latex().into()),
            Format::Svg | Format::Png | Format::Pdf => self.figure()?.file(format),
        }
    }
}
