//! Exponentials, logarithms, powers and hyperbolic functions.

use crate::header::{Approximation, HIGH_AND_LOW, Header, POLYNOMIAL, RATIONAL, Split};
use crate::pieces::{Layout, SaturatingCurve};
use crate::real::{Real, ln2, real};
use rug::float::Round;

/// A product with any exponent of the type is exact. Both parts are positive, so that an infinite
/// exponent passes through.
pub const TIMES_EXPONENT: Split = Split { count: 2, bits: [16, 42], direction: Round::Down };
/// A little over ln(2) / 2.
pub const HALF_LN2: f64 = 0.3467;
/// The largest s^2 for s = (m - 1) / (m + 1) and m between sqrt(1/2) and sqrt(2).
const LARGEST_S2: f64 = 0.02944;

/// `(b^r - 1) / r`. Results below 1 have half the ulp of those above.
pub fn exponential(r: &Real, power: Real) -> (Real, Real) {
    let ulp = if r.approximate() < 0.0 { 1.0 } else { 2.0 };
    ((power - 1.0) / r, real(ulp) / r)
}

/// exp, exp2, exp10 and expm1.
pub fn exp(header: &mut Header) {
    let log2_10 = real(10.0).log2();
    header.constant("LOG2_E", "log2(e)", ln2().recip());
    header.constant("LOG2_10", "log2(10)", log2_10.clone());
    let upward = || Split { direction: Round::Down, ..HIGH_AND_LOW };
    header.parts("LOG2_E", "log2(e), in positive parts", ln2().recip(), upward());
    header.parts("LOG2_10", "log2(10), in positive parts", log2_10.clone(), upward());
    header.parts("LN_2", "ln(2); n times the first part is exact", ln2(), TIMES_EXPONENT);
    header.parts("LOG10_2", "log10(2), likewise", log2_10.recip(), TIMES_EXPONENT);
    let base = |name, formula, reach: f64, function| Approximation {
        name,
        formula,
        interval: [(-reach, reach); 2],
        budget: [1.6, 1.9],
        function,
        ..POLYNOMIAL
    };
    header.fit(base("exp_series", "(e^r - 1) / r", HALF_LN2, &|r, _| exponential(r, r.exp())));
    header.fit(base("exp2_series", "(2^r - 1) / r", 0.5001, &|r, _| exponential(r, r.exp2())));
    header.fit(Approximation {
        budget: [1.6, 1.0],
        ..base("exp10_series", "(10^r - 1) / r", 0.15056, &|r, _| exponential(r, r.exp10()))
    });
    for (name, formula, nats) in [
        ("exp_ratio", "tanh(r / 2) / r in z = r^2", real(1.0)),
        ("exp2_ratio", "tanh(r ln(2) / 2) / r in z = r^2", ln2()),
        ("exp10_ratio", "tanh(r ln(10) / 2) / r in z = r^2", real(10.0).ln()),
    ] {
        let reach = (HALF_LN2 / nats.approximate()).powi(2);
        header.fit(Approximation {
            name,
            formula,
            interval: [(0.0, (reach * 1e4).ceil() / 1e4); 2],
            budget: [0.0, 0.5],
            function: &|z, _| ((z.sqrt() * &nats / 2.0).tanh() / z.sqrt(), z.sqrt().recip() / 2.0),
            ..RATIONAL
        });
    }
    header.fit(Approximation {
        budget: [0.4; 2],
        ..base("expm1_series", "(e^r - 1 - r) / r^2", HALF_LN2, &|r, _| {
            ((r.exp_m1() - r) / r.square(), r.exp_m1() / r.square())
        })
    });
    header.parts("NATS_PER_BIT", "ln(2), and what its rounding leaves", ln2(), HIGH_AND_LOW);
    header.parts("NATS_PER_DIGIT", "ln(10), likewise", real(10.0).ln(), HIGH_AND_LOW);
    header.fit(Approximation {
        budget: [0.2; 2],
        ..base("precise_exp2_series", "(2^r - 1) / r", 0.5001, &|r, _| exponential(r, r.exp2()))
    });
    header.fit(Approximation {
        budget: [0.05; 2],
        ..base("exp_cubic_series", "(e^r - 1 - r - r^2 / 2) / r^3", HALF_LN2, &|r, _| {
            let cube = r.square() * r;
            ((r.exp_m1() - r - r.square() / 2.0) / &cube, r.exp_m1() / cube)
        })
    });
}

/// `2 atanh(s) / s` for `z = s^2`.
fn log_over_s(z: &Real) -> Real {
    z.sqrt().atanh() * 2.0 / z.sqrt()
}

/// `(ln(1 + f) - f + f^2 / 2) / f^3`.
pub fn past_quadratic_log(f: &Real) -> (Real, Real) {
    let (log, cube) = ((f + 1.0).ln(), f.square() * f);
    ((&log - f + f.square() / 2.0) / &cube, log / cube)
}

