//! Time, memory and Ctrl-C.

use crate::dayzero;

#[test]
fn the_time_limit_is_for_each_statement() {
    let slow = ["domineering(9, 9)", "len([1 for n in 1..10**10])", "(3**(10**7) + 1) / 7**(5 * 10**6)"];
    let (status, output, _) =
        dayzero(&["--time-limit", "0.3s"], format!("x = ^\n{}\nx + x", slow.join("\n")));
    let lines: Vec<_> = output.lines().collect();
    assert_eq!((status, lines.len(), lines[4]), (3, 5, "^^"));
    assert!(
        lines[1..4].iter().all(|line| line.contains("time limit of 300ms") && line.contains("--time-limit")),
        "{output}"
    );
}

#[test]
fn a_call_takes_little_stack() {
    let deep = "f(n) = if n == 0 then 0 else 1 + f(n - 1); f(100000)";
    let (status, output, _) = dayzero(&["--memory-limit", "500M"], deep);
    assert_eq!((status, output.trim()), (0, "100000"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_near_its_limit_and_the_variables_survive() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::start(&["--memory-limit", "60M"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        output.next().unwrap().unwrap()
    };
    ask("g = canonical(domineering(3, 5) + 1/2**80); h = {*|*}; f(x) = [g + x, (p = pairs([g, h]))]");
    let before = ask("[f(1), h : *]");
    for greedy in [
        "domineering(9, 9)",
        "[[n] for n in 1..10**9]",
        "distinct([a + b for [a, b] in pairs(day(3))])",
        "sorted(1..10**9)",
    ] {
        let answer = ask(greedy);
        assert!(answer.contains("memory limit") && answer.contains("--memory-limit"), "{answer:.200}");
        assert_eq!(ask("[f(1), h : *]"), before);
        assert_eq!(
            ask("domineering(4, 4) == -domineering(4, 4) and g == domineering(3, 5) + 1/2**80"),
            "true"
        );
    }
    assert_eq!(
        ask("[sum(1..10**7), len([1 for a in 1..3000 for b in 1..3000])]"),
        "[50000005000000,9000000]"
    );
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak: u64 =
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    assert!(peak < 120 << 10, "{peak} KiB");
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_status_130() {
    use std::io::{BufRead, BufReader};

    let mut child = crate::start(&["1", "domineering(9, 9)"]);
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(output.next().unwrap().unwrap(), "1");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
