//! `conformance hashes`.

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clbuiltins::{Accuracy, LibrarySelector, accuracy_descs};
use conformance::exec::Toolchain;
use conformance::{Bitcode, OptLevel, Target, check, hashes};
use rayon::prelude::*;

/// Three generations of AMD's machine code.
const GPUS: [&str; 3] = ["gfx900", "gfx942", "gfx1100"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Selectors, or AMD GPUs to run as machine code [default: all selectors that have reproducible math, and three GPUs]
    #[arg(short, long, value_delimiter = ',')]
    selector: Vec<clbuiltins::Target>,
    /// Take the first selector's hashes as the right ones. To change one is a breaking change
    #[arg(long)]
    write: bool,
}

fn usual_targets() -> Result<Vec<clbuiltins::Target>> {
    let offers = |selector: &&_| accuracy_descs(**selector, Accuracy::Reproducible).is_ok();
    let selectors = LibrarySelector::ALL.iter().filter(offers).map(|&selector| Ok(selector.into()));
    selectors.chain(GPUS.map(|name| Ok(name.parse()?))).collect()
}

fn compare(target: &Target) -> Result<Vec<String>> {
    let mut overloads = hashes::pinned(target)?;
    let is_machine_code = target.plan.gpu.is_some() && target.plan.controls.is_some();
    let (how, differences) = if is_machine_code {
        overloads.retain(|overload| hashes::has_own_code_on_gpus(overload));
        let mut program = check::build_kernels(target, Toolchain::Clbc, OptLevel::O2, &overloads)?;
        ("interpreted machine code".into(), hashes::differences(&mut program, target, &overloads)?)
    } else {
        let mut program = check::build(target, OptLevel::O2, &overloads)?;
        (target.execution.to_string(), hashes::differences(&mut program, target, &overloads)?)
    };
    let (name, count, differing) = (target.plan.target, overloads.len(), differences.len());
    writeln!(stdout(), "{name} ({how}): {count} overloads, {differing} differ")?;
    Ok(differences)
}

pub fn run(arguments: &Arguments, bitcode: &Bitcode) -> Result<()> {
    let named =
        if arguments.selector.is_empty() { usual_targets()? } else { arguments.selector.clone() };
    let target = |target| Target::with_accuracy(target, Accuracy::Reproducible, bitcode);
    if arguments.write {
        let first = target(named[0])?;
        let overloads = hashes::pinned(&first)?;
        let mut program = check::build(&first, OptLevel::O2, &overloads)?;
        let computed = hashes::compute(&mut program, &first, &overloads)?.into_iter().collect();
        hashes::write(hashes::FIXED_INPUTS, "conformance hashes --write", computed)?;
    }
    let differences = named.par_iter().map(|&name| compare(&target(name)?));
    let differences = differences.collect::<Result<Vec<_>>>()?.concat();
    ensure!(differences.is_empty(), "{}", differences.join("\n"));
    Ok(())
}
