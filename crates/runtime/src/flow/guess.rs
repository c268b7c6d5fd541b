//! Patterns that most tiles follow, such as that of `x % width` or `min(x + 1, last)`.

use clbc_llvm::{Opcode, Value};

use super::{Fact, Guard, Pattern, Shape, is_clamp};
use crate::Tile;

/// The tag of a load whose lanes are likely to be so far apart.
pub const LIKELY_STRIDE: &str = "clbc.stride";

/// The widest span of dividends that is taken to have one quotient: a picture's rows are some times longer.
const WIDEST_DIVIDENDS: i128 = 256;

/// The likely pattern of an instruction's result and its test, given what is known of the operands.
pub fn guess(tile: Tile, instruction: Value, operands: &[Fact]) -> Option<(Pattern, Guard)> {
    use Opcode::*;
    if instruction.is(LLVMLoad) {
        let stride = instruction.tagged_number(LIKELY_STRIDE)?;
        return Some((Pattern { stride, step: None }, Guard::Loaded));
    }
    let (opcode, choices) = (instruction.opcode()?, usize::from(instruction.is(LLVMSelect)));
    let pair =
        [operands.get(choices)?.shape.pattern()?, operands.get(choices + 1)?.shape.pattern()?];
    let place = pair.iter().position(|pattern| pattern.stride != 0)?;
    let (moving, other) = (pair[place], instruction.operand(choices + 1 - place));
    let step = match pair[1 - place] {
        Pattern::STILL => moving.step,
        Pattern { stride: 0, .. } => None,
        _ => return None,
    };
    let (linear, still) =
        (Pattern { step, ..moving }, Pattern { stride: 0, step: step.map(|_| 0) });
    match opcode {
        LLVMSelect => Some((linear, Guard::Picks(choices + place))),
        LLVMCall if is_clamp(instruction) => Some((linear, Guard::Picks(place))),
        LLVMICmp => Some((still, Guard::Lanes)),
        LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem if operands[1].shape == Shape::Uniform => {
            let widest = other.as_int().map_or(WIDEST_DIVIDENDS, |divisor| i128::from(divisor) / 4);
            let is_quotient = matches!(opcode, LLVMUDiv | LLVMSDiv);
            let has_room = instruction.ty().int_bits() >= Some(32) && moving.span(tile) < widest;
            has_room.then_some((if is_quotient { still } else { linear }, Guard::Quotient))
        }
        // With a constant, the low bits have shown that lanes differ.
        _ if other.is_constant() => None,
        LLVMLShr | LLVMAShr if place == 0 => Some((still, Guard::Lanes)),
        LLVMAnd => Some((if is_low_mask(other) { linear } else { still }, Guard::Lanes)),
        LLVMXor | LLVMOr => Some((linear, Guard::Lanes)),
        _ => None,
    }
}

/// Whether its low bits are those of `n - 1` or `~n`, as in the masks that take a remainder.
fn is_low_mask(mask: Value) -> bool {
    match mask.opcode() {
        Some(Opcode::LLVMAdd | Opcode::LLVMXor) => {
            mask.operand(1).as_int().is_some_and(|it| it.trailing_ones() >= 16)
        }
        Some(Opcode::LLVMZExt | Opcode::LLVMSExt) => is_low_mask(mask.operand(0)),
        _ => false,
    }
}
