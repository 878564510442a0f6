//! Errors as Python's exceptions.

use dayzero_core::Limit;
use dayzero_lang::{Error, ErrorKind};
use pyo3::prelude::*;

/// The exception for an error, which the Python half chooses and words.
pub fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let kind = match error.kind {
        ErrorKind::Input => "input",
        ErrorKind::Syntax | ErrorKind::Unfinished | ErrorKind::Name => "parse",
        ErrorKind::Domain | ErrorKind::Host(_) => "domain",
        ErrorKind::Cycle => "cycle",
        ErrorKind::Assertion => "claim",
        ErrorKind::Limit(Limit::Time(_)) => "time",
        ErrorKind::Limit(Limit::Memory(_)) => "memory",
        ErrorKind::Limit(_) => "limit",
        ErrorKind::Interrupted => "interrupted",
    };
    let place = error.place.as_ref().map(|place| (place.source.name.as_deref(), place.line_and_column()));
    let details = (kind, &error.message, error.help.as_deref(), place);
    let made = py.import("dayzero._errors").and_then(|errors| errors.call_method1("exception", details));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
