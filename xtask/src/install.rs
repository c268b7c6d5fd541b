//! Installs the C API and the ACL provider. Nothing installed names the prefix, so it can be moved.

use crate::{cargo, root, run, setup};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// The arguments of `cargo xtask install`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that gets include/ and lib/.
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
    /// Leave out the ACL provider, which is the only part that needs LLVM.
    #[arg(long)]
    no_acl: bool,
    /// Take libraries that cargo has already built from this folder.
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

/// A crate, its files in the checkout and its built libraries, each with its place in the prefix.
struct Part {
    package: &'static str,
    files: &'static [(&'static str, &'static str)],
    libraries: &'static [(&'static str, &'static str)],
}

const C_API: Part = Part {
    package: "clbuiltins-capi",
    files: &[
        ("crates/capi/include/clbuiltins.h", "include"),
        ("crates/capi/share/clbuiltins.pc", "lib/pkgconfig"),
        ("crates/capi/share/clbuiltins-config.cmake", "lib/cmake/clbuiltins"),
        ("crates/capi/share/clbuiltins-config-version.cmake", "lib/cmake/clbuiltins"),
    ],
    libraries: &[
        ("libclbuiltins_c.a", "lib/libclbuiltins.a"),
        ("libclbuiltins_c.so", "lib/libclbuiltins.so.0"),
    ],
};

const ACL: Part = Part {
    package: "clbuiltins-acl-provider",
    files: &[("crates/acl/include/acl.h", "include")],
    libraries: &[("libamdhsacl64.so", "lib/libamdhsacl64.so")],
};

/// Builds the libraries, unless `--from` names them, and fills the prefix.
pub fn install(Arguments { prefix, no_acl, from }: Arguments) -> Result<()> {
    let parts: &[Part] = if no_acl { &[C_API] } else { &[C_API, ACL] };
    let built = match from {
        Some(folder) => folder,
        None => {
            if !no_acl {
                setup::prepare(setup::Need::Install)?;
            }
            let packages = parts.iter().flat_map(|part| ["--package", part.package]);
            let build = ["build", "--release", "--target-dir", "target"];
            run(cargo()?.current_dir(root()).args(build).args(packages))?;
            root().join("target/release")
        }
    };
    // Checked first, so that a failure leaves no header or package file without its library.
    for (name, _) in parts.iter().flat_map(|part| part.libraries) {
        ensure!(built.join(name).is_file(), "{} lacks {name}", built.display());
    }
    for part in parts {
        for (source, folder) in part.files {
            let source = root().join(source);
            let text = fs::read_to_string(&source)?.replace("@VERSION@", env!("CARGO_PKG_VERSION"));
            let path = prefix.join(folder).join(source.file_name().expect("a file has a name"));
            replace(&path, |new| fs::write(new, text))?;
        }
        for (name, path) in part.libraries {
            replace(&prefix.join(path), |new| fs::copy(built.join(name), new).map(drop))?;
        }
    }
    let link = |new: &Path| std::os::unix::fs::symlink("libclbuiltins.so.0", new);
    replace(&prefix.join("lib/libclbuiltins.so"), link)
}

/// Puts a new file in place in one step, since a running program may have the old one mapped.
fn replace(path: &Path, create: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let new = path.with_extension(format!("new-{}", std::process::id()));
    fs::create_dir_all(path.parent().expect("the file is in a folder"))
        .and_then(|()| create(&new))
        .and_then(|()| fs::rename(&new, path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("xtask: installed {}", path.display());
    Ok(())
}
