//! darktable's kernels on a photograph, and each image format, beside PoCL.

mod darktable;
mod formats;

use std::time::Duration;

use anyhow::Result;

use crate::opencl::{Cores, Device, Isa, Runtime};
use crate::report::Report;
use crate::timer::Timer;

const TIMER: Timer = Timer { rounds: 6, run: Duration::from_micros(500) };

/// The options of `cargo xtask bench images`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Time only darktable's kernels whose names hold this, and write no page.
    #[arg(long, value_name = "KERNEL")]
    only: Option<String>,
}

/// Runs the benchmark.
pub fn run(arguments: &Arguments) -> Result<()> {
    let pocl = [Device::open(Runtime::Pocl, Cores::One, Isa::Host)?];
    let mut report = Report::new("images", "Images on the CPU");
    let version = Runtime::Pocl.peer().version()?;
    report.add(format_args!(
        "One core, beside PoCL {version}. A time covers the launch and the wait for it. {}",
        TIMER.method()
    ));
    darktable::measure(&mut report, &pocl, arguments.only.as_deref().unwrap_or_default())?;
    if arguments.only.is_some() {
        return Ok(());
    }
    formats::measure(&mut report, &pocl)?;
    report.write()
}
