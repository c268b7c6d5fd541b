//! How values cross barriers.

use clbc_llvm::{Builder, Opcode, Type, Value};

use super::Item;
use super::item::Extra;
use crate::Tile;
use crate::flow::{LIKELY_STRIDE, Pattern, Residue};
use crate::widen::OWNED;

#[derive(Clone, Copy)]
pub enum Crossing {
    /// It follows from ids and arguments, and is computed again.
    Recomputed,
    /// It is the same in the whole work-group, and kept once at this offset.
    Shared(usize, Residue),
    /// It is uniform or linear in the tile, which keeps its first lanes. A load of all lanes would make it varying.
    Firsts(Field, Pattern, Residue),
    /// Each work-item keeps its own. Lanes may be likely to have a stride.
    Private(Field, Option<i64>),
}

/// A member of every work-item's context. A tile's contexts are stored member by member, so that lanes are adjacent.
#[derive(Clone, Copy)]
pub struct Field {
    offset: usize,
    size: usize,
}

/// The room that members take.
#[derive(Clone, Copy)]
pub struct Record {
    pub bytes: usize,
    pub alignment: usize,
}

impl Record {
    pub const EMPTY: Self = Self { bytes: 0, alignment: 1 };

    pub fn reserve(&mut self, size: usize, alignment: usize) -> Field {
        let offset = self.bytes.next_multiple_of(alignment);
        *self = Self { bytes: offset + size, alignment: self.alignment.max(alignment) };
        Field { offset, size }
    }

    /// The bytes from one to the next.
    pub fn stride(self) -> usize {
        self.bytes.next_multiple_of(self.alignment)
    }
}

impl Field {
    pub fn offset(self) -> usize {
        self.offset
    }
}

/// The type in which a value is kept. Masks would be stored a bit at a time.
pub fn kept_type(value: Value<'_>) -> Type<'_> {
    if value.ty().int_bits() == Some(1) { value.module().int(32) } else { value.ty() }
}

/// Builds the code for crossings, in a function with the item's parameters.
pub struct Keeper<'a, 'm> {
    pub build: &'a Builder<'m>,
    pub item: &'a Item,
    pub tile: Tile,
}

impl<'m> Keeper<'_, 'm> {
    fn extra(&self, which: Extra) -> Value<'m> {
        self.item.extra(self.build.function(), which)
    }

    /// The address of the copy that belongs to the lane or row that `counter` numbers; without one, of the first.
    pub fn address(&self, field: Field, counter: Option<Extra>) -> Value<'m> {
        let (build, module) = (self.build, self.build.module());
        let copies = build.field(self.extra(Extra::Context), field.offset * self.tile.size());
        counter.map_or(copies, |counter| {
            build.offset(copies, build.multiply(self.extra(counter), module.size(field.size)))
        })
    }

    /// Where the work-item notes the region that it waits for. These notes are in the order of the local ids.
    pub fn awaited(&self) -> Value<'m> {
        let (build, parameters) = (self.build, self.build.function().parameters());
        let [width, height] = [0, 1].map(|axis| parameters[self.item.local_size(axis)]);
        let [x, y, z] = [0, 1, 2].map(|axis| parameters[self.item.local_id(axis)]);
        let index = build.add(build.multiply(build.add(build.multiply(z, height), y), width), x);
        build.index(build.module().int(32), self.extra(Extra::Contexts), &[index])
    }

    fn home(&self, crossing: Crossing, shared: Extra) -> Option<Value<'m>> {
        match crossing {
            Crossing::Recomputed => None,
            Crossing::Shared(offset, _) => Some(self.build.field(self.extra(shared), offset)),
            Crossing::Firsts(field, pattern, _) => {
                Some(self.address(field, pattern.step.is_none().then_some(Extra::Row)))
            }
            Crossing::Private(field, _) => Some(self.address(field, Some(Extra::Lane))),
        }
    }

    pub fn save(&self, value: Value<'m>, crossing: Crossing) {
        let Some(address) = self.home(crossing, Extra::SharedOut) else { return };
        let value = match crossing {
            Crossing::Firsts(_, pattern, _) => self.shift(value, pattern.times(-1)),
            _ => value,
        };
        self.build
            .store(self.build.cast(Opcode::LLVMSExt, value, kept_type(value)), address)
            .tag(OWNED);
    }

    /// The value that was saved for `original`; `None` if it is recomputed.
    pub fn restore(&self, original: Value<'m>, crossing: Crossing) -> Option<Value<'m>> {
        let (build, address) = (self.build, self.home(crossing, Extra::SharedIn)?);
        let kept = build.load(kept_type(original), address).tag(OWNED);
        let value = build.cast(Opcode::LLVMTrunc, kept, original.ty());
        Some(match crossing {
            Crossing::Shared(_, residue) => self.restate(value, residue),
            Crossing::Firsts(_, pattern, residue) => {
                self.shift(self.restate(value, residue), pattern)
            }
            Crossing::Private(_, Some(stride)) if kept == value => {
                kept.tag_with_number(LIKELY_STRIDE, stride)
            }
            _ => value,
        })
    }

    /// Shows the region's analysis the low bits that the whole kernel's knew.
    fn restate(&self, value: Value<'m>, Residue { bits, value: low }: Residue) -> Value<'m> {
        if !(1..64).contains(&bits) || !self.tile.has_lanes() {
            return value;
        }
        let high = self.build.and(value, value.ty().constant(-1 << bits));
        self.build.add(high, value.ty().constant(low as i64))
    }

    /// Adds each lane's distance from its first lane.
    fn shift(&self, value: Value<'m>, pattern: Pattern) -> Value<'m> {
        let build = self.build;
        let steps = [(Extra::Column, pattern.stride), (Extra::Row, pattern.step.unwrap_or(0))];
        steps.into_iter().filter(|&(_, step)| step != 0).fold(value, |value, (counter, step)| {
            let distance =
                build.multiply(self.extra(counter), build.module().int(64).constant(step));
            match value.ty().is_pointer() {
                true => build.offset(value, distance),
                false => build.add(value, build.resize(distance, value.ty())),
            }
        })
    }
}
