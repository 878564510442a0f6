//! Built-ins that sample days too large to list, and the decimals in which to read their results.

use dashu_ratio::RBig;
use dayzero_core::{decimal, rational};
use dayzero_estimate::{Estimate, Interval};

use super::{Builtin, Call, function};
use crate::object::Object;
use crate::{Error, Result};

const MAX_DIGITS: u64 = 1_000_000;

pub(super) const ALL: &[Builtin] = &[
    function(
        "next_day_estimate(n, seed, effort?)",
        "A statistical estimate of the values born by day `n + 1`, for `n` up to 3, and not an exact result: a \
         record of their `count`, with `low` and `high` for its 95% interval; the `chances` of their canonical \
         forms, each with its share; the `middle_share` at 1/2; the shares of the `outcomes`; the `intervals` of \
         those shares; and the method's `checks`. Day 4 takes about a minute of one core, times the `effort`, \
         which is 1 unless given.",
        ["next_day_estimate(1, 1).count.decimal(2)", "22"],
        |call| {
            let (n, seed) = (call.count(0)?, call.seed(1)?);
            let effort = call.optional(2, Object::number)?.unwrap_or(RBig::ONE);
            let estimate = dayzero_estimate::next_day_estimate(call.worker(), n, seed, &effort)?;
            Ok(record(n + 1, &estimate))
        },
    ),
    function(
        "random_values(n, k, seed)",
        "`k` independent random values born by day `n`, for `n` up to 4. They are uniform up to day 3. On day 4 \
         they come from a Markov chain, and are uniform as far as can be measured, except that it misses a cluster \
         near 0 that holds about two millionths of the day.",
        ["[g.birthday for g in random_values(4, 3, 1)]", "[4,4,4]"],
        |call| {
            let (n, k, seed) = (call.count(0)?, call.count(1)?, call.seed(2)?);
            let values = dayzero_estimate::random_values(call.worker(), n, k, seed)?;
            Ok(call.list_of_values(values))
        },
    ),
    function(
        "decimal(x, digits?)",
        "The number `x` as a string, rounded to that many significant digits, or 4. A very large or small one \
         gets an exponent, as in `6.1e40`.",
        ["decimal(364/1474)", "0.2469"],
        to_decimal,
    ),
];

fn to_decimal(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let (x, digits) = (call.number(0)?, call.optional(1, Object::count)?.unwrap_or(4));
    if digits == 0 {
        return Err(Error::domain("a decimal needs at least one digit"));
    }
    if digits > MAX_DIGITS {
        return Err(crate::too_large("a decimal", MAX_DIGITS, "digits"));
    }
    let bits = rational::bits(&x) + 4 * digits as usize;
    Ok(call.worker().arithmetic(bits, move || decimal::text(&x, digits as usize))?.into())
}

fn record(day: u64, estimate: &Estimate) -> Object {
    let number = |x: &RBig| Object::from(x.clone());
    let middle = |interval: &Interval| number(&interval.middle);
    let ends = |interval: &Interval| Object::from(vec![number(&interval.low), number(&interval.high)]);
    let chances = |part: &dyn Fn(&Interval) -> Object| {
        estimate
            .chances
            .iter()
            .map(|(chance, share)| Object::from(vec![number(chance), part(share)]))
            .collect()
    };
    let letters = estimate.outcomes.each_ref().map(|(outcome, _)| outcome.to_string());
    let outcomes = |part: &dyn Fn(&Interval) -> Object| {
        Object::record([0, 1, 2, 3].map(|i| (&letters[i][..], part(&estimate.outcomes[i].1))))
    };
    let intervals = Object::record([
        ("chances", chances(&ends)),
        ("middle_share", ends(&estimate.middle_share)),
        ("outcomes", outcomes(&ends)),
    ]);
    let checks = Object::record([
        ("mirror", ends(&estimate.checks.mirror)),
        ("routes", ends(&estimate.checks.routes)),
        ("heaviest_run", number(&estimate.checks.heaviest_run)),
    ]);
    Object::record([
        ("kind", "estimate".into()),
        ("day", day.into()),
        ("count", middle(&estimate.count)),
        ("low", number(&estimate.count.low)),
        ("high", number(&estimate.count.high)),
        ("chances", chances(&middle)),
        ("middle_share", middle(&estimate.middle_share)),
        ("outcomes", outcomes(&middle)),
        ("intervals", intervals),
        ("checks", checks),
    ])
}
