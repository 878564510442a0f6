//! Errors that point at their place and say what to do.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use dayzero_core::{Cause, Limit};

use crate::source::{Place, Source, Span};

/// The result of reading or running a program.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a program stopped. Boxed, so that results stay small.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// What an [`Error`] says.
#[derive(Clone, Debug)]
pub struct Details {
    /// The sort of failure.
    pub kind: ErrorKind,
    /// What went wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The innermost expression that failed.
    pub place: Option<Place>,
    /// The outermost call that led there, if the place is inside a function.
    pub caller: Option<Place>,
    span: Option<Span>,
}

/// The sorts of failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A file or a stream cannot be read.
    Input,
    /// The text breaks the grammar.
    Syntax,
    /// The text stops short: more lines could complete it.
    Unfinished,
    /// A name stands for nothing.
    Name,
    /// An operation was given something outside its domain.
    Domain,
    /// Play returns to an earlier position.
    Cycle,
    /// An `assert` was false.
    Assertion,
    /// A limit was reached.
    Limit(Limit),
    /// The user asked to stop.
    Interrupted,
    /// Code of the host's has failed, and the host keeps the failure under this number.
    Host(usize),
}

impl Error {
    /// An error with no place.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details { kind, message, help: None, place: None, caller: None, span: None }))
    }

    pub(crate) fn domain(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Domain, message)
    }

    /// A syntax error. [`Error::within`] later ties its span to the source.
    pub(crate) fn syntax(span: Span, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Syntax, message).spanning(span)
    }

    pub(crate) fn spanning(mut self, span: Span) -> Error {
        self.span = Some(span);
        self
    }

    pub(crate) fn unfinished(mut self) -> Error {
        self.kind = ErrorKind::Unfinished;
        self
    }

    pub(crate) fn within(self, source: &Arc<Source>) -> Error {
        match self.span {
            Some(span) => self.at(source, span),
            None => self,
        }
    }

    /// Says what to do, unless it already does.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// Gives it a place, unless it has one.
    #[cold]
    pub(crate) fn at(mut self, source: &Arc<Source>, span: Span) -> Error {
        self.place.get_or_insert_with(|| Place { source: source.clone(), bytes: span.range() });
        self
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl From<dayzero_core::Error> for Error {
    #[cold]
    fn from(error: dayzero_core::Error) -> Error {
        let kind = match error.cause() {
            Cause::Interrupted => ErrorKind::Interrupted,
            Cause::Limit(limit) => ErrorKind::Limit(limit.clone()),
            &Cause::Host(number) => ErrorKind::Host(number),
            Cause::Cycle(_) => ErrorKind::Cycle,
            Cause::Domain(_) => ErrorKind::Domain,
        };
        Error::new(kind, error.to_string())
    }
}

/// The error that `what` would have more than `most` of `unit`.
pub fn too_large(what: &'static str, most: u64, unit: &'static str) -> Error {
    dayzero_core::Error::too_large(what, most, unit).into()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}
