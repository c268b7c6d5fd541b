//! The timed set of math functions on one core, against the peers of each accuracy at each instruction set.

mod arena;
mod table;

use std::collections::BTreeMap;
use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clbuiltins::Accuracy;

use crate::math::{
    COPY, Call, Case, ELEMENTS, Inputs, Level, Libraries, Selection, TIMED, core_math,
};
use crate::report::{Report, Table};
use crate::timer::Timer;
use crate::{output_of, peers};
use arena::{Arena, Rival, Row};

/// SVML's time varies by up to half from one process to the next, so its ratios are the median of this
/// many.
const PROCESSES: u8 = 7;

/// Options of `bench math`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only these instruction sets; no page is written.
    #[arg(short, long, value_delimiter = ',')]
    level: Vec<Level>,
    /// Only these peers; no page is written.
    #[arg(short, long, value_delimiter = ',')]
    peers: Vec<Rival>,
    /// Take SVML's ratios as the median of this many processes [default: 7]; no page is written.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    processes: Option<u8>,
    /// For tuning: short runs and no page; by default one process, the best level and no OpenCL runtimes.
    #[arg(short, long)]
    quick: bool,
    /// Print the assembly of our loops instead of timing them.
    #[arg(long)]
    asm: bool,
    /// Time only SVML, and print its ratios for the process that started this one.
    #[arg(long, hide = true)]
    repeat: bool,
}

/// SVML's time over ours in each process, by table and function.
type Leads = BTreeMap<String, Vec<f64>>;

impl Arguments {
    fn is_whole(&self) -> bool {
        let is_narrowed = !self.level.is_empty() || !self.peers.is_empty();
        self.selection.is_whole() && !is_narrowed && self.processes.is_none() && !self.quick
    }

    fn levels(&self) -> Result<Vec<Level>> {
        let mut levels = match self.asm && !self.level.is_empty() {
            true => self.level.clone(),
            false => Level::chosen(&self.level)?,
        };
        if self.level.is_empty() && (self.quick || self.asm) {
            levels.truncate(1);
        }
        levels.retain(|level| !self.repeat || level.svml_suffix().is_some());
        Ok(levels)
    }

    fn rivals(&self) -> Vec<Rival> {
        let is_chosen = |rival: &Rival| match self.peers.is_empty() {
            _ if self.repeat => *rival == Rival::Svml,
            true => !self.quick || rival.is_alike(),
            false => self.peers.contains(rival),
        };
        Rival::value_variants().iter().copied().filter(is_chosen).collect()
    }

    fn timer(&self) -> Timer {
        match self.quick {
            true => Timer { rounds: 12, run: Duration::from_micros(400) },
            false => Timer { rounds: 25, run: Duration::from_millis(1) },
        }
    }

    /// What the other processes measure of SVML.
    fn repeated_leads(&self) -> Result<Leads> {
        let processes = self.processes.unwrap_or(if self.quick { 1 } else { PROCESSES });
        let mut all = Leads::new();
        for _ in (1..processes).filter(|_| !self.repeat && self.rivals().contains(&Rival::Svml)) {
            let mut repeat = Command::new(env::current_exe()?);
            let printed = output_of(repeat.args(env::args_os().skip(1)).arg("--repeat"))?;
            for (key, leads) in serde_json::from_str::<Leads>(&printed)? {
                all.entry(key).or_default().extend(leads);
            }
        }
        Ok(all)
    }
}

/// Adds a row's ratio to SVML to those of the other processes, and puts their median in its place.
fn take_median(leads: &mut Leads, title: &str, arena: &Arena, row: &mut Row) {
    let svml = arena.rivals.iter().zip(&mut row.duels).find(|(rival, _)| **rival == Rival::Svml);
    if let Some((_, duel)) = svml.filter(|(_, duel)| !duel.lead.is_nan()) {
        let leads = leads.entry(format!("{title}: {}", row.name)).or_default();
        leads.push(duel.lead);
        leads.sort_by(f64::total_cmp);
        duel.lead = leads[leads.len() / 2];
    }
}

