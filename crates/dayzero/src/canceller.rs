//! Stopping an engine's work from another thread.

use std::fmt;
use std::sync::Arc;

use dayzero_host::{MEMORY, Watchdog};

/// Stops the work of the engines that were given it by [`Engine::with_canceller`](crate::Engine::with_canceller).
/// Clones are cheap, and stop the same engines.
#[derive(Clone)]
pub struct Canceller(pub(crate) Arc<Watchdog>);

impl Canceller {
    /// One that has stopped nothing yet.
    pub fn new() -> Canceller {
        Canceller(Arc::new(Watchdog::new(MEMORY.gauge)))
    }

    /// Makes the running calls fail within milliseconds, and so any that start before [`Canceller::resume`].
    pub fn cancel(&self) {
        self.0.interrupter().interrupt();
    }

    /// Lets new calls run again. What the cancelled ones had found is kept.
    pub fn resume(&self) {
        self.0.interrupter().resume();
    }
}

impl Default for Canceller {
    fn default() -> Canceller {
        Canceller::new()
    }
}

impl fmt::Debug for Canceller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canceller").finish_non_exhaustive()
    }
}
