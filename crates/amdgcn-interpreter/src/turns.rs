//! Which wave runs next, and barriers.

use anyhow::{Result, ensure};

use crate::code_object::CodeObject;
use crate::memory::Memory;
use crate::wave::{State, Wave};

/// After so many instructions a wave is taken to loop for ever.
const MOST_INSTRUCTIONS: u64 = 20_000_000;

/// The order in which waves run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Each to its next barrier, from the first on.
    #[default]
    Forward,
    /// The same, from the last.
    Backward,
    /// Short turns, drawn from this seed.
    Random(u64),
}

/// A work-group that has started.
pub struct Group {
    pub waves: Vec<Wave>,
    pub local: Vec<u8>,
}

impl Group {
    /// A barrier waits for the waves that have not ended.
    fn open_barrier(&mut self) {
        if self.waves.iter().all(|wave| wave.state != State::Running) {
            let waiting = self.waves.iter_mut().filter(|wave| wave.state == State::AtBarrier);
            waiting.for_each(|wave| wave.state = State::Running);
        }
    }
}

pub struct Turns {
    order: Order,
    pub random: fastrand::Rng,
}

impl Turns {
    pub fn new(order: Order) -> Self {
        let seed = if let Order::Random(seed) = order { seed } else { 0 };
        Self { order, random: fastrand::Rng::with_seed(seed) }
    }

    /// Gives one wave of these groups a turn. False if all have ended.
    pub fn take(
        &mut self,
        code: &CodeObject,
        groups: &mut [Group],
        memory: &mut Memory,
    ) -> Result<bool> {
        let mut running = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let waves = group.waves.iter().enumerate();
            running.extend(
                waves
                    .filter(|(_, wave)| wave.state == State::Running)
                    .map(|(wave, _)| (index, wave)),
            );
        }
        let (choice, length) = match self.order {
            _ if running.is_empty() => return Ok(false),
            Order::Forward => (0, u64::MAX),
            Order::Backward => (running.len() - 1, u64::MAX),
            Order::Random(_) => (self.random.usize(..running.len()), self.random.u64(1..200)),
        };
        let (group, wave) = running[choice];
        let group = &mut groups[group];
        let wave = &mut group.waves[wave];
        std::mem::swap(&mut memory.local, &mut group.local);
        let end = wave.issued.saturating_add(length);
        while wave.state == State::Running && wave.issued < end {
            code.step(wave, memory)?;
            ensure!(
                wave.issued < MOST_INSTRUCTIONS,
                "a wave did not end within {MOST_INSTRUCTIONS} instructions"
            );
        }
        std::mem::swap(&mut memory.local, &mut group.local);
        group.open_barrier();
        Ok(true)
    }
}