/// log, log2, log10 and log1p.
pub fn log(header: &mut Header) {
    header.constant("LN_2", "ln(2)", ln2());
    header.constant("LOG10_2", "log10(2)", real(10.0).log2().recip());
    header.parts("LOG10_E", "log10(e)", real(10.0).ln().recip(), HIGH_AND_LOW);
    header.fit(Approximation {
        name: "log_series",
        formula: "(ln(m) - 2s) / s^3 in z = s^2, where s = (m - 1) / (m + 1)",
        interval: [(0.0, LARGEST_S2); 2],
        budget: [0.0, 0.3],
        function: &|z, _| ((log_over_s(z) - 2.0) / z, log_over_s(z) / z),
        ..POLYNOMIAL
    });
    let tail = Approximation {
        name: "log_tail",
        formula: "(ln(1 + f) - f) / f^2",
        interval: [(-0.293, 0.4143); 2],
        budget: [0.6, 0.0],
        function: &|f, _| (((f + 1.0).ln() - f) / f.square(), (f + 1.0).ln() / f.square()),
        ..POLYNOMIAL
    };
    header.fit(Approximation { name: "precise_log_tail", budget: [0.15, 0.0], ..tail });
    let interval = [(-0.25, 0.5); 2];
    header.fit(Approximation { name: "log1p_tail", interval, budget: [0.1, 0.0], ..tail });
    header.fit(Approximation {
        name: "log2_tail",
        formula: "log2(1 + f) / f - LOG2_E",
        budget: [0.15, 0.0],
        function: &|f, round| ((f + 1.0).log2() / f - round(ln2().recip()), (f + 1.0).log2() / f),
        ..tail
    });
    header.fit(Approximation {
        name: "log_cubic_series",
        formula: "(ln(1 + f) - f + f^2 / 2) / f^3",
        budget: [0.15, 0.0],
        function: &|f, _| past_quadratic_log(f),
        ..tail
    });
    header.fit(tail);
}

/// The extended logarithm of pow and tgamma.
pub fn pow(header: &mut Header) {
    let (linear, cubic) = (|| real(2.0) / ln2(), || real(2.0) / ln2() / 3.0);
    header.constant("LOG2_LINEAR", "2 / ln(2)", linear());
    header.constant("LOG2_CUBIC", "2 / (3 ln(2))", cubic());
    header.fit(Approximation {
        name: "log2_rest",
        formula: "log2(m) / s - LOG2_LINEAR in z = s^2, where s = (m - 1) / (m + 1)",
        interval: [(0.0, LARGEST_S2); 2],
        budget: [0.03; 2],
        function: &|z, round| (log_over_s(z) / ln2() - round(linear()), linear()),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "log2_rest_after_cubic",
        formula: "The same less LOG2_CUBIC * z",
        interval: [(0.0, LARGEST_S2); 2],
        budget: [0.0, 0.004],
        function: &|z, round| {
            (log_over_s(z) / ln2() - round(linear()) - round(cubic()) * z, linear())
        },
        ..POLYNOMIAL
    });
    let twelfth = || real(12.0).recip();
    header.constant("TWELFTH", "1 / 12", twelfth());
    header.fit(Approximation {
        name: "log_past_cubic",
        formula: "(ln(m) - t) / t^3 - TWELFTH in z = t^2, where t = 2 (m - 1) / (m + 1)",
        interval: [(0.0, 4.0 * LARGEST_S2); 2],
        budget: [0.0006, 0.0001],
        function: &|z, round| {
            ((log_over_s(&(z / 4.0)) / 2.0 - 1.0) / z - round(twelfth()), z.recip())
        },
        ..POLYNOMIAL
    });
}

/// cbrt.
pub fn cbrt(header: &mut Header) {
    header.fit(Approximation {
        name: "inverse_cbrt_series",
        formula: "((1 - h)^(-1/3) - 1) / h",
        interval: [(-0.11, 0.11); 2],
        budget: [900.0, 8e9],
        function: &|h, _| (((real(1.0) - h).cbrt().recip() - 1.0) / h, h.recip()),
        ..POLYNOMIAL
    });
}

/// `(f(r) - r) / r^3` for an odd `f` and `z = r^2`.
pub fn odd_series(z: &Real, f: fn(&Real) -> Real) -> (Real, Real) {
    let ratio = f(&z.sqrt()) / z.sqrt();
    ((&ratio - 1.0) / z, ratio / z)
}

/// sinh, cosh and tanh.
pub fn hyperbolic(header: &mut Header) {
    header.constant("HALF_LN_2", "ln(2) / 2", ln2() / 2.0);
    let series = |name, formula, end: f64, budget, function| Approximation {
        name,
        formula,
        interval: [(0.0, end); 2],
        budget,
        function,
        ..POLYNOMIAL
    };
    let formula = "(sinh(r) - r) / r^3 in z = r^2";
    header.fit(series("sinh_series", formula, 0.1202, [0.1; 2], &|z, _| odd_series(z, Real::sinh)));
    let formula = "(cosh(r) - 1) / z in z = r^2";
    header.fit(series("cosh_series", formula, 0.1202, [0.3; 2], &|z, _| {
        ((z.sqrt().cosh() - 1.0) / z, z.recip())
    }));
    let formula = "(tanh(r) - r) / r^3 in z = r^2";
    header.fit(series("tanh_series", formula, 0.0301, [1.0; 2], &|z, _| odd_series(z, Real::tanh)));
    header.fit(series("precise_tanh_series", formula, 0.0337, [0.2; 2], &|z, _| {
        odd_series(z, Real::tanh)
    }));
    let widest =
        series("widest_tanh_series", formula, 1.0, [0.3, 0.0], &|z, _| odd_series(z, Real::tanh));
    header.fit(widest);
    let wide = [2.0, 0.0];
    header
        .fit(series("wide_tanh_series", formula, 0.3025, wide, &|z, _| odd_series(z, Real::tanh)));
    header.pieces(&SaturatingCurve {
        name: "tanh",
        end: [9.1, 0.0],
        budget: [0.25, 0.0],
        layouts: &[Layout::Wide],
        function: Real::tanh,
    });
}
