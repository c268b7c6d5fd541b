//! The math functions whose results are exact or correctly rounded.

use fastrand::Rng;
use rug::Float;

use super::math::alike;
use super::{Call, Row, Table};
use crate::expect::Expect;
use crate::inputs::spread;
use crate::types::{Scalar, Value};

pub(super) type Choice = fn(f64, f64) -> f64;

fn whole(function: fn(f64) -> f64) -> Row {
    Row::new(move |call| call.exactly(function(call.float(0)))).over(-300.0, 300.0)
}

/// fmax or fmin of the first two arguments. Either zero will do for zeros of both signs.
pub(super) fn extreme(call: &Call, function: Choice) -> Expect {
    let (x, y) = (call.float(0), call.float(1));
    if x == y {
        return Expect::Either(call.args[0].bits, call.args[1].bits);
    }
    call.exactly(function(x, y))
}

fn by_magnitude(call: &Call, function: Choice) -> Expect {
    let (x, y) = (call.float(0).abs(), call.float(1).abs());
    if x == y || x.is_nan() || y.is_nan() {
        return extreme(call, function);
    }
    call.args[usize::from(function(x, y) == y)].into()
}

/// OpenCL lets fmax and its kin treat a signalling NaN either way.
pub(super) fn quiet(args: &mut [Value]) {
    for arg in args.iter_mut().filter(|arg| arg.is_nan()) {
        arg.bits |= 1 << (arg.scalar.precision() - 2);
    }
}

/// Makes a * b + c cancel, or puts c where it only decides the rounding.
pub(super) fn cancelling(rng: &mut Rng, args: &mut [Value]) {
    let (scalar, product) = (args[0].scalar, args[0].float() * args[1].float());
    let reach = 2 * scalar.precision() + 3;
    args[2] = match rng.bool() {
        true => scalar.of_float(-product).step(rng.i64(-2..=2)),
        false => scalar.of_float(product * spread(rng, -reach, reach)),
    };
}

/// Makes the quotient a multiple of one half, or nearly.
fn divisible(rng: &mut Rng, args: &mut [Value]) {
    let quotient = spread(rng, 0, args[0].scalar.precision() + 3).round() / 2.0;
    args[0] = args[0].scalar.of_float(args[1].float() * quotient).step(rng.i64(-1..=1));
}

/// Puts the result at the edges of the type's range.
fn scaled_to_edge(rng: &mut Rng, args: &mut [Value]) {
    let (scalar, exponent) = (args[0].scalar, args[0].float().abs().log2() as i32);
    let edge = if rng.bool() { scalar.max_exponent() } else { -scalar.max_exponent() };
    let shift = i128::from(edge - rng.i32(-2..scalar.precision() + 2)) - i128::from(exponent);
    args[1] = args[1].scalar.of_int(shift);
}

/// mad may be fused or not, so it is held to the error of two roundings.
fn mad(call: &Call) -> Expect {
    let product = call.wide(0) * call.wide(1);
    if product.is_finite() && *product.as_abs() > call.result.scalar.max_finite() {
        return Expect::Any;
    }
    call.near_sum(call.wide(2) + &product, &product)
}

fn fdim(call: &Call) -> Expect {
    if call.float(0) <= call.float(1) {
        return call.exactly(0.0);
    }
    call.near(call.wide(0) - call.wide(1))
}

fn fract(call: &Call) -> Vec<Expect> {
    let (x, scalar) = (call.float(0), call.result.scalar);
    let fraction = if x == 0.0 || x.is_infinite() {
        call.exactly(0f64.copysign(x))
    } else {
        let below_one = Float::with_val(53, scalar.of_float(1.0).step(-1).float());
        let exact = call.wide(0) - x.floor();
        call.near(if exact > below_one { below_one } else { exact })
    };
    vec![fraction, call.exactly(x.floor())]
}

fn modf(call: &Call) -> Vec<Expect> {
    let x = call.float(0);
    let fraction = if x.is_infinite() { 0.0 } else { x.fract() };
    vec![call.exactly(fraction.copysign(x)), call.exactly(x.trunc())]
}

