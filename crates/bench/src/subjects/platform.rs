//! What an OpenCL program waits for apart from its kernels: launches, builds and transfers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::geometric_mean;
use crate::opencl::{Argument, Cores, Device, Handle, Isa, Runtime, Transfer, our_vendors};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::{Contestant, Timer};

const TIMER: Timer = Timer { rounds: 15, run: Duration::from_millis(2) };
/// A build's time is the shortest over this many fresh processes.
const PROCESSES: usize = 3;
const ITEMS: usize = 1024;

/// Each is a kernel `k` on two buffers of [`ITEMS`] floats, in work-groups of 64.
const PROGRAMS: [(&str, &str); 4] = [
    ("add", "out[i] = in[i] + SALT;"),
    ("exp and log", "out[i] = log(1 + exp(in[i])) + SALT;"),
    ("sin, exp and pow", "out[i] = sin(in[i]) + exp(in[i]) * pow(in[i], 1.5f) + SALT;"),
    (
        "reduction",
        "local float sums[64];
         size_t id = get_local_id(0);
         sums[id] = in[i];
         for (size_t step = get_local_size(0) / 2; step; step /= 2) {
           barrier(CLK_LOCAL_MEM_FENCE);
           if (id < step) sums[id] += sums[id + step];
         }
         if (id == 0) out[i] = sums[0] + SALT;",
    ),
];

/// The options of `cargo xtask bench platform`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Time this libclbc_opencl.so instead of building one.
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Time only this part, and write no page.
    #[arg(long)]
    only: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Launches,
    Builds,
    Transfers,
}

/// Runs the benchmark.
pub fn run(arguments: &Arguments) -> Result<()> {
    let vendors = our_vendors(arguments.library.as_deref())?;
    let mut report = Report::new("platform", "The OpenCL platform");
    let [pocl, intel] = [Runtime::Pocl, Runtime::Intel].map(Runtime::peer);
    report.add(format_args!(
        "One client calls all three platforms through an ICD loader, each in a process of its own. The peers are PoCL {} and \
         Intel's runtime {}. Each ratio is the faster peer's time over ours. {}",
        pocl.install().and_then(|_| pocl.version())?,
        intel.install().and_then(|_| intel.version())?,
        TIMER.method()
    ));
    let wants = |part| arguments.only.is_none_or(|only| only == part);
    if wants(Part::Launches) {
        launches(&mut report, vendors.path())?;
    }
    if wants(Part::Builds) {
        builds(&mut report, vendors.path())?;
    }
    if wants(Part::Transfers) {
        transfers(&mut report, vendors.path())?;
    }
    if arguments.only.is_some() { Ok(()) } else { report.write() }
}

/// Ours, PoCL's and Intel's. With a `cache` folder for ours, PoCL keeps its kernels too.
fn devices(vendors: &Path, cores: Cores, cache: Option<&Path>) -> Result<[Device; 3]> {
    let open = if cache.is_some() { Device::open_caching } else { Device::open };
    Ok([
        Device::open_ours(vendors, cores, cache)?,
        open(Runtime::Pocl, cores, Isa::Host)?,
        open(Runtime::Intel, cores, Isa::Host)?,
    ])
}

fn table(unit: &str) -> Table {
    Table::new([unit, "ours", "PoCL", "Intel", "ratio"])
}

/// Adds a row of three times, and returns its ratio.
fn add_row(table: &mut Table, name: String, seconds: &[f64], unit: f64) -> f64 {
    let gain = seconds[1].min(seconds[2]) / seconds[0];
    let times = seconds.iter().map(|seconds| figure(seconds / unit));
    table.row([name].into_iter().chain(times).chain([ratio(gain)]));
    gain
}

fn least(gains: Vec<f64>) -> f64 {
    gains.into_iter().fold(f64::INFINITY, f64::min)
}

/// Each `salt` gives another program.
fn source(body: &str, salt: usize) -> String {
    let body = body.replace("SALT", &format!("{salt}.5f"));
    format!(
        "kernel void k(global float *out, global const float *in) {{ size_t i = get_global_id(0); {body} }}"
    )
}

/// The kernel with its arguments, and the time that its build took.
fn kernel(device: &Device, source: &str) -> Result<(Handle, Duration)> {
    let (program, building) = device.build(source, "")?;
    let buffer = || device.buffer(&[1.0_f32; ITEMS]).map(Argument::Memory);
    Ok((device.kernel(program, "k", &[buffer()?, buffer()?])?, building))
}

