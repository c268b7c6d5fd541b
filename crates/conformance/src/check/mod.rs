//! Runs overloads on their cases and judges the results.

mod branches;
mod callers;
mod outcome;
mod run;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result};

use crate::cases::{Cases, Form, Sampling};
use crate::overload::Overload;
use crate::table::{self, Row};
use crate::types::Scalar;
use crate::{OptLevel, Program, Target};

pub use branches::BranchPoints;
pub use callers::{build_of, callers};
pub use outcome::{Judge, Outcome};
pub use run::{Mapper, run};

/// The overloads in one executable.
const BATCH: usize = 1024;

/// The row of an overload whose parameters are all understood.
pub fn row_of(overload: &Overload) -> Result<&'static Row> {
    let row = table::row(&overload.name).filter(|_| !overload.params.is_empty());
    row.with_context(|| format!("the table has no row for {}", overload.symbol))
}

/// The form of an overload on a target, whose control constants may ask for a tighter limit.
pub fn form_on(target: &Target, row: &'static Row, overload: &Overload) -> Form {
    let exact_roots = target.plan.controls.is_some_and(|controls| controls.correctly_rounded_sqrt);
    let is_root =
        ["sqrt", "__ocml_sqrt"].contains(&&*row.family) && row.element(overload) == Scalar::Float;
    Form { correctly_rounded: exact_roots && is_root, ..Form::of(row, overload) }
}

impl<'a> Judge<'a> {
    /// The judge of an overload on a target.
    pub fn new(target: &Target, overload: &'a Overload, form: &'a Form) -> Result<Self> {
        let (row, finite_only) = (row_of(overload)?, target.plan.options.finite_only);
        Ok(Self { overload, row, form, may_flush: target.flushes() || row.may_flush, finite_only })
    }
}

/// Checks overloads, and keeps each form's cases for the next overload and selector.
#[derive(Default)]
pub struct Checker {
    sampling: Sampling,
    branch_points: BranchPoints,
    cases: Mutex<HashMap<Form, Arc<OnceLock<Arc<Cases>>>>>,
}

impl Checker {
    /// A checker with no cases yet.
    pub fn new(sampling: Sampling, branch_points: BranchPoints) -> Self {
        Self { sampling, branch_points, cases: Mutex::default() }
    }

    fn cases(&self, row: &'static Row, form: &Form, element: Scalar) -> Arc<Cases> {
        let slot = self
            .cases
            .lock()
            .expect("no panic holds the lock")
            .entry(form.clone())
            .or_default()
            .clone();
        let points = self.branch_points.of(row, element);
        slot.get_or_init(|| Arc::new(Cases::generate(row, form, self.sampling, points))).clone()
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

    /// The same, on code that is already built from [`callers`] of these overloads.
    pub fn check_through(
        &self,
        program: &mut impl Mapper,
        target: &Target,
        overloads: &[&Overload],
    ) -> Result<Vec<Outcome>> {
        let check = |(index, overload): (usize, &&Overload)| {
            let (row, mut outcome) = (row_of(overload)?, Outcome::default());
            let form = form_on(target, row, overload);
            let cases = self.cases(row, &form, row.element(overload));
            let judge = Judge::new(target, overload, &form)?;
            run(program, &format!("call_{index}"), &judge, &cases, &mut outcome)?;
            Ok(outcome)
        };
        overloads.iter().enumerate().map(check).collect()
    }
}

fn build(target: &Target, level: OptLevel, overloads: &[&Overload]) -> Result<Program> {
    let source = callers(target, overloads)?;
    let build = build_of(&source, level);
    Program::of_object(target, &build.object_by_own_optimiser(target, build.linked(target)?)?)
}
