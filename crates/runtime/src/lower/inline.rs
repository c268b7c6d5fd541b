//! What to keep and what to inline.

use clbc_llvm::{Function, Linkage, Module, Value};

use crate::hooks;

/// Makes everything but `root` internal, for `globaldce` to remove if unused.
pub fn keep_only(module: &Module, root: Function) {
    let is_shared_constant = |global: &Value| {
        global.as_function().is_none()
            && global.linkage() == Linkage::LLVMAvailableExternallyLinkage
    };
    let is_own = |global: &Value| {
        global.is_defined() && !is_shared_constant(global) && !global.name().starts_with("llvm.")
    };
    for global in module.symbols().filter(is_own) {
        global.set_exported(global == root.value());
    }
}

/// Marks all that `root` calls for inlining, except `noinline` functions that do not depend on the work-item.
pub fn mark_for_inlining(module: &Module, root: Function) {
    for function in
        module.functions().into_iter().filter(|&function| function != root && function.is_defined())
    {
        if !function.has_switch("noinline") || needs_work_item(function) {
            function.force_inline();
        }
    }
}

/// Whether it reaches a hook or a variable that exists only inside the work-group function.
pub fn needs_work_item(function: Function) -> bool {
    let is_tie = |name: String| name == hooks::WORK_ITEM || name == hooks::BARRIER;
    let globals = function.reachable_globals();
    globals.into_iter().any(|global| global.is_local_variable() || is_tie(global.name()))
}
