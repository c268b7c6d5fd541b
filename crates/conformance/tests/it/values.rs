//! The expressions of tests/values.tsv.

use conformance::values::Values;
use conformance::{Build, NdRange, OptLevel, Program, Target};

use crate::shares::for_each_selector;

fn check_values(target: &Target) {
    let Values { source, rows } = Values::of(target);
    assert!(rows.len() >= 32);
    let mut wrong = Vec::new();
    for level in [OptLevel::O0, OptLevel::O2] {
        let mut program =
            Program::build(target, &Build { source: &source, level, ..Build::default() }).unwrap();
        for row in &rows {
            let (mut got, mut right) = ([0; 8], [0; 8]);
            program.flush = !row.has_double;
            program
                .launch(&row.kernel, &NdRange::linear(1, 1), &mut [&mut got, &mut right])
                .unwrap();
            wrong.extend(
                row.fault(target, got, right).map(|fault| format!("at {level:?}, {fault}")),
            );
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

for_each_selector!(hold, check_values);
