//! Estimates how long a tile takes to run a kernel.
//!
//! The body of each loop, and the code outside all loops, takes the time of the busiest of the processor's units, or of
//! its longest chain of dependent instructions if that is more. Values that do not fit the registers add loads and stores.

mod access;
mod paths;
mod prices;
mod walk;
mod work;

use clbc_llvm::{Module, Opcode, Value};
use foldhash::HashMap;

use crate::Tile;
use crate::flow::{Flow, Shape};
use crate::hooks;
use crate::widen::Registers;
use paths::Body;
use work::{Appraiser, Work};

/// The instructions among which a processor finds those that are ready: about the size of its vector scheduler.
const WINDOW: f64 = 100.0;
/// The general registers that are free for a kernel's values.
const SCALAR_REGISTERS: f64 = 14.0;
/// The share of the other units' time that the busiest one does not hide.
const IMPERFECT_OVERLAP: f64 = 0.25;

/// Measured nanoseconds. A latency is the time until a result can be used; the rest are times in a stream of independent work.
struct Prices {
    scalar: f64,
    scalar_latency: f64,
    vector: f64,
    vector_latency: f64,
    float_latency: f64,
    shuffle: f64,
    load: f64,
    store: f64,
    load_latency: f64,
    /// Loading a lane from a known distance.
    lane: f64,
    gathered_lane: f64,
    /// Of a register of floats.
    division: f64,
    /// A register of a typical math builtin.
    math: f64,
    math_latency: f64,
    /// A turn of a loop over the lanes.
    serial_lane: f64,
    /// An update of global memory.
    atomic: f64,
    /// Fetching a cache line that is far from the last.
    line: f64,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    Arithmetic,
    Memory,
    Registers,
    Latency,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    /// Nanoseconds for the tile.
    pub time: f64,
    /// What bounds the code that takes most of them.
    pub limit: Limit,
    pub instructions: f64,
    /// The accesses that go lane by lane.
    pub gathers: usize,
    /// Whether a store in lanes moves less than a register.
    pub has_short_store: bool,
}

/// `flow` must be that of `tile`, or both must have no lanes.
pub fn estimate<'m>(
    module: &'m Module,
    flow: &Flow<'m>,
    tile: Tile,
    registers: Registers,
) -> Estimate {
    let mut total = Estimate {
        time: 0.0,
        limit: Limit::Arithmetic,
        instructions: 0.0,
        gathers: 0,
        has_short_store: false,
    };
    let mut longest = 0.0;
    for body in paths::bodies(flow, tile) {
        let (blocks, touched) = (&body.blocks, access::touched_bytes(module, &body));
        let round = Round::of(&Appraiser { module, flow, tile, registers, blocks, touched }, &body);
        let (limit, mut time) = round.time();
        if tile == Tile::SINGLE && paths::suits_loop_vectorizer(module, &body) {
            // Half the lanes allow for the rounds that are left over.
            time /= registers.lanes() as f64 / 2.0;
        }
        total.time += time * body.rounds;
        total.instructions += round.size.instructions + round.size.cold;
        let stores = body.code.iter().map(|&(one, _)| one).filter(|one| one.is(Opcode::LLVMStore));
        let mut stored =
            stores.map(|store| store.operand(0)).filter(|&it| flow.shape(it) == Shape::Varying);
        total.has_short_store |=
            stored.any(|it| module.bits_of(it.ty()) * tile.size() < registers.bits);
        total.gathers += round.size.gathers as usize;
        if time * body.rounds >= longest {
            (longest, total.limit) = (time * body.rounds, limit);
        }
    }
    total
}

/// One round of a loop, without the loops inside it.
#[derive(Default)]
struct Round {
    /// Each instruction's, by the chance that it runs.
    work: Work,
    /// The same as if all ran.
    size: Work,
    /// The loads and stores of values that lack a register.
    spills: Work,
    /// The longest chain of latencies.
    path: f64,
    /// The longest that leads from one round to the next.
    recurrence: f64,
}

