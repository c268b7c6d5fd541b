//! `conformance sweep`.

use std::fs;
use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Result, ensure};
use clbuiltins::{Accuracy, LibrarySelector};
use conformance::sweep::{Finding, Job, Sweeper, jobs, page, records, targets};
use conformance::types::Scalar;
use conformance::{Bitcode, Target, hashes, in_repository};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// Selectors; all floats need x86-64 ones [default: AVX-512, AVX2 and SSE2, and GPUs for half]
    #[arg(short, long, value_delimiter = ',')]
    selector: Vec<LibrarySelector>,
    /// The math's accuracy, which sets its limits
    #[arg(short, long, default_value_t)]
    accuracy: Accuracy,
    /// Functions, or prefixes such as 'exp*' [default: all]
    #[arg(short, long, value_delimiter = ',', value_parser = crate::function_name)]
    function: Vec<String>,
    /// Types [default: all]
    #[arg(short, long, value_delimiter = ',', value_parser = crate::scalar)]
    r#type: Vec<Scalar>,
    /// Run only one input in N, for a quick look; such results are not kept
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    thin: u16,
}

/// A finished job's lines for the terminal.
fn describe(job: &Job, findings: &[Finding], start: Instant) -> String {
    let seconds = start.elapsed().as_secs_f64();
    let mut text = format!("{} {}: {seconds:.1} s\n", job.row.family, job.element.name());
    for Finding { selector, outcome, backward, .. } in findings {
        text += &format!("  {selector:<22} {}", outcome.summary());
        if let Some(steps) = backward.as_ref().filter(|steps| steps.count > 0) {
            text += &format!("; {} backward steps, the first at {}", steps.count, steps.first);
        }
        text.extend(outcome.examples.iter().map(|example| format!("\n    FAILED: {example}")));
        text += "\n";
    }
    text
}

/// The checksum of each function that took all floats, on which its selectors must agree.
fn checksums(finished: &[(&Job, Vec<Finding>)]) -> Result<hashes::Hashes> {
    let mut all = hashes::Hashes::new();
    for (job, findings) in finished {
        let Some(checksum) = findings[0].checksum else { continue };
        let name = hashes::name_of(job.row, job.overloads[0].1);
        let agree = findings.iter().all(|finding| finding.checksum == Some(checksum));
        ensure!(agree, "the selectors' checksums of {name} differ");
        all.insert(name, checksum);
    }
    Ok(all)
}

pub fn run(arguments: &Arguments, bitcode: &Bitcode) -> Result<()> {
    let Arguments { selector, accuracy, function, r#type, thin } = arguments;
    let named =
        selector.iter().map(|&selector| Target::with_accuracy(selector, *accuracy, bitcode));
    let targets = match selector.is_empty() {
        true => targets(*accuracy, bitcode)?,
        false => named.collect::<Result<_>>()?,
    };
    let mut jobs = jobs(&targets)?;
    jobs.retain(|job| crate::picks(function, [&job.row.family; 2]));
    jobs.retain(|job| r#type.is_empty() || r#type.contains(&job.element));
    ensure!(!jobs.is_empty(), "the sweep has no such function and type");
    let sweeper = Sweeper::new((*thin).into(), Some(in_repository("target/sweep")))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}")?;
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style);

    let run = |job| {
        let start = Instant::now();
        let findings = sweeper.run(job)?;
        bar.suspend(|| write!(stdout(), "{}", describe(job, &findings, start)))?;
        bar.inc(1);
        Ok((job, findings))
    };
    let finished = jobs.par_iter().with_max_len(1).map(run).collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    let fails = |findings: &[Finding]| findings.iter().any(|finding| finding.outcome.failures > 0);
    let failed = finished.iter().filter(|(_, findings)| fails(findings)).count();
    ensure!(failed == 0, "{failed} functions failed");

    let is_narrowed = !selector.is_empty() || !r#type.is_empty() || *thin > 1;
    if is_narrowed || !matches!(bitcode, Bitcode::Embedded) {
        return Ok(());
    }
    if *accuracy == Accuracy::Precise {
        let count = records::write(&in_repository(records::FOLDER), &finished)?;
        writeln!(stdout(), "wrote {count} records in {}", records::FOLDER)?;
    }
    if *accuracy == Accuracy::Reproducible {
        let command = "conformance sweep --accuracy reproducible";
        hashes::write(hashes::ALL_FLOATS, command, checksums(&finished)?)?;
    }
    if function.is_empty() {
        fs::write(in_repository(page::path(*accuracy)), page::render(*accuracy, &finished)?)?;
        writeln!(stdout(), "wrote {}", page::path(*accuracy))?;
    }
    Ok(())
}
