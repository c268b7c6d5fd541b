//! Which operations keep a value linear in the lane number, so that an address made from it needs no gather.

use clbc_llvm::{Module, Opcode, Value};

use super::Shape;

/// The most lanes that are ever run together: four registers of 16.
const MOST_LANES: i128 = 64;

/// What must hold at run time for a result to be linear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// Nothing: wrapping arithmetic is linear as it is.
    None,
    /// The last lane's result is where the stride puts it. The operation only ever loses distance, by wrapping.
    Ends,
    /// The same, and the operand does not wrap between the lanes: the operation clamps it.
    Clamp { signed: bool },
    /// Every lane of a `select` picks this operand.
    Picks(usize),
}

/// The stride of an instruction's result and its condition, given the shapes of the operands.
pub fn linear_rule(module: &Module, instruction: Value, shapes: &[Shape]) -> Option<(i64, Guard)> {
    use Opcode::*;
    let ty = instruction.ty();
    let bits =
        if ty.is_pointer() { 64 } else { ty.int_bits().filter(|bits| (8..=64).contains(bits))? };
    let stride = |index: usize| match shapes[index] {
        Shape::Uniform => Some(0),
        Shape::Linear { stride, .. } => Some(stride),
        Shape::Varying => None,
    };
    let constant = || instruction.operand(1).as_int();
    let shift = || constant().filter(|&count| (1..i64::from(bits)).contains(&count));
    // A test of the first and last lanes finds a wrap only if the lanes span less than the whole range of the type.
    let spans_under = |stride: i64, bits: u32| {
        (i128::from(stride).abs() * MOST_LANES < 1 << bits).then_some(stride)
    };
    let (stride, guard) = match instruction.opcode()? {
        LLVMAdd => (stride(0)?.wrapping_add(stride(1)?), Guard::None),
        LLVMOr if instruction.is_disjoint() => (stride(0)?.wrapping_add(stride(1)?), Guard::None),
        LLVMSub => (stride(0)?.wrapping_sub(stride(1)?), Guard::None),
        LLVMXor if constant() == Some(-1) => (stride(0)?.wrapping_neg(), Guard::None),
        LLVMMul => (stride(0)?.wrapping_mul(constant()?), Guard::None),
        LLVMShl => (stride(0)? << shift()?, Guard::None),
        LLVMTrunc | LLVMFreeze | LLVMPtrToInt => (stride(0)?, Guard::None),
        LLVMSExt | LLVMZExt => {
            (spans_under(stride(0)?, instruction.operand(0).ty().int_bits()?)?, Guard::Ends)
        }
        LLVMLShr | LLVMAShr if i64::from(stride(0)?.trailing_zeros()) >= shift()? => {
            (spans_under(stride(0)?, bits)? >> shift()?, Guard::Ends)
        }
        LLVMAnd => {
            // One run of ones, with no bit of the stride below it.
            let mask = constant().filter(|&mask| mask > 0)? as u64;
            let top = 64 - mask.leading_zeros();
            let fits = mask.count_ones() + mask.trailing_zeros() == top
                && stride(0)?.trailing_zeros() >= mask.trailing_zeros();
            (spans_under(stride(0).filter(|_| fits)?, top)?, Guard::Ends)
        }
        LLVMSelect if shapes[0] == Shape::Uniform => {
            (stride(1).filter(|&first| stride(2) == Some(first))?, Guard::None)
        }
        LLVMSelect => match shapes[1..] {
            [Shape::Linear { stride, .. }, Shape::Uniform] => (stride, Guard::Picks(1)),
            [Shape::Uniform, Shape::Linear { stride, .. }] => (stride, Guard::Picks(2)),
            _ => return None,
        },
        LLVMGetElementPtr => (address_stride(module, instruction, stride)?, Guard::None),
        LLVMCall => {
            let signed = match instruction.intrinsic()?.split('.').next()? {
                "smin" | "smax" => true,
                "umin" | "umax" => false,
                _ => return None,
            };
            let ((stride, 0) | (0, stride)) = (stride(0)?, stride(1)?) else { return None };
            (spans_under(stride, bits)?, Guard::Clamp { signed })
        }
        _ => return None,
    };
    let stride = stride << (64 - bits) >> (64 - bits);
    (stride != 0).then_some((stride, guard))
}

fn address_stride(
    module: &Module,
    address: Value,
    stride: impl Fn(usize) -> Option<i64>,
) -> Option<i64> {
    let (mut total, mut ty) = (stride(0)?, address.indexed_type());
    for (position, index) in address.operands().into_iter().enumerate().skip(1) {
        if position > 1 {
            ty = if ty.is_struct() { ty.members()[index.as_int()? as usize] } else { ty.element() };
        }
        // A narrower index is extended, which would need a guard.
        let step =
            stride(position).filter(|&step| step == 0 || index.ty().int_bits() == Some(64))?;
        total = total.wrapping_add(step.wrapping_mul(module.size_of(ty) as i64));
    }
    Some(total)
}
