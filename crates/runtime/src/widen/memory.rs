//! Loads and stores.

use clbc_llvm::{Builder, Type, Value};

use super::Widener;
use super::method::{Method, Run, access_operands, moved_type};
use crate::flow::{Pattern, Shape, Straying};
use crate::layout::GAP;

/// The most lanes of a function's fallbacks that get code of their own. A hundred take about 5 ms to compile.
const MOST_UNROLLED_LANES: usize = 256;

/// A load or store of some lanes.
#[derive(Clone)]
pub(super) struct Access<'m> {
    pub original: Value<'m>,
    /// See [`moved_type`].
    pub ty: Type<'m>,
    pub lanes: usize,
    /// `None` means all lanes.
    pub mask: Option<Value<'m>>,
    /// The parts to store; `None` for a load.
    pub stored: Option<Vec<Value<'m>>>,
}

impl<'m> Access<'m> {
    /// The access of these of its lanes, in their order.
    pub fn of_lanes(
        &self,
        build: &Builder<'m>,
        lanes: impl ExactSizeIterator<Item = usize> + Clone,
    ) -> Self {
        let pick = |&vector: &Value<'m>| build.shuffle(vector, vector, lanes.clone());
        let stored = self.stored.as_ref().map(|parts| parts.iter().map(pick).collect());
        Self { lanes: lanes.len(), mask: self.mask.as_ref().map(pick), stored, ..*self }
    }

    pub fn run(&self, stride: i64) -> Run<'m> {
        Run { ty: self.ty, is_store: self.stored.is_some(), lanes: self.lanes, stride }
    }

    // A lane may be off or an element apart from the start of its vector, so no alignment is promised.
    pub fn load(&self, build: &Builder<'m>, ty: Type<'m>, address: Value<'m>) -> Value<'m> {
        build.load(ty, address).aligned(1).confined_like(self.original)
    }

    pub fn store(&self, build: &Builder<'m>, value: Value<'m>, address: Value<'m>) {
        build.store(value, address).aligned(1).confined_like(self.original);
    }
}

impl<'m> Widener<'m> {
    /// `None` where only a loop over the lanes will do.
    pub(super) fn emit_access(&mut self, original: Value<'m>) -> Option<Vec<Value<'m>>> {
        let ((address, stored), ty) =
            (access_operands(original), moved_type(self.module, original)?);
        let is_by_row = |value: Value<'m>| {
            self.flow.shape(value).exact_pattern().is_some_and(|pattern| pattern.stride == 0)
        };
        if stored.is_some_and(is_by_row) && is_by_row(address) {
            self.once_a_row(original);
            return Some(Vec::new());
        }
        let stored = match stored.map(|value| self.parts(value)) {
            Some(parts) => Some(self.reinterpret(&parts, ty)?),
            None => None,
        };
        let access = Access { original, ty, lanes: self.lanes, mask: self.mask, stored };
        let parts = match self.flow.shape(address) {
            Shape::Varying => self.scattered(&access, address),
            shape => self.linear_access(&access, address, shape.pattern()?),
        };
        if parts.is_empty() { Some(parts) } else { self.reinterpret(&parts, original.ty()) }
    }

    /// An access whose operands are the same in the lanes of each row. It gives each row's result.
    pub(super) fn once_a_row(&mut self, original: Value<'m>) -> Vec<Value<'m>> {
        let (address, stored) = access_operands(original);
        let (addresses, values) = (self.row_firsts(address), stored.map(|it| self.row_firsts(it)));
        let (build, columns) = (&self.build, self.flow.tile.columns.length);
        let row = |(row, address): (usize, Value<'m>)| {
            let mask = self.mask.map(|mask| build.slice(mask, row * columns, columns));
            let address = self.unless_off(address, mask, stored.unwrap_or(original).ty());
            let access = match &values {
                Some(values) => build.store(values[row], address),
                None => build.load(original.ty(), address),
            };
            access.aligned(1).confined_like(original)
        };
        let results = addresses.into_iter().enumerate().map(row).collect::<Vec<_>>();
        let loaded = results.into_iter().filter(|_| stored.is_none());
        loaded.map(|value| if self.mask.is_some() { build.freeze(value) } else { value }).collect()
    }

    /// `address`, or a spare place on the stack if no lane of `mask` is on. That needs no branch.
    fn unless_off(&self, address: Value<'m>, mask: Option<Value<'m>>, ty: Type<'m>) -> Value<'m> {
        // Some lane of the whole tile is always on.
        let mask = mask.filter(|mask| mask.ty().length() < self.lanes);
        mask.map_or(address, |mask| {
            self.build.select(self.any(mask), address, self.build.variable(ty))
        })
    }

    fn linear_access(
        &mut self,
        access: &Access<'m>,
        address: Value<'m>,
        pattern: Pattern,
    ) -> Vec<Value<'m>> {
        let is_one_run = pattern == Pattern::even(self.flow.tile, pattern.stride);
        let firsts = if is_one_run { vec![self.first(address)] } else { self.row_firsts(address) };
        let length = self.lanes / firsts.len();
        let run = Run { lanes: length, ..access.run(pattern.stride) };
        let may_overrun = run.may_overrun(access.original, self.module, self.registers);
        let runs = |this: &mut Self, mask: Option<Value<'m>>| {
            let (whole, build) = (Access { mask, ..access.clone() }, &this.build);
            let run = |(row, &first): (usize, &Value<'m>)| {
                let own = whole.of_lanes(build, row * length..(row + 1) * length);
                match own.mask.filter(|_| may_overrun) {
                    Some(mask) => this.overrun(&own, first, pattern, mask),
                    None => this.emit_run(&own, first, pattern.stride),
                }
            };
            this.join(&firsts.iter().enumerate().map(run).collect::<Vec<_>>())
        };
        let needs_all =
            self.mask.is_some() && !may_overrun && !run.takes_mask(self.module, self.registers);
        let is_frequent = needs_all || self.flow.shape(address).straying() == Straying::Sometimes;
        let anyhow = |this: &mut Self| {
            if this.registers.can_gather(this.module, access.ty) || is_frequent && this.may_unroll()
            {
                return this.scattered(access, address);
            }
            // A loop is the least code.
            let parts = this.emit_serial(access.original);
            if parts.is_empty() {
                parts
            } else {
                this.reinterpret(&parts, access.ty).unwrap_or(parts)
            }
        };
        let (guard, mask) = (self.guard(address), self.mask);
        let Some(all) = mask.filter(|_| !may_overrun).map(|mask| self.all(mask)) else {
            return self.choose(guard, |this| runs(this, mask), anyhow);
        };
        if needs_all {
            let guard = guard.map_or(all, |guard| self.build.and(guard, all));
            return self.choose(Some(guard), |this| runs(this, None), anyhow);
        }
        // Before AVX-512, masked stores are several times slower than plain ones on AMD's CPUs.
        let avoids_mask = run.is_store && run.stride != 0 && !self.registers.has_masks();
        let linear = |this: &mut Self| match avoids_mask {
            true => this.choose(Some(all), |this| runs(this, None), |this| runs(this, mask)),
            false => runs(this, mask),
        };
        self.choose(guard, linear, anyhow)
    }

