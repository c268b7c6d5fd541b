//! Links the builtins that a module calls.

use std::collections::HashSet;

use clbuiltins::{Architecture, LinkPlan, rocm};

use crate::llvm::{Module, Value};
use crate::target::{flushes_subnormals, has_capability};
use crate::{Builtins, Compiler, Error, Result, pipeline};

/// The bitcode that a compiler links.
pub(crate) enum Libraries {
    /// A cut of the embedded libraries, made for each program.
    Cut,
    /// These, in order.
    Whole(Vec<rocm::Module>),
}

impl Libraries {
    pub fn find(builtins: &Builtins, plan: &LinkPlan) -> Result<Self> {
        let source = match builtins.clone() {
            Builtins::Embedded => return Ok(Self::Cut),
            Builtins::None => return Ok(Self::Whole(Vec::new())),
            Builtins::EmbeddedWhole => rocm::Source::Embedded,
            Builtins::Rocm { root, folder } => rocm::Source::Installed(rocm::Search {
                rocm_path: root,
                device_lib_paths: folder.into_iter().collect(),
                max_llvm: Some(22),
                ..rocm::Search::from_environment()
            }),
        };
        Ok(Self::Whole(rocm::device_libraries(&source, plan)?))
    }
}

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
    match compiler.libraries() {
        _ if module.undefined().next().is_none() => {}
        Libraries::Cut => {
            let cut = plan.cut(module.undefined().map(Value::name));
            module.link_library(&cut.bitcode)?;
        }
        Libraries::Whole(libraries) => {
            libraries.iter().try_for_each(|library| link_whole(module, library))?
        }
    }
    // A function is inlined only into one with the same treatment of subnormals.
    let mode = flushes_subnormals(plan).then_some("preserve-sign,preserve-sign");
    for function in module
        .function_values()
        .filter(|function| !function.is_declaration() && !own.contains(&function.name()))
    {
        function.set_attribute("denormal-fp-math", None);
        function.set_attribute("denormal-fp-math-f32", mode);
        // On GPUs such a function still has control constants to fold.
        if plan.gpu.is_none() && function.has_switch("cold") && function.has_switch("noinline") {
            function.set_attribute(pipeline::RARE_PATH, Some(""));
        }
    }
    Ok(())
}

fn link_whole(module: &mut Module, library: &rocm::Module) -> Result<()> {
    module
        .link_library(&library.bytes)
        .map_err(|error| Error::Link(format!("{}: {error}", library.name)))
}
