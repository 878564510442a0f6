//! Joining the files of jobs that shared a sweep.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use dashu_base::Gcd;

use super::file::Database;
use super::tables::trim_top;
use super::{ResultTable, Results, add_shard};
use crate::{Plan, Result, Row, refusal};

/// The results of all the `parts`, which must hold each shard of one sweep exactly once. They are written to the
/// new file `out` if there is one, which appears only when it is whole. With it comes a folder on the same file
/// system, which holds it until then.
pub fn merge(parts: &[PathBuf], out: Option<(&Path, &Path)>) -> Result<Results> {
    let plan = common_plan(parts)?;
    let Some((out, scratch)) = out else { return joined(parts, Database::temporary()?, &plan) };
    let name = out.display().to_string();
    if out.symlink_metadata().is_ok() {
        return Err(refusal(format!("{name} already exists")).with_help("give a new file to `--out`"));
    }
    let failed = |error| refusal(format!("cannot write {name}: {error}"));
    let draft = scratch.join("merged.db");
    drop(joined(parts, Database::open(&draft, name.clone(), true)?, &plan)?);
    std::fs::rename(draft, out).map_err(failed)?;
    Results::read(out)
}

/// Checks that the parts are of one sweep, and cover it exactly.
fn common_plan(parts: &[PathBuf]) -> Result<Plan> {
    let first = parts.first().ok_or_else(|| refusal("there are no files to merge"))?;
    let plan = Results::read(first)?.plan;
    let mut owners: Vec<Option<&Path>> = vec![None; plan.shards() as usize];
    // No file records the number of jobs, but it divides the gap between any two shards of one job.
    let mut jobs = 0;
    for path in parts {
        let part = Results::read(path)?;
        if let Some(difference) = part.plan.difference(&plan) {
            return Err(refusal(format!(
                "{} holds a different sweep from {}: {difference}",
                path.display(),
                first.display()
            )));
        }
        let (mut repeated, mut last) = (Vec::new(), None);
        part.each_shard(&mut |[shard, ..]| {
            if let Some(last) = last.replace(shard) {
                jobs = (shard - last).gcd(jobs);
            }
            repeated.extend(owners[shard as usize].replace(path).map(|earlier| (shard, earlier)));
            Ok(())
        })?;
        if let Some(&(_, earlier)) = repeated.first() {
            let shards: Vec<u64> =
                repeated.iter().filter(|pair| pair.1 == earlier).map(|pair| pair.0).collect();
            let message =
                format!("{} repeated, in {} and in {}", listed(&shards), earlier.display(), path.display());
            return Err(
                refusal(message).with_help("give one file for each `--shard i/n`, all with the same n")
            );
        }
    }
    let missing: Vec<u64> = (0..plan.shards()).filter(|&shard| owners[shard as usize].is_none()).collect();
    if !missing.is_empty() {
        let help = match jobs {
            0 | 1 => "finish each job, and give the file of every `--shard i/n`".into(),
            _ => {
                let wanting = BTreeSet::from_iter(missing.iter().map(|shard| shard % jobs + 1));
                let shares = wanting.into_iter().map(|job| format!("`--shard {job}/{jobs}`"));
                format!("if there are {jobs} jobs, add or finish {}", first_few(shares))
            }
        };
        return Err(
            refusal(format!("{} missing, of {} in all", listed(&missing), plan.shards())).with_help(help)
        );
    }
    Ok(plan)
}

/// The start of a sentence about some shards.
fn listed(shards: &[u64]) -> String {
    match shards {
        [only] => format!("shard {only} is"),
        _ => format!("{} shards ({}) are", shards.len(), first_few(shards.iter().map(u64::to_string))),
    }
}

fn first_few(mut items: impl Iterator<Item = String>) -> String {
    let shown = Vec::from_iter(items.by_ref().take(5)).join(", ");
    shown + if items.next().is_some() { ", ..." } else { "" }
}

fn joined(parts: &[PathBuf], database: Database, plan: &Plan) -> Result<Results> {
    let mut whole = Results::within(database, plan)?;
    let (database, connection) = (&whole.database, &whole.database.connection);
    let transaction = database.attempt(|_| connection.unchecked_transaction())?;
    for path in parts {
        let (part, mut shards) = (Results::read(path)?, Vec::new());
        part.each_shard(&mut |cells| {
            shards.push(cells);
            Ok(())
        })?;
        database.attempt(|_| shards.iter().try_for_each(|&cells| add_shard(connection, cells).map(drop)))?;
        for table in ResultTable::ALL {
            let (mut inserter, mut written) = (database.attempt(|_| table.inserter(connection))?, Ok(()));
            let mut copy = |row: Row| {
                written = inserter.add(&row, row.count);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            part.database.attempt(|source| table.read(source, false, &mut copy))?;
            database.attempt(|_| written)?;
        }
        database.attempt(|_| trim_top(connection, whole.top()))?;
    }
    database.attempt(|_| transaction.commit())?;
    whole.shards_reused = plan.shards();
    Ok(whole)
}
