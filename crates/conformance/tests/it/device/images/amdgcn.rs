//! What amdgcn's image functions hand to the texture unit. Nothing here models that unit itself.

use conformance::{NdRange, OptLevel, Target};

use crate::device::{build_with, run_checks};

pub fn check(target: &Target) {
    let source = include_str!("../kernels/amdgcn_images.cl");
    let mut program = build_with(
        target,
        source,
        OptLevel::O0,
        &[],
        &[include_str!("../kernels/amdgcn_images.c")],
    );
    run_checks(&mut program, "operands", &NdRange::linear(1, 1), &mut [0; 64]);
}