fn frexp(call: &Call) -> Vec<Expect> {
    let exponent = call.big(0).get_exp().unwrap_or(0);
    vec![call.near(call.big(0) >> exponent), Scalar::Int.of_int(exponent.into()).into()]
}

fn logb(call: &Call) -> f64 {
    let x = call.float(0).abs();
    call.big(0).get_exp().map_or(x.log2(), |exponent| f64::from(exponent - 1))
}

fn ilogb(call: &Call) -> Expect {
    // clang's FP_ILOGB0 is INT_MIN and its FP_ILOGBNAN is INT_MAX.
    call.saturated(if call.args[0].is_nan() { i128::MAX } else { logb(call) as i128 })
}

fn nextafter(call: &Call) -> Expect {
    let (x, y, from) = (call.float(0), call.float(1), call.args[0]);
    if x.is_nan() || y.is_nan() {
        call.exactly(f64::NAN)
    } else if x == y {
        call.args[1].into()
    } else if x == 0.0 {
        from.scalar.of_bits(1).with_sign(y < 0.0).into()
    } else {
        from.step(if (y > x) == (x > 0.0) { 1 } else { -1 }).into()
    }
}

fn remquo(call: &Call) -> Vec<Expect> {
    let (x, y) = (call.big(0), call.big(1));
    let remainder = x.clone().remainder(&y);
    let quotient = if remainder.is_nan() {
        Scalar::Int.of_int(0).into()
    } else {
        // Taking a multiple of 128 y off x changes neither the remainder nor the low seven bits.
        let reduced = x % (y.clone() << 7u32);
        Expect::Quotient(((reduced - &remainder) / y).to_f64().round() as i32)
    };
    vec![call.near(remainder), quotient]
}

pub(super) fn add(table: &mut Table) {
    let choice = |pick: fn(&Call, Choice) -> Expect, function| {
        Row::new(move |call| pick(call, function)).relate(alike).restrict(quiet)
    };
    let ldexp = |call: &Call| call.near(call.big(0) << call.int(1).clamp(-5000, 5000) as i32);
    let fma = |call: &Call| call.near(call.wide(0) * call.wide(1) + call.wide(2));
    let nan = Row::new(|call| call.exactly(f64::NAN));
    let rows = [
        ("ceil", whole(f64::ceil)),
        ("copysign", Row::new(|call| call.args[0].with_sign(call.args[1].top_bit()).into())),
        ("fabs", whole(f64::abs)),
        ("fdim", Row::new(fdim).relate(alike)),
        ("floor", whole(f64::floor)),
        ("fma", Row::new(fma).relate(cancelling)),
        ("fmax", choice(extreme, f64::max)),
        ("fmin", choice(extreme, f64::min)),
        ("fmod", Row::new(|call| call.near(call.big(0) % call.big(1))).relate(divisible)),
        ("fract", Row::with_results(fract)),
        ("frexp", Row::with_results(frexp).stores_int()),
        ("ilogb", Row::new(ilogb).returns_lanes(|_| Scalar::Int)),
        ("ldexp", Row::new(ldexp).relate(scaled_to_edge)),
        ("logb", Row::new(|call| call.exactly(logb(call)))),
        ("mad", Row::new(mad).ulp(1.0, 1.0, 1.0).relate(cancelling)),
        ("maxmag", choice(by_magnitude, f64::max)),
        ("minmag", choice(by_magnitude, f64::min)),
        ("modf", Row::with_results(modf)),
        ("nan", nan.returns_lanes(|code| Scalar::float(code.bytes()))),
        ("nextafter", Row::new(nextafter).relate(alike)),
        ("remainder", Row::new(|call| remquo(call)[0]).relate(divisible)),
        ("remquo", Row::with_results(remquo).relate(divisible).stores_int()),
        ("rint", whole(f64::round_ties_even)),
        ("round", whole(f64::round)),
        ("trunc", whole(f64::trunc)),
    ];
    for (name, row) in rows {
        table.add(name, row);
    }
}
