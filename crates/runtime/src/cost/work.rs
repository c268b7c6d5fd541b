//! What one instruction asks of the processor, for a whole tile.

use clbc_llvm::{Module, Opcode, Type, Value};
use foldhash::HashMap;

use super::prices::PRICES;
use super::walk::Loop;
use crate::Tile;
use crate::flow::{Flow, Pattern, Shape, Straying, acts_per_lane};
use crate::hooks;
use crate::math::MathFunction;
use crate::widen::{Intrinsic, Registers, is_harmless};

/// The instructions that a math builtin or an unknown function is taken to have.
const CALLED_INSTRUCTIONS: f64 = 30.0;

/// A test and a fallback take as long to compile as so many instructions.
pub const FALLBACK_INSTRUCTIONS: f64 = 60.0;

/// Nanoseconds of the units that can work at the same time.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub scalar: f64,
    pub vector: f64,
    pub memory: f64,
    /// Not a time: how many machine instructions.
    pub instructions: f64,
    /// Not a time: how many more are in paths that seldom run.
    pub cold: f64,
    /// Not a time: how many accesses go lane by lane.
    pub gathers: f64,
}

impl Work {
    pub const NONE: Self =
        Self { scalar: 0.0, vector: 0.0, memory: 0.0, instructions: 0.0, cold: 0.0, gathers: 0.0 };
    pub const SCALAR: Self = Self { scalar: PRICES.scalar, instructions: 1.0, ..Self::NONE };
    pub const VECTOR: Self = Self { vector: PRICES.vector, instructions: 1.0, ..Self::NONE };
    pub const LOAD: Self = Self { memory: PRICES.load, instructions: 1.0, ..Self::NONE };
    pub const STORE: Self = Self { memory: PRICES.store, instructions: 1.0, ..Self::NONE };

    /// A loop over so many lanes.
    pub fn serial(lanes: f64) -> Self {
        Self { gathers: 1.0, ..Self::busy(PRICES.serial_lane * lanes, 12.0) }
    }

    pub fn busy(nanoseconds: f64, instructions: f64) -> Self {
        Self { vector: nanoseconds, instructions, ..Self::NONE }
    }
}

impl std::ops::Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            scalar: self.scalar + other.scalar,
            vector: self.vector + other.vector,
            memory: self.memory + other.memory,
            instructions: self.instructions + other.instructions,
            cold: self.cold + other.cold,
            gathers: self.gathers + other.gathers,
        }
    }
}

impl std::ops::Mul<f64> for Work {
    type Output = Self;

    fn mul(self, count: f64) -> Self {
        Self {
            scalar: self.scalar * count,
            vector: self.vector * count,
            memory: self.memory * count,
            instructions: self.instructions * count,
            ..self
        }
    }
}

/// The registers that hold a value for a tile.
#[derive(Clone, Copy)]
pub struct Room {
    pub count: f64,
    pub is_vector: bool,
}

pub struct Appraiser<'a, 'm> {
    pub module: &'m Module,
    pub flow: &'a Flow<'m>,
    pub tile: Tile,
    pub registers: Registers,
    /// The innermost loop round the instructions; empty if there is none.
    pub blocks: Loop<'a, 'm>,
    /// See [`touched_bytes`](super::access::touched_bytes).
    pub touched: HashMap<Value<'m>, usize>,
}

