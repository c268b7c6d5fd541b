//! cl_amd_media_ops and cl_amd_media_ops2 as their specifications define them, and ROCm's
//! `__ockl_*` names for these and for the integer functions.

use super::{Call, Row, Shape, Table};
use crate::expect::Expect;
use crate::types::{Scalar, Value};

fn of_bits(function: fn(u64, u64, u64) -> u64) -> Row {
    Row::new(move |call| {
        let bits = |index| call.args.get(index).map_or(0, |arg: &Value| arg.bits);
        call.wrapped(function(bits(0), bits(1), bits(2)).into())
    })
}

fn bytes(word: u64) -> [u64; 4] {
    (word as u32).to_le_bytes().map(u64::from)
}

fn sad(a: u64, b: u64) -> u64 {
    bytes(a).into_iter().zip(bytes(b)).map(|(x, y)| x.abs_diff(y)).sum()
}

/// As [`sad`], without the bytes in which `b` is zero.
fn masked_sad(a: u64, b: u64) -> u64 {
    bytes(a).into_iter().zip(bytes(b)).filter(|&(_, y)| y != 0).map(|(x, y)| x.abs_diff(y)).sum()
}

/// Four 16-bit sums, each over a window one byte further into `a`.
fn quad(sad: fn(u64, u64) -> u64, a: u64, b: u64, sums: u64) -> u64 {
    let sum = |i: u64| (sad(a >> (8 * i), b) + (sums >> (16 * i) & 0xffff)) & 0xffff;
    (0..4).map(|i| sum(i) << (16 * i)).sum()
}

fn lerp(a: u64, b: u64, c: u64) -> u64 {
    (0..4).map(|i| ((bytes(a)[i] + bytes(b)[i] + (bytes(c)[i] & 1)) >> 1) << (8 * i)).sum()
}

fn bit_field() -> Row {
    Row::new(|call| {
        let (offset, width) = (call.args[1].bits % 32, call.args[2].bits % 32);
        let (rest, size) = (call.int(0) >> offset, 1 << width);
        let field = rest.rem_euclid(size);
        let is_negative = call.args[0].scalar.is_signed() && width > 0 && field >= size / 2;
        call.wrapped(if is_negative { field - size } else { field })
    })
}

/// The argument of that rank. The specification says nothing of NaN or of the order of zeros.
fn ranked(rank: usize) -> Row {
    let pick = move |call: &Call| {
        let mut args = call.args.to_vec();
        let key = |x: &Value| if x.scalar.is_float() { x.float() } else { x.int() as f64 };
        args.sort_by(|a, b| key(a).total_cmp(&key(b)));
        // Where zeros of both signs tie for the rank, either will do.
        let tied = args.iter().find(|arg| key(arg) == key(&args[rank]) && **arg != args[rank]);
        Expect::Either(args[rank].bits, tied.unwrap_or(&args[rank]).bits)
    };
    Row::new(pick).restrict(|args| {
        for arg in args.iter_mut().filter(|arg| arg.scalar.is_float()) {
            if arg.float().is_nan() {
                *arg = arg.scalar.of_float(0.0);
            }
        }
    })
}

fn to_uint(function: fn(&[Value]) -> u64) -> Row {
    let row = Row::new(move |call| call.wrapped(function(call.args).into()));
    row.shape(Shape::Whole).returns(|_| Some(Scalar::Uint.lanes(1)))
}

/// The specification truncates and wraps where the instruction rounds and saturates. They agree on bytes.
fn pack() -> Row {
    to_uint(|lanes| lanes.iter().rev().fold(0, |word, lane| word << 8 | lane.float() as u64))
        .restrict(|lanes| {
            lanes.iter_mut().for_each(|x| *x = Scalar::Float.of_float((x.bits % 256) as f64))
        })
}

