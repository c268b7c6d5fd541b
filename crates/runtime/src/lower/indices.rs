//! Gives indices the width that suits lanes.

use clbc_llvm::{Builder, Function, Opcode, Type, Value};

use crate::flow::{Flow, Guard};

/// The longest chain of operations that is redone.
const DEEPEST: usize = 8;

/// Compares ids in 32 bits where they fit, which takes half the registers.
pub fn narrow_comparisons(function: Function) {
    let ty = function.module().int(32);
    let fits = |value: &Value| value.ty().int_bits() == Some(64) && value.significant_bits() <= 32;
    for comparison in function.instructions().into_iter().filter(|one| one.is(Opcode::LLVMICmp)) {
        let operands = comparison.operands();
        if operands.iter().all(fits) && !operands.iter().copied().any(is_counter) {
            let build = Builder::before(comparison);
            let [left, right] = [0, 1].map(|index| build.resize(operands[index], ty));
            comparison.replace_uses(build.compare(comparison.predicate(), left, right));
            comparison.erase();
        }
    }
}

/// The proofs of bounds need the tests of loops as they are.
fn is_counter(value: Value) -> bool {
    value.is(Opcode::LLVMPHI) || value.is(Opcode::LLVMAdd) && value.operand(0).is(Opcode::LLVMPHI)
}

/// Computes linear indices in 64 bits where they cannot wrap in 32, so that no access has to test them.
pub fn extend_early(flow: &Flow) {
    let code = flow.graph.blocks.iter().flat_map(|block| block.instructions());
    let is_extension = |one: &Value| one.is(Opcode::LLVMSExt) || one.is(Opcode::LLVMZExt);
    let guarded: Vec<Value> =
        code.filter(is_extension).filter(|&one| flow.guard(one) == Guard::Ends).collect();
    for extension in guarded {
        let (build, narrow) = (Builder::before(extension), extension.operand(0));
        let is_unsigned = extension.is(Opcode::LLVMZExt)
            && (!extension.is_non_negative() || is_exact(narrow, true));
        if is_exact(narrow, is_unsigned) {
            extension.replace_uses(extend(
                flow,
                &build,
                narrow,
                (extension.ty(), is_unsigned),
                DEEPEST,
            ));
        }
    }
}

/// Whether an operation gives the same number as on unbounded integers.
fn is_exact(value: Value, is_unsigned: bool) -> bool {
    use Opcode::*;
    match value.opcode() {
        Some(LLVMAdd | LLVMSub | LLVMMul | LLVMShl | LLVMTrunc) => value.cannot_wrap(is_unsigned),
        Some(LLVMOr) => value.is_disjoint(),
        _ => false,
    }
}

fn extend<'m>(
    flow: &Flow<'m>,
    build: &Builder<'m>,
    value: Value<'m>,
    to: (Type<'m>, bool),
    depth: usize,
) -> Value<'m> {
    use Opcode::*;
    let (ty, is_unsigned) = to;
    let moves = flow.shape(value).pattern().is_some_and(|pattern| pattern.stride != 0);
    let operand = |index: usize| extend(flow, build, value.operand(index), to, depth - 1);
    match value.opcode().filter(|_| moves && depth > 0 && is_exact(value, is_unsigned)) {
        Some(LLVMTrunc) if value.operand(0).ty() == ty => value.operand(0),
        Some(LLVMOr) => build.add(operand(0), operand(1)),
        Some(opcode) if opcode != LLVMTrunc => build.binary(opcode, operand(0), operand(1)),
        _ => build.cast(if is_unsigned { LLVMZExt } else { LLVMSExt }, value, ty),
    }
}
