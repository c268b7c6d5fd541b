//! The measured errors that stand above the functions in builtins/gen/math.
//!
//! A source asks for a record with a comment line that starts `// Measured NAME:`. The sweep rewrites that
//! line and the indented ones under it, and a test holds the function to them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Finding, Job, is_loadable};
use crate::cases::Cases;
use crate::check::{self, Checker, Judge, Outcome, Worst, run};
use crate::figures::ulp;
use crate::types::Scalar;
use crate::{OptLevel, Target, table};

/// The folder of the sources, from the root of the repository.
pub const FOLDER: &str = "builtins/gen/math";

const HEAD: &str = "// Measured ";
const ENTRY: &str = "//   ";
/// What follows the type in the entry of `lgamma`'s absolute error.
const ABSOLUTE: &str = " below zero, absolute";

/// One entry of a record.
#[derive(Debug, PartialEq)]
pub struct Record {
    /// The function.
    pub function: String,
    /// Its type.
    pub scalar: Scalar,
    /// Whether this is [`Outcome::worst_absolute`].
    pub is_absolute: bool,
    /// The error, rounded up, and its input.
    pub worst: Worst,
}

fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.is_file()).collect())
}

/// The function whose record a line starts.
fn named_by(line: &str) -> Option<&str> {
    let (name, _) = line.trim_start().strip_prefix(HEAD)?.split_once(':')?;
    (!name.contains(' ')).then_some(name)
}

fn is_entry(line: &&str) -> bool {
    line.trim_start().starts_with(ENTRY)
}

/// The entries for one type: the worst of all selectors.
fn entries(scalar: Scalar, findings: &[Finding]) -> Vec<String> {
    let mut outcome = Outcome::default();
    findings.iter().for_each(|finding| outcome.merge(finding.outcome.clone()));
    let describe = |Worst { error, input }: &Worst| match input.is_empty() {
        true => "exact".into(),
        false => format!("{} ulp at {input}", ulp(*error)),
    };
    let inputs = match findings[0].exhaustive {
        true => "all floats".into(),
        false => format!("{} samples", findings[0].outcome.cases),
    };
    let steps = findings.iter().filter_map(|finding| finding.backward.as_ref());
    let steps = match steps.map(|steps| steps.count).max() {
        None => String::new(),
        Some(0) => "; no backward steps".into(),
        Some(count) => format!("; backward steps: {count}"),
    };
    let name = scalar.name();
    let mut entries = vec![format!("{name}: {}; {inputs}{steps}", describe(&outcome.worst))];
    if !outcome.worst_absolute.input.is_empty() {
        entries.push(format!("{name}{ABSOLUTE}: {}", describe(&outcome.worst_absolute)));
    }
    entries
}

/// Rewrites the records of the finished functions in the sources of a folder, and returns how many there were.
pub fn write(folder: &Path, finished: &[(&Job, Vec<Finding>)]) -> Result<usize> {
    let mut records = BTreeMap::<&str, (String, Vec<String>)>::new();
    // Half has no code of its own, and is swept on other selectors.
    let has_record = |job: &Job| job.element != Scalar::Half && is_loadable(job.overloads[0].0);
    for (job, findings) in finished.iter().filter(|(job, _)| has_record(job)) {
        let names = findings.iter().map(|finding| finding.selector.rsplit('_').next());
        let selectors = names.flatten().collect::<Vec<_>>().join(", ");
        let (_, lines) = records.entry(&job.row.family).or_insert((selectors, Vec::new()));
        lines.extend(entries(job.element, findings));
    }
    let mut count = 0;
    for path in sources(folder)? {
        let (old, mut new) = (fs::read_to_string(&path)?, String::new());
        let mut lines = old.split_inclusive('\n').peekable();
        while let Some(line) = lines.next() {
            let Some((name, (selectors, entries))) =
                named_by(line).and_then(|name| records.get_key_value(name))
            else {
                new += line;
                continue;
            };
            let indent = &line[..line.len() - line.trim_start().len()];
            new += &format!("{indent}{HEAD}{name}: precise, the worst of {selectors}\n");
            new.extend(entries.iter().map(|entry| format!("{indent}{ENTRY}{entry}\n")));
            while lines.next_if(is_entry).is_some() {}
            count += 1;
        }
        if new != old {
            fs::write(path, new)?;
        }
    }
    Ok(count)
}

fn parse(function: &str, line: &str) -> Option<Record> {
    let (label, rest) = line.trim().strip_prefix(ENTRY)?.split_once(": ")?;
    let name = label.trim_end_matches(ABSOLUTE);
    let worst = match rest.split(';').next()?.split_once(" ulp at ") {
        Some((error, input)) => Worst { error: error.parse().ok()?, input: input.into() },
        None => rest.starts_with("exact").then(Worst::default)?,
    };
    let scalar = Scalar::ALL.into_iter().find(|scalar| scalar.name() == name)?;
    Some(Record { function: function.into(), scalar, is_absolute: name != label, worst })
}

/// The entries of all records in the sources of a folder.
pub fn read(folder: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in sources(folder)? {
        let text = fs::read_to_string(&path)?;
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            let Some(function) = named_by(line) else { continue };
            ensure!(
                table::row(function).is_some(),
                "{}: no function is {function}",
                path.display()
            );
            while let Some(entry) = lines.next_if(is_entry) {
                let unreadable =
                    || format!("{}: the sweep did not write `{entry}`", path.display());
                records.push(parse(function, entry).with_context(unreadable)?);
            }
        }
    }
    Ok(records)
}

/// Describes each error that is past its record, on the recorded input or on the usual cases.
///
/// The sweep runs both on the same selectors, so code that has not changed has none.
pub fn exceeded(records: &[Record], targets: &[Target]) -> Result<Vec<String>> {
    let (jobs, checker, mut exceeded) = (super::jobs(targets)?, Checker::default(), Vec::new());
    for target in targets.iter().filter(|target| is_loadable(target)) {
        let overload_of = |record: &Record| {
            let is_its =
                |job: &&Job| job.row.family == record.function && job.element == record.scalar;
            let overloads = jobs.iter().filter(is_its).flat_map(|job| &job.overloads);
            let mut own = overloads.filter(|(other, _)| other.selector() == target.selector());
            own.next()
                .map(|&(_, overload)| overload)
                .with_context(|| format!("unswept: {record:?}"))
        };
        let overloads = records.iter().map(overload_of).collect::<Result<Vec<_>>>()?;
        let mut program = check::build(target, OptLevel::O2, &overloads)?;
        for (index, (record, overload)) in records.iter().zip(overloads).enumerate() {
            let (row, caller) = (check::row_of(overload)?, format!("call_{index}"));
            let form = check::form_on(target, row, overload);
            let (judge, mut outcome) = (Judge::new(target, overload, &form)?, Outcome::default());
            run(
                &mut program,
                &caller,
                &judge,
                &checker.cases(row, &form, record.scalar),
                &mut outcome,
            )?;
            if !record.worst.input.is_empty() {
                let args = form.argument_types().into_iter().zip(record.worst.input.split(", "));
                let args = args.map(|(scalar, text)| scalar.parse(text)).collect::<Result<_>>()?;
                run(&mut program, &caller, &judge, &Cases::of(row, &form, args), &mut outcome)?;
            }
            let Worst { error, input } = outcome.worst_mut(record.is_absolute);
            if *error > record.worst.error {
                exceeded.push(format!(
                    "{overload} on {} is {error:.3} ulp off at {input}, past its record of {}",
                    target.selector(),
                    record.worst.error
                ));
            }
        }
    }
    Ok(exceeded)
}
