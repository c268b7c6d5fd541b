//! The integer functions, against 128-bit arithmetic.

use super::{Call, Row, Table};
use crate::types::{Scalar, Value};

fn wrapping(function: fn(&Call) -> i128) -> Row {
    Row::new(move |call| call.wrapped(function(call)))
}

fn saturating(function: fn(&Call) -> i128) -> Row {
    Row::new(move |call| call.saturated(function(call)))
}

fn bits(call: &Call) -> u32 {
    call.args[0].scalar.bits()
}

fn mul_hi(call: &Call) -> i128 {
    // The product of two ulongs wraps in 128 bits, but only bits above those kept are lost.
    call.int(0).wrapping_mul(call.int(1)) >> bits(call)
}

fn rotate(call: &Call) -> i128 {
    let (x, count) = (i128::from(call.args[0].bits), call.args[1].bits as u32 % bits(call));
    x << count | x >> (bits(call) - count)
}

/// mul24 and mad24 are defined for factors that fit in 24 bits.
fn factors_of_24_bits(args: &mut [Value]) {
    for arg in &mut args[..2] {
        *arg = arg.scalar.of_int(arg.scalar.of_bits(arg.bits << 8).int() >> 8);
    }
}

pub(super) fn add(table: &mut Table) {
    let unsigned = |scalar: Scalar| Scalar::integer(scalar.bytes(), false);
    let doubled = |scalar: Scalar| Scalar::integer(2 * scalar.bytes(), scalar.is_signed());
    let rows = [
        ("abs", wrapping(|c| c.int(0).abs()).returns_lanes(unsigned)),
        ("abs_diff", wrapping(|c| (c.int(0) - c.int(1)).abs()).returns_lanes(unsigned)),
        ("add_sat", saturating(|c| c.int(0) + c.int(1))),
        ("clz", wrapping(|c| (c.args[0].bits.leading_zeros() + bits(c) - 64).into())),
        ("ctz", wrapping(|c| c.args[0].bits.trailing_zeros().min(bits(c)).into())),
        ("hadd", wrapping(|c| (c.int(0) + c.int(1)) >> 1)),
        ("mad24", wrapping(|c| c.int(0) * c.int(1) + c.int(2)).restrict(factors_of_24_bits)),
        ("mad_hi", wrapping(|c| mul_hi(c) + c.int(2))),
        ("mad_sat", saturating(|c| c.int(0).saturating_mul(c.int(1)).saturating_add(c.int(2)))),
        ("mul24", wrapping(|c| c.int(0) * c.int(1)).restrict(factors_of_24_bits)),
        ("mul_hi", wrapping(mul_hi)),
        ("popcount", wrapping(|c| c.args[0].bits.count_ones().into())),
        ("rhadd", wrapping(|c| (c.int(0) + c.int(1) + 1) >> 1)),
        ("rotate", wrapping(rotate)),
        ("sub_sat", saturating(|c| c.int(0) - c.int(1))),
        ("upsample", wrapping(|c| c.int(0) << bits(c) | c.int(1)).returns_lanes(doubled)),
    ];
    for (name, row) in rows {
        table.add(name, row);
    }
}
