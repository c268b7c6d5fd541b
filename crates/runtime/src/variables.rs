//! Program-scope variables, which all kernels of a program share.

use clbc_compiler::{Compiler, Result};
use clbc_llvm::{FileKind, Function, Linkage, Module, Value};

/// clang calls a block's function directly, and stores its address in the block only for `enqueue_kernel`. That address
/// would keep a copy of the function which belongs to no work-item.
pub fn drop_block_addresses(module: &Module) {
    let is_block = |function: &Function| function.name().contains("_block_invoke");
    for function in module.functions().into_iter().filter(is_block) {
        let calls = function.calls();
        // SAFETY: the only handles here are of functions and calls.
        unsafe { function.replace_everywhere(function.ty().zero()) };
        for call in calls {
            call.set_called(function.value());
        }
    }
}

/// Moves the variables into an object file if any can change, and leaves the module referring to them.
pub fn share(module: &Module, compiler: &Compiler) -> Result<Option<Vec<u8>>> {
    // Constants are among them, since a variable may hold the address of one.
    let is_shared = |variable: &Value| {
        variable.is_defined()
            && !variable.is_local_variable()
            && !variable.name().starts_with("llvm.")
    };
    let variables: Vec<Value> = module.variables().into_iter().filter(is_shared).collect();
    if !variables.iter().any(|variable| variable.is_mutable_variable()) {
        return Ok(None);
    }
    for (index, variable) in variables.iter().enumerate() {
        variable.rename(&format!("clbc.variable.{index}"));
        variable.set_exported(true);
    }
    let mut data = Module::parse(module.context(), "variables", &module.to_bitcode()?)?;
    let defined = data.functions().into_iter().filter(|function| function.is_defined());
    defined.for_each(|function| function.set_exported(false));
    let machine = compiler.machine()?;
    machine.run_passes(&mut data, "globaldce")?;
    let object = machine.emit(data, FileKind::Object)?;
    for variable in variables {
        if variable.is_mutable_variable() {
            variable.remove_initializer();
        } else {
            variable.set_linkage(Linkage::LLVMAvailableExternallyLinkage);
        }
    }
    Ok(Some(object))
}

/// The size of the variables that can change.
pub fn mutable_bytes(module: &Module) -> usize {
    let is_mutable =
        |variable: &Value| variable.is_mutable_variable() && !variable.is_local_variable();
    let variables = module.variables().into_iter().filter(is_mutable);
    variables.map(|variable| module.size_of(variable.content_type())).sum()
}
