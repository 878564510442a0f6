//! Sweeps: a family of positions is cut into shards, and what each shard finds is added to a file.
//!
//! **Internal.** Only the `dayzero` crate's API is stable.
//!
//! A [`Description`] says what to sweep. A [`Runner`], made from that alone in any process, turns a shard's
//! number into a [`ShardResult`]. [`Results`] lists the missing shards, records each exactly once, and gives
//! the summary and the tables. [`complete`] joins the two on one machine.
//!
//! Results are text, and shards combine by sums and by least places in the family. So nothing depends on the
//! order of the shards, on threads, or on a store.

mod collector;
mod description;
mod evolution;
mod export;
mod job;
mod local;
mod measure;
mod results;
mod runner;

pub use collector::{Place, Row, ShardResult};
pub use dayzero_lang::{Error, Result};
pub use description::{Description, Plan, Script};
pub use export::{Format, export};
pub use local::complete;
pub use measure::{Kind, Measure};
pub use results::{ResultTable, Results, Summary, merge};
pub use runner::Runner;

/// The error for a request or a file that cannot be used.
fn refusal(message: impl Into<String>) -> Error {
    Error::new(dayzero_lang::ErrorKind::Input, message)
}
