//! Kernels of packaged programs, through the ICD loader, beside PoCL and Intel's runtime.

mod programs;
mod replay;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::geometric_mean;
use crate::opencl::{Cores, Device, Isa, Runtime, our_vendors};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::Timer;
use programs::Case;
use replay::{Outputs, Platform, Recording};

const TIMER: Timer = Timer { rounds: 5, run: Duration::from_millis(2) };
const PEERS: [Runtime; 2] = [Runtime::Pocl, Runtime::Intel];

/// The file beside a recording in which trials keep the peers' results.
const KEPT: &str = "peers.msgpack";

/// The options of `cargo xtask bench packaged`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Time this libclbc_opencl.so instead of building one.
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Time only the kernels that are not set aside and whose names hold one of these words, if any are given. A trial
    /// takes one core, keeps the peers' times for the next, and writes no page.
    #[arg(long, value_name = "WORD", num_args = 0..)]
    trial: Option<Vec<String>>,
}

/// One platform's result for one kernel, in seconds.
#[derive(Serialize, Deserialize)]
struct Outcome {
    launch: f64,
    /// From the source to the end of the first launch, less the time of a later launch.
    start: f64,
    outputs: Outputs,
}

/// One kernel's times on our platform and the peers.
struct Row<'a> {
    case: &'a Case,
    launches: [f64; 3],
    starts: [f64; 3],
}

fn gain([ours, pocl, intel]: [f64; 3]) -> f64 {
    pocl.min(intel) / ours
}

/// Runs the benchmark.
pub fn run(arguments: &Arguments) -> Result<()> {
    let (vendors, cases) = (our_vendors(arguments.library.as_deref())?, Case::all());
    if let Some(words) = &arguments.trial {
        let is_named =
            |case: &Case| words.is_empty() || words.iter().any(|word| case.name().contains(word));
        let chosen = cases.iter().filter(|case| !case.is_set_aside && is_named(case));
        return trial(chosen, vendors.path());
    }
    let mut report = Report::new("packaged", "Kernels of packaged programs");
    let [pocl, intel] = PEERS.map(Runtime::peer);
    report.add(format_args!(
        "Each program runs once on our platform, with a layer of the ICD loader that records a launch of each kernel: its \
         source, options, sizes and memory. One client then repeats the launch on our platform, on PoCL {} and on Intel's \
         runtime {}, and our output must agree with a peer's. CLBlast's tuned parameters are those of its database for a Core \
         i9-9980HK. A time covers the launch and the wait for it, and each ratio is the faster peer's time over ours. {}",
        pocl.install().and_then(|_| pocl.version())?,
        intel.install().and_then(|_| intel.version())?,
        TIMER.method()
    ));
    report.add("Every third kernel is *set aside*: `--trial`, with which the runtime is tuned, leaves it out. The exception is `Xgemv`, whose first result led to a change of the cost model.");
    for (cores, name) in [(Cores::One, "one core"), (Cores::All, "all cores")] {
        let mut platforms = vec![Platform::new(Device::open_ours(vendors.path(), cores, None)?)?];
        platforms.extend(peers(cores)?);
        let mut rows = Vec::new();
        for case in &cases {
            let recording = Recording::read(&case.recorded(vendors.path())?)?;
            rows.push(row(case, &recording, &race(case, &recording, &mut platforms)?)?);
        }
        report.heading(format_args!("On {name}"));
        add_launches(&mut report, &rows, name);
        if cores == Cores::All {
            add_starts(&mut report, &rows);
        }
    }
    report.write()
}

fn peers(cores: Cores) -> Result<Vec<Platform>> {
    PEERS.iter().map(|&peer| Platform::new(Device::open(peer, cores, Isa::Host)?)).collect()
}

fn race(case: &Case, recording: &Recording, platforms: &mut [Platform]) -> Result<Vec<Outcome>> {
    let (mut firsts, mut contestants) = (Vec::new(), Vec::new());
    for platform in platforms {
        let replay = platform.replay(case.kernel, recording).with_context(|| case.name())?;
        firsts.push((replay.first.as_secs_f64(), replay.outputs));
        contestants.push(replay.contestant);
    }
    let outcome = |((first, outputs), launch)| Outcome { launch, start: first - launch, outputs };
    Ok(firsts.into_iter().zip(TIMER.race(&mut contestants)?).map(outcome).collect())
}

