//! Whether a kernel may be vectorized, and whether that pays.
//!
//! The costs and limits here are rough estimates, not timings of any processor. The benchmark of whole kernels shows their effect.

use std::ops::RangeInclusive;

use clbc_llvm::{Block, Function, Module, Opcode, Type, Value};

use super::Width;
use super::calls::Intrinsic;
use crate::flow::{Flow, Shape, acts_per_lane, lane_size};
use crate::hooks;
use crate::math::MathFunction;

/// The most private memory that a work-item may have in a vectorized kernel, where each lane needs a copy on the stack.
const MOST_PRIVATE_BYTES: usize = 16 << 10;
/// The instructions that a math builtin is taken to have.
const MATH: f64 = 25.0;
/// The iterations that a loop is taken to make.
const TRIPS: f64 = 8.0;

/// The share of the scalar cost below which vectorizing is chosen. The margin is for the masks, which are not counted.
const BREAK_EVEN: f64 = 0.85;
/// The most instructions in a loop whose values still fit the registers twice.
const SHORT_LOOP: usize = 40;
/// The most values in a kernel that only converts or packs.
const FEW_VALUES: usize = 8;
/// The most registers of 32-bit lanes that run together.
pub const MOST_REGISTERS: usize = 4;

/// Whether lockstep execution is correct. Lanes would hang on a spin lock that one of them holds, and would mix their printed lines.
pub fn is_legal(module: &Module, function: Function, flow: &Flow) -> bool {
    let may_spin = |instruction: Value| match instruction.opcode() {
        Some(Opcode::LLVMAtomicCmpXchg) => true,
        Some(Opcode::LLVMAtomicRMW) => instruction.is_exchange() || !instruction.users().is_empty(),
        Some(Opcode::LLVMLoad) => !instruction.is_plain_access(),
        _ => false,
    };
    let in_loops = flow.graph.loops.iter().flat_map(|range| &flow.graph.blocks[range.clone()]);
    let allocas = function
        .instructions()
        .into_iter()
        .filter(|instruction| instruction.is(Opcode::LLVMAlloca));
    !in_loops.flat_map(|block| block.instructions()).any(may_spin)
        && module.function(hooks::PRINT).is_none()
        && allocas.map(|alloca| lane_size(module, alloca)).sum::<usize>() <= MOST_PRIVATE_BYTES
}

/// Compares rough instruction counts. Kernels whose own vectors fill the registers are left as they are.
pub fn is_profitable(module: &Module, flow: &Flow, width: Width) -> bool {
    let (mut narrow, mut wide) = (0.0, 0.0);
    for (node, block) in flow.graph.blocks.iter().enumerate() {
        let weight = TRIPS.powi(flow.graph.loops_around(node).count() as i32);
        for instruction in block.instructions() {
            // Uniform work outside the kernel's loops is hoisted out of the loop over work-items either way.
            if weight > 1.0 || flow.shape(instruction) != Shape::Uniform {
                let (alone, together) = costs(module, flow, width, instruction);
                narrow += weight * alone * width.lanes as f64;
                wide += weight * together;
            }
        }
    }
    wide < BREAK_EVEN * narrow
}

/// How many registers of 32-bit lanes should run together. Narrow types need more work-items to fill a register, and a
/// short divergent loop is bound by the latency of its exit test, which a second register of lanes hides.
pub fn best_registers<'m>(module: &Module, flow: &Flow<'m>) -> usize {
    let code = |blocks: &[Block<'m>]| {
        blocks.iter().flat_map(|block| block.instructions()).collect::<Vec<_>>()
    };
    let varying =
        code(&flow.graph.blocks).into_iter().filter(|&value| flow.shape(value) == Shape::Varying);
    let is_new = |value: &Value| !value.ty().is_void() && !value.is(Opcode::LLVMFreeze);
    let sizes = varying.filter(is_new).map(|value| module.bits_of(value.ty()));
    let sizes: Vec<usize> = sizes.filter(|&bits| bits > 1).collect();
    // A few values fit the registers several times over, so the narrowest of them decides.
    let only_packs = sizes.len() <= FEW_VALUES && flow.graph.loops.is_empty();
    let bits = if only_packs { sizes.iter().min() } else { sizes.iter().max() };
    let waits = |range: &RangeInclusive<usize>| {
        flow.schedule.steps[*range.start()].heads_divergent_loop
            && code(&flow.graph.blocks[range.clone()]).len() <= SHORT_LOOP
    };
    match bits.unwrap_or(&32) {
        ..=8 => MOST_REGISTERS,
        9..=16 => 2,
        _ => 1 + usize::from(!flow.graph.loops.is_empty() && flow.graph.loops.iter().all(waits)),
    }
}

/// The cost of an instruction for one work-item alone, and for all lanes together.
fn costs(module: &Module, flow: &Flow, width: Width, instruction: Value) -> (f64, f64) {
    use Opcode::*;
    let lanes = width.lanes as f64;
    let registers = |ty: Type, copies: usize| {
        let bits =
            ty.scalars().into_iter().map(|scalar| module.bits_of(scalar).max(8)).sum::<usize>();
        (bits * copies).div_ceil(width.register_bits).max(1) as f64
    };
    let math = instruction.callee().and_then(|callee| MathFunction::of(module, callee));
    let ty = if instruction.is(LLVMStore) { instruction.operand(0).ty() } else { instruction.ty() };
    let (alone, together) = (registers(ty, 1), registers(ty, width.lanes).max(ty.length() as f64));
    match (instruction.opcode(), flow.shape(instruction)) {
        _ if math.is_some() => (MATH * alone, MATH * together),
        (Some(LLVMPHI | LLVMBitCast | LLVMFreeze | LLVMAlloca | LLVMGetElementPtr), _) => {
            (0.0, 0.0)
        }
        (_, Shape::Uniform) => (alone, alone),
        (_, Shape::Linear { .. }) => (0.0, 0.0),
        (
            Some(LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector | LLVMExtractValue),
            _,
        ) => (1.0, 0.0),
        (Some(LLVMLoad | LLVMStore), _) if instruction.is_plain_access() => {
            let size = module.size_of(ty);
            let transposition = match size {
                8 => 5.0 * (ty.length() - 1) as f64,
                ..=16 => 2.0 * (ty.length() - 1) as f64,
                _ => lanes * ty.length() as f64,
            };
            let moves =
                match flow.shape(instruction.operand(usize::from(instruction.is(LLVMStore)))) {
                    Shape::Linear { stride, .. } if stride == size as i64 && size <= 8 => together,
                    Shape::Linear { .. } if size == 16 => 1.5 * lanes,
                    Shape::Linear { .. } => 2.5 * lanes,
                    _ => 3.0 * lanes,
                };
            (alone, moves + transposition)
        }
        (Some(LLVMCall), _) => match Intrinsic::of(instruction) {
            Some(Intrinsic::Hint) => (0.0, 0.0),
            Some(_) => (alone, together),
            None if instruction.callee().is_some_and(|callee| {
                callee.has_switch("cold") || callee.name() == hooks::BARRIER
            }) =>
            {
                (0.0, 0.0)
            }
            None => (2.0, lanes * (6.0 + 3.0 * ty.length() as f64)),
        },
        _ if acts_per_lane(instruction) => (10.0, 16.0 * lanes),
        // No vector unit has such integers, so each lane is moved out and back.
        _ if ty.element().int_bits().is_some_and(|bits| bits > 64) => {
            (alone, 3.0 * lanes * ty.length() as f64)
        }
        _ => (alone, together),
    }
}
