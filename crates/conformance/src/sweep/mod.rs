//! The long search for each math function's worst error.
//!
//! A [`Job`] is one function and type on several selectors, which share the cost of the reference.

mod every_float;
pub mod page;
pub mod records;
mod rounding;
mod run;
mod sampled;

use std::collections::BTreeMap;

use anyhow::Result;
use clbuiltins::LibrarySelector::{self, *};
use clbuiltins::{Accuracy, Architecture};

use crate::cases::Form;
use crate::check::{form_on, row_of};
use crate::overload::Overload;
use crate::table::Row;
use crate::types::Scalar;
use crate::{Bitcode, Execution, Target};

pub use every_float::BackwardSteps;
pub use run::{Finding, Sweeper};
pub use sampled::{LongDoubles, random_chunks};

/// The CPU selectors whose algorithms differ: with AVX-512's tables, with FMA, and with neither.
const CPUS: [LibrarySelector; 3] =
    [CPU64_Library_AVX512, CPU64_Library_AVX2, CPU64_Library_Generic];
/// The selectors that have half.
const GPUS: [LibrarySelector; 2] = [GPU_Library_HSAIL, GPU64_Library_NVPTX];

/// One function and type.
pub struct Job<'a> {
    /// The function's row.
    pub row: &'static Row,
    /// The type of its first argument.
    pub element: Scalar,
    /// Its overload at the native width of each selector.
    pub overloads: Vec<(&'a Target, &'a Overload)>,
}

/// The selectors that a whole sweep runs: the CPUs that this machine has, and the GPUs.
pub fn targets(accuracy: Accuracy, bitcode: &Bitcode) -> Result<Vec<Target>> {
    let selectors = CPUS.into_iter().filter(|selector| selector.runs_on_host()).chain(GPUS);
    selectors.map(|selector| Target::with_accuracy(selector, accuracy, bitcode)).collect()
}

fn is_gpu(target: &Target) -> bool {
    target.selector().architecture().is_gpu()
}

/// Whether a target's code can run inside this process, as the sweep of all floats needs.
fn is_loadable(target: &Target) -> bool {
    let selector = target.selector();
    let is_x86_64 = selector.architecture() == Architecture::X86 && selector.pointer_bits() == 64;
    is_x86_64 && target.execution != Execution::Modelled
}

/// Whether a function has code of its own, and a limit over its whole range.
fn is_swept(row: &Row, element: Scalar) -> bool {
    let is_numeric = row.is_math || float_screen::oracles(&row.family).is_some();
    match row.family.as_str() {
        "half_divide" | "half_recip" | "half_rsqrt" => true,
        // The other `half_` ones call the full functions, and the vendors' names call OpenCL's.
        _ if row.may_flush || row.function != row.family => false,
        family if family.starts_with("__") => row.is_math && row.limit(element) > 0.0,
        _ => is_numeric && element.is_float(),
    }
}

/// Whether another accuracy promises no more of a function than the precise one, whose sweep has it.
fn is_swept_as_precise(accuracy: Accuracy, row: &Row, element: Scalar) -> bool {
    match accuracy {
        Accuracy::Fast => !row.follows_accuracy(element),
        // The last two only call others, which the hashes show.
        Accuracy::Reproducible => {
            let has_own_code = !["sincos", "lgamma_r"].contains(&&*row.function);
            let is_opencls = !row.function.starts_with("__");
            !(row.follows_accuracy(Scalar::Float) && is_opencls && has_own_code)
        }
        _ => false,
    }
}

/// Every job, by name and type. Beside a CPU, the GPUs take only what it lacks: half, and ROCm's own functions.
pub fn jobs(targets: &[Target]) -> Result<Vec<Job<'_>>> {
    let (mut jobs, has_cpu) = (BTreeMap::new(), !targets.iter().all(is_gpu));
    for target in targets {
        for overload in target.exports()?.iter().map(|export| &export.overload) {
            let Ok(row) = row_of(overload) else { continue };
            let element = row.element(overload);
            let is_native =
                overload.params.iter().all(|param| param.ty.lanes == target.native_lanes(element));
            let is_for_gpus = element == Scalar::Half || row.family.starts_with("__");
            let is_taken = is_for_gpus || !has_cpu || !is_gpu(target);
            let is_shared = is_swept_as_precise(target.plan.accuracy, row, element);
            if is_native && is_taken && !is_shared && is_swept(row, element) {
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
        let (target, overload) = self.overloads[0];
        form_on(target, self.row, overload)
    }
}
