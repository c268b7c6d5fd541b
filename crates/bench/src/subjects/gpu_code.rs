//! The machine code of the timed set on AMD GPUs, against ROCm's device libraries.

use anyhow::{Context, Result, ensure};
use clbc::{Emit, Source};
use clbuiltins::Target;

use crate::amdgcn::Kernel;
use crate::math::{ARRAY_BYTES, COPY, Call, Case, Inputs, Selection, Toolchain, Verdict};
use crate::report::{Report, Table, ratio};
use crate::{geometric_mean, peers};

/// The work-items that are interpreted.
const ITEMS: usize = 256;

/// Options of `bench gpu-code`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only this GPU; no page is written.
    #[arg(short, long, value_parser = ["gfx900", "gfx1100"])]
    gpu: Option<String>,
    /// Print our kernels' disassembly instead of counting.
    #[arg(long)]
    asm: bool,
}

/// What a kernel costs.
struct Cost {
    kernel: Kernel,
    issued: f64,
    verdict: Verdict,
}

type Measure = (&'static str, fn(&Cost) -> f64);

const IN_ALL: Measure = ("In all", |cost| cost.kernel.instructions() as f64);
const ISSUED: Measure = ("Issued", |cost| cost.issued);
const VGPRS: Measure = ("VGPRs", |cost| cost.kernel.vgprs as f64);
const SGPRS: Measure = ("SGPRs", |cost| cost.kernel.sgprs as f64);
const SCRATCH: Measure = ("Scratch", |cost| cost.kernel.scratch as f64);

fn compile(toolchain: &Toolchain, case: &Case) -> Result<Kernel> {
    let call = Call { function: case.function, scalar: case.scalar, width: 1 };
    let source = Source::new("run.cl", call.kernel_indexed_by("get_local_id", ""));
    Kernel::load(&toolchain.build(&[source], Emit::CodeObject)?)
}

fn cost(toolchain: &Toolchain, case: &Case) -> Result<Cost> {
    let (kernel, mut arrays) = (compile(toolchain, case)?, case.arrays());
    let issued = kernel.run(ITEMS, &mut arrays, ARRAY_BYTES).context(case.function.name)?;
    Ok(Cost { kernel, issued, verdict: case.judge(&arrays, 1) })
}

/// Measures it.
pub fn run(Arguments { selection, gpu, asm }: Arguments) -> Result<()> {
    let mut scalars = selection.scalars();
    scalars.retain(|&scalar| !selection.functions(scalar).is_empty());
    ensure!(!scalars.is_empty(), "none of these functions takes that type");
    let mut report = Report::new("gpu-code", "Math functions on AMD GPUs");
    let rocm_folder = peers::ROCM_DEVICE_LIBS.install()?.join("lib/amdgcn/bitcode");
    let mut faults = Vec::new();
    for name in gpu.as_deref().map_or(vec!["gfx900", "gfx1100"], |gpu| vec![gpu]) {
        let target: Target = name.parse()?;
        let ours = Toolchain::new(target, selection.bitcode.as_deref())?;
        let rocm = Toolchain::rocm(target, &rocm_folder)?;
        for &scalar in &scalars {
            let title = format!("{name}, {}", scalar.name());
            let mut rows = Vec::new();
            for function in selection.functions(scalar).into_iter().chain((!asm).then_some(COPY)) {
                let case = Case::new(function, scalar, Inputs::Ordinary, ITEMS)?;
                if asm {
                    println!("# {}, {title}\n{}", function.name, compile(&ours, &case)?.listing);
                    continue;
                }
                let costs =
                    [cost(&ours, &case).context("ours")?, cost(&rocm, &case).context("ROCm's")?];
                faults.extend(
                    costs[0].verdict.fault.as_ref().map(|fault| format!("{title}: {fault}")),
                );
                let mark = if costs[1].verdict.conforms(function) { "" } else { "†" };
                rows.push((format!("{}{mark}", function.name), costs));
            }
            if !asm {
                tabulate(&mut report, &title, &rows);
            }
        }
    }
    ensure!(faults.is_empty(), "our results are wrong in the interpreter:\n{}", faults.join("\n"));
    if asm || gpu.is_some() || !selection.is_whole() {
        return Ok(());
    }
    describe(&mut report)?;
    report.write()
}

fn tabulate(report: &mut Report, title: &str, rows: &[(String, [Cost; 2])]) {
    let measures = [IN_ALL, ISSUED, VGPRS, SGPRS, SCRATCH];
    let mut table = Table::new(["Ours / ROCm's"].into_iter().chain(measures.map(|it| it.0)));
    for (name, [ours, rocm]) in rows {
        let cells = measures.map(|(_, of)| format!("{:.0} / {:.0}", of(ours), of(rocm)));
        table.row([name].into_iter().chain(&cells));
    }
    let timed = || rows.iter().filter(|(name, _)| name != COPY.name).map(|(_, costs)| costs);
    let lead = |(_, of): Measure| geometric_mean(timed().map(|[ours, rocm]| of(rocm) / of(ours)));
    table.row(
        ["ROCm's over ours".into()]
            .into_iter()
            .chain(measures[..4].iter().map(|&it| ratio(lead(it)))),
    );
    report.heading(title);
    report.add(table);
    for (name, of) in [IN_ALL, ISSUED, VGPRS, SCRATCH] {
        let behind = rows.iter().filter(|(_, [ours, rocm])| of(ours) > of(rocm));
        let behind: Vec<&str> = behind.map(|(function, _)| &**function).collect();
        if !behind.is_empty() {
            report.add(format!("{name}, more than ROCm's: {}.", behind.join(", ")));
        }
    }
    report.headline(format!("{title}: ROCm, instructions in all"), lead(IN_ALL), 1.3, 1.0);
    report.headline(format!("{title}: ROCm, instructions issued"), lead(ISSUED), 1.3, 1.0);
    report.headline(format!("{title}: ROCm, vector registers"), lead(VGPRS), 1.0, 1.0);
}

fn describe(report: &mut Report) -> Result<()> {
    report.heading("Method");
    report.add(format!(
        "These are counts, not times: no GPU ran the code. Each kernel is `o[i] = f(a[i])` with `i = get_local_id(0)`, \
         compiled by `clbc -O2` once with our libraries and once with ROCm's device libraries {}. `copy` is the kernel \
         with no function; it is not subtracted. The last row is the geometric mean.",
        peers::ROCM_DEVICE_LIBS.version()?
    ));
    report.add(format!(
        "- **In all** counts the instructions of the kernel and of all that it calls. Waits and hints count, and a \
         dual instruction counts once.\n\
         - **Issued** is the mean that a wave executes, in an interpreter of the machine code, on {ITEMS} of the \
         [ordinary inputs](math.md#method). A wave pays for every branch that one of its lanes takes, and for every \
         turn of a loop.\n\
         - **Scratch** is in bytes a work-item."
    ));
    report.add(
        "The interpreter's results are checked against MPFR; a dagger marks where ROCm's exceed OpenCL's limit. Its \
         transcendental instructions are exact, so this checks the paths taken, not the accuracy on hardware.",
    );
    Ok(())
}
