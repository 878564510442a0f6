//! Hackenbush: Left cuts a blue or green edge, Right a red or green one, and whatever is no longer
//! joined to the ground falls away.

mod blocks;
mod branch;
mod dyadic;
mod evaluate;
mod numeral;
mod picture;
mod text;

use dayzero_core::{Link, Player, Result, Sketch, Value, Worker};
use dayzero_solve::{Packing, Ruleset};

pub use self::numeral::binary_reading;
pub use self::picture::{Colour, Edge, GROUND, Picture};
pub use self::text::MAX_EDGES;

/// Blue, red and green Hackenbush on any graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hackenbush;

impl Ruleset for Hackenbush {
    type Position = Picture;

    const PACKING: Packing<Self::Position> = Packing::Shared;

    /// One move for each edge that `player` may cut, in the order of [`Picture::edges`].
    fn moves(&self, picture: &Picture, player: Player) -> impl IntoIterator<Item = Picture> {
        let edges = picture.edges().iter().enumerate();
        edges.filter(move |(_, edge)| edge.colour.is_cut_by(player)).map(|(i, _)| picture.cut(i))
    }

    fn is_small(&self, _: &Self::Position) -> bool {
        true
    }

    fn may_cycle(&self) -> bool {
        false
    }

    fn nimber_bound(&self, picture: &Picture) -> Option<u32> {
        picture.edges().len().try_into().ok()
    }

    fn describe(&self, picture: &Picture) -> String {
        format!("hackenbush(\"{picture}\")")
    }

    fn sketch(&self, picture: &Picture) -> Option<Sketch> {
        let link = |edge: Edge| Link { ends: edge.ends.map(|end| end as usize), owner: edge.colour.owner() };
        Some(Sketch::Grounded(picture::renumbered(picture.edges()).1.into_iter().map(link).collect()))
    }

    fn shortcut(&self, worker: &mut Worker<'_>, picture: &Picture) -> Result<Option<Value>> {
        evaluate::value(worker, picture).map(Some)
    }
}
