//! Chooses the tile in which a kernel's work-items run.

use std::fmt::Write;

use clbc_llvm::{Function, Module, Opcode, TargetMachine, Value};

use super::{Item, Request, atomics, indices, interleave};
use crate::cost::{Estimate, Limit, estimate};
use crate::flow::{Flow, canonicalize, lane_size};
use crate::tile::LARGEST_TILE;
use crate::{RunError, Tile, Vectorize, hooks};

/// The most private memory that a tile may have on the stack.
const MOST_PRIVATE_BYTES: usize = 256 << 10;
/// The most branches in a kernel that runs in tiles. The masks of waiting lanes take time quadratic in their number.
const MOST_BRANCHES: usize = 300;
/// The most instructions that a tile may make of a kernel. So many take about a second to compile.
const MOST_INSTRUCTIONS: f64 = 30_000.0;
/// The share of the time below which a larger tile is chosen. The margin is for compile time, and for the model's errors.
const WORTHWHILE: f64 = 0.88;
/// The same for copies of a work-item, and for a tile that lacks registers. The model knows those least well.
const WORTH_COPIES: f64 = 0.7;
/// The same for a tile that spans a row of its group. What follows from the id along that row leaves the loops.
const WORTH_A_ROW: f64 = 1.1;
/// The most registers that one value of 32-bit lanes takes.
const MOST_REGISTERS: usize = 4;

/// `early-cse` removes the phis by which values leave loops. A value needs one to keep each lane's last round.
const TIDY: &str = "early-cse,adce,lcssa";

const PACK: &str = "slp-vectorizer,instcombine<no-verify-fixpoint>";
/// The most instructions of a kernel that is packed for a trial.
const MOST_PACKED: usize = 400;

/// A tile, and how it came to be chosen.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Choice {
    pub tile: Tile,
    /// Whether neighbouring work-items' accesses are far apart, so that the range is best run in blocks.
    pub is_scattered: bool,
    /// Lines for a person to read.
    pub reasons: String,
}

/// Leaves the item's function ready to be widened to the tile.
pub fn choose(
    module: &mut Module,
    machine: &TargetMachine,
    item: &mut Item,
    request: &Request,
) -> Result<Choice, RunError> {
    if let Some(reason) = obstacle(module, item.function(module), request) {
        return Ok(alone(reason));
    }
    canonicalize(&item.name, module, machine)?;
    let Some(flow) = item.flow(module, Tile::SINGLE, request.variant) else {
        return Ok(alone("it has a loop that the analysis cannot follow"));
    };
    let may_spin = !atomics::waits(&flow.graph).is_empty();
    if may_spin && module.function(hooks::BARRIER).is_none_or(|barrier| !barrier.is_used()) {
        return Ok(alone("it may spin on an atomic, and so wait for a work-item of its own tile"));
    }
    let mut search = Search::new(request, private_bytes(module, item.function(module)));
    if may_spin {
        search.note(format_args!(
            "between some barriers it may spin on an atomic; there work-items run one at a time"
        ));
    }
    search.try_copies(module, &flow);
    let may_use_lanes = search.may_use_lanes(&flow);
    if may_use_lanes && builds_vectors(item.function(module)) {
        // A work-item that runs alone goes through the SLP vectorizer, which may put the elements together again.
        let copy = item.duplicate(module);
        machine.run_function_passes(module, &copy.name, PACK)?;
        if let Some(flow) = copy.flow(module, Tile::SINGLE, request.variant) {
            search.try_packed(module, &flow);
        }
        module.erase_function(&copy.name);
    }

    let mut scalarized = None;
    if may_use_lanes {
        let copy = item.duplicate(module);
        let apart = interleave::interleave(module, &copy);
        // Each element of a short vector then has a shape of its own.
        machine.run_function_passes(module, &copy.name, &format!("scalarizer,{TIDY}"))?;
        search.try_lanes(module, &copy);
        if apart > 0 {
            search.note(format_args!(
                "{apart} bytes of private variables cannot be interleaved across lanes"
            ));
        }
        scalarized = Some(copy);
    }
    let choice = search.finish();
    if let Some(mut other) = scalarized {
        if choice.tile.has_lanes() {
            std::mem::swap(item, &mut other);
            indices::extend_early(
                &item.flow(module, choice.tile, request.variant).ok_or(RunError::ControlFlow)?,
            );
            machine.run_function_passes(module, &item.name, TIDY)?;
        }
        module.erase_function(&other.name);
    }
    Ok(choice)
}

fn alone(reason: &str) -> Choice {
    Choice {
        tile: Tile::SINGLE,
        is_scattered: false,
        reasons: format!("work-items run one at a time: {reason}\n"),
    }
}

