//! Installs the peers under target/peers, and unpacks Debian's files under target/downloads.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};

use crate::exec::tools::output_of;
use crate::in_repository;

/// A package of conda-forge.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    /// The package, and its folder under target/peers.
    pub package: &'static str,
    /// The release, or the start of its number.
    pub release: &'static str,
}

/// PoCL.
pub const POCL: Peer = Peer { package: "pocl", release: "7.1" };
/// Intel's OpenCL runtime for CPUs.
pub const INTEL: Peer = Peer { package: "intel-opencl-rt", release: "2026" };
/// Intel's short vector math library.
pub const SVML: Peer = Peer { package: "intel-cmplr-lib-rt", release: "2026" };
/// SLEEF.
pub const SLEEF: Peer = Peer { package: "sleef", release: "3.9" };
/// ROCm's device libraries, in `lib/amdgcn/bitcode`.
pub const ROCM_DEVICE_LIBS: Peer = Peer { package: "rocm-device-libs", release: "6.4.3" };
/// ROCm's in-process compiler.
pub const COMGR: Peer = Peer { package: "rocm-comgr", release: "6.3.3" };

impl Peer {
    /// Its prefix; installs it if need be.
    pub fn install(self) -> Result<PathBuf> {
        if self.version().is_err() {
            eprintln!("installing {} {} from conda-forge", self.package, self.release);
            output_of(
                Command::new("micromamba")
                    .args(["create", "--yes", "--override-channels", "--channel", "conda-forge"])
                    .arg("--prefix")
                    .arg(self.prefix())
                    .arg(format!("{}={}", self.package, self.release)),
            )
            .with_context(|| {
                format!("cannot install {}, which takes micromamba and conda-forge", self.package)
            })?;
        }
        Ok(self.prefix())
    }

    /// The installed version.
    pub fn version(self) -> Result<String> {
        // A record is named package-version-build.json.
        let version_in = |record: fs::DirEntry| {
            let name = record.file_name().into_string().ok()?;
            let (package, version) = name.rsplit_once('-')?.0.rsplit_once('-')?;
            (package == self.package).then(|| version.to_owned())
        };
        let records = fs::read_dir(self.prefix().join("conda-meta")).into_iter().flatten();
        records.flatten().find_map(version_in).with_context(|| format!("no {}", self.package))
    }

    fn prefix(self) -> PathBuf {
        in_repository("target/peers").join(self.package)
    }
}

/// The folder of that name under target/peers, with one package from PyPI; installs it if need be.
pub fn pypi(name: &str, requirement: &str) -> Result<PathBuf> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let folder = in_repository("target/peers").join(name);
    if !folder.exists() {
        eprintln!("installing {requirement} from PyPI");
        let install = ["-m", "pip", "install", "--no-deps", requirement, "--target"];
        output_of(Command::new("python3").args(install).arg(&folder))?;
    }
    Ok(folder)
}

/// The folder of a Debian package's files; downloads and unpacks it if need be.
pub fn debian(package: &str) -> Result<PathBuf> {
    let downloads = in_repository("target/downloads");
    let folder = downloads.join(package);
    if !folder.exists() {
        eprintln!("downloading Debian's {package}");
        fs::create_dir_all(&downloads)?;
        let scratch = tempfile::tempdir_in(&downloads)?;
        output_of(Command::new("apt-get").args(["download", package]).current_dir(&scratch))?;
        let archive = fs::read_dir(&scratch)?.next().context("apt-get wrote no file")??.path();
        let files = scratch.path().join("files");
        output_of(Command::new("dpkg").arg("-x").arg(archive).arg(&files))?;
        fs::rename(files, &folder)?;
    }
    Ok(folder)
}
