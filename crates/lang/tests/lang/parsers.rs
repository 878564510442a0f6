//! What must hold of each parser on any text at all: it answers or refuses, and what it gives is printed so that
//! it reads back. `.fuzz` runs these same checks under a fuzzer.

use std::sync::LazyLock;
use std::time::Duration;

use dayzero_core::{Limit, Limits, Notation, Store, Worker};
use dayzero_host::Watchdog;
use dayzero_lang::embed::{Handle, Names, Shape, pack, unpack};
use dayzero_lang::{Builtin, ErrorKind, Result, Style, Surface};

/// A parser's name, its check, and texts for it that are well formed.
pub type Parser = (&'static str, fn(&mut Worker<'_>, &str) -> Result<()>, &'static [&'static str]);

pub const PARSERS: [Parser; 5] = [
    (
        "language",
        program,
        &[
            "{3|2||1} + +-(1*) - 1/2v[2]*2 : Tiny(2)",
            r"$\left\{ \tfrac12 \,\middle|\, \uparrow^2 \right\}$",
            "{⇑∗ | −1½} + ↓₂",
            "a{1|{a|-1}} + {0|pass} + (1 & 0)",
            "f(n) = if n < 2 then n else f(n - 1) + *; [f(k) for k in 0..3 if k != 1][2]",
            "(omega**2 - 1) / (omega + 1/3)",
            "(a = path(3), b = \"x\\n\").a",
        ],
    ),
    (
        "boards",
        board,
        &[
            "domineering\n..#|...",
            "amazons\n x . .\r\n . # o",
            "toads_and_frogs\nTt.f",
            "hackenbush\n0-1:l, 1-2:r, 2-0:e",
            "fox_and_geese\n.o|x.",
        ],
    ),
    ("graphs", graph, &["Cl", ">>graph6<<DQc", "&B?o", "0-1, 1-2, 4-2", "0->1, 3->1"]),
    (
        "rules",
        ruleset,
        &[
            "x.o|o.x\nrule Left: \"xo\" -> \".x\"; rule Right: \"o.+\" -> \"#+o\" east, diagonally",
            "...|..#\nrule tile: \"..|.?\" -> \"##|#?\" mirrored",
            "xo.o.\nrule Left: \"x(o.)+\" -> \"(..)+x\" rule Right: \"[#.o].\" -> \"?o\" east start: \"xo\"",
        ],
    ),
    (
        "stored",
        stored,
        &[
            r#"[["number","1","2"],["ups","-2","3"],["add",0,1],["value",[0],[2]],["negative",3],["sum",4,0]]"#,
            r#"[["source","nim(1, 2)"],["multiple","3",0],["options",[1],[]],["ordinal",2,0],["same",3]]"#,
            r#"[["text","a"],["list",[0,0]],["record",[["b",1]],null]]"#,
        ],
    ),
];

/// Runs a check under tight limits, in a store of its own.
pub fn check(parser: &Parser, text: &str, time: Duration) -> Result<()> {
    static WATCHDOG: LazyLock<Watchdog> = LazyLock::new(|| Watchdog::new(Default::default));
    let task = WATCHDOG.start(Limits { time: Some(time), memory: Some(100 << 20), depth: 2000, threads: 1 });
    parser.1(&mut Worker::new(&Store::default(), &task), text)
}

/// The result of a program, in which the variables `g` and `h` have these values.
fn evaluate(worker: &mut Worker<'_>, program: &str, values: &[Handle]) -> Result<Handle> {
    let mut names = Names::default();
    let script = names.parse(worker, program.into(), &["g".into(), "h".into()][..values.len()])?;
    Ok(names.run(worker, &script, values.to_vec())?.result.unwrap_or(Handle::NONE))
}

/// Only a limit excuses an error here.
#[track_caller]
fn must<T>(result: Result<T>, about: &str) -> Result<T> {
    result.inspect_err(|error| assert!(matches!(error.kind, ErrorKind::Limit(_)), "{about}: {error}"))
}

