//! The OpenCL C files that the link and compile benchmarks time.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clbc::{Compiler, Options, Source};

use crate::peers;

/// The GPU that every peer serves.
pub const GPU: &str = "gfx900";

/// One file to compile.
pub struct Program {
    /// Its row's title.
    pub name: String,
    /// Whether its ratios go into the summary.
    pub is_headline: bool,
    /// Its source.
    pub file: PathBuf,
    /// Options that all the compilers spell alike.
    pub options: Vec<String>,
}

impl Program {
    /// Our compiler for it.
    pub fn compiler(&self) -> Result<Compiler> {
        Ok(Compiler::new(&Options::parse(self.options.iter().chain([&format!("-mcpu={GPU}")]))?)?)
    }

    /// Its text.
    pub fn source(&self) -> Result<Source> {
        Ok(Source::read(&self.file)?)
    }
}

const NONE: &str = "kernel void k(global float *x) { x[0] = 2 * x[1]; }\n";

const FIVE: &str = "kernel void k(global float *x) {
  size_t i = get_global_id(0);
  x[i] = clamp(sin(x[i]) + exp(x[i + 1]) * pow(x[i + 2], x[i + 3]), 0.0f, 9.0f);
}\n";

const FLOAT_FUNCTIONS: &str = "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp2 exp10 expm1 \
    fabs floor log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan tanh trunc degrees sign \
    atan2:2 copysign:2 fdim:2 fmax:2 fmin:2 fmod:2 hypot:2 pow:2 step:2 fma:3 mad:3 mix:3";
const INTEGER_FUNCTIONS: &str = "clz popcount add_sat:2 hadd:2 max:2 min:2 mul_hi:2 rhadd:2 rotate:2 sub_sat:2 clamp:3 bitselect:3";
const INTEGERS: &str = "char uchar short ushort int uint long ulong";

/// darktable's one file without images, and the two in which most kernels have none.
const DARKTABLE: [&str; 3] = ["dwt.cl", "demosaic_rcd.cl", "demosaic_markesteijn.cl"];

/// Writes the generated files into `folder`.
pub fn all(folder: &Path) -> Result<Vec<Program>> {
    let generated = [
        ("0", NONE.into()),
        ("5", FIVE.into()),
        ("50", calling(50, &["", "4"])),
        ("1,000", calling(1000, &["", "2", "3", "4", "8", "16"])),
    ];
    let mut programs = Vec::new();
    for (count, text) in generated {
        let file = folder.join(format!("calls{}.cl", count.replace(',', "")));
        fs::write(&file, text)?;
        programs.push(Program {
            name: format!("{count} builtins"),
            is_headline: count == "5",
            file,
            options: Vec::new(),
        });
    }
    let kernels = peers::debian("darktable")?.join("usr/share/darktable/kernels");
    programs.extend(DARKTABLE.map(|name| Program {
        name: format!("darktable's {name}"),
        is_headline: false,
        file: kernels.join(name),
        options: vec![format!("-I{}", kernels.display()), "-DAMD=1".into()],
    }));
    Ok(programs)
}

/// Kernels of ten calls each, to `count` distinct builtins spread evenly over the functions, types and widths.
fn calling(count: usize, widths: &[&str]) -> String {
    let mut calls = Vec::new();
    for (functions, scalars) in [(FLOAT_FUNCTIONS, "float double"), (INTEGER_FUNCTIONS, INTEGERS)] {
        for (width, scalar) in
            widths.iter().flat_map(|width| scalars.split(' ').map(move |scalar| (width, scalar)))
        {
            for function in functions.split_whitespace() {
                let (name, arity) = function.split_once(':').unwrap_or((function, "1"));
                let arguments = ["p[0]", "p[1]", "p[2]"][..arity.parse().unwrap_or(1)].join(", ");
                calls.push(format!(
                    "global {scalar}{width} *p = (global void *)x; p[0] = {name}({arguments});"
                ));
            }
        }
    }
    let chosen: Vec<_> = (0..count)
        .map(|index| format!("  {{ {} }} x += 512;\n", calls[index * calls.len() / count]))
        .collect();
    let kernel = |(index, body): (usize, &[String])| {
        format!(
            "kernel void k{index}(global char *x, int at) {{\n  x += at * get_global_id(0);\n{}}}\n",
            body.concat()
        )
    };
    chosen.chunks(10).enumerate().map(kernel).collect()
}
