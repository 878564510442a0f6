//! Rulesets, the boards that they are played on, and the search for their values.
//!
//! **Internal.** Only the `dayzero` crate's API is stable.

mod amazons;
mod bits;
mod board;
pub mod cakes;
mod clobber;
mod crew;
mod domineering;
mod fission;
pub mod graphs;
pub mod hackenbush;
pub mod heaps;
pub mod impartial;
mod konane;
mod line;
pub mod misere;
pub mod moves;
mod nogo;
pub mod outcome;
mod partizan_subtraction;
pub mod rewrite;
mod ruleset;
mod search;
mod ski_jumps;
pub mod strips;
mod table;

pub use board::{BoardGame, Grid, diagram, note_on_spaces};
pub use domineering::Domineering;
pub use partizan_subtraction::PartizanSubtraction;
pub use ruleset::{Image, Ruleset, form};
pub use search::value;
pub use ski_jumps::ski_jumps;
