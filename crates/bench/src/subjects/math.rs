//! The timed set of math functions on one core, against every peer at each instruction set.

use std::time::Duration;

use anyhow::{Result, ensure};
use conformance::types::Scalar;

use crate::math::{
    COPY, Call, Case, Code, ELEMENTS, Field, Function, Inputs, Level, Libraries, Score, Selection,
    TIMED, Toolchain, opencl_forms,
};
use crate::opencl::{Cores, Device, Runtime};
use crate::report::{Report, Table, ratio};
use crate::timer::Timer;
use crate::{geometric_mean, peers};

/// Options of `bench math`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only these instruction sets; no page is written.
    #[arg(short, long, value_delimiter = ',')]
    level: Vec<Level>,
    /// For tuning: the best level, short runs, a sample of the checks, no PoCL and no page.
    #[arg(short, long)]
    quick: bool,
    /// Print the assembly of our loops instead of timing them.
    #[arg(long)]
    asm: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Ours,
    Sleef,
    Libmvec,
    Intel,
    Pocl,
    OursScalar,
    IntelScalar,
}

impl Column {
    fn name(self) -> &'static str {
        ["Ours", "SLEEF", "libmvec", "Intel", "PoCL", "Ours, scalar", "Intel, scalar"]
            [self as usize]
    }

    fn is_ours(self) -> bool {
        matches!(self, Self::Ours | Self::OursScalar)
    }

    /// The column of ours that it is compared with.
    fn rival(self) -> Self {
        if matches!(self, Self::OursScalar | Self::IntelScalar) {
            Self::OursScalar
        } else {
            Self::Ours
        }
    }

    /// The target and the floor against this peer.
    fn goal(self, level: Level) -> (f64, f64) {
        match (self, level) {
            (Self::Pocl, _) => (6.0, 4.0),
            (Self::IntelScalar, _) => (2.0, 1.3),
            (_, Level::Avx512) => (2.0, 1.5),
            (_, Level::Avx2) => (2.0, 1.2),
            _ => (1.5, 1.0),
        }
    }
}

/// Everything that competes at one level.
struct Arena<'a> {
    level: Level,
    ours: Toolchain,
    libraries: &'a Libraries,
    intel: Option<Device>,
    pocl: Option<Device>,
    columns: Vec<Column>,
}

impl<'a> Arena<'a> {
    fn new(level: Level, libraries: &'a Libraries, arguments: &Arguments) -> Result<Self> {
        let open = |runtime| {
            level.isa().map(|isa| Device::open_caching(runtime, Cores::One, isa)).transpose()
        };
        let intel = open(Runtime::Intel)?;
        let pocl = if arguments.quick { None } else { open(Runtime::Pocl)? };
        let mut columns = vec![Column::Ours, Column::Sleef, Column::Libmvec];
        columns.extend(intel.as_ref().map(|_| Column::Intel));
        columns.extend(pocl.as_ref().map(|_| Column::Pocl));
        if intel.is_some() {
            columns.extend([Column::OursScalar, Column::IntelScalar]);
        }
        let ours = Toolchain::new(level.selector(), arguments.selection.bitcode.as_deref())?;
        Ok(Self { level, ours, libraries, intel, pocl, columns })
    }

    fn forms(&self, column: Column, function: Function, scalar: Scalar) -> Result<Vec<Code<'_>>> {
        let call = Call { function, scalar, width: self.level.lanes(scalar) };
        let one = Call { width: 1, ..call };
        match (column, &self.intel, &self.pocl) {
            (Column::Ours, ..) => Ok(vec![self.ours.builtin(call, false)?]),
            (Column::Sleef, ..) => self.libraries.sleef(&self.ours, self.level, call),
            (Column::Libmvec, ..) => self.libraries.libmvec(&self.ours, self.level, call),
            (Column::Intel, Some(intel), _) => opencl_forms(Runtime::Intel, intel, call),
            (Column::Pocl, _, Some(pocl)) => opencl_forms(Runtime::Pocl, pocl, call),
            (Column::OursScalar, ..) => Ok(vec![self.ours.kernel(one)?]),
            (Column::IntelScalar, Some(intel), _) => Ok(vec![Code::opencl(intel, one, "")?]),
            _ => Ok(Vec::new()),
        }
    }

    fn race(&self, case: &Case, timer: Timer) -> Result<Row> {
        let forms =
            self.columns.iter().map(|&column| self.forms(column, case.function, case.scalar));
        let scores = Field(forms.collect::<Result<_>>()?).race(case, timer)?;
        Ok(Row {
            name: case.function.name,
            scores: self.columns.iter().copied().zip(scores).collect(),
        })
    }
}

