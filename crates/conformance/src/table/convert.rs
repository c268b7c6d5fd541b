//! Conversions, with saturation and each rounding mode.

use rug::float::Round;

use super::{Call, Row, Table};
use crate::expect::{Expect, big, round, round_whole};
use crate::types::{Scalar, Type};

/// The suffixes that name a rounding mode.
pub(super) const MODES: [(&str, Round); 4] =
    [("_rte", Round::Nearest), ("_rtz", Round::Zero), ("_rtp", Round::Up), ("_rtn", Round::Down)];

/// [`MODES`], and no suffix for the default.
pub(super) fn modes(default: Round) -> impl Iterator<Item = (&'static str, Round)> {
    MODES.into_iter().chain([("", default)])
}

fn convert(call: &Call, saturate: bool, mode: Round) -> Expect {
    let (from, to) = (call.args[0], call.result.scalar);
    if to.is_float() {
        return round(to, big(from, 64), mode).into();
    }
    let value = match from.scalar.is_float() {
        true => round_whole(big(from, 64), mode).to_f64() as i128,
        false => from.int(),
    };
    if saturate {
        call.saturated(value)
    } else if from.is_nan() || from.scalar.is_float() && to.of_int(value).int() != value {
        Expect::Any
    } else {
        call.wrapped(value)
    }
}

pub(super) fn add(table: &mut Table) {
    for to in Scalar::ALL {
        let default = if to.is_float() { Round::Nearest } else { Round::Zero };
        for (suffix, mode) in modes(default) {
            for saturation in if to.is_float() { &[""][..] } else { &["", "_sat"] } {
                let row = Row::new(move |call| convert(call, !saturation.is_empty(), mode));
                let row = row.returns_lanes(move |_| to).over(-300.0, 300.0);
                let name = |ty: Type| format!("convert_{ty}{saturation}{suffix}");
                for lanes in Type::WIDTHS {
                    table.add_to_family(&name(to.lanes(1)), &name(to.lanes(lanes)), row.clone());
                }
            }
        }
    }
}
