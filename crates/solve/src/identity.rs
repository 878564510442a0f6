//! Things that are compared and hashed without knowing their type.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dayzero_core::hash_of;

/// Anything that can be compared and hashed without knowing its type.
pub trait Identity: Any + Send + Sync {
    /// Whether the other is of the same type, and equal.
    fn equals(&self, other: &dyn Identity) -> bool;
    /// A hash that agrees with that.
    fn digest(&self) -> u64;
    /// A copy.
    fn to_shared(&self) -> Shared;
}

impl<T: Clone + Eq + Hash + Send + Sync + 'static> Identity for T {
    fn equals(&self, other: &dyn Identity) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        hash_of(self)
    }

    fn to_shared(&self) -> Shared {
        Shared::new(self.clone())
    }
}

/// A position of any size, behind a pointer.
#[derive(Clone)]
pub struct Shared(Arc<dyn Identity>);

impl Shared {
    /// The key of `position`.
    pub fn new(position: impl Identity) -> Shared {
        Shared(Arc::new(position))
    }

    /// The position, which must be a `P`.
    pub fn get<P: Any>(&self) -> &P {
        (&*self.0 as &dyn Any).downcast_ref().expect("a key goes back to the rules that made it")
    }

    pub(crate) fn is(&self, other: &dyn Identity) -> bool {
        Identity::equals(&*self.0, other)
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Shared) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.is(&*other.0)
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(Identity::digest(&*self.0));
    }
}
