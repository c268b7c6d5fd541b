//! What one instruction asks of the processor, for a whole tile.

use clbc_llvm::{Module, Opcode, Type, Value};

use super::prices::PRICES;
use crate::Tile;
use crate::flow::{Flow, Pattern, Shape, acts_per_lane};
use crate::hooks;
use crate::math::MathFunction;
use crate::widen::{Intrinsic, Method, Registers, Run, access_operands, is_harmless, moved_type};

/// The instructions that a math builtin or an unknown function is taken to have.
const CALLED_INSTRUCTIONS: f64 = 30.0;

/// Nanoseconds of the units that can work at the same time.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub scalar: f64,
    pub vector: f64,
    pub memory: f64,
    /// Not a time: how many machine instructions.
    pub instructions: f64,
    /// Not a time: how many accesses go lane by lane.
    pub gathers: f64,
}

impl Work {
    const NONE: Self =
        Self { scalar: 0.0, vector: 0.0, memory: 0.0, instructions: 0.0, gathers: 0.0 };
    pub const SCALAR: Self = Self { scalar: PRICES.scalar, instructions: 1.0, ..Self::NONE };
    const VECTOR: Self = Self { vector: PRICES.vector, instructions: 1.0, ..Self::NONE };
    pub const LOAD: Self = Self { memory: PRICES.load, instructions: 1.0, ..Self::NONE };
    pub const STORE: Self = Self { memory: PRICES.store, instructions: 1.0, ..Self::NONE };

    fn busy(nanoseconds: f64, instructions: f64) -> Self {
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
}

impl<'m> Appraiser<'_, 'm> {
    fn registers_for(&self, ty: Type, copies: usize) -> f64 {
        (self.module.bits_of(ty.element()).max(8) * copies).div_ceil(self.registers.bits) as f64
    }

    /// How often a value of this shape is computed as the kernel has it; `None` if it is computed in lanes.
    fn copies(&self, shape: Shape) -> Option<f64> {
        match shape.pattern() {
            Some(Pattern { step: Some(_), .. }) => Some(1.0),
            None if self.tile.has_lanes() => None,
            _ => Some(self.tile.rows.length as f64),
        }
    }

    fn room_of(&self, ty: Type, shape: Shape) -> Room {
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
    pub fn appraise(&self, instruction: Value<'m>) -> (Work, f64) {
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
        let serial = || Work { gathers: 1.0, ..Work::busy(PRICES.serial_lane * lanes, 12.0) };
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
            LLVMLoad | LLVMStore => match moved_type(self.module, instruction) {
                Some(ty) if is_in_lanes => self.access_in_lanes(instruction, ty),
                None if is_in_lanes => (serial(), 0.0),
                _ => {
                    let moved = access_operands(instruction).1.unwrap_or(instruction).ty();
                    let work = if opcode == LLVMLoad { Work::LOAD } else { Work::STORE };
                    (work * self.room_of(moved, shape).count.max(1.0), PRICES.load_latency)
                }
            },
            LLVMFDiv | LLVMFRem => division(count),
            LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem => match instruction.operand(1).is_constant()
            {
                _ if is_in_lanes && widest.element().int_bits() > Some(32) => division(lanes),
                true => (plain.0 * 5.0, 3.0 * plain.1),
                false => {
                    division(if is_in_lanes { 3.0 * count } else { count * widest.length() as f64 })
                }
            },
            LLVMCall => self.call(instruction, plain, count).unwrap_or_else(|| {
                let copies = self.copies(shape).unwrap_or(lanes);
                let body =
                    Work { instructions: 3.0, ..Work::SCALAR * CALLED_INSTRUCTIONS } * copies;
                (if is_in_lanes { body + serial() } else { body }, 0.0)
            }),
            _ if acts_per_lane(instruction) => {
                let locked =
                    Work::busy(4.0 * PRICES.serial_lane, 1.0) * self.copies(shape).unwrap_or(lanes);
                (if is_in_lanes { locked + serial() } else { locked }, 0.0)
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

    fn access_in_lanes(&self, access: Value<'m>, ty: Type<'m>) -> (Work, f64) {
        let (address, stored) = access_operands(access);
        let (shape, lanes) = (self.flow.shape(address), self.tile.size());
        let moving = if stored.is_some() { Work::STORE } else { Work::LOAD };
        // A vector of 128 bits takes one move, and some shuffles.
        let moves = if self.module.bits_of(ty) == 128 { 1.5 } else { ty.length() as f64 };
        let by_lane = |price: f64, lanes: usize| Work {
            gathers: 1.0,
            ..(Work::busy(price, 2.0) + moving * 0.5) * (moves * lanes as f64)
        };
        let Some(pattern) = shape.pattern() else {
            let mut work = by_lane(PRICES.gathered_lane, lanes);
            if self.registers.can_gather(self.module, ty) {
                work.instructions = 2.0 * self.registers_for(self.module.pointer(), lanes);
            }
            return (
                work,
                PRICES.load_latency + PRICES.gathered_lane * self.registers.lanes() as f64,
            );
        };
        let is_one_run = pattern == Pattern::even(self.tile, pattern.stride);
        let length = if is_one_run { lanes } else { self.tile.columns.length };
        let run = Run { ty, is_store: stored.is_some(), lanes: length, stride: pattern.stride };
        let (pieces, parts) = (self.registers_for(ty, length), ty.length() as f64);
        let one = match run.method(self.module, self.registers) {
            Method::Shared => moving * parts,
            Method::Covered(1) | Method::ByElement => moving * (pieces * parts),
            Method::Covered(spacing) => {
                let shuffles = (spacing - 1) as f64 + (parts - 1.0) * f64::from(spacing.ilog2());
                (moving * spacing as f64 + Work::VECTOR * shuffles) * pieces
            }
            Method::ByLane => by_lane(PRICES.lane, length),
        };
        let runs = (lanes / length) as f64;
        // Rows that read the same place do so once.
        let distinct = if pattern.step == Some(0) && stored.is_none() { 1.0 } else { runs };
        let joins = (runs - self.registers_for(ty, lanes)).max(0.0) * parts * distinct / runs;
        let test = if shape.is_guarded() { Work::SCALAR * (2.0 * distinct) } else { Work::NONE };
        (one * distinct + Work::VECTOR * joins + test, PRICES.load_latency + PRICES.vector_latency)
    }
}
