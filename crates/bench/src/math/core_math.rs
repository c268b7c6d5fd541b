//! Builds CORE-MATH's float functions, from the sources in the crate `core-math-sys`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use conformance::exec::tools::CLANG;
use conformance::in_repository;

use super::Level;
use crate::output_of;

/// The crate's version.
pub const RELEASE: &str = "1.4.0";

/// The folder of the float functions, which has one folder for each.
fn download() -> Result<PathBuf> {
    let package = in_repository("target/peers/core-math");
    let sources = package.join("vendor/core-math-sys/vendor/src/binary32");
    if !sources.exists() {
        fs::create_dir_all(&package)?;
        let manifest = format!(
            "package = {{ name = 'peer', edition = '2024' }}\nlib.path = 'none.rs'\n\
             dependencies.core-math-sys = '={RELEASE}'\n[workspace]\n"
        );
        fs::write(package.join("Cargo.toml"), manifest)?;
        output_of(Command::new("cargo").arg("vendor").current_dir(&package))?;
    }
    Ok(sources)
}

/// The shared library for a level; downloads and compiles it if need be.
pub fn build(level: Level) -> Result<PathBuf> {
    let sources = download()?;
    let library = sources.join(format!("{level:?}.so"));
    if !library.exists() {
        let source = |folder: fs::DirEntry| {
            let file = folder.path().join(format!("{}f.c", folder.file_name().display()));
            file.is_file().then_some(file)
        };
        let mut clang = Command::new(CLANG);
        clang.args(["-O3", "-shared", "-fPIC", "-fno-math-errno", "-w"]);
        clang.args(level.selector().features().iter().map(|feature| format!("-m{feature}")));
        clang.args(fs::read_dir(&sources)?.flatten().filter_map(source));
        output_of(clang.args(["-lm", "-o"]).arg(&library))?;
    }
    Ok(library)
}
