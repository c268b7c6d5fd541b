//! The short fits in double from which `Reproducible` rounds nearly all of its floats.

use crate::elementary::exponential;
use crate::header::{Approximation, Function, Header, POLYNOMIAL, relative};
use crate::real::{Real, pi, real};

/// 2^-38.2, in units of 2^-53. A result has at most two such errors, and
/// builtins/gen/math/rounded/rounding_test.h allows it 2^-37.
const BUDGET: f64 = 28_000.0;
/// The most that `pow` magnifies the error of its logarithm in a finite float: 128 ln(2).
const POWER_GAIN: f64 = 89.0;

fn series<'a>(
    name: &'a str,
    formula: &'a str,
    interval: (f64, f64),
    function: &'a Function<'a>,
) -> Approximation<'a> {
    let (interval, budget) = ([interval; 2], [0.0, BUDGET]);
    Approximation { name, formula, interval, budget, function, ..POLYNOMIAL }
}

/// f(x) / x at z = x^2.
fn over_argument(z: &Real, f: fn(&Real) -> Real) -> (Real, Real) {
    relative(f(&z.sqrt()) / z.sqrt())
}

/// All of them.
pub fn quick(header: &mut Header) {
    let exp2: &Function = &|r, _| exponential(r, r.exp2());
    header.fit(series("quick_exp2_series", "(2^r - 1) / r", (-0.5001, 0.5001), exp2));
    let step = (-0.0313, 0.0313);
    header.fit(series("quick_tabled_series", "The same between a table's entries", step, exp2));

    let log2: &Function = &|z, _| over_argument(z, |s| ((s + 1.0) / (real(1.0) - s)).log2());
    let formula = "log2((1 + s) / (1 - s)) / s in z = s^2";
    let log2 = series("quick_log2_series", formula, (0.0, 0.02944), log2);
    // It is alone in its results.
    header.fit(Approximation { budget: [0.0, 2.0 * BUDGET], ..log2 });
    let (name, budget) = ("quick_pow_series", [0.0, BUDGET / POWER_GAIN]);
    header.fit(Approximation { name, formula: "The same under a power", budget, ..log2 });

    let sin: &Function = &|z, _| over_argument(z, Real::sin);
    header.fit(series("quick_sin_series", "sin(r) / r in z = r^2", (0.0, 2.468), sin));
    let sinpi: &Function = &|z, _| over_argument(z, |r| (r * pi()).sin());
    header.fit(series("quick_sinpi_series", "sin(pi r) / r in z = r^2", (0.0, 0.25), sinpi));
    let asin: &Function = &|z, _| over_argument(z, Real::asin);
    header.fit(series("quick_asin_series", "asin(t) / t in z = t^2", (0.0, 0.25), asin));

    let mut ratio = |name, formula, end, function: &Function| {
        header.fit(Approximation { rational: true, ..series(name, formula, (0.0, end), function) });
    };
    ratio("quick_tan", "tan(r) / r in z = r^2", 0.62, &|z, _| over_argument(z, Real::tan));
    ratio("quick_atan", "atan(t) / t in z = t^2", 1.0, &|z, _| over_argument(z, Real::atan));
    ratio("quick_wide_atan", "atan(x) / x", f64::INFINITY, &|x, _| relative(x.atan() / x));
    ratio("quick_tanh", "tanh(x) / x in z = x^2", 82.2, &|z, _| over_argument(z, Real::tanh));
    ratio("quick_erf", "erf(x) / x in z = x^2", 15.51, &|z, _| over_argument(z, Real::erf));
    ratio("quick_erfc", "erfc(x) e^(x^2)", 9.0, &|x, _| relative(x.erfc() * x.square().exp()));
}