fn launches(report: &mut Report, vendors: &Path) -> Result<()> {
    report.heading("A launch's round trip");
    report.add(
        "`clEnqueueNDRangeKernel` and `clFinish`, for a kernel that adds to a float. On one core PoCL uses its `basic` device, \
         which runs each command inside the call that enqueues it.",
    );
    let mut times = table("microseconds");
    for (cores, name) in [(Cores::All, "default settings"), (Cores::One, "one core")] {
        let (devices, mut gains) = (devices(vendors, cores, None)?, Vec::new());
        for items in [1, ITEMS] {
            let mut contestants: Vec<Contestant> = Vec::new();
            for device in &devices {
                let (kernel, _) = kernel(device, &source(PROGRAMS[0].1, 0))?;
                device.launch(kernel, &[items], &[], 1)?;
                contestants
                    .push(Box::new(move |count| device.launch(kernel, &[items], &[], count)));
            }
            let seconds = TIMER.race(&mut contestants)?;
            gains.push(add_row(&mut times, format!("{items} work-items, {name}"), &seconds, 1e-6));
        }
        let measure = format!("A launch's round trip, {name}, against the faster runtime");
        report.headline(measure, least(gains), 2.0, 2.0);
    }
    report.add(times);
    Ok(())
}

/// From source to the end of the first launch.
fn build_and_launch(device: &Device, source: &str) -> Result<f64> {
    let (kernel, building) = kernel(device, source)?;
    Ok((building + device.launch(kernel, &[ITEMS], &[64], 1)?).as_secs_f64())
}

fn builds(report: &mut Report, vendors: &Path) -> Result<()> {
    report.heading("From source to the end of the first launch");
    report.add(format_args!(
        "A cold build has no cache on disk. It is a process's first program, or a later one that follows the others in the \
         table. A cached build finds what an earlier process left; Intel's runtime keeps nothing. Each figure is the fastest \
         among {PROCESSES} processes."
    ));
    let cache = tempfile::tempdir()?;
    let mut times = table("milliseconds");
    for (kind, cache) in [("cold", None), ("cached", Some(cache.path()))] {
        let mut fastest = [[f64::INFINITY; 3]; PROGRAMS.len() + 1];
        for _ in 0..PROCESSES + usize::from(cache.is_some()) {
            for (column, device) in devices(vendors, Cores::All, cache)?.iter().enumerate() {
                let bodies = [PROGRAMS[0].1].into_iter().chain(PROGRAMS.map(|(_, body)| body));
                for (salt, body) in bodies.enumerate() {
                    let seconds = build_and_launch(device, &source(body, salt))?;
                    fastest[salt][column] = fastest[salt][column].min(seconds);
                }
            }
        }
        let names = ["add, as the first program"].into_iter().chain(PROGRAMS.map(|(name, _)| name));
        let row = |(name, seconds): (&str, &[f64; 3])| {
            add_row(&mut times, format!("{kind}: {name}"), seconds, 1e-3)
        };
        let gains: Vec<f64> = names.zip(&fastest).map(row).collect();
        report.headline(
            format!("A {kind} build, against the faster runtime"),
            geometric_mean(gains),
            2.0,
            2.0,
        );
    }
    report.add(times);
    Ok(())
}

fn transfers(report: &mut Report, vendors: &Path) -> Result<()> {
    report.heading("Transfers");
    report.add("A command on a whole buffer, and the wait for it, with default settings.");
    let (devices, mut times, mut gains) =
        (devices(vendors, Cores::All, None)?, table("microseconds"), Vec::new());
    for kibibytes in [4, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10] {
        let contents = vec![1_u8; kibibytes << 10];
        let pair = |device: &Device| Ok([device.buffer(&contents)?, device.buffer(&contents)?]);
        let buffers = devices.iter().map(pair).collect::<Result<Vec<_>>>()?;
        for transfer in [Transfer::Write, Transfer::Read, Transfer::Copy, Transfer::Fill] {
            let mut contestants: Vec<Contestant> = Vec::new();
            for (device, &buffers) in devices.iter().zip(&buffers) {
                contestants.push(Box::new(move |count| device.transfer(transfer, buffers, count)));
            }
            let seconds = TIMER.race(&mut contestants)?;
            gains.push(add_row(
                &mut times,
                format!("{transfer:?} {kibibytes} KiB"),
                &seconds,
                1e-6,
            ));
        }
    }
    report.add(times);
    report.headline(
        "Buffer transfers, the worst against the faster runtime",
        least(gains),
        1.0,
        1.0,
    );
    Ok(())
}
