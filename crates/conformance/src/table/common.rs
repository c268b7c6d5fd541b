//! OpenCL's "common" functions, with the integer overloads of min, max and clamp.

use std::cmp::Ordering;

use rug::Float;
use rug::float::Constant;

use super::exact::{extreme, quiet};
use super::math::{alike, unary};
use super::{Call, Row, Table, moderate};
use crate::expect::Expect;
use crate::types::Value;

fn compare(x: &Value, y: &Value) -> Ordering {
    if x.scalar.is_float() { x.float().total_cmp(&y.float()) } else { x.int().cmp(&y.int()) }
}

/// min, max and clamp's bounds are not defined for NaN.
fn numbers(args: &mut [Value]) {
    args.iter_mut().filter(|arg| arg.is_nan()).for_each(|arg| moderate(arg, 8));
}

fn min_or_max(of_floats: fn(f64, f64) -> f64, of_ints: fn(i128, i128) -> i128) -> Row {
    let reference = move |call: &Call| match call.result.scalar.is_float() {
        true => extreme(call, of_floats),
        false => call.wrapped(of_ints(call.int(0), call.int(1))),
    };
    Row::new(reference).restrict(numbers)
}

fn clamp(call: &Call) -> Expect {
    let scalar = call.result.scalar;
    if !scalar.is_float() {
        return call.wrapped(call.int(0).clamp(call.int(1), call.int(2)));
    }
    let clamped = scalar.of_float(call.float(0).max(call.float(1)).min(call.float(2)));
    let other_zero = clamped.with_sign(!clamped.top_bit());
    let either_zero = clamped.float() == 0.0 && call.args.contains(&other_zero);
    Expect::Either(clamped.bits, if either_zero { other_zero.bits } else { clamped.bits })
}

fn ordered_bounds(args: &mut [Value]) {
    quiet(args);
    numbers(&mut args[1..]);
    args[1..].sort_by(compare);
}

fn mix(call: &Call) -> Expect {
    let (x, y) = (call.wide(0), call.wide(1));
    let terms = x.clone().abs().max(&y.as_abs());
    call.near_sum((y - &x) * call.wide(2) + x, &terms)
}

fn blendable(args: &mut [Value]) {
    args.iter_mut().for_each(|arg| moderate(arg, 40));
    let weight = args[2].float().abs();
    args[2] = args[2].scalar.of_float(if weight > 1.0 { weight.recip() } else { weight });
}

fn smoothstep(call: &Call) -> Expect {
    let t = ((call.wide(2) - call.wide(0)) / (call.wide(1) - call.wide(0))).clamp(&0, &1);
    call.near_sum(t.clone().square() * (3 - 2u32 * t), &Float::with_val(2, 1))
}

fn ordered_edges(args: &mut [Value]) {
    args.iter_mut().for_each(|arg| moderate(arg, 40));
    args[..2].sort_by(compare);
    if args[0].float() == args[1].float() {
        args[1] = args[1].scalar.of_float(args[0].float().abs() * 2.0 + 1.0);
    }
}

fn sign(call: &Call) -> Expect {
    let x = call.float(0);
    call.exactly(if x.is_nan() {
        0.0
    } else if x == 0.0 {
        x
    } else {
        x.signum()
    })
}

pub(super) fn add(table: &mut Table) {
    fn pi() -> Float {
        Float::with_val(128, Constant::Pi)
    }
    let step = |call: &Call| call.exactly(if call.float(1) < call.float(0) { 0.0 } else { 1.0 });
    let rows = [
        ("clamp", Row::new(clamp).restrict(ordered_bounds)),
        ("degrees", unary(|x| x * 180u32 / pi()).ulp(2.0, 2.0, 2.0)),
        ("max", min_or_max(f64::max, i128::max)),
        ("min", min_or_max(f64::min, i128::min)),
        // The three roundings of x + (y - x) a, in ulp of the larger of x and y. That is
        // within OpenCL's absolute 1e-3 below 4096; from 32768 on no float need be.
        ("mix", Row::new(mix).ulp(3.0, 3.0, 3.0).restrict(blendable)),
        ("radians", unary(|x| x * pi() / 180u32).ulp(2.0, 2.0, 2.0)),
        ("sign", Row::new(sign)),
        ("smoothstep", Row::new(smoothstep).ulp(8.0, 8.0, 8.0).restrict(ordered_edges)),
        ("step", Row::new(step).relate(alike)),
    ];
    for (name, row) in rows {
        table.add(name, row);
    }
}
