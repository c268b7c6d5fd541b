//! The `clbc` command.

mod asm;
mod failure;
mod files;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

/// Compiles and links OpenCL C with the builtins of clbuiltins.
#[derive(Parser)]
#[command(name = "clbc", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Assembles amdgcn text to the bytes of .text, or disassembles.
    Asm(asm::Arguments),
    /// Prints a completion script for a shell.
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let result = match Cli::parse_from(std::env::args_os().map(double_dash)).command {
        Command::Asm(arguments) => asm::run(arguments),
        Command::Completions { shell } => completions(shell),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// clang's `-mcpu=x` is `--mcpu=x` to clap.
fn double_dash(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with("-m") && text.len() > 2 => format!("-{text}").into(),
        _ => argument,
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "clbc", &mut script);
    Ok(files::write_output(Path::new("-"), &script)?)
}
