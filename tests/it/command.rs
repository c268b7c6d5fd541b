//! The `clbuiltins` command.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use clbuiltins::{Accuracy, LibrarySelector, accuracy_descs, cut, lib_descs};
use serde_json::Value;

use crate::support::{Run, clbuiltins, program, scratch, write};

const AVX512: LibrarySelector = LibrarySelector::CPU64_Library_AVX512;

#[test]
fn list_gives_every_selector_in_order() {
    let json: Value =
        serde_json::from_str(&clbuiltins().args(["list", "--json"]).quietly()).unwrap();
    let text = clbuiltins().arg("list").quietly();
    assert_eq!(json.as_array().unwrap().len(), LibrarySelector::ALL.len());
    for (row, &selector) in LibrarySelector::ALL.iter().enumerate() {
        assert_eq!(json[row]["selector"], selector.name());
        assert!(text.contains(&format!("{selector}: ")));
        for &accuracy in Accuracy::ALL {
            let is_listed = json[row]["accuracies"].get(accuracy.name()).is_some();
            assert_eq!(is_listed, accuracy_descs(selector, accuracy).is_ok(), "{selector}");
        }
        for (place, library) in lib_descs(selector).unwrap().iter().enumerate() {
            assert_eq!(json[row]["libraries"][place]["name"], library.name);
            assert_eq!(json[row]["libraries"][place]["size"], library.bytes.len());
        }
    }
}

#[test]
fn export_prints_paths_in_link_order_and_controls_only_for_a_gpu() {
    let folder = scratch();
    let export =
        |target| clbuiltins().current_dir(&folder).args(["export", target, "a b"]).quietly();
    assert_eq!(export("gpu_library_hsail"), "a b/gcn.bc\na b/hsail-amd-ci.bc\na b/hsail.bc\n");
    let with_controls = export("gfx90a:xnack+");
    assert!(with_controls.ends_with("/oclc_isa_version_90a.bc\na b/oclc_abi_version_500.bc\n"));
    assert!(with_controls.lines().all(|path| folder.path().join(path).is_file()));
}

#[test]
fn bad_usage_is_2_and_failure_is_1() {
    let folder = scratch();
    write(folder.path().join("file"), "");
    for (line, code, message) in [
        ("export CPU64_Library_AVX3 out", 2, "CPU64_Library_AVX2"),
        ("flags gfx9999", 2, "gfx909"),
        ("flags gfx90a:xnack", 2, "xnack+"),
        ("flags GPU_Library_HSAIL --gpu=tahitti", 2, "tahiti"),
        ("flags GPU_Library_HSAIL --gpu=tahiti", 2, "GPU64_Library_SI"),
        ("flags gfx900 --gpu=gfx906", 2, "goes with a selector"),
        ("flags gfx900 --code-object-version=3", 2, "4, 5, 6"),
        ("flags gfx900 --accuracy=quick", 2, "precise, fast"),
        ("flags cypress --accuracy=reproducible", 2, "has no double"),
        ("export-libm gfx803 out --accuracy=reproducible", 2, "flushes subnormal"),
        ("which host sine", 2, "try sin"),
        ("which host sin(int)", 2, "try sin"),
        ("which host sin(float5)", 2, "unknown type `float5`"),
        ("rocm --hip-version=x", 2, "MAJOR"),
        ("exprot", 2, "export"),
        ("rocm --clang=clang-22", 1, "cannot find the file clang-22"),
        ("export host file/out", 1, "file/out"),
        ("export host out --symbols absent", 1, "absent"),
        ("export host out --symbols /dev/zero", 1, "16 MiB"),
    ] {
        let outcome = clbuiltins().current_dir(&folder).args(line.split(' ')).outcome();
        assert_eq!((outcome.code, &*outcome.stdout), (Some(code), ""), "{line}");
        assert!(outcome.stderr.contains(message), "{line}: {}", outcome.stderr);
    }
    assert!(!folder.path().join("out").exists());
}

/// Returns how many of the libraries are there.
fn assert_whole_or_absent(folder: &Path) -> usize {
    let present = lib_descs(AVX512).unwrap().iter().filter(|library| {
        let bytes = fs::read(folder.join(format!("{}.bc", library.name)));
        bytes.inspect(|bytes| assert!(bytes == library.bytes, "{library:?} is partial")).is_ok()
    });
    present.count()
}

