//! Limits and interruption end a calculation from inside the kernel, and leave the store usable.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dayzero_core::{Cause, Error, Limit, Limits, Store, Task, Value, Worker};
use dayzero_host::Watchdog;

use crate::deep::chain;
use crate::support::*;

/// Adds up the values of day 3, which would never finish, and checks the store afterwards.
fn endless(task: &Task) -> Error {
    let store = Store::default();
    let w = &mut worker_on(&store);
    let (day, sum) = (w.day(3).unwrap(), read(w, "{3|2||1|0}"));
    let limited = &mut Worker::new(&store, task);
    let error = day.iter().rev().cycle().try_fold(sum, |sum, &g| limited.add(sum, g)).unwrap_err();
    for &g in day.iter().rev().take(20) {
        let total = w.add(sum, g).unwrap();
        assert!(tree(w, total).equals(tree(w, sum) + tree(w, g)));
    }
    error
}

#[test]
fn time() {
    let (watchdog, time) = (Watchdog::new(Default::default), Duration::from_millis(100));
    let error = endless(&watchdog.start(Limits { time: Some(time), ..Limits::default() }));
    assert_eq!(error, Limit::Time(time).into());
    assert_eq!(error.to_string(), "the time limit of 100ms was reached");
}

#[test]
fn memory() {
    static READINGS: AtomicUsize = AtomicUsize::new(0);
    let watchdog = Watchdog::new(|| dayzero_core::MemoryUse::resident(READINGS.fetch_add(1, Relaxed) << 25));
    let task = watchdog.start(Limits { memory: Some(1 << 30), ..Limits::default() });
    assert_eq!(endless(&task), Limit::Memory(1 << 30).into());
}

#[test]
fn a_large_allocation_is_refused_beforehand() {
    let watchdog = Watchdog::new(|| dayzero_core::MemoryUse::resident(100 << 20));
    let task = watchdog.start(Limits { memory: Some(128 << 20), ..Limits::default() });
    assert_eq!(task.reserve(20 << 20), Ok(()));
    assert_eq!(task.reserve(usize::MAX), Err(Limit::Memory(128 << 20).into()));
}

#[test]
fn interruption_lasts_until_resumed() {
    let watchdog = Watchdog::new(Default::default);
    let (task, interrupter) = (watchdog.start(Limits::default()), watchdog.interrupter());
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(100));
            interrupter.interrupt();
        });
        assert_eq!(endless(&task).cause(), &Cause::Interrupted);
    });
    assert!(watchdog.start(Limits::default()).check().is_err());
    interrupter.resume();
    assert!(watchdog.start(Limits::default()).check().is_ok());
}

#[test]
fn long_arithmetic_is_abandoned() {
    let (store, task) = (Store::default(), task(Limits::default()));
    let w = Worker::new(&store, task);
    assert_eq!(w.arithmetic(1 << 20, || 7), Ok(7));
    let (_sender, never) = mpsc::channel::<()>();
    let result = w.arithmetic(1 << 20, move || {
        task.stop(Cause::Interrupted.into());
        never.recv()
    });
    assert_eq!(result, Err(Cause::Interrupted.into()));
}

#[test]
fn depth() {
    for depth in [0, 1, 16, 50] {
        let w = &mut worker();
        let (g, h) = (chain(w, 200, -1), chain(w, 200, -2));
        let limited = &mut Worker::new(w.store(), task(Limits { depth, ..Limits::default() }));
        let error = Some(Limit::Depth(depth).into());
        assert_eq!(limited.negate(g).err(), error);
        assert_eq!(limited.birthday(g).err(), error);
        assert_eq!(limited.le(h, g).err(), error);
        assert_eq!(limited.add(g, Value::STAR).err(), error);
        // The count is back where it began, and exact.
        let shallow = chain(w, depth as usize, -3);
        assert!(limited.negate(shallow).is_ok());
        assert_eq!(w.le(h, g), Ok(true));
    }
}
