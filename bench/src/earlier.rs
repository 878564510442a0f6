//! dayzero's side of every workload, beside an earlier release.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::product::Product;
use crate::{measure, outcomes, table, workloads};

pub const NAME: &str = "earlier";

const EXPRESSIONS: &[&str] = &[
    "domineering(5, 5)",
    "domineering(4, 6)",
    "domineering(3, 10)",
    "domineering(6, 6)",
    "domineering(2, 30)",
    r#"amazons("x...|....|...o")"#,
    r#"toads_and_frogs("tttttt....ffffff")"#,
    "snort(path(16))",
    "len(distinct([a + b for [a, b] in pairs(day(3))]))",
    "len([canonical(a + b) for [a, b] in pairs(day(3))])",
    "len([1 for [a, b] in pairs(day(3)) if temperature(a + b) <= 2])",
    r#"len(nim_values(octal("0.6"), 1000000))"#,
    r#"len(nim_values(octal("0.16"), 1000000))"#,
    r#"len(nim_values(octal("0.127"), 1000000))"#,
    "cram(5, 7)",
    "chomp(12, 12)",
    "1+1",
];

pub fn print(product: &Product, earlier: &Product) -> Result<()> {
    println!("\n| Workload | Earlier time | Ratio of times | Ratio of memory |\n|---|--:|--:|--:|");
    let sides = [product, earlier];
    for expression in EXPRESSIONS.iter().chain(outcomes::QUESTIONS.iter().map(|(question, _)| question)) {
        row(&format!("`{}`", expression.replace('|', r"\|")), sides, &|side| side.eval(expression))?;
    }
    row("`domineering(6, 6)`, two threads", sides, &|side| side.eval_on(2, "domineering(6, 6)"))?;
    row("Domineering 3×9 by rewrite rules", sides, &|side| side.eval(&workloads::own_domineering(3, 9)))?;
    let directory = tempfile::tempdir()?;
    row("The sweep of 4×5", sides, &|side| {
        let (mut command, file) = (side.command(), directory.path().join("sweep.db"));
        _ = std::fs::remove_file(&file);
        command.args(["sweep", "--threads", "1", "boards(domineering, 4, 5)", "--measure", "temperature"]);
        command.arg("--out").arg(file);
        command
    })
}

/// The two take turns, so that a busy moment slows both alike. The ratio of times is the median over the turns.
fn row(name: &str, sides: [&Product; 2], command: &dyn Fn(&Product) -> Command) -> Result<()> {
    let (started, mut turns) = (Instant::now(), Vec::new());
    while started.elapsed() < Duration::from_secs(if turns.len() < 7 { 40 } else { 3 }) {
        let [mut ours, mut theirs] =
            [measure::once(&mut command(sides[0]))?, measure::once(&mut command(sides[1]))?];
        ensure!(ours.text()? == theirs.text()?, "the two releases disagree on {name}");
        turns.push((ours.cost, theirs.cost));
    }
    turns.sort_by(|(a, b), (c, d)| (a.seconds / b.seconds).total_cmp(&(c.seconds / d.seconds)));
    let (ours, theirs) = &turns[turns.len() / 2];
    let (time, memory) = (ours.seconds / theirs.seconds, ours.peak_bytes as f64 / theirs.peak_bytes as f64);
    println!("| {name} | {} | {time:.2} | {memory:.2} |", table::time(theirs.seconds));
    Ok(())
}
