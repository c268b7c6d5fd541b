//! A client of OpenCL runtimes: the peers', and our own platform.
//!
//! Each [`Device`] is a child process, because a runtime reads its settings once, from the environment, and brings
//! its own LLVM. The child times its own work, so the pipe to it is in no figure.

mod api;
mod worker;

use std::cell::RefCell;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::Pod;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tempfile::TempDir;

use crate::in_repository;
use crate::peers::{self, Peer};
use crate::timer::Contestant;
pub use worker::serve_if_worker;

/// An OpenCL implementation for CPUs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// PoCL.
    Pocl,
    /// Intel's runtime.
    Intel,
}

/// How many cores run the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cores {
    /// One: the thread that launches them.
    One,
    /// The runtime's default.
    All,
}

/// The instruction set that a runtime compiles for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isa {
    /// The runtime's choice for this processor.
    Host,
    /// AVX2, even where there is AVX-512.
    Avx2,
}

impl Runtime {
    /// Its package.
    pub fn peer(self) -> Peer {
        match self {
            Self::Pocl => peers::POCL,
            Self::Intel => peers::INTEL,
        }
    }

    /// Its name in a table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pocl => "PoCL",
            Self::Intel => "Intel",
        }
    }
}

/// An object in the child process. It lives as long as its [`Device`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Handle(usize);

/// An argument of a kernel.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Argument {
    /// A buffer or an image.
    Memory(Handle),
    /// The bytes of a value.
    Value(Vec<u8>),
    /// This many bytes of local memory.
    Local(usize),
}

impl Argument {
    /// A value.
    pub fn value(value: impl Pod) -> Self {
        Self::Value(bytemuck::bytes_of(&value).into())
    }
}

/// A command that moves all of a buffer's bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Transfer {
    /// From the host.
    Write,
    /// To the host.
    Read,
    /// To another buffer.
    Copy,
    /// From a pattern of four bytes.
    Fill,
}

#[derive(Serialize, Deserialize)]
struct Launch {
    kernel: Handle,
    global: Vec<usize>,
    local: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
enum Request {
    Build { source: String, options: String },
    Buffer(ByteBuf),
    Image { format: [u32; 2], size: [usize; 2], pixels: ByteBuf },
    Read(Handle),
    Kernel { program: Handle, name: String, arguments: Vec<Argument> },
    Launch(Launch, u64),
    Transfer(Transfer, [Handle; 2], u64),
}

/// A folder with the `.icd` file of our platform: that `library`, or else one that this builds.
pub fn our_vendors(library: Option<&Path>) -> Result<TempDir> {
    let built = in_repository("target/release/libclbc_opencl.so");
    if library.is_none() {
        let build = ["build", "--release", "--package", "clbc-icd", "--target-dir", "target"];
        let mut cargo = Command::new(env!("CARGO"));
        let status = cargo.current_dir(in_repository("")).args(build).status()?;
        ensure!(status.success(), "the platform does not build");
    }
    let (vendors, library) = (tempfile::tempdir()?, library.unwrap_or(&built).canonicalize()?);
    std::fs::write(vendors.path().join("clbc.icd"), library.as_os_str().as_encoded_bytes())?;
    Ok(vendors)
}

/// The CPU device of a runtime.
pub struct Device(RefCell<(Child, BufReader<ChildStdout>)>);

impl Device {
    /// Starts a runtime with no cache of kernels; installs it if need be.
    pub fn open(runtime: Runtime, cores: Cores, isa: Isa) -> Result<Self> {
        Self::start(runtime, cores, isa, false)
    }

    /// The same, but PoCL keeps compiled kernels for later runs. Not for timing a build.
    pub fn open_caching(runtime: Runtime, cores: Cores, isa: Isa) -> Result<Self> {
        Self::start(runtime, cores, isa, true)
    }

