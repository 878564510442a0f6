//! What is measured, and how the answers are checked.

use std::io::{BufRead, BufReader};
use std::iter;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::impartial;
use crate::measure::{self, Cost};
use crate::octal;
use crate::peer;
use crate::product::Product;
use crate::reach;

pub struct Workload {
    pub name: &'static str,
    /// Measures both sides, and fails unless their answers agree.
    pub run: fn(&Product) -> Result<Comparison>,
}

pub struct Comparison {
    pub ours: Cost,
    pub theirs: Cost,
    pub peer: &'static str,
    /// Present when the peer ran only a sample: its time is then an estimate, and its peak memory
    /// says nothing of the whole workload.
    pub standard_error: Option<f64>,
    pub note: Option<String>,
}

pub const WORKLOADS: &[Workload] = &[
    Workload { name: "domineering-5x5", run: |product| domineering(product, 5, 5) },
    Workload { name: "domineering-4x6", run: |product| domineering(product, 4, 6) },
    Workload { name: "domineering-3x10", run: |product| domineering(product, 3, 10) },
    Workload {
        name: "domineering-6x6",
        run: |product| reach::beside_the_peer(product, "domineering(6, 6)", 2),
    },
    Workload { name: "threads-6x6", run: |product| reach::two_threads(product, "domineering(6, 6)") },
    Workload {
        name: "domineering-2x30",
        run: |product| reach::beside_the_peer(product, "domineering(2, 30)", 1),
    },
    Workload {
        name: "own-domineering-3x9",
        run: |product| value(product, &own_domineering(3, 9), &["domineering", "3", "9"]),
    },
    Workload { name: "own-beside-built-in-3x9", run: |product| own_beside_built_in(product, 3, 9) },
    Workload { name: "rust-beside-built-in-6x6", run: |product| rust_beside_built_in(product, 6, 6) },
    Workload { name: "amazons-3x4", run: |product| amazons(product, "x...|....|...o") },
    Workload {
        name: "day-3-sums",
        run: |product| sums(product, 3, "len(distinct([a + b for [a, b] in PAIRS]))"),
    },
    Workload {
        name: "day-3-sums-alone",
        run: |product| sums(product, 3, "len([canonical(a + b) for [a, b] in PAIRS])"),
    },
    Workload { name: "day-3-temperatures", run: temperatures },
    Workload { name: "octal-0.6", run: |product| octal::nim_values(product, "0.6") },
    Workload { name: "octal-0.16", run: |product| octal::nim_values(product, "0.16") },
    Workload { name: "octal-0.127", run: |product| octal::nim_values(product, "0.127") },
    Workload { name: "cram-5x7", run: |product| impartial::nimber(product, "cram", 5, 7) },
    Workload { name: "chomp-12x12", run: |product| impartial::nimber(product, "chomp", 12, 12) },
    Workload {
        name: "toads-and-frogs-6-4-6",
        run: |product| {
            let strip = "tttttt....ffffff";
            value(product, &format!("toads_and_frogs({strip:?})"), &["toads", strip])
        },
    },
    Workload {
        name: "snort-path-16",
        run: |product| value(product, "snort(path(16))", &["snort-path", "16"]),
    },
    Workload { name: "sweep-4x5", run: |product| crate::sweep::hottest_boards(product, 4, 5) },
    Workload { name: "start-up", run: start_up },
];

fn amazons(product: &Product, board: &str) -> Result<Comparison> {
    value(product, &format!("amazons({board:?})"), &["amazons", board])
}

fn domineering(product: &Product, rows: u32, columns: u32) -> Result<Comparison> {
    let job = ["domineering", &rows.to_string(), &columns.to_string()];
    value(product, &format!("domineering({rows}, {columns})"), &job)
}

/// A program that defines Domineering by rewrite rules, and asks for the value of a rectangle.
pub fn own_domineering(rows: u32, columns: u32) -> String {
    format!("{}my_domineering({rows}, {columns})", include_str!("../../examples/rules/domineering.dz"))
}

fn own_beside_built_in(product: &Product, rows: u32, columns: u32) -> Result<Comparison> {
    beside_built_in(product, &mut product.eval(&own_domineering(rows, columns)), rows, columns)
}

/// Domineering as the library's example has it, written on the public API.
fn rust_beside_built_in(product: &Product, rows: u32, columns: u32) -> Result<Comparison> {
    let mut example = Command::new(crate::product::build("--example", "domineering")?);
    beside_built_in(product, example.args([rows.to_string(), columns.to_string()]), rows, columns)
}

