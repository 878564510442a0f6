//! Very long lines of play, and searches that are cut short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use dayzero_core::{Limit, Limits, Player, Store, Task, Value, Worker};
use dayzero_games::{Domineering, Grid};
use dayzero_host::Watchdog;
use dayzero_solve::{Ruleset, form, value};

use crate::support::*;

/// A heap from which either player takes one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown;

impl Ruleset for Countdown {
    type Position = u32;

    fn moves(&self, heap: &u32, _: Player) -> impl IntoIterator<Item = u32> {
        heap.checked_sub(1)
    }
}

#[test]
fn a_long_line_of_play() {
    for threads in [1, 2] {
        with_threads(threads, |w| assert_eq!(value(w, &Countdown, &200_001), Ok(Value::STAR)));
    }
    with_threads(1, |w| assert_eq!(form(Countdown, 50_000).depth(w), Ok(50_000.into())));
}

static COMPARISONS: AtomicU64 = AtomicU64::new(0);

/// A position that counts how often it is compared.
#[derive(Clone, Debug, Eq, Hash)]
#[allow(clippy::derived_hash_with_manual_eq, reason = "the equality is the derived one")]
struct Counted(u32);

impl PartialEq for Counted {
    fn eq(&self, other: &Counted) -> bool {
        COMPARISONS.fetch_add(1, Relaxed);
        self.0 == other.0
    }
}

/// A game in which Left can move for ever.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Endless;

impl Ruleset for Endless {
    type Position = Counted;

    fn moves(&self, position: &Counted, player: Player) -> impl IntoIterator<Item = Counted> {
        (player == Player::Left).then_some(Counted(position.0 + 1))
    }
}

/// The second search finds every position started, and must not scan its whole line at each.
#[test]
fn an_endless_line_reaches_the_depth_limit_every_time() {
    let (store, task) = (Store::default(), Task::unwatched(Limits { depth: 20_000, ..Limits::default() }));
    for _ in 0..2 {
        assert_eq!(
            value(&mut Worker::new(&store, &task), &Endless, &Counted(0)),
            Err(Limit::Depth(20_000).into())
        );
    }
    assert!(COMPARISONS.load(Relaxed) < 1_000_000);
}

#[test]
fn a_search_that_runs_out_of_time_leaves_its_table_right() {
    let (watchdog, time) = (Watchdog::new(Default::default), Duration::from_millis(100));
    for (threads, side) in [(1, 8), (4, 8), (2, 12)] {
        let task = watchdog.start(Limits { time: Some(time), threads, ..Limits::default() });
        with_threads(threads, |w| {
            let result =
                value(&mut Worker::new(w.store(), &task), &Domineering, &Grid::full(side, side).unwrap());
            assert_eq!(result, Err(Limit::Time(time).into()));
            assert_eq!(rectangle(w, 3, 8), "{-1/2|-3||-13/4|-11/2}");
        });
    }
}

#[test]
fn a_search_resumes_after_the_depth_limit() {
    with_threads(1, |w| {
        let task = Task::unwatched(Limits { depth: 6, ..Limits::default() });
        let result = value(&mut Worker::new(w.store(), &task), &Domineering, &Grid::full(5, 5).unwrap());
        assert_eq!(result, Err(Limit::Depth(6).into()));
        assert_eq!(rectangle(w, 5, 5), "0");
    });
}
