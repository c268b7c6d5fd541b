//! The division of a launch into tasks.

use std::ops::Range;

use super::Tile;
use super::hooks::WorkItem;
use super::range::product;

/// The side of the blocks in which a kernel with scattered accesses runs. Cache lines that one row of a block begins are
/// still there for the next.
const BLOCK: usize = 64;

/// A launch as units of work that can run in any order.
pub(super) struct Units {
    pub first: WorkItem,
    /// For a kernel that need not run group by group.
    slices: Option<Slices>,
    /// The work-groups along each axis.
    groups: [usize; 3],
    pub count: usize,
}

#[derive(Clone, Copy)]
struct Slices {
    /// The axis along which the range is cut.
    axis: usize,
    step: usize,
    /// The axis of the innermost loop, if slices run in blocks.
    blocks: Option<usize>,
}

/// Leaves of a slice only the work-items at some places along an axis.
fn narrow(state: &mut WorkItem, axis: usize, places: Range<usize>) {
    state.global_offset[axis] += places.start;
    state.local_size[axis] = places.end.min(state.local_size[axis]) - places.start;
}

impl Units {
    /// Each work-group of one size is a unit. The bits of `edges` name the axes along which those are the last, smaller
    /// ones. `None` if there are no such groups.
    pub fn groups(mut first: WorkItem, edges: usize) -> Option<Self> {
        let mut groups = [1; 3];
        for (axis, count) in groups.iter_mut().enumerate() {
            let (global, local) = (first.global_size[axis], first.enqueued_size[axis]);
            if edges >> axis & 1 == 0 {
                *count = global / local;
            } else {
                first.group_id[axis] = global / local;
                first.local_size[axis] = Some(global % local).filter(|&rest| rest > 0)?;
            }
        }
        let count = product(groups);
        (count > 0).then_some(Self { first, slices: None, groups, count })
    }

    /// The number of work-items.
    pub fn items(&self) -> usize {
        product(self.groups) * product(self.first.local_size)
    }

    /// Each slice of whole tiles is a unit, and any run of them runs as one large work-group, or block by block.
    pub fn slices(first: WorkItem, tile: Tile, in_blocks: bool, wanted: usize) -> Self {
        let count = |axis: usize| first.global_size[axis].div_ceil(tile.extents()[axis]);
        // The outermost axis with enough slices keeps each thread's memory together.
        let axis =
            tile.loop_order().into_iter().max_by_key(|&axis| count(axis).min(wanted)).unwrap_or(0);
        let [along, across, _] = tile.loop_order();
        let blocks = (in_blocks && first.global_size[across] > 1).then_some(along);
        let slices = Some(Slices { axis, step: tile.extents()[axis], blocks });
        Self { first, slices, groups: [1; 3], count: count(axis) }
    }

    /// Calls `run` for each work-group in a range of units, with `state` describing it. That starts as `first`.
    pub fn for_each(
        &self,
        units: Range<usize>,
        state: &mut WorkItem,
        mut run: impl FnMut(&WorkItem),
    ) {
        if let Some(Slices { axis, step, blocks }) = self.slices {
            narrow(state, axis, units.start * step..units.end * step);
            let Some(along) = blocks else { return run(state) };
            let (slice, across) = (*state, usize::from(along == 0));
            for row in (0..slice.local_size[across]).step_by(BLOCK) {
                for column in (0..slice.local_size[along]).step_by(BLOCK) {
                    *state = slice;
                    narrow(state, across, row..row + BLOCK);
                    narrow(state, along, column..column + BLOCK);
                    run(state);
                }
            }
            return;
        }
        let ([columns, rows, _], origin) = (self.groups, self.first.group_id);
        let mut place =
            [units.start % columns, units.start / columns % rows, units.start / columns / rows];
        for _ in units {
            state.group_id = [0, 1, 2].map(|axis| origin[axis] + place[axis]);
            run(state);
            place = match place {
                [x, y, z] if x + 1 < columns => [x + 1, y, z],
                [_, y, z] if y + 1 < rows => [0, y + 1, z],
                [_, _, z] => [0, 0, z + 1],
            };
        }
    }
}
