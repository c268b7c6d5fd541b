//! The functions that ROCm has and OpenCL lacks, as machine code for AMD GPUs, against ROCm's own.

use std::path::PathBuf;

use amdgcn_interpreter::CodeObject;
use anyhow::{Context, Result, ensure};
use clbc::{Emit, Source};
use clbuiltins::{Accuracy, Target};
use conformance::types::Scalar;
use fastrand::Rng;

use crate::math::Toolchain;
use crate::report::{Report, Table, ratio};
use crate::{amdgcn, geometric_mean, peers};

const GPUS: [&str; 2] = ["gfx900", "gfx1100"];
const SCALARS: [Scalar; 2] = [Scalar::Float, Scalar::Double];
const ITEMS: usize = 256;
/// Each work-item has four numbers of each array.
const ARRAY_BYTES: usize = ITEMS * 4 * 8;

/// Names, how many arguments they take, and the interval of each.
type Group = &'static [(&'static str, usize, [f64; 2])];

const REAL: Group = &[
    ("j0 j1 y0 y1", 1, [0.1, 20.0]),
    // ROCm's double i1 is NaN for large negative arguments.
    ("i0 i1", 1, [0.0, 12.0]),
    ("erfinv", 1, [-0.99, 0.99]),
    ("erfcinv", 1, [0.01, 1.99]),
    ("erfcx", 1, [-4.0, 12.0]),
    ("ncdf", 1, [-5.0, 5.0]),
    ("ncdfinv", 1, [0.01, 0.99]),
    ("rcbrt", 1, [-100.0, 100.0]),
    ("rhypot", 2, [-10.0, 10.0]),
    ("len3 rlen3", 3, [-10.0, 10.0]),
    ("len4 rlen4", 4, [-10.0, 10.0]),
];

const COMPLEX: Group = &[
    ("cexp clog csqrt csin ccos ctan csinh ccosh ctanh", 1, [-4.0, 4.0]),
    ("casin cacos catan casinh cacosh catanh", 1, [-4.0, 4.0]),
    ("cdiv", 2, [-4.0, 4.0]),
];

/// Options of `bench special`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Take the libraries from DIR/<name>.bc; no page is written.
    #[arg(long, value_name = "DIR")]
    bitcode: Option<PathBuf>,
}

/// One function in one type, with its inputs.
struct Case {
    source: Source,
    scalar: Scalar,
    interval: [f64; 2],
}

impl Case {
    fn new(name: &str, arity: usize, interval: [f64; 2], scalar: Scalar, lanes: usize) -> Self {
        let (ty, function) = (scalar.lanes(lanes), format!("__ocml_{name}_f{}", scalar.bits()));
        let parameters = vec![ty.to_string(); arity].join(", ");
        let arguments: Vec<_> = (0..arity).map(|n| format!("a[{arity} * i + {n}]")).collect();
        let source = format!(
            "{ty} {function}({parameters});
             kernel void run(global {ty} *restrict o, global const {ty} *restrict a) {{
               uint i = get_local_id(0);
               o[i] = {function}({});
             }}",
            arguments.join(", ")
        );
        Self { source: Source::new("run.cl", source), scalar, interval }
    }

    /// The instructions that a wave issues, and the results.
    fn run(&self, gpu: &str, toolchain: &Toolchain) -> Result<(f64, Vec<f64>)> {
        let code = toolchain.build(std::slice::from_ref(&self.source), Emit::CodeObject)?;
        let ([low, high], size) = (self.interval, self.scalar.bytes());
        let (mut arrays, mut rng) = (vec![0; 2 * ARRAY_BYTES], Rng::with_seed(5));
        for bytes in arrays[ARRAY_BYTES..].chunks_mut(size) {
            let value = self.scalar.of_float(low + (high - low) * rng.f64());
            bytes.copy_from_slice(&value.bits.to_le_bytes()[..size]);
        }
        let issued =
            amdgcn::issued(&CodeObject::load(&code, gpu)?, ITEMS, &mut arrays, ARRAY_BYTES)?;
        let number = |bytes: &[u8]| {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            self.scalar.of_bits(bits).float()
        };
        Ok((issued, arrays[..ARRAY_BYTES].chunks(size).map(number).collect()))
    }

    /// Our count and ROCm's. Both must compute the same function.
    fn counts(&self, gpu: &str, [ours, rocm]: &[Toolchain; 2]) -> Result<[f64; 2]> {
        let (ours, rocm) = (self.run(gpu, ours)?, self.run(gpu, rocm).context("ROCm's")?);
        let tolerance = if self.scalar == Scalar::Float { 1e-5 } else { 1e-13 };
        for (own, theirs) in ours.1.iter().zip(&rocm.1) {
            let agree = (own - theirs).abs() <= tolerance * theirs.abs().max(0.1);
            ensure!(agree, "we give {own} where ROCm gives {theirs}");
        }
        Ok([ours.0, rocm.0])
    }
}

/// Measures it.
pub fn run(Arguments { bitcode }: &Arguments) -> Result<()> {
    let mut report = Report::new("special", "ROCm's special functions on AMD GPUs");
    let folder = peers::ROCM_DEVICE_LIBS.install()?.join("lib/amdgcn/bitcode");
    let mut columns = Vec::new();
    for gpu in GPUS {
        let target: Target = gpu.parse()?;
        for scalar in SCALARS {
            let ours = Toolchain::new(target, Accuracy::Precise, bitcode.as_deref())?;
            let title = format!("{gpu}, {}", scalar.name());
            columns.push((title, gpu, scalar, [ours, Toolchain::rocm(target, &folder)?]));
        }
    }
    for (kind, group, lanes) in [("Real", REAL, 1), ("Complex", COMPLEX, 2)] {
        let titles = columns.iter().map(|(title, ..)| &**title);
        let mut table = Table::new(["Ours / ROCm's", "Arguments"].into_iter().chain(titles));
        let mut leads = vec![Vec::new(); columns.len()];
        for &(names, arity, interval @ [low, high]) in group {
            for name in names.split(' ') {
                let mut row = vec![name.to_owned(), format!("{low} to {high}")];
                for ((title, gpu, scalar, toolchains), leads) in columns.iter().zip(&mut leads) {
                    let counts =
                        Case::new(name, arity, interval, *scalar, lanes).counts(gpu, toolchains);
                    let [ours, rocm] = counts.with_context(|| format!("{name} on {title}"))?;
                    row.push(format!("{ours:.0} / {rocm:.0}"));
                    leads.push(rocm / ours);
                }
                table.row(row);
            }
        }
        let means: Vec<_> = leads.into_iter().map(geometric_mean).collect();
        let heads = ["ROCm's over ours".into(), String::new()];
        table.row(heads.into_iter().chain(means.iter().copied().map(ratio)));
        report.heading(format!("{kind} functions"));
        report.add(table);
        for ((title, ..), mean) in columns.iter().zip(means) {
            report.headline(
                format!("{kind} functions, {title}: ROCm, instructions issued"),
                mean,
                1.0,
                1.0,
            );
        }
    }
    report.heading("Method");
    report.add(format!(
        "These are counts, not times: no GPU ran the code. Each is the mean of the [instructions that a wave \
         issues](gpu-code.md#method) for one call with its loads and stores, on {ITEMS} arguments drawn evenly, so a wave takes \
         most branches. The peer is ROCm's device libraries {}, and both must give the same results within rounding. The last rows are \
         geometric means. [Accuracy beside ROCm](../accuracy-rocm.md) has the errors of the real functions.",
        peers::ROCM_DEVICE_LIBS.version()?
    ));
    if bitcode.is_some() { Ok(()) } else { report.write() }
}
