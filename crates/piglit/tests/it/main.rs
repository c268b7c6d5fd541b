//! The runner on files of its own, and the suite itself.

use clbc::run::Settings;
use piglit::{Description, Exceptions, Outcome, Suite, Verdict, run_file};

fn outcomes(description: &str) -> Vec<Outcome> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.cl");
    let kernel = "kernel void copy(global float3 *out, global float3 *in) { *out = *in; }";
    std::fs::write(
        &path,
        format!("/*!\n[config]\nkernel_name: copy\n{description}\n!*/\n{kernel}"),
    )
    .unwrap();
    run_file(folder.path(), &path, &Settings::default())
}

#[test]
fn the_comparison_is_strict() {
    let cases = [
        ("1 -0.0 nan", "1 -0.0 -NaN", true),
        ("1 0 0", "nan 0 0 tolerance 1000", false),
        ("nan 0 0", "1 0 0 tolerance 1000", false),
        ("0 0 0", "0 0 -0.0 tolerance 4 ulp", false),
        ("0x1.fffffep127 0 0", "inf 0 0 tolerance 4 ulp", false),
        ("0x1.000008p0 1 1", "repeat 1 tolerance 4 ulp", true),
        ("0x1.00000ap0 1 1", "repeat 1 tolerance 4 ulp", false),
        ("1 2 3.05", "1 2 3 tolerance 0.1", true),
        ("1 2 3.05", "1 2 3", false),
        ("1 2 3", "1 2", false),
    ];
    let test = |(given, wanted, _): &(&str, &str, bool)| {
        format!(
            "[test]\narg_in: 1 buffer float3[1] {given}\narg_out: 0 buffer float3[1] \\ # continued\r\n {wanted}\n"
        )
    };
    let found = outcomes(&cases.iter().map(test).collect::<String>());
    let passes: Vec<bool> = found.iter().map(|outcome| outcome.verdict == Verdict::Pass).collect();
    assert_eq!(passes, cases.map(|(_, _, passes)| passes), "{found:#?}");
}

#[test]
fn the_list_must_match_the_outcomes_exactly() {
    let skipped = outcomes("require_device_extensions: cl_khr_nothing");
    let list =
        Exceptions::parse("# No such extension.\nskip\ttest.cl\t*\tneeds cl_khr_nothing").unwrap();
    assert!(list.surprises("test.cl", &skipped).is_empty());
    assert!(list.surprises("other.cl", &skipped)[0].starts_with("not listed"));
    assert!(list.surprises("test.cl", &outcomes(""))[0].starts_with("no longer so"));
    assert_eq!(list.surprises("test.cl", &outcomes("expect_build_fail: true")).len(), 2);
    assert!(Exceptions::parse("skip\ttest.cl\t*\twithout a reason").is_err());
    Exceptions::checked_in().unwrap();
}

#[test]
fn descriptions_ignore_line_endings_and_damage_never_panics() {
    let lines = [
        "[config]",
        "[test]",
        "name: a # b",
        "arg_in: 0 int \\",
        "",
        "dimensions: 2",
        "\u{e9}:",
        "/*!",
        "!*/",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut parsed = 0;
    for _ in 0..3000 {
        let chosen: Vec<&str> =
            ["[config]"].into_iter().chain((0..4).map(|_| random.choice(lines).unwrap())).collect();
        let clean = Description::parse(&chosen.join("\n")).ok();
        assert_eq!(Description::parse(&format!("\u{feff}{}", chosen.join("\r\n"))).ok(), clean);
        parsed += usize::from(clean.is_some());
    }
    assert!(parsed > 100);
}

#[test]
#[ignore = "slow: downloads piglit and runs all of it"]
fn ci_the_suite_passes_but_for_the_listed_exceptions() {
    let suite = Suite::fetch().unwrap();
    let summary = suite.run(
        &suite.files().unwrap(),
        &Settings::default(),
        &Exceptions::checked_in().unwrap(),
    );
    assert!(summary.surprises.is_empty() && summary.passed > 3000, "{summary}");
}
