//! Arguments that are known to be hard for the usual methods, and that random ones would miss.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG10_2, SQRT_2};

use rug::Float;
use rug::float::Constant;

use crate::table::Row;
use crate::types::{Scalar, Value, scale};

/// The zeros of lgamma from -2 to -6. Those further down are within a few ulp of the poles.
const NEGATIVE_ZEROS_OF_LGAMMA: [f64; 8] = [
    -2.457_024_738_220_800_6,
    -2.747_682_646_727_412_6,
    -3.143_580_888_349_98,
    -3.955_294_284_858_598,
    -4.039_361_839_740_537,
    -4.991_544_640_560_048,
    -5.008_218_168_322_594,
    -5.998_607_480_080_875,
];

/// The hard cases of a function whose arguments have these types.
pub fn cases(row: &Row, types: &[Scalar]) -> Vec<Vec<Value>> {
    let scalar = types[0];
    if !row.follows_accuracy(scalar) {
        return Vec::new();
    }
    let pairs = match row.function.as_str() {
        "pow" | "pown" | "powr" => powers(scalar),
        "atan2" | "atan2pi" | "hypot" => sides(scalar),
        _ if types.len() > 1 => Vec::new(),
        function => {
            let points = points(function, scalar).into_iter().chain(interval_ends(scalar));
            return points.map(|x| vec![scalar.of_float(x)]).collect();
        }
    };
    pairs.into_iter().map(|(x, y)| vec![scalar.of_float(x), types[1].of_number(y)]).collect()
}

fn points(function: &str, scalar: Scalar) -> Vec<f64> {
    let edges = |per_binade: f64| {
        let edges = edge_exponents(scalar).into_iter();
        edges.flat_map(|exponent| neighbours(scalar, exponent * per_binade)).collect()
    };
    // An exponential's reduction changes its entry of a table at the odd multiples of half a step.
    let steps = |per_binade: f64| (-64..=64).map(move |step| f64::from(step) / 64.0 * per_binade);
    let exponential = |per_binade: f64| {
        let steps = steps(per_binade).flat_map(|x| neighbours(scalar, x));
        [edges(per_binade), steps.collect::<Vec<_>>()].concat()
    };
    match function {
        "sin" | "cos" | "tan" | "sincos" => near_right_angles(scalar),
        "exp" | "expm1" | "sinh" | "cosh" | "tanh" => exponential(LN_2),
        "exp2" => exponential(1.0),
        "exp10" => exponential(LOG10_2),
        // The reduced argument changes ends, and the result changes its binade.
        "log2" => {
            let factors = (-256..=256).map(|step| 1.0 + f64::from(step) * 3.1e-10);
            let near = factors.flat_map(|factor| [SQRT_2 * factor, FRAC_1_SQRT_2 * factor]);
            near.chain([f64::from_bits(0x3ff6_a09e_1e3e_70fb)]).collect()
        }
        // erfc(x) is about exp(-x^2) / (x sqrt(pi)), and that divisor takes 4 to 6 binades.
        "erfc" => {
            let edges = edge_exponents(scalar).into_iter().filter(|&exponent| exponent < 0.0);
            edges.flat_map(|edge| [4.0, 6.0].map(|less| ((-edge - less) * LN_2).sqrt())).collect()
        }
        "lgamma" | "lgamma_r" => {
            let centres =
                [2.0, -1.0, -2.0, -7.0, -12.0].into_iter().chain(NEGATIVE_ZEROS_OF_LGAMMA);
            centres.flat_map(|centre| approaching(scalar, centre, 3)).collect()
        }
        // The last results before overflow, and poles around which the results underflow.
        "tgamma" => {
            let centres = [35.040_096, 171.624_376_956_302_7, -1.0, -34.0, -41.0, -171.0, -183.0];
            centres.into_iter().flat_map(|centre| approaching(scalar, centre, 2)).collect()
        }
        _ => Vec::new(),
    }
}

/// A value, and the next ones on either side.
fn neighbours(scalar: Scalar, x: f64) -> [f64; 3] {
    [-1, 0, 1].map(|steps| scalar.of_float(x).step(steps).float())
}

