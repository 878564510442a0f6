//! The one error type of the API.

use std::fmt;

use dayzero_lang::ErrorKind;

/// Why there is no answer. The engine and its games stay usable.
#[derive(Clone, Debug)]
pub struct Error(dayzero_lang::Error);

impl Error {
    pub(crate) fn new(error: impl Into<dayzero_lang::Error>) -> Error {
        Error(error.into())
    }

    /// Whether the question was sound, but needs more time, memory, depth or room than is allowed.
    ///
    /// ```
    /// let engine = dayzero::Engine::new();
    /// assert!(engine.parse("10**(10**12)").unwrap_err().is_limit());
    /// assert!(!engine.parse("{1|0").unwrap_err().is_limit());
    /// ```
    pub fn is_limit(&self) -> bool {
        matches!(self.0.kind, ErrorKind::Limit(_))
    }

    /// Whether a [`Canceller`](crate::Canceller) stopped the work.
    pub fn is_cancelled(&self) -> bool {
        self.0.kind == ErrorKind::Interrupted
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