impl Round {
    fn of<'m>(appraiser: &Appraiser<'_, 'm>, body: &Body<'m>) -> Self {
        let (flow, mut round) =
            (appraiser.flow, Self { work: Work::SCALAR * 2.0, ..Self::default() });
        let places: HashMap<Value, usize> =
            body.code.iter().map(|&(one, _)| one).zip(0..).collect();
        let mut ready: Vec<[f64; 2]> = Vec::new();
        // For each place, the scalar and vector registers that it takes or frees.
        let mut changes = vec![[0.0; 2]; body.code.len() + 1];
        let mut works = Vec::new();
        for (place, &(instruction, chance)) in body.code.iter().enumerate() {
            let (work, latency) = appraiser.appraise(instruction, body.is_masked[place]);
            let work = work + appraiser.skipping(instruction, body.is_masked[place]);
            round.size = round.size + work;
            // Uniform work outside the kernel's loops is hoisted out of the loop over work-items.
            let is_hoisted = body.blocks.is_empty() && flow.shape(instruction) == Shape::Uniform;
            works.push(work * if is_hoisted { 0.0 } else { chance });

            let inputs =
                instruction.operands().into_iter().filter_map(|it| ready.get(*places.get(&it)?));
            let start =
                [0.0, if body.carried.contains(&instruction) { 0.0 } else { f64::NEG_INFINITY }];
            let times = inputs
                .fold(start, |[path, cycle], input| [path.max(input[0]), cycle.max(input[1])]);
            ready.push(times.map(|time| time + if is_hoisted { 0.0 } else { latency * chance }));
            round.path = round.path.max(ready[place][0]);

            let users = instruction.users().into_iter().map(|user| places.get(&user).copied());
            let last = users
                .map(|user| user.filter(|&user| user > place).unwrap_or(body.code.len()))
                .max();
            let room = appraiser.room(instruction);
            if let Some(last) =
                last.filter(|_| !is_hoisted && !instruction.is(Opcode::LLVMGetElementPtr))
            {
                changes[place][usize::from(room.is_vector)] += room.count;
                changes[last][usize::from(room.is_vector)] -= room.count;
            }
        }
        let fed_back = body.carried.iter().flat_map(|phi| phi.operands());
        round.recurrence =
            fed_back.filter_map(|it| Some(ready[*places.get(&it)?][1])).fold(0.0, f64::max);

        // A divergent loop keeps the lanes that go on, those that have left, and what they left with.
        let masks = if body.diverges { 3 } else { body.is_masked.contains(&true).into() };
        let mask_room = match appraiser.tile.has_lanes() && !appraiser.registers.has_masks() {
            true => appraiser.registers_for(appraiser.module.int(32), appraiser.tile.size()),
            false => 0.0,
        };
        let (mut live, limits) = (
            [0.0, f64::from(masks) * mask_room],
            [SCALAR_REGISTERS, appraiser.registers.count() as f64 - 2.0],
        );
        let mut regions = 0.0_f64;
        for ((&(instruction, chance), work), change) in body.code.iter().zip(works).zip(changes) {
            live = [live[0] + change[0], live[1] + change[1]];
            let class = usize::from(work.vector > 0.0);
            let spilled = (1.0 - limits[class] / live[class].max(1.0)).max(0.0);
            round.spills =
                round.spills + (Work::LOAD + Work::STORE * 0.5) * (spilled * work.instructions);
            round.work = round.work + work;
            if instruction.callee().is_some_and(|callee| callee.name() == hooks::BARRIER) {
                let saving = (Work::LOAD + Work::STORE) * (live[1] + live[0] / 4.0);
                round.work = round.work + (saving + Work::SCALAR * 6.0) * chance;
                // Other tiles run before this one goes on.
                round.recurrence = 0.0;
                regions += 1.0;
            }
        }
        round.path /= regions.max(1.0);
        round
    }

    /// What limits it, and its nanoseconds.
    fn time(&self) -> (Limit, f64) {
        let Work { scalar, vector, memory, instructions, .. } = self.work + self.spills;
        let moves =
            if self.spills.memory > self.work.memory { Limit::Registers } else { Limit::Memory };
        // Short rounds overlap in the window.
        let latency = self.recurrence.max(self.path / (WINDOW / instructions).max(1.0));
        let limits =
            [(Limit::Arithmetic, scalar.max(vector)), (moves, memory), (Limit::Latency, latency)];
        let (limit, most) = limits
            .into_iter()
            .fold((Limit::Arithmetic, 0.0), |most, it| if it.1 > most.1 { it } else { most });
        (limit, most + IMPERFECT_OVERLAP * (scalar + vector + memory - most).max(0.0))
    }
}
