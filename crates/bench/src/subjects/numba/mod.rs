//! Unchanged Numba code with `use_in_numba()`, against stock Numba and NumPy. measure.py does the timing.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use conformance::types::Scalar;
use fastrand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::math::{ELEMENTS, Function, TIMED, counts_in_means};
use crate::report::{Report, Table, figure, ratio};
use crate::{geometric_mean, in_repository, output_of};

/// The options of `bench numba`.
#[derive(clap::Args)]
pub struct Arguments {
    /// A Python that has Numba and our wheel [default: one that is set up under target/peers]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
}

/// How many fresh processes time each first call.
const PROCESSES: usize = 3;

#[derive(Deserialize)]
struct Race {
    versions: String,
    /// Our seconds for an element, and stock Numba's.
    functions: Vec<[f64; 2]>,
    programs: Vec<Program>,
}

#[derive(Deserialize)]
struct Program {
    title: String,
    size: usize,
    counts: bool,
    /// Ours, stock Numba's and NumPy's.
    times: [f64; 3],
}

struct Python(PathBuf);

impl Python {
    fn install() -> Result<Self> {
        let environment = in_repository("target/peers/numba");
        output_of(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        let python = environment.join("bin/python");
        let install = ["-m", "pip", "install", "numba==0.68.*"];
        output_of(Command::new(&python).args(install).arg(in_repository("python")))?;
        Ok(Self(python))
    }

    fn measure<T: DeserializeOwned>(&self, arguments: &[&str]) -> Result<T> {
        let script = in_repository("crates/bench/src/subjects/numba/measure.py");
        let text = output_of(Command::new(&self.0).arg("-B").arg(script).args(arguments))?;
        Ok(serde_json::from_str(&text)?)
    }
}

/// Writes docs/performance/numba.md.
pub fn run(arguments: &Arguments) -> Result<()> {
    let python = arguments.python.clone().map(Python).map_or_else(Python::install, Ok)?;
    let functions: Vec<Function> = TIMED.into_iter().filter(|one| one.name != "sinpi").collect();
    let cases = functions
        .iter()
        .flat_map(|&one| [Scalar::Float, Scalar::Double].map(|scalar| case(one, scalar)));
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, serde_json::to_string(&cases.collect::<Vec<_>>())?)?;
    let race: Race = python.measure(&[&file.path().to_string_lossy()])?;

    let mut report = Report::new("numba", "Numba");
    report.add(format_args!(
        "Nanoseconds for each element, on one core, with {}. One process compiles each function without and with \
         `use_in_numba()`. The contestants take turns, and each figure is the fastest run, with the call from Python.",
        race.versions
    ));
    add_functions(&mut report, &functions, &race.functions);
    add_programs(&mut report, &race.programs);
    add_first_calls(&mut report, &python, &race.programs[..3])?;
    report.write()
}

fn case(function: Function, scalar: Scalar) -> serde_json::Value {
    let mut rng = Rng::with_seed(5);
    let arrays =
        function.ranges.iter().map(|range| (0..ELEMENTS).map(|_| range.draw(&mut rng)).collect());
    let arguments: Vec<Vec<f64>> = arrays.collect();
    json!({ "name": function.name, "type": format!("float{}", scalar.bits()), "arguments": arguments })
}

fn add_functions(report: &mut Report, functions: &[Function], times: &[[f64; 2]]) {
    report.heading("Functions");
    report.add(format_args!(
        "`out[i] = math.f(x[i])` in a loop under `@njit`, with {ELEMENTS} elements and the arguments of \
         [the math benchmark](math.md). Means leave out the gammas."
    ));
    let mut table =
        Table::new(["Function", "float32", "Stock", "Ratio", "float64", "Stock", "Ratio"]);
    let rows = || functions.iter().zip(times.chunks(2));
    for (function, types) in rows() {
        let cells = |&[ours, stock]: &[f64; 2]| {
            [figure(ours * 1e9), figure(stock * 1e9), ratio(stock / ours)]
        };
        table.row([function.name.into()].into_iter().chain(types.iter().flat_map(cells)));
    }
    report.add(table);
    for (index, name) in ["float32", "float64"].into_iter().enumerate() {
        let counted = rows().filter(|(function, _)| counts_in_means(function.name));
        let lead = geometric_mean(counted.map(|(_, types)| types[index][1] / types[index][0]));
        report.headline(
            format!("Loops over one function, {name}, against stock Numba"),
            lead,
            8.0,
            4.0,
        );
        report.front_page(
            "Numba loops over one function, precise".into(),
            "Stock Numba",
            lead,
            None,
        );
    }
}

fn add_programs(report: &mut Report, programs: &[Program]) {
    report.heading("Programs");
    report.add(
        "In float64, under a plain `@njit`. Black-Scholes then has Python's check at each division, with which no loop \
         vectorizes. The last two forms are not in the means: one has a short sum as its innermost loop, and the other \
         drops that check with `error_model=\"numpy\"`.",
    );
    let mut table = Table::new([
        "Program",
        "Elements",
        "Ours",
        "Stock",
        "NumPy",
        "Stock / ours",
        "NumPy / ours",
    ]);
    for Program { title, size, times, .. } in programs {
        let cells = times.map(|seconds| figure(seconds * 1e9));
        let leads = [times[1], times[2]].map(|peer| ratio(peer / times[0]));
        table.row([title.clone(), size.to_string()].into_iter().chain(cells).chain(leads));
    }
    report.add(table);
    for (index, peer, target, floor) in [(1, "stock Numba", 5.0, 3.0), (2, "NumPy", 3.0, 1.5)] {
        let counted = programs.iter().filter(|program| program.counts);
        let lead = geometric_mean(counted.map(|program| program.times[index] / program.times[0]));
        report.headline(format!("Whole programs, against {peer}"), lead, target, floor);
    }
}

fn add_first_calls(report: &mut Report, python: &Python, programs: &[Program]) -> Result<()> {
    report.heading("Compile time");
    report.add(format_args!(
        "Milliseconds of CPU time for a program's first call, the least of {PROCESSES} fresh processes: as the first that \
         the process compiles, with `use_in_numba()` itself, and as the second."
    ));
    // For each program, the first place and the second; for each of those, our time and stock Numba's.
    let mut least = vec![[[f64::INFINITY; 2]; 2]; programs.len()];
    for index in (0..programs.len()).cycle().take(PROCESSES * programs.len()) {
        for (way, name) in ["ours", "stock"].into_iter().enumerate() {
            let times: [f64; 2] = python.measure(&[&index.to_string(), name])?;
            for (place, seconds) in times.into_iter().enumerate() {
                let slot = &mut least[(index + place) % programs.len()][place][way];
                *slot = slot.min(seconds);
            }
        }
    }
    let mut table = Table::new([
        "Program",
        "First",
        "Stock",
        "Ours / stock",
        "Second",
        "Stock",
        "Ours / stock",
    ]);
    for (program, places) in programs.iter().zip(&least) {
        let cells = |&[ours, stock]: &[f64; 2]| {
            [figure(ours * 1e3), figure(stock * 1e3), ratio(ours / stock)]
        };
        table.row([program.title.clone()].into_iter().chain(places.iter().flat_map(cells)));
    }
    report.add(table);
    let slowest =
        least.iter().flatten().map(|[ours, stock]| stock / ours).fold(f64::INFINITY, f64::min);
    report.headline("Compile time, the worst case, against stock Numba", slowest, 1.0, 0.77);
    Ok(())
}
