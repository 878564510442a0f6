//! The summary of a sweep, as text or as JSON. Its tables may be larger than memory, so it is written as it is read.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use dayzero_core::{Limits, Notation};
use dayzero_lang::{Output, Result, Session, Style};
use dayzero_sweep::{Kind, ResultTable, Results, Row, Summary};

use crate::options::Options;

/// The most rows of a tally or of finds that a terminal is shown, and the most characters of one cell.
const TERMINAL_ROWS: usize = 50;
const TERMINAL_CELL: usize = 200;

const TABLES: [ResultTable; 3] = [ResultTable::Top, ResultTable::Tally, ResultTable::Found];

struct Writer<'a> {
    results: &'a Results,
    out: &'a mut dyn Write,
    /// After a failure nothing more is written.
    written: io::Result<()>,
    /// Files hold ASCII, which this reads and writes again in another notation.
    translator: Option<Session>,
}

/// The inner error is one of writing.
pub fn write(results: &Results, options: &Options, out: &mut dyn Write) -> Result<io::Result<()>> {
    let style = Style { notation: options.notation.into(), ..Style::default() };
    let translator = (style.notation != Notation::Ascii)
        .then(|| Session::new(Limits::default(), style, dayzero_host::MEMORY));
    let mut writer = Writer { results, out, written: Ok(()), translator };
    match options.json {
        true => writer.json(results.summary()?)?,
        false => writer.text(results.summary()?, io::stdout().is_terminal())?,
    }
    Ok(writer.written.and_then(|()| out.flush()))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written = self.out.write_all(text.as_bytes());
        }
    }

    fn translated(&mut self, text: &str) -> Option<String> {
        let mut translation = None;
        let session = self.translator.as_mut().filter(|_| !text.starts_with('"'))?;
        let result = session.run(text.into(), &mut |output| {
            if let Output::Result(text) = output {
                translation = Some(text);
            }
            ControlFlow::Continue(())
        });
        result.ok().and(translation)
    }

    /// Gives `show` the first `most` rows, with their numbers.
    fn each(
        &mut self,
        table: ResultTable,
        most: usize,
        show: &mut dyn FnMut(&mut Self, usize, Row),
    ) -> Result<()> {
        let mut number = 0;
        self.results.rows(table, &mut |mut row| {
            row.value = self.translated(&row.value).map_or(row.value, Into::into);
            if let Some(measure) = row.measure.as_mut().filter(|measure| measure.kind != Kind::String)
                && let Some(text) = self.translated(&measure.text)
            {
                measure.text = text;
            }
            show(self, number, row);
            number += 1;
            if self.written.is_ok() && number < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
    }

    fn json(&mut self, summary: Summary) -> Result<()> {
        let counts = serde_json::to_string(&summary).expect("it is plain data");
        self.put(&format!(r#"{{"type":"sweep",{}"#, counts.trim_matches(['{', '}'])));
        for table in TABLES {
            self.put(&format!(r#","{}":["#, table.name()));
            self.each(table, usize::MAX, &mut |this, number, row| {
                this.put(if number == 0 { "" } else { "," });
                this.put(&row.json(table));
            })?;
            self.put("]");
        }
        self.put("}\n");
        Ok(())
    }

    fn text(&mut self, summary: Summary, is_terminal: bool) -> Result<()> {
        let Summary { positions, kept, distinct_values, shards, shards_done, .. } = summary;
        let counts = [
            Some(counted(positions, "position")),
            (kept != positions).then(|| format!("{kept} kept")),
            Some(counted(distinct_values, "distinct value")),
            (shards_done < shards).then(|| format!("in {shards_done} of {shards} shards")),
        ];
        self.put(&(counts.into_iter().flatten().collect::<Vec<_>>().join(", ") + "\n"));
        let results = self.results;
        TABLES
            .into_iter()
            .filter(|&table| results.has(table))
            .try_for_each(|table| self.table(table, is_terminal))
    }

    /// With tabs between the columns, or on a terminal aligned and cut short.
    fn table(&mut self, table: ResultTable, is_terminal: bool) -> Result<()> {
        let len = self.results.len(table)?;
        self.put(&format!(
            "\n{}: {}\n",
            table.name(),
            counted(len, if table == ResultTable::Tally { "measure" } else { "position" })
        ));
        let most = if is_terminal && table != ResultTable::Top { TERMINAL_ROWS } else { usize::MAX };
        let mut held: Vec<Vec<String>> = Vec::new();
        self.each(table, most, &mut |this, number, row| {
            let mut cells = Vec::from_iter(row.measure.map(|measure| ("measure", measure.text)));
            cells.extend(match table {
                ResultTable::Tally => [("count", row.count.to_string()), ("first", row.position)],
                _ => [("position", row.position), ("value", row.value.to_string())],
            });
            let header: Option<Vec<String>> =
                (number == 0).then(|| cells.iter().map(|cell| cell.0.into()).collect());
            for line in
                header.into_iter().chain([cells.iter().map(|cell| shown(&cell.1, is_terminal)).collect()])
            {
                if is_terminal { held.push(line) } else { this.put(&(line.join("\t") + "\n")) }
            }
        })?;
        let width = |column: usize| held.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..held.first().map_or(0, Vec::len)).map(width).collect();
        for line in &held {
            let padded: String =
                line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
            self.put(&format!("{}\n", padded.trim_end()));
        }
        if len > most as u64 {
            self.put(&format!(
                "and {} more; send the output to a file or a pipe to get them all\n",
                len - most as u64
            ));
        }
        Ok(())
    }
}

/// A cell that keeps to its line and its column.
fn shown(text: &str, is_terminal: bool) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let text: String =
        if text.contains(char::is_control) { text.chars().map(escaped).collect() } else { text.into() };
    match text.char_indices().nth(TERMINAL_CELL).filter(|_| is_terminal) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}
