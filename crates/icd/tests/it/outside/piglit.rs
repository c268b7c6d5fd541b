//! piglit's OpenCL tests under its own runner.

use super::{Outcome, judge};
use crate::{Home, output};

fn check(groups: &[&str]) {
    let home = Home::new();
    let filters = groups.iter().flat_map(|group| ["-t", group]);
    output(
        home.command("piglit").args(["run", "cl", "-c", "-l", "dummy", "results"]).args(filters),
    );
    let summary = output(home.command("piglit").args(["summary", "console", "results"]));
    let lines = summary.lines().take_while(|line| *line != "summary:");
    let outcomes: Vec<Outcome> = lines
        .filter_map(|line| line.rsplit_once(": "))
        .map(|(name, outcome)| (name.into(), outcome.into()))
        .collect();
    judge("piglit", &outcomes);
}

#[test]
#[ignore = "needs piglit"]
fn ci_sample() {
    check(&["^api@", "^custom@", "^program@build@", "^program@execute@(atomic|image|sampler)"]);
}

#[test]
#[ignore = "slow: needs piglit"]
fn whole() {
    check(&[]);
}
