//! Running shards on the cores of one machine.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use dayzero_core::Limit;
use dayzero_lang::ErrorKind;

use crate::{Error, Result, Results, Runner, ShardResult, refusal};

/// How often the clock is read, and progress reported, while no shard ends.
const TICK: Duration = Duration::from_millis(50);
/// The longest that a finished shard waits to be written.
const MOST_DELAY: Duration = Duration::from_secs(2);
/// The most bytes of results that wait. Rows that wait together are joined before they are written.
const MOST_WAITING: usize = 8 << 20;

/// Results are written several at a time, so that waiting for the disk takes a small share of the time.
struct Batch {
    shards: Vec<ShardResult>,
    bytes: usize,
    due: Instant,
}

impl Batch {
    fn write(&mut self, results: &mut Results) -> Result<()> {
        let started = Instant::now();
        let written = results.record(&std::mem::take(&mut self.shards));
        (self.bytes, self.due) = (0, Instant::now() + MOST_DELAY.min(20 * started.elapsed()));
        written.map(drop)
    }
}

/// Runs `shards` on the runner's threads and records them, telling `progress` how many are done. The runner's
/// limit on time is for all of them together. Whatever stops it, the shards that ended are recorded if they can
/// be, and of several errors it gives that of the earliest shard.
pub fn complete(
    runner: &Runner,
    results: &mut Results,
    shards: &[u64],
    progress: &mut dyn FnMut(u64),
) -> Result<()> {
    let (limits, started) = (runner.limits(), Instant::now());
    let threads = limits.threads.min(shards.len()).max(1);
    let most_waiting = limits.memory.map_or(MOST_WAITING, |memory| MOST_WAITING.min(memory / 64));
    let next = &AtomicUsize::new(0);
    let (sender, receiver) = mpsc::sync_channel(1);
    let work = |sender: mpsc::SyncSender<_>| {
        while let Some(&shard) = shards.get(next.fetch_add(1, Relaxed)) {
            let result = runner.run_on(shard, (limits.threads / threads).max(1));
            if result.is_err() {
                next.fetch_max(shards.len(), Relaxed);
            }
            if sender.send((shard, result)).is_err() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the rest do without.
        let spawn = |sender| thread::Builder::new().spawn_scoped(scope, move || work(sender)).is_ok();
        if std::iter::repeat_n(sender, threads).map(spawn).filter(|&has_started| has_started).count() == 0 {
            return Err(refusal("cannot start a thread"));
        }
        let mut batch = Batch { shards: Vec::new(), bytes: 0, due: started };
        let (mut done, mut failures, mut halt) = (0, Vec::new(), None::<Error>);
        loop {
            match receiver.recv_timeout(TICK) {
                Ok((_, Ok(result))) => {
                    batch.bytes += result.bytes();
                    batch.shards.push(result);
                    done += 1;
                }
                Ok((shard, Err(error))) => failures.push((shard, error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            progress(done);
            if halt.is_none() {
                let is_due = batch.bytes > most_waiting || Instant::now() >= batch.due;
                let late = limits.time.filter(|&time| started.elapsed() > time && done < shards.len() as u64);
                halt = is_due.then(|| batch.write(results)).and_then(Result::err);
                halt = halt.or(late.map(|time| dayzero_core::Error::from(Limit::Time(time)).into()));
                halt.iter().for_each(|_| runner.interrupter().interrupt());
            }
        }
        let written = batch.write(results);
        if let Some(error) = halt {
            runner.interrupter().resume();
            return Err(error);
        }
        let first =
            failures.into_iter().min_by_key(|(shard, error)| (error.kind == ErrorKind::Interrupted, *shard));
        written.and(first.map_or(Ok(()), |(_, error)| Err(error)))
    })
}
