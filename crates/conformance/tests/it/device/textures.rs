//! What ROCm's image functions hand to the texture unit. ROCm's own library is the control.

use std::fs;

use clbc::llvm::{Context, Linkage, Module};
use clbuiltins::CodeObjectVersion::V5;
use conformance::exec::Library;
use conformance::peers::ROCM_DEVICE_LIBS;
use conformance::{NdRange, OptLevel, Target};

use super::{build_with, gpu, run_checks};

fn check(target: &Target, options: &[&str]) {
    let (source, unit) = (include_str!("kernels/textures.cl"), include_str!("kernels/textures.c"));
    let mut program = build_with(target, source, OptLevel::O0, options, &[unit]);
    run_checks(&mut program, "operands", &NdRange::linear(1, 1), &mut [0; 4]);
}

/// gfx90a lacks the instruction that samples the first level.
#[test]
fn each_function_asks_for_the_right_texel() {
    for name in ["gfx900", "gfx90a"] {
        check(&gpu(name, V5, true), &[]);
    }
}

#[test]
#[ignore = "installs ROCm's device libraries"]
fn ci_rocms_functions_ask_for_the_same_texels() {
    let mut target = gpu("gfx900", V5, true);
    let ockl = ROCM_DEVICE_LIBS.install().unwrap().join("lib/amdgcn/bitcode/ockl.bc");
    let ockl = Module::parse(&Context::new(), "ockl", &fs::read(ockl).unwrap()).unwrap();
    // Otherwise its heap would be linked too, for which there are no models.
    for function in ockl.functions().into_iter().filter(|one| one.name().starts_with("__ockl_")) {
        function.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
    }
    target.libraries.insert(0, Library { name: "ockl", bytes: ockl.to_bitcode().unwrap().into() });
    check(&target, &["-DIS_ROCM"]);
}
