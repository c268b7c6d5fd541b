//! The table's cases, run on the GPU and judged here against MPFR and the integer models.

use anyhow::Result;

use super::bundle::{Bundle, Launch};
use super::ptx::Builder;
use crate::Target;
use crate::check::{Checker, Mapper, Outcome, callers, row_of};
use crate::exec::Buffer;
use crate::overload::Overload;

const GROUP_SIZE: usize = 64;

struct OnGpu<'a> {
    bundle: &'a mut Bundle,
    ptx: String,
}

impl Mapper for OnGpu<'_> {
    fn map(&mut self, caller: &str, count: usize, buffers: &mut [Buffer], _: bool) -> Result<()> {
        let strides = buffers.iter().map(|buffer| buffer.stride as u64);
        let launch = Launch {
            ptx: self.ptx.clone(),
            kernel: format!("kernel_{caller}"),
            groups: count.div_ceil(GROUP_SIZE),
            group_size: GROUP_SIZE,
            scalars: strides.chain([count as u64]).collect(),
            repeats: 1,
        };
        self.bundle.launch(launch, buffers).map(drop)
    }
}

/// A kernel for each caller, in which every work-item takes one case.
fn kernels(overloads: &[&Overload]) -> String {
    let kernel = |(index, overload): (usize, &&Overload)| {
        let list = |item: &dyn Fn(usize) -> String| {
            (0..=overload.params.len()).map(item).collect::<Vec<_>>().join(", ")
        };
        let pointers = list(&|n| format!("global char *p{n}"));
        let (strides, args) =
            (list(&|n| format!("ulong s{n}")), list(&|n| format!("p{n} + i * s{n}")));
        format!(
            "void call_{index}({pointers});
            kernel void kernel_call_{index}({pointers}, {strides}, ulong count) {{
                size_t i = get_global_id(0);
                if (i < count) call_{index}({args});
            }}\n"
        )
    };
    overloads.iter().enumerate().map(kernel).collect()
}

/// Each scalar overload that `wanted` picks and whose pointers are global, with its outcome.
pub fn check<'t>(
    bundle: &mut Bundle,
    builder: &Builder,
    checker: &Checker,
    tested: &'t Target,
    wanted: impl Fn(&Overload) -> bool,
) -> Result<Vec<(&'t Overload, Outcome)>> {
    let runs = |overload: &&Overload| {
        let global =
            overload.params.iter().all(|p| p.pointer.is_none_or(|pointer| pointer.space == 1));
        global
            && overload.lanes() == 1
            && row_of(overload).is_ok_and(|row| row.width(overload) == 1)
    };
    let exports = tested.exports()?.iter().map(|export| &export.overload);
    let overloads: Vec<_> = exports.filter(runs).filter(|overload| wanted(overload)).collect();
    let ptx = bundle.add_ptx(&format!("sampled-{}", tested.selector()), || {
        builder.build(&kernels(&overloads), tested, &callers(tested, &overloads)?)
    })?;
    let outcomes = checker.check_through(&mut OnGpu { bundle, ptx }, tested, &overloads)?;
    Ok(overloads.into_iter().zip(outcomes).collect())
}
