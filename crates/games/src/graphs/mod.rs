//! Graphs, and the games that are played on them.

mod arc_kayles;
mod col;
mod digraph_placement;
mod edge_list;
mod graph;
mod graph6;
pub(crate) mod lines;
mod node_kayles;
mod owners;
mod placement;
mod position;
mod relabel;
mod snort;
mod subgraphs;

pub use arc_kayles::arc_kayles;
pub use col::col;
pub use digraph_placement::digraph_placement;
pub use graph::Graph;
pub use node_kayles::node_kayles;
pub use snort::snort;
