//! Node Kayles: a move deletes a vertex, with all its neighbours.

use dayzero_core::{Form, Result};

use super::Graph;
use super::lines::Line;
use super::owners::VertexOwners;
use super::placement::{Closes, Placement};

static RULES: Placement = Placement {
    name: "node_kayles",
    closes: Closes::Both,
    directed: false,
    owners: VertexOwners::IMPARTIAL,
    // Dawson's Chess.
    on_paths: Some(Line { code: "0.137", taken: 3 }),
};

/// The position on `graph`, with a letter for each vertex if some are out of play.
pub fn node_kayles(graph: &Graph, marks: Option<&str>) -> Result<Form> {
    RULES.position(graph, marks)
}
