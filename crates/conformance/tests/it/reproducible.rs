//! Reproducible math: correctly rounded, and with the checked-in hashes on every selector.

use std::sync::LazyLock;

use clbuiltins::catalogue::{Group, MATH, Shape};
use clbuiltins::{Accuracy, LibrarySelector, accuracy_descs};
use conformance::check::{Checker, build, build_kernels, row_of};
use conformance::exec::Toolchain::{Clang, Clbc};
use conformance::overload::Overload;
use conformance::types::Scalar;
use conformance::{Bitcode, OptLevel, Target, hashes};

use crate::shares::{draw, for_each_selector};

static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::default);

fn reproducible(name: &str) -> Target {
    let target = name.parse::<clbuiltins::Target>().unwrap();
    Target::with_accuracy(target, Accuracy::Reproducible, &Bitcode::Embedded).unwrap()
}

/// One in `sides` of the overloads at the scalar and the native width, and far fewer of the others.
fn share(target: &Target, sides: u64, round: u64) -> Vec<&Overload> {
    let mut overloads = hashes::pinned(target).unwrap();
    overloads.retain(|overload| {
        let row = row_of(overload).unwrap();
        let is_core =
            [1, target.native_lanes(row.element(overload))].contains(&row.width(overload));
        draw(target, &overload.symbol, if is_core { sides } else { 8 * sides }) == round
    });
    assert!(!overloads.is_empty());
    overloads
}

fn assert_same_bits(precise: &Target, level: OptLevel, sides: u64, round: u64) {
    if accuracy_descs(precise.selector(), Accuracy::Reproducible).is_err() {
        assert!(precise.flushes());
        return;
    }
    let target = reproducible(precise.selector().name());
    let overloads = share(&target, sides, round);
    let mut program = build(&target, level, &overloads).unwrap();
    assert_eq!(hashes::differences(&mut program, &target, &overloads).unwrap(), [""; 0]);
}

for_each_selector!(has_the_hashes, |target| assert_same_bits(target, OptLevel::O2, 8, 0));
for_each_selector!(
    #[ignore = "slow: a larger share, unoptimised"]
    ci_has_the_hashes,
    |target| assert_same_bits(target, OptLevel::O0, 2, 1)
);

#[test]
fn amds_machine_code_has_the_hashes() {
    for (name, toolchain) in [("gfx900", Clbc), ("gfx1100", Clang("clang-22"))] {
        let target = reproducible(name);
        let mut overloads = share(&target, 16, 0);
        overloads.retain(|overload| hashes::has_own_code_on_gpus(overload));
        let mut program = build_kernels(&target, toolchain, OptLevel::O2, &overloads).unwrap();
        assert_eq!(hashes::differences(&mut program, &target, &overloads).unwrap(), [""; 0]);
    }
}

fn approximated(target: &Target, pick: impl Fn(&Overload) -> bool) -> Vec<&Overload> {
    let mut overloads = hashes::pinned(target).unwrap();
    overloads.retain(|overload| {
        let is_inexact =
            |name: &str| MATH.iter().any(|one| one.name == name && one.is(Group::Inexact));
        is_inexact(&overload.name) && pick(overload)
    });
    overloads
}

/// The cases include results on and next to midpoints. With the hashes, one selector speaks for all.
#[test]
fn results_are_right() {
    let target = reproducible("CPU64_Library_AVX2");
    let is_native =
        |overload: &Overload| overload.lanes() == target.native_lanes(overload.params[0].ty.scalar);
    let overloads = approximated(&target, is_native);
    assert!(overloads.len() > 100);
    let outcomes = CHECKER.check(&target, OptLevel::O2, &overloads).unwrap();
    let wrong: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.examples.first()).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn precise_floats_fail_both_checks() {
    let mut posing = reproducible("CPU64_Library_AVX2");
    posing.libraries =
        Target::new(LibrarySelector::CPU64_Library_AVX2, &Bitcode::Embedded).unwrap().libraries;
    let overloads = approximated(&posing, |overload| {
        let is_picked = ["exp", "pow", "sin"].contains(&&*overload.name);
        is_picked && overload.params[0].ty.scalar == Scalar::Float && overload.lanes() == 1
    });
    let outcomes = CHECKER.check(&posing, OptLevel::O0, &overloads).unwrap();
    assert_eq!(outcomes.iter().filter(|outcome| outcome.failures > 0).count(), 3);
    let mut program = build(&posing, OptLevel::O0, &overloads).unwrap();
    assert_eq!(hashes::differences(&mut program, &posing, &overloads).unwrap().len(), 3);
}

#[test]
fn each_function_of_one_float_has_been_swept() {
    let checksums = hashes::read(hashes::ALL_FLOATS).unwrap();
    for function in MATH.iter().filter(|one| one.shape == Shape::Unary && one.is(Group::Inexact)) {
        assert!(checksums.contains_key(&format!("{}(float)", function.name)), "{}", function.name);
    }
}