/// Values on both sides of `centre`, each `stride` binades nearer than the one before.
fn approaching(scalar: Scalar, centre: f64, stride: usize) -> impl Iterator<Item = f64> {
    let distances = (0..scalar.precision() - 4).step_by(stride).map(|bit| 1_i64 << bit);
    let steps = distances.flat_map(|steps| [-steps, steps]).chain([0]);
    steps.map(move |steps| scalar.of_float(centre).step(steps).float())
}

/// Base-2 logarithms of results that nearly overflow, become subnormal or round to zero.
fn edge_exponents(scalar: Scalar) -> Vec<f64> {
    let top = f64::from(scalar.max_exponent() + 1);
    let (normal, least) = (3.0 - top, 4.0 - top - f64::from(scalar.precision()));
    let around =
        |edge: f64| [-2.0, -1.5, -1.0, -0.3, -1e-3, 0.0, 1e-3, 1.0].map(|step| edge + step);
    [top, normal - 1.0, least - 1.0].map(around).concat()
}

/// Where fits and tables hand over to each other: the 64ths up to 2, and both sides of 1 and -1.
fn interval_ends(scalar: Scalar) -> Vec<f64> {
    let ends = (1..=128).flat_map(|step| neighbours(scalar, f64::from(step) / 64.0));
    ends.chain(approaching(scalar, 1.0, 1)).chain(approaching(scalar, -1.0, 1)).collect()
}

/// The worst cases of argument reduction: in each binade the value that is nearest to a multiple of
/// pi / 2, and its double. Kahan's method finds it: its significand is the denominator of a convergent
/// of the continued fraction of ulp / (pi / 2).
fn near_right_angles(scalar: Scalar) -> Vec<f64> {
    let (digits, top) = (scalar.precision(), scalar.max_exponent());
    let per_radian = 2u32 / Float::with_val((top + 4 * digits) as u32, Constant::Pi);
    let worst = |unit: i32| {
        let mut rest = Float::with_val(4 * digits as u32, (per_radian.clone() << unit).fract());
        let (mut earlier, mut denominator) = (0.0, 1.0);
        loop {
            rest.recip_mut();
            let next = rest.clone().floor().to_f64() * denominator + earlier;
            if next >= scale(1.0, digits) {
                return scale(denominator, unit);
            }
            (earlier, denominator) = (denominator, next);
            rest.fract_mut();
        }
    };
    (1 - digits..=top + 1 - digits).map(worst).flat_map(|x| [x, -2.0 * x]).collect()
}

/// Bases near 1 and at the ends of a logarithm's reduced range, with exponents that take the power to
/// the edges of the type's range. There the logarithm's error is magnified most.
fn powers(scalar: Scalar) -> Vec<(f64, f64)> {
    let ends = [FRAC_1_SQRT_2, SQRT_2, 0.75, 1.5, 31.0 / 32.0, 33.0 / 32.0, 17.0 / 16.0];
    let ends = ends.into_iter().flat_map(|end| neighbours(scalar, end));
    let bases = approaching(scalar, 1.0, 2).chain(ends).filter(|&base| base != 1.0);
    let edges: Vec<_> = edge_exponents(scalar).into_iter().step_by(3).collect();
    bases.flat_map(|base| edges.iter().map(move |edge| (base, edge / base.log2()))).collect()
}

/// Sides whose squares or ratios overflow or underflow, and sides that differ by about the precision.
fn sides(scalar: Scalar) -> Vec<(f64, f64)> {
    let (digits, top) = (scalar.precision(), scalar.max_exponent());
    let exponents = [top, top / 2 + 1, top / 2, digits, digits / 2, 1, 0];
    let exponents = exponents.into_iter().flat_map(|exponent| [exponent, -exponent]);
    let exponents: Vec<_> = exponents.chain([-top - digits / 2, 4 - top - digits]).collect();
    let with = |&first: &i32| {
        exponents.iter().map(move |&second| (scale(SQRT_2, first), scale(-1.4, second)))
    };
    exponents.iter().flat_map(with).collect()
}
