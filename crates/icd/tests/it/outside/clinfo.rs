use crate::{Home, output};

fn check(options: &[&str]) {
    let text = output(Home::new().command("clinfo").args(options));
    assert!(text.contains("OpenCL 3.0 clbc") && text.contains("cl_khr_subgroups"), "{text}");
    // It shows a failed query as `<function: ... : error -30>`, and a wrong size likewise.
    assert!(!text.contains(": error") && !text.contains("mismatch"), "{text}");
}

#[test]
#[ignore = "needs clinfo"]
fn ci_sample() {
    check(&[]);
}

#[test]
#[ignore = "needs clinfo"]
fn whole() {
    check(&[]);
    check(&["--raw"]);
}
