//! Times contestants in turn and keeps the fastest run of each.
//!
//! Other work on the machine only ever adds time. Among many runs shorter than a scheduler's slice some are
//! undisturbed, and taking turns spreads a change of clock speed over all contestants. A virtual machine's neighbour
//! can slow a core for seconds on end, so a round counts only if a probe around it ran at full speed.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

/// How long a race waits for undisturbed rounds before it takes any.
const PATIENCE: Duration = Duration::from_secs(2);

/// Does its work the given number of times and returns how long that took.
pub type Contestant<'a> = Box<dyn FnMut(u64) -> Result<Duration> + 'a>;

/// A contestant that is timed by this process's clock.
pub fn repeated<'a>(mut work: impl FnMut() -> Result<()> + 'a) -> Contestant<'a> {
    Box::new(move |count| {
        let start = Instant::now();
        (0..count).try_for_each(|_| work())?;
        Ok(start.elapsed())
    })
}

/// How long to measure.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// How many runs each contestant gets.
    pub rounds: u32,
    /// A run repeats the work until it takes about this long.
    pub run: Duration,
}

impl Default for Timer {
    fn default() -> Self {
        Self { rounds: 40, run: Duration::from_micros(300) }
    }
}

impl Timer {
    /// For each contestant, the seconds that its work takes once.
    pub fn race(self, contestants: &mut [Contestant]) -> Result<Vec<f64>> {
        let mut fastest = vec![f64::INFINITY; contestants.len()];
        let (start, mut counted, mut was_calm) = (Instant::now(), 0, false);
        // The first two rounds warm up and find the count; they are timed like the rest.
        while counted < self.rounds + 2 {
            for (contestant, fastest) in contestants.iter_mut().zip(&mut fastest) {
                let count = (self.run.as_secs_f64() / fastest.max(1e-10)).ceil().max(1.0);
                *fastest = fastest.min(contestant(count as u64)?.as_secs_f64() / count);
            }
            let is_calm = core_is_calm();
            counted += u32::from(was_calm && is_calm || start.elapsed() > PATIENCE);
            was_calm = is_calm;
        }
        Ok(fastest)
    }

    /// The method, as a sentence for a report.
    pub fn method(self) -> String {
        format!(
            "The contestants take turns; each figure is the fastest of {} or more runs of at least {:?}.",
            self.rounds, self.run
        )
    }
}

/// Whether a loop that keeps the core's ports busy is within 8% of the fastest that it has been.
fn core_is_calm() -> bool {
    static FASTEST: AtomicU64 = AtomicU64::new(u64::MAX);
    let (start, mut lanes) = (Instant::now(), black_box([1.0_f32; 48]));
    let step = black_box(0.5);
    for _ in 0..10_000 {
        lanes = lanes.map(|lane| lane * step + step);
    }
    black_box(lanes);
    let nanoseconds = start.elapsed().as_nanos() as u64;
    nanoseconds as f64 <= 1.08 * FASTEST.fetch_min(nanoseconds, Relaxed) as f64
}

/// Keeps this thread, and the threads and processes that it starts, on its present core. Contestants in different
/// processes then meet the same disturbances.
pub fn pin_to_one_core() -> Result<()> {
    let mut one = CpuSet::new();
    one.set(sched_getcpu());
    Ok(sched_setaffinity(None, &one)?)
}
