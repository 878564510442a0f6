//! Built-ins that make other forms of a value, and see whether an ordinal sum tells them apart.

use dayzero_core::Form;
use hashbrown::HashSet;

use super::forms::written;
use super::{Builtin, Call, function};
use crate::object::Object;
use crate::{Error, Result};

pub(super) const ALL: &[Builtin] = &[
    function(
        "with_option(g, player, h)",
        "The form `g` with `h` as one more option for `player`.",
        ["form(with_option(1/2, Left, *))", "{0,*|1}"],
        |call| {
            let (g, player, h) = (call.form(0)?, call.player(1)?, call.form(2)?);
            Ok(Object::Game(g.with_option(call.worker(), player, h)?))
        },
    )
    .reads_form(),
    function(
        "gift_horses(g, player, pool)",
        "The games of the pool that `player` can be given as an option without changing the value of `g`: for \
         Left those that are not at least `g`, and for Right those that are not at most `g`.",
        ["gift_horses(0, Left, day(1))", "[-1,*]"],
        |call| {
            let (g, player, pool) = (call.value(0)?, call.player(1)?, call.list(2)?);
            let (worker, mut horses) = (call.worker(), Vec::new());
            for item in pool.iter(worker)? {
                let item = item?;
                let h = item.value(worker)?;
                horses.extend(worker.is_gift_horse(g, player, h)?.then_some(item));
            }
            Ok(horses.into())
        },
    ),
    function(
        "unbypassed(g, player, pool)",
        "Forms equal to `g` in which a reversible option from the pool stands in for some of `player`'s options, \
         which come back when it is bypassed.",
        ["[form(h) for h in unbypassed({1|0}, Left, [{3|{1|-5}}])]", "[\"{{3|{1|-5}}|0}\"]"],
        |call| {
            let (g, player, pool) = (call.form(0)?, call.player(1)?, call.list(2)?);
            let (worker, mut forms) = (call.worker(), Vec::new());
            for option in pool.iter(worker)? {
                let option = option?.form(worker)?;
                forms.extend(g.unbypassed(worker, player, &option)?);
            }
            Ok(call.list_of_forms(forms))
        },
    )
    .reads_form(),
    function(
        "ordinal_split(bases, follower)",
        "Whether equal games give different ordinal sums `base : follower`. The record has `splits`, and `witnesses`: \
         for each different `sum`, the first `base` that gives it and that base's `form` as a string. It is an error \
         if the bases are not all equal.",
        ["[[w.form, w.sum] for w in ordinal_split([2, {1|}, {1|3}], 1).witnesses]", "[[\"2\",3],[\"{1|3}\",5/2]]"],
        ordinal_split,
    )
    .reads_form(),
];

fn ordinal_split(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let (bases, follower) = (call.list(0)?, Form::from(call.value(1)?));
    let (mut value, mut sums, mut witnesses) = (None, HashSet::new(), Vec::new());
    for base in bases.iter(call.worker())? {
        let (base, worker) = (base?, call.worker());
        let form = base.form(worker)?;
        let g = form.value(worker)?;
        if *value.get_or_insert(g) != g {
            let (first, other) = (bases.get(0)?.excerpt(worker), base.excerpt(worker));
            return Err(Error::domain(format!(
                "the bases must all be equal, but one is {first} and another is {other}"
            )));
        }
        let sum = form.clone().followed_by(follower.clone()).value(worker)?;
        if sums.insert(sum) {
            let sum = Object::of_value(worker, sum);
            witnesses.push(Object::record([("base", base), ("form", written(call, &form)?), ("sum", sum)]));
        }
    }
    Ok(Object::record([("splits", (witnesses.len() > 1).into()), ("witnesses", witnesses.into())]))
}
