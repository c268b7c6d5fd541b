//! The error and gamma functions.

use crate::header::{Approximation, Header, POLYNOMIAL, RATIONAL, Split, relative};
use crate::real::{Real, euler, ln2, pi, real};
use rug::float::Round;

/// erf and erfc.
pub fn erf(header: &mut Header) {
    header.fit(Approximation {
        name: "erf_ratio",
        formula: "erf(x) / x in z = x^2",
        interval: [(0.0, 15.0), (0.0, 34.5)],
        budget: [6.0; 2],
        function: &|z, _| relative(z.sqrt().erf() / z.sqrt()),
        ..RATIONAL
    });
    header.fit(Approximation {
        name: "erfc_ratio",
        formula: "2^64 erfc(x) e^(x^2)",
        interval: [(0.0, 10.25), (0.0, 27.5)],
        budget: [4.0; 2],
        pin: Some((0.0, [0.0; 2])),
        function: &|x, _| relative(x.erfc() * x.square().exp() * real(64.0).exp2()),
        ..RATIONAL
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
}
