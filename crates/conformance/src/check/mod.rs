//! Runs overloads on their cases and judges the results.

mod branches;
mod callers;
mod kernels;
mod outcome;
mod promises;
mod run;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};
use clbuiltins::Accuracy;

use crate::cases::{Cases, Form, Sampling};
use crate::exec::Toolchain;
use crate::overload::Overload;
use crate::table::{self, Row, Standard};
use crate::types::Scalar;
use crate::{OptLevel, Program, Target};

pub use branches::BranchPoints;
pub use callers::{build_of, callers};
pub use kernels::build_kernels;
pub use outcome::{Judge, Outcome, Worst};
pub use promises::{Promises, is_symmetric};
pub use run::{Mapper, results, run};

/// The overloads in one executable.
const BATCH: usize = 1024;

/// The row of an overload whose parameters are all understood.
pub fn row_of(overload: &Overload) -> Result<&'static Row> {
    let row = table::row(&overload.name).filter(|_| !overload.params.is_empty());
    row.with_context(|| format!("the table has no row for {}", overload.symbol))
}

/// The form of an overload on a target, whose accuracy or control constants may ask for a tighter limit.
pub fn form_on(target: &Target, row: &'static Row, overload: &Overload) -> Form {
    let exact_roots = target.plan.controls.is_some_and(|controls| controls.correctly_rounded_sqrt);
    let is_root =
        ["sqrt", "__ocml_sqrt"].contains(&&*row.family) && row.element(overload) == Scalar::Float;
    let by_accuracy = Standard::of(&target.plan).rounds_correctly(row, row.element(overload));
    Form { correctly_rounded: exact_roots && is_root || by_accuracy, ..Form::of(row, overload) }
}

impl<'a> Judge<'a> {
    /// The judge of an overload on a target.
    pub fn new(target: &Target, overload: &'a Overload, form: &'a Form) -> Result<Self> {
        let (row, finite_only) = (row_of(overload)?, target.plan.options.finite_only);
        let element = row.element(overload);
        let limit = match row.follows_accuracy(element) {
            true => Standard::of(&target.plan).limit(row, element),
            false => f32::INFINITY,
        };
        let may_flush = target.flushes() || row.may_flush;
        Ok(Self { overload, row, form, limit, may_flush, finite_only, is_peer: false })
    }
}

/// Something for each form, which is made once, by the first thread that needs it.
struct PerForm<T>(Mutex<HashMap<Form, Arc<OnceLock<Arc<T>>>>>);

impl<T> Default for PerForm<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> PerForm<T> {
    fn get(&self, form: &Form, make: impl FnOnce() -> T) -> Arc<T> {
        let mut slots = self.0.lock().expect("no panic holds the lock");
        let slot = slots.entry(form.clone()).or_default().clone();
        drop(slots);
        slot.get_or_init(|| Arc::new(make())).clone()
    }
}

/// Checks overloads, and keeps each form's cases for the next overload and selector.
#[derive(Default)]
pub struct Checker {
    sampling: Sampling,
    branch_points: BranchPoints,
    cases: PerForm<Cases>,
    promises: PerForm<Promises>,
}

impl Checker {
    /// A checker with no cases yet.
    pub fn new(sampling: Sampling, branch_points: BranchPoints) -> Self {
        Self { sampling, branch_points, ..Self::default() }
    }

    /// The usual cases of a form whose first argument has that type.
    pub fn cases(&self, row: &'static Row, form: &Form, element: Scalar) -> Arc<Cases> {
        let points = self.branch_points.of(row, element);
        self.cases.get(form, || Cases::generate(row, form, self.sampling, points))
    }

    /// The outcome of each overload in turn.
    pub fn check(
        &self,
        target: &Target,
        level: OptLevel,
        overloads: &[&Overload],
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for batch in overloads.chunks(BATCH) {
            outcomes.extend(self.check_through(
                &mut build(target, level, batch)?,
                target,
                batch,
            )?);
        }
        Ok(outcomes)
    }

    /// The same, on the machine code of an AMD GPU.
    pub fn check_machine_code(
        &self,
        target: &Target,
        toolchain: Toolchain,
        level: OptLevel,
        overloads: &[&Overload],
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for batch in overloads.chunks(BATCH) {
            let mut program = build_kernels(target, toolchain, level, batch)?;
            outcomes.extend(self.judge_all(
                &mut program,
                target,
                batch,
                toolchain == Toolchain::ClbcWithRocm,
            )?);
        }
        Ok(outcomes)
    }

    /// The same, on code that is already built from [`callers`] of these overloads.
    pub fn check_through(
        &self,
        program: &mut impl Mapper,
        target: &Target,
        overloads: &[&Overload],
    ) -> Result<Vec<Outcome>> {
        self.judge_all(program, target, overloads, false)
    }

    /// Another's libraries are held to OpenCL's limits, and to none of our promises.
    fn judge_all(
        &self,
        program: &mut impl Mapper,
        target: &Target,
        overloads: &[&Overload],
        is_foreign: bool,
    ) -> Result<Vec<Outcome>> {
        let check = |(index, overload): (usize, &&Overload)| {
            let (row, mut outcome) = (row_of(overload)?, Outcome::default());
            let form = form_on(target, row, overload);
            let (element, caller) = (row.element(overload), format!("call_{index}"));
            let cases = self.cases(row, &form, element);
            let mut judge = Judge::new(target, overload, &form)?;
            if is_foreign {
                judge.limit = f32::INFINITY;
            }
            run(program, &caller, &judge, &cases, &mut outcome)?;
            if !is_foreign
                && target.plan.accuracy != Accuracy::Fast
                && row.follows_accuracy(element)
            {
                let promises = self.promises.get(&form, || Promises::of(row, &form, &cases));
                promises.check(program, &caller, &judge, &mut outcome)?;
            }
            Ok(outcome)
        };
        overloads.iter().enumerate().map(check).collect()
    }
}

/// An executable of these overloads' [`callers`].
pub fn build(target: &Target, level: OptLevel, overloads: &[&Overload]) -> Result<Program> {
    let source = callers(target, overloads)?;
    let build = build_of(&source, level);
    Program::of_object(target, &build.object_by_own_optimiser(target, build.linked(target)?)?)
}