fn beside_built_in(product: &Product, rules: &mut Command, rows: u32, columns: u32) -> Result<Comparison> {
    let mut ours = measure::repeated(rules)?;
    let mut theirs = measure::repeated(&mut product.eval(&format!("domineering({rows}, {columns})")))?;
    product.confirm(iter::once(Ok(format!("({}) == ({})", ours.text()?, theirs.text()?))))?;
    Ok(Comparison {
        ours: ours.cost,
        theirs: theirs.cost,
        peer: "the built-in ruleset",
        standard_error: None,
        note: None,
    })
}

/// The value of one position: an `expression` for dayzero, and a `job` for the peer.
fn value(product: &Product, expression: &str, job: &[&str]) -> Result<Comparison> {
    let mut ours = measure::repeated(&mut product.eval(expression))?;
    let mut theirs = measure::repeated(&mut peer::command(job)?)?;

    let claim = format!("({}) == ({})", ours.text()?, theirs.text()?);
    product.confirm(iter::once(Ok(claim)))?;
    Ok(Comparison {
        ours: ours.cost,
        theirs: theirs.cost,
        peer: peer::NAME,
        standard_error: None,
        note: None,
    })
}

/// A `program` that counts the sums of the `PAIRS` of values born by a day.
fn sums(product: &Product, day: u32, program: &str) -> Result<Comparison> {
    let expression = program.replace("PAIRS", &format!("pairs(day({day}))"));
    let mut ours = measure::repeated(&mut product.eval(&expression))?;
    let count: u64 = ours.text()?.parse().context("dayzero printed no count")?;

    let theirs = measure::repeated(&mut peer::command(&["sums", &day.to_string()])?)?;
    let mut lines = BufReader::new(theirs.stdout).lines();
    let header = lines.next().context("the peer printed nothing")??;
    let [population, seconds, error] = header.split(' ').collect::<Vec<_>>()[..] else {
        bail!("the peer printed no estimate");
    };

    let same_work = format!("len(pairs(day({day}))) == {population}");
    product.confirm(lines.chain([Ok(same_work)]))?;
    Ok(Comparison {
        ours: ours.cost,
        theirs: Cost { seconds: seconds.parse()?, ..theirs.cost },
        peer: peer::NAME,
        standard_error: Some(error.parse()?),
        note: Some(format!(
            "dayzero runs `{expression}`, which is {count}. \
             The peer's time is an estimate (± one standard error of sampling) for the \
             additions alone, from {} random stretches of {} pairs, each pair checked against \
             dayzero. Its memory is that of the sample.",
            peer::STRETCHES,
            peer::STRETCH_LENGTH
        )),
    })
}

fn temperatures(product: &Product) -> Result<Comparison> {
    let count = |test| product.eval(&format!("len([1 for [a, b] in pairs(day(3)) if {test}])"));
    let mut ours = measure::repeated(&mut count("temperature(a + b) <= 2"))?;
    let mut theirs = measure::repeated(&mut count("left_stop(a + b) <= 6"))?;
    // No value of day 3 is hotter than 2 or greater than 3, so each side counts every pair.
    product.confirm(iter::once(Ok(format!(
        "{} == {} == len(pairs(day(3)))",
        ours.text()?,
        theirs.text()?
    ))))?;
    Ok(Comparison {
        ours: ours.cost,
        theirs: theirs.cost,
        peer: "the sums alone",
        standard_error: None,
        note: Some("Each sum with its temperature, beside dayzero's own time for the sums.".into()),
    })
}

fn start_up(product: &Product) -> Result<Comparison> {
    const RUNS: usize = 301;

    let mut dayzero = product.command();
    dayzero.arg("1+1");
    let mut tool = Command::new(measure::on_path("true")?);
    // `cargo run` sets this, and the loader's vain searches there would show at this scale.
    dayzero.env_remove("LD_LIBRARY_PATH");
    tool.env_remove("LD_LIBRARY_PATH");

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    // In turns, so that a busy moment slows both alike.
    for _ in 0..RUNS {
        let mut run = measure::once(&mut dayzero)?;
        let answer = run.text()?;
        ensure!(answer == "2", "dayzero answers `{answer}` to `1+1`");
        ours.push(run.cost);
        theirs.push(measure::once(&mut tool)?.cost);
    }
    Ok(Comparison {
        ours: measure::median(ours, |cost| cost.seconds),
        theirs: measure::median(theirs, |cost| cost.seconds),
        peer: "`true`",
        standard_error: None,
        note: Some(format!("`dayzero '1+1'`, the median of {RUNS} runs.")),
    })
}