    /// The parts of a value, from those of its consecutive pieces.
    pub(super) fn join(&self, pieces: &[Vec<Value<'m>>]) -> Vec<Value<'m>> {
        let part = |index| {
            self.build.concatenate(&pieces.iter().map(|piece| piece[index]).collect::<Vec<_>>())
        };
        (0..pieces[0].len()).map(part).collect()
    }

    /// Whether one more fallback may have code for each lane.
    fn may_unroll(&mut self) -> bool {
        self.unrolled_lanes += self.lanes;
        self.unrolled_lanes <= MOST_UNROLLED_LANES
    }

    /// A run that also touches the lanes that are off. It stores back what they held.
    fn overrun(
        &self,
        access: &Access<'m>,
        first: Value<'m>,
        pattern: Pattern,
        mask: Value<'m>,
    ) -> Vec<Value<'m>> {
        let build = &self.build;
        let reach = pattern.span(self.flow.tile) + self.module.size_of(access.ty) as i128;
        let first =
            match pattern.step.is_some() && reach <= GAP as i128 || access.lanes == self.lanes {
                true => first,
                // A row that is off may be anywhere.
                false => build.select(self.any(mask), first, self.spare_place()),
            };
        let load = Access { mask: None, stored: None, ..*access };
        let old = self.emit_run(&load, first, pattern.stride);
        let Some(new) = &access.stored else { return old };
        // Without the `freeze`, the back end would make a masked store of this.
        let blend = |(&new, old)| build.select(mask, new, build.freeze(old));
        let blended = new.iter().zip(old).map(blend).collect();
        self.emit_run(&Access { stored: Some(blended), ..load }, first, pattern.stride)
    }

    /// An address with a [`GAP`] of free bytes on each side.
    fn spare_place(&self) -> Value<'m> {
        let room = self
            .spare
            .get_or_init(|| self.build.variable(self.module.int(8).array(2 * GAP)).aligned(64));
        self.build.field(*room, GAP)
    }

    /// An access of lanes that lie `stride` bytes apart.
    fn emit_run(&self, access: &Access<'m>, first: Value<'m>, stride: i64) -> Vec<Value<'m>> {
        let build = &self.build;
        let at = |bytes: i64| build.offset(first, self.module.int(64).constant(bytes));
        match access.run(stride).method(self.module, self.registers) {
            Method::Shared => self.shared(access, self.unless_off(first, access.mask, access.ty)),
            Method::Covered(_) => self.covered(access, first, stride),
            Method::ByElement => {
                let element = Access { ty: access.ty.element(), ..access.clone() };
                let size = self.module.size_of(element.ty) as i64;
                let places = (0..access.ty.length() as i64).map(|index| at(index * size));
                places.flat_map(|place| self.covered(&element, place, stride)).collect()
            }
            Method::ByLane => {
                let addresses = (0..access.lanes as i64).map(|lane| at(lane.wrapping_mul(stride)));
                self.lane_by_lane(access, &addresses.collect::<Vec<_>>())
            }
        }
    }

    /// An access of one address by all lanes. The last that is on wins a store.
    fn shared(&self, access: &Access<'m>, address: Value<'m>) -> Vec<Value<'m>> {
        let build = &self.build;
        let Some(parts) = &access.stored else {
            let scalars = build.take_apart(access.load(build, access.ty, address));
            return scalars.into_iter().map(|scalar| build.splat(scalar, access.lanes)).collect();
        };
        let lane =
            access.mask.map_or(self.module.size(access.lanes - 1), |mask| self.last_lane(mask));
        let scalars: Vec<Value> = parts.iter().map(|&part| build.extract_at(part, lane)).collect();
        access.store(build, build.put_together(access.ty, &scalars), address);
        Vec::new()
    }
}
