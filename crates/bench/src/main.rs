//! The `cargo xtask bench` command.

use std::{env, process};

use anyhow::{Result, ensure};
use bench::opencl;
use bench::subjects::Subject;
use clap::{Command, CommandFactory, Parser, Subcommand};

/// Times clbuiltins beside its peers and writes docs/performance. With no subject, it runs all but `prices`.
#[derive(Parser)]
#[command(name = "bench", bin_name = "cargo xtask bench")]
struct Arguments {
    #[command(subcommand)]
    subject: Option<Subject>,
    /// Print completions for a shell.
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

fn main() -> Result<()> {
    opencl::serve_if_worker()?;
    // SAFETY: no other thread runs yet. With the default action a closed pipe ends the process quietly.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
    let arguments = Arguments::parse();
    if let Some(shell) = arguments.completions {
        clap_complete::generate(shell, &mut Arguments::command(), "bench", &mut std::io::stdout());
        return Ok(());
    }
    if let Some(subject) = arguments.subject {
        return subject.run();
    }
    // Each gets a process of its own, so that none inherits another's memory or cores.
    let subjects = Subject::augment_subcommands(Command::new("bench"));
    // New prices would change the code that the others measure.
    for subject in subjects.get_subcommands().filter(|subject| subject.get_name() != "prices") {
        let status = process::Command::new(env::current_exe()?).arg(subject.get_name()).status()?;
        ensure!(status.success(), "the benchmark {} failed ({status})", subject.get_name());
    }
    Ok(())
}
