//! The search among tiles for the one that the cost model finds fastest.

use std::fmt::Write;

use clbc_llvm::Module;

use super::tiling::Choice;
use super::{Item, Request};
use crate::cost::{Estimate, Limit, estimate};
use crate::flow::Flow;
use crate::tile::LARGEST_TILE;
use crate::{Tile, Vectorize};

/// The most private memory that a tile may have on the stack.
const MOST_PRIVATE_BYTES: usize = 256 << 10;
/// The most instructions that a tile may make of a kernel. So many take about a second to compile.
const MOST_INSTRUCTIONS: f64 = 30_000.0;
/// The share of the time below which a larger tile is chosen. The margin is for compile time, and for the model's errors.
const WORTHWHILE: f64 = 0.88;
/// The same for copies of a work-item, and for a tile that lacks registers. The model knows those least well.
const DOUBTFUL: f64 = 0.7;
/// The same where it misses a gain. If a tile spans a row of its group, what follows from the id along that row leaves the
/// loops. If it fills a register with bytes, they are packed in fewer steps.
const FAVOURED: f64 = 1.1;
/// The most instructions of a tile for which that packing counts.
const SHORT: f64 = 100.0;
/// The most registers that one value of 32-bit lanes takes.
const MOST_REGISTERS: usize = 4;

/// A tile, with its estimate and the nanoseconds that follow for a work-item of this launch.
#[derive(Clone, Copy)]
struct Candidate {
    tile: Tile,
    estimate: Estimate,
    time: f64,
}

/// [`Search::judge`] for a tile with lanes.
type Judge<'j, 'a> = &'j dyn Fn(&mut Search<'a>, Tile) -> Option<Candidate>;

