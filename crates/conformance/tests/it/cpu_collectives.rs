//! Sub-groups and collectives on CPUs, under a runtime that has only the three hooks that it must have.

use clbuiltins::LibrarySelector;
use conformance::{Build, NdRange, OptLevel, Program, Target};

use crate::shares::{TARGETS, target};

fn check(target: &Target, level: OptLevel) {
    let source = include_str!("cpu_collectives.cl");
    let build = Build { source, options: &["-cl-std=CL3.0"], level, models: &[] };
    let mut program = Program::build(target, &build).unwrap();
    let cube = NdRange { dimensions: 3, global: [10, 3, 4], local: [5, 3, 2], offset: [7, 0, 1] };
    // The library takes a group of over 512 in turns.
    for range in [cube, NdRange::linear(2, 1), NdRange::linear(530, 530)] {
        let mut lines = vec![0xff; 4 * range.global.iter().product::<usize>()];
        program.launch("check", &range, &mut [&mut lines]).unwrap();
        let mut lines = lines.as_chunks().0.iter().map(|&line| u32::from_le_bytes(line));
        let failed = lines.find(|&line| line != 0);
        assert_eq!(failed, None, "that line fails on {} in {range:?}", target.selector());
    }
}

#[test]
fn are_right_on_each_architecture() {
    use LibrarySelector::*;
    for selector in
        [CPU64_Library_AVX2, CPU_Library_Generic, CPU_Library_ARM, CPU64_Library_AArch64]
    {
        check(target(selector), OptLevel::O0);
    }
}

#[test]
#[ignore = "slow: every CPU, optimised"]
fn ci_are_right_on_each_selector() {
    let cpus = TARGETS.iter().filter(|target| !target.selector().architecture().is_gpu());
    cpus.for_each(|target| check(target, OptLevel::O2));
}
