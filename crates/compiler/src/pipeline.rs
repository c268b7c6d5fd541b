//! The passes that optimise a linked module.

use clbuiltins::Signature;
use clbuiltins::catalogue::MathFunction;

use crate::llvm::{Function, Linkage, Module, OptLevel};
use crate::{Compiler, Emit, Growth, Result};

/// The attribute that marks a library's function for rare inputs, until the module has been optimised.
pub const RARE_PATH: &str = "clbc-rare-path";

/// The most instructions, before they are optimised, that a kernel may have with all its math inlined. Its code is then
/// some times larger than a GPU's instruction cache.
const MOST_INLINED: usize = 60_000;
/// What a larger kernel is brought down to.
const WITH_CALLS: usize = 20_000;

pub(crate) fn run(compiler: &Compiler, module: &mut Module) -> Result<()> {
    let (machine, level) = (compiler.machine()?, compiler.options().level);
    if compiler.plan().gpu.is_none() {
        // There is no C library: `printf` must not become `puts`, nor a loop `memset`.
        module
            .functions()
            .into_iter()
            .for_each(|function| function.set_attribute("no-builtins", Some("")));
    }
    // Only HSA gives AMD's kernels a stack for calls.
    if compiler.loadable() == Emit::CodeObject {
        limit_inlined_math(module);
    }
    // Rare paths were optimised with their library, and would take half the time here. They only need their
    // helpers inlined, so the rest of the pipeline skips them.
    if level != OptLevel::O0 && rare_paths(module).next().is_some() {
        machine.run_passes(module, "globaldce,always-inline,function(sroa,early-cse)")?;
        rare_paths(module).for_each(|function| function.set_switch("optnone", true));
    }
    // Dead functions go first, so that nothing is spent on them, and last, so that their undefined symbols do not count.
    machine.run_passes(module, &format!("globaldce,default<{level:?}>,globaldce"))?;
    for function in rare_paths(module) {
        function.set_switch("optnone", false);
        function.set_attribute(RARE_PATH, None);
    }
    Ok(())
}

/// Leaves as calls the math builtins that a huge kernel would have most code of.
fn limit_inlined_math(module: &Module) {
    let is_math = |symbol: &str| {
        Signature::demangle(symbol).is_ok_and(|it| MathFunction::find(&it.name).is_some())
    };
    let is_export = |function: &Function| {
        function.is_defined() && function.linkage() == Linkage::LLVMExternalLinkage
    };
    for kernel in module.functions().into_iter().filter(is_export) {
        let mut growth = Growth::of(kernel);
        growth.keep(|name| module.function(name).is_some_and(|one| one.has_switch("noinline")));
        if growth.total() > MOST_INLINED {
            let kept = growth.fit_budget(WITH_CALLS, is_math);
            kept.iter()
                .filter_map(|name| module.function(name))
                .for_each(Function::forbid_inlining);
        }
    }
}

fn rare_paths(module: &Module) -> impl Iterator<Item = Function<'_>> {
    module.functions().into_iter().filter(|function| function.attribute(RARE_PATH).is_some())
}
