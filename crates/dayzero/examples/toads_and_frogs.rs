//! A ruleset in Rust: Toads and Frogs. Run it with `cargo run --example toads_and_frogs`.
//!
//! Left's toads move right and Right's frogs move left, by a step into an empty square or by a jump
//! over one enemy.

use dayzero::{Engine, Error, Image, Player, Ruleset};

#[derive(Clone, PartialEq, Eq, Hash)]
struct ToadsAndFrogs;

/// Each square holds one player's animal, or nothing.
type Strip = Vec<Option<Player>>;

/// The strip from the other end, with toads and frogs exchanged: its negative.
fn mirrored(strip: &Strip) -> Strip {
    strip.iter().rev().map(|square| square.map(Player::opponent)).collect()
}

fn toad_moves(strip: &Strip) -> impl Iterator<Item = Strip> {
    (0..strip.len()).filter_map(|from| {
        let to = match strip[from..] {
            [Some(Player::Left), None, ..] => from + 1,
            [Some(Player::Left), Some(Player::Right), None, ..] => from + 2,
            _ => return None,
        };
        let mut next = strip.clone();
        next.swap(from, to);
        Some(next)
    })
}

impl Ruleset for ToadsAndFrogs {
    type Position = Strip;

    fn moves(&self, strip: &Strip, player: Player) -> impl IntoIterator<Item = Strip> {
        match player {
            Player::Left => toad_moves(strip).collect::<Vec<_>>(),
            Player::Right => toad_moves(&mirrored(strip)).map(|next| mirrored(&next)).collect(),
        }
    }

    /// Optional. Animals only go forwards, so the search may skip moves that cannot matter.
    fn may_cycle(&self) -> bool {
        false
    }

    /// Optional. With it, a strip and its negative are searched once between them.
    fn representative(&self, strip: Strip) -> Image<Strip> {
        let mirror = mirrored(&strip);
        if mirror < strip { Image::Negative(mirror) } else { Image::Same(strip) }
    }
}

/// Two toads and two frogs, with `gap` empty squares between.
fn start(gap: usize) -> Strip {
    [vec![Some(Player::Left); 2], vec![None; gap], vec![Some(Player::Right); 2]].concat()
}

fn main() -> Result<(), Error> {
    let engine = Engine::new();
    for gap in 1..=6 {
        println!("TT{}FF = {}", ".".repeat(gap), engine.position(ToadsAndFrogs, start(gap))?);
    }
    Ok(())
}

#[test]
fn the_values_are_those_of_the_definition() -> Result<(), Error> {
    fn by_definition(engine: &Engine, strip: &Strip) -> Result<dayzero::Game, Error> {
        let [left, right] = Player::BOTH.map(|player| {
            let moves = ToadsAndFrogs.moves(strip, player).into_iter();
            moves.map(|next| by_definition(engine, &next)).collect::<Result<Vec<_>, _>>()
        });
        engine.game(&left?, &right?)
    }
    let engine = Engine::new();
    assert_eq!(engine.position(ToadsAndFrogs, start(1))?, engine.parse("*")?);
    assert_eq!(engine.position(ToadsAndFrogs, start(2))?, by_definition(&engine, &start(2))?);
    main()
}
