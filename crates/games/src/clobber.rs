//! Clobber: a stone moves onto an opposing stone next to it, which leaves the board.

use dayzero_core::{Player, Result};
use dayzero_solve::Bounds;

use crate::board::{Board, Grid, Layout, PieceRules, Set};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Clobber;

impl PieceRules for Clobber {
    const NAME: &str = "clobber";

    #[inline(always)]
    fn moves<L: Layout>(
        layout: L,
        board: Board<L::Cells>,
        player: Player,
    ) -> impl Iterator<Item = Board<L::Cells>> {
        let theirs = board.pieces(player.opponent());
        board.pieces(player).and(&layout.neighbours(&theirs)).each().flat_map(move |from| {
            let lifted = board.with_empty(&from);
            layout.neighbours(&from).and(&theirs).each().map(move |to| lifted.with_pieces(player, &to))
        })
    }

    /// An empty cell stays empty, so each connected group of stones is a game of its own. One of a single
    /// colour has no moves.
    #[inline(always)]
    fn parts<L: Layout>(layout: L, board: Board<L::Cells>) -> impl Iterator<Item = Board<L::Cells>> {
        let links = layout.links(&board.occupied());
        layout
            .split(board, links)
            .filter(|group| !group.side(Player::Left).is_empty() && !group.side(Player::Right).is_empty())
    }

    #[inline(always)]
    fn is_small<C: Set>(group: &Board<C>) -> bool {
        group.occupied().count() <= 8
    }

    /// Where one player can move, so can the other.
    fn bounds<L: Layout>(_: L, _: &Board<L::Cells>) -> Bounds {
        Bounds::Infinitesimal
    }

    /// A stone does well to have a friend beside it, and no enemy.
    #[inline(always)]
    fn score<L: Layout>(layout: L, board: &Board<L::Cells>, player: Player) -> i32 {
        let (ours, theirs) = (board.pieces(player), board.pieces(player.opponent()));
        let beside = |stones: &L::Cells, others| stones.and(&layout.neighbours(others)).count() as i32;
        beside(&ours, &ours) - beside(&ours, &theirs) - beside(&theirs, &theirs) + beside(&theirs, &ours)
    }

    fn name_move(from: &Board<Grid>, player: Player, to: &Board<Grid>) -> String {
        from.name_piece_move(player, to)
    }

    fn start(rows: usize, columns: usize) -> Result<Board<Grid>> {
        Board::chequered(rows, columns, &[])
    }
}
