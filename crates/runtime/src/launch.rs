//! Running a launch whose code is ready.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::float_mode::in_default_mode;
use super::hooks::Printer;
use super::part::Part;
use super::units::Units;
use super::{Buffer, Kernel, Printed, RunError, Tile, host, pool};

/// A shorter launch stays on the calling thread, since waking another and waiting for it takes a good part of this time.
const WORTH_SHARING: Duration = Duration::from_micros(100);

/// What a launch did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The output of `printf`.
    pub printed: Printed,
    /// How many work-items ran together in vector lanes; 1 if they shared no registers.
    pub lanes: usize,
    /// Whether a work-item ended while others of its group waited at a barrier. They went on without it.
    pub missed_barrier: bool,
}

/// A kernel with its range and arguments, from [`Kernel::bind`].
pub struct Launch {
    pub(super) kernel: Kernel,
    pub(super) block: Buffer,
    pub(super) parts: Vec<Part>,
}

impl Launch {
    /// Its kernel.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// Runs it and waits for it.
    ///
    /// # Safety
    /// As for [`Kernel::launch`]. The buffers and images that it was bound to must still be there, and not be borrowed.
    pub unsafe fn run(&self) -> Result<Report, RunError> {
        // SAFETY: passed on to the caller.
        unsafe { self.kernel.run(&self.parts, &self.block) }
    }
}

impl Kernel {
    /// # Safety
    /// As for [`Launch::run`], and the parts must have been made with the block.
    pub(super) unsafe fn run(&self, parts: &[Part], block: &Buffer) -> Result<Report, RunError> {
        let (printer, block) = (Printer::new(self.program.settings.print_limit), block.as_slice());
        let (failure, missed_barrier) = (OnceLock::new(), AtomicBool::new(false));
        for part in parts {
            let run_portion = |portion: Range<usize>| {
                if failure.get().is_some() {
                    return;
                }
                // SAFETY: passed on to the caller.
                match printer.listen(|| unsafe { part.run(block, portion) }) {
                    Ok(true) => missed_barrier.store(true, Ordering::Relaxed),
                    Ok(false) => {}
                    Err(error) => _ = failure.set(error),
                }
            };
            let spread = || self.spread(&part.units, run_portion);
            in_default_mode(|| host::with_stack(part.code.lowered.stack_bytes, spread));
        }
        let tiles = parts.iter().map(|part| part.code.lowered.choice.tile);
        let lanes = tiles.filter(|tile| tile.has_lanes()).map(Tile::size).max().unwrap_or(1);
        let report = Report {
            printed: printer.finish(),
            lanes,
            missed_barrier: missed_barrier.into_inner(),
        };
        failure.into_inner().map_or(Ok(report), Err)
    }

    /// Runs the units, on this thread alone if the last launch suggests that they are over before help arrives.
    fn spread(&self, units: &Units, work: impl Fn(Range<usize>) + Sync) {
        let (count, items, item_time) =
            (units.count, units.items() as f32, &self.state().item_time);
        if items == 0.0 {
            return;
        } else if count == 1 || self.program.threads == 1 {
            return work(0..count);
        }
        let expected = items * f32::from_bits(item_time.load(Ordering::Relaxed));
        let is_short = expected > 0.0 && expected < WORTH_SHARING.as_secs_f32();
        let busy = AtomicU64::new(0);
        pool::share(count, if is_short { 1 } else { self.program.threads }, |range| {
            let start = Instant::now();
            work(range);
            busy.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        });
        item_time.store((busy.into_inner() as f32 * 1e-9 / items).to_bits(), Ordering::Relaxed);
    }
}
