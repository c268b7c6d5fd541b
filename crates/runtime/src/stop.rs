//! Stops a running kernel that cannot go on, from inside one of its calls.

use std::cell::Cell;
use std::ffi::c_void;

use super::lower::END;

/// The symbol of [`outside_local_memory`].
pub const OUTSIDE_LOCAL_MEMORY: &str = "clbc.outside_local_memory";
/// The symbol of [`check_barrier`].
pub const CHECK_BARRIER: &str = "clbc.check_barrier";

/// Set where a work-item that has ended notes the barriers that it skipped, in place of a region's number.
const SKIPPED: u32 = 1 << 31;

unsafe extern "C" {
    fn clbc_allow_escape(work: extern "C" fn(*mut c_void), data: *mut c_void);
    fn clbc_escape() -> !;
}

/// Why a thread left its kernel.
pub enum Stop {
    /// It was about to touch `bytes` at `offset` in a piece of local memory that has `size`.
    LocalMemory { object: usize, offset: isize, bytes: usize, size: usize },
    /// The work-items with these linear local ids wait at different barriers.
    Barriers([usize; 2]),
    /// The first of these work-items went on past the barrier at which the second waits.
    SkippedBarrier([usize; 2]),
}

thread_local! {
    static STOP: Cell<Option<Stop>> = const { Cell::new(None) };
    static MISSED_BARRIER: Cell<bool> = const { Cell::new(false) };
}

/// Calls `work`, which runs kernels, and returns whether a work-item ended while others waited at a barrier.
///
/// # Safety
/// A stop jumps out of `work`, so it must own nothing with a destructor.
pub unsafe fn catch(mut work: &mut dyn FnMut()) -> Result<bool, Stop> {
    extern "C" fn call(data: *mut c_void) {
        // SAFETY: `data` is the address of `work`, which outlives this call.
        unsafe { (*data.cast::<&mut dyn FnMut()>())() }
    }
    // SAFETY: `call` matches `work`; the rest is passed on to the caller.
    unsafe { clbc_allow_escape(call, (&raw mut work).cast()) };
    let missed_barrier = MISSED_BARRIER.take();
    STOP.take().map_or(Ok(missed_barrier), Err)
}

/// Leaves the kernel.
///
/// # Safety
/// A kernel must have called the caller, which must own nothing with a destructor.
unsafe fn throw(stop: Stop) -> ! {
    STOP.set(Some(stop));
    // SAFETY: kernels run only inside `catch`.
    unsafe { clbc_escape() }
}

/// # Safety
/// Only kernels may call it.
pub unsafe extern "C" fn outside_local_memory(
    offset: isize,
    bytes: usize,
    size: usize,
    object: usize,
) -> ! {
    // SAFETY: passed on to the caller.
    unsafe { throw(Stop::LocalMemory { object, offset, bytes, size }) }
}

/// The bits that say that a work-item skipped the barrier before a region; none if there are too few.
pub fn skip_mark(region: usize) -> u32 {
    if region < SKIPPED.ilog2() as usize { SKIPPED | 1 << region } else { 0 }
}

/// Stops the kernel unless each work-item has returned or waits for the region `next`.
///
/// # Safety
/// Only kernels may call it, and `awaited` must point to a region's number for each of the `items`.
pub unsafe extern "C" fn check_barrier(awaited: *const u32, items: usize, next: u32) {
    // SAFETY: passed on to the caller.
    let awaited = unsafe { std::slice::from_raw_parts(awaited, items) };
    if next == END as u32 || awaited.iter().all(|&region| region == next) {
        return;
    }
    let waiter = awaited.iter().position(|&region| region == next).unwrap_or(0);
    for (item, &noted) in awaited.iter().enumerate() {
        let stop = if noted & SKIPPED == 0 {
            let is_elsewhere = noted != next && noted != END as u32;
            is_elsewhere.then(|| Stop::Barriers([item.min(waiter), item.max(waiter)]))
        } else {
            let has_skipped = noted & skip_mark(next as usize) > SKIPPED;
            has_skipped.then_some(Stop::SkippedBarrier([item, waiter]))
        };
        if let Some(stop) = stop {
            // SAFETY: passed on to the caller.
            unsafe { throw(stop) }
        }
    }
    MISSED_BARRIER.set(true);
}
