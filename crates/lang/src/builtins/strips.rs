//! Games on strips and cakes, and partizan subtraction games.

use dayzero_core::ByPlayer;
use dayzero_games::{PartizanSubtraction, cakes, strips};

use super::heaps::{sizes, spread};
use super::{Builtin, Call, function};
use crate::board_schema::{EMPTY, left, neutral, right};
use crate::eval::wrong_count;
use crate::object::Object;
use crate::{BoardSchema, Result, Surface};

pub(super) const ALL: &[Builtin] = &[
    function(
        "toads_and_frogs(strip)",
        "A Toads and Frogs position. Left's toads, `t`, move right and Right's frogs, `f`, move left: by a \
         step into an empty square, `.`, or by a jump over one enemy into the empty square beyond.",
        ["toads_and_frogs(\"t.tff\")", "^"],
        |call| Ok(Object::Game(strips::toads_and_frogs(&call.board(0)?)?)),
    )
    .played_with(|| {
        BoardSchema::spelt(Surface::Strip, &[EMPTY, left('t'), right('f')], strips::toads_and_frogs)
    }),
    function(
        "elephants_and_rhinos(strip)",
        "An Elephants and Rhinos position. Left's elephants, `x`, step right and Right's rhinos, `o`, step \
         left, into an empty square, `.`. Nobody jumps.",
        ["elephants_and_rhinos(\"xx...o\")", "{2|1}"],
        |call| Ok(Object::Game(strips::elephants_and_rhinos(&call.board(0)?)?)),
    )
    .played_with(|| {
        BoardSchema::spelt(Surface::Strip, &[EMPTY, left('x'), right('o')], strips::elephants_and_rhinos)
    }),
    function(
        "toppling_dominoes(strip)",
        "A Toppling Dominoes position. `l` is Left's domino, `r` is Right's and `e` is either player's. A \
         move topples one to the left or the right, and removes it with all the dominoes on that side.",
        ["toppling_dominoes(\"lrlrl\")", "1/4"],
        |call| Ok(Object::Game(strips::toppling_dominoes(&call.board(0)?)?)),
    )
    .played_with(|| {
        BoardSchema::spelt(Surface::Strip, &[left('l'), right('r'), neutral('e')], strips::toppling_dominoes)
    }),
    function(
        "cutcake(rows, columns)",
        "A Cutcake position: a move cuts one piece of a cake in two, Left between two columns and Right \
         between two rows.",
        ["[cutcake(1, 2), cutcake(3, 9)]", "[1,3]"],
        |call| Ok(Object::Game(cakes::cutcake(call.natural(0)?, call.natural(1)?)?)),
    ),
    function(
        "maundy_cake(rows, columns)",
        "A Maundy Cake position: a move cuts one piece of a cake into any number of equal pieces, Left \
         between columns and Right between rows.",
        ["maundy_cake(1, 6)", "4"],
        |call| Ok(Object::Game(cakes::maundy_cake(call.natural(0)?, call.natural(1)?)?)),
    ),
    function(
        "partizan_subtraction(left, right)",
        "The ruleset in which a player takes one of their own list of amounts from one heap. Call it with \
         the sizes of heaps, or one list of them, for a position.",
        ["partizan_subtraction([1, 3], [2, 3])(2)", "{1|0}"],
        partizan_subtraction,
    ),
];

fn partizan_subtraction(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let amounts = ByPlayer::try_new(|player| {
        call.argument(player as usize, |list, worker| {
            let (list, most) = (list.list()?, PartizanSubtraction::MAX_AMOUNTS);
            if list.len() > most {
                return Err(crate::too_large("a subtraction set", most, "amounts"));
            }
            list.iter(worker)?.map(|amount| amount?.count(worker)).collect()
        })
    })?;
    let rules = PartizanSubtraction::new(amounts)?;
    Ok(Object::ruleset(rules.to_string(), Some(BoardSchema::heaps()), move |eval, arguments| {
        if arguments.is_empty() {
            return Err(wrong_count(&rules.to_string(), 1, None, 0));
        }
        Ok(Object::Game(rules.position(sizes(&mut eval.worker, &spread(arguments))?)))
    }))
}
