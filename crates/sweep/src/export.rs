//! Tables as CSV and as JSON Lines.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::Value;

use crate::{Result, ResultTable, Results, Row};

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With a header, and safe to open in a spreadsheet.
    Csv,
    /// An object on each line, with every text as it is.
    JsonLines,
}

const COLUMNS: [&str; 6] = ["position", "value", "measure", "count", "item", "part"];

/// The cells of a row, of which a table without counts has all but one.
fn with_columns<T>(table: ResultTable, cells: [T; 6]) -> impl Iterator<Item = (&'static str, T)> {
    COLUMNS.into_iter().zip(cells).filter(move |&(name, _)| name != "count" || table.has_counts())
}

impl Row {
    fn cells(&self, table: ResultTable) -> impl Iterator<Item = (&'static str, Value)> {
        let measure = self.measure.as_ref().map(|measure| &*measure.text).into();
        let [count, item, part] = [self.count, self.place.item, self.place.part].map(Value::from);
        with_columns(table, [(*self.position).into(), (*self.value).into(), measure, count, item, part])
    }

    /// As a JSON object with the columns of `table`.
    pub fn json(&self, table: ResultTable) -> String {
        let fields: Vec<String> =
            self.cells(table).map(|(name, cell)| format!("\"{name}\":{cell}")).collect();
        format!("{{{}}}", fields.join(","))
    }
}

/// A spreadsheet would run `=...` and the like as a formula, and show the game `+-1` as -1. An apostrophe marks
/// them as text. A negative number is left as it is.
fn csv_field(text: &str) -> Cow<'_, str> {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_negative_number = text.strip_prefix('-').is_some_and(|size| size.splitn(2, '/').all(is_digits));
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let text =
        if starts_formula && !is_negative_number { Cow::from(format!("'{text}")) } else { text.into() };
    let is_bare = !text.is_empty() && !text.contains([',', ';', '"', '\n', '\r', '\t']);
    if is_bare { text } else { format!("\"{}\"", text.replace('"', "\"\"")).into() }
}

fn csv_line(row: &Row, table: ResultTable) -> String {
    let field = |(_, cell)| match cell {
        Value::String(text) => csv_field(&text).into_owned(),
        Value::Null => String::new(),
        number => number.to_string(),
    };
    row.cells(table).map(field).collect::<Vec<_>>().join(",")
}

/// Writes a table, a row at a time. The inner error is one of writing.
pub fn export(
    results: &Results,
    table: ResultTable,
    format: Format,
    out: &mut dyn Write,
) -> Result<io::Result<()>> {
    let mut written = Ok(());
    if format == Format::Csv {
        let names: Vec<&str> = with_columns(table, COLUMNS).map(|column| column.0).collect();
        written = writeln!(out, "{}", names.join(","));
    }
    if written.is_ok() {
        results.rows(table, &mut |row| {
            written = writeln!(
                out,
                "{}",
                if format == Format::Csv { csv_line(&row, table) } else { row.json(table) }
            );
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(written.and_then(|()| out.flush()))
}
