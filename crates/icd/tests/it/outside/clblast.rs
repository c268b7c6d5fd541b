//! CLBlast's tests compare each routine, in every precision, with a BLAS on the host.

use std::fs;

use super::judge;
use crate::Home;

const SECTION: &str = "Starting tests for the ";

fn check(programs: &[String]) {
    let (home, mut outcomes, mut totals) = (Home::new(), Vec::new(), [0; 3]);
    for program in programs {
        let finished = home.command(format!("clblast_test_{program}")).arg("-q").output().unwrap();
        let text = String::from_utf8_lossy(&finished.stdout);
        // 1 says that a case failed. A few programs test the library itself, and have no such sections.
        let has_failed_case = finished.status.code() == Some(1) && text.contains(SECTION);
        assert!(finished.status.success() || has_failed_case, "{finished:?}");
        for section in text.split(SECTION).skip(1) {
            let counts = ["passed", "skipped", "failed"].map(|word| {
                let before =
                    section.split_once(&format!(" test(s) {word}")).map(|(before, _)| before);
                before
                    .map_or(0, |before| before.rsplit(' ').next().unwrap().parse::<u32>().unwrap())
            });
            // It skips the cases with invalid arguments, for which the host's BLAS has no error codes to compare.
            // A backslash, beyond that of the legend, marks a kernel that did not build.
            let outcome = match counts {
                [0, _, 0] => "skip",
                [_, _, 0] if section.matches('\\').count() <= 1 => "pass",
                _ => "fail",
            };
            let routine = section.split('\'').nth(1).unwrap();
            println!("{routine}: {counts:?} cases passed, skipped and failed");
            outcomes.push((routine.into(), outcome.into()));
            totals = [0, 1, 2].map(|index| totals[index] + counts[index]);
        }
    }
    println!("clblast: {totals:?} cases in {} programs", programs.len());
    judge("clblast", &outcomes);
}

#[test]
#[ignore = "needs CLBlast's tests"]
fn ci_sample() {
    check(&["xaxpy", "xdot", "xgemv"].map(String::from));
}

#[test]
#[ignore = "slow: needs CLBlast's tests"]
fn whole() {
    let names =
        fs::read_dir("/usr/bin").unwrap().flatten().flat_map(|file| file.file_name().into_string());
    let mut routines: Vec<String> =
        names.filter_map(|name| Some(name.strip_prefix("clblast_test_")?.into())).collect();
    routines.sort();
    check(&routines);
}