fn obstacle(module: &Module, function: Function, request: &Request) -> Option<&'static str> {
    let forks = function
        .blocks()
        .into_iter()
        .map(|block| block.terminator().successors().len().saturating_sub(1));
    let callees = module.functions().into_iter().filter(|&other| other != function);
    if request.settings.vectorize == Vectorize::Never || request.settings.tile == Some(Tile::SINGLE)
    {
        Some("the settings say so")
    } else if module.function(hooks::PRINT).is_some() {
        Some("it prints, and their lines would mix")
    } else if callees.flat_map(Function::instructions).any(|one| atomics::observes(&one)) {
        Some("a function that stays a call may spin on an atomic")
    } else if forks.sum::<usize>() > MOST_BRANCHES {
        Some("it has so many branches that a tile would take long to compile")
    } else {
        None
    }
}

/// Whether it is short, and computes vectors element by element.
fn builds_vectors(function: Function) -> bool {
    let code = function.instructions();
    let is_computed = |one: &Value| one.is(Opcode::LLVMInsertElement) && one.operand(2).as_int() > Some(0);
    code.len() <= MOST_PACKED && code.iter().any(is_computed)
}

fn private_bytes(module: &Module, function: Function) -> usize {
    let variables = function.instructions().into_iter().filter(|one| one.is(Opcode::LLVMAlloca));
    variables.map(|variable| lane_size(module, variable)).sum()
}

/// A tile, with its estimate and the nanoseconds that follow for a work-item of this launch.
#[derive(Clone, Copy)]
struct Candidate {
    tile: Tile,
    estimate: Estimate,
    time: f64,
}

struct Search<'a> {
    request: &'a Request<'a>,
    private_bytes: usize,
    tried: Vec<Candidate>,
    /// The best without lanes, and with them.
    best: [Option<Candidate>; 2],
    notes: String,
}

impl<'a> Search<'a> {
    fn new(request: &'a Request<'a>, private_bytes: usize) -> Self {
        Self { request, private_bytes, tried: Vec::new(), best: [None; 2], notes: String::new() }
    }

    fn note(&mut self, note: std::fmt::Arguments) {
        let line = format!("{note}\n");
        if !self.notes.contains(&line) {
            self.notes += &line;
        }
    }

    fn size(&self) -> [usize; 3] {
        self.request.variant.extents.local_size
    }

    /// Whether no side is twice as long as the group.
    fn has_room_for(&self, tile: Tile) -> bool {
        (0..3).all(|axis| tile.extents()[axis] < 2 * self.size()[axis])
    }

    /// `None` if the tile would take too much memory or code. `flow` may be that of another with no lanes.
    fn judge(&mut self, module: &Module, flow: &Flow, tile: Tile) -> Option<Candidate> {
        let estimate = estimate(module, flow, tile, self.request.registers);
        if tile != Tile::SINGLE && self.private_bytes * tile.size() > MOST_PRIVATE_BYTES {
            self.note(format_args!(
                "{} work-items' private variables would not fit the stack",
                tile.size()
            ));
            return None;
        } else if tile != Tile::SINGLE && estimate.instructions > MOST_INSTRUCTIONS {
            self.note(format_args!("the code for {tile} would take long to compile"));
            return None;
        }
        let threads =
            if self.request.variant.grouping.runs_in_slices() { self.request.threads } else { 1 };
        let tiles = tile.count_in(self.size());
        let turns = if tiles > 1 { tiles.next_multiple_of(threads) } else { 1 };
        let items: f64 = self.size().iter().map(|&size| size as f64).product();
        let candidate = Candidate { tile, estimate, time: estimate.time * turns as f64 / items };
        self.tried.push(candidate);
        Some(candidate)
    }

    fn try_copies(&mut self, module: &Module, flow: &Flow) {
        let mut best = self.judge(module, flow, Tile::SINGLE);
        if let Some(forced) = self.request.settings.tile.filter(|tile| !tile.has_lanes()) {
            best = self.judge(module, flow, forced).or(best);
        } else if self.request.settings.tile.is_none() {
            let axis = (0..3).find(|&axis| self.size()[axis] > 1).unwrap_or(0);
            for count in [2, 4, 8] {
                let tile = Tile::row(axis, 1).stacked(axis, count);
                let candidate =
                    self.has_room_for(tile).then(|| self.judge(module, flow, tile)).flatten();
                best = better(best, candidate, WORTH_COPIES);
            }
        }
        self.best[0] = best;
    }

    fn try_packed(&mut self, module: &Module, flow: &Flow) {
        if self.request.settings.tile.is_none() {
            let packed = self.judge(module, flow, Tile::SINGLE);
            self.best[0] = better(self.best[0], packed, 1.0);
        }
    }

