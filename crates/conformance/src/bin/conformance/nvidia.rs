//! `conformance nvidia`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use conformance::nvidia::{self, Bundle};
use conformance::{Bitcode, in_repository};

#[derive(clap::Subcommand)]
pub enum Step {
    /// Write PTX, inputs and run.py to a folder
    Prepare { folder: PathBuf },
    /// Judge the results that run.py left there, and write docs/nvidia-results.md
    Report { folder: PathBuf },
}

pub fn run(step: &Step, bitcode: &Bitcode) -> Result<()> {
    let mut bundle = match step {
        Step::Prepare { folder } => Bundle::recording(folder)?,
        Step::Report { folder } => Bundle::replaying(folder)?,
    };
    let findings = nvidia::run(&mut bundle, bitcode)?;
    match bundle.card() {
        None => println!("{} launches are ready for the folder's run.py", bundle.save()?),
        Some(card) => {
            fs::write(in_repository("docs/nvidia-results.md"), findings.page(card))?;
            ensure!(
                findings.faults.is_empty(),
                "wrong on the {card}:\n{}",
                findings.faults.join("\n")
            );
            println!("all is right on the {card}; see docs/nvidia-results.md");
        }
    }
    Ok(())
}
