//! vload and vstore, with the half forms.
//!
//! Each call has a block of memory of its own, with room for offsets 0 and 1. Every element of
//! the block is compared after a store, and the last block ends at an unmapped page.

use rug::float::Round;

use super::convert::modes;
use super::{Call, Row, Shape, Table};
use crate::expect::{Expect, big, round};
use crate::types::{Scalar, Type, Value};

/// Where the lanes lie in a block.
#[derive(Clone, Copy)]
struct Layout {
    lanes: usize,
    /// The elements from one offset to the next.
    pitch: usize,
    /// One element ahead of the pointer makes the block's length odd, so alignment varies.
    skip: usize,
}

impl Layout {
    fn new(lanes: usize, aligned: bool) -> Self {
        let pitch = if aligned { lanes.next_power_of_two() } else { lanes };
        Self { lanes, pitch, skip: usize::from(!aligned) }
    }

    fn shape(self) -> Shape {
        Shape::Memory { length: self.skip + 2 * self.pitch, skip: self.skip }
    }

    fn start(self, offset: Value) -> usize {
        self.skip + offset.bits as usize * self.pitch
    }
}

fn converted(value: Value, to: Scalar, mode: Round) -> Expect {
    if value.scalar == to { value.into() } else { round(to, big(value, 64), mode).into() }
}

fn load(layout: Layout, widen: bool) -> Row {
    let reference = move |call: &Call| {
        let loaded = &call.args[1 + layout.start(call.args[0])..][..layout.lanes];
        loaded.iter().map(|&value| converted(value, call.result.scalar, Round::Nearest)).collect()
    };
    let row = Row::with_results(reference).shape(layout.shape()).restrict(|args| args[0].bits %= 2);
    row.returns(move |overload| {
        Some(if widen { Scalar::Float } else { overload.params[1].ty.scalar }.lanes(layout.lanes))
    })
}

fn store(layout: Layout, mode: Round) -> Row {
    let reference = move |call: &Call| {
        let (data, offset) = (&call.args[..layout.lanes], call.args[layout.lanes]);
        let block = &call.args[layout.lanes + 1..];
        let mut after: Vec<Expect> = block.iter().map(|&value| value.into()).collect();
        for (element, &value) in after[layout.start(offset)..].iter_mut().zip(data) {
            *element = converted(value, block[0].scalar, mode);
        }
        after
    };
    // The offset is the one argument between the data and the block.
    let restrict: fn(&mut [Value]) = match layout.lanes {
        1 => |args| args[1].bits %= 2,
        2 => |args| args[2].bits %= 2,
        3 => |args| args[3].bits %= 2,
        4 => |args| args[4].bits %= 2,
        8 => |args| args[8].bits %= 2,
        _ => |args| args[16].bits %= 2,
    };
    Row::with_results(reference).shape(layout.shape()).restrict(restrict).returns(|_| None)
}

pub(super) fn add(table: &mut Table) {
    for lanes in Type::WIDTHS {
        let mut add = |stem: &str, suffix: &str, row: Row| {
            let name = format!("{stem}{}{suffix}", Type::suffix(lanes));
            table.add_to_family(&format!("{stem}{suffix}"), &name, row);
        };
        add("vload", "", load(Layout::new(lanes, false), false));
        add("vstore", "", store(Layout::new(lanes, false), Round::Nearest));
        for (form, aligned) in [("_half", false), ("a_half", true)] {
            let layout = Layout::new(lanes, aligned);
            add(&format!("vload{form}"), "", load(layout, true));
            for (suffix, mode) in modes(Round::Nearest) {
                add(&format!("vstore{form}"), suffix, store(layout, mode));
            }
        }
    }
}
