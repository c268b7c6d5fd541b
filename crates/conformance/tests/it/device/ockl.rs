//! ROCm's dot products, clocks and other small functions.

use amdgcn_interpreter::{Launch, STEADY_CLOCK_START};
use clbuiltins::CodeObjectVersion::{V4, V5};
use conformance::OptLevel;
use conformance::exec::Toolchain::{self, Clbc};

use super::{build_for_gpu, gpu, random_bytes, run_gpu_checks};

#[test]
fn dot_products_wrap_or_saturate() {
    for name in ["gfx900", "gfx1030", "gfx1100"] {
        let program = build_for_gpu(
            &gpu(name, V5, false),
            Clbc,
            include_str!("kernels/dot.cl"),
            OptLevel::O2,
            &[],
        );
        run_gpu_checks(&program, "dots", &Launch::linear(512, 64), &mut random_bytes(1, 512 * 16));
    }
}

#[test]
fn each_generation_reads_its_own_clock() {
    let source = "ulong __ockl_cyclectr_u64(void), __ockl_steadyctr_u64(void);
        kernel void k(CHECKED, global ulong *start) {
          ulong cycles = __ockl_cyclectr_u64(), steady = __ockl_steadyctr_u64() - *start;
          CHECK(cycles < __ockl_cyclectr_u64() && cycles < 10000 && steady < 10000);
        }";
    // gfx7 has no steady clock.
    for (name, start) in
        [("gfx700", 0), ("gfx1030", STEADY_CLOCK_START), ("gfx1100", STEADY_CLOCK_START)]
    {
        let program = build_for_gpu(&gpu(name, V5, true), Clbc, source, OptLevel::O0, &[]);
        run_gpu_checks(&program, "k", &Launch::linear(64, 64), &mut start.to_le_bytes());
    }
}

fn check_lanes(toolchain: Toolchain, waves: &[(&str, usize)]) {
    for &(name, lanes) in waves {
        let (target, source) = (gpu(name, V5, lanes == 64), include_str!("kernels/lanes.cl"));
        let program = build_for_gpu(&target, toolchain, source, OptLevel::O2, &[]);
        for kernel in ["lanes", "pointers", "waits", "remainders"] {
            run_gpu_checks(&program, kernel, &Launch::linear(lanes, lanes), &mut [0; 4]);
        }
    }
}

#[test]
fn lanes_pointers_and_structs_are_right() {
    check_lanes(Clbc, &[("gfx900", 64), ("gfx1100", 32), ("gfx1100", 64)]);
}

#[test]
#[ignore = "installs ROCm's device libraries"]
fn ci_rocms_lanes_pointers_and_structs_are_the_same() {
    // Its permutations are wrong in gfx1100's waves of 64.
    check_lanes(Toolchain::ClbcWithRocm, &[("gfx900", 64), ("gfx1100", 32)]);
}

/// gfx803 flushes floats by default.
#[test]
fn special_functions_take_signalling_nans_and_flushed_floats() {
    let source = include_str!("kernels/special.cl");
    let program = build_for_gpu(&gpu("gfx803", V4, true), Clbc, source, OptLevel::O2, &[]);
    run_gpu_checks(&program, "edges", &Launch::linear(1, 1), &mut [0; 4]);
}
