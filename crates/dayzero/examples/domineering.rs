//! Domineering on the public API, with all that makes a search fast. The benchmark runs it beside the built-in rules.
//!
//! `cargo run --release --example domineering 6 6` prints the value of a board of up to 8×8, found on one thread.

use dayzero::{Bounds, Engine, Image, Player, Ruleset};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Domineering;

/// The empty cells. Row r and column c is bit `8 * r + c`.
type Cells = u64;

const FIRST_COLUMN: Cells = 0x0101_0101_0101_0101;

fn rectangle(rows: u32, columns: u32) -> Cells {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

/// Each cell moved on by one along `player`'s dominoes: down for Left, and right for Right.
fn onwards(cells: Cells, player: Player) -> Cells {
    if player == Player::Left { cells << 8 } else { cells << 1 & !FIRST_COLUMN }
}

fn back(cells: Cells, player: Player) -> Cells {
    if player == Player::Left { cells >> 8 } else { (cells & !FIRST_COLUMN) >> 1 }
}

fn beside(cells: Cells, player: Player) -> Cells {
    onwards(cells, player) | back(cells, player)
}

fn neighbours(cells: Cells) -> Cells {
    beside(cells, Player::Left) | beside(cells, Player::Right)
}

/// Cuts a set up: `next` picks a part of what is left, given its first cell.
fn parts(mut rest: Cells, next: impl Fn(Cells, Cells) -> Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let part = (rest != 0).then(|| next(rest, rest & rest.wrapping_neg()))?;
        rest &= !part;
        Some(part)
    })
}

/// The same shape, touching the top and left edges.
fn cornered(cells: Cells) -> Cells {
    let columns = [32, 16, 8].iter().fold(cells, |columns, distance| columns | columns >> distance);
    cells >> (cells.trailing_zeros() / 8 * 8 + columns.trailing_zeros())
}

fn transposed(cells: Cells) -> Cells {
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    swaps.iter().fold(cells, |cells, (distance, mask)| {
        let differing = (cells ^ cells >> distance) & mask;
        cells ^ differing ^ differing << distance
    })
}

fn least_reflection(cells: Cells) -> Cells {
    let turned = cells.reverse_bits();
    [cells, cells.swap_bytes(), turned, turned.swap_bytes()]
        .map(cornered)
        .into_iter()
        .fold(Cells::MAX, Cells::min)
}

/// The second cells of as many of `player`'s dominoes as fit in `cells`.
fn packed(mut cells: Cells, player: Player) -> Cells {
    let mut seconds = 0;
    while cells != 0 {
        let first = cells & !onwards(cells, player);
        let second = onwards(first, player) & cells;
        (seconds, cells) = (seconds | second, cells & !(first | second));
    }
    seconds
}

/// The most moves that `player` could make alone.
fn possible_moves(empty: Cells, player: Player) -> i32 {
    packed(empty, player).count_ones() as i32
}

/// The moves that the opponent cannot prevent.
fn safe_moves(empty: Cells, player: Player) -> i32 {
    possible_moves(empty & !beside(empty, player.opponent()), player)
}

impl Ruleset for Domineering {
    type Position = Cells;

    fn moves(&self, &empty: &Cells, player: Player) -> impl IntoIterator<Item = Cells> {
        let starts = parts(empty & back(empty, player), |_, first| first);
        starts.map(move |start| empty & !(start | onwards(start, player)))
    }

    fn components(&self, empty: Cells) -> impl IntoIterator<Item = Cells> {
        let regions = parts(empty & neighbours(empty), |rest, mut region| {
            while let new @ 1.. = neighbours(region) & rest & !region {
                region |= new;
            }
            region
        });
        regions.map(cornered)
    }

    /// Transposing exchanges the players.
    fn representative(&self, region: Cells) -> Image<Cells> {
        let (same, negative) = (least_reflection(region), least_reflection(transposed(region)));
        if negative < same { Image::Negative(negative) } else { Image::Same(same) }
    }

    /// Each move fills two cells. With this the searches may skip moves, and the three methods below come into use.
    fn may_cycle(&self) -> bool {
        false
    }

    fn is_small(&self, region: &Cells) -> bool {
        region.count_ones() <= 12
    }

    fn score(&self, &empty: &Cells, player: Player) -> i32 {
        let room = |player| possible_moves(empty, player) + safe_moves(empty, player);
        room(player) - room(player.opponent())
    }

    fn bounds(&self, &region: &Cells) -> Bounds {
        let lead = |player: Player| safe_moves(region, player) - possible_moves(region, player.opponent());
        Bounds::Between(lead(Player::Left), -lead(Player::Right))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes = std::env::args().skip(1).map(|size| size.parse()).collect::<Result<Vec<u32>, _>>();
    let Ok(&[rows @ ..=8, columns @ ..=8]) = sizes.as_deref() else {
        return Err("give the rows and the columns, each at most 8".into());
    };
    println!("{}", Engine::new().with_threads(1).position(Domineering, rectangle(rows, columns))?);
    Ok(())
}

#[test]
fn the_values_are_those_of_the_built_in_rules() -> Result<(), dayzero::Error> {
    let engine = Engine::new();
    for (rows, columns) in [(0, 0), (1, 8), (8, 2), (3, 7), (4, 4), (5, 4), (5, 5)] {
        let own = engine.position(Domineering, rectangle(rows, columns))?.canonical()?;
        assert_eq!(own, engine.domineering((rows as usize, columns as usize))?.canonical()?);
    }
    Ok(())
}