#[track_caller]
fn holds(worker: &mut Worker<'_>, claim: &str, values: &[Handle], about: &str) -> Result<()> {
    let truth = must(evaluate(worker, claim, values), about)?;
    assert!(matches!(truth.shape(), Shape::Bool(true)), "`{claim}` is false: {about}");
    Ok(())
}

fn print(worker: &mut Worker<'_>, object: &Handle, notation: Notation) -> Result<String> {
    match object.show(worker, Style { notation, json: false, room: Some(10_000) })? {
        (text, true) => Ok(text),
        (_, false) => Err(dayzero_core::Error::from(Limit::Memory(10_000)).into()),
    }
}

fn reads_back(worker: &mut Worker<'_>, object: &Handle) -> Result<()> {
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex, Notation::Plain, Notation::Cgsuite]
    {
        let text = print(worker, object, notation)?;
        if matches!(object.shape(), Shape::Int(_) | Shape::Number(_) | Shape::Game(_)) {
            let text = if notation == Notation::Latex { format!("${text}$") } else { text };
            let copy = must(evaluate(worker, &text, &[]), &text)?;
            holds(worker, "g == h", &[object.clone(), copy], &text)?;
        }
    }
    Ok(())
}

fn program(worker: &mut Worker<'_>, text: &str) -> Result<()> {
    let result = evaluate(worker, text, &[])?;
    reads_back(worker, &result)
}

/// The fast search agrees with the plain one, unless play cycles.
fn is_solved_rightly(worker: &mut Worker<'_>, position: Handle, about: &str) -> Result<()> {
    let plain = evaluate(worker, "value_by_search(g)", std::slice::from_ref(&position))?;
    holds(worker, "g == h", &[position, plain], about)
}

/// The name of a ruleset, and on the following lines a position.
fn board(worker: &mut Worker<'_>, text: &str) -> Result<()> {
    let (name, picture) = text.split_once('\n').unwrap_or(("domineering", text));
    let is_spelt = |rules: &&'static Builtin| {
        rules.schema().is_some_and(|schema| !matches!(schema.surface, Surface::Heaps | Surface::Graph))
    };
    let rules = Builtin::named(name).filter(is_spelt).map_or("domineering", Builtin::name);
    let position = evaluate(worker, &format!("{rules}(g)"), &[picture.to_owned().into()])?;
    let form = must(evaluate(worker, "form(g)", std::slice::from_ref(&position)), text)?;
    let written = print(worker, &form, Notation::Ascii)?;
    holds(worker, &format!("form({written}) == g"), &[form], text)?;
    is_solved_rightly(worker, position, text)
}

/// A line of graph6, or a list of edges.
fn graph(worker: &mut Worker<'_>, text: &str) -> Result<()> {
    let text = [Handle::from(text.to_owned())];
    let graph = evaluate(worker, "graph6(g)", &text)
        .or_else(|_| evaluate(worker, "graph(12, g)", &text))
        .or_else(|_| evaluate(worker, "digraph(12, g)", &text))?;
    let written = print(worker, &graph, Notation::Ascii)?;
    holds(worker, &format!("{written} == g"), &[graph], &written)
}

/// A board, and on the following lines its rewrite rules.
fn ruleset(worker: &mut Worker<'_>, text: &str) -> Result<()> {
    let (picture, rules) = text.split_once('\n').unwrap_or(("...", text));
    let position = evaluate(worker, &format!("ruleset r {{ {rules} }}\nr(g)"), &[picture.to_owned().into()])?;
    is_solved_rightly(worker, position, text)
}

fn stored(worker: &mut Worker<'_>, text: &str) -> Result<()> {
    let object = unpack(worker, text, &[])?;
    let shown = print(worker, &object, Notation::Ascii)?;
    let (packed, foreign) = pack(worker, &object)?;
    let copy = must(unpack(worker, &packed, &foreign), &packed)?;
    assert_eq!(must(print(worker, &copy, Notation::Ascii), &packed)?, shown, "{packed}");
    Ok(())
}
