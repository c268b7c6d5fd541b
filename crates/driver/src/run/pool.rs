//! Spreads units of work over the cores.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// The portions that each thread gets on average, so that one that is held up delays the end but little.
pub const PORTIONS_PER_THREAD: usize = 16;

/// The cores that this process may use.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The threads that work beside the launching one, started by the first launch that is worth sharing.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder =
        ThreadPoolBuilder::new().num_threads(CORES.saturating_sub(1).max(1)).stack_size(8 << 20);
    builder.thread_name(|index| format!("clbc-{index}")).build().ok()
});

/// Calls `work` on ranges that together cover `0..count`, on this thread and up to `threads - 1` others.
pub fn share(count: usize, threads: usize, work: impl Fn(Range<usize>) + Sync) {
    let threads = threads.min(count);
    let Some(pool) = (threads > 1).then(|| POOL.as_ref()).flatten() else { return work(0..count) };
    let (next, portion) = (AtomicUsize::new(0), count.div_ceil(threads * PORTIONS_PER_THREAD));
    let take_turns = || {
        while let start = next.fetch_add(portion, Ordering::Relaxed)
            && start < count
        {
            work(start..count.min(start + portion));
        }
    };
    pool.in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| take_turns()));
        take_turns();
    });
}