/// The row for a symbol that gives no signedness, whose arguments therefore arrive as signed.
fn unsigned(row: Row) -> Row {
    let reference = row.reference.clone();
    let retype = |scalar: Scalar| Scalar::integer(scalar.bytes(), false);
    let returns = row.returns.clone();
    let reference = move |call: &Call| {
        let args: Vec<_> =
            call.args.iter().map(|arg| retype(arg.scalar).of_bits(arg.bits)).collect();
        reference(&Call { args: &args, ..*call })
    };
    Row { reference: std::sync::Arc::new(reference), ..row }
        .returns(move |overload| returns(overload).map(|ty| retype(ty.scalar).lanes(ty.lanes)))
}

pub(super) fn add(table: &mut Table) {
    let halves = |a: u64, b: u64| (a >> 16).abs_diff(b >> 16) + (a & 0xffff).abs_diff(b & 0xffff);
    let sadw = Row::new(move |c| {
        c.wrapped((halves(c.args[0].bits, c.args[1].bits) + c.args[2].bits).into())
    });
    let rows = [
        ("bfe", "i32 u32", bit_field()),
        ("bfm", "u32", of_bits(|width, offset, _| ((1 << (width % 32)) - 1) << (offset % 32))),
        ("bitalign", "u32", of_bits(|a, b, c| (a << 32 | b) >> (c % 32))),
        ("bytealign", "u32", of_bits(|a, b, c| (a << 32 | b) >> (c % 4 * 8))),
        ("lerp", "u32", of_bits(lerp)),
        ("max3", "i32 u32 f16 f32", ranked(2)),
        ("median3", "i32 u32 f16 f32", ranked(1)),
        ("min3", "i32 u32 f16 f32", ranked(0)),
        ("mqsad", "u64", of_bits(|a, b, c| quad(masked_sad, a, b, c))),
        ("msad", "u32", of_bits(|a, b, c| masked_sad(a, b) + c)),
        ("qsad", "u64", of_bits(|a, b, c| quad(sad, a, b, c))),
        ("sad", "u32", of_bits(|a, b, c| sad(a, b) + c)),
        (
            "sad4",
            "",
            to_uint(|x| (0..4).map(|i| sad(x[i].bits, x[4 + i].bits)).sum::<u64>() + x[8].bits),
        ),
        ("sadd", "u32", of_bits(|a, b, c| a.abs_diff(b) + c)),
        ("sadhi", "u32", of_bits(|a, b, c| (sad(a, b) << 16) + c)),
        ("sadw", "u32", sadw),
    ];
    for (name, suffixes, row) in rows {
        add_ockl(table, name, suffixes, &row);
        table.add(&format!("amd_{name}"), row);
    }
    table.add("amd_pack", pack());
    table.add("__ockl_pack_u32", pack());
    for byte in 0..4 {
        let row = Row::new(move |call| call.exactly(bytes(call.args[0].bits)[byte] as f64));
        let row = row.returns_lanes(|_| Scalar::Float);
        add_ockl(table, &format!("unpack{byte}"), "f32", &row);
        table.add(&format!("amd_unpack{byte}"), row);
    }
    let integers = [
        ("add_sat sub_sat mul_hi", "i32 u32 i64 u64"),
        ("clz ctz", "u8 u16 u32 u64"),
        ("popcount", "u32 u64"),
        ("mul24", "i32"),
    ];
    for (names, suffixes) in integers {
        names.split(' ').for_each(|name| add_ockl(table, name, suffixes, &table.copy(name)));
    }
    let low_24_bits = |args: &mut [Value]| args.iter_mut().for_each(|arg| arg.bits &= 0xff_ffff);
    add_ockl(table, "mul24", "u32", &table.copy("mul24").restrict(low_24_bits));
}

fn add_ockl(table: &mut Table, name: &str, suffixes: &str, row: &Row) {
    for suffix in suffixes.split_whitespace() {
        let row = if suffix.starts_with('u') { unsigned(row.clone()) } else { row.clone() };
        table.add(&format!("__ockl_{name}_{suffix}"), row);
    }
}
