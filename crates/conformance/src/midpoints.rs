//! Float arguments whose results lie on or very near the midpoint of two floats. They decide whether a function
//! is correctly rounded, and random arguments all but never reach the code that serves them.

use fastrand::Rng;
use rug::Float;
use rug::ops::Pow;

use crate::inputs::{spread, uniform};
use crate::table::Row;
use crate::types::{Scalar, Value, scale};

/// Enough to place an argument that is nearest to a midpoint.
const PRECISION: u32 = 128;
/// The consecutive floats that one start of the search tries.
const STRETCH: u32 = 1 << 14;

type Pair = (f64, f64);

/// The cases of a function whose arguments have these types. Their number grows with `effort`.
pub fn cases(row: &Row, types: &[Scalar], effort: usize) -> Vec<Vec<Value>> {
    let rng = &mut Rng::with_seed(3);
    let mut repeat = |count: usize, make: &dyn Fn(&mut Rng) -> Pair| -> Vec<Pair> {
        (0..count * effort).map(|_| make(rng)).collect()
    };
    let scalar = types[0];
    let pairs = match row.function.as_str() {
        "pow" | "powr" | "pown" => {
            [exact_powers(scalar), repeat(96, &|rng| power_near_1(rng, types[1]))].concat()
        }
        "rootn" => repeat(96, &root_near_1),
        "hypot" => {
            [repeat(48, &|rng| right_triangle(rng, scalar)), repeat(48, &thin_triangle)].concat()
        }
        "atan2" => {
            [repeat(24, &|rng| tiny_slope(rng, scalar)), repeat(96, &|rng| slope(rng, Float::tan))]
                .concat()
        }
        "atan2pi" => repeat(96, &|rng| slope(rng, Float::tan_pi)),
        _ if types == [Scalar::Float] => return searched(row, effort),
        _ => Vec::new(),
    };
    pairs.into_iter().map(|(x, y)| vec![scalar.of_float(x), types[1].of_number(y)]).collect()
}

/// Those of some 2 million floats whose results are within 2^-17 ulp of a midpoint.
fn searched(row: &Row, effort: usize) -> Vec<Vec<Value>> {
    let mut rng = Rng::with_seed(3);
    let oracles = float_screen::oracles(&row.function).unwrap_or_default();
    let mut found = Vec::new();
    for function in oracles.iter().filter_map(|oracle| oracle.function()) {
        for start in 0..128 * effort {
            let x = if start % 4 == 0 {
                spread(&mut rng, -20, 100)
            } else {
                uniform(&mut rng, row.interval)
            };
            let first = (x as f32).to_bits();
            let is_near = |bits: &u32| {
                let y = function(f32::from_bits(*bits).into());
                float_screen::is_undecided(y, y.abs() * scale(1.0, -41))
            };
            let near = (first..first + STRETCH).filter(is_near).take(4);
            found.extend(near.map(|bits| vec![Scalar::Float.of_bits(bits.into())]));
        }
    }
    found
}

/// The midpoint above the float nearest `x`, which is positive.
fn midpoint_above(x: f64) -> Float {
    let below = x as f32;
    Float::with_val(PRECISION, (f64::from(below) + f64::from(below.next_up())) / 2.0)
}

/// Powers of whole numbers and their roots that have one digit too many, or are half the least subnormal.
fn exact_powers(scalar: Scalar) -> Vec<Pair> {
    let digits = scalar.precision();
    let least = f64::from(scalar.max_exponent() + digits - 1);
    let mut pairs = vec![
        (2.0, -least),
        (0.5, least),
        (-2.0, -least),
        (16.0, -least / 4.0),
        (32.0, -least / 5.0),
    ];
    for exponent in (2..16).map(f64::from) {
        let first = scale(1.0, digits).powf(exponent.recip()) as u32 | 1;
        for base in (first..first + 8).step_by(2).map(f64::from) {
            pairs.extend([(base, exponent), (-base / 64.0, exponent)]);
            pairs.extend([2.0, 4.0, 8.0].map(|degree| (base.powf(degree), exponent / degree)));
        }
        // Odd multiples of half the least subnormal.
        pairs.extend(
            [3.0, 5.0, 7.0].map(|odd| (odd * (-least / exponent).round().exp2(), exponent)),
        );
    }
    pairs
}

/// The rounded exponent that takes a base to a midpoint near 1, where its own rounding hardly counts.
fn power_near_1(rng: &mut Rng, exponents: Scalar) -> Pair {
    if !exponents.is_float() {
        // (1 - e)^-n = 1 + n e + ..., and above 1 the floats are twice as far apart as below it.
        let (step, n) = (f64::from(rng.i32(1..8)) * scale(1.0, -24), f64::from(rng.i32(1..16)));
        return (1.0 - step, -n);
    }
    let midpoint = midpoint_above(1.0 + spread(rng, -24, -12));
    let base = f64::from(spread(rng, -100, 100).abs() as f32);
    (base, (midpoint.ln() / Float::with_val(PRECISION, base).ln()).to_f64())
}

/// The rounded power of a midpoint near 1, whose root misses it by only 2^-24 / n.
fn root_near_1(rng: &mut Rng) -> Pair {
    let midpoint = midpoint_above(1.0 + spread(rng, -24, -18));
    let reach = 80.0 / midpoint.clone().ln().to_f64().abs();
    let degree = uniform(rng, (-reach, reach)) as i32;
    (midpoint.pow(degree).to_f64(), degree.into())
}

/// Sides from Euclid's formula, whose hypotenuse is odd and has one digit too many.
fn right_triangle(rng: &mut Rng, scalar: Scalar) -> Pair {
    let limit = 1_u64 << scalar.precision();
    loop {
        let (m, n) = (rng.u64(1..=(2 * limit).isqrt()), rng.u64(1..=limit.isqrt()));
        let (odd, even) = ((m * m).abs_diff(n * n), 2 * m * n);
        if odd % 2 == 1 && odd < limit && (limit..2 * limit).contains(&(m * m + n * n)) {
            let unit = scale(1.0, rng.i32(-scalar.max_exponent() / 2..0));
            return (odd as f64 * unit, even as f64 * unit);
        }
    }
}

/// A side, and the rounded one that makes the hypotenuse the next midpoint.
fn thin_triangle(rng: &mut Rng) -> Pair {
    let side = f64::from(spread(rng, -100, 100).abs() as f32);
    (side, (midpoint_above(side).square() - side * side).sqrt().to_f64())
}

/// A slope that is the midpoint of two subnormals. Its angle is just below it.
fn tiny_slope(rng: &mut Rng, scalar: Scalar) -> Pair {
    let odd = f64::from(rng.u32(..64) | 1);
    let least = scalar.of_bits(1).float();
    (odd * least * 1024.0, 2048.0)
}

/// The best fraction of two floats for the tangent of a midpoint, from its continued fraction.
fn slope(rng: &mut Rng, tangent: fn(Float) -> Float) -> Pair {
    let exact = tangent(midpoint_above(uniform(rng, (0.001, 0.999))));
    let exponent = exact.get_exp().unwrap_or(0);
    let sign = if exact.is_sign_negative() { -1.0 } else { 1.0 };
    let mut rest = (exact >> exponent).abs();
    let (mut earlier, mut best) = ((0.0, 1.0), (1.0, 0.0));
    loop {
        let whole = rest.clone().floor().to_f64();
        let next = (whole * best.0 + earlier.0, whole * best.1 + earlier.1);
        if next.1 >= scale(1.0, 24) {
            return (scale(best.0, exponent), sign * best.1);
        }
        (earlier, best) = (best, next);
        rest = rest.fract().recip();
    }
}
