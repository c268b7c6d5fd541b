//! ROCm's dot products and clocks.

use clbuiltins::{CodeObjectVersion, LibrarySelector};
use conformance::{NdRange, OptLevel};

use super::{build, gpu, random_bytes, run_checks, to_words};
use crate::shares::target;

#[test]
fn dot_products_wrap_or_saturate() {
    let hsail = target(LibrarySelector::GPU_Library_HSAIL);
    let mut program = build(hsail, include_str!("kernels/dot.cl"), OptLevel::O0);
    run_checks(&mut program, "dots", &NdRange::linear(512, 64), &mut random_bytes(1, 512 * 16));
}

#[test]
fn each_generation_reads_its_own_clock() {
    let source = "ulong __ockl_cyclectr_u64(void), __ockl_steadyctr_u64(void);
        kernel void k(global uint *out) { out[0] = __ockl_cyclectr_u64(), out[1] = __ockl_steadyctr_u64(); }";
    for (name, steady) in [("gfx700", 7), ("gfx1030", 8), ("gfx1100", 11)] {
        let mut program = build(&gpu(name, CodeObjectVersion::V5, true), source, OptLevel::O0);
        let mut out = [0; 8];
        program.launch("k", &NdRange::linear(1, 1), &mut [&mut out]).unwrap();
        assert_eq!(to_words(&out), [7, steady], "{name}");
    }
}
