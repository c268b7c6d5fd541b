//! The stand-ins' exports beside the vendors'.

use std::fs;

use clbc::llvm::{Context, Module};
use clbuiltins::Accuracy;
use conformance::in_repository;
use conformance::stand_ins::{Comparison, PAGE, compare, page};

#[test]
#[ignore = "installs libdevice and ROCm's device libraries"]
fn ci_the_vendors_names_and_types_are_ours() {
    for &accuracy in Accuracy::ALL {
        let comparisons = compare(accuracy).unwrap();
        let faults: Vec<_> = comparisons.iter().flat_map(Comparison::faults).collect();
        assert!(faults.is_empty(), "{accuracy}:\n{}", faults.join("\n"));
        let is_current =
            page(&comparisons).unwrap() == fs::read_to_string(in_repository(PAGE)).unwrap();
        assert!(is_current, "{PAGE} is stale: run `cargo xtask conformance exports`");
    }
}

#[test]
fn a_missing_name_and_a_wrong_type_are_faults() {
    let theirs = "define float @__nv_sinf(float %x) { ret float %x }
        define float @__nv_cos(float %x) { ret float %x }
        define void @__nv_novel() { ret void }
        define void @helper() { ret void }";
    let theirs = Module::parse(&Context::new(), "theirs", theirs.as_bytes()).unwrap();
    let ours = clbuiltins::libdevice(Accuracy::Precise).unwrap();
    let comparison = Comparison::new("", "__nv_", &ours, &theirs.to_bitcode().unwrap()).unwrap();
    let expected =
        ["__nv_novel is missing", "__nv_cos is cc0 double (double), not cc0 float (float)"];
    assert_eq!(comparison.faults(), expected);
}
