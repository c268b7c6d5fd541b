//! The table's cases, run on the GPU and judged here against MPFR and the integer models.

use anyhow::Result;

use super::bundle::{Bundle, Launch};
use super::ptx::Builder;
use crate::Target;
use crate::cases::Form;
use crate::check::{Checker, Judge, Mapper, Outcome, callers, row_of, run};
use crate::exec::Buffer;
use crate::overload::Overload;

const GROUP_SIZE: usize = 64;

/// The callers of some overloads, as kernels of a bundle.
pub struct OnGpu<'a> {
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

/// Whether a kernel can pass its own buffers for an overload's pointers.
pub fn has_global_pointers(overload: &Overload) -> bool {
    overload.params.iter().all(|param| param.pointer.is_none_or(|pointer| pointer.space == 1))
}

/// The scalar overloads whose pointers are global.
pub fn runnable(tested: &Target) -> Result<Vec<&Overload>> {
    let runs = |overload: &&Overload| {
        has_global_pointers(overload)
            && overload.lanes() == 1
            && row_of(overload).is_ok_and(|row| row.width(overload) == 1)
    };
    Ok(tested.exports()?.iter().map(|export| &export.overload).filter(runs).collect())
}

impl<'a> OnGpu<'a> {
    /// `name` tells the module from the bundle's others.
    pub fn new(
        bundle: &'a mut Bundle,
        builder: &Builder,
        name: &str,
        tested: &Target,
        overloads: &[&Overload],
    ) -> Result<Self> {
        let ptx = bundle.add_ptx(&format!("sampled-{name}"), || {
            builder.build(&kernels(overloads), tested, &callers(tested, overloads)?)
        })?;
        Ok(Self { bundle, ptx })
    }
}

/// Each overload with its outcome. `name` tells the module from the bundle's others.
pub fn check(
    bundle: &mut Bundle,
    builder: &Builder,
    name: &str,
    checker: &Checker,
    tested: &Target,
    overloads: &[&Overload],
) -> Result<Vec<(Overload, Outcome)>> {
    if overloads.is_empty() {
        return Ok(Vec::new());
    }
    let mut gpu = OnGpu::new(bundle, builder, name, tested, overloads)?;
    let outcomes = checker.check_through(&mut gpu, tested, overloads)?;
    Ok(overloads.iter().copied().cloned().zip(outcomes).collect())
}

/// The same for libdevice's own functions under the names of these `wrappers` of ours.
pub fn libdevice(
    bundle: &mut Bundle,
    builder: &Builder,
    checker: &Checker,
    wrappers: &[&Overload],
) -> Result<Vec<(Overload, Outcome)>> {
    // The builder serves an undefined name without the prefix from libdevice.
    let peer = |&wrapper: &&Overload| Overload {
        symbol: wrapper.symbol.replace("__nv_", ""),
        ..wrapper.clone()
    };
    let peers: Vec<_> = wrappers.iter().map(peer).collect();
    let mut gpu =
        OnGpu::new(bundle, builder, "libdevice", &builder.nvptx, &Vec::from_iter(&peers))?;
    let measure = |(index, peer): (usize, Overload)| {
        let (row, mut outcome) = (row_of(&peer)?, Outcome::default());
        let form = Form::of(row, &peer);
        let judge = Judge { is_peer: true, ..Judge::new(&builder.nvptx, &peer, &form)? };
        let cases = checker.cases(row, &form, row.element(&peer));
        run(&mut gpu, &format!("call_{index}"), &judge, &cases, &mut outcome)?;
        Ok((peer, outcome))
    };
    peers.into_iter().enumerate().map(measure).collect()
}
