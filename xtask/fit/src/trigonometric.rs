//! The circular functions and their inverses.

use crate::elementary::odd_series;
use crate::header::{
    Approximation, HIGH_AND_LOW, Header, LIFT, POLYNOMIAL, RATIONAL, Split, TYPES, literal,
};
use crate::real::{Real, pi, real};
use rug::Float;
use rug::float::{Constant, Round};
use std::f64::consts::FRAC_PI_2;

/// sin, cos, tan and their forms in half turns.
pub fn sin(header: &mut Header) {
    header.constant("INVERSE_PI", "1 / pi", pi().recip());
    header.parts("INVERSE_PI", "1 / pi", pi().recip(), HIGH_AND_LOW);
    header.parts("PI", "pi", pi(), HIGH_AND_LOW);
    let fused = Split { count: 3, direction: Round::Down, ..HIGH_AND_LOW };
    header.parts("FUSED_PI", "pi, in positive parts so that -0 survives", pi(), fused);
    let short = Split { count: 4, bits: [13, 30], direction: Round::Down };
    header.parts("SHORT_PI", "The same in parts whose small multiples are exact", pi(), short);
    header.fit(Approximation {
        name: "sin_series",
        formula: "(sin(r) - r) / r^3 in z = r^2; low at pi/2, so that rounding cannot lift it over 1",
        interval: [(0.0, 2.5); 2],
        budget: [1.5; 2],
        pin: Some((FRAC_PI_2 * FRAC_PI_2, [-0.3, -0.7])),
        function: &|z, _| odd_series(z, Real::sin),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "sinpi_series",
        formula: "(sin(pi r) / r - 2) / (z - 1/4) in z = r^2",
        interval: [(0.0, 0.25); 2],
        budget: [1.5; 2],
        function: &|z, _| {
            let ratio = (z.sqrt() * pi()).sin() / z.sqrt();
            ((&ratio - 2.0) / (z - 0.25), ratio / (z - 0.25))
        },
        ..POLYNOMIAL
    });
    precise_circular(header);
    let tan = Approximation {
        name: "tan_ratio",
        formula: "(tan(r) - r) / r^3 in z = r^2",
        interval: [(0.0, 0.635); 2],
        budget: [0.6; 2],
        function: &|z, _| odd_series(z, Real::tan),
        ..RATIONAL
    };
    header.fit(Approximation { name: "tan_series", budget: [0.5, 0.0], rational: false, ..tan });
    header.fit(tan);
    inverse_pi_table(header, "float", "uint", 32, 24, 127);
    inverse_pi_table(header, "double", "ulong", 64, 53, 1023);
}

/// The largest r^2 after a reduction by pi / 2, with room for a quotient that is not quite the nearest.
const LARGEST_R2: f64 = 0.635;

