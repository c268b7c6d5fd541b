//! How compile time grows with the size of a kernel.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use clbc::run::{Arg, Buffer, NdRange, Program};
use clbc::{Compiler, Emit, Options, Source};

use crate::output_of;
use crate::peers::ROCM_DEVICE_LIBS;
use crate::report::{Report, Table, figure, ratio};
use crate::timer::{Contestant, Timer, repeated};

const TIMER: Timer = Timer { rounds: 1, run: Duration::ZERO };
const COUNTS: [usize; 2] = [100, 1000];

const HELPER: &str = "float helper(float v, float a, int c) {
    for (int j = 0; j < c; j++) v = v > a ? sin(v) + a : v * a + pow(v, a);
    return v;
}";

/// A kernel of many statements.
struct Kind {
    name: &'static str,
    /// The text before the helper, before the statements and after them.
    frame: [&'static str; 3],
    /// `#` stands for its number.
    statement: &'static str,
}

const fn plain(name: &'static str, statement: &'static str) -> Kind {
    Kind { name, frame: [""; 3], statement }
}

const MATH: Kind =
    plain("math calls", "v = # % 3 == 0 ? sin(v + #) : # % 3 == 1 ? exp(v - #) : log(v + #);");

const KINDS: [Kind; 9] = [
    Kind {
        frame: ["__attribute__((noinline))", "", ""],
        ..plain("calls of a `noinline` helper", "v = helper(v, #, c);")
    },
    plain("calls of a plain helper", "v = helper(v, #, c);"),
    plain("early returns", "v = v * 1.01f + #; if (v > x[# % 64] + c) { x[i] = v; return; }"),
    Kind {
        frame: ["", "switch (c) {", "}"],
        ..plain("cases of a `switch`", "case 3 * #: v = v * # + x[# % 64]; break;")
    },
    plain("conditional stores", "if (c & # + 1) x[i + # % 7] = v; v = v * 1.01f + #;"),
    plain("loops", "for (int j = 0; j < c; j++) v = v * 1.01f + x[j + #];"),
    plain("table look-ups", "c = y[c + # & 63]; v += c;"),
    Kind {
        frame: ["", "local float t[64];", ""],
        ..plain("barriers", "t[i ^ # % 2] = v; barrier(CLK_LOCAL_MEM_FENCE); v += t[i + # & 63];")
    },
    MATH,
];

impl Kind {
    fn source(&self, count: usize) -> String {
        let [attribute, opening, closing] = self.frame;
        let body: String = (0..count)
            .map(|number| self.statement.replace('#', &number.to_string()) + "\n")
            .collect();
        format!(
            "{attribute} {HELPER}
            kernel void k(global float *x, global const int *y) {{
                int i = get_global_id(0), c = y[i];
                float v = x[i];
                {opening} {body} {closing}
                x[i] = v + c;
            }}"
        )
    }
}

/// Runs the benchmark.
pub fn run() -> Result<()> {
    let mut report = Report::new("growth", "Compile time of large kernels");
    report.add("Milliseconds for kernels of 100 and of 1,000 statements of one kind. Each figure is the fastest of three runs.");
    report.heading("On the CPU, from source to the code of a launch");
    let mut table = Table::new(["", "100", "1,000", "growth"]);
    for kind in &KINDS {
        let times = TIMER.race(&mut COUNTS.map(|count| on_the_cpu(kind.source(count))))?;
        table.row(row(kind.name, &times));
    }
    report.add(table);
    on_the_gpu(&mut report)?;
    report.write()
}

fn row(name: &str, seconds: &[f64]) -> [String; 4] {
    [
        name.into(),
        figure(seconds[0] * 1e3),
        figure(seconds[1] * 1e3),
        ratio(seconds[1] / seconds[0]),
    ]
}

fn on_the_cpu(source: String) -> Contestant<'static> {
    repeated(move || {
        let [mut x, mut y] = [(); 2].map(|()| Buffer::from_slice(&[0_u32; 64]));
        let (kernel, range) =
            (Program::from_source(&source, "-w")?.kernel("k")?, NdRange::new(&[64]).local(&[64]));
        Ok(kernel.prepare(&range, &mut [Arg::Buffer(&mut x), Arg::Buffer(&mut y)])?)
    })
}

fn on_the_gpu(report: &mut Report) -> Result<()> {
    let (folder, libraries) =
        (tempfile::tempdir()?, ROCM_DEVICE_LIBS.install()?.join("lib/amdgcn/bitcode"));
    let mut contestants = Vec::new();
    for count in COUNTS {
        let source = [Source::new("k.cl", MATH.source(count))];
        let compiler = Compiler::new(&Options::parse_line("-w -mcpu=gfx90a")?)?;
        contestants
            .push(repeated(move || Ok(compiler.build(&source, Emit::CodeObject).map(drop)?)));
    }
    for count in COUNTS {
        let (file, mut clang) =
            (folder.path().join(format!("{count}.cl")), Command::new("clang-22"));
        fs::write(&file, MATH.source(count))?;
        clang.args(["-w", "-O2", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a"]).arg(&file);
        clang.arg(format!("--rocm-device-lib-path={}", libraries.display()));
        clang.arg("-o").arg(file.with_extension("co"));
        contestants.push(repeated(move || output_of(&mut clang).map(drop)));
    }
    let times = TIMER.race(&mut contestants)?;
    report.heading("Math calls, to a code object for gfx90a");
    report.add(format_args!(
        "clbc runs in process. clang 22 is a command, and links ROCm's device libraries {}.",
        ROCM_DEVICE_LIBS.version()?
    ));
    let mut table = Table::new(["", "100", "1,000", "growth"]);
    table.row(row("clbc", &times[..2]));
    table.row(row("clang", &times[2..]));
    report.add(table);
    report.headline(
        "1,000 math calls to a gfx90a code object, against clang with ROCm's libraries",
        times[3] / times[1],
        2.0,
        1.0,
    );
    Ok(())
}
