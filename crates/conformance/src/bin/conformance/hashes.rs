//! `conformance hashes`.

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clbuiltins::{Accuracy, LibrarySelector, accuracy_descs};
use conformance::{Bitcode, OptLevel, Target, check, hashes};
use rayon::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// Selectors [default: all that have reproducible math]
    #[arg(short, long, value_delimiter = ',')]
    selector: Vec<LibrarySelector>,
    /// Take the first selector's hashes as the right ones. To change one is a breaking change
    #[arg(long)]
    write: bool,
}

pub fn run(arguments: &Arguments, bitcode: &Bitcode) -> Result<()> {
    let mut selectors = arguments.selector.clone();
    if selectors.is_empty() {
        let offers = |selector: &&_| accuracy_descs(**selector, Accuracy::Reproducible).is_ok();
        selectors.extend(LibrarySelector::ALL.iter().filter(offers));
    }
    let target = |selector| Target::with_accuracy(selector, Accuracy::Reproducible, bitcode);
    if arguments.write {
        let first = target(selectors[0])?;
        let overloads = hashes::pinned(&first)?;
        let mut program = check::build(&first, OptLevel::O2, &overloads)?;
        let computed = hashes::compute(&mut program, &first, &overloads)?;
        hashes::write(
            hashes::FIXED_INPUTS,
            "conformance hashes --write",
            computed.into_iter().collect(),
        )?;
    }
    let compare = |&selector: &LibrarySelector| {
        let target = target(selector)?;
        let overloads = hashes::pinned(&target)?;
        let mut program = check::build(&target, OptLevel::O2, &overloads)?;
        let differences = hashes::differences(&mut program, &target, &overloads)?;
        let (count, differing) = (overloads.len(), differences.len());
        writeln!(
            stdout(),
            "{selector} ({}): {count} overloads, {differing} differ",
            target.execution
        )?;
        Ok(differences)
    };
    let differences = selectors.par_iter().map(compare).collect::<Result<Vec<_>>>()?.concat();
    ensure!(differences.is_empty(), "{}", differences.join("\n"));
    Ok(())
}
