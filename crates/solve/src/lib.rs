//! What a ruleset is, and every search over one. It knows no particular game.
//!
//! **Internal.** Only the `dayzero` crate's API is stable.
//!
//! The searches see a game only through [`Rules`], which can fail and knows positions by their [`Key`]s. Most games
//! are written as a [`Ruleset`], which cannot fail and has its own type of position; each of those is also `Rules`.

mod comparison;
mod key;
mod line;
pub mod moves;
mod nimber;
pub mod outcome;
mod parallel;
mod position;
mod recent;
mod rules;
mod ruleset;
mod value;

pub use key::{Identity, Key, Pack, Packing, Searches, Shared, Words};
pub use position::{form, value};
pub use rules::{Bounds, Detail, Image, Properties, Rules, Visitor};
pub use ruleset::{Ruleset, count_moves};
