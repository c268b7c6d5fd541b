//! The error and gamma functions.

use crate::elementary::{TIMES_EXPONENT, exponential};
use crate::header::{
    Approximation, Function, HIGH_AND_LOW, Header, LIFT, POLYNOMIAL, RATIONAL, Split, literals,
    relative,
};
use crate::pieces::{Layout, SaturatingCurve};
use crate::real::{Real, euler, ln2, pi, real};
use rug::float::Round;

/// erf.
pub fn erf(header: &mut Header) {
    header.fit(Approximation {
        name: "erf_ratio",
        formula: "erf(x) / x in z = x^2",
        interval: [(0.0, 15.0), (0.0, 34.5)],
        budget: [6.0; 2],
        function: &|z, _| relative(z.sqrt().erf() / z.sqrt()),
        ..RATIONAL
    });
    let knee = 1.0625;
    header.constant("ERF_KNEE", "Where float's next two fits meet", real(knee));
    header.fit(Approximation {
        name: "erf_series",
        formula: "erf(x) / x - 1 in z = x^2",
        interval: [(0.0, knee * knee); 2],
        budget: [0.25, 0.0],
        function: &|z, _| (z.sqrt().erf() / z.sqrt() - 1.0, z.sqrt().erf() / z.sqrt()),
        ..POLYNOMIAL
    });
    let exponent = Approximation {
        name: "erf_exponent",
        formula: "log2(erfc(x)) in t = x - ERF_KNEE",
        interval: [(0.0, 4.0 - knee), (0.0, 5.9375)],
        budget: [0.25, 0.0],
        function: &|t, _| ((t + knee).erfc().log2(), ((t + knee).erfc() * ln2()).recip()),
        ..POLYNOMIAL
    };
    header.fit(Approximation {
        formula: "-ln(erfc(x)) / x - 1",
        budget: [0.0, 0.4],
        function: &|x, _| (-&x.erfc().ln() / x - 1.0, x.erf() / x.erfc() / x),
        ..exponent
    });
    header.fit(Approximation {
        name: "erf_exponent_rest",
        formula: "The same less 5x/8",
        budget: [0.0, 0.2],
        function: &|x, _| (-&x.erfc().ln() / x - 1.0 - x * 0.625, x.erf() / x.erfc() / x),
        ..exponent
    });
    header.fit(exponent);
    header.pieces(&SaturatingCurve {
        name: "erf",
        end: [3.98, 6.0],
        budget: [0.25; 2],
        layouts: &Layout::ALL,
        function: Real::erf,
    });
}

/// erfc.
pub fn erfc(header: &mut Header) {
    let offset = -&pi().sqrt().ln();
    header.parts("ERFC_OFFSET", "-ln(sqrt(pi)), with a short first part", offset, TIMES_EXPONENT);
    header.fit(Approximation {
        name: "erfc_bend",
        formula: "R(x) in erfc(x) = e^(-x^2) / sqrt(pi) * u / (x u + 11/16 + R(x)), where u = x + 5/4",
        interval: [(0.0, 10.25), (0.0, 27.5)],
        budget: [0.1, 0.15],
        function: &|x, _| {
            let u = x + 1.25;
            let below = &u / (x.erfc() * x.square().exp() * pi().sqrt());
            (&below - x * u - 0.6875, below)
        },
        ..RATIONAL
    });
    let scaled_erfc = |x: &Real| x.erfc() * real(64.0).exp2();
    let erfc_ratio = |formula, budget, function| Approximation {
        name: "erfc_ratio",
        formula,
        interval: [(0.0, 10.25), (0.0, 27.5)],
        budget,
        pin: Some((0.0, [0.0; 2])),
        function,
        ..RATIONAL
    };
    let short_ln2 = ln2().rounded(TIMES_EXPONENT.bits[0], TIMES_EXPONENT.direction);
    let in_float: &Function = &|x, _| relative(scaled_erfc(x) * (x.square() / &short_ln2).exp2());
    header.fit(erfc_ratio("2^64 erfc(x) 2^(x^2 / LN_2_1)", [4.0, 0.0], in_float));
    let in_double: &Function = &|x, _| relative(scaled_erfc(x) * x.square().exp());
    header.fit(erfc_ratio("2^64 erfc(x) e^(x^2)", [0.0, 4.0], in_double));
    header.fit(Approximation {
        name: "erfc_power",
        formula: "2^-64 (2^(r / LN_2_1) - 1) / r",
        interval: [(-0.347, 0.347); 2],
        budget: [1.6, 0.0],
        function: &|r, _| {
            let (value, unit) = exponential(r, (r / &short_ln2).exp2());
            (value / LIFT / LIFT, unit / LIFT / LIFT)
        },
        ..POLYNOMIAL
    });
}

/// What Stirling's formula leaves of ln(gamma(x)).
fn stirling_rest(x: &Real) -> Real {
    x.ln_gamma() - (x - 0.5) * x.ln() + x - (pi() * 2.0).sqrt().ln()
}

