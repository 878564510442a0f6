//! Showing errors: in full, on one line, or as JSON.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dayzero_core::Limit;
use dayzero_lang::{Error, ErrorKind, Place};
use serde_json::json;

/// Why the program ends early, as its exit status. The parser of flags gives 2 for usage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Whoever was reading the output has all that they want.
    PipeClosed = 0,
    BadInput = 1,
    Limit = 3,
    Interrupted = 130,
    Terminated = 143,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Status {
        match error.kind {
            ErrorKind::Limit(_) => Status::Limit,
            ErrorKind::Interrupted => Status::Interrupted,
            _ => Status::BadInput,
        }
    }
}

fn help(error: &Error) -> Option<&str> {
    error.help.as_deref().or(match error.kind {
        ErrorKind::Limit(Limit::Time(_)) => Some("raise it with `--time-limit`"),
        ErrorKind::Limit(Limit::Memory(most)) if Some(most) == *dayzero_host::ADDRESS_SPACE => {
            Some("that is the address space, of which half is kept in reserve; raise it with `ulimit -v`")
        }
        ErrorKind::Limit(Limit::Memory(_)) => Some("raise it with `--memory-limit`"),
        _ => None,
    })
}

/// Writes a remark to standard error. There is nowhere to report that this failed.
pub fn remark(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(text: &str) {
    remark(&format!("note: {text}"));
}

/// Writes the error to standard error, with its place marked.
pub fn report(error: &Error) {
    let mut group = Group::with_title(Level::ERROR.primary_title(&error.message));
    let places = [
        (&error.place, AnnotationKind::Primary, None),
        (&error.caller, AnnotationKind::Context, Some("in this call")),
    ];
    let excerpts =
        places.map(|(place, kind, label)| place.as_ref().map(|place| (Excerpt::of(place), kind, label)));
    for (excerpt, kind, label) in excerpts.iter().flatten() {
        let path = excerpt.path.as_deref().or(label.and(Some("input")));
        let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).path(path);
        group = group.element(snippet.annotation(kind.span(excerpt.marked.clone()).label(*label)));
    }
    let group = group.elements(help(error).map(|help| Level::HELP.message(help)));
    remark(&Renderer::styled().render(&[group]));
}

/// The line on which a place starts, cut down if it is very long.
struct Excerpt {
    text: String,
    marked: std::ops::Range<usize>,
    line: usize,
    path: Option<String>,
}

impl Excerpt {
    fn of(place: &Place) -> Excerpt {
        const MARGIN: usize = 1000;
        let (before, after) = place.source.text.split_at(place.bytes.start);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let shown = &before[before.ceil_char_boundary(before.len().saturating_sub(MARGIN))..];
        let after = &after[..after.floor_char_boundary(MARGIN)];
        Excerpt {
            text: [shown, after].concat(),
            marked: shown.len()..shown.len() + place.bytes.len().min(after.len()),
            line: place.line_and_column().0,
            // The renderer puts a column after the path, which is right only if the line is whole.
            path: place.source.name.clone().filter(|_| shown.len() == before.len()),
        }
    }
}

/// The place in the input that was just given, rather than in a function defined earlier.
fn outermost(error: &Error) -> Option<&Place> {
    let is_elsewhere = |caller: &&Place| {
        error.place.iter().any(|place| !std::sync::Arc::ptr_eq(&place.source, &caller.source))
    };
    error.caller.as_ref().filter(is_elsewhere).or(error.place.as_ref())
}

pub fn one_line(error: &Error) -> String {
    let column = outermost(error).map(|place| format!(" (column {})", place.line_and_column().1));
    let help = help(error).map(|help| format!("; {help}"));
    format!("error: {}{}{}", error.message, column.unwrap_or_default(), help.unwrap_or_default())
}

pub fn json(error: &Error) -> String {
    let kind = match error.kind {
        ErrorKind::Input => "input",
        ErrorKind::Syntax | ErrorKind::Unfinished => "syntax",
        ErrorKind::Name => "name",
        ErrorKind::Domain | ErrorKind::Host(_) => "domain",
        ErrorKind::Cycle => "cycle",
        ErrorKind::Assertion => "assertion",
        ErrorKind::Limit(_) => "limit",
        ErrorKind::Interrupted => "interrupted",
    };
    let (line, column) = outermost(error).map(Place::line_and_column).unzip();
    let file = outermost(error).and_then(|place| place.source.name.as_deref());
    json!({"type": "error", "kind": kind, "message": error.message, "help": help(error), "file": file, "line": line, "column": column})
        .to_string()
}
