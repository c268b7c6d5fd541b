//! The `piglit` command.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clbc::run::{Settings, Vectorize};
use piglit::{Exceptions, Suite};

/// Runs piglit's OpenCL program tests on this CPU. It fails if any outcome differs from exceptions.tsv.
#[derive(Parser)]
struct Cli {
    /// Run only the files whose path holds one of these
    filters: Vec<String>,
    /// A copy of piglit [default: Debian's, downloaded into target/downloads]
    #[arg(long, value_name = "FOLDER")]
    suite: Option<PathBuf>,
    /// Whether work-items share vector registers: auto, always or never
    #[arg(long, value_name = "WHEN", default_value_t)]
    vectorize: Vectorize,
}

fn main() -> Result<ExitCode> {
    let cli = Cli::parse();
    let suite = cli.suite.map_or_else(Suite::fetch, |root| Ok(Suite::at(root)))?;
    let mut files = suite.files()?;
    files.retain(|file| {
        cli.filters.is_empty() || cli.filters.iter().any(|filter| file.contains(filter))
    });
    if files.is_empty() {
        eprintln!("piglit: no file's path holds any of {:?}", cli.filters);
        return Ok(ExitCode::from(2));
    }
    let summary = suite.run(
        &files,
        &Settings { vectorize: cli.vectorize, ..Settings::default() },
        &Exceptions::checked_in()?,
    );
    // The exit status tells the result even if the pipe is closed.
    let _ = writeln!(std::io::stdout(), "{summary}");
    Ok(if summary.surprises.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
