//! Hackenbush.

use dayzero_games::hackenbush::{Hackenbush, Picture, binary_reading};
use dayzero_solve::form;

use super::{Builtin, function};
use crate::board_schema::{left, neutral, right};
use crate::object::Object;
use crate::{BoardSchema, Surface};

pub(super) const ALL: &[Builtin] = &[
    function(
        "hackenbush(picture)",
        "A Hackenbush position: a move cuts an edge, and whatever is no longer joined to the ground falls. \
         `l` is Left's blue, `r` is Right's red, and `e` is green, for either. Give the letters of a stalk \
         from the ground up, or edges such as `0-1:l` between commas, where vertex 0 is the ground.",
        ["[hackenbush(\"LRL\"), hackenbush(\"0-1:l,0-2:r,1-2:e\")]", "[3/4,*]"],
        |call| Ok(Object::Game(form(Hackenbush, Picture::parse(call.text(0)?)?))),
    )
    .played_with(|| {
        BoardSchema::spelt(Surface::Hackenbush, &[left('l'), right('r'), neutral('e')], |text| {
            Ok(form(Hackenbush, Picture::parse(text)?))
        })
    }),
    function(
        "binary_reading(stalk)",
        "The number that the letters of a blue-red Hackenbush stalk spell, by Berlekamp's rule. It equals \
         `hackenbush(stalk)`, but is found without playing the game.",
        ["binary_reading(\"LLRLR\")", "13/8"],
        |call| {
            let stalk = call.text(0)?;
            let number = binary_reading(call.worker(), stalk)?;
            Ok(Object::of_value(call.worker(), number))
        },
    ),
];
