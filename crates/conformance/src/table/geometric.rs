//! The geometric functions. Their limits grow with the number of lanes, n.

use rug::Float;

use super::math::alike;
use super::{Call, Row, Shape, Table, moderate};
use crate::expect::{Expect, big};
use crate::types::{Scalar, Value};

const PRECISION: u32 = 128;

fn lanes(values: &[Value]) -> Vec<Float> {
    values.iter().map(|&value| big(value, PRECISION)).collect()
}

fn halves(call: &Call) -> (Vec<Float>, Vec<Float>) {
    let (first, second) = call.args.split_at(call.args.len() / 2);
    (lanes(first), lanes(second))
}

fn norm(lanes: &[Float]) -> Float {
    Float::with_val(PRECISION, Float::dot(lanes.iter().zip(lanes))).sqrt()
}

/// A sum of products, to within one ulp of their total magnitude for each operation.
fn sum_of(call: &Call, products: Vec<Float>) -> Expect {
    let scalar = call.result.scalar;
    let magnitude = products.iter().fold(Float::new(PRECISION), |sum, term| sum + &*term.as_abs());
    if magnitude > scalar.max_finite() {
        return Expect::Any;
    }
    let exact = Float::with_val(PRECISION, Float::sum(products.iter()));
    Expect::near_sum(scalar, exact, &magnitude, (2 * products.len() - 1) as f32)
}

fn dot(call: &Call) -> Expect {
    let (p, q) = halves(call);
    sum_of(call, p.into_iter().zip(q).map(|(x, y)| x * y).collect())
}

fn cross(call: &Call) -> Vec<Expect> {
    let (p, q) = halves(call);
    let lane = |lane: usize| {
        let (i, j) = ((lane + 1) % 3, (lane + 2) % 3);
        sum_of(call, vec![p[i].clone() * &q[j], -p[j].clone() * &q[i]])
    };
    (0..p.len()).map(|index| if index == 3 { call.exactly(0.0) } else { lane(index) }).collect()
}

/// The length of a vector, to within `limit` ulp.
fn length_of(call: &Call, lanes: &[Float], limit: f32) -> Expect {
    // Infinite by hypot's rule, and NaN as the root of a sum.
    if lanes.iter().any(Float::is_infinite) && lanes.iter().any(Float::is_nan) {
        let of = |x| call.result.scalar.of_float(x).bits;
        return Expect::Either(of(f64::NAN), of(f64::INFINITY));
    }
    let exact = norm(lanes);
    Expect::near_sum(call.result.scalar, exact.clone(), &exact, limit)
}

fn length(call: &Call) -> Expect {
    let per_lane = if call.result.scalar == Scalar::Double { 1.0 } else { 0.5 };
    length_of(call, &lanes(call.args), call.limit + per_lane * call.args.len() as f32)
}

fn distance(call: &Call) -> Expect {
    let (p, q) = halves(call);
    let difference: Vec<_> = p.into_iter().zip(q).map(|(x, y)| x - y).collect();
    length_of(call, &difference, call.limit + 2.0 * difference.len() as f32)
}

fn normalize(call: &Call) -> Vec<Expect> {
    let mut lanes = lanes(call.args);
    if lanes.iter().all(Float::is_zero) {
        return call.args.iter().map(|&zero| zero.into()).collect();
    }
    if lanes.iter().any(Float::is_infinite) {
        lanes =
            lanes.into_iter().map(|x| if x.is_infinite() { x.signum() } else { x * 0.0 }).collect();
    }
    let (norm, limit) = (norm(&lanes), call.limit + lanes.len() as f32);
    lanes.into_iter().map(|x| Expect::near(call.result.scalar, x / &norm, limit)).collect()
}

pub(super) fn add(table: &mut Table) {
    let whole = |row: Row| row.shape(Shape::Whole).relate(alike);
    let reducing = |reference: fn(&Call) -> Expect| {
        whole(Row::new(reference)).returns(|overload| Some(overload.params[0].ty.scalar.lanes(1)))
    };
    table.add("dot", reducing(dot));
    table.add("cross", whole(Row::with_results(cross)));
    let rows = [
        ("length", reducing(length).ulp(2.75, 5.5, 0.25), 8191.5),
        ("distance", reducing(distance).ulp(2.5, 5.5, 0.0), 8191.5),
        ("normalize", whole(Row::with_results(normalize)).ulp(2.0, 4.5, 1.0), 8192.0),
    ];
    for (name, row, fast_limit) in rows {
        // The fast forms are defined only while the sum of squares stays in range.
        let fast = row
            .clone()
            .ulp(fast_limit, fast_limit, 8.0)
            .restrict(|args| args.iter_mut().for_each(|arg| moderate(arg, 30)));
        table.add(&format!("fast_{name}"), fast);
        table.add(name, row);
    }
}
