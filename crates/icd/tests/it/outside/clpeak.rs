use crate::{Home, output};

/// It checks no results, and exits with 0 even after an error.
fn check(options: &[&str], headings: &[&str]) {
    let text = output(Home::new().command("clpeak").args(options));
    print!("{text}");
    assert!(headings.iter().all(|heading| text.contains(heading)));
    assert!(!text.contains("Tests skipped") && !text.contains("Build Log"));
}

#[test]
#[ignore = "needs clpeak"]
fn ci_sample() {
    check(&["--kernel-latency"], &["launch latency"]);
}

#[test]
#[ignore = "slow: needs clpeak"]
fn whole() {
    check(
        &[],
        &[
            "memory bandwidth",
            "Single-precision",
            "Double-precision",
            "Integer",
            "Transfer",
            "launch latency",
        ],
    );
}
