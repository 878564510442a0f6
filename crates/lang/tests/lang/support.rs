//! Running programs, and checking what they print.

use std::ops::ControlFlow;

use dayzero_core::{Limits, Notation};
use dayzero_host::Memory;
use dayzero_lang::{Error, ErrorKind, Output, Session, Style};

pub fn session_with(limits: Limits, notation: Notation) -> Session {
    Session::new(
        limits,
        Style { notation, ..Style::default() },
        Memory { gauge: Default::default, release: || () },
    )
}

pub fn session() -> Session {
    session_with(Limits::default(), Notation::Ascii)
}

/// The results of a program, a line each.
pub fn try_run(session: &mut Session, program: &str) -> Result<String, Error> {
    let mut lines = Vec::new();
    session.run(program.into(), &mut |output| {
        if let Output::Result(text) | Output::Figure(_, text) | Output::Table(_, text) = output {
            lines.push(text);
        }
        ControlFlow::Continue(())
    })?;
    Ok(lines.join("\n"))
}

#[track_caller]
pub fn run(session: &mut Session, program: &str) -> String {
    try_run(session, program).unwrap_or_else(|error| panic!("{program:.300}: {error}"))
}

/// Each program prints the text beside it.
#[track_caller]
pub fn prints(rows: &[(&str, &str)]) {
    let mut session = session();
    for (program, expected) in rows {
        assert_eq!(run(&mut session, program), *expected, "{program:.300}");
    }
}

/// Each program is refused, not for its size, in words that include the text beside it.
#[track_caller]
pub fn refuses(rows: &[(&str, &str)]) {
    for (program, expected) in rows {
        let error = try_run(&mut session(), program).expect_err(program);
        assert!(!matches!(error.kind, ErrorKind::Limit(_)), "{program}: {error}");
        assert!(error.to_string().contains(expected), "{program}: {error}");
        assert!(error.place.is_some(), "{program}: {error}");
    }
}

/// Each pair of programs prints alike.
#[track_caller]
pub fn read_alike(rows: &[(&str, &str)]) {
    for (program, plain) in rows {
        assert_eq!(run(&mut session(), program), run(&mut session(), plain), "{program}");
    }
}

/// The notes that a program gives, a line each.
#[track_caller]
pub fn notes(program: &str) -> String {
    let mut notes = Vec::new();
    let result = session().run(program.into(), &mut |output| {
        if let Output::Note(note) = output {
            notes.push(note);
        }
        ControlFlow::Continue(())
    });
    result.map(|()| notes.join("\n")).unwrap_or_else(|error| panic!("{program}: {error}"))
}