fn row<'a>(case: &'a Case, recording: &Recording, outcomes: &[Outcome]) -> Result<Row<'a>> {
    let agrees = |peer: &Outcome| recording.agree(&outcomes[0].outputs, &peer.outputs);
    ensure!(outcomes[1..].iter().any(agrees), "{}: our output is neither peer's", case.name());
    let each = |time: fn(&Outcome) -> f64| [0, 1, 2].map(|platform| time(&outcomes[platform]));
    Ok(Row { case, launches: each(|it| it.launch), starts: each(|it| it.start) })
}

fn table(unit: &str, rows: &[Row], times: fn(&Row) -> [f64; 3], seconds: f64) -> Table {
    let mut table = Table::new([unit, "ours", "PoCL", "Intel", "ratio", "set aside"]);
    for row in rows {
        let figures = times(row).map(|time| figure(time / seconds));
        let last = [ratio(gain(times(row))), if row.case.is_set_aside { "yes" } else { "" }.into()];
        table.row([row.case.name()].into_iter().chain(figures).chain(last));
    }
    table
}

fn add_launches(report: &mut Report, rows: &[Row], cores: &str) {
    report.add(table("microseconds", rows, |row| row.launches, 1e-6));
    for (is_set_aside, kind) in [(false, "tuned to"), (true, "set aside")] {
        let chosen = rows.iter().filter(|row| row.case.is_set_aside == is_set_aside);
        let gains: Vec<f64> = chosen.map(|row| gain(row.launches)).collect();
        let measure = format!("{} kernels of packaged programs, {kind}, on {cores}", gains.len());
        let mean = geometric_mean(gains);
        report.headline(format!("{measure}, against the faster runtime"), mean, 2.0, 1.5);
        if is_set_aside {
            report.front_page(measure, "The faster of PoCL and Intel's runtime", mean, None);
        }
    }
    let worst = rows.iter().map(|row| gain(row.launches)).fold(f64::INFINITY, f64::min);
    report.headline(
        format!("The worst kernel on {cores}, against the faster runtime"),
        worst,
        1.0,
        0.7,
    );
}

fn add_starts(report: &mut Report, rows: &[Row]) {
    report.heading("From source to the first launch");
    report.add(
        "The build of the kernel's whole program and the first launch, less the time of a later launch. Each is measured once, \
         with no cache, in a process that has run a kernel before.",
    );
    report.add(table("milliseconds", rows, |row| row.starts, 1e-3));
    let mean = geometric_mean(rows.iter().map(|row| gain(row.starts)));
    report.headline("Source to first launch, against the faster runtime", mean, 3.0, 2.0);
}

fn trial<'a>(cases: impl Iterator<Item = &'a Case>, vendors: &Path) -> Result<()> {
    let mut ours = [Platform::new(Device::open_ours(vendors, Cores::One, None)?)?];
    let (mut others, mut rows) = (Vec::new(), Vec::new());
    let mut times = Table::new(["", "launch, µs", "PoCL", "Intel", "ratio", "start, ms", "ratio"]);
    for case in cases {
        let folder = case.recorded(vendors)?;
        let (recording, kept) = (Recording::read(&folder)?, folder.join(KEPT));
        if !kept.exists() {
            if others.is_empty() {
                others = peers(Cores::One)?;
            }
            fs::write(&kept, rmp_serde::to_vec(&race(case, &recording, &mut others)?)?)?;
        }
        let mut outcomes = race(case, &recording, &mut ours)?;
        outcomes.extend(rmp_serde::from_slice::<Vec<Outcome>>(&fs::read(kept)?)?);
        let row = row(case, &recording, &outcomes)?;
        let launches = row.launches.map(|time| figure(time * 1e6));
        let rest =
            [ratio(gain(row.launches)), figure(row.starts[0] * 1e3), ratio(gain(row.starts))];
        times.row([case.name()].into_iter().chain(launches).chain(rest));
        rows.push(row);
    }
    let mean = |times: fn(&Row) -> [f64; 3]| {
        ratio(geometric_mean(rows.iter().map(|row| gain(times(row)))))
    };
    println!("{times}\nLaunches {}, starts {}", mean(|row| row.launches), mean(|row| row.starts));
    Ok(())
}
