//! The math functions that are approximated, against MPFR.

use std::cmp::Ordering;

use clbuiltins::catalogue::{Group, MATH};
use fastrand::Rng;
use rug::Float;
use rug::float::{Round, Special};
use rug::ops::Pow;

use super::{Call, Row, Table, moderate};
use crate::expect::{Expect, round};
use crate::inputs::{spread, uniform};
use crate::types::{Scalar, Value};

/// Within the limit, but correctly rounded where an argument is zero or infinite: those are the
/// specification's special values.
pub(super) fn approximately(call: &Call, exact: Float) -> Expect {
    let is_special = |arg: &Value| match arg.scalar.is_float() {
        true => arg.float() == 0.0 || !arg.float().is_finite(),
        false => arg.bits == 0,
    };
    if call.args.iter().any(is_special) {
        return round(call.result.scalar, exact, Round::Nearest).into();
    }
    call.near(exact)
}

pub(super) fn unary(function: fn(Float) -> Float) -> Row {
    Row::new(move |call| approximately(call, function(call.big(0))))
}

fn binary(function: fn(Float, &Float) -> Float) -> Row {
    Row::new(move |call| approximately(call, function(call.big(0), &call.big(1)))).relate(alike)
}

pub(super) fn pair(first: fn(Float) -> Float, second: fn(Float) -> Float) -> Row {
    Row::with_results(move |call| {
        [first, second].map(|f| approximately(call, f(call.big(0)))).into()
    })
}

/// Gives all arguments about the size of the first.
pub(super) fn alike(rng: &mut Rng, args: &mut [Value]) {
    let first = args[0];
    for arg in &mut args[1..] {
        *arg = match rng.u8(..8) {
            0 => first.step(rng.i64(-2..=2)).with_sign(rng.bool()),
            _ => first.scalar.of_float(first.float() * spread(rng, -3, 2)),
        };
    }
}

/// Picks the exponent so that the power lies anywhere in the type's range, or just outside.
fn power_in_range(rng: &mut Rng, args: &mut [Value]) {
    let scalar = args[0].scalar;
    let reach = f64::from(scalar.max_exponent() + scalar.precision());
    let exponent = uniform(rng, (-reach, reach)) / args[0].float().abs().log2();
    args[1] = match args[1].scalar {
        integer if !integer.is_float() => integer.of_int(exponent as i128),
        _ if args[0].top_bit() => scalar.of_float(exponent.round()),
        _ => scalar.of_float(exponent),
    };
}

fn pow(call: &Call) -> Expect {
    if call.float(0) == 1.0 {
        return call.exactly(1.0);
    }
    approximately(call, call.big(0).pow(call.big(1)))
}

fn powr(call: &Call) -> Expect {
    let (x, y) = (call.float(0), call.float(1));
    // powr is exp(y log x), so it has no value where that product has none.
    if (y * x.ln()).is_nan() {
        return call.exactly(f64::NAN);
    }
    pow(&Call { args: &[call.args[0].with_sign(false), call.args[1]], ..*call })
}

/// Below zero, lgamma(x) = log(pi / |sin(pi x)|) - lgamma(1 - x), whose terms cancel at its zeros.
/// There the error counts in ulp of the largest of 1, lgamma(1 - x) and the result.
fn lgamma_r(call: &Call) -> Vec<Expect> {
    let (x, (exact, sign)) = (call.float(0), call.big(0).ln_abs_gamma());
    let value = match x < 0.0 && exact.is_finite() && call.limit > 0.0 {
        true => {
            let mirrored = (1u32 - call.big(0)).ln_gamma();
            call.near_sum(exact, &mirrored.max(&Float::with_val(2, 1)))
        }
        false => call.near(exact),
    };
    let pole = x <= 0.0 && x == x.floor();
    let sign = if pole { 0 } else { 1 - 2 * i128::from(sign == Ordering::Less) };
    let open = x.is_nan() || x == f64::NEG_INFINITY;
    vec![value, if open { Expect::Any } else { Scalar::Int.of_int(sign).into() }]
}

fn rsqrt(x: Float) -> Float {
    // MPFR gives +infinity for -0.
    if x.is_zero() { x.recip() } else { x.recip_sqrt() }
}

fn rootn(call: &Call) -> Expect {
    let (x, n) = (call.big(0), call.int(1) as i32);
    approximately(call, if n == 0 { Float::with_val(2, Special::Nan) } else { x.root_i(n) })
}

