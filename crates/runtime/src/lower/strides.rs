//! Integer arguments that are strides. They are usually 1, and then neighbours' accesses are consecutive.

use clbc_llvm::{Module, Opcode, Value};

use super::{Item, Variant};

/// Makes those that are 1 constants. Returns a bit for each argument that may be a stride.
pub fn fix_unit_strides(module: &Module, item: &Item, variant: &Variant) -> u64 {
    let (parameters, mut strides) = (item.function(module).parameters(), 0);
    for &(argument, input) in
        item.values.iter().filter(|&&(argument, _)| argument < u64::BITS as usize)
    {
        let parameter = parameters[input];
        if parameter.ty().int_bits().is_some() && is_stride(parameter) {
            strides |= 1 << argument;
            if variant.ones >> argument & 1 == 1 {
                parameter.replace_uses(parameter.ty().constant(1));
            }
        }
    }
    strides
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
