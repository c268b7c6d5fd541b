//! The geometric functions. Their limits grow with the number of lanes, n.

use rug::Float;

use super::math::alike;
use super::{Call, Row, Shape, Table, moderate};
use crate::expect::{Expect, big, unit_of};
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

/// A sum of n products, to within 2n - 1 units. The unit is the smaller of OpenCL's, epsilon times
/// the square of the largest factor, and one ulp of the products' total magnitude.
fn sum_of(call: &Call, factors: &[(Float, Float)]) -> Expect {
    let scalar = call.result.scalar;
    let products: Vec<Float> = factors.iter().map(|(x, y)| x.clone() * y).collect();
    let exact = Float::with_val(PRECISION, Float::sum(products.iter()));
    let finite = products.iter().filter(|product| product.is_finite());
    let magnitude = finite.fold(Float::new(PRECISION), |sum, term| sum + &*term.as_abs());
    // A partial sum may overflow.
    if magnitude > scalar.max_finite() && !exact.is_nan() {
        return Expect::Any;
    }
    let squares = factors.iter().flat_map(|(x, y)| [x, y]).map(|x| x.clone().square());
    let largest_square = squares.fold(Float::new(PRECISION), |most, square| most.max(&square));
    // No result can be nearer than the spacing of subnormals allows.
    let least_normal = Float::with_val(PRECISION, scalar.min_normal());
    let opencl_unit = largest_square.max(&least_normal) >> (scalar.precision() - 1);
    let unit_in_ulp = (opencl_unit >> unit_of(scalar, &magnitude)).to_f32().min(1.0);
    Expect::near_sum(scalar, exact, &magnitude, (2 * factors.len() - 1) as f32 * unit_in_ulp)
}

fn dot(call: &Call) -> Expect {
    let (p, q) = halves(call);
    sum_of(call, &p.into_iter().zip(q).collect::<Vec<_>>())
}

fn cross(call: &Call) -> Vec<Expect> {
    let (p, q) = halves(call);
    let lane = |lane: usize| {
        let (i, j) = ((lane + 1) % 3, (lane + 2) % 3);
        sum_of(call, &[(p[i].clone(), q[j].clone()), (-p[j].clone(), q[i].clone())])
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
    if exact.is_zero() {
        return call.exactly(0.0);
    }
    // As a sum, since a target that flushes may lose a lane that is a subnormal difference.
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
