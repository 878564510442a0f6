//! Work that is stopped, at any moment and by any limit, leaves later answers right.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::thread;
use std::time::Duration;

use dayzero_core::Limits;
use dayzero_host::Memory;
use dayzero_lang::{ErrorKind, Session, Style};

use crate::support::{run, session, try_run};

/// One for each thing that a session remembers.
const PROGRAMS: [&str; 14] = [
    "domineering(4, 6)",
    "amazons(\"x..|...|..o\")",
    "outcome(domineering(5, 6) + clobber(2, 4) + {1|-1})",
    "[cram(4, 7), chomp(6, 6)]",
    "snort(grid_graph(2, 5))",
    "tally([temperature(g + h) for g in day(3) for h in day(2)])",
    "tally([atomic_weight(g - h) for [g, h] in pairs(dicots_by_day(3))])",
    "[periodicity(octal(\"0.45\"), 5000), sum(nim_values(octal(\"0.6\"), 20000))]",
    "[misere_quotient(dawsons_kayles, 12).order, misere_outcome(cram(3, 5))]",
    "[fox_and_geese(4, 4), backsliding_toads_and_frogs(\"tt.f.f\"), upon + upon - over]",
    "stones(3, 4)",
    "row(60)",
    "fib(3000) % 1000",
    "hackenbush(\"0-1:l,1-2:e,2-0:r,2-3:l,3-4:r,4-1:e,3-5:l,5-0:e,5-6:r,6-2:l\")",
];

const DEFINITIONS: &str = r#"
    ruleset stones { rule Left: "xo" -> ".x"; rule Right: "ox" -> ".o"; start: "xo|ox" }
    ruleset row(n) { rule Left: row(a) + row(n - 1 - a) for a in 0..n - 1; rule Right: row(n - 2) if n > 1 }
    fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)
"#;

/// The gauge of memory, which matters only to a session that has a limit on it.
static RESIDENT: AtomicUsize = AtomicUsize::new(0);

/// Runs each program on one session with ever more allowed, until it ends.
fn ends_rightly(attempt: impl Fn(&mut Session, &str, f64) -> dayzero_lang::Result<String>) {
    let mut stops = 0;
    for program in PROGRAMS {
        let memory =
            Memory { gauge: || dayzero_core::MemoryUse::resident(RESIDENT.load(Relaxed)), release: || () };
        let limits = Limits { threads: 2, ..Limits::default() };
        let (unbroken, broken) = (&mut session(), &mut Session::new(limits, Style::default(), memory));
        run(unbroken, DEFINITIONS);
        run(broken, DEFINITIONS);
        let mut allowance = 1.0;
        let answer = loop {
            match attempt(broken, program, allowance) {
                Ok(answer) => break answer,
                Err(error) => {
                    assert!(matches!(error.kind, ErrorKind::Limit(_) | ErrorKind::Interrupted), "{error}")
                }
            }
            (allowance, stops) = (allowance * 1.2, stops + 1);
        };
        assert_eq!(answer, run(unbroken, program), "{program}");
    }
    assert!(stops > PROGRAMS.len());
}

/// Does `work`, and on another thread `stop` once the allowance is spent.
fn after<T>(allowance: f64, stop: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if ended.recv_timeout(Duration::from_secs_f64(allowance / 50_000.0)) == Err(Timeout) {
                stop();
            }
        });
        let _running = running;
        work()
    })
}

#[test]
fn after_interrupts() {
    ends_rightly(|session, program, allowance| {
        let interrupter = session.interrupter();
        let result = after(allowance, || interrupter.interrupt(), || try_run(session, program));
        interrupter.resume();
        result
    });
}

#[test]
fn after_limits_on_depth() {
    ends_rightly(|session, program, allowance| {
        session.limits.depth = allowance as u32;
        try_run(session, program)
    });
}

#[test]
fn after_limits_on_memory() {
    ends_rightly(|session, program, allowance| {
        session.limits.memory = Some(1 << 30);
        let result =
            after(allowance * allowance, || RESIDENT.store(2 << 30, Relaxed), || try_run(session, program));
        RESIDENT.store(0, Relaxed);
        result
    });
}
