//! `conformance nvidia`.

use std::fs;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use conformance::nvidia::{self, Bundle};
use conformance::{Bitcode, in_repository};

#[derive(clap::Subcommand)]
pub enum Step {
    /// Write PTX, inputs and run.py to a folder
    Prepare {
        /// Where the bundle goes; results of an earlier one are removed
        folder: PathBuf,
    },
    /// Judge the results that run.py left there, and write docs/nvidia-results.md
    Report {
        /// The bundle, with its results
        folder: PathBuf,
    },
}

pub fn run(step: &Step, bitcode: &Bitcode) -> Result<()> {
    let mut bundle = match step {
        Step::Prepare { folder } => Bundle::recording(folder)?,
        Step::Report { folder } => Bundle::replaying(folder)?,
    };
    let findings = nvidia::run(&mut bundle, bitcode)?;
    match bundle.card() {
        None => {
            writeln!(stdout(), "{} launches are ready for the folder's run.py", bundle.save()?)?
        }
        Some(card) => {
            fs::write(in_repository("docs/nvidia-results.md"), findings.page(card))?;
            ensure!(
                findings.faults.is_empty(),
                "wrong on the {card}:\n{}",
                findings.faults.join("\n")
            );
            writeln!(stdout(), "all is right on the {card}; see docs/nvidia-results.md")?;
        }
    }
    Ok(())
}
