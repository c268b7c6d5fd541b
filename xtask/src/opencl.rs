//! Installs the OpenCL platform, and runs other people's programs on it.

use crate::install::{Part, replace};
use crate::{cargo, root, run, setup};
use anyhow::Result;
use clap::ValueEnum;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

const LIBRARY: &str = "lib/libclbc_opencl.so";
const VENDORS: &str = "etc/OpenCL/vendors";

pub const PLATFORM: Part =
    Part { package: "clbc-icd", files: &[], libraries: &[("libclbc_opencl.so", LIBRARY)] };

/// Writes the `.icd` file, which tells a loader where the installed library is.
pub fn register(prefix: &Path) -> Result<()> {
    let prefix = prefix.canonicalize()?;
    let line = [prefix.join(LIBRARY).as_os_str().as_bytes(), b"\n"].concat();
    let file = prefix.join(VENDORS).join("clbc.icd");
    replace(&file, |new| fs::write(new, line))?;
    eprintln!(
        "xtask: to use the OpenCL platform, copy that file to /{VENDORS} or set OCL_ICD_VENDORS to its folder"
    );
    Ok(())
}

/// The arguments of `cargo xtask opencl`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The programs to run; all by default.
    #[arg(value_enum)]
    programs: Vec<Program>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Program {
    Clblast,
    Clinfo,
    Clpeak,
    Darktable,
    Hashcat,
    Piglit,
    Pyopencl,
}

/// Runs the tests in `crates/icd/tests/it/outside` that take whole suites.
pub fn check(Arguments { programs }: &Arguments) -> Result<()> {
    setup::prepare(setup::Need::Opencl)?;
    let programs = if programs.is_empty() { Program::value_variants() } else { programs };
    let tests = programs.iter().map(|program| format!("{program:?}::whole").to_lowercase());
    let test = ["test", "--package", PLATFORM.package, "--test", "it", "--"];
    let options = ["--ignored", "--nocapture", "--test-threads=1"];
    run(cargo()?.current_dir(root()).args(test).args(options).args(tests))
}
