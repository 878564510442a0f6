//! Graphs as CGSuite writes them: a walk such as `L-.-R`, with branches `(-;--)` and named vertices `:A`.

use dayzero_games::graphs::Graph;
use hashbrown::HashMap;

use crate::object::Object;
use crate::{Error, Result};

/// The first vertex written is number 0.
pub(super) struct LabelledGraph {
    pub vertices: Vec<char>,
    pub edges: Vec<([usize; 2], char)>,
}

impl LabelledGraph {
    /// A vertex with no label is `.`, and may be left out.
    pub fn parse(text: &str, vertex_labels: &str, edge_labels: &str) -> Result<LabelledGraph> {
        let mut graph = LabelledGraph { vertices: vec!['.'], edges: Vec::new() };
        let (mut current, mut forks, mut names) = (0, Vec::new(), HashMap::new());
        // Whether the current vertex has just been reached, and so may take a label and a name.
        let mut is_new = true;
        let mut chars = text.chars().filter(|c| !c.is_whitespace());
        while let Some(c) = chars.next() {
            Graph::check_size(graph.edges.len() as u64)?;
            match (c, forks.last()) {
                ('(', _) => forks.push(current),
                (';', Some(&fork)) => current = fork,
                (')', Some(&fork)) => (current, _) = (fork, forks.pop()),
                (':', _) if is_new => {
                    let name = match chars.next() {
                        Some('{') => String::from_iter(chars.by_ref().take_while(|&c| c != '}')),
                        name => String::from_iter(name),
                    };
                    let named = *names.entry(name).or_insert(current);
                    if let Some((ends, _)) = graph.edges.last_mut().filter(|_| named != current) {
                        let label = graph.vertices.pop().filter(|&label| label != '.');
                        graph.vertices[named] = label.unwrap_or(graph.vertices[named]);
                        (ends[1], current) = (named, named);
                    }
                }
                _ if edge_labels.contains(c) => {
                    graph.edges.push(([current, graph.vertices.len()], c));
                    current = graph.vertices.len();
                    graph.vertices.push('.');
                }
                _ if is_new && vertex_labels.contains(c) => graph.vertices[current] = c,
                _ => {
                    return Err(Error::domain(format!(
                        "the graph has `{}` where it makes no sense",
                        c.escape_debug()
                    ))
                    .with_help(format!(
                        "a vertex is one of `{vertex_labels}`, and an edge one of `{edge_labels}`"
                    )));
                }
            }
            is_new = edge_labels.contains(c) || vertex_labels.contains(c);
        }
        if forks.is_empty() { Ok(graph) } else { Err(Error::domain("a `(` in the graph is never closed")) }
    }

    pub fn graph(&self) -> Result<Object> {
        let edges = self.edges.iter().map(|(ends, _)| ends.map(|end| end as u64));
        Ok(Graph::new(self.vertices.len() as u64, false, edges)?.into())
    }
}
