//! What the table cannot say of libdevice's names, as modelled IR.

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
