//! The `conformance` command.

mod check;
mod hashes;
mod nvidia;
mod sweep;
mod vendors;

use std::io::{ErrorKind, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use conformance::Bitcode;
use conformance::types::Scalar;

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
    /// Run every float and half input of the math functions, and 10^7 inputs of the others
    ///
    /// Results are kept, so a later run does only the functions that are left or whose code changed.
    /// On the embedded libraries it writes the records in builtins/gen/math, and once all are done docs/accuracy.md.
    Sweep(sweep::Arguments),
    /// Compare the results of reproducible math, at every width, with the checked-in hashes
    Hashes(hashes::Arguments),
    /// Compare precise math on HSAIL with ROCm's, as modelled IR, and write docs/accuracy-rocm.md
    Vendors(vendors::Arguments),
    /// Compare the stand-ins' exports with libdevice's and ROCm's, and list what is missing in docs/rocm.md
    Exports,
    /// Put every r600 overload through its back end, and write crates/compiler/r600-known-failures.txt
    R600Failures,
    /// Check and time the GPU libraries on an NVIDIA card, which may be in another machine
    #[command(subcommand)]
    Nvidia(nvidia::Step),
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

/// Accepts the name of a function, or a prefix followed by `*`.
fn function_name(name: &str) -> Result<String, String> {
    let known = conformance::table::knows(name);
    if known { Ok(name.into()) } else { Err("the table has no such function".into()) }
}

fn scalar(name: &str) -> Result<Scalar, String> {
    let found = Scalar::ALL.into_iter().find(|scalar| scalar.name() == name);
    found.ok_or_else(|| format!("the types are {}", Scalar::ALL.map(Scalar::name).join(", ")))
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
        Command::Sweep(arguments) => sweep::run(&arguments, &bitcode),
        Command::Hashes(arguments) => hashes::run(&arguments, &bitcode),
        Command::Vendors(arguments) => vendors::run(&arguments, &bitcode),
        Command::Nvidia(step) => nvidia::run(&step, &bitcode),
        Command::Exports => conformance::stand_ins::write_page(),
        Command::R600Failures => conformance::back_end::write_r600_failures(&bitcode),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "conformance", &mut script);
            stdout().write_all(&script).map_err(Into::into)
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
        // As a shell reports SIGPIPE: the checks that were cut short have not passed.
        return ExitCode::from(141);
    }
    eprintln!("conformance: {error:#}");
    ExitCode::FAILURE
}
