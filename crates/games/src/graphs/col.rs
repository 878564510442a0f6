//! Col: a move colours a vertex, and no two neighbours may have the same colour.

use dayzero_core::{Form, Result};

use super::Graph;
use super::owners::VertexOwners;
use super::placement::{Closes, Placement};

static RULES: Placement = Placement {
    name: "col",
    closes: Closes::Mover,
    directed: false,
    owners: VertexOwners::PARTIZAN,
    on_paths: None,
};

/// The position on `graph`, with a letter for each vertex if some are tinted.
pub fn col(graph: &Graph, tints: Option<&str>) -> Result<Form> {
    RULES.position(graph, tints)
}
