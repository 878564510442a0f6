//! The `dayzero` command.

fn main() -> std::process::ExitCode {
    dayzero_command::main(std::env::args_os().collect(), Vec::new()).into()
}
