//! Finds the points at which the shipped code changes course, so that inputs can straddle them.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::{build_of, callers, row_of};
use crate::exec::ir::functions;
use crate::overload::Overload;
use crate::table::Row;
use crate::types::Scalar;
use crate::{OptLevel, Target};

/// The constants that each math function, or anything that it calls, compares a value with.
#[derive(Default)]
pub struct BranchPoints(HashMap<(&'static str, Scalar), Vec<f64>>);

impl BranchPoints {
    /// Adds those of these overloads that are math functions at the scalar or native width.
    pub fn add(&mut self, target: &Target, overloads: &[&Overload]) -> Result<()> {
        let holds_algorithm = |overload: &&Overload| {
            row_of(overload).is_ok_and(|row| {
                row.is_math && [1, target.native_lanes(row.element(overload))].contains(&overload.lanes())
            })
        };
        let overloads: Vec<_> = overloads.iter().copied().filter(holds_algorithm).collect();
        if overloads.is_empty() {
            return Ok(());
        }
        let module = build_of(&callers(target, &overloads)?, OptLevel::O0).linked(target)?;
        let functions: HashMap<_, _> = functions(&module).into_iter().map(|one| (one.name(), one)).collect();
        for overload in overloads {
            let row = row_of(overload)?;
            let points = self.0.entry((&row.family, row.element(overload))).or_default();
            let (mut pending, mut seen) = (vec![functions[&overload.symbol]], HashSet::new());
            while let Some(function) = pending.pop() {
                points.extend(function.compared_constants());
                pending.extend(function.callees().into_iter().filter(|&callee| seen.insert(callee)));
            }
            points.sort_by(f64::total_cmp);
            points.dedup();
        }
        Ok(())
    }

    /// Those of one function and type.
    pub fn of(&self, row: &'static Row, element: Scalar) -> &[f64] {
        self.0.get(&(row.family.as_str(), element)).map_or(&[], Vec::as_slice)
    }
}
