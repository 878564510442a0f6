//! The results, as Markdown.

use std::process::Command;

use crate::workloads::{Comparison, Workload};

const MIB: f64 = (1 << 20) as f64;

/// Prints the table. Peaks up to `memory_floor` may be inherited, so they are only upper bounds.
pub fn print(rows: &[(&Workload, Comparison)], memory_floor: u64) {
    let memory = |bytes: u64| {
        let bound = if bytes <= memory_floor { "≤ " } else { "" };
        format!("{bound}{:.1} MiB", bytes as f64 / MIB)
    };

    println!("| Workload | Peer | dayzero time | Peer time | Ratio | dayzero memory | Peer memory |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (workload, row) in rows {
        let (about, error, sample) = match row.standard_error {
            Some(error) => ("≈ ", format!(" ± {}", time(error)), " (sample)"),
            None => ("", String::new(), ""),
        };
        let cells = [
            workload.name.to_owned(),
            row.peer.to_owned(),
            time(row.ours.seconds),
            format!("{about}{}{error}", time(row.theirs.seconds)),
            format!("{about}{}×", three_digits(ratio(row))),
            memory(row.ours.peak_bytes),
            format!("{}{sample}", memory(row.theirs.peak_bytes)),
        ];
        println!("| {} |", cells.join(" | "));
    }

    let cpu = cpu().unwrap_or_else(|| format!("unknown {}", std::env::consts::ARCH));
    println!("\nCPU: {cpu}.\n");
    println!(
        "Times are wall-clock medians, on one thread unless a note says otherwise, and memory is the peak resident size. \
         The ratio is the peer's time over dayzero's. The values agree in every row."
    );
    for (workload, row) in rows {
        if let Some(note) = &row.note {
            println!("\n{}: {note}", workload.name);
        }
    }
}

fn ratio(row: &Comparison) -> f64 {
    row.theirs.seconds / row.ours.seconds
}

pub fn time(seconds: f64) -> String {
    if seconds < 0.1 {
        format!("{} ms", three_digits(seconds * 1000.0))
    } else {
        format!("{} s", three_digits(seconds))
    }
}

fn three_digits(x: f64) -> String {
    let decimals = (2.0 - x.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{x:.decimals$}")
}

fn cpu() -> Option<String> {
    let name = if cfg!(target_os = "macos") {
        let mut sysctl = Command::new("sysctl");
        sysctl.args(["-n", "machdep.cpu.brand_string"]);
        String::from_utf8(sysctl.output().ok()?.stdout).ok()?
    } else {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        line.split_once(':')?.1.to_owned()
    };
    Some(name.trim().to_owned())
}
