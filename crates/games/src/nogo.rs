//! NoGo: the players place stones as in Go, but every block must always keep a liberty.

use dayzero_core::{Error, Player, Result, Square};
use dayzero_solve::Bounds;

use crate::board::{Board, Direction, Grid, Layout, PieceRules, Set, Wide};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NoGo;

/// The connected sets among stones of one colour.
#[inline(always)]
fn blocks<L: Layout>(layout: L, stones: L::Cells) -> impl Iterator<Item = L::Cells> {
    let links = layout.links(&stones);
    stones.parts(move |rest| layout.first_region(rest, &links))
}

/// Blocks off the stones that are dead ends of their blocks and touch no empty cell. They give a block
/// neither a liberty nor a connection, and never will.
#[inline(always)]
fn without_dead_ends<L: Layout>(layout: L, mut board: Board<L::Cells>) -> Board<L::Cells> {
    let mut buried = board.occupied().without(&layout.neighbours(&board.empty()));
    while !buried.is_empty() {
        let links = layout.links(board.side(Player::Left)).or(&layout.links(board.side(Player::Right)));
        let (south, east) = (links.south, links.east);
        let (north, west) = (layout.step(&south, Direction::South), layout.step(&east, Direction::East));
        let linked_twice = north.and(&south).or(&west.and(&east)).or(&north.or(&south).and(&west.or(&east)));
        let ends = buried.without(&linked_twice);
        if ends.is_empty() {
            break;
        }
        (board, buried) = (board.with_blocked(&ends), buried.without(&ends));
    }
    board
}

impl PieceRules for NoGo {
    const NAME: &str = "nogo";

    /// A new stone needs an empty neighbour, or a friendly block with another liberty; and it must not take
    /// the last liberty of an opposing block.
    #[inline(always)]
    fn moves<L: Layout>(
        layout: L,
        board: Board<L::Cells>,
        player: Player,
    ) -> impl Iterator<Item = Board<L::Cells>> {
        let empty = board.empty();
        let mut legal = empty.and(&layout.neighbours(&empty));
        if legal != empty {
            for block in blocks(layout, board.pieces(player)) {
                let liberties = layout.neighbours(&block).and(&empty);
                if liberties != liberties.lowest() {
                    legal = legal.or(&liberties);
                }
            }
        }
        for block in blocks(layout, board.pieces(player.opponent())) {
            let liberties = layout.neighbours(&block).and(&empty);
            if liberties == liberties.lowest() {
                legal = legal.without(&liberties);
            }
        }
        legal.each().map(move |cell| board.with_pieces(player, &cell))
    }

    /// Stones never leave, so two of opposite colours are no more to each other than the edge of the board
    /// is, and the board falls apart along a wall of such pairs. All that matters of a block is its set of
    /// liberties, so on a strip one stone stands for it.
    #[inline(always)]
    fn parts<L: Layout>(layout: L, board: Board<L::Cells>) -> impl Iterator<Item = Board<L::Cells>> {
        let board = without_dead_ends(layout, layout.with_runs_shortened(board));
        let links = layout.links(board.side(Player::Left)).or(&layout.links(board.side(Player::Right)));
        // The last empty cell of a part can never be filled.
        layout.split(board, links).filter(|part| part.empty() != part.empty().lowest())
    }

    /// A cell that is closed to a player stays closed.
    fn bounds<L: Layout>(layout: L, part: &Board<L::Cells>) -> Bounds {
        let most = |player| Self::moves(layout, part.clone(), player).count() as i32;
        Bounds::Between(-most(Player::Right), most(Player::Left))
    }

    fn name_move(from: &Board<Grid>, _player: Player, to: &Board<Grid>) -> String {
        from.empty().name_removed(&to.empty())
    }

    fn start(rows: usize, columns: usize) -> Result<Board<Grid>> {
        Board::new(rows, columns, |_| Square::Empty)
    }

    fn check(board: &Board<Grid>) -> Result<()> {
        let breathing = Wide.neighbours(&board.empty());
        let blocks = Player::BOTH.into_iter().flat_map(|player| blocks(Wide, board.pieces(player)));
        match blocks.filter(|block| !block.meets(&breathing)).filter_map(|block| block.cells().next()).min() {
            None => Ok(()),
            Some((row, column)) => Err(Error::domain(format!(
                "the block of stones at row {}, column {} has no empty cell next to it, which NoGo forbids",
                row + 1,
                column + 1
            ))),
        }
    }
}
