//! Links the builtins that a module calls.

use std::collections::HashSet;

use clbuiltins::Architecture;

use crate::llvm::{Module, Value};
use crate::target::{flushes_subnormals, has_capability};
use crate::{Builtins, Compiler, Result};

pub(crate) fn link(compiler: &Compiler, module: &mut Module) -> Result<()> {
    let plan = compiler.plan();
    let calls_printf = || module.undefined().any(|symbol| symbol.name() == "printf");
    if plan.selector.architecture() == Architecture::Amdgcn
        && has_capability(plan, "printf")
        && calls_printf()
    {
        // This makes calls into the library, so it cannot wait for the optimiser.
        compiler.machine()?.run_passes(module, "function(sroa),amdgpu-printf-runtime-binding")?;
    }
    let own: HashSet<String> = module
        .function_values()
        .filter(|function| !function.is_declaration())
        .map(Value::name)
        .collect();
    match compiler.options().builtins {
        Builtins::Embedded | Builtins::EmbeddedWhole => {
            for library in &plan.modules {
                if module.undefined().next().is_some() {
                    module.link_library(library.bytes)?;
                }
            }
        }
        Builtins::None => {}
    }
    // A function is inlined only into one with the same treatment of subnormals.
    let mode = flushes_subnormals(plan).then_some("preserve-sign,preserve-sign");
    for function in module
        .function_values()
        .filter(|function| !function.is_declaration() && !own.contains(&function.name()))
    {
        function.set_attribute("denormal-fp-math", None);
        function.set_attribute("denormal-fp-math-f32", mode);
    }
    Ok(())
}
