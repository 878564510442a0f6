//! Digraph Placement (Clow and McKay): a player deletes a vertex of their own, with all that it points to.

use dayzero_core::{Form, Result};

use super::Graph;
use super::owners::VertexOwners;
use super::placement::{Closes, Placement};

static RULES: Placement = Placement {
    name: "digraph_placement",
    closes: Closes::Both,
    directed: true,
    owners: VertexOwners {
        letters: "LR#",
        legend: "`L` for a vertex of Left's, `R` for one of Right's and `#` for one out of play",
    },
    on_paths: None,
};

/// The position on `graph`, with a letter for each vertex. An edge with no direction points both ways.
pub fn digraph_placement(graph: &Graph, colours: &str) -> Result<Form> {
    RULES.position(graph, Some(colours))
}
