//! Half on x86, where each release of the back end has other operations that it leaves to a C library.

use clbuiltins::{Accuracy, LibrarySelector};
use conformance::cases::Sampling;
use conformance::check::{BranchPoints, Checker, callers, row_of};
use conformance::overload::Overload;
use conformance::types::Scalar;
use conformance::{Bitcode, Program, Target};

use crate::device::stock_clang_linking;

fn is_scalar_on_halves(overload: &&Overload) -> bool {
    let has_half = overload.params.iter().any(|param| param.ty.scalar == Scalar::Half);
    let makes_half = overload.name.starts_with("convert_half");
    (has_half || makes_half) && overload.lanes() == 1 && row_of(overload).is_ok()
}

/// The program is linked with no C library.
fn check(clang: &str, accuracy: Accuracy) {
    let selector = LibrarySelector::CPU64_Library_AVX2;
    let target = &Target::with_accuracy(selector, accuracy, &Bitcode::Embedded).unwrap();
    let all = target.exports().unwrap().iter().map(|export| &export.overload);
    let overloads: Vec<_> = all.filter(is_scalar_on_halves).collect();
    assert!(overloads.len() > 200, "only {}", overloads.len());
    let source = callers(target, &overloads).unwrap();
    let link = |files| target.plan.clang_link_args(files);
    let object = stock_clang_linking(target, clang, &["-c", "-O1", "-cl-no-stdinc"], &source, link);
    let mut program = Program::of_object(target, &object).unwrap();
    let sampling = Sampling { samples: 1024, ..Sampling::default() };
    let checker = Checker::new(sampling, BranchPoints::default());
    let outcomes = checker.check_through(&mut program, target, &overloads).unwrap();
    let wrong: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.examples.first()).collect();
    assert!(wrong.is_empty(), "{clang}, {accuracy}: {wrong:#?}");
}

#[test]
fn are_right_under_the_oldest_clang() {
    check("clang-15", Accuracy::Precise);
}

#[test]
#[ignore = "needs clang 23"]
fn ci_are_right_under_later_ones() {
    check("clang-16", Accuracy::Fast);
    check("clang-19", Accuracy::Precise);
    check("clang-22", Accuracy::Reproducible);
    check("clang-23", Accuracy::Precise);
}
