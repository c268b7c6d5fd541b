//! The checks and the benchmark that run on a real NVIDIA GPU, through a [`Bundle`].

mod bundle;
mod every_float;
mod kernels;
mod page;
mod ptx;
mod same_bits;
mod sampled;
mod speed;

use std::collections::BTreeMap;

use anyhow::Result;
use clbuiltins::{Accuracy, LibrarySelector};
use serde::{Deserialize, Serialize};

use crate::cases::Sampling;
use crate::check::{BranchPoints, Checker, Outcome, row_of};
use crate::overload::Overload;
use crate::table::{self, Row};
use crate::types::Scalar;
use crate::vendors::is_on_a_par;
use crate::{Bitcode, Target};

pub use bundle::{Bundle, Launch};
pub use ptx::install_libdevice;
pub use speed::TIMED;

/// The random cases of each function that is compared with libdevice's, and of each other one.
const COMPARED_SAMPLES: usize = 20_000;
const SAMPLES: usize = 6000;

const NVPTX: LibrarySelector = LibrarySelector::GPU64_Library_NVPTX;
/// The accuracies, as the page orders them.
const ACCURACIES: [Accuracy; 3] = [Accuracy::Precise, Accuracy::Fast, Accuracy::Reproducible];
/// AMD's libraries with fused multiply-adds, and with unfused ones in float.
const AMD: [LibrarySelector; 2] =
    [LibrarySelector::GPU_Library_HSAIL, LibrarySelector::GPU64_Library_SI];

/// What a bundle runs.
#[derive(Default, Serialize, Deserialize)]
pub struct Scope {
    /// Names or prefixes of math functions; all functions if there are none.
    pub functions: Vec<String>,
    /// The libraries.
    pub bitcode: Bitcode,
}

impl Scope {
    /// Whether it is every check of the embedded libraries. If not, only NVPTX's math runs.
    pub fn is_whole(&self) -> bool {
        self.functions.is_empty() && matches!(self.bitcode, Bitcode::Embedded)
    }

    fn picks(&self, function: &str) -> bool {
        let mut patterns = self.functions.iter();
        self.functions.is_empty() || patterns.any(|pattern| table::matches(pattern, function))
    }
}

/// What one library did.
#[derive(Default)]
struct Tested {
    name: String,
    /// The functions that took all floats.
    swept: usize,
    overloads: usize,
    cases: usize,
    /// The worst error of each approximated function and type, under any of its names.
    errors: BTreeMap<(&'static str, Scalar), f64>,
}

impl Tested {
    fn new(
        name: String,
        sampled: &[(Overload, Outcome)],
        swept: &[every_float::Worst],
    ) -> Result<Self> {
        let mut errors = BTreeMap::new();
        let mut add = |row: &'static Row, scalar: Scalar, error: f64| {
            if row.is_math && !row.may_flush && row.limit(scalar) > 0.0 {
                let worst = errors.entry((&*row.function, scalar)).or_insert(error);
                *worst = error.max(*worst);
            }
        };
        for (overload, outcome) in sampled {
            add(row_of(overload)?, overload.params[0].ty.scalar, outcome.worst.error);
        }
        let relative = || swept.iter().filter(|worst| !worst.is_absolute);
        relative().for_each(|worst| add(worst.row, Scalar::Float, worst.error.into()));
        let cases = sampled.iter().map(|(_, outcome)| outcome.cases).sum();
        Ok(Self { name, swept: relative().count(), overloads: sampled.len(), cases, errors })
    }

    /// NaN if the function did not run.
    fn error(&self, function: &str, scalar: Scalar) -> f64 {
        let found = self.errors.iter().find(|(key, _)| **key == (function, scalar));
        found.map_or(f64::NAN, |(_, &error)| error)
    }
}

/// All that ran. Until the bundle has been to a GPU, its figures mean nothing.
pub struct Findings {
    /// Each wrong result.
    pub faults: Vec<String>,
    /// In the order of [`ACCURACIES`].
    ours: [Tested; 3],
    agreement: same_bits::Agreement,
    libdevice: Tested,
    amd: Vec<Tested>,
    value_rows: usize,
    /// In float and in double.
    speeds: [(Scalar, Vec<speed::Rates>); 2],
}

/// The state of one pass over the checks.
struct Session<'a> {
    bundle: &'a mut Bundle,
    builder: &'a ptx::Builder,
    scope: &'a Scope,
    /// For the functions that are compared with libdevice's, and for the others.
    checkers: [Checker; 2],
    faults: Vec<String>,
}

fn is_approximated(overload: &Overload) -> bool {
    row_of(overload).is_ok_and(|row| row.follows_accuracy(row.element(overload)))
}

