//! What is measured: one module, subcommand and page each.

mod asm;
mod builtins;
mod compile;
mod gpu_code;
mod growth;
mod images;
mod kernels;
mod libm;
mod link;
mod math;
mod math_edges;
mod numba;
mod packaged;
mod platform;
mod prices;
mod special;

use anyhow::Result;

use crate::timer::pin_to_one_core;

/// A benchmark.
#[derive(clap::Subcommand)]
pub enum Subject {
    /// Assembling and disassembling, beside llvm-mc and llvm-objdump.
    Asm(asm::Arguments),
    /// Conversions, integer and geometric functions and half loads and stores, beside PoCL.
    Builtins(builtins::Arguments),
    /// Source to code object, beside comgr and clang.
    Compile(compile::Arguments),
    /// Instructions and registers of the timed set on AMD GPUs, against ROCm's libraries.
    GpuCode(gpu_code::Arguments),
    /// How the time to compile a kernel grows with its size.
    Growth,
    /// darktable's kernels and each image format on the CPU, beside PoCL.
    Images(images::Arguments),
    /// Whole kernels, launch overhead and first launches on the CPU, beside PoCL and Intel's runtime.
    Kernels(kernels::Arguments),
    /// Plain C loops over math.h, against glibc and libmvec.
    Libm(libm::Arguments),
    /// Loading and linking the builtins, beside ROCm's libraries and libclc.
    Link(link::Arguments),
    /// The timed set of math functions on one core, against SVML, SLEEF, libmvec and OpenCL runtimes.
    Math(math::Arguments),
    /// The other math functions, every width, odd inputs and latency, against the same peers and glibc.
    MathEdges(math_edges::Arguments),
    /// Unchanged Numba code with `use_in_numba()`, against stock Numba and NumPy.
    Numba(numba::Arguments),
    /// Kernels of CLBlast, clpeak, darktable, hashcat and pyopencl, beside PoCL and Intel's runtime.
    Packaged(packaged::Arguments),
    /// Launches, builds and transfers through the OpenCL platform, beside PoCL and Intel's runtime.
    Platform(platform::Arguments),
    /// The prices in the CPU runtime's cost model. It writes them into the runtime's source.
    Prices,
    /// Instructions of the functions that only ROCm has, on AMD GPUs, against ROCm's own.
    Special(special::Arguments),
}

impl Subject {
    /// Measures it.
    pub fn run(self) -> Result<()> {
        if matches!(
            self,
            Self::Builtins(_)
                | Self::Libm(_)
                | Self::Math(_)
                | Self::MathEdges(_)
                | Self::Numba(_)
                | Self::Prices
        ) {
            pin_to_one_core()?;
        }
        match self {
            Self::Asm(arguments) => asm::run(arguments),
            Self::Builtins(arguments) => builtins::run(&arguments),
            Self::Compile(arguments) => compile::run(arguments),
            Self::GpuCode(arguments) => gpu_code::run(arguments),
            Self::Growth => growth::run(),
            Self::Images(arguments) => images::run(&arguments),
            Self::Kernels(arguments) => kernels::run(&arguments),
            Self::Libm(arguments) => libm::run(&arguments),
            Self::Link(arguments) => link::run(arguments),
            Self::Math(arguments) => math::run(arguments),
            Self::MathEdges(arguments) => math_edges::run(arguments),
            Self::Numba(arguments) => numba::run(&arguments),
            Self::Packaged(arguments) => packaged::run(&arguments),
            Self::Platform(arguments) => platform::run(&arguments),
            Self::Prices => prices::run(),
            Self::Special(arguments) => special::run(&arguments),
        }
    }
}
