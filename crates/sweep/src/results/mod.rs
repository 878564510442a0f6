//! The file of results. A shard's number and all that it adds are written in one transaction, so after any crash
//! the file holds each shard wholly or not at all.

mod file;
mod merge;
mod tables;

use std::ops::ControlFlow;
use std::path::Path;

use hashbrown::HashMap;
use rusqlite::Connection;
use serde::Serialize;

use self::file::Database;
pub use self::merge::merge;
pub use self::tables::ResultTable;
use self::tables::{natural, trim_top};
use crate::{Plan, Result, Row, ShardResult, refusal};

/// The results of a sweep, so far.
pub struct Results {
    database: Database,
    plan: Plan,
    shards_reused: u64,
}

/// The counts of a sweep, so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// Positions examined.
    pub positions: u64,
    /// Those of them that the tables are made from.
    pub kept: u64,
    /// The values among those kept.
    pub distinct_values: u64,
    /// Shards in the whole sweep.
    pub shards: u64,
    /// Shards recorded.
    pub shards_done: u64,
    /// Shards that were recorded before the file was opened.
    pub shards_reused: u64,
}

impl Results {
    /// Opens the file of this sweep to add to it, or starts it; with no path, a temporary one. A file that holds
    /// anything else, or is in use, is refused and left as it is.
    pub fn open(path: Option<&Path>, plan: &Plan) -> Result<Results> {
        let open = |path: &Path| Database::open(path, path.display().to_string(), true);
        Results::within(path.map_or_else(Database::temporary, open)?, plan)
    }

    fn within(database: Database, plan: &Plan) -> Result<Results> {
        match database.plan()?.map(|held| held.difference(plan)) {
            None => database.create(plan)?,
            Some(None) => {}
            Some(Some(difference)) => {
                let message = format!("{} holds a different sweep: {difference}", database.name);
                return Err(refusal(message).with_help("give another file to `--out`"));
            }
        }
        database.attempt(|connection| connection.execute_batch("COMMIT"))?;
        Results::new(database, plan.clone())
    }

    /// Opens a file to read it.
    pub fn read(path: &Path) -> Result<Results> {
        let database = Database::open(path, path.display().to_string(), false)?;
        let plan = database.plan()?.ok_or_else(|| refusal(format!("{} is empty", database.name)))?;
        Results::new(database, plan)
    }

    fn new(database: Database, plan: Plan) -> Result<Results> {
        Ok(Results { shards_reused: database.count("SELECT count(*) FROM shards")?, database, plan })
    }

    /// Which sweep this is, and how it is cut.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Each recorded shard, with its positions and those kept.
    fn each_shard(&self, sink: &mut dyn FnMut([u64; 3]) -> rusqlite::Result<()>) -> Result<()> {
        self.database.attempt(|connection| {
            let mut statement =
                connection.prepare("SELECT shard, positions, kept FROM shards ORDER BY shard")?;
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                let shard = natural(row, 0)?;
                if shard >= self.plan.shards() {
                    return Err(rusqlite::Error::IntegralValueOutOfRange(0, shard as i64));
                }
                sink([shard, natural(row, 1)?, natural(row, 2)?])?;
            }
            Ok(())
        })
    }

    /// The shards that have not been recorded, ascending.
    pub fn missing(&self) -> Result<Vec<u64>> {
        let (mut missing, mut next) = (Vec::new(), 0);
        self.each_shard(&mut |[shard, ..]| {
            missing.extend(next..shard);
            next = shard + 1;
            Ok(())
        })?;
        missing.extend(next..self.plan.shards());
        Ok(missing)
    }

    /// Adds these results, all or none, and says how many were new. A shard that is already there is passed over.
    pub fn record(&mut self, results: &[ShardResult]) -> Result<usize> {
        if results.is_empty() {
            return Ok(0);
        }
        let fingerprint = self.plan.fingerprint();
        if let Some(stray) =
            results.iter().find(|result| result.sweep != fingerprint || result.shard >= self.plan.shards())
        {
            return Err(refusal(format!("the result of shard {} is from a different sweep", stray.shard)));
        }
        self.database.attempt(|connection| {
            let transaction = connection.unchecked_transaction()?;
            let mut new = Vec::new();
            for result in results {
                if add_shard(connection, [result.shard, result.positions, result.kept])? {
                    new.push(result);
                }
            }
            for table in ResultTable::ALL {
                let mut inserter = table.inserter(connection)?;
                let rows = new.iter().flat_map(|result| &result.tables[table as usize]);
                combined(table, rows).into_iter().try_for_each(|(row, count)| inserter.add(row, count))?;
            }
            trim_top(connection, self.top())?;
            transaction.commit().map(|()| new.len())
        })
    }

    fn top(&self) -> u64 {
        self.plan.fields()["top"].as_u64().unwrap_or(0)
    }

    /// Whether the sweep was asked to fill `table`.
    pub fn has(&self, table: ResultTable) -> bool {
        let fields = self.plan.fields();
        match table {
            ResultTable::DistinctValues => true,
            ResultTable::Tally => fields["tally"] == true,
            ResultTable::Top => self.top() > 0,
            ResultTable::Found => {
                fields["find"].is_string()
                    || (fields["where"].is_string()
                        && !self.has(ResultTable::Tally)
                        && !self.has(ResultTable::Top))
            }
        }
    }

    /// The counts.
    pub fn summary(&self) -> Result<Summary> {
        let total = |of: &str| self.database.count(&format!("SELECT coalesce(sum({of}), 0) FROM shards"));
        Ok(Summary {
            positions: total("positions")?,
            kept: total("kept")?,
            distinct_values: self.len(ResultTable::DistinctValues)?,
            shards: self.plan.shards(),
            shards_done: total("1")?,
            shards_reused: self.shards_reused,
        })
    }

    /// How many rows `table` has.
    pub fn len(&self, table: ResultTable) -> Result<u64> {
        self.database.count(&format!("SELECT count(*) FROM {}", table.name()))
    }

    /// Gives `sink` the rows of `table` in order, one at a time, since they may not fit in memory.
    pub fn rows(&self, table: ResultTable, sink: &mut dyn FnMut(Row) -> ControlFlow<()>) -> Result<()> {
        self.database.attempt(|connection| table.read(connection, true, sink))
    }
}

/// Whether the shard was new.
fn add_shard(connection: &Connection, cells: [u64; 3]) -> rusqlite::Result<bool> {
    let sql = "INSERT INTO shards VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
    Ok(connection.execute(sql, cells.map(|n| n as i64))? == 1)
}

/// The rows with their counts. Those that the table would join are joined here, which is quicker.
fn combined<'a>(table: ResultTable, rows: impl Iterator<Item = &'a Row>) -> Vec<(&'a Row, u64)> {
    if !table.has_counts() {
        return rows.map(|row| (row, 1)).collect();
    }
    let mut alike: HashMap<_, (&Row, u64)> = HashMap::new();
    for row in rows {
        let key = if table == ResultTable::Tally { ("", row.measure.as_ref()) } else { (&*row.value, None) };
        let (first, count) = alike.entry(key).or_insert((row, 0));
        *count += row.count;
        *first = std::cmp::min_by_key(*first, row, |row| row.place);
    }
    // In the order of the keys, each page of the table is read once.
    let mut alike: Vec<_> = alike.into_values().collect();
    alike.sort_unstable_by_key(|(row, _)| &*row.value);
    alike
}