#[test]
fn an_interrupted_export_leaves_no_partial_file() {
    let folder = scratch();
    // The limit on file size kills the process in the middle of a write.
    let script = "ulimit -c 0; ulimit -f 8; exec \"$0\" export CPU64_Library_AVX512 .";
    let mut shell = program("sh");
    let outcome = shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_clbuiltins")]);
    assert_ne!(outcome.outcome().code, Some(0));
    assert!(assert_whole_or_absent(folder.path()) < 5);
    clbuiltins().args(["export", AVX512.name()]).arg(folder.path()).quietly();
    assert_eq!(assert_whole_or_absent(folder.path()), 5);
}

#[test]
fn exports_side_by_side_never_show_a_partial_file() {
    let folder = scratch();
    let mut export = clbuiltins();
    export.args(["export", AVX512.name()]).arg(folder.path()).stdout(Stdio::null());
    let mut running: Vec<_> = (0..6).map(|_| export.spawn().unwrap()).collect();
    while running.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        assert_whole_or_absent(folder.path());
    }
    assert!(running.iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(assert_whole_or_absent(folder.path()), 5);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn symbol_lists_are_read_as_users_save_them() {
    let folder = scratch();
    let list = folder.path().join("symbols");
    let export = || {
        let mut export = clbuiltins();
        export.args(["export", AVX512.name()]).arg(folder.path()).args(["--symbols", "-"]);
        export.stdin(File::open(&list).unwrap()).outcome()
    };
    let expected = cut(AVX512, ["_Z3sinf", "_Z3expf"]).unwrap().bitcode;
    for (text, note) in [
        ("_Z3sinf\n_Z3expf", ""),
        ("\u{feff}_Z3sinf \r\n\r\n\t_Z3expf\r\n_Z3sinf\r", ""),
        ("         w _Z3sinf\nU\t_Z3expf\n", ""),
        ("         U _Z3sinf\n         U _Z3expf\n         U mine\n", "\"mine\" is not a symbol"),
    ] {
        write(&list, text);
        let outcome = export();
        assert!(fs::read(outcome.stdout.trim_end()).unwrap() == expected, "{text:?}");
        assert!(outcome.stderr.contains(note) && outcome.stderr.is_empty() == note.is_empty());
    }
    write(&list, "x".repeat(1 << 20));
    assert!(export().stderr.len() < 300);
    write(&list, b"_\0Z\0");
    assert!(export().stderr.contains("save it as UTF-8"));
}

#[test]
fn flags_mend_a_damaged_cache_and_quote_odd_paths() {
    let folder = scratch();
    let mut flags = clbuiltins();
    flags.args(["flags", "tahiti", "--cache-dir"]).arg(folder.path().join("it's $(here)"));
    let outcome = flags.outcome();
    assert!(outcome.stderr.contains("eval"));
    let last = shlex::split(&outcome.stdout).unwrap().pop().unwrap();
    let bytes = fs::read(&last).unwrap();
    write(&last, vec![0; bytes.len()]);
    flags.succeeds();
    assert!(fs::read(&last).unwrap() == bytes);
}

#[test]
fn which_takes_mangled_and_plain_names() {
    let which = |name| clbuiltins().args(["which", "CPU64_Library_AVX", name]).quietly();
    assert_eq!(which("_Z3sinDv8_f"), "avx.x86-64\t_Z3sinDv8_f\n");
    assert_eq!(which("sin(float8)"), which("_Z3sinDv8_f"));
    assert!(which("--all").contains("\navx.x86-64\t_Z3sinDv8_f\tsin(float8)\n"));
    let overloads = which("sin");
    assert_eq!(overloads.lines().count(), 12, "{overloads}");
    assert!(overloads.contains("avx.x86-64\t_Z3sinDv8_f\n"));
}

#[test]
fn completions_know_the_selectors_and_a_closed_pipe_is_quiet() {
    assert!(clbuiltins().args(["completions", "bash"]).quietly().contains("GPU_Library_HSAIL"));
    for line in ["list --json", "completions zsh", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        clbuiltins().args(line.split(' ')).stdout(writer).quietly();
    }
}
