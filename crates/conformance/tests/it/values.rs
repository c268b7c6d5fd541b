//! The expressions of tests/values.tsv, through clang's own declarations.

use std::fmt::Write;

use clbuiltins::Capability;
use conformance::expect::{Expect, big};
use conformance::types::Scalar;
use conformance::{Build, NdRange, OptLevel, Program, Target};

use crate::shares::for_each_selector;

/// The expression with each constant read from volatile memory, and whether one is a double.
fn hide_constants(expression: &str) -> (String, bool) {
    let (mut hidden, mut has_double, mut rest) = (String::new(), false, expression);
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit();
        let continues = |&(at, c): &(usize, char)| {
            c.is_alphanumeric()
                || c == '_'
                || is_number && (c == '.' || c == '-' && rest[..at].ends_with('p'))
        };
        let word;
        (word, rest) = rest.split_at(rest.char_indices().take_while(continues).count().max(1));
        has_double |= is_number && word.contains(['.', 'p']) && !word.ends_with('f');
        let is_constant = is_number || first.is_ascii_uppercase();
        hidden += &if is_constant { format!("HIDE({word})") } else { word.into() };
    }
    (hidden, has_double)
}

fn check_values(target: &Target) {
    let mut source =
        "#define HIDE(x) ({ volatile __typeof__(x) hidden = x; hidden; })\n".to_owned();
    let mut rows = Vec::new();
    for line in include_str!("../values.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [_, ty, expression, expected, ulp] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {line}")
        };
        let (hidden, has_double) = hide_constants(expression);
        if !has_double || target.plan.capabilities.contains(Capability::Fp64) {
            let head =
                format!("kernel void row{}(global {ty} *got, global {ty} *right)", rows.len());
            writeln!(source, "{head} {{ *got = {hidden}; *right = {expected}; }}").unwrap();
            let scalar = Scalar::ALL.into_iter().find(|scalar| scalar.name() == ty).unwrap();
            rows.push((expression, scalar, ulp.parse::<f32>().unwrap(), has_double));
        }
    }
    assert!(rows.len() >= 32);

    let mut wrong = Vec::new();
    for level in [OptLevel::O0, OptLevel::O2] {
        let mut program =
            Program::build(target, &Build { source: &source, level, ..Build::default() }).unwrap();
        for (index, &(expression, scalar, ulp, has_double)) in rows.iter().enumerate() {
            let (mut got, mut right) = ([0; 8], [0; 8]);
            program.flush = !has_double;
            program
                .launch(&format!("row{index}"), &NdRange::linear(1, 1), &mut [&mut got, &mut right])
                .unwrap();
            let [got, right] = [got, right].map(|bytes| scalar.of_bits(u64::from_le_bytes(bytes)));
            let expect = if scalar.is_float() {
                Expect::near(scalar, big(right, 64), ulp)
            } else {
                right.into()
            };
            if !expect.judge(got).1 && !(target.flushes() && right.is_subnormal()) {
                wrong.push(format!("{expression} at {level:?} is {got}, not {right}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

for_each_selector!(hold, check_values);
