//! What the table cannot say of libdevice's names, as modelled IR.

use clbc::{Compiler, Emit, Options, Source};
use clbuiltins::Accuracy::{self, Precise, Reproducible};
use clbuiltins::LibrarySelector::GPU64_Library_NVPTX;
use conformance::{Bitcode, NdRange, OptLevel, Target};

use super::{build_with, run_checks};

fn check(accuracy: Accuracy, flushes: bool, rounds_roots: bool, kernels: &[&str]) {
    let target = Target::with_accuracy(GPU64_Library_NVPTX, accuracy, &Bitcode::Embedded).unwrap();
    let [flushes, rounds_roots] = [flushes, rounds_roots].map(u8::from);
    let options = [&*format!("-DFLUSHES={flushes}"), &format!("-DROUNDS_ROOTS={rounds_roots}")];
    let answers = format!("int reflected[] = {{{flushes}, {rounds_roots}}};");
    let source = include_str!("kernels/libdevice.cl");
    let mut program = build_with(&target, source, OptLevel::O0, &options, &[&answers]);
    for kernel in kernels {
        run_checks(&mut program, kernel, &NdRange::linear(1, 1), &mut [0; 4]);
    }
}

#[test]
fn arrays_have_their_lengths_and_subnormals_are_kept() {
    check(Precise, false, false, &["arrays", "options"]);
}

#[test]
fn the_compilers_options_are_honoured() {
    check(Precise, true, false, &["options"]);
    check(Precise, false, true, &["options"]);
}

#[test]
fn reproducible_math_takes_no_estimates() {
    check(Reproducible, false, false, &["no_estimates"]);
}

#[test]
fn the_driver_answers_for_the_options() {
    let source = "float __nv_fadd_rd(float, float);
        kernel void k(global float *x) { x[0] = __nv_fadd_rd(x[0], x[1]); }";
    for level in ["-O0", "-O2"] {
        let compiler = Compiler::new(&Options::parse(["-mcpu=sm_90", level]).unwrap()).unwrap();
        let ptx = compiler.build(&[Source::new("k.cl", source)], Emit::Assembly).unwrap().bytes;
        let ptx = String::from_utf8(ptx).unwrap();
        assert!(ptx.contains("add.rm.f32") && !ptx.contains("__nvvm_reflect"), "{ptx}");
    }
}
