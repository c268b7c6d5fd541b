//! Running tools and making files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const LLVM_VERSIONS: [u32; 4] = [15, 16, 19, 22];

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

pub fn clbuiltins() -> Command {
    program(env!("CARGO_BIN_EXE_clbuiltins"))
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

/// The undefined symbols of an object or bitcode file, intrinsics aside.
pub fn undefined(file: &Path) -> BTreeSet<String> {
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
