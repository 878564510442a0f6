//! Memory, signals, pipes and files, as a batch system treats them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use crate::{dayzero, start};

/// The exit status and the output of a line for the shell, in which `$0` is the command.
fn shell(line: &str, arguments: &[&str]) -> (i32, String) {
    let output = Command::new("bash")
        .args(["-c", line, env!("CARGO_BIN_EXE_dayzero")])
        .args(arguments)
        .output()
        .unwrap();
    (output.status.code().unwrap_or(-1), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn names(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

#[test]
fn a_script_does_not_keep_what_it_overwrites() {
    let script = format!("s = \"{}\"\n{}len(s)", "x".repeat(500_000), "s = s + \"y\"\n".repeat(1000));
    let (status, output, errors) = dayzero(&["run", "-", "--memory-limit", "100M"], script);
    assert_eq!((status, output.as_str()), (0, "501000\n"), "{errors}");
}

#[test]
fn short_statements_are_held_to_the_memory_limit() {
    let copies = String::from_iter((0..2000).map(|i| format!("s{i} = s + \"y\"\n")));
    let (status, _, errors) = dayzero(
        &["run", "-", "--memory-limit", "100M"],
        format!("s = \"{}\"\n{copies}", "x".repeat(500_000)),
    );
    assert!(status == 3 && errors.contains("memory limit"), "{errors}");
}

#[test]
fn a_limit_on_the_address_space_is_obeyed() {
    for program in [
        "len([[i] for i in 1..10**8][0])",
        "f(n) = if n == 0 then 0 else 1 + f(n - 1); f(10**6)",
        "domineering(8, 9)",
    ] {
        let (status, output) = shell("ulimit -v 800000; exec \"$0\" --threads 2 \"$1\"", &[program]);
        assert!(status == 3 && output.contains("limit"), "{program}: {status} {output}");
    }
    assert_eq!(
        shell("ulimit -v 800000; exec \"$0\" --threads 2 'domineering(5, 6)'", &[]),
        (0, "-3/2\n".into())
    );
}

#[test]
fn assertions_are_checked_after_the_reader_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.dz").display().to_string();
    for (last, expected) in [("assert 1 == 2", 1), ("assert 1 == 1", 0)] {
        fs::write(&path, format!("{}{last}\n", "1..50000\n".repeat(4))).unwrap();
        for command in ["run \"$1\"", "eval --lines < \"$1\"", &format!("eval 1..50000 1..50000 '{last}'")] {
            let (status, output) = shell(&format!("set -o pipefail; \"$0\" {command} | head -c 1"), &[&path]);
            assert_eq!(status, expected, "{command}: {output}");
        }
    }
}

#[test]
fn lines_may_end_in_a_carriage_return() {
    assert_eq!(dayzero(&["eval", "--lines"], "1\r2\r\n\r3\n4\r").1, "1\n2\n\n3\n4\n");
}

#[test]
fn a_b_file_ends_in_one_line_feed() {
    assert_eq!(dayzero(&["b_file([5, 7])"], "").1, "0 5\n1 7\n");
}

#[test]
fn a_bad_output_path_is_found_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("p.md"), "```dayzero\nassert false\n```\n").unwrap();
    fs::write(path("p.html"), "mine").unwrap();
    fs::create_dir(path("folder.svg")).unwrap();
    for (arguments, fault) in [
        (["draw", "1/0", "-o", &path("no/a.svg")], "folder does not exist"),
        (["draw", "1/0", "-o", &path("folder.svg")], "is a directory"),
        (["report", &path("p.md"), "-o", &path("p.md/site")], "it is a file"),
        (["report", &path("p.md"), "-o", &path("")], "no report wrote it"),
    ] {
        let (status, _, errors) = dayzero(&arguments, "");
        assert!(status == 1 && errors.contains(fault), "{errors}");
    }
    assert_eq!(names(folder.path()), ["folder.svg", "p.html", "p.md"]);
}

#[test]
fn only_the_drafts_of_dead_runs_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let locks = [".dayzero-dead00.draft", ".dayzero-alive0.draft", ".dayzero-backup"].map(|name| {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::File::create(folder.path().join(name).join("lock")).unwrap()
    });
    locks[1].lock().unwrap();
    assert_eq!(dayzero(&["draw", "*", "-o", &folder.path().join("a.svg").display().to_string()], "").0, 0);
    assert_eq!(names(folder.path()), [".dayzero-alive0.draft", ".dayzero-backup", "a.svg"]);
}

#[test]
fn sigterm_ends_the_work_as_ctrl_c_does() {
    let mut child = start(&["1; domineering(9, 9)"]);
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    shell("kill -TERM $1", &[&child.id().to_string()]);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(143), &b"interrupted\n"[..]));
}

#[test]
fn a_file_system_without_locks_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let shim = "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <errno.h>\n\
        #define REFUSE(f) int f(int fd, int command, void *argument) { \
        if (command >= 5 && command <= 7) { errno = FAULT; return -1; } \
        return ((int (*)(int, int, void *))dlsym(RTLD_NEXT, #f))(fd, command, argument); }\n\
        REFUSE(fcntl) REFUSE(fcntl64)\n";
    fs::write(folder.path().join("shim.c"), shim).unwrap();
    for fault in ["ENOLCK", "ENOSYS"] {
        let line = "cd \"$1\" && cc -shared -fPIC -DFAULT=$2 shim.c -o shim.so && \
            LD_PRELOAD=./shim.so \"$0\" sweep 'boards(domineering, 2, 2)' --out $2.db";
        let (status, output) = shell(line, &[&folder.path().display().to_string(), fault]);
        assert!(status == 1 && output.contains("does not support locks"), "{output}");
    }
}
