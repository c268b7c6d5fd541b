//! Times contestants in turn and keeps the fastest run of each.
//!
//! Other work on the machine only ever adds time. Among many runs shorter than a scheduler's slice some are
//! undisturbed, and taking turns spreads a change of clock speed over all contestants.

use std::time::{Duration, Instant};

use anyhow::Result;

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
        // The first two rounds warm up and find the count; they are timed like the rest.
        for _ in 0..self.rounds + 2 {
            for (contestant, fastest) in contestants.iter_mut().zip(&mut fastest) {
                let count = (self.run.as_secs_f64() / fastest.max(1e-10)).ceil().max(1.0);
                *fastest = fastest.min(contestant(count as u64)?.as_secs_f64() / count);
            }
        }
        Ok(fastest)
    }

    /// The method, as a sentence for a report.
    pub fn method(self) -> String {
        format!(
            "The contestants take turns; each figure is the fastest of {} runs of at least {:?}.",
            self.rounds, self.run
        )
    }
}
