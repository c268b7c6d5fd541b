//! Conversions, integer and geometric functions and half loads and stores, beside PoCL.

mod cases;

use std::time::Duration;

use anyhow::{Context, Result};
use clbc::run::{Number, Scalar};

use crate::geometric_mean;
use crate::opencl::{Cores, Device, Isa, Runtime};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::Timer;
use crate::workload::{Data, Programs, Workload};
use cases::{Case, FAMILIES, Family};

/// The elements of each array; few enough to stay in the caches.
const ELEMENTS: usize = 4096;
/// A launch goes over the arrays this often, so that its own overhead vanishes.
const ROWS: usize = 1024;
const TIMER: Timer = Timer { rounds: 20, run: Duration::from_micros(100) };

/// The options of `cargo xtask bench builtins`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Time only the calls that contain this text, and write no page.
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

/// Runs the benchmark.
pub fn run(arguments: &Arguments) -> Result<()> {
    let pocl = [Device::open(Runtime::Pocl, Cores::One, Isa::Host)?];
    let mut report = Report::new("builtins", "Conversions, integer and geometric functions");
    report.add(format_args!(
        "Each work-item makes one call, on one core, over arrays of {ELEMENTS} random elements; a launch does that \
         {ROWS} times. Times are ns an element, and ratios are PoCL {}'s time over ours. Every output is compared \
         with PoCL's. A call of one or two instructions runs at the speed of the caches in both. {}",
        Runtime::Pocl.peer().version()?,
        TIMER.method()
    ));
    let wanted = |case: &&Case| arguments.only.as_ref().is_none_or(|text| case.0.contains(text));
    let mut all: Vec<f64> = Vec::new();
    for family in FAMILIES.iter().filter(|family| family.cases.iter().any(|case| wanted(&case))) {
        let heads = |width| [format!("ours, N={width}"), "PoCL".into(), "ratio".into()];
        let mut table =
            Table::new(["call".into()].into_iter().chain(family.widths.iter().flat_map(heads)));
        let mut gains = Vec::new();
        for case in family.cases.iter().filter(wanted) {
            let mut row = vec![format!("`{}` of {}", case.0, case.1)];
            for &width in family.widths {
                let [ours, theirs] = time(family, case, width, &pocl)
                    .with_context(|| format!("{} at width {width}", row[0]))?;
                row.extend([figure(ours), figure(theirs), ratio(theirs / ours)]);
                gains.push(theirs / ours);
            }
            table.row(row);
        }
        report.heading(family.title);
        report.add(table);
        all.extend(&gains);
        report.headline(format!("{}, against PoCL", family.title), geometric_mean(gains), 2.0, 1.0);
    }
    anyhow::ensure!(!all.is_empty(), "no call contains that text");
    let worst = all.into_iter().fold(f64::INFINITY, f64::min);
    report.add(format_args!("The lowest ratio is {}.", ratio(worst)));
    if arguments.only.is_some() { Ok(()) } else { report.write() }
}

/// Our time and PoCL's, in ns an element.
fn time(family: &Family, case: &Case, width: usize, pocl: &[Device]) -> Result<[f64; 2]> {
    let &(_, input, output) = case;
    let items = ELEMENTS / width.next_power_of_two();
    let inputs = (1..=3).map(|seed| random_array(input, family.reach, seed));
    let workload = Workload {
        kernel: "timed",
        global: vec![items, ROWS],
        local: vec![items, 1],
        arguments: [Data::buffer(vec![0_u8; ELEMENTS * output.size()])]
            .into_iter()
            .chain(inputs)
            .collect(),
        output: (0, output),
        tolerance: family.tolerance,
    };
    let programs = Programs::build(&source(case, width), "", Cores::One, pocl)?;
    let seconds = workload.race(&programs, TIMER)?.seconds;
    Ok([0, 1].map(|who| seconds[who] * 1e9 / (items * width * ROWS) as f64))
}

fn source(&(call, input, output): &Case, width: usize) -> String {
    let lanes = if width == 1 { String::new() } else { width.to_string() };
    let call = call.replace('N', &lanes);
    let vector =
        |scalar| if scalar == Scalar::Half { "half".into() } else { format!("{scalar}{lanes}") };
    let from = vector(input);
    let reduces = ["dot", "length", "distance"].iter().any(|name| call.starts_with(name));
    let to = if reduces { output.to_string() } else { vector(output) };
    let loads = if input == Scalar::Half {
        String::new()
    } else {
        format!("{from} x = a[i], y = b[i], z = c[i];")
    };
    // The fourth lane of a 3-vector may hold anything, so it is not stored.
    let statement = match output {
        Scalar::Half => call,
        _ if width == 3 && !reduces => format!("vstore3({call}, i, (global {output} *)o)"),
        _ => format!("o[i] = {call}"),
    };
    format!(
        "kernel void timed(global {to} *o, global const {from} *a, global const {from} *b, global const {from} *c) {{
           size_t i = get_global_id(0);
           {loads}
           {statement};
         }}"
    )
}

fn random_array(scalar: Scalar, reach: f64, seed: u64) -> Data {
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), Vec::new());
    for _ in 0..ELEMENTS {
        let number = if scalar.is_real() {
            Number::Real(reach * (2.0 * random.f64() - 1.0))
        } else {
            // Magnitudes of every size, so that some results saturate and some do not.
            Number::Integer((random.i64(..) >> (64 - random.usize(1..=8 * scalar.size()))).into())
        };
        scalar.write(number, &mut bytes);
    }
    Data::buffer(bytes)
}
