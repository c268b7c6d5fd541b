use std::path::Path;
use std::process::Command;

use crate::{KERNELS, direct, provider};

/// Builds and runs tests/it/client.c, which must print nothing.
fn run_client(flags: &[&str], launcher: &[&str]) {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &mut Command| {
        command.current_dir(&folder).env("LD_LIBRARY_PATH", provider().parent().unwrap());
        let output = command.output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && printed.is_empty(), "{command:?}\n{printed}");
    };
    run(Command::new("cc")
        .args(["-Wall", "-Wextra", "-Werror", "-g", "-rdynamic", "-o", "client"])
        .args(flags)
        .arg("-I")
        .args([here.join("../acl/include"), here.join("tests/it/client.c"), provider()])
        .arg("-ldl"));
    run(Command::new("env").args(launcher).arg("./client").arg(here.join("tests/it/kernels.cl")));
    run(Command::new("sh").args(["-c", "readelf -aW binary.bif > /dev/null"]));
    let code_object = std::fs::read(folder.path().join("code.hsaco")).unwrap();
    assert!(code_object == direct("-mcpu=gfx900 -O2", KERNELS));
}

#[test]
fn runs_clean_under_address_sanitizer() {
    run_client(&["-fsanitize=address"], &[]);
}

#[test]
#[ignore = "slow: LLVM under valgrind"]
fn ci_runs_clean_under_valgrind() {
    let known = concat!("--suppressions=", env!("CARGO_MANIFEST_DIR"), "/tests/it/clang.supp");
    let leaks =
        ["--leak-check=full", "--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"];
    run_client(&[], &[&["valgrind", "--quiet", "--error-exitcode=1", known], &leaks[..]].concat());
}
