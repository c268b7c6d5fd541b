//! Input values: special ones, the neighbourhoods of thresholds, and seeded random ones.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG10_2, SQRT_2};

use fastrand::Rng;

use crate::types::{Scalar, Value, scale};

/// The values that each argument takes against every special value of the others. The first
/// ones matter most.
pub fn special(scalar: Scalar) -> Vec<Value> {
    if !scalar.is_float() {
        let (least, greatest) = scalar.range();
        let (bits, root) = (i128::from(scalar.bits()), 1i128 << (scalar.bits() / 2));
        let values = [0, 1, -1, least, greatest, 2, -2, least + 1, greatest - 1, greatest / 2 + 1];
        let more = [3, -3, 4, 5, bits - 1, bits, bits + 1, root, -root, root - 1, greatest / 2];
        return values.into_iter().chain(more).map(|value| scalar.of_int(value)).collect();
    }
    let of = |x: f64| scalar.of_float(x);
    let (infinity, least, one) = (of(f64::INFINITY), of(scalar.min_normal()), of(1.0));
    let whole = of(scale(1.0, scalar.precision()));
    let magnitudes = [
        [of(0.0), one, infinity, of(f64::NAN), scalar.of_bits(1), infinity.step(-1), least],
        [of(0.5), of(2.0), of(3.0), of(1.5), of(2.5), one.step(-1), one.step(1)],
        [least.step(-1), whole, whole.step(-1), infinity.step(1), of(10.0), of(0.1), of(4.0)],
    ];
    both_signs(magnitudes.into_iter().flatten())
}

fn both_signs(magnitudes: impl Iterator<Item = Value>) -> Vec<Value> {
    magnitudes.flat_map(|value| [value.with_sign(false), value.with_sign(true)]).collect()
}

/// The values at and beside each point where a function may change method, overflow or round
/// another way: those that follow from the formats, and `points`.
pub fn thresholds(scalar: Scalar, points: &[f64]) -> Vec<Value> {
    let around = |value: Value| (-1..=1).map(move |steps| value.step(steps));
    if !scalar.is_float() {
        let powers = (0..scalar.bits()).flat_map(|bit| [1i128 << bit, -1 << bit]);
        return powers.flat_map(|power| around(scalar.of_int(power))).collect();
    }
    let mut all = points.to_vec();
    for format in [Scalar::Half, Scalar::Float, Scalar::Double] {
        let (top, digits) = (format.max_exponent(), format.precision());
        for edge in [top + 2, top + 1, top, top - 1, top + digits - 2, top + digits - 1, digits] {
            let exponent = f64::from(edge);
            all.extend([exponent, exponent * LN_2, exponent * LN_2 / 2.0, exponent * LOG10_2]);
            all.extend([edge, -edge, edge / 2, -edge / 2].map(|power| scale(1.0, power)));
            all.push((exponent * LN_2).sqrt());
        }
        all.push(scale(2.0 - scale(1.0, -digits), top));
    }
    all.extend((-30..=64).map(|power| scale(1.0, power)));
    all.extend([7, 8, 15, 16, 31, 32].map(|bits| scale(1.0, bits) - 0.5));
    all.extend((1..=32).map(|eighths| f64::from(eighths) / 8.0));
    all.extend((1..=8).map(|eighths| f64::from(eighths) * FRAC_PI_4));
    all.extend([SQRT_2, SQRT_2 / 2.0, SQRT_2 - 1.0, LN_2, LN_2 / 2.0]);
    let mut values = both_signs(all.into_iter().flat_map(|point| around(scalar.of_float(point))));
    values.sort_by_key(|value| value.bits);
    values.dedup();
    values
}

/// A number spread evenly over an interval.
pub fn uniform(rng: &mut Rng, (low, high): (f64, f64)) -> f64 {
    // The second draw fills the low bits of results near zero.
    (low + (high - low) * rng.f64()) * (1.0 - scale(rng.f64(), -30))
}

/// A number of either sign whose exponent is spread evenly over `low..=high`.
pub fn spread(rng: &mut Rng, low: i32, high: i32) -> f64 {
    let magnitude = scale(1.0 + rng.f64(), rng.i32(low..=high));
    if rng.bool() { -magnitude } else { magnitude }
}

/// A random value. A share of the floating-point ones lies in `interval`.
pub fn random(rng: &mut Rng, scalar: Scalar, interval: (f64, f64)) -> Value {
    let any = scalar.of_bits(rng.u64(..));
    // Clearing low bits makes exact results and ties, and a step from there makes near ties.
    let near_tie = |rng: &mut Rng, value: Value, digits: u32| {
        scalar.of_bits(value.bits & u64::MAX << rng.u32(..digits)).step(rng.i64(-1..=1))
    };
    if !scalar.is_float() {
        let short = scalar.of_int(any.int() >> rng.u32(..scalar.bits()));
        return match rng.u8(..8) {
            0..=2 => any,
            3 | 4 => short,
            5 => near_tie(rng, any, scalar.bits()),
            6 => near_tie(rng, short, scalar.bits()),
            _ => scalar.of_int(rng.i128(-40..=40)),
        };
    }
    let digits = scalar.precision();
    let beside = |rng: &mut Rng, x: f64| scalar.of_float(x).step(rng.i64(-2..=2));
    match rng.u8(..16) {
        0..=2 => any,
        3..=7 => scalar.of_float(uniform(rng, interval)),
        8 | 9 => scalar.of_float(spread(rng, -digits / 2, 8)),
        10 => scalar.of_float(spread(rng, -digits - 4, scalar.max_exponent().min(66))),
        11 => scalar.of_float((1.0 + spread(rng, -digits, -2)).copysign(any.float())),
        12 => {
            let period = if rng.bool() { 0.5 } else { FRAC_PI_2 };
            let top = if rng.bool() { 8 } else { digits + 1 };
            let multiple = spread(rng, 0, top).round() * period;
            beside(rng, multiple)
        }
        13 | 14 => {
            let (low, high) = if rng.u8(..4) == 0 { (-152, 129) } else { (-26, 17) };
            let value = scalar.of_float(spread(rng, low, high));
            near_tie(rng, value, digits as u32)
        }
        _ => {
            let subnormal = (any.bits % (4 << digits)) >> rng.i32(0..digits);
            scalar.of_bits(subnormal).with_sign(any.top_bit())
        }
    }
}
