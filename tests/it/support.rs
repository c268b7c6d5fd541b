//! Running tools and making files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const LLVM_VERSIONS: [u32; 4] = [15, 16, 19, 22];

/// Defines a module with one test for each release of clang.
macro_rules! for_each_clang {
    ($name:ident, $test:expr) => {
        mod $name {
            use super::*;
            for_each_clang!(@each $test; clang_15 15, clang_16 16, clang_19 19, clang_22 22);
            for_each_clang!(@each $test;
                #[ignore = "needs clang 23"] ci_every_llvm_23 23,
                #[ignore = "needs clang 17"] every_llvm_17 17,
                #[ignore = "needs clang 18"] every_llvm_18 18,
                #[ignore = "needs clang 20"] every_llvm_20 20,
                #[ignore = "needs clang 21"] every_llvm_21 21);
        }
    };
    (@each $test:expr; $($(#[$attribute:meta])? $name:ident $version:literal),*) => {
        $(#[test] $(#[$attribute])? fn $name() { $test($version) })*
    };
}
pub(crate) use for_each_clang;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn kernel(name: &str) -> PathBuf {
    repository().join("tests/kernels").join(name)
}

pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// A program that sees none of this machine's ROCm variables.
pub fn program(name: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(name);
    let clangs = ["ROCM_PATH", "HIP_PATH", "HIP_DEVICE_LIB_PATH"];
    for variable in clangs.into_iter().chain(["ROCM_ROOT", "ROCM_HOME", "CONDA_PREFIX"]) {
        command.env_remove(variable);
    }
    command
}

pub fn llvm(tool: &str, version: u32) -> Command {
    program(format!("{tool}-{version}"))
}

/// The folder of that name under target/peers, with these packages and none that they need.
pub fn pypi(name: &str, requirements: &[impl AsRef<OsStr>]) -> PathBuf {
    let folder = repository().join("target/peers").join(name);
    if !folder.exists() {
        let install = ["-m", "pip", "install", "--no-deps", "--target"];
        program("python3").args(install).arg(&folder).args(requirements).succeeds();
    }
    folder
}

pub fn clbuiltins() -> Command {
    program(env!("CARGO_BIN_EXE_clbuiltins"))
}

/// clang with what `clbuiltins flags` prints for these arguments, its files kept in `cache`.
pub fn clang_with_flags(version: u32, cache: &Path, arguments: &[&str]) -> Command {
    let printed = clbuiltins().env("XDG_CACHE_HOME", cache).arg("flags").args(arguments).quietly();
    let mut clang = llvm("clang", version);
    clang.args(printed.split_whitespace());
    clang
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub trait Run {
    fn outcome(&mut self) -> Outcome;
    /// Standard output of a run that must succeed.
    fn succeeds(&mut self) -> String;
    /// The same, and it must not warn.
    fn quietly(&mut self) -> String;
}

impl Run for Command {
    fn outcome(&mut self) -> Outcome {
        let output = self.output().unwrap_or_else(|error| panic!("{self:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let code = output.status.code();
        Outcome { code, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    fn succeeds(&mut self) -> String {
        let Outcome { code, stdout, stderr } = self.outcome();
        assert!(code == Some(0), "{self:?}: {code:?}\n{stdout}\n{stderr}");
        stdout
    }

    #[track_caller]
    fn quietly(&mut self) -> String {
        let Outcome { code, stdout, stderr } = self.outcome();
        assert!(code == Some(0) && stderr.is_empty(), "{self:?}: {code:?}\n{stderr}");
        stdout
    }
}

/// The undefined symbols of an object, bitcode or IR file, intrinsics aside.
pub fn undefined(file: &Path) -> BTreeSet<String> {
    if let Ok(text) = fs::read_to_string(file) {
        let declares = |line: &&str| line.starts_with("declare ") || line.contains(" = external ");
        let names = text.lines().filter(declares).filter_map(|line| line.split_once('@'));
        let names = names.filter_map(|(_, rest)| rest.split(['(', ' ']).next());
        return names.filter(|name| !name.starts_with("llvm.")).map(String::from).collect();
    }
    let mut nm = llvm("llvm-nm", 22);
    let names = nm.args(["--undefined-only", "--just-symbol-name", "--quiet"]).arg(file).quietly();
    names.lines().map(String::from).collect()
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// The names in a set of ROCm's device libraries that serves three GPUs.
pub fn rocm_names() -> Vec<String> {
    let controls =
        "unsafe_math finite_only wavefrontsize64 correctly_rounded_sqrt daz_opt".split(' ');
    let switches =
        controls.flat_map(|name| ["on", "off"].map(|state| format!("oclc_{name}_{state}")));
    let gpus = ["803", "90a", "1030"].map(|number| format!("oclc_isa_version_{number}"));
    let abis = [400, 500, 600].map(|number| format!("oclc_abi_version_{number}"));
    let libraries = ["ocml", "ockl", "opencl", "hip", "asanrtl"].map(String::from);
    libraries.into_iter().chain(switches).chain(gpus).chain(abis).collect()
}

/// A complete set of empty files, which is all that clang looks at.
pub fn write_rocm_set(folder: impl AsRef<Path>) -> PathBuf {
    rocm_names().iter().for_each(|name| write(folder.as_ref().join(format!("{name}.bc")), ""));
    folder.as_ref().into()
}
