//! What `--accuracy reproducible` does to a kernel's own arithmetic, and what it refuses.

use clbc::{Compiler, Emit, Options};

use crate::support::{assert_says, text_of};

const KERNEL: &str = "kernel void k(global float *x) { x[0] = x[1] * x[2] + x[3]; x[4] /= x[5]; }";

#[test]
fn products_are_not_fused_and_quotients_are_rounded() {
    for (target, fused, division) in [
        ("--selector CPU64_Library_AVX2", "vfmadd", "vdivss"),
        ("--selector CPU64_Library_AArch64", "fmadd", "fdiv"),
        ("-mcpu=gfx1100", "v_fmac_f32", "v_div_fixup_f32"),
        ("-mcpu=sm_80", "fma.rn.f32", "div.rn.f32"),
    ] {
        let sum = KERNEL.replace("x[4] /= x[5];", "");
        assert!(
            text_of(&format!("{target} -O2"), &sum, Emit::Assembly).contains(fused),
            "{target}"
        );
        let options = format!("{target} -O2 --accuracy reproducible");
        assert!(!text_of(&options, &sum, Emit::Assembly).contains(fused), "{target}");
        assert_says(text_of(&options, KERNEL, Emit::Assembly), division);
    }
    // The driver's assembler would fuse a product that has no rounding mode.
    assert_says(
        text_of("-mcpu=sm_80 -O2 --accuracy reproducible", KERNEL, Emit::Assembly),
        "mul.rn.f32",
    );
}

#[test]
fn what_would_break_the_promise_is_refused_by_name() {
    for (options, words) in [
        ("--selector GPU_Library_Evergreen", "has no double"),
        ("--selector CPU_Library_ARM", "CPU_Library_ARM flushes"),
        ("--selector GPU64_Library_SI", "GPU64_Library_SI flushes"),
        ("-mcpu=gfx803", "gfx803 flushes"),
        ("-cl-fast-relaxed-math", "-cl-fast-relaxed-math"),
        ("-cl-unsafe-math-optimizations", "-cl-unsafe-math-optimizations"),
        ("-cl-finite-math-only", "-cl-finite-math-only"),
        ("-cl-denorms-are-zero", "-cl-denorms-are-zero"),
        ("-cl-mad-enable", "-cl-mad-enable"),
        ("-cl-no-signed-zeros", "-cl-no-signed-zeros"),
        ("-mcpu=gfx90a --builtins=rocm", "ROCm"),
    ] {
        let options =
            Options::parse(options.split(' ').chain(["--accuracy=reproducible"])).unwrap();
        assert_says(Compiler::new(&options).expect_err(words), words);
    }
}
