//! Math beyond the timed set's ordinary use: the other functions, every width, odd inputs and latency.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use conformance::types::{Scalar, Type};

use crate::math::{
    COPY, Call, Case, Code, ELEMENTS, Field, Function, Inputs, Level, Libraries, Selection,
    Toolchain, others,
};
use crate::opencl::{Cores, Device, Isa, Runtime};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::Timer;
use crate::{geometric_mean, peers};

const TIMER: Timer = Timer { rounds: 10, run: Duration::from_micros(600) };

/// Options of `bench math-edges`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only these parts; no page is written.
    #[arg(short, long, value_delimiter = ',')]
    part: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The functions outside the timed set.
    Others,
    /// Every vector width.
    Widths,
    /// Negated, huge and subnormal arguments, and NaNs.
    Inputs,
    /// Scalar latency against glibc.
    Latency,
}

/// Our time and a peer's for one use of a function, in nanoseconds.
struct Duel {
    name: String,
    ours: f64,
    peer: f64,
    peer_conforms: bool,
}

impl Duel {
    fn lead(&self) -> f64 {
        self.peer / self.ours
    }

    fn cell(&self) -> String {
        format!(
            "{} ({}{})",
            figure(self.ours),
            ratio(self.lead()),
            if self.peer_conforms { "" } else { "†" }
        )
    }
}

struct Edges {
    selection: Selection,
    level: Level,
    ours: Toolchain,
    pocl: Device,
}

/// A table in the making.
struct Sheet {
    table: Table,
    duels: Vec<Duel>,
    faults: Vec<String>,
}

impl Sheet {
    fn new(corner: &str, heads: impl IntoIterator<Item = impl ToString>) -> Self {
        let heads =
            [corner.into()].into_iter().chain(heads.into_iter().map(|head| head.to_string()));
        Self { table: Table::new(heads), duels: Vec::new(), faults: Vec::new() }
    }

    /// Races ours against the peer's, takes `overhead` off both, and returns the cell.
    fn duel(&mut self, field: &Field, case: &Case, detail: &str, overhead: f64) -> Result<String> {
        let scores = field.race(case, TIMER)?;
        let call = field.0[0][0].call;
        let name = format!("{}({}){detail}", call.function.name, call.type_name(call.scalar));
        self.faults
            .extend(scores[0].verdict.fault.as_ref().map(|fault| format!("{name}: {fault}")));
        let [ours, peer] = [0, 1].map(|column| scores[column].nanoseconds - overhead);
        let duel = Duel { name, ours, peer, peer_conforms: scores[1].conforms };
        let cell = duel.cell();
        self.duels.extend((!peer.is_nan()).then_some(duel));
        Ok(cell)
    }

    /// Adds it to the report, and returns our wrong results.
    fn finish(mut self, report: &mut Report, title: &str, peer: &str, floor: f64) -> Vec<String> {
        let mean = geometric_mean(self.duels.iter().map(Duel::lead));
        self.duels.retain(|duel| duel.peer_conforms);
        self.duels.sort_by(|x, y| x.lead().total_cmp(&y.lead()));
        let Some(worst) = self.duels.first() else { return self.faults };
        report.heading(title);
        report.add(self.table);
        let behind = self.duels.iter().filter(|duel| duel.lead() < 1.0);
        let behind: Vec<_> =
            behind.map(|duel| format!("`{}` {}", duel.name, ratio(duel.lead()))).collect();
        if !behind.is_empty() {
            report.add(format!("Slower than {peer}: {}.", behind.join(", ")));
        }
        report.headline(format!("{title}: {peer}"), mean, 1.0, floor);
        report.headline(
            format!("{title}: {peer} on our worst, {}", worst.name),
            worst.lead(),
            1.0,
            floor,
        );
        self.faults
    }
}

