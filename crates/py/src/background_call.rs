//! Working without the GIL, while the calling thread stays free for Python.
//!
//! Python runs its signal handlers only on its main thread. So long work goes to a helper, and the calling thread
//! waits for it: meanwhile it answers signals, shows progress, and runs whatever Python code the work needs. Starting a
//! helper costs more than most calls, so each is first tried on the spot, until it proves long or needs Python.
//! The store keeps what that try has found.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{panic, ptr, thread};

use dayzero_core::{Cause, Limits, Store, Task, Worker};
use dayzero_lang::{ErrorKind, Result};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::store_registry::{self, lock};

/// How long the first try may take, and how often signals are looked for.
const PATIENCE: Duration = Duration::from_millis(20);
/// When progress is first shown, and how often after that.
const FIRST_REPORT: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(200);

enum Message {
    Run(Box<dyn FnOnce(Python<'_>) + Send>),
    Done,
}

/// The way from a task's workers to the calling thread.
pub struct CallerLink {
    pub task: Arc<Task>,
    /// The store of the call, which a worker may have left for one of its own.
    pub store: Arc<Store>,
    messages: Sender<Message>,
    raised: Mutex<Vec<PyErr>>,
}

static LINKS: Mutex<Vec<Arc<CallerLink>>> = Mutex::new(Vec::new());
static CALLS: AtomicUsize = AtomicUsize::new(0);

/// Whether any thread is in a call.
pub fn is_busy() -> bool {
    CALLS.load(Relaxed) > 0
}

/// Runs when dropped, even by a panic.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Does `work` on the current store. It may be started twice.
pub fn run<T: Send>(
    py: Python<'_>,
    limits: Limits,
    progress: Option<&Py<PyAny>>,
    work: &(dyn Fn(&mut Worker<'_>) -> Result<T> + Sync),
) -> PyResult<(T, Arc<Store>)> {
    CALLS.fetch_add(1, Relaxed);
    let _busy = Finally(|| _ = CALLS.fetch_sub(1, Relaxed));
    let (store, watchdog) = (store_registry::store(), store_registry::watchdog());
    let first_try = py.detach(|| {
        let time = Some(limits.time.map_or(PATIENCE, |time| time.min(PATIENCE)));
        let task = watchdog.start(Limits { time, ..limits });
        let result = work(&mut Worker::new(&store, &task));
        task.check().is_ok().then(|| (result, task.take_notes()))
    });
    if let Some((result, notes)) = first_try {
        warn(py, notes)?;
        return result.map(|result| (result, store)).map_err(|error| exception(py, &error));
    }

    let (task, (messages, inbox)) = (watchdog.start(limits), mpsc::channel());
    let link = Arc::new(CallerLink { task, store, messages: messages.clone(), raised: Mutex::default() });
    lock(&LINKS).push(link.clone());
    let _listed = Finally(|| lock(&LINKS).retain(|other| !Arc::ptr_eq(other, &link)));
    let CallerLink { task, store, raised, .. } = &*link;
    let watch = Watch {
        stop: &|| task.stop(Cause::Interrupted.into()),
        progress,
        counts: &|| {
            let now = task.progress();
            (now.positions, now.items)
        },
    };
    let result = watch.run_in_background(py, messages, inbox, || work(&mut Worker::new(store, task)))?;
    warn(py, task.take_notes())?;
    let mut raised = std::mem::take(&mut *lock(raised));
    if let Some(exit) = raised.iter().position(|error| !error.is_instance_of::<PyException>(py)) {
        return Err(raised.swap_remove(exit));
    }
    result.map(|result| (result, store.clone())).map_err(|error| match error.kind {
        ErrorKind::Host(number) if number < raised.len() => raised.swap_remove(number),
        _ => exception(py, &error),
    })
}

/// Gives each note as a warning.
fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    notes
        .into_iter()
        .try_for_each(|note| py.import("dayzero._errors")?.call_method1("warn", (note,)).map(drop))
}

/// What the calling thread needs to know of the work that it waits for.
pub struct Watch<'a> {
    pub stop: &'a dyn Fn(),
    /// Is called with the seconds, the resident bytes and the `counts`; and at the end with nothing.
    pub progress: Option<&'a Py<PyAny>>,
    /// The positions solved, and the items done and in all.
    pub counts: &'a dyn Fn() -> (u64, Option<(u64, u64)>),
}

impl Watch<'_> {
    /// Does `work`, which needs no Python, on a helper.
    pub fn over<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (messages, inbox) = mpsc::channel();
        self.run_in_background(py, messages, inbox, work)
    }

    fn run_in_background<T: Send>(
        &self,
        py: Python<'_>,
        messages: Sender<Message>,
        inbox: Receiver<Message>,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, move || {
                let _done = Finally(|| _ = messages.send(Message::Done));
                work()
            })?;
            // The inbox goes with this call, so a worker that waits for an answer is then let go.
            let served = self.serve(py, inbox).inspect_err(|_| (self.stop)());
            let result = py.detach(|| helper.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
            served.map(|()| result)
        })
    }

    fn serve(&self, py: Python<'_>, mut inbox: Receiver<Message>) -> PyResult<()> {
        let (started, mut due) = (Instant::now(), FIRST_REPORT);
        let mut serve = || loop {
            let inbox = &mut inbox;
            match py.detach(move || inbox.recv_timeout(PATIENCE)) {
                Ok(Message::Done) => return Ok(()),
                Ok(Message::Run(request)) => request(py),
                Err(_) => {}
            }
            py.check_signals()?;
            if let Some(progress) = self.progress.filter(|_| started.elapsed() > due) {
                let (elapsed, (positions, items)) = (started.elapsed(), (self.counts)());
                due = elapsed + REFRESH;
                let memory = dayzero_host::MEMORY.resident();
                progress.call1(py, (elapsed.as_secs_f64(), memory, positions, items))?;
            }
        };
        let served: PyResult<()> = serve();
        let ended = self.progress.filter(|_| due > FIRST_REPORT).map(|progress| progress.call0(py));
        served.and(ended.transpose().map(drop))
    }
}

impl CallerLink {
    /// The link of this worker's task. A first try has none, and ends here.
    pub fn of(worker: &Worker<'_>) -> dayzero_core::Result<Arc<CallerLink>> {
        let link = lock(&LINKS).iter().find(|link| ptr::eq(&*link.task, worker.task())).cloned();
        link.ok_or_else(|| {
            worker.task().stop(Cause::Interrupted.into());
            Cause::Interrupted.into()
        })
    }

    /// Has the calling thread run `request`, and waits for the answer.
    pub fn ask<T: Send + 'static>(
        &self,
        request: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> dayzero_core::Result<T> {
        self.task.check()?;
        let (answer, answered) = mpsc::sync_channel(1);
        _ = self.messages.send(Message::Run(Box::new(move |py| {
            _ = answer.send(request(py).map_err(|error| (error.is_instance_of::<PyException>(py), error)));
        })));
        answered.recv().map_err(|_| Cause::Interrupted)?.map_err(|(is_ordinary, error)| {
            // An ordinary exception stops only its own thread, so that the first in the list's order is raised.
            if !is_ordinary {
                self.task.stop(Cause::Interrupted.into());
            }
            let mut raised = lock(&self.raised);
            raised.push(error);
            Cause::Host(raised.len() - 1).into()
        })
    }
}
