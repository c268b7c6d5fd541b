//! All 2^32 inputs of each unary float function, against libdevice's doubles on the GPU itself.

use anyhow::{Context, Result, ensure};
use clbuiltins::Signature;
use clbuiltins::catalogue::{Group, MATH, Shape};

use super::Scope;
use super::bundle::{Bundle, Launch, output};
use super::ptx::{Builder, declare_peer};
use crate::Target;
use crate::table::{self, Row, Standard};
use crate::types::Scalar;

/// The functions whose reference has the same name.
fn in_libdevice() -> impl Iterator<Item = &'static str> {
    let functions = MATH.iter().filter(|one| one.shape == Shape::Unary && one.is(Group::Libdevice));
    functions.map(|function| function.name)
}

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

// A peer's special values need not be OpenCL's, so its infinite errors do not count.
#define SWEEP(label, name, counts, reference, scale)                                \\
    float tested_##name(float);                                                     \\
    kernel void kernel_##label(global ulong *worst) {                               \\
        ulong mine = 0;                                                             \\
        for (ulong bits = get_global_id(0); bits >> 32 == 0; bits += get_global_size(0)) { \\
            double x = as_float((uint)bits), exact = reference;                     \\
            float error = error_of(x, tested_##name(as_float((uint)bits)), exact, scale); \\
            if (!(counts) || (IS_PEER && error == INFINITY)) error = 0;             \\
            mine = max(mine, (ulong)as_uint(error) << 32 | bits);                   \\
        }                                                                           \\
        atom_max(worst, mine);                                                      \\
    }
";

/// The table's rule for lgamma, whose negative zeros allow only an absolute error.
const LGAMMA_BELOW_ZERO: &str = "SWEEP(lgamma_absolute, lgamma, x < 0, peer_lgamma(x), \
    fmax(fmax(1, peer_lgamma(1 - x)), fabs(exact)))\n";

/// One function's worst case.
pub struct Worst {
    /// The function's row.
    pub row: &'static Row,
    /// Whether this is `lgamma`'s absolute error below zero.
    pub is_absolute: bool,
    /// The largest error.
    pub error: f32,
    /// Its input.
    pub input: f32,
}

impl Worst {
    /// A description, if it is past that target's limit.
    pub fn fault(&self, target: &Target) -> Option<String> {
        let Self { row, is_absolute, error, input } = *self;
        let standard = if is_absolute { Standard::OpenCl } else { Standard::of(&target.plan) };
        let is_past = error > standard.limit(row, Scalar::Float);
        is_past.then(|| format!("{} of {input:e} is {error} ulp off", row.function))
    }
}

/// Sweeps the float functions of `tested`'s libraries, or libdevice's own if there is none. `label`
/// tells the module from the bundle's others.
pub fn sweep(
    bundle: &mut Bundle,
    builder: &Builder,
    label: &str,
    scope: &Scope,
    tested: Option<&Target>,
) -> Result<Vec<Worst>> {
    let plain = in_libdevice().map(|name| (name, format!("peer_{name}(x)")));
    let derived =
        DERIVED.iter().filter(|_| tested.is_some()).map(|&(name, text)| (name, text.into()));
    let mut kernels: String = in_libdevice().map(|name| declare_peer(name, "double", 1)).collect();
    let [flushes, is_peer] = [tested.is_some_and(Target::flushes), tested.is_none()].map(u8::from);
    kernels += &format!("#define FLUSHES {flushes}\n#define IS_PEER {is_peer}{SWEEP}");
    let (mut functions, mut sweeps) = (String::new(), Vec::new());
    for (name, reference) in plain.chain(derived).filter(|(name, _)| scope.picks(name)) {
        let counts = if name == "lgamma" { "!(x < 0)" } else { "true" };
        kernels += &format!("SWEEP({name}, {name}, {counts}, {reference}, exact)\n");
        sweeps.push((name, false));
        if name == "lgamma" && tested.is_some() {
            kernels += LGAMMA_BELOW_ZERO;
            sweeps.push((name, true));
        }
        let symbol = match tested {
            Some(target) => {
                format!("{name}(float)").parse::<Signature>()?.mangle(target.selector())
            }
            None => format!("{name}f"),
        };
        functions += &format!(
            "float f_{name}(float) __asm__(\"{symbol}\");
            float tested_{name}(float x) {{ return f_{name}(x); }}\n"
        );
    }
    let build = || builder.build(&kernels, tested.unwrap_or(&builder.nvptx), &functions);
    let ptx = bundle.add_ptx(&format!("every-float-{label}"), build)?;

    let run = |(name, is_absolute): (&str, bool)| {
        let kernel = format!("kernel_{name}{}", if is_absolute { "_absolute" } else { "" });
        let launch = Launch::over_all_floats(&ptx, kernel);
        let mut bytes = [0; 8];
        bundle.launch(launch, &mut [output(&mut bytes)])?;
        let worst = u64::from_le_bytes(bytes);
        // Even with no error, the word holds the bits of an input.
        ensure!(
            worst != 0 || bundle.card().is_none(),
            "the sweep of {name} in {ptx} left no result"
        );
        Ok(Worst {
            row: table::row(name).context("no such row")?,
            is_absolute,
            error: f32::from_bits((worst >> 32) as u32),
            input: f32::from_bits(worst as u32),
        })
    };
    sweeps.into_iter().map(run).collect()
}