impl Edges {
    fn field(&self, function: Function, scalar: Scalar, width: usize) -> Result<Field<'_>> {
        let call = Call { function, scalar, width };
        Ok(Field(vec![
            vec![self.ours.builtin(call, false)?],
            vec![Code::opencl(&self.pocl, call, "")?],
        ]))
    }

    fn others(&self) -> Result<Sheet> {
        let scalars = self.selection.scalars();
        let heads =
            scalars.iter().map(|&scalar| scalar.lanes(self.level.lanes(scalar)).to_string());
        let mut sheet = Sheet::new("ns an element", ["Arguments".into()].into_iter().chain(heads));
        for function in others().into_iter().filter(|&function| self.selection.allows(function)) {
            let mut row = vec![function.name.into(), function.arguments()];
            for &scalar in scalars.iter().filter(|&&scalar| function.takes(scalar)) {
                let field = self.field(function, scalar, self.level.lanes(scalar))?;
                row.push(sheet.duel(&field, &ordinary(function, scalar)?, "", 0.0)?);
            }
            sheet.table.row(row);
        }
        Ok(sheet)
    }

    fn overloads(&self) -> impl Iterator<Item = (Function, Scalar, String)> {
        self.selection.scalars().into_iter().flat_map(|scalar| {
            let named = move |it: Function| (it, scalar, format!("{}, {}", it.name, scalar.name()));
            self.selection.functions(scalar).into_iter().map(named)
        })
    }

    fn widths(&self) -> Result<Sheet> {
        let mut sheet = Sheet::new("ns an element", Type::WIDTHS);
        for (function, scalar, name) in self.overloads() {
            let (mut row, case) = (vec![name], ordinary(function, scalar)?);
            for width in Type::WIDTHS {
                row.push(sheet.duel(&self.field(function, scalar, width)?, &case, "", 0.0)?);
            }
            sheet.table.row(row);
        }
        Ok(sheet)
    }

    fn inputs(&self) -> Result<Sheet> {
        let heads = ["negated", "huge", "subnormal", "NaN"];
        let mut sheet = Sheet::new("ns an element", heads);
        for (function, scalar, name) in self.overloads() {
            let lanes = self.level.lanes(scalar);
            let (mut row, field) = (vec![name], self.field(function, scalar, lanes)?);
            let kinds = [Inputs::Negated, Inputs::Huge, Inputs::Subnormal, Inputs::NanEvery(lanes)];
            for (inputs, head) in kinds.into_iter().zip(heads) {
                let case = Case::new(function, scalar, inputs, ELEMENTS)?;
                row.push(sheet.duel(&field, &case, &format!(", {head}"), 0.0)?);
            }
            sheet.table.row(row);
        }
        Ok(sheet)
    }

    fn latency(&self) -> Result<Sheet> {
        let (scalars, libraries) = (self.selection.scalars(), Libraries::load()?);
        let mut sheet = Sheet::new("ns a call", scalars.iter().map(|scalar| scalar.name()));
        let chain = |function, scalar| {
            let call = Call { function, scalar, width: 1 };
            anyhow::Ok(Field(vec![
                vec![self.ours.builtin(call, true)?],
                libraries.libm_chain(&self.ours, call)?,
            ]))
        };
        let link =
            chain(COPY, scalars[0])?.race(&ordinary(COPY, scalars[0])?, TIMER)?[0].nanoseconds;
        for function in self.selection.functions(scalars[0]) {
            let mut row = vec![function.name.into()];
            for &scalar in
                scalars.iter().filter(|&&scalar| function.takes(scalar) && function.is_plain())
            {
                row.push(sheet.duel(
                    &chain(function, scalar)?,
                    &ordinary(function, scalar)?,
                    "",
                    link,
                )?);
            }
            sheet.table.row(row);
        }
        Ok(sheet)
    }
}

fn ordinary(function: Function, scalar: Scalar) -> Result<Case> {
    Case::new(function, scalar, Inputs::Ordinary, ELEMENTS)
}

/// Measures it.
pub fn run(Arguments { selection, part }: Arguments) -> Result<()> {
    let level =
        *Level::available().first().context("the math benchmarks need an x86-64 processor")?;
    let ours = Toolchain::new(level.selector(), selection.bitcode.as_deref())?;
    let edges = Edges {
        selection,
        level,
        ours,
        pocl: Device::open_caching(Runtime::Pocl, Cores::One, Isa::Host)?,
    };
    let mut report = Report::new("math-edges", "Math functions at the edges");
    report.add("Each cell is our time and, in brackets, the peer's over ours.");
    let mut faults = Vec::new();
    for chosen in if part.is_empty() { Part::value_variants() } else { &part } {
        faults.extend(match chosen {
            Part::Others => edges.others()?.finish(&mut report, "Other functions", "PoCL", 1.0),
            Part::Widths => edges.widths()?.finish(&mut report, "Every width", "PoCL", 1.0),
            Part::Inputs => edges.inputs()?.finish(&mut report, "Odd inputs", "PoCL", 1.0),
            Part::Latency => edges.latency()?.finish(&mut report, "Scalar latency", "glibc", 0.0),
        });
    }
    ensure!(faults.is_empty(), "our results are wrong:\n{}", faults.join("\n"));
    if !part.is_empty() || !edges.selection.is_whole() {
        return Ok(());
    }
    report.heading("Method");
    report.add(format!(
        "The loops, arrays, checks and ordinary inputs are those of [the timed set](math.md#method), at {}. PoCL {} \
         runs a kernel that calls the same overload. {} A dagger marks a peer beyond OpenCL's limit, which is then not \
         counted as faster.",
        level.name(),
        peers::POCL.version()?,
        TIMER.method()
    ));
    report.add(format!(
        "- At **width** 1, each compiler vectorizes the loop over the elements where it can.\n\
         - **Odd inputs** replace the first argument of a register-wide overload: by its negative, by magnitudes from \
         10^6 to the greatest finite one, by subnormals, or by a NaN in one lane of each vector.\n\
         - **Latency** makes each call's arguments wait for the result before, through `a[i] + last * zero`. The time \
         of that step alone is subtracted. Ours is inlined, and glibc {}'s is called.",
        Libraries::glibc_version()
    ));
    report.write()
}
