//! pyopencl's tests, which come only with its source.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Outcome, judge};
use crate::{Home, output};

const VERSION: &str = "2026.1.5";

/// Installs the wheel and the source once, and returns their folder.
fn install() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("pyopencl-{VERSION}"));
    if !folder.join("test").exists() {
        let (package, pip) = (format!("pyopencl=={VERSION}"), folder.join("bin/pip"));
        output(Command::new("python3").args(["-m", "venv"]).arg(&folder));
        output(Command::new(&pip).args(["install", &package, "mako", "pytest", "scipy"]));
        output(
            Command::new(&pip)
                .args(["download", "--no-deps", "--no-binary", "pyopencl", &package])
                .current_dir(&folder),
        );
        let (archive, tests) =
            (format!("pyopencl-{VERSION}.tar.gz"), format!("pyopencl-{VERSION}/test"));
        output(
            Command::new("tar")
                .args(["xf", &archive, "--strip-components=1", &tests])
                .current_dir(&folder),
        );
    }
    folder
}

fn check(files: &[&str]) {
    let (home, folder) = (Home::new(), install());
    let mut pytest = home.command(folder.join("bin/pytest"));
    pytest
        .args([
            "-v",
            "--tb=short",
            "--show-capture=no",
            "--disable-warnings",
            "-p",
            "no:cacheprovider",
            "--rootdir=.",
        ])
        .args(files);
    let finished = pytest
        .current_dir(folder.join("test"))
        .env("PYOPENCL_TEST", "clbc")
        .env("PYOPENCL_CTX", "0")
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&finished.stdout);
    // 1 says that it ran to the end, and some test failed.
    assert!(matches!(finished.status.code(), Some(0 | 1)), "{text}");
    let outcome = |line: &str| -> Option<Outcome> {
        let name = line.split(['[', ' ']).next().filter(|name| name.contains(".py::"))?;
        let words = [(" PASSED", "pass"), (" SKIPPED", "skip"), (" XFAIL", "xfail")];
        let found = words.into_iter().find(|(word, _)| line.contains(word));
        Some((name.into(), found.map_or("fail", |(_, outcome)| outcome).into()))
    };
    println!("{}", text.split_once("= FAILURES =").map_or("", |(_, rest)| rest));
    judge("pyopencl", &text.lines().filter_map(outcome).collect::<Vec<_>>());
}

#[test]
#[ignore = "downloads pyopencl"]
fn ci_sample() {
    check(&["test_wrapper.py", "test_enqueue_copy.py"]);
}

#[test]
#[ignore = "slow: downloads pyopencl"]
fn whole() {
    check(&[]);
}
