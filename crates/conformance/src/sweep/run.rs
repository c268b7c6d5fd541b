//! Runs one job, on the selectors for which no earlier sweep has left a result.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clbc::llvm::Module;
use clbuiltins::Accuracy;
use float_screen::{Oracle, RUN};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::every_float::{self, BackwardSteps};
use super::{Job, LongDoubles, is_loadable, rounding, sampled};
use crate::cases::{Cases, Form, Sampling};
use crate::check::{BranchPoints, Judge, Outcome, build_of, callers};
use crate::overload::Overload;
use crate::types::Scalar;
use crate::{Build, OptLevel, Program, Target, midpoints};

/// A selector is given up after this many wrong results.
pub(super) const MAX_FAILURES: usize = 1000;
/// The random inputs of an approximated function whose inputs cannot all be tried.
const SAMPLES: usize = 10_000_000;
/// The random pairs of a correctly rounded function of two floats, and the effort spent on its midpoints.
const ROUNDED_PAIRS: usize = 1_000_000_000;
const MIDPOINT_EFFORT: usize = 1000;
/// Those of an exact function, which has no worst error to find.
const EXACT_SAMPLES: usize = 1_000_000;
/// Those of half and of a function that only ROCm has, which run as a model, against MPFR.
const MODELLED_SAMPLES: usize = 100_000;
/// `lgamma_r` is `lgamma` with a sign, so it takes one in this many of the inputs.
const LGAMMA_R_THINNING: usize = 16;

/// What a job found on one selector.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Finding {
    /// The selector's name.
    pub selector: String,
    /// Whether every input was tried.
    pub exhaustive: bool,
    /// The errors and the wrong results.
    pub outcome: Outcome,
    /// For a monotonic function of floats, its steps the wrong way.
    pub backward: Option<BackwardSteps>,
    /// For a correctly rounded function of one float, [`float_screen::checksum`] of its results.
    pub checksum: Option<u64>,
}

/// One overload under a sweep.
pub(super) struct Subject<'a> {
    pub judge: Judge<'a>,
    /// Whether it promises to be exactly odd or even, if it is so at all.
    pub is_precise: bool,
    pub object: Vec<u8>,
    pub program: Program,
    pub finding: Finding,
}

impl Subject<'_> {
    pub fn has_given_up(&self) -> bool {
        self.finding.outcome.failures >= MAX_FAILURES
    }
}

/// What all jobs of a sweep share.
pub struct Sweeper {
    long_doubles: LongDoubles,
    thinning: usize,
    folder: Option<PathBuf>,
}

impl Sweeper {
    /// One that runs one input in `thinning`. Unthinned results that pass are kept in `folder`.
    pub fn new(thinning: usize, folder: Option<PathBuf>) -> Result<Self> {
        let folder = folder.filter(|_| thinning == 1);
        folder.iter().try_for_each(fs::create_dir_all)?;
        Ok(Self { long_doubles: LongDoubles::new()?, thinning, folder })
    }

    /// The job's finding on each of its selectors.
    pub fn run(&self, job: &Job) -> Result<Vec<Finding>> {
        let form = job.form();
        let method = Method::of(job, &form);
        let (mut points, mut subjects, mut findings) = (BranchPoints::default(), vec![], vec![]);
        for &(target, overload) in &job.overloads {
            let (module, judge) =
                (link(target, overload, &method)?, Judge::new(target, overload, &form)?);
            let name = format!("{:016x}.json", fingerprint(target, &module, &judge)?);
            let file = self.folder.as_ref().map(|folder| folder.join(name));
            let read = |file| serde_json::from_slice::<Finding>(&fs::read(file).ok()?).ok();
            let kept = file.as_ref().and_then(read);
            if kept.is_none() {
                points.add_linked(&module, overload)?;
                let object = Build::default().object(target, module)?;
                subjects.push(Subject {
                    judge,
                    is_precise: target.plan.accuracy != Accuracy::Fast,
                    program: Program::of_object(target, &object)?,
                    object,
                    finding: Finding {
                        selector: target.selector().to_string(),
                        ..Finding::default()
                    },
                });
            }
            findings.push((file, kept));
        }
        if !subjects.is_empty() {
            self.sweep(job, &form, points.of(job.row, job.element), method, &mut subjects)?;
        }
        let mut fresh = subjects.into_iter().map(|subject| subject.finding);
        let settle = |(file, kept): (Option<PathBuf>, Option<Finding>)| {
            if let Some(kept) = kept {
                return Ok(kept);
            }
            let finding = fresh.next().expect("a selector with no kept finding was swept");
            if let Some(file) = file.filter(|_| finding.outcome.failures == 0) {
                fs::write(file, serde_json::to_vec(&finding)?)?;
            }
            Ok(finding)
        };
        findings.into_iter().map(settle).collect()
    }