impl Session<'_> {
    fn picks(&self, overload: &Overload) -> bool {
        self.scope.is_whole()
            || row_of(overload).is_ok_and(|row| row.is_math && self.scope.picks(&row.function))
    }

    /// Samples the overloads that are `wanted`, and sweeps the float functions.
    fn test(&mut self, target: &Target, wanted: impl Fn(&Overload) -> bool) -> Result<Tested> {
        let name = format!("{}-{}", target.selector(), target.plan.accuracy);
        let mut overloads = sampled::runnable(target)?;
        overloads.retain(|overload| wanted(overload) && self.picks(overload));
        let is_compared =
            |overload: &&Overload| target.selector() == NVPTX && is_approximated(overload);
        let (compared, others) = overloads.into_iter().partition(is_compared);
        let mut outcomes = Vec::new();
        for (part, overloads) in <[Vec<_>; 2]>::from((compared, others)).iter().enumerate() {
            let (name, checker) = (format!("{name}-{part}"), &self.checkers[part]);
            outcomes.extend(sampled::check(
                self.bundle,
                self.builder,
                &name,
                checker,
                target,
                overloads,
            )?);
        }
        let swept = every_float::sweep(self.bundle, self.builder, &name, self.scope, Some(target))?;
        let examples = outcomes.iter().flat_map(|(_, outcome)| outcome.examples.first().cloned());
        let faults = examples.chain(swept.iter().filter_map(|worst| worst.fault(target)));
        self.faults.extend(faults.map(|fault| format!("{name}: {fault}")));
        Tested::new(name, &outcomes, &swept)
    }

    /// Measures libdevice's functions on the inputs that ours got.
    fn libdevice(&mut self) -> Result<Tested> {
        let mut wrappers = sampled::runnable(&self.builder.nvptx)?;
        wrappers.retain(|it| it.name.starts_with("__nv_") && is_approximated(it) && self.picks(it));
        let outcomes = sampled::libdevice(self.bundle, self.builder, &self.checkers[0], &wrappers)?;
        let swept = every_float::sweep(self.bundle, self.builder, "libdevice", self.scope, None)?;
        Tested::new("libdevice".into(), &outcomes, &swept)
    }
}

/// Records or replays every check of the bundle's scope.
pub fn run(bundle: &mut Bundle, scope: &Scope) -> Result<Findings> {
    let bitcode = &scope.bitcode;
    let builder = &ptx::Builder::new(Target::with_accuracy(NVPTX, Accuracy::Precise, bitcode)?)?;
    let fast = Target::with_accuracy(NVPTX, Accuracy::Fast, bitcode)?;
    let reproducible = Target::with_accuracy(NVPTX, Accuracy::Reproducible, bitcode)?;
    let (value_rows, mut faults) =
        if scope.is_whole() { kernels::check(bundle, builder)? } else { Default::default() };
    let agreement = same_bits::compare(bundle, builder, scope, &reproducible)?;
    faults.extend_from_slice(&agreement.differences);
    let timed = [&builder.nvptx, &fast, &reproducible];
    let mut speed =
        |scalar| anyhow::Ok((scalar, speed::measure(bundle, builder, timed, scope, scalar)?));
    let speeds = [speed(Scalar::Float)?, speed(Scalar::Double)?];

    let checkers = [COMPARED_SAMPLES, SAMPLES].map(|samples| {
        Checker::new(Sampling { samples, ..Sampling::default() }, BranchPoints::default())
    });
    let mut session = Session { bundle, builder, scope, checkers, faults };
    let has_opencl_name = |overload: &Overload| !overload.name.starts_with("__");
    let precise = session.test(&builder.nvptx, |_| true)?;
    let libdevice = session.libdevice()?;
    let fast = session.test(&fast, |it| is_approximated(it) && has_opencl_name(it))?;
    let reproducible =
        session.test(&reproducible, |it| is_approximated(it) && has_opencl_name(it))?;
    let mut amd = Vec::new();
    for selector in AMD.into_iter().filter(|_| scope.is_whole()) {
        let is_math =
            |it: &Overload| row_of(it).is_ok_and(|row| row.is_math) && has_opencl_name(it);
        amd.push(session.test(&Target::new(selector, bitcode)?, is_math)?);
    }

    let mut faults = session.faults;
    for (&(function, scalar), &theirs) in &libdevice.errors {
        let (ours, ty) = (precise.error(function, scalar), scalar.name());
        if !is_on_a_par(ours, theirs) {
            faults.push(format!(
                "{function}({ty}) is {ours:.3} ulp off, and libdevice's {theirs:.3}"
            ));
        }
    }
    let ours = [precise, fast, reproducible];
    Ok(Findings { faults, ours, agreement, libdevice, amd, value_rows, speeds })
}
