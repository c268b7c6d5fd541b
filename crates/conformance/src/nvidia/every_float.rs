//! All 2^32 inputs of each unary float function, against libdevice's doubles on the GPU itself.

use anyhow::{Context, Result, ensure};

use super::bundle::{Bundle, Launch, output};
use super::ptx::{Builder, declare_peer};
use crate::types::Scalar;
use crate::{Target, table};

/// The functions whose reference has the same name.
const PLAIN: &str = "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 \
    expm1 fabs floor lgamma log log10 log1p log2 logb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc";
const DERIVED: [(&str, &str); 4] = [
    ("acospi", "peer_acos(x) / M_PI"),
    ("asinpi", "peer_asin(x) / M_PI"),
    ("atanpi", "peer_atan(x) / M_PI"),
    ("tanpi", "peer_sinpi(x) / peer_cospi(x)"),
];

/// The error in ulp of `scale`, and the kernel that keeps the worst with its input's bits.
const SWEEP: &str = "
static float error_of(double x, float got, double exact, double scale) {
    // A result within an ulp of the least normal may have been subnormal before it was rounded.
    if (FLUSHES && ((x != 0 && fabs(x) < 0x1p-126) || (got == 0 && exact != 0 && fabs(exact) < 0x1.000002p-126))) return 0;
    if (exact != exact || got != got) return exact != exact && got != got ? 0 : INFINITY;
    if (exact == 0 || fabs(exact) == INFINITY) return as_uint(got) == as_uint((float)exact) ? 0 : INFINITY;
    if ((got == 0 || fabs(got) == INFINITY) && signbit(got) != signbit(exact)) return INFINITY;
    // Infinity stands for every number from 2^128 on.
    if (fabs(got) == INFINITY && fabs(exact) >= 0x1p128) return 0;
    double binade = as_double(as_ulong(clamp(fabs(scale), 0x1p-126, 0x1p127)) & 0x7ff0000000000000);
    return fabs(clamp((double)got, -0x1p128, 0x1p128) - exact) / binade * 0x1p23;
}

#define SWEEP(name, reference, scale)                                               \\
    float tested_##name(float);                                                     \\
    kernel void kernel_##name(global ulong *worst) {                                \\
        ulong mine = 0;                                                             \\
        for (ulong bits = get_global_id(0); bits >> 32 == 0; bits += get_global_size(0)) { \\
            double x = as_float((uint)bits), exact = reference;                     \\
            float error = error_of(x, tested_##name(as_float((uint)bits)), exact, scale); \\
            mine = max(mine, (ulong)as_uint(error) << 32 | bits);                   \\
        }                                                                           \\
        atom_max(worst, mine);                                                      \\
    }
";

/// One function's worst case.
pub struct Worst {
    /// The function.
    pub name: &'static str,
    /// The error allowed, in ulp.
    pub limit: f32,
    /// The largest error.
    pub error: f32,
    /// Its input.
    pub input: f32,
}

/// Sweeps the float functions of `tested`'s libraries, or libdevice's own if there is none.
pub fn sweep(
    bundle: &mut Bundle,
    builder: &Builder,
    tested: Option<&Target>,
) -> Result<Vec<Worst>> {
    let plain = PLAIN.split(' ').map(|name| (name, format!("peer_{name}(x)")));
    let derived =
        DERIVED.iter().filter(|_| tested.is_some()).map(|&(name, text)| (name, text.into()));
    let references: Vec<(&str, String)> = plain.chain(derived).collect();
    let mut kernels: String =
        PLAIN.split(' ').map(|name| declare_peer(name, "double", 1)).collect();
    let mut functions = String::new();
    kernels += &format!("#define FLUSHES {}{SWEEP}", u8::from(tested.is_some_and(Target::flushes)));
    for (name, reference) in &references {
        // The table's rule for lgamma, whose negative zeros allow only an absolute error.
        let reflected = "x < 0 ? fmax(fmax(1, peer_lgamma(1 - x)), fabs(exact)) : exact";
        let scale = if *name == "lgamma" { reflected } else { "exact" };
        kernels += &format!("SWEEP({name}, {reference}, {scale})\n");
        let symbol =
            if tested.is_some() { format!("_Z{}{name}f", name.len()) } else { format!("{name}f") };
        functions += &format!(
            "float f_{name}(float) __asm__(\"{symbol}\");
            float tested_{name}(float x) {{ return f_{name}(x); }}\n"
        );
    }
    let label = tested.map_or("libdevice", |target| target.selector().name());
    let build = || builder.build(&kernels, tested.unwrap_or(&builder.nvptx), &functions);
    let ptx = bundle.add_ptx(&format!("every-float-{label}"), build)?;

    let run = |(name, _): &(&'static str, String)| {
        let (kernel, mut bytes) = (format!("kernel_{name}"), [0; 8]);
        let launch = Launch {
            ptx: ptx.clone(),
            kernel,
            groups: 4096,
            group_size: 256,
            scalars: vec![],
            repeats: 1,
        };
        bundle.launch(launch, &mut [output(&mut bytes)])?;
        let worst = u64::from_le_bytes(bytes);
        // Even with no error, the word holds the bits of an input.
        ensure!(
            worst != 0 || bundle.card().is_none(),
            "the sweep of {name} in {ptx} left no result"
        );
        let limit = table::row(name).context("no such row")?.limit(Scalar::Float);
        Ok(Worst {
            name,
            limit,
            error: f32::from_bits((worst >> 32) as u32),
            input: f32::from_bits(worst as u32),
        })
    };
    references.iter().map(run).collect()
}