/// tgamma and lgamma.
pub fn gamma(header: &mut Header) {
    let root_two_pi = (pi() * 2.0).sqrt();
    let short = Split { count: 2, bits: [16, 40], direction: Round::Nearest };
    header.parts("SHORT_LOG2_E", "log2(e), with a short first part", ln2().recip(), short);
    header.constant("GAMMA_OFFSET", "log2(sqrt(2 pi) e^-1.5)", (root_two_pi.ln() - 1.5) / ln2());
    header.fit(Approximation {
        name: "stirling_ratio",
        formula: "gamma(t) / (sqrt(2 pi) t^(t - 1/2) e^-t) - 1 in x = t - 1",
        interval: [(0.0, 45.0), (0.0, 186.0)],
        budget: [2.0; 2],
        function: &|x, _| (stirling_rest(&(x + 1.0)).exp_m1(), real(1.0)),
        ..RATIONAL
    });

    let at_one = || euler().recip();
    header.constant("LGAMMA_DIVISOR_AT_1", "1 / Euler's constant", at_one());
    header.fit(Approximation {
        name: "lgamma_ratio",
        formula: "(D - LGAMMA_DIVISOR_AT_1) / u - 1/2, where lgamma(1 + u) = u (u - 1) / D",
        interval: [(-0.5, 7.0); 2],
        budget: [1.0, 0.4],
        function: &|u, _| {
            let divisor = u * (u - 1.0) / (u + 1.0).ln_gamma();
            ((&divisor - at_one()) / u - 0.5, divisor / u)
        },
        ..RATIONAL
    });
    header.constant("LGAMMA_OFFSET", "ln(sqrt(2 pi)) - 1/2", root_two_pi.ln() - 0.5);
    header.fit(Approximation {
        name: "stirling_series",
        formula: "x (lgamma(x) - (x - 1/2) (ln(x) - 1) - LGAMMA_OFFSET) in z = 1 / x^2",
        interval: [(0.0, 0.015625); 2],
        budget: [0.5; 2],
        function: &|z, _| {
            let x = z.sqrt().recip();
            (stirling_rest(&x) * &x, x.ln_gamma() * &x)
        },
        ..POLYNOMIAL
    });
    precise_gamma(header);
    stirling_terms(header);
}

/// B(2k) / (2k (2k - 1)), which is -2 (2k - 2)! zeta(2k) / (-4 pi^2)^k.
fn stirling_terms(header: &mut Header) {
    let mut words = Vec::new();
    let mut factor = (pi() * 2.0).square().recip() * 2.0;
    for k in (1..=10).map(f64::from) {
        let term = &factor * real(2.0 * k).zeta();
        let high = term.rounded(53, Round::Nearest);
        let low = (term - &high).rounded(53, Round::Nearest);
        words.extend([high, low]);
        factor = factor * (-2.0 * k * (2.0 * k - 1.0)) / (pi() * 2.0).square();
    }
    header.0 += "\n// The terms of Stirling's series, B(2k) / (2k (2k - 1)) from k = 1 on, in two words each\n";
    let array = literals(&words, "double");
    header.for_type("double", &format!("static constant double stirling_terms[] = {array};\n"));
}

fn precise_gamma(header: &mut Header) {
    let offset = (pi() * 2.0).sqrt().ln() - 0.5;
    header.parts("LGAMMA_OFFSET", "LGAMMA_OFFSET, in two words", offset, HIGH_AND_LOW);
    header.fit(Approximation {
        name: "stirling_tail",
        formula: "(x (lgamma(x) - (x - 1/2) (ln(x) - 1) - LGAMMA_OFFSET) - 1/12) / z in z = 1 / x^2",
        interval: [(0.0, 0.25); 2],
        budget: [0.03; 2],
        function: &|z, _| {
            let x = z.sqrt().recip();
            ((stirling_rest(&x) * &x - real(12.0).recip()) / z, x / z)
        },
        ..RATIONAL
    });
    header.fit(Approximation {
        name: "precise_lgamma_ratio",
        formula: "D - 7/4 - 5u/8, where lgamma(1 + u) = u (u - 1) / D",
        interval: [(-0.25, 2.0); 2],
        budget: [0.05; 2],
        function: &|u, _| {
            let divisor = u * (u - 1.0) / (u + 1.0).ln_gamma();
            (&divisor - 1.75 - u * 0.625, divisor)
        },
        ..RATIONAL
    });
    header.fit(Approximation {
        name: "sinc_series",
        formula: "(sin(pi r) / (pi r (1 - z)) - 1 + 5z/8) / z in z = r^2",
        interval: [(0.0, 0.25); 2],
        budget: [0.03; 2],
        function: &|z, _| {
            let angle = z.sqrt() * pi();
            let ratio = angle.sin() / angle / (real(1.0) - z);
            ((&ratio - 1.0 + z * 0.625) / z, ratio / z)
        },
        ..POLYNOMIAL
    });
}
