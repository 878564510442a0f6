//! A worker: a process that answers one page's requests, the latest first and only.
//!
//! It reads JSON objects, one to a line: its settings, and then requests. Each request has an `id`, an `op` and
//! the `definitions` to work under, and stops the one before it. It writes events that bear the `id`, of which the
//! last is `done`. A line that is only a number is its resident memory, for the server.

mod board;
mod job;
mod moves;
mod sheet;
mod show;

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{process, thread};

use dayzero_core::{Limit, Limits};
use dayzero_host::{Interrupter, Memory};
use dayzero_lang::{ErrorKind, Session, Style};
use parking_lot::{Condvar, Mutex};
use serde_json::{Value as Json, json};

use self::job::{Job, WorkerSession};

/// The variable in the environment that makes `dayzero serve` a worker.
pub const MARK: &str = "DAYZERO_EXPLORER_WORKER";

/// Unless `--time-limit` says: the time for what was typed into the worksheet, and for what a board starts
/// by itself, perhaps on opening a stranger's address.
const WORKSHEET_TIME: Duration = Duration::from_secs(10 * 60);
const BOARD_TIME: Duration = Duration::from_secs(60);

/// The time between reports of progress.
const TICK: Duration = Duration::from_millis(100);
/// Work that has not stopped this long after it was told to ends with the process.
const GRACE: Duration = Duration::from_secs(5);

/// What a worker is told first. It may have half of the memory, so that no one tab can leave the others none.
pub fn settings(limits: Limits, scripts: &[String]) -> String {
    let (seconds, memory) =
        (limits.time.map(|time| time.as_secs_f64()), limits.memory.map(|bytes| bytes / 2));
    json!({"seconds": seconds, "memory": memory, "threads": limits.threads, "scripts": scripts}).to_string()
}

#[derive(Default)]
struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: Option<Json>,
    running: Option<Running>,
}

struct Running {
    id: Json,
    started: Instant,
    time: Duration,
    /// When it was told to stop.
    stopped: Option<Instant>,
}

/// If the server started this process as a worker, works until the server hangs up, and ends the process.
pub fn work_if_worker(memory: Memory) {
    if std::env::var_os(MARK).is_none() {
        return;
    }
    let settings = receive();
    let size = |name| settings[name].as_u64().map(|n| n as usize);
    let limits =
        Limits { memory: size("memory"), threads: size("threads").unwrap_or(1), ..Limits::default() };
    let session = Session::new(limits, Style::default(), memory);
    let (inbox, interrupter) = (Inbox::default(), session.interrupter());
    let mut state = WorkerSession::new(session, strings(&settings["scripts"]), memory);
    let inbox = Arc::new(inbox);
    let (listening, watching) = ((inbox.clone(), interrupter.clone()), (inbox.clone(), interrupter.clone()));
    thread::spawn(move || listening.0.listen(&listening.1));
    thread::spawn(move || watching.0.watch(&watching.1, memory));
    let time = settings["seconds"].as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    loop {
        let request = inbox.next(&interrupter, time);
        let job = Job(&request);
        job.say(json!({"started": true}));
        let result = state.answer(job);
        let Running { started, time, .. } = inbox.state.lock().running.take().expect("it was running");
        let error = result.err().map(|error| match error.kind {
            ErrorKind::Interrupted if started.elapsed() > time => {
                dayzero_core::Error::from(Limit::Time(time)).into()
            }
            _ => error,
        });
        job.say(json!({"done": true, "error": error.map(|error| show::error(&error, request["source"].as_str()))}));
        state.tidy();
        send(&memory.resident().into());
    }
}

impl Inbox {
    /// Waits for a request, and starts its clock.
    fn next(&self, interrupter: &Interrupter, time: Option<Duration>) -> Json {
        let mut state = self.state.lock();
        self.changed.wait_while(&mut state, |state| state.waiting.is_none());
        let request = state.waiting.take().unwrap_or_default();
        let is_typed = matches!(request["op"].as_str(), Some("run" | "export"));
        let time = time.unwrap_or(if is_typed { WORKSHEET_TIME } else { BOARD_TIME });
        state.running =
            Some(Running { id: request["id"].clone(), started: Instant::now(), time, stopped: None });
        interrupter.resume();
        self.changed.notify_all();
        request
    }

    fn listen(&self, interrupter: &Interrupter) {
        loop {
            let request = receive();
            let mut state = self.state.lock();
            state.waiting = Some(request);
            if let Some(running) = &mut state.running {
                running.stop(interrupter);
            }
            self.changed.notify_all();
        }
    }

    /// Reports progress, and holds a request to its time however many statements it has.
    fn watch(&self, interrupter: &Interrupter, memory: Memory) {
        loop {
            self.changed.wait_while(&mut self.state.lock(), |state| state.running.is_none());
            thread::sleep(TICK);
            let mut state = self.state.lock();
            let Some(running) = &mut state.running else { continue };
            if running.started.elapsed() > running.time {
                running.stop(interrupter);
            }
            if running.stopped.is_some_and(|stopped| stopped.elapsed() > GRACE) {
                process::exit(3);
            }
            let (progress, bytes) = (interrupter.progress(), memory.resident());
            let event = json!({"id": running.id, "progress": {
                "seconds": running.started.elapsed().as_secs(),
                "bytes": bytes,
                "positions": progress.map_or(0, |progress| progress.positions),
                "items": progress.and_then(|progress| progress.items),
            }});
            drop(state);
            send(&bytes.into());
            send(&event);
        }
    }
}

impl Running {
    fn stop(&mut self, interrupter: &Interrupter) {
        self.stopped.get_or_insert_with(Instant::now);
        interrupter.interrupt();
    }
}

/// The next message. One that is no JSON counts as empty.
fn receive() -> Json {
    let mut line = String::new();
    match io::stdin().read_line(&mut line) {
        Ok(1..) => serde_json::from_str(&line).unwrap_or_default(),
        _ => process::exit(0),
    }
}

fn send(message: &Json) {
    if io::stdout().lock().write_all(format!("{message}\n").as_bytes()).is_err() {
        process::exit(0);
    }
}

fn strings(list: &Json) -> Vec<String> {
    list.as_array().into_iter().flatten().filter_map(Json::as_str).map(String::from).collect()
}
