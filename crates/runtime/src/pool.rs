//! Spreads units of work over the cores.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{fork, host, placement};

/// The portions of a launch that each thread gets on average. The last to finish then delays the end by about 1/16.
pub const PORTIONS_PER_THREAD: usize = 16;

/// How long a thread stays awake for the others to finish. If it slept, they would too by the time that it had woken and
/// brought more work.
const PATIENCE: Duration = Duration::from_micros(200);

/// The cores that this process may use.
pub static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// The threads that work beside the launching one, started by the first work that is worth sharing. They
/// inherit its floating-point mode, which is the default one.
fn pool() -> Option<&'static ThreadPool> {
    /// Each is leaked: a forked child has none of its parent's threads, and could not stop them.
    static POOL: Mutex<Option<(usize, &ThreadPool)>> = Mutex::new(None);
    fork::postponed(|| {
        let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        if known.is_none_or(|(generation, _)| generation != fork::generation()) {
            let builder = ThreadPoolBuilder::new()
                .num_threads(CORES.saturating_sub(1).max(1))
                .stack_size(host::STACK_SIZE)
                .thread_name(|index| format!("clbc-{index}"));
            let pool = builder.build().ok()?;
            // A thread takes locks while it starts.
            pool.broadcast(|_| {});
            *known = Some((fork::generation(), Box::leak(Box::new(pool))));
        }
        known.map(|(_, pool)| pool)
    })
}

/// Calls `here` on this thread, and meanwhile `there` on another if there is one.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    let Some(pool) = (*CORES > 1).then(pool).flatten() else { return (here(), there()) };
    let (mut other, caller) = (None, placement::current_core());
    let own = pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            placement::leave_core(caller);
            other = Some(there());
        });
        here()
    });
    (own, other.expect("a scope waits for its tasks"))
}

/// Calls `work` on ranges that together cover `0..count`, on all cores.
pub fn on_all_cores(count: usize, work: impl Fn(Range<usize>) + Sync) {
    crate::float_mode::in_default_mode(|| share(count, *CORES, work));
}

/// The next unit of a stretch, on a cache line of its own.
#[repr(align(128))]
struct Cursor(AtomicUsize);

/// Calls `work` on ranges that together cover `0..count`, on this thread and up to `threads - 1` others.
pub fn share(count: usize, threads: usize, work: impl Fn(Range<usize>) + Sync) {
    let threads = threads.min(count);
    let Some(pool) = (threads > 1).then(pool).flatten() else { return work(0..count) };
    let portion = count.div_ceil(threads * PORTIONS_PER_THREAD);
    let stretch = count.div_ceil(portion * threads) * portion;
    let cursors: Vec<_> = (0..threads).map(|home| Cursor((home * stretch).into())).collect();
    // Each thread starts on the same stretch every time, whose memory its caches may still hold.
    let take_turns = |home: usize| {
        for index in (home..home + threads).map(|index| index % threads) {
            let end = count.min((index + 1) * stretch);
            while let start = cursors[index].0.fetch_add(portion, Ordering::Relaxed)
                && start < end
            {
                work(start..end.min(start + portion));
            }
        }
    };
    let caller = placement::current_core();
    let helpers = AtomicUsize::new(threads - 1);
    let help = || {
        placement::leave_core(caller);
        take_turns(pool.current_thread_index().map_or(0, |index| index + 1));
        helpers.fetch_sub(1, Ordering::Relaxed);
    };
    pool.in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| help()));
        take_turns(0);
        let start = Instant::now();
        while helpers.load(Ordering::Relaxed) > 0 && start.elapsed() < PATIENCE {
            std::thread::yield_now();
        }
    });
}
