//! A text of graph6 lines, as a list of graphs.

use std::sync::Arc;

use dayzero_core::Task;
use dayzero_games::graphs::Graph;

use crate::{Error, Result};

/// Graphs from one bookmark to the next.
const STRIDE: u64 = 16;

pub(super) struct GraphLines {
    text: Arc<str>,
    len: u64,
    /// Where every few graphs start in the text.
    bookmarks: Vec<usize>,
}

fn has_graph(line: &str) -> bool {
    !line.trim().is_empty() && !Graph::HEADERS.contains(&line.trim())
}

impl GraphLines {
    /// Checks every line, so that a bad one is found now and not hours later.
    pub fn read(text: Arc<str>, task: &Task) -> Result<GraphLines> {
        let (mut len, mut bookmarks, mut start) = (0u64, Vec::new(), 0);
        for (line, number) in text.split_inclusive('\n').zip(1u64..) {
            task.check()?;
            if has_graph(line) {
                Graph::from_graph6(line).map_err(|error| {
                    let mut error = Error::from(error);
                    error.message.insert_str(0, &format!("line {number} of the graphs: "));
                    error
                })?;
                bookmarks.extend(len.is_multiple_of(STRIDE).then_some(start));
                len += 1;
            }
            start += line.len();
        }
        Ok(GraphLines { text, len, bookmarks })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn line(&self, index: u64) -> &str {
        let mut lines =
            self.text[self.bookmarks[(index / STRIDE) as usize]..].lines().filter(|line| has_graph(line));
        lines.nth((index % STRIDE) as usize).expect("the index is below the length")
    }

    pub fn get(&self, index: u64) -> Result<Graph> {
        Ok(Graph::from_graph6(self.line(index))?)
    }
}
