//! The tools that each task needs, and their installation: by apt, else from conda-forge.
//!
//! Programs go by Debian's names (`clang-15`, `llvm-link-22`, `qemu-arm`). Those from conda-forge
//! get links of those names in `target/tools/bin`, which [`command`] puts on `PATH`.

use crate::{root, run};
use Need::*;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

/// A task that needs tools.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Need {
    Test,
    Ci,
    EveryLlvm,
    Demo,
    Bench,
    Conformance,
    Install,
    Fuzz,
    Opencl,
}

/// One thing to install. Each list is separated by spaces, and `#` stands for the LLVM version.
#[derive(Clone, Copy)]
struct Tool {
    /// Its environment under `target/tools`, if it comes from conda-forge.
    name: &'static str,
    version: u32,
    tasks: &'static [Need],
    programs: &'static str,
    /// Headers that show its development files to be there.
    headers: &'static str,
    /// Empty where Debian has no build.
    apt: &'static str,
    /// Empty where conda-forge has no build.
    conda: &'static str,
}

const EVERY_TASK: &[Need] = &[Test, Demo, Bench, Conformance, Install, Fuzz, Opencl];

#[rustfmt::skip]
const TOOLS: &[Tool] = &[
    llvm(15, &[Test]),
    llvm(16, &[Test]),
    conda_llvm(17, &[EveryLlvm]),
    conda_llvm(18, &[EveryLlvm]),
    llvm(19, &[Test, Bench]),
    conda_llvm(20, &[EveryLlvm]),
    conda_llvm(21, &[EveryLlvm]),
    llvm(22, EVERY_TASK),
    // conda-forge has no other tool of this release.
    Tool { programs: "clang-#", conda: "clangxx=#", ..conda_llvm(23, &[Ci, EveryLlvm]) },
    Tool {
        programs: "llvm-config-#",
        headers: "llvm/IR/Module.h clang/Frontend/CompilerInstance.h lld/Common/Driver.h",
        apt: "llvm-#-dev libclang-#-dev libclang-cpp#-dev liblld-#-dev libzstd-dev zlib1g-dev",
        conda: "llvmdev=# clangdev=# lld=# zstd zlib",
        ..llvm(22, EVERY_TASK)
    },
    tool("c++", EVERY_TASK, "c++", "g++", "cxx-compiler"),
    Tool { headers: "mpfr.h", ..tool("mpfr", &[Test, Conformance], "", "libmpfr-dev", "mpfr") },
    Tool { headers: "hsa/amd_hsa_kernel_code.h", ..tool("hsa", &[Test], "", "libhsa-runtime-dev", "rocr-runtime") },
    tool("qemu", &[Test, Conformance], "qemu-arm qemu-aarch64 qemu-i386 qemu-x86_64", "qemu-user", ""),
    tool("xz", &[Test, Conformance], "xz", "xz-utils", "xz"),
    tool("binutils", &[Test], "readelf nm", "binutils", "binutils"),
    tool("cmake", &[Test], "cmake make", "cmake make", "cmake make"),
    tool("pkg-config", &[Test], "pkg-config", "pkg-config", "pkg-config"),
    tool("python", &[Test, Opencl, Bench], "python3 pip3", "python3 python3-pip python3-venv", "python pip"),
    Tool { headers: "CL/cl.h", ..tool("opencl", &[Test, Opencl, Bench], "", "ocl-icd-opencl-dev", "ocl-icd opencl-headers") },
    // Debian's hashcat brings PoCL, and Mesa's platform brings another LLVM for the process to share.
    tool("opencl-programs", &[Ci, Opencl], "clinfo clpeak clblast_test_xaxpy darktable-cli hashcat piglit",
        "clinfo clpeak clblast-tests darktable hashcat piglit pocl-opencl-icd mesa-opencl-icd", ""),
    Tool { headers: "clblast_c.h", ..tool("timed-programs", &[Bench], "clpeak darktable-cli hashcat", "clpeak darktable hashcat libclblast-dev", "") },
    tool("mlir", &[Ci], "mlir-opt-22", "mlir-22-tools", ""),
    tool("valgrind", &[Test], "valgrind", "valgrind", "valgrind"),
];

const fn tool(
    name: &'static str,
    tasks: &'static [Need],
    programs: &'static str,
    apt: &'static str,
    conda: &'static str,
) -> Tool {
    Tool { name, version: 0, tasks, programs, headers: "", apt, conda }
}

const fn llvm(version: u32, tasks: &'static [Need]) -> Tool {
    let programs = "clang-# llvm-link-# opt-# llc-# ld.lld-#";
    let apt = "clang-# llvm-# lld-#";
    Tool { version, ..tool("llvm-#", tasks, programs, apt, "clangxx=# llvm-tools=# lld=#") }
}

const fn conda_llvm(version: u32, tasks: &'static [Need]) -> Tool {
    Tool { apt: "", ..llvm(version, tasks) }
}

impl Tool {
    fn words(&self, list: &str) -> Vec<String> {
        list.split_whitespace().map(|word| word.replace('#', &self.version.to_string())).collect()
    }

    /// Its packages, for a message.
    fn packages(&self) -> String {
        self.words(if self.apt.is_empty() { self.conda } else { self.apt }).join(" ")
    }

    fn prefix(&self) -> PathBuf {
        tools_folder().join(&self.words(self.name)[0])
    }

    fn is_present(&self) -> bool {
        self.words(self.programs).iter().all(|program| find(program).is_ok())
            && (self.headers.is_empty() || self.has_headers().unwrap_or(false))
    }

