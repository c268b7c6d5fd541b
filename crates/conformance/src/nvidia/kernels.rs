//! Whole kernels: the rows of values.tsv, and barriers, local memory and atomics.

use anyhow::Result;

use super::bundle::{Bundle, Launch, output};
use super::ptx::Builder;
use crate::values::Values;

const GROUPS: usize = 500;
const GROUP_SIZE: usize = 256;
const BINS: usize = 16;

/// Each group's sum by a tree, a histogram through local atomics, and a 64-bit total.
const COOPERATION: &str = "
kernel void kernel_cooperate(global uint *sums, global uint *histogram, global ulong *total) {
    local uint partial[256], bins[16];
    uint id = get_local_id(0), value = (uint)get_global_id(0) * 2654435761u;
    partial[id] = value;
    if (id < 16) bins[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&bins[value >> 28]);
    atom_add(total, (ulong)value);
    for (uint step = get_local_size(0) / 2; step; step /= 2) {
        if (id < step) partial[id] += partial[id + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) sums[get_group_id(0)] = partial[0];
    if (id < 16) atomic_add(&histogram[id], bins[id]);
}";

/// Runs them, and returns the number of rows with a description of each fault.
pub fn check(bundle: &mut Bundle, builder: &Builder) -> Result<(usize, Vec<String>)> {
    let (nvptx, values) = (&builder.nvptx, Values::of(&builder.nvptx));
    let ptx = bundle
        .add_ptx("kernels", || builder.build(&(values.source.clone() + COOPERATION), nvptx, ""))?;
    let one = Launch { ptx, groups: 1, group_size: 1, repeats: 1, ..Launch::default() };
    let mut faults = Vec::new();
    for row in &values.rows {
        let (mut got, mut right) = ([0; 8], [0; 8]);
        let launch = Launch { kernel: row.kernel.clone(), ..one.clone() };
        bundle.launch(launch, &mut [output(&mut got), output(&mut right)])?;
        faults.extend(row.fault(nvptx, got, right));
    }

    let (mut sums, mut histogram, mut total) = ([0; 4 * GROUPS], [0; 4 * BINS], [0; 8]);
    let launch =
        Launch { kernel: "kernel_cooperate".into(), groups: GROUPS, group_size: GROUP_SIZE, ..one };
    bundle.launch(launch, &mut [output(&mut sums), output(&mut histogram), output(&mut total)])?;
    let items: Vec<u32> =
        (0..GROUPS * GROUP_SIZE).map(|id| (id as u32).wrapping_mul(2_654_435_761)).collect();
    let sum = |group: &[u32]| group.iter().fold(0, |sum: u32, item| sum.wrapping_add(*item));
    let count = |bin| items.iter().filter(|item| *item >> 28 == bin).count() as u32;
    let verdicts = [
        ("the sums", items.chunks(GROUP_SIZE).map(sum).flat_map(u32::to_le_bytes).eq(sums)),
        ("the histogram", (0..BINS as u32).map(count).flat_map(u32::to_le_bytes).eq(histogram)),
        (
            "the total",
            items.iter().map(|&item| u64::from(item)).sum::<u64>().to_le_bytes() == total,
        ),
    ];
    faults.extend(
        verdicts
            .iter()
            .filter(|(_, right)| !right)
            .map(|(what, _)| format!("{what} came out wrong")),
    );
    Ok((values.rows.len(), faults))
}
