//! The long search for each math function's worst error.
//!
//! A [`Job`] is one function and type on two selectors, which share the cost of the reference.

mod every_float;
pub mod page;
mod sampled;

use std::collections::BTreeMap;

use anyhow::Result;
use clbc::llvm::Module;
use clbuiltins::LibrarySelector::{self, *};
use float_screen::{Oracle, RUN};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::cases::{Cases, Form, Sampling};
use crate::check::{BranchPoints, Judge, Outcome, build_of, callers, row_of};
use crate::overload::Overload;
use crate::table::{self, Row};
use crate::types::Scalar;
use crate::{Bitcode, Build, OptLevel, Program, Target};

pub use sampled::LongDoubles;

/// A job gives up after this many wrong results.
const MAX_FAILURES: usize = 1000;
/// The random inputs of a function whose inputs cannot all be tried.
const SAMPLES: usize = 10_000_000;
/// Those of a function that only ROCm has, whose reference is slow.
const ROCM_SAMPLES: usize = 100_000;

/// One selector with FMA and one without, for float and double.
const CPUS: [LibrarySelector; 2] = [CPU64_Library_AVX2, CPU64_Library_Generic];
/// The selectors that have half.
const GPUS: [LibrarySelector; 2] = [GPU_Library_HSAIL, GPU64_Library_NVPTX];

/// One overload under a sweep.
struct Subject<'a> {
    judge: Judge<'a>,
    object: Vec<u8>,
    program: Program,
    outcome: Outcome,
}

impl Subject<'_> {
    fn has_given_up(&self) -> bool {
        self.outcome.failures >= MAX_FAILURES
    }
}

/// One function and type.
pub struct Job<'a> {
    /// The function's row.
    pub row: &'static Row,
    /// The type of its first argument.
    pub element: Scalar,
    /// Its overload at the native width of each selector.
    overloads: Vec<(&'a Target, &'a Overload)>,
}

/// What a finished job found.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// See [`Linked::fingerprint`].
    pub fingerprint: u64,
    /// Whether it tried every input.
    pub exhaustive: bool,
    /// Each selector's name and outcome.
    pub outcomes: Vec<(String, Outcome)>,
}

/// The selectors that the sweep runs.
pub fn targets(bitcode: &Bitcode) -> Result<Vec<Target>> {
    CPUS.iter().chain(&GPUS).map(|&selector| Target::new(selector, bitcode)).collect()
}

/// Whether the sweep takes a function and type from this selector.
fn is_swept(selector: LibrarySelector, row: &Row, element: Scalar) -> bool {
    if let Some(name) = row.family.strip_prefix("__ocml_") {
        // The others share their code with OpenCL's names, or are exact.
        return table::row(name).is_none() && row.limit(element) > 0.0;
    }
    let is_numeric = row.is_math || float_screen::oracles(&row.family).is_some();
    let has_limit = !row.family.starts_with("native_") && !row.family.starts_with("__nv_");
    let selectors = if element == Scalar::Half { GPUS } else { CPUS };
    is_numeric && has_limit && element.is_float() && selectors.contains(&selector)
}

/// Every job, by name and type.
pub fn jobs(targets: &[Target]) -> Result<Vec<Job<'_>>> {
    let mut jobs = BTreeMap::new();
    for target in targets {
        for overload in target.exports()?.iter().map(|export| &export.overload) {
            let Ok(row) = row_of(overload) else { continue };
            let element = row.element(overload);
            let is_native =
                overload.params.iter().all(|param| param.ty.lanes == target.native_lanes(element));
            if is_native && is_swept(target.selector(), row, element) {
                let job = jobs.entry((&row.family, element)).or_insert(Job {
                    row,
                    element,
                    overloads: vec![],
                });
                // Overloads that differ in a pointer's address space share one algorithm.
                if job.overloads.iter().all(|(other, _)| other.selector() != target.selector()) {
                    job.overloads.push((target, overload));
                }
            }
        }
    }
    Ok(jobs.into_values().collect())
}