/// One function's results at one level.
struct Row {
    name: &'static str,
    scores: Vec<(Column, Score)>,
}

impl Row {
    fn time(&self, column: Column) -> f64 {
        self.scores
            .iter()
            .find(|(it, _)| *it == column)
            .map_or(f64::NAN, |(_, score)| score.nanoseconds)
    }

    fn lead_over_best(&self) -> f64 {
        let peers =
            self.scores.iter().filter(|(column, score)| !column.is_ours() && score.conforms);
        peers.map(|(_, score)| score.nanoseconds).fold(f64::NAN, f64::min) / self.time(Column::Ours)
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.name.to_owned()];
        cells.extend(self.scores.iter().map(|(_, score)| score.cell()));
        if self.name != COPY.name {
            cells.extend([
                ratio(self.lead_over_best()),
                format!("{:.1}", self.scores[0].1.verdict.error),
            ]);
        }
        cells
    }
}

/// Measures it.
pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { selection, quick, .. } = &arguments;
    let mut levels = Level::available();
    ensure!(!levels.is_empty(), "the math benchmarks need an x86-64 processor");
    if !arguments.level.is_empty() {
        ensure!(
            arguments.level.iter().all(|it| arguments.asm || levels.contains(it)),
            "this processor runs only {levels:?}"
        );
        levels.clone_from(&arguments.level);
    } else if *quick || arguments.asm {
        levels.truncate(1);
    }
    if arguments.asm {
        return print_assembly(selection, &levels);
    }
    let (timer, checked) = match quick {
        true => (Timer { rounds: 12, run: Duration::from_micros(400) }, ELEMENTS / 8),
        false => (Timer { rounds: 25, run: Duration::from_millis(1) }, ELEMENTS),
    };
    let mut cases = Vec::new();
    for scalar in selection.scalars() {
        let functions = selection.functions(scalar);
        if functions.is_empty() {
            continue;
        }
        let functions = functions.into_iter().chain([COPY]);
        let case = |function| Case::new(function, scalar, Inputs::Ordinary, checked);
        cases.push(functions.map(case).collect::<Result<Vec<_>>>()?);
    }

    ensure!(!cases.is_empty(), "none of these functions takes that type");

    let (mut report, libraries) =
        (Report::new("math", "Math functions on CPUs"), Libraries::load()?);
    let mut faults = Vec::new();
    for level in levels {
        let arena = Arena::new(level, &libraries, &arguments)?;
        for cases in &cases {
            let rows =
                cases.iter().map(|case| arena.race(case, timer)).collect::<Result<Vec<_>>>()?;
            let title = format!("{}, {}", level.name(), cases[0].scalar.name());
            let ours =
                rows.iter().flat_map(|row| &row.scores).filter(|(column, _)| column.is_ours());
            faults.extend(ours.filter_map(|(_, score)| {
                Some(format!("{title}: {}", score.verdict.fault.as_ref()?))
            }));
            tabulate(&mut report, &arena, &title, &rows);
        }
    }
    ensure!(faults.is_empty(), "our results are wrong:\n{}", faults.join("\n"));
    if *quick || !selection.is_whole() || !arguments.level.is_empty() {
        return Ok(());
    }
    describe(&mut report, timer)?;
    report.write()
}

