//! Strips, cakes and partizan subtraction games against searches written from their rules.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use dashu_int::UBig;
use dayzero_core::{ByPlayer, Form, Player, Result, Value, Worker};
use dayzero_games::PartizanSubtraction;
use dayzero_games::cakes::{cutcake, maundy_cake};
use dayzero_games::strips::{elephants_and_rhinos, toads_and_frogs, toppling_dominoes};
use dayzero_oracle::seeded;
use proptest::prelude::*;

use crate::support::*;

/// The value from the moves alone.
pub fn plain_value<P: Clone + Eq + Hash>(
    w: &mut Worker<'_>,
    position: &P,
    moves: &dyn Fn(&P, Player) -> Vec<P>,
    known: &mut HashMap<P, Value>,
) -> Value {
    if let Some(&value) = known.get(position) {
        return value;
    }
    let [left, right] = Player::BOTH.map(|player| {
        Vec::from_iter(moves(position, player).iter().map(|p| plain_value(w, p, moves, known)))
    });
    let value = w.game(ByPlayer([&left, &right])).unwrap();
    known.insert(position.clone(), value);
    value
}

/// The name of each of a player's moves, with the position that it leaves.
pub fn named_moves(w: &mut Worker<'_>, g: &Form, player: Player) -> Vec<(String, String)> {
    let position = g.as_any_position().unwrap();
    let moves = position.moves(w, player).unwrap();
    moves.iter().map(|to| (position.name_move(player, &**to).unwrap(), to.describe())).collect()
}

fn rewrites(strip: &str, rules: &[(&str, &str)]) -> Vec<String> {
    let at = |i: usize| {
        let matching = rules.iter().filter(move |rule| strip[i..].starts_with(rule.0));
        matching.map(move |(from, to)| format!("{}{to}{}", &strip[..i], &strip[i + from.len()..]))
    };
    (0..strip.len()).flat_map(at).collect()
}

fn toad_moves(strip: &str, player: Player) -> Vec<String> {
    rewrites(strip, &ByPlayer([[("t.", ".t"), ("tf.", ".ft")], [(".f", "f."), (".tf", "ft.")]])[player])
}

fn elephant_moves(strip: &str, player: Player) -> Vec<String> {
    rewrites(strip, &[ByPlayer([("x.", ".x"), (".o", "o.")])[player]])
}

fn topplings(row: &str, player: Player) -> Vec<String> {
    let own = row.match_indices(['e', ByPlayer(['l', 'r'])[player]]);
    own.flat_map(|(i, _)| [row[..i].to_owned(), row[i + 1..].to_owned()]).collect()
}

fn check_strip(read: fn(&str) -> Result<Form>, moves: fn(&str, Player) -> Vec<String>, strip: &String) {
    with_threads(1, |w| {
        let g = read(strip).unwrap();
        let expected = plain_value(w, strip, &|strip, player| moves(strip, player), &mut HashMap::new());
        assert_eq!(g.value(w), Ok(expected));
        for player in Player::BOTH {
            let named: BTreeSet<_> = named_moves(w, &g, player).into_iter().collect();
            let names: BTreeSet<_> = named.iter().map(|(name, _)| name).collect();
            assert_eq!(names.len(), named.len());
            let strips = named.iter().map(|(_, text)| text.split('"').nth(1).unwrap().to_owned());
            assert_eq!(BTreeSet::from_iter(strips), BTreeSet::from_iter(moves(strip, player)));
        }
    });
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn toads_and_frogs_by_the_rules(strip in "[tf.]{0,12}|[tf.]{4}(ttff){13,16}[tf.]{5}|t{58,66}[.]f{1,2}") {
        check_strip(toads_and_frogs, toad_moves, &strip);
    }

    #[test]
    fn elephants_and_rhinos_by_the_rules(strip in "[xo.]{0,14}|[x.]{6}[o.]{6}|[xo.]{5}(xo){26,30}[xo.]{4}|x{60,66}[.]{1,2}o") {
        check_strip(elephants_and_rhinos, elephant_moves, &strip);
    }

    #[test]
    fn toppling_dominoes_by_the_rules(row in "[lre]{0,10}|e{1,6}|r{1,6}") {
        check_strip(toppling_dominoes, topplings, &row);
    }

    #[test]
    fn partizan_subtraction_by_the_rules(
        amounts in prop::array::uniform2(prop::collection::vec(1..6u64, 0..4)),
        heaps in prop::collection::vec(0..20u64, 0..3),
    ) {
        let amounts = ByPlayer(amounts);
        let moves = |&heap: &u64, player| amounts[player].iter().flat_map(|&a| heap.checked_sub(a)).collect();
        with_threads(1, |w| {
            let mut sum = Value::ZERO;
            for heap in &heaps {
                let value = plain_value(w, heap, &moves, &mut HashMap::new());
                sum = w.add(sum, value).unwrap();
            }
            // Scaled up, the same game is searched and not tabulated.
            for scale in [1, 10_000] {
                let scaled = ByPlayer::new(|player| amounts[player].iter().map(|a| a * scale).collect());
                let heaps = heaps.iter().map(|heap| UBig::from(heap * scale)).collect();
                assert_eq!(PartizanSubtraction::new(scaled).unwrap().position(heaps).value(w), Ok(sum));
            }
        });
    }
}