    /// Saves the work of scalarizing where that could not pay.
    fn may_use_lanes(&mut self, flow: &Flow) -> bool {
        let code = flow.graph.blocks.iter().flat_map(|block| block.instructions());
        let scalars: usize = code.map(|instruction| instruction.ty().length()).sum();
        if scalars as f64 > MOST_INSTRUCTIONS {
            self.note(format_args!(
                "its own vectors and length would make code with lanes take long to compile"
            ));
            return false;
        }
        self.request.settings.tile.map_or(self.size() != [1; 3], Tile::has_lanes)
    }

    fn try_lanes(&mut self, module: &Module, item: &Item) {
        let judge = |this: &mut Self, tile: Tile| {
            this.judge(module, &item.flow(module, tile, this.request.variant)?, tile)
        };
        if let Some(forced) = self.request.settings.tile {
            self.best[1] = judge(self, forced);
            return;
        }
        let (lanes, size) = (self.request.registers.lanes(), self.size());
        let axes: Vec<usize> = (0..3).filter(|&axis| size[axis] > 1).collect();
        // First the shape that fills one register best. Shorter rows may turn gathers into loads, or fit the group.
        let mut best: Option<Candidate> = None;
        for &axis in &axes {
            let longest = size[axis].next_power_of_two().min(lanes);
            let mut is_ideal = false;
            for columns in
                [longest, longest / 2, longest / 4].into_iter().filter(|&it| it >= longest.min(4))
            {
                let row = Tile::row(axis, columns);
                let stacks = axes.iter().map(|&other| row.stacked(other, lanes / columns));
                let mut tiles: Vec<Tile> = stacks.filter(|&tile| self.has_room_for(tile)).collect();
                tiles.dedup();
                if tiles.is_empty() && columns == longest {
                    let halves = axes.iter().map(|&other| row.stacked(other, 2));
                    tiles.push(
                        halves.into_iter().find(|&tile| self.has_room_for(tile)).unwrap_or(row),
                    );
                }
                for tile in tiles.into_iter().filter(|_| !is_ideal).collect::<Vec<_>>() {
                    let candidate = judge(self, tile);
                    is_ideal |= candidate.is_some_and(|it| {
                        it.estimate.gathers == 0 && tile.overhangs(size) == [false; 3]
                    });
                    best = better(best, candidate, WORTHWHILE);
                }
            }
            if is_ideal && best.is_some_and(|best| best.tile.rows.length == 1) {
                break;
            }
        }
        // Then more rows, as long as that pays.
        while let Some(Candidate { tile, .. }) =
            best.filter(|it| 2 * it.tile.size() <= LARGEST_TILE.min(MOST_REGISTERS * lanes))
        {
            let free = axes.iter().filter(|&&axis| tile.rows.length == 1 || axis == tile.rows.axis);
            let mut larger = None;
            for doubled in free.map(|&axis| tile.stacked(axis, 2 * tile.rows.length)) {
                let candidate = self.has_room_for(doubled).then(|| judge(self, doubled)).flatten();
                larger = better(larger, candidate, WORTHWHILE);
            }
            let is_spilling = larger.is_some_and(|it| it.estimate.limit == Limit::Registers);
            let spans_row = larger.is_some_and(|it| {
                let axis = it.tile.columns.axis;
                it.estimate.gathers == 0 && it.tile.rows.axis == axis && it.tile.extents()[axis] == size[axis]
            });
            let share = if is_spilling { WORTH_COPIES } else if spans_row { WORTH_A_ROW } else { WORTHWHILE };
            best = better(best, larger, share);
            if best.is_some_and(|best| best.tile == tile) {
                break;
            }
        }
        self.best[1] = best;
    }

    fn finish(self) -> Choice {
        let ([copies, lanes], settings) = (self.best, self.request.settings);
        let is_forced = settings.vectorize == Vectorize::Always || settings.tile.is_some();
        let chosen = if is_forced { lanes.or(copies) } else { better(copies, lanes, 1.0) };
        let tile = chosen.map_or(Tile::SINGLE, |chosen| chosen.tile);
        let mut reasons = String::from("tile     ns a work-item  limited by  gathers\n");
        for Candidate { tile: own, estimate, time } in &self.tried {
            let mark = if chosen.is_some_and(|it| it.tile == *own && it.time == *time) { "  chosen" } else { "" };
            let _ = writeln!(
                reasons,
                "{own:<8} {time:>14.3}  {:<10}  {:>7}{mark}",
                estimate.limit, estimate.gathers
            );
        }
        let is_scattered =
            self.tried.iter().filter(|it| it.tile.has_lanes()).all(|it| it.estimate.gathers > 0);
        Choice { tile, is_scattered, reasons: reasons + &self.notes }
    }
}

/// The challenger, if it takes less than a `share` of the holder's time.
fn better(
    holder: Option<Candidate>,
    challenger: Option<Candidate>,
    share: f64,
) -> Option<Candidate> {
    challenger.filter(|new| holder.is_none_or(|old| new.time < share * old.time)).or(holder)
}
