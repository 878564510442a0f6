//! The four tables of positions, and how rows enter and leave them.

use std::ops::ControlFlow;

use rusqlite::{Connection, Statement, ToSql};

use crate::{Kind, Measure, Place, Row};

/// A table of results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultTable {
    /// Each value, in the order in which the family first has it.
    DistinctValues,
    /// Each measure, ascending.
    Tally,
    /// The positions of the greatest measures, the best first.
    Top,
    /// The positions that were asked for, in the family's order.
    Found,
}

impl ResultTable {
    /// Every table.
    pub const ALL: [ResultTable; 4] =
        [ResultTable::DistinctValues, ResultTable::Tally, ResultTable::Top, ResultTable::Found];

    /// Its name in the file.
    pub fn name(self) -> &'static str {
        ["distinct_values", "tally", "top", "found"][self as usize]
    }

    /// Whether a row stands for all the positions that are alike.
    pub fn has_counts(self) -> bool {
        matches!(self, ResultTable::DistinctValues | ResultTable::Tally)
    }

    fn order(self) -> &'static str {
        match self {
            ResultTable::DistinctValues | ResultTable::Found => "item, part",
            ResultTable::Tally => "sort_key",
            ResultTable::Top => "sort_key DESC, item, part",
        }
    }

    /// Of two rows with one key the earlier stays, with the count of both.
    pub(super) fn inserter(self, connection: &Connection) -> rusqlite::Result<Inserter<'_>> {
        let earlier = |column| {
            format!(
                "{column} = iif((excluded.item, excluded.part) < (item, part), excluded.{column}, {column})"
            )
        };
        let key = ["value", "sort_key", "position", ""][self as usize];
        let columns = ["position", "value", "measure", "number", "sort_key", "item", "part"];
        let mut updates: Vec<String> =
            columns.into_iter().filter(|&column| column != key).map(earlier).collect();
        updates.extend(self.has_counts().then(|| "count = count + excluded.count".into()));
        let (name, count) = (self.name(), if self.has_counts() { ", ?" } else { "" });
        let sql = format!(
            "INSERT INTO {name} VALUES (?, ?, ?, ?, ?, ?, ?{count}) ON CONFLICT DO UPDATE SET {}",
            updates.join(", ")
        );
        connection.prepare(&sql).map(Inserter)
    }

    /// Gives `sink` the rows, in the table's order if they must be `sorted`.
    pub(super) fn read(
        self,
        connection: &Connection,
        sorted: bool,
        sink: &mut dyn FnMut(Row) -> ControlFlow<()>,
    ) -> rusqlite::Result<()> {
        let count = if self.has_counts() { "count" } else { "1" };
        let order = if sorted { format!("ORDER BY {}", self.order()) } else { String::new() };
        let sql = format!(
            "SELECT position, value, measure, sort_key, {count}, item, part FROM {} {order}",
            self.name()
        );
        let mut statement = connection.prepare(&sql)?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let measure = row.get::<_, Option<String>>(2)?.zip(row.get::<_, Option<Vec<u8>>>(3)?);
            let row = Row {
                position: row.get(0)?,
                value: row.get(1)?,
                measure: measure.map(|(text, key)| Measure { kind: Kind::of_key(&key), text }),
                count: natural(row, 4)?,
                place: Place { item: natural(row, 5)?, part: natural(row, 6)? },
            };
            if sink(row).is_break() {
                break;
            }
        }
        Ok(())
    }
}

pub(super) fn natural(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<u64> {
    let n: i64 = row.get(column)?;
    n.try_into().map_err(|_| rusqlite::Error::IntegralValueOutOfRange(column, n))
}

/// Drops all but the best `most` rows of the top.
pub(super) fn trim_top(connection: &Connection, most: u64) -> rusqlite::Result<()> {
    let order = ResultTable::Top.order();
    let sql = format!(
        "DELETE FROM top WHERE position IN (SELECT position FROM top ORDER BY {order} LIMIT -1 OFFSET ?)"
    );
    connection.execute(&sql, [most as i64]).map(drop)
}

pub(super) struct Inserter<'c>(Statement<'c>);

impl Inserter<'_> {
    /// Adds `row`, as standing for `count` positions.
    pub fn add(&mut self, row: &Row, count: u64) -> rusqlite::Result<()> {
        let measure = row.measure.as_ref();
        let number = measure.and_then(Measure::number).map(|x| x.to_f64().value());
        let (text, key) = (measure.map(|measure| &measure.text), measure.map(Measure::sort_key));
        let [item, part, count] = [row.place.item, row.place.part, count].map(|n| n as i64);
        let cells: [&dyn ToSql; 8] = [&row.position, &row.value, &text, &number, &key, &item, &part, &count];
        let columns = self.0.parameter_count();
        self.0.execute(&cells[..columns]).map(drop)
    }
}