#[test]
fn long_rows_of_dominoes() {
    for row in ["lr".repeat(33), format!("rl{}e", "l".repeat(62))] {
        check_strip(toppling_dominoes, topplings, &row);
    }
}

/// Every cake up to 36 by 36, from the values of the smaller ones.
fn check_cakes(cake: fn(UBig, UBig) -> Result<Form>, cuts: fn(usize) -> Vec<Vec<usize>>) {
    with_threads(1, |w| {
        let mut known = HashMap::new();
        for (rows, columns) in (1..=36).flat_map(|rows| (1..=36).map(move |columns| (rows, columns))) {
            let mut sum = |sizes: Vec<_>| sizes.iter().fold(Value::ZERO, |g, s| w.add(g, known[s]).unwrap());
            let left: Vec<_> =
                cuts(columns).iter().map(|c| sum(c.iter().map(|&c| (rows, c)).collect())).collect();
            let right: Vec<_> =
                cuts(rows).iter().map(|r| sum(r.iter().map(|&r| (r, columns)).collect())).collect();
            known.insert((rows, columns), w.game(ByPlayer([&left, &right])).unwrap());
            let g = cake(rows.into(), columns.into()).unwrap();
            assert_eq!(g.value(w), Ok(known[&(rows, columns)]), "{rows} by {columns}");
            for (player, expected) in [(Player::Left, left), (Player::Right, right)] {
                let options = g.every_option(w, player).unwrap();
                let mut values = Vec::from_iter(options.iter().map(|option| option.value(w).unwrap()));
                values.retain(|value| expected.contains(value));
                assert_eq!(values.len(), expected.len());
            }
            if rows * columns <= 12 {
                assert_eq!(g.value_by_search(w), Ok(known[&(rows, columns)]));
            }
        }
    });
}

#[test]
fn cutcake_by_the_rules() {
    check_cakes(cutcake, |n| (1..=n / 2).map(|k| vec![k, n - k]).collect());
}

#[test]
fn maundy_cake_by_the_rules() {
    check_cakes(maundy_cake, |n| (2..=n).filter(|k| n % k == 0).map(|k| vec![n / k; k]).collect());
}

#[test]
fn moves_are_named() {
    let heaps = PartizanSubtraction::new(ByPlayer([vec![1], vec![2, 3]])).unwrap();
    let cases = [
        (toads_and_frogs(".tf.f"), "3-1 5-4"),
        (elephants_and_rhinos("x.o"), "3-2"),
        (toppling_dominoes("lrer"), "2> 2< 3> 3< 4> 4<"),
        (cutcake(5u8.into(), 2u8.into()), "5x2:1 5x2:2"),
        (maundy_cake(6u8.into(), 2u8.into()), "6x2:1 6x2:2 6x2:3"),
        (Ok(heaps.position([2u8, 4, 2].map(UBig::from).into())), "2@1->0 4->2 4->1 2@3->0"),
    ];
    for (g, expected) in cases {
        let moves = with_threads(1, |w| named_moves(w, &g.unwrap(), Player::Right));
        assert_eq!(Vec::from_iter(moves.into_iter().map(|(name, _)| name)).join(" "), expected);
    }
}
