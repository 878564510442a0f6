//! How the searches hold positions: packed into words where they fit, and otherwise behind a pointer.

use std::hash::{Hash, Hasher};

use crate::{Searches, Shared};

/// A position as the searches hold it. Two keys of one ruleset are equal just if their positions are.
pub trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    /// The searches on this type of key.
    fn searches() -> Searches<Self> {
        Searches::compiled()
    }

    /// The key as it is held in a sum of several rulesets.
    #[doc(hidden)]
    fn erased(&self) -> AnyKey {
        AnyKey::Shared(Shared::new(self.clone()))
    }

    /// The inverse of [`Key::erased`].
    #[doc(hidden)]
    fn restored(key: &AnyKey) -> Self {
        match key {
            AnyKey::Shared(key) => key.get::<Self>().clone(),
            AnyKey::Words(_) => unreachable!("this type of key is erased behind a pointer"),
        }
    }
}

/// A key of any type.
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum AnyKey {
    Words(Words<4>),
    Shared(Shared),
}

/// A position that is packed into `N` words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Words<const N: usize>(pub [u64; N]);

impl<const N: usize> Hash for Words<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

// A function that is neither generic nor inlined is compiled in this crate alone, and so are the searches in it.
macro_rules! words_as_keys {
    ($($n:literal),*) => {$(
        impl Key for Words<$n> {
            #[inline(never)]
            fn searches() -> Searches<Self> {
                Searches::compiled()
            }

            #[inline(always)]
            fn erased(&self) -> AnyKey {
                AnyKey::Words(Words(std::array::from_fn(|i| self.0.get(i).copied().unwrap_or(0))))
            }

            #[inline(always)]
            fn restored(key: &AnyKey) -> Self {
                let AnyKey::Words(words) = key else { unreachable!("words are erased as words") };
                Words(std::array::from_fn(|i| words.0[i]))
            }
        }
    )*};
}

words_as_keys!(1, 2, 4);

impl Key for Shared {
    #[inline(never)]
    fn searches() -> Searches<Self> {
        Searches::compiled()
    }

    fn erased(&self) -> AnyKey {
        AnyKey::Shared(self.clone())
    }

    fn restored(key: &AnyKey) -> Self {
        let AnyKey::Shared(key) = key else { unreachable!("a pointer is erased as itself") };
        key.clone()
    }
}

/// A position that is its own key. The searches are then compiled again for it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Unpacked<P>(pub P);

impl<P: Clone + Eq + Hash + Send + Sync + 'static> Key for Unpacked<P> {}