fn tabulate(report: &mut Report, arena: &Arena, title: &str, rows: &[Row]) {
    let names = arena.columns.iter().map(|column| column.name());
    let mut table = Table::new(
        ["ns an element"].into_iter().chain(names).chain(["Best peer / ours", "Our ulp"]),
    );
    rows.iter().for_each(|row| table.row(row.cells()));
    let timed = || rows.iter().filter(|row| row.name != COPY.name);
    let mean = |lead: &dyn Fn(&Row) -> f64| {
        geometric_mean(timed().map(lead).filter(|lead| !lead.is_nan()))
    };
    let lead_over = |peer: Column| mean(&|row| row.time(peer) / row.time(peer.rival()));
    let leads = arena
        .columns
        .iter()
        .map(|&it| if it.is_ours() { String::new() } else { ratio(lead_over(it)) });
    table.row(
        ["Peer / ours".into()].into_iter().chain(leads).chain([ratio(mean(&Row::lead_over_best))]),
    );
    report.heading(title);
    report.add(table);

    for &peer in arena.columns.iter().filter(|column| !column.is_ours()) {
        let (target, floor) = peer.goal(arena.level);
        let name = if peer == Column::IntelScalar { "Intel, scalar kernels" } else { peer.name() };
        report.headline(format!("{title}: {name}"), lead_over(peer), target, floor);
    }
    let compared = timed().filter(|row| !row.lead_over_best().is_nan());
    if let Some(worst) = compared.min_by(|x, y| x.lead_over_best().total_cmp(&y.lead_over_best())) {
        let measure = format!("{title}: best peer on our worst function, {}", worst.name);
        report.headline(measure, worst.lead_over_best(), 0.9, 0.9);
    }
}

fn describe(report: &mut Report, timer: Timer) -> Result<()> {
    report.heading("Method");
    report.add(format!(
        "One core computes `o[i] = f(a[i])` over {ELEMENTS} elements. {} `copy` is the same loop with no function. \
         The last row is the geometric mean over the functions that the peer has.",
        timer.method()
    ));
    report.add(format!(
        "- **Ours** is a loop over vectors of a register's width, compiled by `clbc -O2` with the shipped libraries.\n\
         - **SLEEF** {} is called from the same loop, in its u35 variant, or else its least accurate one.\n\
         - **libmvec** of glibc {} is called from the same loop. Its 128-bit entries use SSE4.1, which ours do not.\n\
         - **Intel** is its OpenCL runtime {}, and **PoCL** is {} with its `basic` device. Each gets the fastest of its kernels on vectors of \
         one and of two registers; Intel also gets one with `vec_type_hint`. A run is one launch, which repeats the \
         arrays along a second dimension.\n\
         - **Scalar** kernels have one element a work-item, and the runtime vectorizes them. Ours is `clbc run`'s.",
        peers::SLEEF.version()?,
        Libraries::glibc_version(),
        peers::INTEL.version()?,
        peers::POCL.version()?,
    ));
    report.add(
        "Every result is checked against MPFR. A dagger marks a peer that exceeds OpenCL's limit on these inputs: it \
         counts in its own mean, but not as the best peer. `Our ulp` is our worst error on them.",
    );
    report.add("Arguments are random and evenly spread; `(log)` means evenly in the logarithm.");
    let mut ranges = Table::new(["Function", "Arguments"]);
    TIMED.iter().for_each(|function| ranges.row([function.name.into(), function.arguments()]));
    report.add(ranges);
    Ok(())
}

fn print_assembly(selection: &Selection, levels: &[Level]) -> Result<()> {
    for level in levels {
        let ours = Toolchain::new(level.selector(), selection.bitcode.as_deref())?;
        for scalar in selection.scalars() {
            for function in selection.functions(scalar) {
                let call = Call { function, scalar, width: level.lanes(scalar) };
                println!("# {}({}), {}", function.name, call.type_name(scalar), level.name());
                println!("{}", ours.assembly(call, false)?);
            }
        }
    }
    Ok(())
}
