//! Loads and stores.

use clbc_llvm::{Type, Value};

use super::Widener;
use crate::flow::Shape;

/// A load or store, in terms of the type that each lane moves.
struct Access<'m> {
    /// Vectors of up to eight bytes move as one integer.
    ty: Type<'m>,
    alignment: usize,
    /// The parts to store; `None` for a load.
    stored: Option<Vec<Value<'m>>>,
}

impl<'m> Widener<'m> {
    /// `None` where only a loop over the lanes will do.
    pub(super) fn emit_access(&mut self, instruction: Value<'m>) -> Option<Vec<Value<'m>>> {
        let (address, stored) = match instruction.operands()[..] {
            [value, address] => (address, Some(value)),
            _ => (instruction.operand(0), None),
        };
        let ty = stored.unwrap_or(instruction).ty();
        let bits = self.module.bits_of(ty);
        if !instruction.is_plain_access() || ty.is_aggregate() || bits > 1024 {
            return None;
        }
        let packs = ty.is_vector() && [16, 32, 64].contains(&bits) && !ty.element().is_pointer();
        let moved = if packs { self.module.int(bits) } else { ty };
        let stored = match stored.map(|value| self.parts(value)) {
            Some(parts) => Some(self.reinterpret(&parts, moved)?),
            None => None,
        };
        let access = Access { ty: moved, alignment: instruction.alignment(), stored };
        let parts = match self.flow.shape(address) {
            Shape::Linear { stride, .. } => self.strided(instruction, &access, address, stride),
            _ => self.scattered(&access, address),
        };
        if parts.is_empty() { Some(parts) } else { self.reinterpret(&parts, ty) }
    }

    /// Lanes that are off are pointed at a spare place on the stack, which needs no branch.
    fn scattered(&mut self, access: &Access<'m>, address: Value<'m>) -> Vec<Value<'m>> {
        let mut addresses = self.parts(address)[0];
        if self.mask.is_some() {
            addresses = self
                .fill_inactive(addresses, self.build.variable(access.ty).aligned(access.alignment));
        }
        self.lane_by_lane(access, &self.build.take_apart(addresses))
    }

