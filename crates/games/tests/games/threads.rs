//! Searches on several threads.

use std::collections::HashSet;
use std::sync::{Condvar, LazyLock, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use dayzero_core::{Player, Result, Value, Worker};
use dayzero_solve::{Ruleset, value};

use crate::support::*;

#[test]
fn the_text_of_a_value_does_not_depend_on_the_threads() {
    for (rows, columns) in [(4, 6), (3, 9), (2, 18)] {
        let [one, two, four] =
            [1, 2, 4].map(|threads| with_threads(threads, |w| rectangle(w, rows, columns)));
        assert!(one == two && one == four, "{rows} by {columns}");
    }
}

/// The threads that have worked on [`Fan`].
static SEEN: LazyLock<(Mutex<HashSet<ThreadId>>, Condvar)> = LazyLock::new(Default::default);

/// Left moves from 0 to any of many ends. The last of them holds up the search until a second thread joins.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fan;

impl Ruleset for Fan {
    type Position = u32;

    fn moves(&self, &position: &u32, player: Player) -> impl IntoIterator<Item = u32> {
        let (seen, joined) = &*SEEN;
        let mut seen = seen.lock().unwrap();
        seen.insert(thread::current().id());
        joined.notify_all();
        if position == 2000 {
            drop(joined.wait_timeout_while(seen, Duration::from_secs(20), |seen| seen.len() < 2));
        }
        (1..=2000).filter(move |_| position == 0 && player == Player::Left)
    }
}

/// Hands its position to another search, as Domineering hands a region to a bitboard.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Delegate;

impl Ruleset for Delegate {
    type Position = ();

    fn moves(&self, (): &(), _: Player) -> impl IntoIterator<Item = ()> {
        None
    }

    fn shortcut(&self, worker: &mut Worker<'_>, (): &()) -> Result<Option<Value>> {
        value(worker, &Fan, &0).map(Some)
    }
}

#[test]
fn a_search_inside_a_shortcut_gets_the_threads() {
    with_threads(2, |w| {
        assert_eq!(value(w, &Delegate, &()).unwrap().as_small_integer(), Some(1));
        assert_eq!(w.with_threads(|_, threads| threads), 2);
    });
    assert_eq!(SEEN.0.lock().unwrap().len(), 2);
}