pub struct Search<'a> {
    request: &'a Request<'a>,
    private_bytes: usize,
    tried: Vec<Candidate>,
    /// The best without lanes, and with them.
    best: [Option<Candidate>; 2],
    notes: String,
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request<'a>, private_bytes: usize) -> Self {
        Self { request, private_bytes, tried: Vec::new(), best: [None; 2], notes: String::new() }
    }

    pub fn note(&mut self, note: std::fmt::Arguments) {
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

    pub fn try_copies(&mut self, module: &Module, flow: &Flow) {
        let mut best = self.judge(module, flow, Tile::SINGLE);
        if let Some(forced) = self.request.settings.tile.filter(|tile| !tile.has_lanes()) {
            best = self.judge(module, flow, forced).or(best);
        } else if self.request.settings.tile.is_none() {
            let axis = (0..3).find(|&axis| self.size()[axis] > 1).unwrap_or(0);
            for count in [2, 4, 8] {
                let tile = Tile::row(axis, 1).stacked(axis, count);
                let candidate =
                    self.has_room_for(tile).then(|| self.judge(module, flow, tile)).flatten();
                best = better(best, candidate, DOUBTFUL);
            }
        }
        self.best[0] = best;
    }

    pub fn try_packed(&mut self, module: &Module, flow: &Flow) {
        if self.request.settings.tile.is_none() {
            let packed = self.judge(module, flow, Tile::SINGLE);
            self.best[0] = better(self.best[0], packed, 1.0);
        }
    }

    /// Saves the work of scalarizing where that could not pay.
    pub fn may_use_lanes(&mut self, flow: &Flow) -> bool {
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

    pub fn try_lanes(&mut self, module: &Module, item: &Item) {
        let judge = |this: &mut Self, tile: Tile| {
            this.judge(module, &item.flow(module, tile, this.request.variant)?, tile)
        };
        self.best[1] = match self.request.settings.tile {
            Some(forced) => judge(self, forced),
            None => {
                let narrow = self.fill_one_register(&judge);
                narrow.map(|narrow| self.add_rows(narrow, &judge))
            }
        };
    }

    /// The axes along which a group has more than one work-item.
    fn axes(&self) -> Vec<usize> {
        (0..3).filter(|&axis| self.size()[axis] > 1).collect()
    }

    /// The tiles with such rows that fill a register. If the longest row has none, the largest that fits.
    fn stacks_of(&self, row: Tile, is_longest: bool) -> Vec<Tile> {
        let stacks = |rows: usize| {
            let stacks = self.axes().into_iter().map(move |axis| row.stacked(axis, rows));
            stacks.filter(|&tile| self.has_room_for(tile))
        };
        let mut tiles: Vec<Tile> = stacks(self.request.registers.lanes() / row.size()).collect();
        tiles.dedup();
        if tiles.is_empty() && is_longest {
            tiles.push(stacks(2).next().unwrap_or(row));
        }
        tiles
    }

    /// Shorter rows may turn gathers into loads, or fit the group.
    fn fill_one_register(&mut self, judge: Judge<'_, 'a>) -> Option<Candidate> {
        let (size, mut best) = (self.size(), None);
        for axis in self.axes() {
            let longest = size[axis].next_power_of_two().min(self.request.registers.lanes());
            let lengths = [longest, longest / 2, longest / 4].into_iter();
            for columns in lengths.filter(|&columns| columns >= longest.min(4)) {
                let mut is_ideal = false;
                for tile in self.stacks_of(Tile::row(axis, columns), columns == longest) {
                    let candidate = judge(self, tile);
                    let has_no_gather = candidate.is_some_and(|it| it.estimate.gathers == 0);
                    is_ideal |= has_no_gather && tile.overhangs(size) == [false; 3];
                    best = better(best, candidate, WORTHWHILE);
                }
                if is_ideal && best.is_some_and(|best| best.tile.rows.length == 1) {
                    return best;
                } else if is_ideal {
                    break;
                }
            }
        }
        best
    }

    /// Doubles the rows as long as that pays.
    fn add_rows(&mut self, mut best: Candidate, judge: Judge<'_, 'a>) -> Candidate {
        let largest = LARGEST_TILE.min(MOST_REGISTERS * self.request.registers.lanes());
        while 2 * best.tile.size() <= largest {
            let (rows, mut larger) = (best.tile.rows, None);
            for axis in self.axes().into_iter().filter(|&it| rows.length == 1 || it == rows.axis) {
                let doubled = best.tile.stacked(axis, 2 * rows.length);
                let candidate = self.has_room_for(doubled).then(|| judge(self, doubled)).flatten();
                larger = better(larger, candidate, WORTHWHILE);
            }
            match larger.filter(|larger| larger.time < self.share(&best, larger) * best.time) {
                Some(larger) => best = larger,
                None => break,
            }
        }
        best
    }

    /// The share of a tile's time below which a larger one takes its place.
    fn share(&self, smaller: &Candidate, Candidate { tile, estimate, .. }: &Candidate) -> f64 {
        let axis = tile.columns.axis;
        let spans_row = tile.rows.axis == axis && tile.extents()[axis] == self.size()[axis];
        let fills_stores =
            smaller.estimate.has_short_store && smaller.estimate.instructions < SHORT;
        match estimate.limit {
            Limit::Registers => DOUBTFUL,
            _ if estimate.gathers == 0 && (spans_row || fills_stores) => FAVOURED,
            _ => WORTHWHILE,
        }
    }

    pub fn finish(self) -> Choice {
        let ([copies, lanes], settings) = (self.best, self.request.settings);
        let is_forced = settings.vectorize == Vectorize::Always || settings.tile.is_some();
        let chosen = if is_forced { lanes.or(copies) } else { better(copies, lanes, 1.0) };
        let tile = chosen.map_or(Tile::SINGLE, |chosen| chosen.tile);
        let mut reasons = String::from("tile     ns a work-item  limited by  gathers\n");
        for Candidate { tile: own, estimate, time } in &self.tried {
            let mark = if chosen.is_some_and(|it| it.tile == *own && it.time == *time) {
                "  chosen"
            } else {
                ""
            };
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
