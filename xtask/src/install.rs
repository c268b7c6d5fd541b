//! Installs the C API, the stand-in for libmvec, the ACL provider and the OpenCL platform. Only the platform's
//! `.icd` file names the prefix, so the rest can be moved.

use crate::{cargo, opencl, root, run, setup};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// The arguments of `cargo xtask install`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that gets include/, lib/ and etc/.
    #[arg(long, value_name = "DIR")]
    prefix: PathBuf,
    /// Leave out the ACL provider and the OpenCL platform, which are the parts that link LLVM.
    #[arg(long)]
    no_acl: bool,
    /// Leave out the stand-in for libmvec, which needs clang.
    #[arg(long)]
    no_mvec: bool,
    /// The accuracy of that stand-in.
    #[arg(long, value_name = "NAME", default_value = "precise", conflicts_with = "no_mvec")]
    accuracy: String,
    /// Take libraries that cargo has already built from this folder.
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

/// A crate, its files in the checkout and its built libraries, each with its place in the prefix.
pub struct Part {
    pub package: &'static str,
    pub files: &'static [(&'static str, &'static str)],
    pub libraries: &'static [(&'static str, &'static str)],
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
pub fn install(Arguments { prefix, no_acl, no_mvec, accuracy, from }: Arguments) -> Result<()> {
    let parts: &[Part] = if no_acl { &[C_API] } else { &[C_API, ACL, opencl::PLATFORM] };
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
    if !no_mvec {
        install_libmvec(&prefix, &accuracy)?;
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
    if !no_acl {
        opencl::register(&prefix)?;
    }
    let link = |new: &Path| std::os::unix::fs::symlink("libclbuiltins.so.0", new);
    replace(&prefix.join("lib/libclbuiltins.so"), link)
}

/// Each instruction set of the vector function ABI on this kind of machine.
const LEVELS: &[&str] = match cfg!(target_arch = "aarch64") {
    true => &["CPU64_Library_AArch64"],
    false => &[
        "CPU64_Library_Generic",
        "CPU64_Library_AVX",
        "CPU64_Library_AVX2",
        "CPU64_Library_AVX512",
    ],
};

fn install_libmvec(prefix: &Path, accuracy: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let tool = |name| setup::llvm_tool(22, name).and_then(setup::command);
    let mut objects = Vec::new();
    for level in LEVELS {
        let export =
            ["run", "--quiet", "--bin", "clbuiltins", "export-libm", level, "--accuracy", accuracy];
        run(cargo()?.current_dir(root()).args(export).arg(folder.path()).stdout(Stdio::null()))?;
        objects.push(format!("{level}.o"));
        // A distribution's clang may spell the triple's vendor otherwise.
        let compile =
            "-O2 -fPIC -ffunction-sections -Wno-override-module -c libmvec.bc -o".split(' ');
        run(tool("clang")?.current_dir(&folder).args(compile).args(objects.last()))?;
    }
    let [archive, shared] = ["libclbuiltins-mvec.a", "libclbuiltins-mvec.so"];
    run(tool("llvm-ar")?.current_dir(&folder).args(["rcs", archive]).args(&objects))?;
    let link = ["-shared", "--no-undefined", "-Bsymbolic", "-soname", shared, "-o", shared];
    run(tool("ld.lld")?.current_dir(&folder).args(link).args(&objects))?;
    for name in [archive, shared] {
        replace(&prefix.join("lib").join(name), |new| {
            fs::copy(folder.path().join(name), new).map(drop)
        })?;
    }
    Ok(())
}

/// Puts a new file in place in one step, since a running program may have the old one mapped.
pub fn replace(path: &Path, create: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let new = path.with_extension(format!("new-{}", std::process::id()));
    fs::create_dir_all(path.parent().expect("the file is in a folder"))
        .and_then(|()| create(&new))
        .and_then(|()| fs::rename(&new, path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("xtask: installed {}", path.display());
    Ok(())
}
