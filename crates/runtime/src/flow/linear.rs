//! Which operations keep a value linear in a tile's columns, so that an address made from it needs no gather.

use clbc_llvm::{Module, Opcode, Value};

use super::guess::guess;
use super::{Fact, Pattern, Residue, Shape, Straying};
use crate::Tile;

/// What must hold at run time for a result to be linear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// Nothing: wrapping arithmetic is linear as it is.
    None,
    /// The extreme lanes' results are as far apart as the pattern puts them. The operation only ever loses distance, by wrapping.
    Ends,
    /// All lanes of a division or a remainder have one quotient.
    Quotient,
    /// Each lane is compared with the pattern.
    Lanes,
    /// The same, and the pattern is that of this operand, which the operation usually passes on.
    Picks(usize),
    /// The same, and the first lanes are taken from a vector.
    Loaded,
}

impl Guard {
    pub fn straying(self) -> Straying {
        match self {
            Self::None => Straying::Never,
            Self::Ends => Straying::Rarely,
            _ => Straying::Sometimes,
        }
    }
}

/// An operand that is uniform or linear.
#[derive(Clone, Copy)]
struct Line {
    tile: Tile,
    pattern: Pattern,
    residue: Residue,
}

impl Line {
    fn offsets(self, step: i64) -> [i128; 2] {
        Pattern { step: Some(step), ..self.pattern }.offsets(self.tile)
    }

    /// Whether the lanes of each row agree in the bits from `bit` on.
    fn rows_agree_from(self, bit: u32) -> bool {
        self.pattern.in_each_row(self.residue).confines(self.offsets(0), bit)
            || self.all_agree_from(bit)
    }

    /// Whether all lanes do.
    fn all_agree_from(self, bit: u32) -> bool {
        self.pattern.step.is_some_and(|step| self.residue.confines(self.offsets(step), bit))
    }

    /// The pattern of its bits from `low` up to `high`, left in their places.
    fn field(self, low: u32, high: u32, width: u32) -> Option<(Pattern, Guard)> {
        let Pattern { stride, step } = self.pattern;
        let is_multiple = |distance: i64, bit: u32| distance.trailing_zeros() >= bit;
        let is_still = self.rows_agree_from(low) || is_multiple(stride, high);
        if !is_still && !is_multiple(stride, low) {
            return None;
        }
        let stride = if is_still { 0 } else { stride };
        let step = match step {
            _ if self.all_agree_from(low) => Some(0),
            Some(step) if is_multiple(step, high) => Some(0),
            step => step.filter(|&step| is_multiple(step, low)),
        };
        // The top bits wrap as the whole value does.
        if high >= width || step == Some(0) && is_still || self.all_agree_from(high) {
            return Some((Pattern { stride, step }, Guard::None));
        }
        if is_still || self.rows_agree_from(high) {
            return Some((Pattern { stride, step: step.filter(|&step| step == 0) }, Guard::None));
        }
        // A test of the extreme lanes finds a wrap only if they span less than the whole range.
        let spans_less = |step: i64| {
            let [least, greatest] = self.offsets(step);
            greatest - least < 1 << high
        };
        let step = step.filter(|&step| Some(step) == self.pattern.step && spans_less(step));
        spans_less(0).then_some((Pattern { stride, step }, Guard::Ends))
    }

    /// The same when they become a number of their own. A signed one wraps at half its range.
    fn number(self, low: u32, bits: u32, is_signed: bool) -> Option<(Pattern, Guard)> {
        let (pattern, guard) = self.field(low, bits - u32::from(is_signed), u32::MAX)?;
        let half = |distance: i64| distance.trailing_zeros() == bits - 1;
        let flips_sign = half(self.pattern.stride) || self.pattern.step.is_some_and(half);
        (!flips_sign).then_some((pattern.map(|distance| distance >> low), guard))
    }
}

/// The pattern of an instruction's result and its condition, given what is known of the operands.
pub fn linear_rule(
    module: &Module,
    tile: Tile,
    instruction: Value,
    operands: &[Fact],
) -> Option<(Pattern, Guard)> {
    let ty = instruction.ty();
    let bits = if ty.is_pointer() { 64 } else { ty.int_bits().filter(|&bits| bits <= 64)? };
    let line =
        |fact: &Fact| Some(Line { tile, pattern: fact.shape.pattern()?, residue: fact.residue });
    let lines: Vec<Option<Line>> = operands.iter().map(line).collect();
    let patterns: Vec<Option<Pattern>> = operands.iter().map(|fact| fact.shape.pattern()).collect();
    let by_row = || {
        let are_still = patterns.iter().all(|pattern| pattern.is_some_and(|it| it.stride == 0));
        let step = patterns.iter().all(|&pattern| pattern == Some(Pattern::STILL)).then_some(0);
        (are_still && is_harmless(instruction, operands))
            .then_some((Pattern { stride: 0, step }, Guard::None))
    };
    let exact = (bits >= 8).then(|| arithmetic_rule(module, instruction, bits, &lines)).flatten();
    let (pattern, guard) = exact.or_else(by_row).or_else(|| guess(tile, instruction, operands))?;
    let pattern = pattern.map(|distance| distance << (64 - bits) >> (64 - bits));
    Some((if tile.rows.length > 1 { pattern } else { Pattern { step: Some(0), ..pattern } }, guard))
}

