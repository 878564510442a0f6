//! Moves by name, and who wins by them.

use dayzero_core::{Notation, Player, Printer, Worker};
use dayzero_loopy::any_game::{winning_moves, wins_moving_first};
use dayzero_solve::moves::{Move, Parts};

use super::{Builtin, Call, function};
use crate::Result;
use crate::object::Object;

pub(super) const ALL: &[Builtin] = &[
    function(
        "wins_moving_first(g, player)",
        "Whether `player` wins `g` when moving first. Like `outcome`, it does not need the value.",
        ["wins_moving_first(domineering(6, 6), Right)", "true"],
        |call| {
            if let Some(x) = call.long_number()? {
                return Ok((x.sign().is_gt() == (call.player(1)? == Player::Left)).into());
            }
            let (g, player) = (call.form(0)?, call.player(1)?);
            Ok(Object::Bool(wins_moving_first(call.worker(), &g, player)?))
        },
    ),
    function(
        "legal_moves(g, player)",
        "The moves of `player`, as records: the `part` of the sum that is moved in, counted from 0, the name of \
         the `move`, and the `result` in that part, as a string.",
        ["legal_moves(1 + *, Left)", r#"[(part = 0, move = "0", result = "0"),(part = 1, move = "0", result = "0")]"#],
        |call| {
            let (parts, player) = (Parts::with_every_copy(&call.form(0)?)?, call.player(1)?);
            let moves = parts.moves(call.worker(), player)?;
            records(call, moves)
        },
    )
    .reads_form(),
    function(
        "winning_moves(g, player)",
        "Those of the `legal_moves` by which `player` wins. In a huge heap or multiple that has more of them \
         than can be listed, it gives a selection.",
        ["[m.result for m in winning_moves(nim(3, 4, 5), Left)]", r#"["nim(1, 4, 5)"]"#],
        |call| {
            let (parts, player) = (Parts::of(&call.form(0)?)?, call.player(1)?);
            let moves = winning_moves(call.worker(), &parts, player)?;
            records(call, moves)
        },
    )
    .reads_form(),
    function(
        "after_move(g, player, move)",
        "The game that is left when `player` makes a move: one of the `legal_moves`, or just its name.",
        ["form(after_move(domineering(2, 2) + *, Left, \"a1-a2\"))", r##"domineering("#.|#.") + *"##],
        |call| {
            let (parts, player) = (Parts::of(&call.form(0)?)?, call.player(1)?);
            let (part, name) = call.argument(2, part_and_name)?;
            let m = parts.find(call.worker(), player, part, name)?;
            Ok(Object::of_form(call.worker(), parts.after(&m)))
        },
    )
    .reads_form(),
];

fn part_and_name<'a>(object: &'a Object, worker: &mut Worker<'_>) -> Result<(Option<usize>, &'a str)> {
    match object {
        Object::Text(name) => Ok((None, name)),
        Object::Record(record)
            if let (Some(part), Some(name)) = (record.field("part"), record.field("move")) =>
        {
            Ok((Some(part.count(worker)? as usize), name.text()?))
        }
        _ => Err(object.is_not("a move: its name, or a record with its `part` and its name as `move`")),
    }
}

fn records(call: &mut Call<'_, '_, '_>, moves: Vec<Move>) -> Result<Object> {
    let worker = call.worker();
    let record = |m: Move| {
        worker.tick()?;
        let result =
            Printer::new(Notation::Ascii).print(|printer| printer.form(worker, &m.result.signed()))?;
        Ok(Object::record([("part", m.part.into()), ("move", m.name.into()), ("result", result.into())]))
    };
    moves.into_iter().map(record).collect()
}
