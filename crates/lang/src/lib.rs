//! The calculator's language: its syntax, its evaluator and the table of built-ins.
//!
//! **Internal.** Only the `dayzero` crate's API is stable.
//!
//! A [`Session`] runs a [`Source`] and hands back text. Nothing here touches a terminal or a file.

mod builtins;
pub mod embed;
mod equipment;
mod error;
mod eval;
mod family;
mod help;
mod object;
mod own;
mod session;
mod source;
mod symbols;
mod syntax;
mod view;

pub use builtins::{AREAS, Area, Builtin};
pub use equipment::{Equipment, Letter, Surface};
pub use error::{Error, ErrorKind, Result, too_large};
pub use eval::game;
pub use family::{Diagram, Family, Random};
pub use help::reference;
pub use object::Style;
pub use session::survey::{Class, Examiner, Member, Questions, Reading, Survey, Visitor};
pub use session::{Memory, Output, Session};
pub use source::{MAX_SOURCE, Place, Source};
pub use syntax::{KEYWORDS, RESERVED, is_invisible};
pub use view::View;
