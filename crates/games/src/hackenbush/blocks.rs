//! The blocks of a graph: its loops, its bridges, and the largest parts that no one vertex disconnects.

use smallvec::{SmallVec, smallvec};

use super::{Edge, GROUND};

/// A list that needs no allocation for a graph small enough to search.
pub(super) type Short<T> = SmallVec<[T; 32]>;

const NONE: u32 = u32::MAX;

/// The blocks that are joined to the ground. A block's root is its vertex nearest the ground, and each
/// block comes after all those that stand on its other vertices.
#[derive(Default)]
pub(super) struct Blocks {
    /// The places of the edges, block by block.
    places: Short<u32>,
    /// Each block's root, and where it ends in `places`.
    blocks: Short<(u32, u32)>,
}

/// A vertex on the path of the depth-first search.
struct Visit {
    vertex: u32,
    /// The edge by which it was reached.
    edge: u32,
    /// The least depth to which an edge leads back from here or from above.
    low: u32,
    /// How many edges were waiting for a block before that one.
    waiting: u32,
}

impl Blocks {
    /// Hopcroft and Tarjan's algorithm, in linear time and without recursion.
    pub fn of(vertices: usize, edges: &[Edge]) -> Blocks {
        // Edge i has the ends 2i and 2i + 1. Those at one vertex form a linked list.
        let mut first: Short<u32> = smallvec![NONE; vertices];
        let mut next: SmallVec<[u32; 64]> = smallvec![NONE; 2 * edges.len()];
        let mut depths: Short<u32> = smallvec![NONE; vertices];
        let (first, next, depths) = (&mut first[..], &mut next[..], &mut depths[..]);
        for (end, vertex) in edges.iter().flat_map(|edge| edge.ends).enumerate() {
            next[end] = std::mem::replace(&mut first[vertex as usize], end as u32);
        }

        let (mut found, mut waiting, mut path) = (Blocks::default(), Short::new(), Short::new());
        let mut here = Visit { vertex: GROUND, edge: NONE, low: 0, waiting: 0 };
        depths[GROUND as usize] = 0;
        loop {
            let (end, depth) = (first[here.vertex as usize], depths[here.vertex as usize]);
            if end == NONE {
                let Some(below) = path.pop() else { return found };
                let above = std::mem::replace(&mut here, below);
                if above.low + 1 >= depth {
                    found.push(here.vertex, &waiting[above.waiting as usize..]);
                    waiting.truncate(above.waiting as usize);
                }
                here.low = here.low.min(above.low);
                continue;
            }
            first[here.vertex as usize] = next[end as usize];
            let edge = end / 2;
            let other = edges[edge as usize].ends[1 - end as usize % 2];
            match depths[other as usize] {
                NONE => {
                    depths[other as usize] = depth + 1;
                    let above = Visit { vertex: other, edge, low: depth + 1, waiting: waiting.len() as u32 };
                    path.push(std::mem::replace(&mut here, above));
                    waiting.push(edge);
                }
                lower if lower < depth && edge != here.edge => {
                    here.low = here.low.min(lower);
                    waiting.push(edge);
                }
                _ if other == here.vertex && end.is_multiple_of(2) => found.push(other, &[edge]),
                // Any other edge is dealt with from its other end.
                _ => {}
            }
        }
    }

    fn push(&mut self, root: u32, places: &[u32]) {
        self.places.extend_from_slice(places);
        self.blocks.push((root, self.places.len() as u32));
    }

    /// Each block's root, and the places of its edges.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &[u32])> {
        self.blocks.iter().scan(0, |start, &(root, end)| {
            Some((root, &self.places[std::mem::replace(start, end as usize)..end as usize]))
        })
    }
}
