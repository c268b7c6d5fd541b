//! The `conformance` command.

mod check;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use conformance::Bitcode;

/// Runs the builtin libraries and compares their results with independent references.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Read the libraries from DIR/<name>.bc instead of the embedded ones
    #[arg(long, global = true, value_name = "DIR")]
    bitcode: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run functions on special, threshold and random inputs, and print their worst errors
    Check(check::Arguments),
}

/// Accepts the name of a function, or a prefix followed by `*`.
fn function_name(name: &str) -> Result<String, String> {
    let known = name.ends_with('*') || conformance::table::knows(name);
    if known { Ok(name.into()) } else { Err("the table has no such function".into()) }
}

/// Whether any of these names or prefixes, or the empty list, picks a function.
fn picks(patterns: &[String], names: [&str; 2]) -> bool {
    let matches =
        |pattern: &String| names.iter().any(|name| conformance::table::matches(pattern, name));
    patterns.is_empty() || patterns.iter().any(matches)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let bitcode = arguments.bitcode.map_or(Bitcode::Embedded, Bitcode::Directory);
    let result = match arguments.command {
        Command::Check(arguments) => check::run(&arguments, &bitcode),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("conformance: {error:#}");
    ExitCode::FAILURE
}