impl Job<'_> {
    /// The form that its overloads share.
    pub fn form(&self) -> Form {
        Form::of(self.row, self.overloads[0].1)
    }

    fn oracles(&self) -> Option<Vec<Oracle>> {
        float_screen::oracles(&self.row.family).filter(|_| self.element == Scalar::Float)
    }

    /// Links the function on each selector.
    pub fn link(&self) -> Result<Linked<'_>> {
        let (mut modules, mut fingerprint) =
            (Vec::new(), self.row.limit(self.element).to_bits().into());
        for &(target, overload) in &self.overloads {
            let mut source = callers(target, &[overload])?;
            source.extend(self.oracles().map(|_| every_float::run_source(overload)));
            let module = build_of(&source, OptLevel::O2).linked(target)?;
            let ir = module.to_ir()?;
            // The first lines name the temporary source file.
            fingerprint = xxh64(&ir.as_bytes()[ir.find("\ntarget ").unwrap_or(0)..], fingerprint);
            modules.push(module);
        }
        Ok(Linked { job: self, modules, fingerprint })
    }
}

/// A job that is ready to run.
pub struct Linked<'a> {
    job: &'a Job<'a>,
    modules: Vec<Module>,
    /// A hash of the function's linked code on each selector, and of its limit.
    pub fingerprint: u64,
}

impl Linked<'_> {
    /// Runs one in `thinning` of the job's inputs, and calls `progress` with the share done.
    pub fn run(
        self,
        long_doubles: &LongDoubles,
        thinning: usize,
        progress: impl Fn(f64),
    ) -> Result<Record> {
        let Self { job, modules, fingerprint } = self;
        let form = job.form();
        let (mut points, mut subjects) = (BranchPoints::default(), Vec::new());
        for (&(target, overload), module) in job.overloads.iter().zip(modules) {
            points.add_linked(&module, overload)?;
            let object = Build::default().object(target, module)?;
            let (judge, program) =
                (Judge::new(target, overload, &form)?, Program::of_object(target, &object)?);
            subjects.push(Subject { judge, object, program, outcome: Outcome::default() });
        }
        // The listed cases come first: they hold the special values, and give a worst error to beat.
        let listed = Cases::generate(
            job.row,
            &form,
            Sampling { samples: 512, seed: 1 },
            points.of(job.row, job.element),
        );
        sampled::sweep(&mut subjects, [listed].into_iter())?;
        subjects.iter_mut().for_each(|subject| subject.outcome.cases = 0);

        let is_unary = form.argument_types().len() == 1;
        let oracles = job.oracles();
        let exhaustive = is_unary && (oracles.is_some() || job.element == Scalar::Half);
        if let Some(oracles) = oracles {
            let starts = (0..=u32::MAX).step_by(RUN * thinning);
            let report = |&first: &u32| {
                if first.is_multiple_of(1 << 24) {
                    progress(f64::from(first) / f64::from(u32::MAX));
                }
            };
            every_float::sweep(&mut subjects, &oracles, starts.inspect(report))?;
        } else if exhaustive {
            let halves = (0..1 << 16).step_by(thinning).map(|bits| Scalar::Half.of_bits(bits));
            sampled::sweep(
                &mut subjects,
                [Cases::of(job.row, &form, halves.collect())].into_iter(),
            )?;
        } else {
            let count =
                if job.row.family.starts_with("__") { ROCM_SAMPLES } else { SAMPLES } / thinning;
            let mut done = 0;
            let chunks = sampled::random_chunks(job.row, &form, count).map(|args| {
                let cases = long_doubles.cases(job.row, &form, args);
                progress(done as f64 / count as f64);
                done += cases.count;
                cases
            });
            sampled::sweep(&mut subjects, chunks)?;
        }
        let names = job.overloads.iter().map(|(target, _)| target.selector().to_string());
        let outcomes = names.zip(subjects.into_iter().map(|subject| subject.outcome)).collect();
        Ok(Record { fingerprint, exhaustive: exhaustive && thinning == 1, outcomes })
    }
}