    fn strided(
        &mut self,
        instruction: Value<'m>,
        access: &Access<'m>,
        address: Value<'m>,
        stride: i64,
    ) -> Vec<Value<'m>> {
        let (first, guard) = (self.first(address), self.get(address).guard);
        let bits = self.module.bits_of(access.ty);
        let contiguous = !access.ty.is_vector()
            && bits.is_power_of_two()
            && bits as i64 == stride.wrapping_mul(8);
        let can_mask = contiguous && bits >= 32;
        let whole = |this: &mut Self| {
            if contiguous {
                return this.contiguous(access, first, None);
            }
            let offset = |lane: i64| this.module.int(64).constant(lane.wrapping_mul(stride));
            let addresses: Vec<Value> = (0..this.width.lanes as i64)
                .map(|lane| this.build.offset(first, offset(lane)))
                .collect();
            this.lane_by_lane(access, &addresses)
        };
        let serial = |this: &mut Self| {
            let parts = this.emit_serial(instruction);
            if parts.is_empty() {
                parts
            } else {
                this.reinterpret(&parts, access.ty).unwrap_or(parts)
            }
        };
        match self.mask {
            None => self.choose(guard, whole, serial),
            Some(mask) if can_mask => {
                let masked = |this: &mut Self| this.contiguous(access, first, Some(mask));
                // Masked loads are as fast as plain ones; masked stores are several times slower on AMD's CPUs.
                let linear = |this: &mut Self| match access.stored {
                    Some(_) => this.choose(Some(this.all(mask)), whole, masked),
                    None => masked(this),
                };
                self.choose(guard, linear, serial)
            }
            Some(mask) => {
                let all = self.all(mask);
                self.choose(
                    Some(guard.map_or(all, |guard| self.build.and(guard, all))),
                    whole,
                    serial,
                )
            }
        }
    }

    /// The parts that `usual` gives, or those of `rare` if there is a `condition` and it fails.
    pub(super) fn choose(
        &mut self,
        condition: Option<Value<'m>>,
        usual: impl FnOnce(&mut Self) -> Vec<Value<'m>>,
        rare: impl FnOnce(&mut Self) -> Vec<Value<'m>>,
    ) -> Vec<Value<'m>> {
        let Some(condition) = condition else { return usual(self) };
        let [then, otherwise, after] = [(); 3].map(|()| self.build.new_block());
        self.build.branch_likely(condition, then, otherwise);
        self.build.move_to(then);
        let parts = usual(self);
        let results: Vec<Value> = parts.iter().map(|part| self.build.variable(part.ty())).collect();
        let finish = |this: &Self, parts: Vec<Value>, next| {
            parts
                .into_iter()
                .zip(&results)
                .for_each(|(part, &result)| _ = this.build.store(part, result));
            this.build.jump(after);
            this.build.move_to(next);
        };
        finish(self, parts, otherwise);
        let parts = rare(self);
        finish(self, parts, after);
        results.into_iter().map(|result| self.build.read(result)).collect()
    }

    fn contiguous(
        &self,
        access: &Access<'m>,
        first: Value<'m>,
        mask: Option<Value<'m>>,
    ) -> Vec<Value<'m>> {
        let (build, ty) = (&self.build, self.wide_type(access.ty));
        // The first lane may be off, and then its address promises no more than the stride does.
        let alignment = access.alignment.min(self.module.size_of(access.ty));
        let masked = |name: &str, arguments: &[Value], address: u32| {
            let call = build.call(self.module.intrinsic(name, &[ty, first.ty()]), arguments);
            call.align_argument(address, alignment);
            call
        };
        let result = match (&access.stored, mask) {
            (None, None) => build.load(ty, first).aligned(alignment),
            (None, Some(mask)) => masked("masked.load", &[first, mask, ty.zero()], 0),
            (Some(parts), None) => build.store(parts[0], first).aligned(alignment),
            (Some(parts), Some(mask)) => masked("masked.store", &[parts[0], first, mask], 1),
        };
        if access.stored.is_some() { Vec::new() } else { vec![result] }
    }

    fn lane_by_lane(&self, access: &Access<'m>, addresses: &[Value<'m>]) -> Vec<Value<'m>> {
        let (build, lanes) = (&self.build, self.width.lanes);
        let is_quad = access.ty.length() == 4 && self.module.bits_of(access.ty) == 128;
        if let Some(parts) = &access.stored {
            let rows = if is_quad { self.transpose(parts) } else { Vec::new() };
            for (lane, &address) in addresses.iter().enumerate() {
                let value = if is_quad {
                    build.slice(rows[lane % 4], lane / 4 * 4, 4)
                } else {
                    build.put_together(
                        access.ty,
                        &parts.iter().map(|&part| build.extract(part, lane)).collect::<Vec<_>>(),
                    )
                };
                build.store(value, address).aligned(access.alignment);
            }
            return Vec::new();
        }
        let values: Vec<Value> = addresses
            .iter()
            .map(|&address| build.load(access.ty, address).aligned(access.alignment))
            .collect();
        if is_quad {
            let row = |row: usize| {
                build.concatenate(&values[row..].iter().copied().step_by(4).collect::<Vec<_>>())
            };
            return self.transpose(&[0, 1, 2, 3].map(row));
        }
        let scalars: Vec<Vec<Value>> =
            values.into_iter().map(|value| build.take_apart(value)).collect();
        let part = |index: usize| {
            build.collect(&(0..lanes).map(|lane| scalars[lane][index]).collect::<Vec<_>>())
        };
        (0..access.ty.length()).map(part).collect()
    }

    /// Transposes each 4 x 4 block of four vectors, with shuffles that stay inside 128 bits.
    fn transpose(&self, rows: &[Value<'m>]) -> Vec<Value<'m>> {
        let lanes = self.width.lanes;
        let unzip = |left: Value, right: Value| {
            [0, 1].map(|parity| {
                let source =
                    |lane: usize| lane / 4 * 4 + lane % 2 * 2 + parity + lane % 4 / 2 * lanes;
                self.build.shuffle(left, right, (0..lanes).map(source))
            })
        };
        let ([even_low, odd_low], [even_high, odd_high]) =
            (unzip(rows[0], rows[1]), unzip(rows[2], rows[3]));
        let ([x, z], [y, w]) = (unzip(even_low, even_high), unzip(odd_low, odd_high));
        vec![x, y, z, w]
    }
}