fn precise_circular(header: &mut Header) {
    header.0 += "\n// pi / 2 in parts whose small multiples are exact, as is an angle less the first two.\n";
    for ((ty, digits), places) in TYPES.into_iter().zip([[12, 24, 39], [25, 53, 83]]) {
        let mut rest = pi() / 2.0;
        for number in 1..=4 {
            let part = match places.get(number - 1) {
                Some(&places) => rest.rounded_at(places),
                None => rest.rounded(digits, Round::Nearest),
            };
            header.0 += &format!("#define HALF_PI_{number}_{ty} {}\n", literal(&part, ty));
            rest = rest - part;
        }
    }
    let octant = Approximation { interval: [(0.0, LARGEST_R2); 2], budget: [0.1; 2], ..POLYNOMIAL };
    header.fit(Approximation {
        name: "octant_sin_series",
        formula: "(sin(r) - r) / r^3 in z = r^2",
        function: &|z, _| odd_series(z, Real::sin),
        ..octant
    });
    header.fit(Approximation {
        name: "octant_cos_series",
        formula: "(cos(r) - 1 + z / 2) / z^2 in z = r^2",
        function: &|z, _| ((z.sqrt().cos() - 1.0 + z / 2.0) / z.square(), z.square().recip()),
        ..octant
    });
    header.fit(Approximation {
        name: "cotangent_series",
        formula: "(r cot(r) - 1) / z in z = r^2",
        function: &|z, _| ((z.sqrt() / z.sqrt().tan() - 1.0) / z, z.recip()),
        ..octant
    });
    header.fit(Approximation {
        name: "cotpi_series",
        formula: "LIFT (r cot(pi r) - 1 / pi) / z in z = r^2",
        interval: [(0.0, 0.0625); 2],
        function: &|z, _| {
            let value = z.sqrt() / (z.sqrt() * pi()).tan();
            ((&value - pi().recip()) / z * LIFT, value / z * LIFT)
        },
        ..octant
    });
    header.fit(Approximation {
        name: "precise_sinpi_series",
        formula: "LIFT (sin(pi r) / 4r - (3/4 - z)) in z = r^2",
        interval: [(0.0, 0.25); 2],
        budget: [0.2; 2],
        function: &|z, _| {
            let ratio = (z.sqrt() * pi()).sin() / z.sqrt() / 4.0;
            ((&ratio - 0.75 + z) * LIFT, ratio * LIFT)
        },
        ..POLYNOMIAL
    });
}

/// Row i serves the numbers M * 2^e, M whole, with exponent fields from 8 (i + first) on. It holds
/// three words of 2^e / pi modulo 2, with one bit before the point.
fn inverse_pi_table(header: &mut Header, ty: &str, word: &str, bits: i32, digits: i32, bias: i32) {
    let first = (bias + 1) / 8;
    let inverse_pi = Float::with_val(1500, Constant::Pi).recip();
    let mut rows = String::new();
    for row in first..=2 * first {
        let mut rest = (inverse_pi.clone() << (8 * row - bias - (digits - 1) - 1)).fract();
        let mut next_word = || {
            rest <<= bits;
            let whole = rest.to_integer_round(Round::Down).expect("finite").0;
            rest.fract_mut();
            format!(" 0x{whole:0width$x},", width = bits as usize / 4)
        };
        rows += &format!(" {}{}{}\n", next_word(), next_word(), next_word());
    }
    let note = "// 2^e / pi modulo 2, for every eighth exponent e from that of the number 2 on.";
    header.0 += "\n";
    header.for_type(
        ty,
        &format!("{note}\nstatic constant {word} inverse_pi_bits_{ty}[] = {{\n{rows}}};\n"),
    );
}

/// asin, acos, atan and atan2.
pub fn asin(header: &mut Header) {
    header.constant("PI", "pi", pi());
    let short = Split { bits: [22, 51], ..HIGH_AND_LOW };
    header.parts("QUARTER_PI", "pi / 4; three times the first part is exact", pi() / 4.0, short);
    header.constant("TAN_PI_8", "tan(pi / 8)", real(2.0).sqrt() - 1.0);
    header.fit(Approximation {
        name: "asin_series",
        formula: "(asin(s) - s) / s^3 in z = s^2",
        interval: [(0.0, 0.25); 2],
        budget: [0.6; 2],
        function: &|z, _| odd_series(z, Real::asin),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "atan_series",
        formula: "(atan(t) - t) / t^3 in z = t^2",
        interval: [(0.0, 1.0), (0.0, 0.1716)],
        budget: [2.0, 1.0],
        function: &|z, _| odd_series(z, Real::atan),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "wide_atan_series",
        formula: "The same",
        budget: [0.2, 0.0],
        function: &|z, _| odd_series(z, Real::atan),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "precise_atan_series",
        formula: "The same",
        interval: [(0.0, 0.25); 2],
        budget: [0.13; 2],
        function: &|z, _| odd_series(z, Real::atan),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: "lean_atan_series",
        formula: "The same",
        interval: [(0.0, 0.3165); 2],
        budget: [0.1; 2],
        function: &|z, _| odd_series(z, Real::atan),
        ..POLYNOMIAL
    });
}
