//! The worksheet's requests.

use std::ops::ControlFlow;

use dayzero_draw::{Format, Table};
use dayzero_html::Typesetter;
use dayzero_lang::{Error, ErrorKind, Output, Result, View};
use serde_json::{Value as Json, json};

use super::job::{Job, WorkerSession, definitions_in};
use super::show;
use crate::catalogue::own_rulesets;

/// The most results of one input that are shown, and the most bytes of them. The rest of it still runs.
const MAX_RESULTS: usize = 200;
const MAX_BYTES: usize = 16 << 20;
/// About the most cells of a table that are shown.
const MAX_CELLS: usize = 3000;

/// Runs the `source`, and says each result as it comes, and then what was defined.
pub fn run(state: &mut WorkerSession, job: Job<'_>) -> Result<()> {
    let definitions = definitions_in(&mut state.session, job.text("source"))?;
    state.session.view = View::Worksheet;
    let (mut results, mut bytes, mut is_full) = (0, 0, false);
    state.session.run(job.text("source").into(), &mut |output| {
        if !is_full {
            let output = shown(output);
            (results, bytes) = (results + 1, bytes + output.to_string().len());
            is_full = results > MAX_RESULTS || bytes > MAX_BYTES;
            let rest =
                json!({"note": "the rest is too much to show; save the worksheet, and use `dayzero run`"});
            job.say(json!({"output": if is_full { rest } else { output }}));
        }
        ControlFlow::Continue(())
    })?;
    job.say(json!({"definitions": definitions, "rulesets": own_rulesets(&state.session)}));
    state.defined.get_or_insert_default().extend(definitions);
    Ok(())
}

/// Says the `inputs` that a script falls into. Each ends with a line on which a statement ends, and so a comment
/// stays with the statement below it.
pub fn split(state: &mut WorkerSession, job: Job<'_>) -> Result<()> {
    let text = job.text("source");
    let (mut ends, mut end) = (vec![0], 0);
    for (bytes, _) in state.session.outline(text.into())? {
        if bytes.start >= end && end > 0 {
            ends.push(end);
        }
        if bytes.end > end {
            end = text[bytes.end..].find('\n').map_or(text.len(), |rest| bytes.end + rest);
        }
    }
    ends.extend([end, text.len()]);
    let inputs = ends.windows(2).map(|ends| text[ends[0]..ends[1]].trim()).filter(|input| !input.is_empty());
    job.say(json!({"inputs": Json::from_iter(inputs)}));
    Ok(())
}

fn shown(output: Output) -> Json {
    match output {
        Output::Note(note) => json!({"note": note}),
        Output::Figure(figure, _) => json!({"figure": show::figure(&figure)}),
        Output::Table(table, _) => json!({"table": shown_table(&table)}),
        Output::Result(text) | Output::Abbreviated(text) => {
            // `help` answers in plain text, whatever the view.
            let Some(mut styles) = serde_json::from_str::<Json>(&text).ok().filter(Json::is_object) else {
                return json!({"value": {"text": text}});
            };
            let json = styles["json"].take();
            styles["html"] = json.as_str().and_then(|json| Typesetter::default().result(json).ok()).into();
            json!({"value": styles})
        }
    }
}

fn shown_table(table: &Table) -> Json {
    let columns = table.flush_right().len();
    let rows = &table.rows()[..table.rows().len().min(MAX_CELLS / columns.max(1))];
    let start = Table::new(table.header().map(Vec::from), rows.into()).ok();
    let html = start.as_ref().and_then(|start| Typesetter::default().table(start).ok());
    json!({
        "html": html,
        "text": start.as_ref().map(Table::aligned).unwrap_or_default(),
        "latex": start.as_ref().map(Table::latex),
        "omitted": table.rows().len() - rows.len(),
    })
}

/// Runs the `source` again, for the file in some `format` of the figure or table that is its `index`th.
pub fn export(state: &mut WorkerSession, job: Job<'_>) -> Result<()> {
    let (index, mut drawings) = (job.0["index"].as_u64().unwrap_or(0) as usize, Vec::new());
    state.defined = None;
    state.session.view = View::Worksheet;
    state.session.run(job.text("source").into(), &mut |output| {
        drawings.extend(matches!(output, Output::Figure(..) | Output::Table(..)).then_some(output));
        if drawings.len() > index { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let format = Format::of_extension(job.text("format")).unwrap_or(Format::Svg);
    let bytes = match drawings.get(index) {
        Some(Output::Table(table, _)) => table.file(format)?,
        Some(Output::Figure(figure, _)) => figure.file(format)?,
        _ => return Err(Error::new(ErrorKind::Domain, "that input no longer gives a figure")),
    };
    job.say(json!({"file": data_encoding::BASE64.encode(&bytes)}));
    Ok(())
}
