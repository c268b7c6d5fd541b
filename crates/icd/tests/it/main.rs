//! The platform as programs meet it: as a shared library behind the system's ICD loader.

mod api;
mod cache;
mod outside;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("libclbc_opencl.so")
}

/// What a command prints, which must succeed.
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}\n{out}\n{errors}", output.status);
    out
}

/// A user with an empty home folder, on a machine whose only platform is ours.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        fs::create_dir(home.path("vendors")).unwrap();
        fs::write(home.path("vendors/clbc.icd"), library().to_str().unwrap()).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.0.path());
        command.env("OCL_ICD_VENDORS", self.path("vendors"));
        command.env("XDG_CACHE_HOME", self.path("cache")).env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("CLBC_CACHE").env_remove("CLBC_BUILD_OPTIONS");
        command
    }

    /// A command for one of the programs in `clients`, which the first call compiles.
    fn client(&self, name: &str) -> Command {
        if !self.path(name).exists() {
            let source = in_crate(&format!("tests/it/clients/{name}.c"));
            output(self.command("cc").arg(source).args([
                "-o",
                name,
                "-Wl,--as-needed",
                "-lOpenCL",
                "-lm",
                "-ldl",
                "-pthread",
            ]));
        }
        self.command(self.path(name))
    }
}
