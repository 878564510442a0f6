//! One request, and the session that is made ready for it.

use std::ops::ControlFlow;

use dayzero_core::{Form, Limit, Worker};
use dayzero_host::Memory;
use dayzero_lang::{Error, ErrorKind, Result, Session, View};
use serde_json::Value as Json;

use super::{board, moves, send, sheet, strings};

/// A request.
#[derive(Clone, Copy)]
pub struct Job<'a>(pub &'a Json);

impl<'a> Job<'a> {
    pub fn text(self, field: &str) -> &'a str {
        self.0[field].as_str().unwrap_or_default()
    }

    /// Tells the page something, at once.
    pub fn say(self, mut event: Json) {
        event["id"] = self.0["id"].clone();
        send(&event);
    }
}

/// A session, with a record of what has been defined in it.
pub struct WorkerSession {
    pub session: Session,
    /// The definitions that have run after the scripts; or `None` if the scripts have yet to run.
    pub defined: Option<Vec<String>>,
    scripts: Vec<String>,
    memory: Memory,
    is_full: bool,
}

impl WorkerSession {
    pub fn new(session: Session, scripts: Vec<String>, memory: Memory) -> WorkerSession {
        WorkerSession { session, defined: None, scripts, memory, is_full: false }
    }

    pub fn answer(&mut self, job: Job<'_>) -> Result<()> {
        let operation = match job.text("op") {
            "stop" => return Ok(()),
            "run" => sheet::run,
            "split" => sheet::split,
            "export" => sheet::export,
            "read" => board::read,
            "analyse" => board::analyse,
            "moves" => moves::list,
            "reply" => moves::reply,
            "explain" => moves::explain,
            _ => return Err(Error::new(ErrorKind::Input, "the request names no operation")),
        };
        let result = self.define(&strings(&job.0["definitions"])).and_then(|()| operation(self, job));
        // A statement frees memory for itself, but the work on a board leaves all that it has found.
        self.is_full = job.text("op") != "run" && {
            let is_half_used =
                self.session.limits.memory.is_some_and(|most| self.memory.resident() > most / 2);
            is_half_used
                || result.as_ref().is_err_and(|it| matches!(it.kind, ErrorKind::Limit(Limit::Memory(_))))
        };
        result
    }

    /// Forgets everything, if the last request left too little room for the next.
    pub fn tidy(&mut self) {
        if std::mem::take(&mut self.is_full) {
            self.defined = None;
            self.session.interrupter().resume();
            self.session.clear();
        }
    }

    /// Leaves the variables as the scripts and then the `definitions` would, running only what is new.
    fn define(&mut self, definitions: &[String]) -> Result<()> {
        self.session.view = View::Result;
        let mut defined = match self.defined.take().filter(|defined| definitions.starts_with(defined)) {
            Some(defined) => defined,
            None => {
                self.session.clear();
                for script in &self.scripts {
                    for definition in definitions_in(&mut self.session, script)? {
                        self.session.run(definition.as_str().into(), &mut |_| ControlFlow::Continue(()))?;
                    }
                }
                Vec::new()
            }
        };
        let result = definitions[defined.len()..].iter().try_for_each(|text| {
            match self.session.run(text.as_str().into(), &mut |_| ControlFlow::Continue(())) {
                Err(error) if matches!(error.kind, ErrorKind::Interrupted | ErrorKind::Limit(_)) => {
                    return Err(error);
                }
                // One that needs a deleted definition defines nothing, and whatever uses it will say so.
                _ => defined.push(text.clone()),
            }
            Ok(())
        });
        self.defined = Some(defined);
        result
    }

    /// The games in the request's `parts`.
    pub fn parts(&mut self, job: Job<'_>) -> Result<Vec<Form>> {
        strings(&job.0["parts"]).iter().map(|text| self.session.game(text.as_str().into())).collect()
    }

    pub fn work<T>(&self, work: impl FnOnce(&mut Worker<'_>) -> Result<T>) -> Result<T> {
        self.session.work(self.session.limits, work)
    }
}

/// The statements of a program that define something.
pub fn definitions_in(session: &mut Session, text: &str) -> Result<Vec<String>> {
    let definitions = session.outline(text.into())?.into_iter().filter(|(_, is_definition)| *is_definition);
    Ok(definitions.map(|(bytes, _)| text[bytes].into()).collect())
}

/// The sum of some games.
pub fn sum(parts: &[Form]) -> Form {
    parts.iter().cloned().reduce(Form::plus).unwrap_or(dayzero_core::Value::ZERO.into())
}
