//! Whole kernels, launch overhead and the time to a first launch, beside PoCL and Intel's runtime.

mod first_launch;

use std::time::Duration;

use anyhow::{Result, ensure};
use clbc::run::Scalar;

use crate::geometric_mean;
use crate::opencl::{Cores, Device, Isa, Runtime};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::Timer;
use crate::workload::{Data, Programs, Workload};

const SOURCE: &str = concat!(
    include_str!("../../../../driver/examples/black_scholes.cl"),
    include_str!("kernels.cl")
);
const PEERS: [Runtime; 2] = [Runtime::Pocl, Runtime::Intel];
const TIMER: Timer = Timer { rounds: 25, run: Duration::from_micros(500) };

/// The options of `cargo xtask bench kernels`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Time only this kernel, on one core, and write no page.
    #[arg(long, value_name = "KERNEL")]
    only: Option<String>,
    /// Print the seconds that this fresh process takes to its first launch.
    #[arg(long, hide = true)]
    first_launch: bool,
}

fn between(low: f32, high: f32, count: usize, seed: u64) -> Data {
    let mut random = fastrand::Rng::with_seed(seed);
    Data::buffer((0..count).map(|_| low + (high - low) * random.f32()))
}

fn zeros(count: usize) -> Data {
    Data::buffer(vec![0_u32; count])
}

fn workload(
    kernel: &'static str,
    global: &[usize],
    local: &[usize],
    arguments: Vec<Data>,
) -> Workload {
    Workload {
        kernel,
        global: global.into(),
        local: local.into(),
        arguments,
        output: (0, Scalar::Float),
        tolerance: 1e-3,
    }
}

fn workloads() -> Vec<Workload> {
    let (many, bodies, side, mut random) = (1 << 18, 2048, 256, fastrand::Rng::with_seed(1));
    let market =
        [between(5.0, 100.0, many, 1), between(5.0, 100.0, many, 2), between(0.25, 10.0, many, 3)];
    let prices = [zeros(many), zeros(many)]
        .into_iter()
        .chain(market)
        .chain([0.02_f32, 0.3].map(Data::value));
    let [a, b] = [1, 2].map(|seed| between(-1.0, 1.0, side * side, seed));
    let fractal = workload(
        "mandelbrot",
        &[side, side],
        &[],
        vec![zeros(side * side), Data::value(2.0 / side as f32)],
    );
    vec![
        workload("black_scholes", &[many], &[], prices.collect()),
        workload(
            "n_body",
            &[bodies],
            &[],
            vec![zeros(4 * bodies), between(0.0, 10.0, 4 * bodies, 1), Data::value(bodies as i32)],
        ),
        workload(
            "colour",
            &[many],
            &[],
            vec![zeros(4 * many), Data::buffer((0..many).map(|_| random.u32(..)))],
        ),
        workload(
            "reduction",
            &[4 * many],
            &[256],
            vec![zeros(many / 64), between(0.0, 1.0, 4 * many, 1), Data::Local(1024)],
        ),
        workload(
            "tiled_product",
            &[side, side],
            &[16, 16],
            vec![zeros(side * side), a, b, Data::value(side as i32)],
        ),
        Workload { output: (0, Scalar::Int), tolerance: 0.0, ..fractal },
    ]
}

fn row(name: &str, seconds: &[f64], unit: f64) -> Vec<String> {
    let times = seconds.iter().map(|seconds| figure(seconds / unit));
    [name.into()]
        .into_iter()
        .chain(times)
        .chain(seconds[1..].iter().map(|peer| ratio(peer / seconds[0])))
        .collect()
}

fn table(first: &str) -> Table {
    Table::new([first, "ours", "PoCL", "Intel", "PoCL / ours", "Intel / ours"])
}

/// Runs the benchmark.
pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.first_launch {
        return first_launch::print_own();
    }
    if let Some(only) = &arguments.only {
        let names: Vec<_> = workloads().iter().map(|workload| workload.kernel).collect();
        ensure!(
            names.contains(&&**only),
            "no kernel is called {only}; there are {}",
            names.join(", ")
        );
    }
    let mut report = Report::new("kernels", "Whole kernels on the CPU");
    report.add(format_args!(
        "The kernels are in `crates/bench/src/subjects/kernels/kernels.cl` and `crates/driver/examples/black_scholes.cl`. \
         The peers are PoCL {} and Intel's runtime {}, and every output is compared with both. A time covers the launch and \
         the wait for it. {}",
        PEERS[0].peer().install().and_then(|_| PEERS[0].peer().version())?,
        PEERS[1].peer().install().and_then(|_| PEERS[1].peer().version())?,
        TIMER.method()
    ));
    let mut overheads = table("microseconds a launch");
    for (cores, name) in [(Cores::One, "one core"), (Cores::All, "all cores")] {
        let devices = PEERS
            .iter()
            .map(|&peer| Device::open(peer, cores, Isa::Host))
            .collect::<Result<Vec<_>>>()?;
        let programs = Programs::build(SOURCE, "", cores, &devices)?;
        let (mut times, mut all) = (table("ns a work-item"), Vec::new());
        for workload in workloads()
            .into_iter()
            .filter(|workload| arguments.only.as_ref().is_none_or(|only| only == workload.kernel))
        {
            let (kernel, items) = (workload.kernel, workload.items());
            all.push(workload.race(&programs, TIMER)?.seconds);
            times.row(row(kernel, &all[all.len() - 1], 1e-9 * items));
        }
        report.heading(format_args!("On {name}"));
        report.add(times);
        if arguments.only.is_some() {
            return Ok(());
        }
        let gains = |peer: usize| all.iter().map(move |seconds| seconds[peer] / seconds[0]);
        report.headline(
            format!("Whole kernels on {name}, the worst against PoCL"),
            gains(1).fold(f64::INFINITY, f64::min),
            2.0,
            1.0,
        );
        report.headline(
            format!("Whole kernels on {name}, against Intel's runtime"),
            geometric_mean(gains(2)),
            2.0,
            1.0,
        );
        for items in [1, 4096] {
            let small = workload("add_one", &[items], &[], vec![zeros(items), zeros(items)]);
            overheads.row(row(
                &format!("{items} work-items, {name}"),
                &small.race(&programs, TIMER)?.seconds,
                1e-6,
            ));
        }
    }
    report.heading("Launch overhead");
    report.add("The kernel adds 1 to a float.");
    report.add(overheads);
    first_launch::measure(&mut report)?;
    report.write()
}
