//! The store that new values go to, and the renewing of it.
//!
//! Every object keeps its own store alive, and a call copies in any argument that lives elsewhere. So the store can
//! be replaced at any moment, whatever other threads are doing. These locks are taken only with the GIL, which a
//! fork holds too; and no object is dropped under them, since that could run Python code.

use std::mem;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use dayzero_core::{Limits, Store};
use dayzero_host::MEMORY;
use dayzero_host::Watchdog;
use dayzero_lang::embed::{Handle, Names, moved};
use hashbrown::HashMap;
use pyo3::prelude::*;

use crate::background_call;

/// An object, and the store that its values are in.
#[derive(Clone)]
pub struct StoredHandle {
    pub handle: Handle,
    pub store: Arc<Store>,
}

pub type Slot = Mutex<StoredHandle>;

#[derive(Default)]
struct Registry {
    store: Arc<Store>,
    names: Arc<Names>,
    /// Made on first use, so that importing the package starts no thread.
    watchdog: Option<Arc<Watchdog>>,
    /// Every object that Python holds, and some that it has dropped.
    slots: Vec<Weak<Slot>>,
}

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn store() -> Arc<Store> {
    lock(&REGISTRY).store.clone()
}

pub fn names() -> Arc<Names> {
    lock(&REGISTRY).names.clone()
}

/// Moves on from the `old` names to the `new`, unless another thread has done so first.
pub fn extend_names(old: &Arc<Names>, new: Names) -> bool {
    if new.count() == old.count() {
        return true;
    }
    let mut registry = lock(&REGISTRY);
    let is_first = Arc::ptr_eq(&registry.names, old);
    if is_first {
        registry.names = Arc::new(new);
    }
    is_first
}

pub fn watchdog() -> Arc<Watchdog> {
    lock(&REGISTRY).watchdog.get_or_insert_with(|| Arc::new(Watchdog::new(MEMORY.gauge))).clone()
}

/// A place for an object, from which [`free_memory`] will move it.
pub fn register(stored: StoredHandle) -> Arc<Slot> {
    let slot = Arc::new(Mutex::new(stored));
    let slots = &mut lock(&REGISTRY).slots;
    if slots.len() == slots.capacity() {
        slots.retain(|slot| slot.strong_count() > 0);
        slots.reserve(slots.len());
    }
    slots.push(Arc::downgrade(&slot));
    slot
}

/// Moves every object that Python holds to a fresh store. If that is interrupted, they stay where they are.
#[pyfunction]
pub fn free_memory(py: Python<'_>) -> PyResult<()> {
    let old = mem::take(&mut lock(&REGISTRY).store);
    let slots: Vec<Arc<Slot>> = lock(&REGISTRY).slots.iter().filter_map(Weak::upgrade).collect();
    type Holders = (Arc<Store>, Vec<Arc<Slot>>, Vec<Handle>);
    let mut by_store: HashMap<*const Store, Holders> = HashMap::new();
    for slot in slots {
        let StoredHandle { handle, store } = lock(&slot).clone();
        let (_, slots, handles) = by_store.entry(Arc::as_ptr(&store)).or_insert((store, vec![], vec![]));
        slots.push(slot);
        handles.push(handle);
    }
    py.detach(move || old.forget());
    for (from, slots, handles) in by_store.into_values() {
        let (copies, store) =
            background_call::run(py, Limits::NONE, None, &|worker| moved(worker, &from, &handles))?;
        for (slot, handle) in slots.iter().zip(copies) {
            let old = mem::replace(&mut *lock(slot), StoredHandle { handle, store: store.clone() });
            drop(old);
        }
        py.detach(move || drop((handles, from)));
    }
    py.detach(MEMORY.release);
    Ok(())
}

/// Ends the watchdog's thread, which a child would not have. Were it left waiting, the child would inherit its place
/// in the queues that all locks share.
#[pyfunction]
pub fn before_fork() {
    lock(&REGISTRY).watchdog = None;
}

/// Replaces what belonged to the threads that a fork leaves behind: a watchdog that one has started since, and a
/// store that they may have locked.
#[pyfunction]
pub fn after_fork() {
    let mut registry = lock(&REGISTRY);
    mem::forget(registry.watchdog.take());
    if background_call::is_busy() {
        mem::forget(mem::take(&mut registry.store));
    }
}
