//! The work-groups of a launch that have one size, and one thread's share of them.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::buffer::ALIGNMENT;
use super::hooks::WorkItem;
use super::kernel::Code;
use super::layout::{GAP, Layout, align_up};
use super::spaces::Spaces;
use super::stop::{self, Stop};
use super::units::Units;
use super::{Buffer, MAX_LOCAL_MEMORY, RunError};

/// The most that the work-items of one group keep across barriers.
pub const MAX_CONTEXT_BYTES: usize = 1 << 30;

thread_local! {
    static SCRATCH: RefCell<Buffer> = RefCell::default();
}

/// All of a launch, unless its range is non-uniform.
pub struct Part {
    pub code: Arc<Code>,
    pub units: Units,
    scratch: Layout,
    /// The places of the `local` arguments, the `local` variables and the contexts in scratch memory.
    offsets: [usize; 3],
}

impl Part {
    /// Lays out the scratch memory of a work-group.
    pub fn new(code: &Arc<Code>, units: Units, local_arguments: Layout) -> Result<Self, RunError> {
        let (lowered, variables) = (&code.lowered, code.lowered.local_variables);
        let local_bytes = local_arguments.used + variables.used;
        let tile = lowered.choice.tile;
        let items = tile.count_in(units.first.local_size).saturating_mul(tile.size());
        let context_bytes = lowered.context_bytes.saturating_mul(items);
        RunError::check_limit("local memory", local_bytes, MAX_LOCAL_MEMORY)?;
        RunError::check_limit("a work-group's private memory", context_bytes, MAX_CONTEXT_BYTES)?;
        let mut scratch = Layout { end: GAP, ..Layout::default() };
        let parts = [
            (local_arguments.end, local_arguments.alignment),
            (variables.end, variables.alignment),
            (lowered.awaited_bytes + context_bytes, lowered.context_alignment),
        ];
        let offsets =
            parts.map(|(size, alignment)| scratch.reserve(size, alignment.max(ALIGNMENT)));
        Ok(Self { code: Arc::clone(code), units, scratch, offsets })
    }

    /// Runs a portion of the units on a `block` of arguments, and returns whether a work-item ended while others waited at a barrier.
    ///
    /// # Safety
    /// As for [`Kernel::launch`](super::Kernel::launch).
    pub unsafe fn run(&self, block: &[u8], portion: Range<usize>) -> Result<bool, RunError> {
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.make_room(self.scratch.end + self.scratch.alignment)?;
            let start = scratch.as_mut_ptr();
            let start = start.map_addr(|address| align_up(address, self.scratch.alignment));
            let [arguments, variables, context] =
                self.offsets.map(|offset| start.wrapping_add(offset));
            let mut state = self.units.first;
            let spaces = Spaces {
                local: arguments.addr()..context.addr(),
                contexts: context.addr()..start.addr() + self.scratch.end,
                arguments: block.as_ptr().addr()..block.as_ptr_range().end.addr(),
                stack_top: (&raw const state).addr(),
            };
            spaces.install();
            let run_group = |state: &WorkItem| {
                // SAFETY: the block and the scratch memory have the layout that the entry was compiled for; the
                // caller answers for the kernel.
                unsafe { (self.code.entry)(block.as_ptr(), state, arguments, variables, context) }
            };
            let mut run_groups = || self.units.for_each(portion.clone(), &mut state, run_group);
            // SAFETY: neither those closures nor `for_each` own anything with a destructor.
            let outcome = unsafe { stop::catch(&mut run_groups) };
            outcome.map_err(|stop| self.explain(stop, state.group_id, state.local_size))
        })
    }

    fn explain(&self, stop: Stop, group: [usize; 3], [width, height, _]: [usize; 3]) -> RunError {
        let local_id = |item: usize| [item % width, item / width % height, item / width / height];
        match stop {
            Stop::LocalMemory { object, offset, bytes, size } => RunError::LocalAccess {
                group,
                object: self.code.lowered.bounds.names[object].clone(),
                size,
                bytes: offset..offset.saturating_add_unsigned(bytes),
            },
            Stop::Barriers(items) => {
                RunError::DifferentBarriers { group, items: items.map(local_id) }
            }
            Stop::SkippedBarrier(items) => {
                RunError::SkippedBarrier { group, items: items.map(local_id) }
            }
        }
    }
}
