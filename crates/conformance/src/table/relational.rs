//! Comparisons, classification, selection and shuffles.

use fastrand::Rng;

use super::math::alike;
use super::{Call, Row, Shape, Table};
use crate::expect::Expect;
use crate::types::{Scalar, Value};

fn test(holds: impl Fn(&Call) -> bool + Send + Sync + 'static) -> Row {
    let truth = move |call: &Call| i128::from(holds(call)) * if call.vector { -1 } else { 1 };
    Row::new(move |call| call.wrapped(truth(call))).shape(Shape::Masks).returns(|overload| {
        let ty = overload.params[0].ty;
        let bytes = if ty.lanes == 1 { 4 } else { ty.scalar.bytes() };
        Some(Scalar::integer(bytes, true).lanes(ty.lanes))
    })
}

fn comparison(holds: fn(&f64, &f64) -> bool) -> Row {
    test(move |call| holds(&call.float(0), &call.float(1))).relate(alike)
}

fn is_normal(call: &Call) -> bool {
    call.float(0).is_finite() && call.float(0).abs() >= call.args[0].scalar.min_normal()
}

/// Gives all lanes one sign, or all but one.
fn nearly_unanimous(rng: &mut Rng, lanes: &mut [Value]) {
    let (sign, dissenter) = (rng.bool(), rng.usize(..2 * lanes.len()));
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = lane.with_sign(sign != (index == dissenter));
    }
}

fn vote(holds: fn(&[Value]) -> bool) -> Row {
    let row = Row::new(move |call| call.wrapped(holds(call.args).into()));
    row.shape(Shape::Whole).relate(nearly_unanimous).returns(|_| Some(Scalar::Int.lanes(1)))
}

fn select(call: &Call) -> Expect {
    let mask = call.args[2];
    call.args[usize::from(if call.vector { mask.top_bit() } else { mask.bits != 0 })].into()
}

fn bitselect(call: &Call) -> Expect {
    let [a, b, mask] = [0, 1, 2].map(|index| call.args[index].bits);
    call.result.scalar.of_bits(a & !mask | b & mask).into()
}

fn shuffle(call: &Call) -> Vec<Expect> {
    let (source, mask) = call.args.split_at(call.args.len() - call.result.lanes);
    mask.iter().map(|index| source[(index.bits % source.len() as u64) as usize].into()).collect()
}

pub(super) fn add(table: &mut Table) {
    let shuffle = Row::with_results(shuffle).shape(Shape::Whole).returns(|overload| {
        Some(overload.params[0].ty.scalar.lanes(overload.params.last()?.ty.lanes))
    });
    let rows = [
        ("isequal", comparison(f64::eq)),
        ("isnotequal", comparison(f64::ne)),
        ("isgreater", comparison(f64::gt)),
        ("isgreaterequal", comparison(f64::ge)),
        ("isless", comparison(f64::lt)),
        ("islessequal", comparison(f64::le)),
        ("islessgreater", comparison(|x, y| x.partial_cmp(y).is_some_and(|order| order.is_ne()))),
        ("isordered", comparison(|x, y| x.partial_cmp(y).is_some())),
        ("isunordered", comparison(|x, y| x.partial_cmp(y).is_none())),
        ("isfinite", test(|call| call.float(0).is_finite())),
        ("isinf", test(|call| call.float(0).is_infinite())),
        ("isnan", test(|call| call.float(0).is_nan())),
        ("isnormal", test(is_normal)),
        ("signbit", test(|call| call.args[0].top_bit())),
        ("any", vote(|lanes| lanes.iter().any(|lane| lane.top_bit()))),
        ("all", vote(|lanes| lanes.iter().all(|lane| lane.top_bit()))),
        ("bitselect", Row::new(bitselect)),
        ("select", Row::new(select).shape(Shape::Masks)),
        ("shuffle", shuffle.clone()),
        ("shuffle2", shuffle),
    ];
    for (name, row) in rows {
        table.add(name, row);
    }
}