/// Where the gamma function overflows in half, float and double, its minimum, and the first
/// zeros of lgamma below 0.
const GAMMA_POINTS: &[f64] = &[
    9.22,
    35.040_098,
    171.624_376_956_302_7,
    1.461_632_144_968_362_3,
    -2.457_024_738_220_800_6,
    -2.747_682_646_727_412_6,
    -3.143_580_888_349_98,
    -3.955_294_284_858_598,
    4.085e36,
    2.559_983_327_851_638e305,
];

/// The doubles and floats that come closest to a multiple of pi / 2.
const HARD_ANGLES: &[f64] =
    &[5.319_372_648_326_541e255, 7.729_178_919_452_904e28, 14_461_176.670_278_38, 252.898_208];

#[rustfmt::skip]
pub(super) fn add(table: &mut Table) {
    let angle = |row: Row| row.over(-40.0, 40.0).points(HARD_ANGLES);
    let gamma = |row: Row| row.over(-45.0, 45.0).points(GAMMA_POINTS).ulp(16.0, 16.0, 4.0);
    let power = |reference: fn(&Call) -> Expect| Row::new(reference).ulp(16.0, 16.0, 4.0);
    let rows = [
        ("acos", unary(Float::acos).ulp(4.0, 4.0, 2.0).over(-1.0, 1.0)),
        ("acosh", unary(Float::acosh).ulp(4.0, 4.0, 2.0).over(1.0, 8.0)),
        ("acospi", unary(Float::acos_pi).ulp(5.0, 5.0, 2.0).over(-1.0, 1.0)),
        ("asin", unary(Float::asin).ulp(4.0, 4.0, 2.0).over(-1.0, 1.0)),
        ("asinh", unary(Float::asinh).ulp(4.0, 4.0, 2.0).over(-4.0, 4.0)),
        ("asinpi", unary(Float::asin_pi).ulp(5.0, 5.0, 2.0).over(-1.0, 1.0)),
        ("atan", unary(Float::atan).ulp(5.0, 5.0, 2.0).over(-4.0, 4.0)),
        ("atan2", binary(Float::atan2).ulp(6.0, 6.0, 2.0)),
        ("atan2pi", binary(Float::atan2_pi).ulp(6.0, 6.0, 2.0)),
        ("atanh", unary(Float::atanh).ulp(5.0, 5.0, 2.0).over(-1.0, 1.0)),
        ("atanpi", unary(Float::atan_pi).ulp(5.0, 5.0, 2.0).over(-4.0, 4.0)),
        ("cbrt", unary(Float::cbrt).ulp(2.0, 2.0, 2.0)),
        ("cos", angle(unary(Float::cos)).ulp(4.0, 4.0, 2.0)),
        ("cosh", unary(Float::cosh).ulp(4.0, 4.0, 2.0).over(-90.0, 90.0)),
        ("cospi", unary(Float::cos_pi).ulp(4.0, 4.0, 2.0)),
        ("erf", unary(Float::erf).ulp(16.0, 16.0, 4.0).over(-6.0, 6.0)),
        ("erfc", unary(Float::erfc).ulp(16.0, 16.0, 4.0).over(-6.0, 28.0)),
        ("exp", unary(Float::exp).ulp(3.0, 3.0, 2.0).over(-105.0, 90.0)),
        ("exp10", unary(Float::exp10).ulp(3.0, 3.0, 2.0).over(-46.0, 39.0)),
        ("exp2", unary(Float::exp2).ulp(3.0, 3.0, 2.0).over(-151.0, 129.0)),
        ("expm1", unary(Float::exp_m1).ulp(3.0, 3.0, 2.0).over(-3.0, 3.0)),
        ("hypot", binary(Float::hypot).ulp(4.0, 4.0, 2.0)),
        // OpenCL sets no limit for lgamma; this one is the project's.
        ("lgamma", gamma(Row::new(|call| lgamma_r(call)[0]))),
        ("lgamma_r", gamma(Row::with_results(lgamma_r)).stores_int()),
        ("log", unary(Float::ln).ulp(3.0, 3.0, 2.0).over(0.0, 4.0)),
        ("log10", unary(Float::log10).ulp(3.0, 3.0, 2.0).over(0.0, 4.0)),
        ("log1p", unary(Float::ln_1p).ulp(2.0, 2.0, 2.0).over(-1.0, 2.0)),
        ("log2", unary(Float::log2).ulp(3.0, 3.0, 2.0).over(0.0, 4.0)),
        ("pow", power(pow).over(0.0, 4.0).relate(power_in_range)),
        ("pown", power(pow).over(-4.0, 4.0).relate(power_in_range)),
        ("powr", power(powr).over(0.0, 4.0).relate(power_in_range)),
        ("rootn", power(rootn)),
        ("rsqrt", unary(rsqrt).ulp(2.0, 2.0, 1.0).over(0.0, 4.0)),
        ("sin", angle(unary(Float::sin)).ulp(4.0, 4.0, 2.0)),
        ("sincos", angle(pair(Float::sin, Float::cos)).ulp(4.0, 4.0, 2.0)),
        ("sinh", unary(Float::sinh).ulp(4.0, 4.0, 2.0)),
        ("sinpi", unary(Float::sin_pi).ulp(4.0, 4.0, 2.0)),
        ("sqrt", Row::new(|call| call.near(call.wide(0).sqrt())).ulp(3.0, 0.0, 0.0).over(0.0, 4.0)),
        ("tan", angle(unary(Float::tan)).ulp(5.0, 5.0, 2.5)),
        ("tanh", unary(Float::tanh).ulp(5.0, 5.0, 2.0).points(&[3.8766190829217767e-35])),
        ("tanpi", unary(Float::tan_pi).ulp(6.0, 6.0, 2.0)),
        ("tgamma", gamma(unary(Float::gamma))),
    ];
    for (name, row) in rows {
        table.add(name, row);
    }
    add_reduced(table);
}

