//! What a load or store asks of the processor, for a whole tile.

use clbc_llvm::{Module, Opcode, Type, Value};
use foldhash::HashMap;

use super::paths::Body;
use super::prices::PRICES;
use super::walk::Walk;
use super::work::{Appraiser, FALLBACK_INSTRUCTIONS, Work};
use crate::address::Address;
use crate::flow::{Indexed, Pattern, Straying};
use crate::widen::{Method, OWNED, Run, access_operands, has_quads, moved_type};

const CACHE_LINE: u64 = 64;
/// The bytes that cost one fetch, since a cache line brings its neighbour along.
const FETCHED: f64 = 128.0;
/// The chance that a lane strays from a guessed pattern.
const STRAYING: f64 = 0.005;
/// The chance that a tile under a condition has a lane that is off.
const PARTLY_ON: f64 = 0.2;

impl<'m> Appraiser<'_, 'm> {
    /// Its work, and its latency.
    pub fn access(&self, access: Value<'m>, is_masked: bool) -> (Work, f64) {
        let (address, stored) = access_operands(access);
        let (shape, ty) = (self.flow.shape(access), stored.unwrap_or(access).ty());
        let (work, latency) = match moved_type(self.module, access) {
            _ if self.copies(shape).is_some() => {
                (moving(access) * self.room_of(ty, shape).count.max(1.0), PRICES.load_latency)
            }
            None => (Work::serial(self.tile.size() as f64), 0.0),
            Some(ty) => match self.flow.shape(address).pattern() {
                Some(pattern) => (
                    self.linear(access, ty, pattern, is_masked),
                    PRICES.load_latency + PRICES.vector_latency,
                ),
                None => {
                    let waiting = PRICES.gathered_lane * self.registers.lanes() as f64;
                    (self.scattered(access, ty), 2.0 * PRICES.load_latency + waiting)
                }
            },
        };
        let misses = !access.has_tag(OWNED) && self.skips_lines(address);
        let fetching = if misses { PRICES.line * self.fetches(address, ty) } else { 0.0 };
        (work + Work { memory: fetching, ..Work::NONE }, latency)
    }

    /// Whether each round of its loop takes an address to another cache line, and leaves most of the last one unused.
    fn skips_lines(&self, address: Value<'m>) -> bool {
        let Walk::By(bytes) = Walk::of(self.module, address, self.blocks) else { return true };
        let root = Address::of(self.module, address).variable_part.0;
        let used = self.touched.get(&root).copied().unwrap_or(0);
        bytes.unsigned_abs() >= CACHE_LINE && bytes.unsigned_abs() > used as u64
    }

    fn fetches(&self, address: Value<'m>, ty: Type) -> f64 {
        let (shape, bytes) = (self.flow.shape(address), self.module.size_of(ty) as f64);
        let along = |count: usize, distance: Option<i64>, each: f64| {
            let apart = distance
                .map_or(each, |distance| (distance.unsigned_abs() as f64 / FETCHED).min(each));
            each.max(apart * count as f64)
        };
        // Copies of a work-item are neighbours, and usually share lines.
        let pattern =
            shape.pattern().or((!self.tile.has_lanes()).then_some(Pattern::new([0, bytes as i64])));
        let row = along(
            self.tile.columns.length,
            pattern.map(|it| it.stride),
            (bytes / FETCHED).max(1.0),
        );
        along(self.tile.rows.length, pattern.and_then(|it| it.step), row)
    }

    fn by_lane(&self, access: Value<'m>, ty: Type<'m>, price: f64) -> Work {
        // Four words take one move, and some shuffles.
        let moves = ty.length() as f64 * if has_quads(self.module, ty) { 0.4 } else { 1.0 };
        Work { gathers: 1.0, ..(Work::busy(price, 2.0) + moving(access)) * moves }
    }

    fn scattered(&self, access: Value<'m>, ty: Type<'m>) -> Work {
        let (address, stored) = access_operands(access);
        let indexed = Indexed::of(self.flow, address);
        let repeats =
            stored.is_none() && indexed.as_ref().is_some_and(|it| it.repeats_in_rows(self.flow));
        let lanes = if repeats { self.tile.columns.length } else { self.tile.size() };
        // Indices that a loop does not change leave their vector once, if the scalar registers can hold them.
        let is_fixed = |it: Indexed<'m>| {
            it.varying.iter().all(|term| Walk::is_outside(term.index, self.blocks))
        };
        let is_hoisted = lanes <= 8 && !self.blocks.is_empty() && indexed.is_some_and(is_fixed);
        let mut work =
            self.by_lane(access, ty, if is_hoisted { PRICES.lane } else { PRICES.gathered_lane })
                * lanes as f64;
        if self.registers.can_gather(self.module, ty) {
            work.instructions = 2.0 * self.registers_for(self.module.pointer(), lanes);
        }
        work
    }

    fn linear(&self, access: Value<'m>, ty: Type<'m>, pattern: Pattern, is_masked: bool) -> Work {
        let (address, stored) = access_operands(access);
        let (straying, lanes) = (self.flow.shape(address).straying(), self.tile.size());
        let is_one_run = pattern == Pattern::even(self.tile, pattern.stride);
        let length = if is_one_run { lanes } else { self.tile.columns.length };
        let run = Run { ty, is_store: stored.is_some(), lanes: length, stride: pattern.stride };
        let (pieces, parts, moving) =
            (self.registers_for(ty, length), ty.length() as f64, moving(access));
        let one = match run.method(self.module, self.registers) {
            Method::Shared => moving * parts,
            Method::Covered(1) | Method::ByElement => moving * (pieces * parts),
            Method::Covered(spacing) => {
                let shuffles = (spacing - 1) as f64 + (parts - 1.0) * f64::from(spacing.ilog2());
                (moving * spacing as f64 + Work::busy(PRICES.shuffle, 1.0) * shuffles) * pieces
            }
            Method::ByLane => self.by_lane(access, ty, PRICES.lane) * length as f64,
        };
        let runs = (lanes / length) as f64;
        // Rows that read the same place do so once.
        let distinct = if pattern.step == Some(0) && stored.is_none() { 1.0 } else { runs };
        let joins = (runs - self.registers_for(ty, lanes)).max(0.0) * parts * distinct / runs;
        let test =
            if straying > Straying::Never { Work::SCALAR * (2.0 * distinct) } else { Work::NONE };
        let copes = run.takes_mask(self.module, self.registers)
            || run.may_overrun(access, self.module, self.registers);
        let failures = [
            (straying == Straying::Sometimes, STRAYING * lanes as f64),
            (is_masked && !copes, PARTLY_ON),
        ];
        let chance: f64 =
            failures.iter().filter(|(may_fail, _)| *may_fail).map(|(_, chance)| chance).sum();
        let fallback = Work { gathers: 0.0, ..self.scattered(access, ty) * chance };
        let has_fallback = straying > Straying::Never || is_masked && !copes;
        let fallback =
            Work { cold: if has_fallback { FALLBACK_INSTRUCTIONS } else { 0.0 }, ..fallback };
        one * distinct + Work::busy(PRICES.shuffle, 1.0) * joins + test + fallback
    }
}

/// The bytes that a round's accesses move, by the roots of their addresses.
pub fn touched_bytes<'m>(module: &'m Module, body: &Body<'m>) -> HashMap<Value<'m>, usize> {
    let is_access = |one: &Value| one.is(Opcode::LLVMLoad) || one.is(Opcode::LLVMStore);
    let mut touched = HashMap::default();
    for access in body.code.iter().map(|&(one, _)| one).filter(is_access) {
        let (address, stored) = access_operands(access);
        let bytes = module.size_of(stored.unwrap_or(access).ty());
        *touched.entry(Address::of(module, address).variable_part.0).or_default() += bytes;
    }
    touched
}

fn moving(access: Value) -> Work {
    if access_operands(access).1.is_some() { Work::STORE } else { Work::LOAD }
}
