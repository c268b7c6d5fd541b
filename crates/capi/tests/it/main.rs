//! Installs the package outside the checkout and builds clients against it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clbuiltins::{LibrarySelector, lib_descs};
use tempfile::TempDir;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout
}

/// Installs the libraries that cargo built beside this test, then moves the installation.
fn install(name: &str, options: &[&str]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (first, prefix) = (folder.path().join("first"), folder.path().join(name));
    run(Command::new(env!("CARGO"))
        .args(["xtask", "install", "--no-acl", "--prefix"])
        .arg(&first)
        .args(options)
        .arg("--from")
        .arg(env::current_exe().unwrap().parent().unwrap()));
    fs::rename(first, &prefix).unwrap();
    (folder, prefix)
}

#[test]
fn c_and_cpp_clients_get_amds_table() {
    let (folder, prefix) = install("prefix", &["--no-mvec"]);
    let pkg_config = |flags: &str| {
        let mut command = Command::new("pkg-config");
        command.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
        run(command.args(flags.split(' ')).arg("clbuiltins"))
    };
    let client = |compiler: &str, language: &str, source: &str, flags: &str| {
        let program = folder.path().join(compiler);
        run(Command::new(compiler)
            .args(language.split(' '))
            .args(["-Wall", "-Wextra", "-pedantic", "-Werror"])
            .arg(Path::new(HERE).join("tests/it").join(source))
            .args(flags.split_whitespace())
            .arg("-o")
            .arg(&program));
        program
    };
    let shared = client("cc", "-std=c99", "client.c", &pkg_config("--cflags --libs"));
    let listing = run(Command::new("valgrind")
        .args(["--error-exitcode=1", "--leak-check=full"])
        .arg(shared)
        .env("LD_LIBRARY_PATH", prefix.join("lib")));
    let flags =
        pkg_config("--cflags --libs --static").replace("-lclbuiltins", "-l:libclbuiltins.a");
    assert_eq!(run(&mut Command::new(client("c++", "-std=c++11", "client.c", &flags))), listing);
    for compiler in ["c++", "clang++-22"] {
        run(&mut Command::new(client(compiler, "-std=c++11", "amd_client.cpp", &flags)));
    }

    let mut counts = Vec::new();
    for line in listing.lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let selector = LibrarySelector::ALL.iter().find(|selector| selector.name() == words[1]);
        let libraries = selector.map_or(&[][..], |&selector| lib_descs(selector).unwrap());
        let sizes: Vec<_> =
            libraries.iter().map(|library| library.bytes.len().to_string()).collect();
        assert_eq!(words[2..], sizes, "{line}");
        counts.push((words[0].parse().unwrap(), sizes.len()));
    }
    let amds = [0, 0, 4, 6, 2, 3, 4, 0, 2, 3, 4, 0, 6, 0, 8, 8, 3, 0];
    assert!(counts[..18].iter().copied().eq(amds.into_iter().enumerate()));
    assert_eq!(counts.iter().filter(|(_, count)| *count > 0).count(), LibrarySelector::ALL.len());
}

#[test]
fn the_cmake_example_links_a_kernel() {
    let (folder, prefix) = install("a prefix", &["--no-mvec"]);
    let (source, build) = (folder.path().join("example"), folder.path().join("build"));
    run(Command::new("cp").arg("-r").arg(Path::new(HERE).join("example")).arg(&source));
    run(Command::new("cmake")
        .env("CMAKE_PREFIX_PATH", prefix)
        .arg("-S")
        .arg(source)
        .arg("-B")
        .arg(&build));
    run(Command::new("cmake").arg("--build").arg(&build));

    let undefined = |file| run(Command::new("llvm-nm-22").arg("-u").arg(build.join(file)));
    assert!(undefined("kernel.bc").contains("_Z3sinf"));
    assert_eq!(undefined("linked.bc"), "");
    run(Command::new("llc-22").args(["-mcpu=gfx900", "-o", "-"]).arg(build.join("linked.bc")));
}

/// The vector functions that a library exports.
fn vector_functions(library: &Path) -> BTreeSet<String> {
    let listing = run(Command::new("nm")
        .args(["-Dj", "--without-symbol-versions", "--defined-only"])
        .arg(library));
    listing.lines().filter(|name| name.starts_with("_ZGV")).map(String::from).collect()
}

#[test]
#[ignore = "slow: compiles the math at four levels"]
fn ci_the_stand_in_replaces_libmvec_under_gcc_and_clang() {
    let (folder, prefix) = install("prefix", &[]);
    let [shared, archive] =
        ["so", "a"].map(|kind| prefix.join(format!("lib/libclbuiltins-mvec.{kind}")));
    let glibcs = run(Command::new("gcc").arg("-print-file-name=libmvec.so.1"));
    let (glibcs, ours) = (vector_functions(Path::new(glibcs.trim())), vector_functions(&shared));
    assert!(glibcs.len() >= 48 && glibcs.is_subset(&ours), "{:?}", glibcs.difference(&ours));

    let program = folder.path().join("client");
    let is_faithful = |compiler: &str, library: Option<&Path>, preloaded: Option<&Path>| {
        let mut words = compiler.split(' ');
        run(Command::new(words.next().unwrap())
            .args(words)
            .args(["-O3", "-fno-math-errno", "-fopenmp-simd"])
            .arg(Path::new(HERE).join("tests/it/vector_client.c"))
            .args(library)
            .args(["-lm", "-o"])
            .arg(&program));
        let mut client = Command::new(&program);
        client
            .env("LD_LIBRARY_PATH", prefix.join("lib"))
            .envs(preloaded.map(|path| ("LD_PRELOAD", path)));
        run(&mut client) == "faithful\n"
    };
    let levels = [
        ("-msse2", LibrarySelector::CPU64_Library_Generic),
        ("-mavx", LibrarySelector::CPU64_Library_AVX),
        ("-march=x86-64-v3", LibrarySelector::CPU64_Library_AVX2),
        ("-march=x86-64-v4 -mprefer-vector-width=512", LibrarySelector::CPU64_Library_AVX512),
    ];
    for (options, _) in levels.iter().filter(|level| level.1.runs_on_host()) {
        assert!(is_faithful(&format!("gcc {options}"), Some(&archive), None), "{options}");
    }
    for compiler in ["gcc", "clang-22 -fveclib=libmvec"] {
        assert!(!is_faithful(compiler, None, None), "glibc's would pass too");
        assert!(is_faithful(compiler, Some(&shared), None), "{compiler}");
        assert!(is_faithful(compiler, None, Some(&shared)), "{compiler}");
    }
}
