//! Arc Kayles: a move deletes the two ends of an edge.

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Form, Player, Result, Sketch, Value, Worker};
use dayzero_solve::{Bounds, Image, Packing, Ruleset};

use super::Graph;
use super::lines::Line;
use super::owners::VertexOwners;
use super::placement::{Closes, OnGraph, Placement};
use super::position::GraphPosition;
use crate::bits::Bits;

/// Its positions split, renumber and print like those of Node Kayles.
static FIELDS: Placement = Placement {
    name: "arc_kayles",
    closes: Closes::Both,
    directed: false,
    owners: VertexOwners::IMPARTIAL,
    // Dawson's Kayles.
    on_paths: Some(Line { code: "0.07", taken: 2 }),
};

/// The position on `graph`, with a letter for each vertex if some are out of play.
pub fn arc_kayles(graph: &Graph, marks: Option<&str>) -> Result<Form> {
    let position = FIELDS.read(graph, marks)?;
    Ok(match position.narrowed(false) {
        Some(position) => dayzero_solve::form(ArcKayles(OnGraph::new(&FIELDS)), position),
        None => dayzero_solve::form(ArcKayles::<UBig>(OnGraph::new(&FIELDS)), position),
    })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ArcKayles<B>(OnGraph<B>);

impl<B: Bits> Ruleset for ArcKayles<B> {
    type Position = GraphPosition<B>;

    const PACKING: Packing<Self::Position> = if B::IS_NARROW { Packing::None } else { Packing::Shared };

    #[inline(always)]
    fn moves(&self, position: &GraphPosition<B>, _: Player) -> impl IntoIterator<Item = GraphPosition<B>> {
        position.live().places().flat_map(move |u| {
            let rest = position.live().xor(&B::only(u));
            position.rows[u].and(&rest).without(&B::below(u)).places().map(move |v| {
                let rest = rest.xor(&B::only(v));
                position.with(ByPlayer([rest.clone(), rest]))
            })
        })
    }

    #[inline(always)]
    fn components(&self, position: GraphPosition<B>) -> impl IntoIterator<Item = GraphPosition<B>> {
        self.0.split(position).filter(|part| part.live().count() > 1)
    }

    #[inline(always)]
    fn representative(&self, component: GraphPosition<B>) -> Image<GraphPosition<B>> {
        self.0.representative(component)
    }

    fn describe(&self, position: &GraphPosition<B>) -> String {
        self.0.describe(position)
    }

    /// The edge, as in `0-1`.
    fn name_move(&self, from: &GraphPosition<B>, _: Player, to: &GraphPosition<B>) -> Option<String> {
        let ends = from.live().without(&to.live());
        Some(format!("{}-{}", ends.first()?, ends.end() - 1))
    }

    fn keeps_trees(&self) -> bool {
        true
    }

    fn is_impartial(&self) -> bool {
        true
    }

    #[inline(always)]
    fn nimber_bound(&self, position: &GraphPosition<B>) -> Option<u32> {
        let live = position.live();
        Some(live.clone().places().map(|v| position.rows[v].and(&live).count() as u32).sum::<u32>() / 2)
    }

    fn narrowed(&self, component: &GraphPosition<B>) -> Option<Form> {
        Some(dayzero_solve::form(ArcKayles(OnGraph::new(&FIELDS)), self.0.narrow(component)?))
    }

    fn bounds(&self, _: &GraphPosition<B>) -> Bounds {
        Bounds::Infinitesimal
    }

    fn score(&self, _: &GraphPosition<B>, _: Player) -> i32 {
        0
    }

    fn sketch(&self, position: &GraphPosition<B>) -> Option<Sketch> {
        self.0.sketch(position)
    }

    #[inline(always)]
    fn shortcut(&self, worker: &mut Worker<'_>, component: &GraphPosition<B>) -> Result<Option<Value>> {
        self.0.shortcut(worker, component)
    }
}