/// The `half_` functions, and the `native_` ones. OpenCL promises nothing of the latter; they are
/// held to the same 8192 ulp on moderate arguments, which finds a wrong function or factor. The
/// reciprocals are held to the 21 bits that this project promises.
fn add_reduced(table: &mut Table) {
    let shared = MATH.iter().filter(|one| one.is(Group::Reduced) && !one.is(Group::ReducedOnly));
    let mut rows: Vec<_> = shared.map(|one| (one.name, table.copy(one.name))).collect();
    rows.extend([("divide", binary(|x, y| x / y)), ("recip", unary(Float::recip))]);
    for (name, row) in rows {
        let row = Row { may_flush: true, ..row.ulp(8192.0, 8192.0, 8.0) };
        let mut half = row.clone();
        if matches!(name, "sin" | "cos" | "tan") {
            half.restrict = |args| {
                if args[0].float().is_finite() && args[0].float().abs() > 65536.0 {
                    moderate(&mut args[0], 15);
                }
            };
        }
        table.add(&format!("half_{name}"), half);
        table.add(&format!("native_{name}"), native(name, row));
    }
}

fn native(name: &str, row: Row) -> Row {
    // Hardware keeps the absolute error of these small, not the relative one.
    let absolute = |function: fn(Float) -> Float| {
        Row::new(move |call| call.near_sum(function(call.big(0)), &Float::with_val(2, 1))).reference
    };
    let reference = match name {
        "sin" => absolute(Float::sin),
        "cos" => absolute(Float::cos),
        "tan" => absolute(Float::tan),
        "log" => absolute(Float::ln),
        "log2" => absolute(Float::log2),
        "log10" => absolute(Float::log10),
        _ => row.reference.clone(),
    };
    fn within(args: &mut [Value], reach: i32) {
        for arg in args {
            if arg.float() == 0.0 {
                *arg = arg.scalar.of_float(1.0);
            }
            moderate(arg, reach);
        }
    }
    let restrict: fn(&mut [Value]) = match name {
        "tan" => |args| {
            within(args, 4);
            args[0] = args[0].scalar.of_float(args[0].float() % 1.5);
        },
        "sin" | "cos" | "exp" | "exp2" | "exp10" => |args| within(args, 2),
        "powr" => |args| {
            within(args, 2);
            args[0] = args[0].with_sign(false);
        },
        "divide" | "recip" => |args| within(args, 40),
        _ => |args| {
            within(args, 40);
            args[0] = args[0].with_sign(false);
        },
    };
    let is_reciprocal = matches!(name, "divide" | "recip" | "rsqrt");
    let row = if is_reciprocal { row.ulp(8.0, 8.0, 8.0) } else { row };
    Row { reference, restrict, ..row }
}
