//! `conformance sweep`.

use std::fs;
use std::io::{Write, stdout};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use conformance::sweep::{LongDoubles, Record, jobs, page, targets};
use conformance::types::Scalar;
use conformance::{Bitcode, in_repository};
use indicatif::{ProgressBar, ProgressStyle};

/// The bar's steps for each job.
const STEPS: u64 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// Functions, or prefixes such as 'half_*' [default: all]
    #[arg(short, long, value_delimiter = ',', value_parser = crate::function_name)]
    function: Vec<String>,
    /// Types [default: all]
    #[arg(short, long, value_delimiter = ',', value_parser = crate::scalar)]
    r#type: Vec<Scalar>,
    /// Run only one input in N, for a quick look; such results are not kept
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    thin: u16,
}

/// The record of an earlier run, if the code has not changed since.
fn kept(path: &Path, fingerprint: u64) -> Option<Record> {
    let record: Record = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    (record.fingerprint == fingerprint).then_some(record)
}

pub fn run(arguments: &Arguments, bitcode: &Bitcode) -> Result<()> {
    let (targets, long_doubles) = (targets(bitcode)?, LongDoubles::new()?);
    let mut jobs = jobs(&targets)?;
    let (all, is_whole) = (jobs.len(), arguments.thin == 1);
    jobs.retain(|job| crate::picks(&arguments.function, [&job.row.family; 2]));
    jobs.retain(|job| arguments.r#type.is_empty() || arguments.r#type.contains(&job.element));
    ensure!(!jobs.is_empty(), "the sweep has no such function and type");
    let folder = in_repository("target/sweep");
    fs::create_dir_all(&folder)?;
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed} {msg:24}")?;
    let bar = ProgressBar::new(jobs.len() as u64 * STEPS).with_style(style);

    let (mut finished, mut failed) = (Vec::new(), 0);
    for job in jobs {
        let (name, start) = (format!("{} {}", job.row.family, job.element.name()), Instant::now());
        bar.set_message(name.clone());
        let path = folder.join(name.replace(' ', ".") + ".json");
        let progress = |share: f64| {
            bar.set_position(finished.len() as u64 * STEPS + (share * STEPS as f64) as u64)
        };
        let linked = job.link()?;
        let record = match kept(&path, linked.fingerprint).filter(|_| is_whole) {
            Some(record) => record,
            None => linked.run(&long_doubles, arguments.thin.into(), progress)?,
        };
        let mut line = format!("{name:<22} {:6.1} s", start.elapsed().as_secs_f64());
        for (_, outcome) in &record.outcomes {
            line += &format!("  {:8.3} at {:<24}", outcome.worst_error, outcome.worst_input);
        }
        for (selector, outcome) in &record.outcomes {
            line.extend(
                outcome
                    .examples
                    .iter()
                    .map(|example| format!("\n  FAILED on {selector}: {example}")),
            );
        }
        if record.outcomes.iter().any(|(_, outcome)| outcome.failures > 0) {
            failed += 1;
        } else if is_whole {
            fs::write(&path, serde_json::to_vec(&record)?)?;
        }
        bar.suspend(|| writeln!(stdout(), "{}", line.trim_end()))?;
        finished.push((job, record));
    }
    bar.finish_and_clear();
    ensure!(failed == 0, "{failed} functions failed");
    if is_whole && finished.len() == all && matches!(bitcode, Bitcode::Embedded) {
        fs::write(in_repository("docs/accuracy.md"), page::render(&finished)?)?;
        writeln!(stdout(), "wrote docs/accuracy.md")?;
    }
    Ok(())
}
