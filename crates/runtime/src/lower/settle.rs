//! Integer arguments that are worth making constants: flags that are 0 or 1, and strides that are 1.

use clbc_llvm::{Module, Opcode, Predicate, Value};

use super::{Item, Variant};

/// For each of the numbers 0 and 1, a bit for each argument.
pub type ArgumentSets = [u64; 2];

/// Makes them constants. Returns the arguments of which it matters whether they are each number.
pub fn fix_arguments(module: &Module, item: &Item, variant: &Variant) -> ArgumentSets {
    let (parameters, mut telling) = (item.function(module).parameters(), [0; 2]);
    for &(argument, input) in item.values.iter().filter(|it| it.0 < u64::BITS as usize) {
        let parameter = parameters[input];
        if parameter.ty().int_bits().is_none() {
            continue;
        }
        let matters = [is_flag(parameter), is_flag(parameter) || is_stride(parameter)];
        for number in (0..2).filter(|&number| matters[number]) {
            telling[number] |= 1 << argument;
            if variant.equal_to[number] >> argument & 1 == 1 {
                parameter.replace_uses(parameter.ty().constant(number as i64));
            }
        }
    }
    telling
}

/// Whether all that is done with it is to test it for 0 or 1.
fn is_flag(value: Value) -> bool {
    let is_test = |user: Value| {
        user.is(Opcode::LLVMICmp)
            && matches!(user.predicate(), Predicate::LLVMIntEQ | Predicate::LLVMIntNE)
            && matches!(user.operand(1).as_int(), Some(0 | 1))
    };
    value.is_used() && value.users().into_iter().all(is_test)
}

/// Whether it multiplies a variable, or is the step of a loop.
fn is_stride(value: Value) -> bool {
    value.users().into_iter().any(|user| match user.opcode() {
        Some(Opcode::LLVMMul) => !user.operand(1).is_constant(),
        Some(Opcode::LLVMSExt | Opcode::LLVMZExt | Opcode::LLVMTrunc) => is_stride(user),
        Some(Opcode::LLVMAdd) => {
            let is_fed_back =
                |phi: Value| phi.is(Opcode::LLVMPHI) && phi.operands().contains(&user);
            user.operands().into_iter().any(is_fed_back)
        }
        _ => false,
    })
}
