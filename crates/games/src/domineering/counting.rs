//! Bounds on the value of a Domineering position, from counting moves (after Breuker, Uiterwijk and van den
//! Herik, and Bullock).
//!
//! Take Left's side. Mark every second cell of each horizontal run. Each of Right's dominoes covers one marked
//! cell, so he has at most as many moves as there are marks that Left does not take. Left lays out disjoint
//! places for her dominoes, such that no move of Right's spoils two. A place that he cannot touch gains her
//! one move. Any other gains one, and one for each mark in it, and one for each safe place that it walls off;
//! of these she gets every second one, the best first. The value is at least her gains less the marks.

use dayzero_core::Player;

use crate::board::{Bitboard, Word};

/// One player's view of a board, in which her dominoes lie along, and her opponent's across.
#[derive(Clone, Copy)]
struct View<W, const ROWS: u32> {
    empty: Bitboard<W, ROWS>,
    is_vertical: bool,
}

/// The moves by which `player` is sure to be ahead, even moving second, by the better way to mark the runs.
#[inline(always)]
pub(super) fn lead<W: Word, const ROWS: u32>(empty: Bitboard<W, ROWS>, player: Player) -> i32 {
    let view = View { empty, is_vertical: player == Player::Left };
    view.lead(true).max(view.lead(false))
}

/// The most dominoes that `player` could place alone, plus those that her opponent cannot prevent.
#[inline(always)]
pub(super) fn room<W: Word, const ROWS: u32>(empty: Bitboard<W, ROWS>, player: Player) -> i32 {
    let view = View { empty, is_vertical: player == Player::Left };
    view.pack(empty).len() + view.pack(empty.without(view.sides(empty))).len()
}

/// The second, fourth... cells of each run of `cells` in the direction of `step`.
#[inline(always)]
fn seconds<W: Word, const ROWS: u32>(
    mut cells: Bitboard<W, ROWS>,
    step: impl Fn(Bitboard<W, ROWS>) -> Bitboard<W, ROWS>,
) -> Bitboard<W, ROWS> {
    let mut seconds = cells.without(cells);
    while !cells.is_empty() {
        let first = cells.without(step(cells));
        let second = step(first) & cells;
        (seconds, cells) = (seconds | second, cells.without(first | second));
    }
    seconds
}

impl<W: Word, const ROWS: u32> View<W, ROWS> {
    #[inline(always)]
    fn along(self, cells: Bitboard<W, ROWS>, onwards: bool) -> Bitboard<W, ROWS> {
        match (self.is_vertical, onwards) {
            (true, true) => cells.down(),
            (true, false) => cells.up(),
            (false, true) => cells.right(),
            (false, false) => cells.left(),
        }
    }

    #[inline(always)]
    fn across(self, cells: Bitboard<W, ROWS>, onwards: bool) -> Bitboard<W, ROWS> {
        View { is_vertical: !self.is_vertical, ..self }.along(cells, onwards)
    }

    #[inline(always)]
    fn sides(self, cells: Bitboard<W, ROWS>) -> Bitboard<W, ROWS> {
        self.across(cells, true) | self.across(cells, false)
    }

    /// As many places as fit in `cells`, each given by its second cell.
    #[inline(always)]
    fn pack(self, cells: Bitboard<W, ROWS>) -> Bitboard<W, ROWS> {
        seconds(cells, |cells| self.along(cells, true))
    }

    /// Both cells of each place.
    #[inline(always)]
    fn whole(self, places: Bitboard<W, ROWS>) -> Bitboard<W, ROWS> {
        places | self.along(places, false)
    }

    #[inline(always)]
    fn lead(self, marks_onwards: bool) -> i32 {
        let empty = self.empty;
        let marks = seconds(empty, |cells| self.across(cells, marks_onwards));
        let safe = self.pack(empty.without(self.sides(empty)));
        // Places on two marks, and those of them that wall off a place on one side.
        let double = self.pack(marks);
        let walls_off = |onwards: bool| {
            let ends = empty.without(self.across(empty, !onwards));
            double & self.across(ends & self.along(ends, true), !onwards)
        };
        let (one, other) = (walls_off(true), walls_off(false));
        // The other places keep clear of these, and of each other.
        let taken = self.whole(double);
        let places = self.pack(empty.without(self.whole(safe) | taken | self.sides(taken)));
        let early = places & Bitboard::alternate_lines(self.is_vertical);
        let near = self.sides(self.whole(early));
        let single = early | places.without(near | self.along(near, true));
        let marked = single & (marks | self.along(marks, true));
        // She gets half of the places that gain at least 1, half of those that gain at least 2, and so on.
        let doubles = double.len();
        let mut gains = (doubles + single.len()) / 2 + (doubles + marked.len()) / 2;
        if doubles >= 2 {
            gains += doubles / 2 + (one | other).len() / 2 + (one & other).len() / 2;
        }
        safe.len() + gains - marks.len()
    }
}
