//! Whether `Reproducible` gives the same bits on the GPU as on the CPUs that the checked-in hashes come from.

use anyhow::Result;
use clbuiltins::catalogue::{Group, MATH, Shape};

use super::Scope;
use super::bundle::{Bundle, Launch, output};
use super::ptx::Builder;
use super::sampled::{OnGpu, has_global_pointers};
use crate::check::row_of;
use crate::{Target, hashes};

/// [`float_screen::checksum`] over all floats.
const CHECKSUM: &str = "
#define CHECKSUM(name)                                                                     \\
    kernel void kernel_##name(global ulong *sum) {                                         \\
        ulong mine = 0;                                                                    \\
        for (ulong bits = get_global_id(0); bits >> 32 == 0; bits += get_global_size(0)) { \\
            float y = name(as_float((uint)bits));                                          \\
            mine += (y == y ? as_uint(y) : ~0u) * (2 * bits + 1);                          \\
        }                                                                                  \\
        atom_add(sum, mine);                                                               \\
    }
";

/// What was compared.
#[derive(Default)]
pub struct Agreement {
    /// The overloads that ran on the fixed inputs.
    pub overloads: usize,
    /// The functions that ran on all floats.
    pub swept: usize,
    /// Each hash that is not the checked-in one.
    pub differences: Vec<String>,
}

/// Compares both kinds of hash.
pub fn compare(
    bundle: &mut Bundle,
    builder: &Builder,
    scope: &Scope,
    target: &Target,
) -> Result<Agreement> {
    let mut overloads = hashes::pinned(target)?;
    overloads
        .retain(|overload| has_global_pointers(overload) && hashes::has_own_code_on_gpus(overload));
    overloads.retain(|overload| row_of(overload).is_ok_and(|row| scope.picks(&row.function)));
    let mut gpu = OnGpu::new(bundle, builder, "hashes", target, &overloads)?;
    let mut differences = hashes::differences(&mut gpu, target, &overloads)?;

    let unary = MATH.iter().filter(|one| one.shape == Shape::Unary && scope.picks(one.name));
    let unary = unary.filter(|one| one.is(Group::Inexact) || one.name == "sqrt");
    let names: Vec<_> = unary.map(|function| function.name).collect();
    let kernels: String = names.iter().map(|name| format!("CHECKSUM({name})\n")).collect();
    let ptx = bundle
        .add_ptx("checksums", || builder.build(&[CHECKSUM, &kernels].concat(), target, ""))?;
    let expected = hashes::read(hashes::ALL_FLOATS)?;
    for name in &names {
        let mut bytes = [0; 8];
        let launch = Launch::over_all_floats(&ptx, format!("kernel_{name}"));
        bundle.launch(launch, &mut [output(&mut bytes)])?;
        let checksum = u64::from_le_bytes(bytes);
        if expected.get(&format!("{name}(float)")) != Some(&checksum) {
            differences.push(format!("{name} of all floats has the checksum {checksum:016x}"));
        }
    }
    Ok(Agreement { overloads: overloads.len(), swept: names.len(), differences })
}
