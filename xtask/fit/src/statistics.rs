//! The scaled and inverse error functions, which only the vendors' names have.

use crate::header::{Approximation, HIGH_AND_LOW, Header, POLYNOMIAL, RATIONAL};
use crate::real::{Real, ln2, pi, real};

/// `erfinv(x) / x` for `w = -ln(1 - x^2)`, by Newton's method on `ln(erfc)`, which is concave.
fn inverse_erf_ratio(w: &Real) -> Real {
    let x = (real(1.0) - (-w).exp()).sqrt();
    let target = -w - (&x + 1.0).ln();
    let mut root = w.sqrt();
    for _ in 0..8 {
        let value = root.erfc();
        let slope = (-&root.square()).exp() * 2.0 / pi().sqrt() / &value;
        root = root + (value.ln() - &target) / slope;
    }
    root / x
}

/// erfcx, erfinv, erfcinv, ncdf and ncdfinv.
pub fn statistics(header: &mut Header) {
    header.parts("SQRT_HALF", "sqrt(1/2)", real(0.5).sqrt(), HIGH_AND_LOW);
    header.fit(Approximation {
        name: "erfcx_series",
        formula: "(x + 1/2) erfc(x) e^(x^2) - 1/2 in q = (x - 3) / (x + 3)",
        interval: [(-1.0, 1.0); 2],
        function: &|q, _| {
            // Far out the asymptotic series stands in, since erfc leaves MPFR's range.
            let x = (q + 1.0) * 3.0 / (real(1.0) - q);
            let z = x.square().recip();
            let scaled = match x.approximate() < 1e4 {
                true => x.erfc() * x.square().exp(),
                false => ((&z * 0.75 - 0.5) * &z + 1.0) / pi().sqrt() / &x,
            };
            let product = (x + 0.5) * scaled;
            (&product - 0.5, product)
        },
        ..POLYNOMIAL
    });
    let at_zero = || pi().sqrt() / 2.0;
    header.constant("ERFINV_SLOPE", "sqrt(pi) / 2", at_zero());
    header.fit(Approximation {
        name: "erfinv_series",
        formula: "erfinv(x) / x - 1 in w = log2(1 - x^2)",
        interval: [(-8.0, 0.0); 2],
        budget: [0.6, 0.0],
        function: &|w, _| {
            let ratio = inverse_erf_ratio(&(-w * ln2()));
            (&ratio - 1.0, ratio)
        },
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "erfinv_centre",
        formula: "(erfinv(x) / x - ERFINV_SLOPE) / w in w = -ln(1 - x^2)",
        interval: [(0.0, 6.25); 2],
        budget: [0.0, 1.0],
        function: &|w, _| {
            let ratio = inverse_erf_ratio(w);
            ((&ratio - at_zero()) / w, ratio / w)
        },
        ..RATIONAL
    });
    header.fit(Approximation {
        name: "erfinv_tail",
        formula: "erfinv(x) / x - sqrt(w) in t = sqrt(w) - 5/2",
        interval: [(-0.15, 7.7), (0.0, 24.8)],
        budget: [0.5, 1.0],
        function: &|t, _| {
            let root = t + 2.5;
            (inverse_erf_ratio(&root.square()) - &root, root)
        },
        ..RATIONAL
    });
}