    fn sweep(
        &self,
        job: &Job,
        form: &Form,
        branch_points: &[f64],
        method: Method,
        subjects: &mut [Subject],
    ) -> Result<()> {
        let Job { row, element, .. } = *job;
        // The listed cases come first: they hold the special values, and give a worst error to beat.
        // Those without branch points are the ones that the test of the records runs.
        let listed =
            [(Sampling::default(), &[][..]), (Sampling { samples: 0, seed: 1 }, branch_points)];
        let listed = listed.map(|(sampling, points)| Cases::generate(row, form, sampling, points));
        sampled::sweep(subjects, listed.into_iter())?;
        subjects.iter_mut().for_each(|subject| subject.finding.outcome.cases = 0);

        let thinning = self.thinning * if row.family == "lgamma_r" { LGAMMA_R_THINNING } else { 1 };
        let is_unary_half = element == Scalar::Half && form.argument_types().len() == 1;
        let exhaustive =
            thinning == 1 && (matches!(method, Method::EveryFloat(_)) || is_unary_half);
        subjects.iter_mut().for_each(|subject| subject.finding.exhaustive = exhaustive);
        if let Method::EveryFloat(oracles) = method {
            return every_float::sweep(subjects, &oracles, (0..1 << 31).step_by(RUN * thinning));
        } else if let Method::RoundedPairs(function) = method {
            let effort = MIDPOINT_EFFORT.div_ceil(thinning);
            let hard = midpoints::cases(row, &form.argument_types(), effort).concat();
            sampled::sweep(subjects, [Cases::of(row, form, hard)].into_iter())?;
            return rounding::sweep_pairs(subjects, function, ROUNDED_PAIRS / thinning);
        } else if is_unary_half {
            let halves = (0..1 << 16).step_by(thinning).map(|bits| Scalar::Half.of_bits(bits));
            return sampled::sweep(subjects, [Cases::of(row, form, halves.collect())].into_iter());
        }
        let count = match row.follows_accuracy(element) {
            _ if element == Scalar::Half || row.family.starts_with("__") => MODELLED_SAMPLES,
            true => SAMPLES,
            false => EXACT_SAMPLES,
        };
        let chunks = sampled::random_chunks(row, form, count / thinning);
        let cases = |args| match form.correctly_rounded {
            true => Cases::of(row, form, args),
            false => self.long_doubles.cases(row, form, args),
        };
        sampled::sweep(subjects, chunks.map(cases))
    }
}

/// Where a job's inputs come from. The first two run inside this process.
enum Method {
    EveryFloat(Vec<Oracle>),
    RoundedPairs(fn(f64, f64) -> f64),
    Sampled,
}

impl Method {
    fn of(job: &Job, form: &Form) -> Self {
        let are_loadable = job.overloads.iter().all(|(target, _)| is_loadable(target));
        if job.element != Scalar::Float || !are_loadable {
            return Self::Sampled;
        }
        let in_double = rounding::in_double(&job.row.family).filter(|_| form.correctly_rounded);
        match float_screen::oracles(&job.row.family) {
            Some(oracles) => Self::EveryFloat(oracles),
            None => in_double.map_or(Self::Sampled, Self::RoundedPairs),
        }
    }
}

fn link(target: &Target, overload: &Overload, method: &Method) -> Result<Module> {
    let mut source = callers(target, &[overload])?;
    match method {
        Method::EveryFloat(_) => source += &every_float::run_source(overload),
        Method::RoundedPairs(_) => source += &rounding::run_source(overload),
        Method::Sampled => {}
    }
    build_of(&source, OptLevel::O2).linked(target)
}

/// A hash of a function's linked code on a selector, and of its limit.
fn fingerprint(target: &Target, module: &Module, judge: &Judge) -> Result<u64> {
    let ir = module.to_ir()?;
    // The first lines name the temporary source file.
    let code = &ir[ir.find("\ntarget ").unwrap_or(0)..];
    let (selector, accuracy) = (target.selector(), target.plan.accuracy);
    let text = format!("{selector} {accuracy} {:?} {} {code}", judge.row.limits, judge.limit);
    Ok(xxh64(text.as_bytes(), 0))
}
