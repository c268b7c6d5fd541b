//! Lets a kernel run on memory that is less aligned than its types, as a host's own arrays often are.

use clbc_llvm::{Function, Module, Opcode};

/// The intrinsics that state the alignment of their pointers.
const ACCESSES: [&str; 2] = ["llvm.mem", "llvm.masked."];

/// Keeps the back end from instructions that trap on such an address. On an aligned one, the others are as fast.
pub fn assume_none(module: &Module) {
    for access in module.functions().into_iter().flat_map(Function::instructions) {
        if (access.is(Opcode::LLVMLoad) || access.is(Opcode::LLVMStore)) && access.is_plain_access()
        {
            access.aligned(1);
        }
    }
    let is_access =
        |function: &Function| ACCESSES.iter().any(|start| function.name().starts_with(start));
    for intrinsic in module.functions().into_iter().filter(is_access) {
        for parameter in 1..=intrinsic.parameter_types().len() {
            intrinsic.remove_with_calls(parameter as u32, "align");
        }
    }
}