impl<'m> Appraiser<'_, 'm> {
    pub fn registers_for(&self, ty: Type, copies: usize) -> f64 {
        (self.module.bits_of(ty.element()).max(8) * copies).div_ceil(self.registers.bits) as f64
    }

    /// How often a value of this shape is computed as the kernel has it; `None` if it is computed in lanes.
    pub fn copies(&self, shape: Shape) -> Option<f64> {
        match shape.pattern().filter(|_| shape.straying() < Straying::Sometimes) {
            Some(Pattern { step: Some(_), .. }) => Some(1.0),
            None if self.tile.has_lanes() => None,
            _ => Some(self.tile.rows.length as f64),
        }
    }

    pub fn room_of(&self, ty: Type, shape: Shape) -> Room {
        match self.copies(shape) {
            _ if ty.is_void() || ty.is_aggregate() => Room { count: 0.0, is_vector: false },
            Some(copies) => Room {
                count: copies * self.registers_for(ty, ty.length()),
                is_vector: ty.is_vector() || ty.float_bits().is_some(),
            },
            None => Room {
                count: ty.length() as f64 * self.registers_for(ty, self.tile.size()),
                is_vector: true,
            },
        }
    }

    pub fn room(&self, value: Value<'m>) -> Room {
        self.room_of(value.ty(), self.flow.shape(value))
    }

    /// Its work, and the nanoseconds from its operands to its result.
    pub fn appraise(&self, instruction: Value<'m>, is_masked: bool) -> (Work, f64) {
        use Opcode::*;
        let (shape, lanes) = (self.flow.shape(instruction), self.tile.size() as f64);
        let is_in_lanes = self.copies(shape).is_none();
        let opcode = instruction.opcode().unwrap_or(LLVMFreeze);
        let widest = match opcode {
            LLVMICmp | LLVMFCmp | LLVMTrunc | LLVMFPTrunc => instruction.operand(0).ty(),
            _ => instruction.ty(),
        };
        let Room { count, is_vector } = self.room_of(widest, shape);
        let plain = match is_vector {
            true if widest.element().float_bits().is_some() => {
                (Work::VECTOR * count, PRICES.float_latency)
            }
            true => (Work::VECTOR * count, PRICES.vector_latency),
            false => (Work::SCALAR * count, PRICES.scalar_latency),
        };
        let serial = || Work::serial(lanes);
        let division =
            |count: f64| (Work::busy(PRICES.division * count, count), 3.0 * PRICES.division);
        match opcode {
            LLVMPHI | LLVMBitCast | LLVMFreeze | LLVMAlloca | LLVMRet | LLVMUnreachable => {
                (Work::NONE, 0.0)
            }
            LLVMGetElementPtr | LLVMZExt | LLVMSExt | LLVMTrunc if !is_vector => (Work::NONE, 0.0),
            LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector | LLVMExtractValue
                if is_in_lanes =>
            {
                (Work::NONE, 0.0)
            }
            LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector => {
                (Work::VECTOR * count.max(1.0), PRICES.float_latency)
            }
            LLVMBr => (self.branch(instruction), 0.0),
            LLVMLoad | LLVMStore => self.access(instruction, is_masked),
            LLVMFDiv | LLVMFRem => division(count),
            LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem => match instruction.operand(1).is_constant()
            {
                _ if is_in_lanes && widest.element().int_bits() > Some(32) => division(lanes),
                _ if let Some(pattern) = shape.pattern().filter(|_| is_in_lanes) => {
                    let rows = if pattern.step.is_some() { 1 } else { self.tile.rows.length };
                    let (work, latency) = division(rows as f64);
                    (Work { cold: FALLBACK_INSTRUCTIONS, ..work + plain.0 }, latency)
                }
                true => (plain.0 * 5.0, 3.0 * plain.1),
                false if !is_in_lanes => division(count * widest.length() as f64),
                // The lanes go through double, and are multiplied there if they share a divisor.
                false if self.flow.shape(instruction.operand(1)) == Shape::Uniform => {
                    (plain.0 * 12.0, 4.0 * PRICES.float_latency)
                }
                false => division(3.0 * count),
            },
            LLVMCall => self.call(instruction, plain, count).unwrap_or_else(|| {
                let copies = self.copies(shape).unwrap_or(lanes);
                let body =
                    Work { instructions: 3.0, ..Work::SCALAR * CALLED_INSTRUCTIONS } * copies;
                (if is_in_lanes { body + serial() } else { body }, 0.0)
            }),
            _ if acts_per_lane(instruction) => {
                let one = if instruction.is_unshared() {
                    Work::LOAD + Work::STORE
                } else {
                    Work::busy(PRICES.atomic, 1.0)
                };
                let updates = one * self.copies(shape).unwrap_or(lanes);
                (if is_in_lanes { updates + serial() } else { updates }, 0.0)
            }
            // No vector unit has such integers, so each lane is moved out and back.
            _ if is_in_lanes && widest.element().int_bits() > Some(64) => (serial(), 0.0),
            _ => plain,
        }
    }

    /// The tests that keep an instruction's copies from running for work-items that are off.
    pub fn skipping(&self, instruction: Value<'m>, is_masked: bool) -> Work {
        let is_copied = !self.tile.has_lanes()
            && self.tile != Tile::SINGLE
            && self.flow.shape(instruction) == Shape::Varying;
        match is_masked && is_copied && !is_harmless(instruction) {
            true => Work::SCALAR * (6.0 * self.tile.size() as f64),
            false => Work::NONE,
        }
    }

    fn branch(&self, branch: Value<'m>) -> Work {
        match branch.condition().map(|condition| self.flow.shape(condition)) {
            None => Work::NONE,
            Some(_) if self.tile == Tile::SINGLE => Work::SCALAR * 2.0,
            Some(Shape::Uniform) => Work::SCALAR * 2.0,
            // It updates the masks of both ways, and tests one.
            Some(_) => {
                Work::VECTOR * (4.0 * self.registers_for(self.module.int(32), self.tile.size()))
            }
        }
    }

    /// `None` for a function that the tile's work-items call one by one.
    fn call(&self, call: Value<'m>, plain: (Work, f64), count: f64) -> Option<(Work, f64)> {
        let callee = call.callee()?;
        match Intrinsic::of(call) {
            Some(Intrinsic::Hint) => Some((Work::NONE, 0.0)),
            Some(Intrinsic::Elementwise { name: "sqrt", .. }) => {
                Some((Work::busy(PRICES.division * count, count), 3.0 * PRICES.division))
            }
            Some(_) => Some(plain),
            None if MathFunction::of(self.module, callee).is_some() => {
                Some((Work::busy(PRICES.math, CALLED_INSTRUCTIONS) * count, PRICES.math_latency))
            }
            None => (callee.has_switch("cold") || callee.name() == hooks::BARRIER)
                .then_some((Work::NONE, 0.0)),
        }
    }
}
