//! How the searches hold positions: packed into words where they fit, and otherwise behind a pointer.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::{IBig, UBig};
use dayzero_core::{Result, Value, Worker, hash_of};

use crate::Rules;
use crate::nimber::{self, Question};
use crate::outcome::{AnyKey, Root};
use crate::value::{self, ValueTable};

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

type Search<K, Q, T> = fn(&mut Worker<'_>, &dyn Rules<K>, &K, Q) -> Result<T>;

/// The ways into the searches on one type of key.
pub struct Searches<K: Key> {
    value: Search<K, (), Value>,
    nimber: Search<K, Question, Option<u32>>,
    known_value: Search<K, (), Option<Value>>,
    root: fn(Box<dyn Rules<K>>, K) -> Root,
}

impl<K: Key> Searches<K> {
    fn compiled() -> Self {
        Searches {
            value: |worker, rules, key, ()| value::search(worker, rules, key),
            nimber: nimber::search,
            known_value: |worker, rules, key, ()| {
                Ok(match rules.properties().is_impartial {
                    true => nimber::known(worker, rules, key).map(|n| worker.up_star(IBig::ZERO, n.into())),
                    false => ValueTable::of(worker.store(), rules).solved(key),
                })
            },
            root: Root::new,
        }
    }

    /// The value of a position, by the search for partizan values.
    pub fn partizan_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
    ) -> Result<Value> {
        (self.value)(worker, rules, position, ())
    }

    /// The value of a position when either player may make either's moves.
    pub fn impartial_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
    ) -> Result<Value> {
        let nimber = (self.nimber)(worker, rules, position, Question::Nimber)?;
        Ok(worker.up_star(IBig::ZERO, nimber.expect("a search for the nimber finds it").into()))
    }

    /// The value of a position, by the search that suits its rules.
    pub fn value(&self, worker: &mut Worker<'_>, rules: &dyn Rules<K>, position: &K) -> Result<Value> {
        match rules.properties().is_impartial {
            true => self.impartial_value(worker, rules, position),
            false => self.partizan_value(worker, rules, position),
        }
    }

    /// The value of a representative, if that search has found it.
    pub fn known_value(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        component: &K,
    ) -> Result<Option<Value>> {
        (self.known_value)(worker, rules, component, ())
    }

    /// Whether the impartial value is ∗`n`.
    pub fn equals_nimber(
        &self,
        worker: &mut Worker<'_>,
        rules: &dyn Rules<K>,
        position: &K,
        n: &UBig,
    ) -> Result<bool> {
        let n = u32::try_from(n).ok();
        let nimber = (self.nimber)(worker, rules, position, n.map_or(Question::Nimber, Question::Is))?;
        Ok(n.is_some() && nimber == n)
    }

    /// What [`Position::for_outcome_search`](dayzero_core::Position::for_outcome_search) gives.
    pub fn for_outcome_search(&self, rules: Box<dyn Rules<K>>, position: K) -> Box<dyn Any> {
        Box::new((self.root)(rules, position))
    }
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

/// A type whose values may fit a fixed number of words.
pub trait Pack: Sized {
    /// That number, or 0 if there is none. Then the methods are never called.
    const WORDS: usize;
    /// Writes the first so many `words`.
    fn pack(&self, words: &mut [u64]);
    /// The inverse.
    fn unpack(words: &[u64]) -> Self;
}

impl Pack for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        words[0] = *self;
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> u64 {
        words[0]
    }
}

impl Pack for u128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        (words[0], words[1]) = (*self as u64, (*self >> 64) as u64);
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> u128 {
        u128::from(words[0]) | u128::from(words[1]) << 64
    }
}

/// Implements [`Pack`] for a type whose values have no fixed size.
#[macro_export]
macro_rules! never_packed {
    ($unbounded:ty) => {
        impl $crate::Pack for $unbounded {
            const WORDS: usize = 0;

            fn pack(&self, _: &mut [u64]) {
                unreachable!("it has no fixed size")
            }

            fn unpack(_: &[u64]) -> Self {
                unreachable!("it has no fixed size")
            }
        }
    };
}

never_packed!(UBig);

/// The type of key that stands for a position of type `P`.
pub enum Packing<P> {
    /// The position itself.
    None,
    /// [`Shared`].
    Shared,
    /// [`Words`]: so many of them, with the functions that write and read them.
    Words(usize, fn(&P, &mut [u64]), fn(&[u64]) -> P),
}

impl<P: Pack> Packing<P> {
    /// Words where at most four hold a position, and a pointer where no fixed number does.
    pub const BY_SIZE: Packing<P> = match P::WORDS {
        0 => Packing::Shared,
        1..=4 => Packing::Words(P::WORDS.next_power_of_two(), P::pack, P::unpack),
        _ => Packing::None,
    };
}
