//! The explorer: a page, the server that hands it out, and the workers that calculate for it.
//!
//! **Internal.** Only the `dayzero` crate's API is stable, and the routes and messages here are only for the page.
//!
//! Each WebSocket that a page opens is joined to a worker, which is a process of its own. So its memory is
//! measured apart from every other tab's, and is all given back when the socket closes. A worker holds only
//! caches: each request brings the definitions that it needs, so any worker may be ended at any time.

mod assets;
mod catalogue;
mod launcher;
mod relay;
mod server;
mod worker;

pub use launcher::Launcher;
pub use server::Server;
pub use worker::work_if_worker;