/// Whether it can run once for each row, even for one that is off.
fn is_harmless(instruction: Value, operands: &[Fact]) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMUDiv | LLVMURem | LLVMSDiv | LLVMSRem) => {
            // A divisor that the whole tile shares has been kept from trapping.
            operands[1].shape == Shape::Uniform
        }
        // The widener leads such a row to a spare place.
        Some(LLVMLoad) => {
            matches!(operands[0].shape, Shape::Linear { straying: Straying::Never, .. })
                && instruction.ty().int_bits() != Some(1)
        }
        Some(LLVMCall) => is_clamp(instruction),
        Some(
            LLVMAdd | LLVMSub | LLVMMul | LLVMShl | LLVMLShr | LLVMAShr | LLVMAnd | LLVMOr
            | LLVMXor | LLVMTrunc | LLVMZExt | LLVMSExt | LLVMICmp | LLVMSelect | LLVMFreeze
            | LLVMGetElementPtr,
        ) => true,
        _ => false,
    }
}

/// Whether it is a minimum or maximum of integers.
pub fn is_clamp(instruction: Value) -> bool {
    let is_named =
        |name: String| ["smin.", "smax.", "umin.", "umax."].iter().any(|it| name.starts_with(it));
    instruction.intrinsic().is_some_and(is_named)
}

fn arithmetic_rule(
    module: &Module,
    instruction: Value,
    bits: u32,
    lines: &[Option<Line>],
) -> Option<(Pattern, Guard)> {
    use Opcode::*;
    let pattern = |index: usize| Some(lines[index]?.pattern);
    let constant = || instruction.operand(1).as_int();
    let shift = || constant().filter(|&count| (1..i64::from(bits)).contains(&count));
    let opcode = instruction.opcode()?;
    let exact = match opcode {
        LLVMAdd => pattern(0)?.plus(pattern(1)?),
        LLVMOr if instruction.is_disjoint() => pattern(0)?.plus(pattern(1)?),
        LLVMSub => pattern(0)?.plus(pattern(1)?.times(-1)),
        LLVMXor if constant() == Some(-1) => pattern(0)?.times(-1),
        LLVMMul => pattern(0)?.times(constant()?),
        LLVMShl => pattern(0)?.times(1 << shift()?),
        LLVMTrunc | LLVMFreeze | LLVMPtrToInt => pattern(0)?,
        LLVMGetElementPtr => address_pattern(module, instruction, pattern)?,
        LLVMOr | LLVMXor => {
            // The constant's bits must be the same in the whole row before it changes them.
            let (line, lowest) = (lines[0]?, constant()?.trailing_zeros());
            let step = line.pattern.step.filter(|&step| step == 0 || line.all_agree_from(lowest));
            line.rows_agree_from(lowest).then_some(Pattern { step, ..line.pattern })?
        }
        LLVMSExt | LLVMZExt => {
            let from = instruction.operand(0).ty().int_bits().filter(|&from| from >= 8)?;
            return lines[0]?.number(0, from, opcode == LLVMSExt);
        }
        LLVMLShr | LLVMAShr => return lines[0]?.number(shift()? as u32, bits, opcode == LLVMAShr),
        LLVMAnd => {
            let mask = instruction.operand(1).as_unsigned().filter(|&mask| mask != 0)?;
            let (low, high) = (mask.trailing_zeros(), 64 - mask.leading_zeros());
            return lines[0].filter(|_| mask.count_ones() == high - low)?.field(low, high, bits);
        }
        LLVMSelect => {
            let common = pattern(1)?.meet(pattern(2)?)?;
            match pattern(0).filter(|condition| condition.stride == 0)? {
                Pattern::STILL => common,
                _ => Pattern { step: None, ..common },
            }
        }
        _ => return None,
    };
    Some((exact, Guard::None))
}

fn address_pattern(
    module: &Module,
    address: Value,
    pattern: impl Fn(usize) -> Option<Pattern>,
) -> Option<Pattern> {
    let (mut total, mut ty) = (pattern(0)?, address.indexed_type());
    for (position, index) in address.operands().into_iter().enumerate().skip(1) {
        if position > 1 {
            ty = if ty.is_struct() { ty.members()[index.as_int()? as usize] } else { ty.element() };
        }
        // A narrower index is extended, which would need a guard.
        let is_wide = index.ty().int_bits() == Some(64);
        let moves = pattern(position).filter(|&moves| moves == Pattern::STILL || is_wide)?;
        total = total.plus(moves.times(module.size_of(ty) as i64));
    }
    Some(total)
}