/// Measures it.
pub fn run(arguments: Arguments) -> Result<()> {
    let selection = &arguments.selection;
    let (scalars, levels) = (selection.scalars()?, arguments.levels()?);
    if arguments.asm {
        return print_assembly(selection, &levels);
    }
    let checked = if arguments.repeat { 0 } else { ELEMENTS };
    let mut cases = Vec::new();
    for scalar in scalars {
        let functions = selection.functions(scalar).into_iter();
        let functions = functions.chain(arguments.is_whole().then_some(COPY));
        let case = |function| Case::new(function, scalar, Inputs::Ordinary, checked);
        cases.push((scalar, functions.map(case).collect::<Result<Vec<_>>>()?));
    }

    let (mut report, libraries) =
        (Report::new("math", "Math functions on CPUs"), Libraries::default());
    let (mut leads, mut faults) = (arguments.repeated_leads()?, Vec::new());
    for level in levels {
        for accuracy in selection.accuracy_or(Accuracy::ALL) {
            for (scalar, cases) in &cases {
                let ours = selection.toolchain(level.selector(), accuracy)?;
                let arena = Arena::new(level, ours, *scalar, &arguments.rivals(), &libraries)?;
                let title = format!("{}, {accuracy} {}", level.name(), scalar.name());
                let mut rows = Vec::new();
                for case in cases {
                    let mut row = arena.race(case, arguments.timer())?;
                    take_median(&mut leads, &title, &arena, &mut row);
                    faults.extend(row.faults.iter().map(|fault| format!("{title}: {fault}")));
                    rows.push(row);
                }
                if !arguments.repeat {
                    table::tabulate(&mut report, &arena, *scalar, &title, &rows);
                }
            }
        }
    }
    if arguments.repeat {
        println!("{}", serde_json::to_string(&leads)?);
        return Ok(());
    }
    ensure!(faults.is_empty(), "our results are wrong:\n{}", faults.join("\n"));
    if !arguments.is_whole() {
        return Ok(());
    }
    describe(&mut report, arguments.timer())?;
    report.write()
}

fn describe(report: &mut Report, timer: Timer) -> Result<()> {
    report.heading("Method");
    report.add(format!(
        "One core computes `o[i] = f(a[i])` over {ELEMENTS} elements. {} `Our ns` is our time for an element, and `copy` \
         is the same loop with no function. Each ratio is the peer's time over ours. The last row has the geometric mean \
         and the worst errors over the functions that the peer has, without `lgamma` and `tgamma`.",
        timer.method()
    ));
    report.add(format!(
        "- **Ours** is a loop over vectors of a register's width, compiled by `clbc -O2` with the shipped libraries.\n\
         - **SVML** {} is called from the same loop, at its entry for the level. Its time moves between processes, so each \
         of its ratios is the median of {PROCESSES}. Its `_cr` functions are correctly rounded, and its `_br` ones give \
         the same bits on every x86. Its `_cr` form of `cbrt` is so slow that it is left out.\n\
         - **CORE-MATH** is the scalar code of `core-math-sys` {}, compiled by clang at `-O3` for the level.\n\
         - **SLEEF** {} is called from the same loop. Where it lacks the named variant, the next one stands in. Its \
         `finz_` functions give the same bits wherever there is FMA, and its `cinz_` ones anywhere.\n\
         - **libmvec** of glibc {} is called from the same loop. Its 128-bit entries use SSE4.1, which ours do not.\n\
         - **Intel OpenCL** is its runtime {}, and **PoCL** is {} with its `basic` device; both promise only OpenCL's \
         limits. Each gets the fastest of its kernels on vectors of one and of two registers; Intel also gets one with \
         `vec_type_hint`. A run is one launch, which repeats the arrays along a second dimension.\n\
         - **Scalar kernels** have one element a work-item, and the runtime vectorizes them. Ours is `clbc run`'s.\n\
         - **Best peer** is the fastest of the table's SVML, SLEEF, libmvec and CORE-MATH.",
        peers::SVML.version()?,
        core_math::RELEASE,
        peers::SLEEF.version()?,
        Libraries::glibc_version(),
        peers::INTEL.version()?,
        peers::POCL.version()?,
    ));
    report.add(
        "Each `ulp` is the worst error on the timed inputs, against MPFR; [Accuracy](../accuracy.md) has ours over all \
         inputs. A dagger marks a peer that exceeds OpenCL's limit: it counts in its own mean, but not as the best peer.",
    );
    report.add("Arguments are random and evenly spread; `(log)` means evenly in the logarithm.");
    let mut ranges = Table::new(["Function", "Arguments"]);
    TIMED.iter().for_each(|function| ranges.row([function.name.into(), function.arguments()]));
    report.add(ranges);
    Ok(())
}

fn print_assembly(selection: &Selection, levels: &[Level]) -> Result<()> {
    for level in levels {
        for accuracy in selection.accuracy_or(Accuracy::ALL) {
            let ours = selection.toolchain(level.selector(), accuracy)?;
            for scalar in selection.scalars()? {
                for function in selection.functions(scalar) {
                    let call = Call { function, scalar, width: level.lanes(scalar) };
                    let ty = call.type_name(scalar);
                    println!("# {}({ty}), {}, {accuracy}", function.name, level.name());
                    println!("{}", ours.assembly(call, false)?);
                }
            }
        }
    }
    Ok(())
}
