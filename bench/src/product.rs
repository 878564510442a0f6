//! Building dayzero and driving its command line.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

pub struct Product {
    binary: PathBuf,
}

impl Product {
    pub fn locate() -> Result<Self> {
        match std::env::var_os("DAYZERO_BIN") {
            Some(path) => Self::at(path.into()),
            None => Self::at(build("--bin", "dayzero")?),
        }
    }

    pub fn at(binary: PathBuf) -> Result<Self> {
        ensure!(binary.is_file(), "{} is not a file", binary.display());
        let binary = std::path::absolute(binary)?;
        Ok(Self { binary })
    }

    pub fn command(&self) -> Command {
        Command::new(&self.binary)
    }

    /// The command that evaluates an expression on one thread.
    pub fn eval(&self, expression: &str) -> Command {
        self.eval_on(1, expression)
    }

    pub fn eval_on(&self, threads: u32, expression: &str) -> Command {
        let mut command = self.command();
        command.args(["--threads", &threads.to_string(), "--notation", "plain", "eval", expression]);
        command
    }

    /// Fails unless every line is a definition (`name = ...`) or a claim that dayzero finds true.
    pub fn confirm(&self, lines: impl Iterator<Item = std::io::Result<String>>) -> Result<()> {
        let mut script = BufWriter::new(tempfile::tempfile()?);
        for line in lines {
            writeln!(script, "{}", line?)?;
        }
        let mut script: File = script.into_inner()?;
        script.rewind()?;

        let mut answers = tempfile::tempfile()?;
        let status = self
            .command()
            .args(["eval", "--lines"])
            .stdin(script.try_clone()?)
            .stdout(answers.try_clone()?)
            .status()?;

        script.rewind()?;
        answers.rewind()?;
        let mut answers = BufReader::new(answers).lines();
        for line in BufReader::new(script).lines() {
            let line = line?;
            let Some(answer) = answers.next().transpose()? else {
                bail!("dayzero ended ({status}) before answering `{line:.500}`");
            };
            let expected = if line.contains(" = ") { "" } else { "true" };
            ensure!(
                answer == expected,
                "the values disagree: dayzero answers `{answer:.500}` to `{line:.500}`"
            );
        }
        // Last, because an `error:` line says more than the status it causes.
        ensure!(status.success(), "dayzero eval --lines failed: {status}");
        Ok(())
    }
}

/// Builds a program of the product and asks Cargo where it went, which holds for any target directory.
pub fn build(kind: &str, name: &str) -> Result<PathBuf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("Cargo.toml");
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", kind, name])
        .args(["--message-format=json-render-diagnostics", "--manifest-path"])
        .arg(manifest)
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start cargo")?;
    let mut binary = None;
    for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
        // Procedural macros may print lines that are not JSON.
        let message: Value = serde_json::from_str(&line?).unwrap_or_default();
        if let Some(path) = message["executable"].as_str()
            && message["target"]["name"] == name
        {
            binary = Some(path.into());
        }
    }
    ensure!(cargo.wait()?.success(), "the product did not build");
    binary.with_context(|| format!("the build made no `{name}`"))
}
