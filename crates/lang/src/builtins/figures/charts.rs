//! Lists of numbers as the data of charts.

use dashu_ratio::RBig;
use dayzero_core::{Worker, rational};
use dayzero_draw::{self as draw, Bars, Label};
use hashbrown::HashMap;

use super::options::{Options, caption, items};
use crate::builtins::Call;
use crate::builtins::sequences::numbered;
use crate::object::Object;
use crate::{Error, Result};

/// The place of `name` among the series. A new one is added, unless the user has listed them.
fn series_of(series: &mut Vec<Label>, are_listed: bool, name: Label) -> Result<usize> {
    if let Some(place) = series.iter().position(|known| *known == name) {
        return Ok(place);
    }
    if are_listed {
        return Err(Error::domain(format!("`{name}` is not among the `series`")));
    }
    series.push(name);
    draw::check_series(series.len())?;
    Ok(series.len() - 1)
}

pub(super) fn histogram(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let options = Options::read(call, 1, &["x", "y", "series", "stacked"])?;
    let listed = options.labels("series", call.worker())?;
    let is_stacked = options.get("stacked", Object::truth)?.unwrap_or(false);
    let bars = call.argument(0, |rows, worker| bars(rows, worker, listed, is_stacked))?;
    let figure = draw::histogram(&bars, &options.titles(call.worker())?)?;
    options.finish(call.worker(), figure)
}

fn bars(
    rows: &Object,
    worker: &mut Worker<'_>,
    listed: Option<Vec<Label>>,
    is_stacked: bool,
) -> Result<Bars> {
    let (are_listed, mut series) = (listed.is_some(), listed.unwrap_or_default());
    draw::check_series(series.len())?;
    // Each place, its number if it is one, and its heights by series.
    let mut places: Vec<(Label, Option<RBig>, HashMap<usize, RBig>)> = Vec::new();
    for row in items(rows, worker, "a histogram", 8 * Bars::MAX_GROUPS, "rows")? {
        let malformed = || {
            Error::domain("each row must be `[x, height...]` or `[[x, series], height]`, as `tally` gives")
        };
        row.list().map_err(|_| malformed())?;
        let row = items(&row, worker, "a row of a histogram", 9, "items")?;
        let (x, heights) = row.split_first().filter(|row| !row.1.is_empty()).ok_or_else(malformed)?;
        let (x, first) = match x {
            Object::List(key) if key.len() == 2 && heights.len() == 1 => {
                (key.get(0)?, series_of(&mut series, are_listed, caption(&key.get(1)?, worker)?)?)
            }
            _ => {
                if series.is_empty() && !are_listed {
                    let name = |i: usize| {
                        if heights.len() == 1 { Label::default() } else { format!("series {i}").into() }
                    };
                    series = (1..=heights.len()).map(name).collect();
                }
                if heights.len() != series.len() {
                    let (found, wanted) = (heights.len(), series.len());
                    return Err(Error::domain(format!(
                        "a row needs a height for each series, which is {wanted}, but has {found}"
                    )));
                }
                (x.clone(), 0)
            }
        };
        let (label, number) = (caption(&x, worker)?, x.as_number(worker)?);
        let place = places.iter().position(|place| place.0 == label).unwrap_or(places.len());
        places.extend((place == places.len()).then(|| (label, number, HashMap::new())));
        for (i, height) in heights.iter().enumerate() {
            if places[place].2.insert(first + i, height.number(worker)?).is_some() {
                return Err(Error::domain(format!("the bar at {} is given twice", places[place].0)));
            }
        }
    }
    if places.is_empty() {
        return Err(Error::domain("a histogram needs at least one row"));
    }
    let mut is_regular = false;
    if let Some(mut numbers) = places.iter().map(|place| place.1.clone()).collect::<Option<Vec<RBig>>>() {
        numbers.sort();
        let grid = grid(&numbers);
        is_regular = grid.is_some();
        for x in grid.into_iter().flatten().filter(|x| numbers.binary_search(x).is_err()) {
            places.push((caption(&x.clone().into(), worker)?, Some(x), HashMap::new()));
        }
        places.sort_by(|a, b| a.1.cmp(&b.1));
    }
    let heights = |given: HashMap<usize, RBig>| {
        (0..series.len()).map(|i| given.get(&i).cloned().unwrap_or_default()).collect()
    };
    let groups = places.into_iter().map(|(label, _, given)| (label, heights(given))).collect();
    Ok(Bars { groups, series, is_stacked, is_regular })
}