    fn start(runtime: Runtime, cores: Cores, isa: Isa, caches: bool) -> Result<Self> {
        let prefix = runtime.peer().install()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.env(worker::LOADER, prefix.join("lib/libOpenCL.so.1"));
        command.env("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors"));
        // The system's C++ library, which our LLVM would load first, may be too old for the peer.
        command.env("LD_PRELOAD", prefix.join("lib/libstdc++.so.6"));
        command.env("POCL_KERNEL_CACHE", if caches { "1" } else { "0" });
        command.env("POCL_CACHE_DIR", prefix.join("cache"));
        if cores == Cores::One {
            // PoCL's basic device runs kernels on the caller's thread. Waking another can take milliseconds under load.
            command.envs([("POCL_DEVICES", "basic"), ("DPCPP_CPU_NUM_CUS", "1")]);
        }
        if isa == Isa::Avx2 {
            command.envs([("POCL_KERNELLIB_NAME", "avx2"), ("POCL_LLVM_CPU_NAME", "haswell")]);
            command.env("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2");
        }
        Self::spawn(command, runtime.name())
    }

    /// Starts our own platform, from a folder that holds its `.icd` file, behind the same loader as PoCL.
    pub fn open_ours(vendors: &Path, cores: Cores, cache: Option<&Path>) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(worker::LOADER, peers::POCL.install()?.join("lib/libOpenCL.so.1"));
        command.env("OCL_ICD_VENDORS", vendors);
        command.env("CLBC_CACHE", cache.unwrap_or("off".as_ref()));
        if cores == Cores::One {
            command.env("CLBC_THREADS", "1");
        }
        Self::spawn(command, "our platform")
    }

    fn spawn(mut command: Command, name: &str) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().context("no pipe from the child")?);
        let device = Self(RefCell::new((child, replies)));
        device.reply::<()>().with_context(|| format!("cannot start {name}"))?;
        Ok(device)
    }

    /// Builds a program, and says how long that took. PoCL generates code only at the first launch.
    pub fn build(&self, source: &str, options: &str) -> Result<(Handle, Duration)> {
        self.ask(Request::Build { source: source.into(), options: options.into() })
    }

    /// A buffer that holds a copy of `contents`.
    pub fn buffer<T: Pod>(&self, contents: &[T]) -> Result<Handle> {
        self.ask(Request::Buffer(ByteBuf::from(bytemuck::cast_slice(contents))))
    }

    /// A 2D image; `format` is OpenCL's channel order and type, and `size` the width and height.
    pub fn image<T: Pod>(
        &self,
        format: [u32; 2],
        size: [usize; 2],
        pixels: &[T],
    ) -> Result<Handle> {
        self.ask(Request::Image {
            format,
            size,
            pixels: ByteBuf::from(bytemuck::cast_slice(pixels)),
        })
    }

    /// The contents of a buffer or an image.
    pub fn read<T: Pod>(&self, memory: Handle) -> Result<Vec<T>> {
        let bytes: ByteBuf = self.ask(Request::Read(memory))?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    /// A kernel of a program, with its arguments set.
    pub fn kernel(&self, program: Handle, name: &str, arguments: &[Argument]) -> Result<Handle> {
        self.ask(Request::Kernel { program, name: name.into(), arguments: arguments.into() })
    }

    /// The wall time of `count` launches, each waited for. An empty `local` leaves the choice to the runtime.
    pub fn launch(
        &self,
        kernel: Handle,
        global: &[usize],
        local: &[usize],
        count: u64,
    ) -> Result<Duration> {
        self.ask(Request::Launch(
            Launch { kernel, global: global.into(), local: local.into() },
            count,
        ))
    }

    /// The wall time of `count` transfers on the first of two equal buffers, each waited for.
    pub fn transfer(
        &self,
        transfer: Transfer,
        buffers: [Handle; 2],
        count: u64,
    ) -> Result<Duration> {
        self.ask(Request::Transfer(transfer, buffers, count))
    }

    /// A contestant that repeats a one-dimensional launch as the rows of a single two-dimensional one, so that the
    /// launch overhead is paid once a run. The kernel must not read what it writes.
    pub fn in_rows(&self, kernel: Handle, global: usize, local: usize) -> Contestant<'_> {
        Box::new(move |rows| self.launch(kernel, &[global, rows as usize], &[local, 1], 1))
    }

    fn ask<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        let request = rmp_serde::to_vec(&request)?;
        self.0
            .borrow_mut()
            .0
            .stdin
            .as_mut()
            .context("no pipe to the child")?
            .write_all(&request)?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<T> {
        let reply: Result<T, String> = rmp_serde::from_read(&mut self.0.borrow_mut().1)
            .context("the OpenCL runtime's process ended")?;
        reply.map_err(|message| anyhow!(message))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // This closes the child's input, at which it exits.
        let _ = self.0.get_mut().0.wait();
    }
}