    fn has_headers(&self) -> Result<bool> {
        if self.version != 0 {
            let mut config = command(format!("llvm-config-{}", self.version))?;
            let folder = String::from_utf8(config.arg("--includedir").output()?.stdout)?;
            let folder = PathBuf::from(folder.trim_end());
            return Ok(self.words(self.headers).iter().all(|name| folder.join(name).exists()));
        }
        let mut preprocess = command("cc")?;
        preprocess.args(["-E", "-xc", "/dev/null"]);
        for header in self.words(self.headers) {
            preprocess.args(["-include", &header]);
        }
        Ok(preprocess.output()?.status.success())
    }

    fn install_by_apt(&self) -> Result<()> {
        let packages = self.words(self.apt);
        eprintln!("xtask: installing by apt: {}", packages.join(" "));
        run(apt_get()?.args(["install", "--yes", "--no-install-recommends"]).args(packages))
    }

    fn install_from_conda_forge(&self) -> Result<()> {
        let client = ["micromamba", "mamba", "conda"].into_iter().find_map(|name| find(name).ok());
        let client = client.with_context(|| {
            format!("install micromamba, or your system's equivalent of {}", self.packages())
        })?;
        let (packages, prefix) = (self.words(self.conda), self.prefix());
        eprintln!("xtask: installing from conda-forge in {prefix:?}: {}", packages.join(" "));
        run(Command::new(client)
            .arg(if prefix.join("conda-meta").exists() { "install" } else { "create" })
            .args(["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(&prefix)
            .args(packages))?;
        self.link_programs()
    }

    /// Gives the programs of its environment Debian's names.
    fn link_programs(&self) -> Result<()> {
        let (from, links) = (self.prefix().join("bin"), tools_folder().join("bin"));
        fs::create_dir_all(&links)?;
        let mut names: Vec<(String, String)> = Vec::new();
        if self.version == 0 {
            names.extend(self.words(self.programs).into_iter().map(|name| (name.clone(), name)));
        } else {
            for entry in fs::read_dir(&from)? {
                let name = entry?.file_name().to_string_lossy().into_owned();
                names.push((format!("{name}-{}", self.version), name));
            }
        }
        for (link, program) in names {
            if !links.join(&link).is_symlink() {
                std::os::unix::fs::symlink(from.join(program), links.join(link))?;
            }
        }
        Ok(())
    }
}

fn tools_folder() -> PathBuf {
    root().join("target/tools")
}

/// A search path from the environment, with our folders after the user's.
fn extended(variable: &str, ours: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let inherited = env::var_os(variable).unwrap_or_default();
    let inherited = env::split_paths(&inherited).filter(|folder| !folder.as_os_str().is_empty());
    Ok(env::join_paths(inherited.chain(ours))?)
}

fn find(program: &str) -> Result<PathBuf> {
    let path = extended("PATH", [tools_folder().join("bin")])?;
    which::which_in(program, Some(path), root()).with_context(|| format!("{program} is missing"))
}

/// A command that finds the installed tools, as do its children.
pub fn command(program: impl AsRef<OsStr>) -> Result<Command> {
    let mut command = Command::new(program);
    command.env("PATH", extended("PATH", [tools_folder().join("bin")])?);
    let libraries = TOOLS.iter().filter(|tool| !tool.headers.is_empty()).map(Tool::prefix);
    let prefixes: Vec<PathBuf> = libraries.filter(|prefix| prefix.exists()).collect();
    if !prefixes.is_empty() {
        for (variable, folder) in
            [("CPATH", "include"), ("LIBRARY_PATH", "lib"), ("LD_LIBRARY_PATH", "lib")]
        {
            command.env(variable, extended(variable, prefixes.iter().map(|p| p.join(folder)))?);
        }
    }
    Ok(command)
}

fn apt_get() -> Result<Command> {
    let apt_get = find("apt-get")?;
    let is_root = Command::new("id").arg("-u").output()?.stdout == b"0\n";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.arg("DEBIAN_FRONTEND=noninteractive").arg(apt_get).arg("-qq").stdout(Stdio::null());
    Ok(command)
}

fn install(tools: impl IntoIterator<Item = Tool>) -> Result<()> {
    let missing: Vec<Tool> = tools.into_iter().filter(|tool| !tool.is_present()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let packages: Vec<String> = missing.iter().map(Tool::packages).collect();
    eprintln!("xtask: this task needs {}", packages.join(" "));
    eprintln!("xtask: installing them by apt, or else from conda-forge under target/tools");
    let has_apt = apt_get().and_then(|mut apt_get| run(apt_get.arg("update"))).is_ok();
    for tool in missing {
        let packages = tool.packages();
        if !(has_apt && !tool.apt.is_empty() && tool.install_by_apt().is_ok()) {
            if tool.conda.is_empty() {
                eprintln!("xtask: cannot install {packages}; the checks that need it will fail");
                continue;
            }
            tool.install_from_conda_forge()?;
        }
        ensure!(tool.is_present(), "{packages} is still incomplete after installing it");
    }
    Ok(())
}

/// Installs what a task needs and this machine lacks.
pub fn prepare(need: Need) -> Result<()> {
    install(TOOLS.iter().copied().filter(|tool| tool.tasks.contains(&need)))
}

/// The path of a program of one LLVM release, such as `clang` or `opt`; installs it if need be.
pub fn llvm_tool(version: u32, name: &str) -> Result<PathBuf> {
    let program = format!("{name}-{version}");
    if find(&program).is_err() {
        let Some(tool) = TOOLS.iter().find(|tool| tool.version == version) else {
            bail!("LLVM {version} is not among the project's tools");
        };
        install([*tool])?;
    }
    find(&program)
}
