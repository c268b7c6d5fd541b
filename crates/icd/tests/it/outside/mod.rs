//! Other people's programs and test suites, unmodified. CI runs each `ci_sample`, and `cargo xtask opencl` each `whole`.

mod clblast;
mod clinfo;
mod clpeak;
mod darktable;
mod hashcat;
mod piglit;
mod pyopencl;

use std::collections::BTreeMap;

/// A test's name, and what became of it in its runner's word.
type Outcome = (String, String);

/// Fails unless every test passed but those that `exceptions.tsv` lists, and those did not.
fn judge(suite: &str, outcomes: &[Outcome]) {
    let fields =
        include_str!("exceptions.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let exceptions: BTreeMap<&str, &str> =
        fields.filter(|fields| fields[0] == suite).map(|fields| (fields[2], fields[1])).collect();
    let mut counts = BTreeMap::new();
    for (_, outcome) in outcomes {
        *counts.entry(outcome).or_insert(0) += 1;
    }
    println!("{suite}: {counts:?}");
    let is_surprise =
        |(name, outcome): &&Outcome| outcome != exceptions.get(&**name).unwrap_or(&"pass");
    let surprises: Vec<_> = outcomes.iter().filter(is_surprise).collect();
    assert!(!outcomes.is_empty() && surprises.is_empty(), "{suite}: {surprises:#?}");
}