/// Every multiple of the ascending numbers' finest unit, from the first to the last, if those are few.
/// A count of 0 is then a gap in the histogram, and not left out of it.
fn grid(numbers: &[RBig]) -> Option<Vec<RBig>> {
    let finest = numbers.iter().map(RBig::denominator).max()?;
    if !numbers.iter().all(|x| rational::bits(x) < 2048 && (x * finest).is_int()) {
        return None;
    }
    let (first, last) = (numbers.first()?, numbers.last()?);
    let steps = usize::try_from(((last - first) * finest).floor()).ok()?;
    let is_dense = steps < Bars::MAX_GROUPS && steps <= 4 * numbers.len().max(5);
    is_dense.then(|| (0..=steps).map(|step| first + RBig::from(step) / finest).collect())
}

/// The terms of a sequence against their indices.
fn sequence(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let options = Options::read(call, 1, &["x", "y"])?;
    let (heights, places) = call.argument(0, |terms, worker| {
        let terms = terms.list()?;
        let (heights, places) = numbered(worker, terms.len(), |_, i| terms.get(i))?;
        let heights =
            heights.iter().map(|y| worker.tick().map_err(Error::from).and_then(|()| y.number(worker)));
        Ok((heights.collect::<Result<Vec<_>>>()?, places))
    })?;
    let titles = options.titles(call.worker())?;
    let figure = draw::sequence(call.worker(), &heights, &places, &titles)?;
    options.finish(call.worker(), figure)
}

pub(super) fn scatter(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let list = call.list(0)?;
    if list.len() > 0 && list.get(0)?.is_game() {
        return sequence(call);
    }
    let options = Options::read(call, 1, &["x", "y", "series"])?;
    let listed = options.labels("series", call.worker())?;
    let (are_listed, mut series) = (listed.is_some(), listed.unwrap_or_default());
    let points = call.argument(0, |points, worker| {
        let points = items(points, worker, "a scatter plot", 50_000, "points")?;
        let point = |point: &Object| {
            let point = point.list().ok().filter(|point| (2..=3).contains(&point.len()));
            let point =
                point.ok_or_else(|| Error::domain("each point must be `[x, y]` or `[x, y, series]`"))?;
            let name = if point.len() == 3 { caption(&point.get(2)?, worker)? } else { Label::default() };
            let at = [point.get(0)?.number(worker)?, point.get(1)?.number(worker)?];
            Ok((at, series_of(&mut series, are_listed, name)?))
        };
        points.iter().map(point).collect::<Result<Vec<_>>>()
    })?;
    if points.is_empty() {
        return Err(Error::domain("a scatter plot needs at least one point"));
    }
    let figure = draw::scatter(&points, &series, &options.titles(call.worker())?)?;
    options.finish(call.worker(), figure)
}

pub(super) fn heat_map(call: &mut Call<'_, '_, '_>) -> Result<Object> {
    let options = Options::read(call, 1, &["x", "y", "rows", "columns"])?;
    let cells = call.argument(0, |rows, worker| {
        let line = |list: &Object, worker: &Worker<'_>| {
            items(list, worker, "a heat map", draw::MAX_HEAT_MAP, "rows or columns")
        };
        let cell = |cell: &Object, worker: &mut Worker<'_>| match cell {
            Object::None => Ok(None),
            _ => cell.number(worker).map(Some),
        };
        let rows = line(rows, worker)?;
        rows.iter()
            .map(|row| line(row, worker)?.iter().map(|x| cell(x, worker)).collect())
            .collect::<Result<Vec<_>>>()
    })?;
    let worker = call.worker();
    let (labels, titles) =
        ([options.labels("rows", worker)?, options.labels("columns", worker)?], options.titles(worker)?);
    let figure = draw::heat_map(worker, &cells, labels, &titles)?;
    options.finish(worker, figure)
}
