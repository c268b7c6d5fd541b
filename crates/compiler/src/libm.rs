//! Binds the math of IR inputs to ours. A back end would leave it to a C library, which a GPU lacks, or approximate it.

use std::collections::HashSet;

use clbc_llvm::Opcode::LLVMFRem;
use clbuiltins::LinkPlan;

use crate::Result;
use crate::kernel::is_kernel;
use crate::llvm::{Builder, Function, Module, Type, Value};

/// Rewrites the calls of LLVM's math intrinsics and of C's undefined math functions, and `frem`.
pub(crate) fn bind(plan: &LinkPlan, module: &Module) -> Result<()> {
    let library = library_functions(plan, module);
    let is_users = |instruction: &Value| !library.contains(&instruction.block().function().name());
    // The CPU runtime vectorizes kernels itself, and knows the math by OpenCL's names.
    let wants_builtins = plan.gpu.is_none() && module.functions().into_iter().any(is_kernel);
    let replacement = |name: &str, lanes, ty: Type| {
        let found = plan.math_symbol(name, lanes).filter(|found| !found.is_instruction)?;
        let symbol = found.builtin.filter(|_| wants_builtins).unwrap_or(found.symbol);
        Some(module.function(&symbol).unwrap_or_else(|| module.add_function(&symbol, ty)))
    };
    for old in module.functions().into_iter().filter(|old| !old.is_defined() && old.is_used()) {
        let (name, ty) = (old.name(), old.content_type());
        if name.starts_with("llvm.") {
            let Some(new) = replacement(&name, None, ty) else { continue };
            old.calls().into_iter().filter(is_users).for_each(|call| call.set_called(new.value()));
        } else if has_prototype_of_c(plan, old)?
            && let Some(new) = replacement(&name, None, ty)
        {
            // SAFETY: the only handles here are of functions.
            unsafe { old.replace_everywhere(new.value()) };
        }
    }
    let instructions = module.functions().into_iter().flat_map(Function::instructions);
    for remainder in instructions.filter(|one| one.is(LLVMFRem)).filter(is_users) {
        let ty = remainder.ty();
        let name = match ty.element().float_bits() {
            Some(32) => "fmodf",
            Some(64) => "fmod",
            _ => continue,
        };
        let lanes = ty.is_vector().then(|| ty.length() as u32);
        if let Some(fmod) = replacement(name, lanes, ty.function(&[ty, ty])) {
            remainder.replace_uses(Builder::before(remainder).call(fmod, &remainder.operands()));
            remainder.erase();
        }
    }
    Ok(())
}

/// The definitions of those of the names that [`bind`] brings in, without the builtins that they call.
pub(crate) fn wrappers(plan: &LinkPlan, names: impl IntoIterator<Item = String>) -> Vec<u8> {
    let mut without_libraries = plan.clone();
    without_libraries.modules.clear();
    without_libraries.cut(names).bitcode
}

/// A program may use a name of C for a function of its own with another type.
fn has_prototype_of_c(plan: &LinkPlan, declaration: Function) -> Result<bool> {
    let Some(found) = plan.math_symbol(&declaration.name(), None) else { return Ok(false) };
    let bitcode = wrappers(plan, [found.symbol.clone()]);
    let ours = Module::parse(declaration.module().context(), "math", &bitcode)?;
    Ok(ours
        .function(&found.symbol)
        .is_some_and(|ours| ours.content_type() == declaration.content_type()))
}

/// The builtins that an input has linked already, with their helpers. Rewritten, they would call themselves.
fn library_functions(plan: &LinkPlan, module: &Module) -> HashSet<String> {
    let is_builtin = |function: &Function| {
        let name = function.name();
        function.is_defined() && plan.modules.iter().any(|library| library.defines(&name))
    };
    let builtins = module.functions().into_iter().filter(is_builtin);
    let reached = builtins.flat_map(|one| one.reachable_globals().into_iter().chain([one.value()]));
    reached.map(Value::name).collect()
}
