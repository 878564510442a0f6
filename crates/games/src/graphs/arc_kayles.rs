//! Arc Kayles: a move deletes the two ends of an edge.

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Form, Player, Result, Sketch, Value, Worker};
use dayzero_solve::{Bounds, Image, Packing, Ruleset};

use super::Graph;
use super::field::Field;
use super::lines::Line;
use super::placement::{Closes, OnGraph, Placement};
use super::tints::Tints;
use crate::bits::Bits;

/// Its positions split, renumber and print like those of Node Kayles.
static FIELDS: Placement = Placement {
    name: "arc_kayles",
    closes: Closes::Both,
    directed: false,
    tints: Tints::IMPARTIAL,
    // Dawson's Kayles.
    on_paths: Some(Line { code: "0.07", taken: 2 }),
};

/// The position on `graph`, with a letter for each vertex if some are out of play.
pub fn arc_kayles(graph: &Graph, marks: Option<&str>) -> Result<Form> {
    let field = FIELDS.field(graph, marks)?;
    Ok(match field.narrowed(false) {
        Some(field) => dayzero_solve::form(ArcKayles(OnGraph::new(&FIELDS)), field),
        None => dayzero_solve::form(ArcKayles::<UBig>(OnGraph::new(&FIELDS)), field),
    })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ArcKayles<B>(OnGraph<B>);

impl<B: Bits> Ruleset for ArcKayles<B> {
    type Position = Field<B>;

    const PACKING: Packing<Self::Position> = if B::IS_NARROW { Packing::None } else { Packing::Shared };

    #[inline(always)]
    fn moves(&self, field: &Field<B>, _: Player) -> impl IntoIterator<Item = Field<B>> {
        field.live().places().flat_map(move |u| {
            let rest = field.live().xor(&B::only(u));
            field.rows[u].and(&rest).without(&B::below(u)).places().map(move |v| {
                let rest = rest.xor(&B::only(v));
                field.with(ByPlayer([rest.clone(), rest]))
            })
        })
    }

    #[inline(always)]
    fn components(&self, field: Field<B>) -> impl IntoIterator<Item = Field<B>> {
        self.0.split(field).filter(|part| part.live().count() > 1)
    }

    #[inline(always)]
    fn representative(&self, component: Field<B>) -> Image<Field<B>> {
        self.0.representative(component)
    }

    fn describe(&self, field: &Field<B>) -> String {
        self.0.describe(field)
    }

    /// The edge, as in `0-1`.
    fn name_move(&self, from: &Field<B>, _: Player, to: &Field<B>) -> Option<String> {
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
    fn nimber_bound(&self, field: &Field<B>) -> Option<u32> {
        let live = field.live();
        Some(live.clone().places().map(|v| field.rows[v].and(&live).count() as u32).sum::<u32>() / 2)
    }

    fn narrowed(&self, component: &Field<B>) -> Option<Form> {
        Some(dayzero_solve::form(ArcKayles(OnGraph::new(&FIELDS)), self.0.narrow(component)?))
    }

    fn bounds(&self, _: &Field<B>) -> Bounds {
        Bounds::Infinitesimal
    }

    fn score(&self, _: &Field<B>, _: Player) -> i32 {
        0
    }

    fn sketch(&self, field: &Field<B>) -> Option<Sketch> {
        self.0.sketch(field)
    }

    #[inline(always)]
    fn shortcut(&self, worker: &mut Worker<'_>, component: &Field<B>) -> Result<Option<Value>> {
        self.0.shortcut(worker, component)
    }
}
