//! The engine: a store of values, and the limits that work on it runs under.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use dayzero_core::{ByPlayer, Form, Limits, Store, Task, Transplant, Watchdog, Worker};

use crate::{Error, Game, Ruleset};

/// Makes games, and remembers all that it finds about them.
///
/// Clones are cheap, share what is known, and can be used from several threads at once. The memory is
/// freed when the last clone and the last of its games are dropped.
#[derive(Clone)]
pub struct Engine {
    store: Arc<Store>,
    limits: Limits,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Engine {
    /// An engine that searches on all cores, with no limit on time or memory.
    pub fn new() -> Engine {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Engine { store: Arc::default(), limits: Limits { threads, ..Limits::default() } }
    }

    /// Searches on this many threads, or on one if `threads` is 0. The results are the same.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Engine {
        self.limits.threads = threads.max(1);
        self
    }

    /// Makes any one call that takes longer than this fail.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let engine = dayzero::Engine::new().with_time_limit(Duration::from_millis(10));
    /// assert!(engine.parse("domineering(9, 9)").unwrap_err().is_limit());
    /// ```
    #[must_use]
    pub fn with_time_limit(mut self, time: Duration) -> Engine {
        self.limits.time = Some(time);
        self
    }

    /// Makes calls fail while the whole process has more than this many bytes resident.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Engine {
        self.limits.memory = Some(bytes);
        self
    }

    /// The game that one expression of the calculator's language stands for.
    ///
    /// ```
    /// let engine = dayzero::Engine::new();
    /// assert_eq!(engine.parse("{0|^}")?.to_string(), "^^*");
    /// # Ok::<(), dayzero::Error>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Game, Error> {
        let task = self.task();
        let form = dayzero_lang::game(Worker::new(&self.store, &task), text).map_err(Error::new)?;
        form.value(&mut Worker::new(&self.store, &task)).map_err(Error::new)?;
        Ok(Game::new(self, form))
    }

    /// The game with these options for Left and for Right.
    ///
    /// ```
    /// let engine = dayzero::Engine::new();
    /// let zero = engine.game(&[], &[])?;
    /// let one = engine.game(&[zero.clone()], &[])?;
    /// assert_eq!(engine.game(&[zero], &[one])?.to_string(), "1/2");
    /// # Ok::<(), dayzero::Error>(())
    /// ```
    pub fn game(&self, left: &[Game], right: &[Game]) -> Result<Game, Error> {
        let forms = |side: &[Game]| side.iter().map(|option| option.form_in(self)).collect();
        self.evaluated(Form::with_options(ByPlayer([left, right].map(forms))))
    }

    /// A position of a ruleset, whose options are its moves. Its value is found now; it is an error if
    /// play can return to an earlier position.
    pub fn position<R: Ruleset>(&self, rules: R, position: R::Position) -> Result<Game, Error> {
        self.evaluated(dayzero_solve::form(rules, position))
    }

    /// The same game in this engine. Moving the games still wanted to a new engine frees the rest.
    pub fn adopt(&self, game: &Game) -> Game {
        Game::new(self, game.form_in(self))
    }

    fn evaluated(&self, form: Form) -> Result<Game, Error> {
        self.work(|worker| form.value(worker))?;
        Ok(Game::new(self, form))
    }

    fn task(&self) -> Arc<Task> {
        static WATCHDOG: LazyLock<Watchdog> = LazyLock::new(|| {
            Watchdog::new(|| {
                dayzero_core::MemoryUse::resident(
                    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem),
                )
            })
        });
        match (self.limits.time, self.limits.memory) {
            (None, None) => Arc::new(Task::unwatched(self.limits)),
            _ => WATCHDOG.start(self.limits),
        }
    }

    pub(crate) fn work<T>(
        &self,
        work: impl FnOnce(&mut Worker<'_>) -> dayzero_core::Result<T>,
    ) -> Result<T, Error> {
        work(&mut Worker::new(&self.store, &self.task())).map_err(Error::new)
    }

    /// The same store with no limit on time, memory or depth, for operators, which cannot return an error.
    pub(crate) fn unlimited(&self) -> Engine {
        Engine { store: self.store.clone(), limits: Limits { threads: self.limits.threads, ..Limits::NONE } }
    }

    /// A form of `owner`'s as a form of this engine's.
    pub(crate) fn import(&self, owner: &Engine, form: &Form) -> Form {
        if Arc::ptr_eq(&self.store, &owner.store) {
            return form.clone();
        }
        let copy = self.unlimited().work(|worker| Transplant::new(&owner.store, worker).form(form));
        copy.expect("what fits in one store fits in another")
    }
}
