//! The project's own tasks. Each first installs the tools that it needs.

extern crate alloc;

mod bitcode;
mod fuzz;
mod install;
mod manifest;
mod opencl;
mod setup;
// The generator cannot depend on the crate whose tables and blobs it writes.
#[allow(dead_code, reason = "the generator only demangles")]
#[path = "../../src/signature/mod.rs"]
mod signature;
mod tables;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use setup::Need;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Builds, tests and measures clbuiltins. Each task first installs the tools that it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Compile a kernel for every selector, run it on this CPU and check the result.
    Demo(Forwarded),
    /// Run all tests.
    Test {
        /// Also run the slower tests whose names start with `ci_`.
        #[arg(long)]
        ci: bool,
        /// Also try every release of clang from 15 on; the others come from conda-forge.
        #[arg(long)]
        every_llvm: bool,
    },
    /// Run a benchmark; `bench --help` lists them.
    Bench(Forwarded),
    /// Check the builtins against their references; `conformance --help` says how.
    Conformance(Forwarded),
    /// Build and install the C API, the ACL provider and the OpenCL platform, with pkg-config and CMake files.
    Install(install::Arguments),
    /// Run other people's OpenCL programs and test suites on the platform.
    Opencl(opencl::Arguments),
    /// Fuzz one of the project's parsers; the corpus and any failing input go to target/fuzz.
    Fuzz {
        /// The parser; an unknown name lists them.
        target: String,
        /// How long to run.
        #[arg(long, default_value_t = 30)]
        seconds: u32,
    },
    /// Compile builtins/ into bitcode/.
    Bitcode(bitcode::Arguments),
    /// Write src/generated/ from manifest.toml.
    Tables,
    /// Fit the polynomials and tables of builtins/ again.
    Fit(Forwarded),
    /// Only install the tools that a task needs.
    Setup {
        /// The task.
        #[arg(value_enum, default_value = "test")]
        task: Need,
    },
}

#[derive(Args)]
#[command(disable_help_flag = true)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Forwarded {
    /// Runs a program of the crate in `folder`, and passes its exit status on.
    fn run(self, need: Need, folder: &str, cargo_flags: &[&str]) -> Result<ExitCode> {
        setup::prepare(need)?;
        let mut command = cargo()?;
        command.args(["run", "--manifest-path"]).arg(root().join(folder).join("Cargo.toml"));
        let status = command.args(cargo_flags).arg("--").args(self.arguments).status()?;
        Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
    }
}

/// The top folder of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}

fn cargo() -> Result<Command> {
    setup::command(env!("CARGO"))
}

/// Runs a command to its end; any exit status but 0 is an error.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

/// Leaves an equal file alone, so that cargo does not build on it again.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<bool> {
    let changed = !fs::read(path).is_ok_and(|old| old == bytes);
    if changed {
        fs::write(path, bytes).with_context(|| format!("writing {}", path.display()))?;
    }
    Ok(changed)
}

fn test(ci: bool, every_llvm: bool) -> Result<()> {
    setup::prepare(Need::Test)?;
    let all = ["test", "--workspace", "--no-fail-fast"];
    run(cargo()?.current_dir(root()).args(all))?;
    for (wanted, need, names) in
        [(ci, Need::Ci, "ci_"), (every_llvm, Need::EveryLlvm, "every_llvm")]
    {
        if wanted {
            setup::prepare(need)?;
            run(cargo()?.current_dir(root()).args(all).args([
                "--tests",
                "--",
                "--ignored",
                names,
            ]))?;
        }
    }
    Ok(())
}

fn main() -> Result<ExitCode> {
    match Task::parse() {
        Task::Demo(rest) => return rest.run(Need::Demo, "crates/driver", &["--example", "demo"]),
        Task::Bench(rest) => return rest.run(Need::Bench, "crates/bench", &["--release"]),
        Task::Conformance(rest) => return rest.run(Need::Conformance, "crates/conformance", &[]),
        Task::Fit(rest) => return rest.run(Need::Conformance, "xtask/fit", &[]),
        Task::Bitcode(arguments) => bitcode::run(&arguments)?,
        Task::Tables => tables::write()?,
        Task::Test { ci, every_llvm } => test(ci, every_llvm)?,
        Task::Install(arguments) => install::install(arguments)?,
        Task::Opencl(arguments) => opencl::check(&arguments)?,
        Task::Fuzz { target, seconds } => fuzz::fuzz(&target, seconds)?,
        Task::Setup { task } => setup::prepare(task)?,
    }
    Ok(ExitCode::SUCCESS)
}
