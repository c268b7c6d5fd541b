//! Links the builtins that a module calls.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

use clbuiltins::{Architecture, Capability, LinkPlan, rocm};

use crate::llvm::{Function, Module, Value};
use crate::target::{flushes_subnormals, inherit_features};
use crate::{Builtins, Compiler, Error, Result, libm, pipeline};

/// The bitcode that a compiler links.
pub(crate) enum Libraries {
    /// A cut of the embedded libraries, made for each program.
    Cut,
    /// These, in order, each with its name.
    Whole(Vec<(String, Cow<'static, [u8]>)>),
}

impl Libraries {
    pub fn find(builtins: &Builtins, plan: &LinkPlan) -> Result<Self> {
        let source = match builtins.clone() {
            Builtins::Embedded => return Ok(Self::Cut),
            Builtins::None => return Ok(Self::Whole(Vec::new())),
            Builtins::Folder(folder) => return Self::read(&folder, plan),
            Builtins::EmbeddedWhole => rocm::Source::Embedded,
            Builtins::Rocm { root, folder } => rocm::Source::Installed(rocm::Search {
                rocm_path: root,
                device_lib_paths: folder.into_iter().collect(),
                max_llvm: Some(crate::LLVM_VERSION),
                ..rocm::Search::from_environment()
            }),
        };
        let modules = rocm::device_libraries(&source, plan)?;
        Ok(Self::Whole(modules.into_iter().map(|module| (module.name, module.bytes)).collect()))
    }

    fn read(folder: &Path, plan: &LinkPlan) -> Result<Self> {
        let paths = plan.modules.iter().map(|module| folder.join(format!("{}.bc", module.name)));
        let files = paths.map(|path| {
            Ok((path.display().to_string(), fs::read(&path).map_err(Error::io(&path))?.into()))
        });
        files.collect::<Result<_>>().map(Self::Whole)
    }
}

pub(crate) fn link(compiler: &Compiler, module: &mut Module) -> Result<()> {
    let plan = compiler.plan();
    let calls_printf = || module.undefined().any(|symbol| symbol.name() == "printf");
    if plan.selector.architecture() == Architecture::Amdgcn
        && plan.capabilities.contains(Capability::Printf)
        && calls_printf()
    {
        // This makes calls into the library, so it cannot wait for the optimiser.
        compiler.machine()?.run_passes(module, "function(sroa),amdgpu-printf-runtime-binding")?;
    }
    let own: HashSet<String> = module
        .functions()
        .into_iter()
        .filter(|function| function.is_defined())
        .map(|function| function.name())
        .collect();
    match compiler.libraries() {
        _ if module.undefined().next().is_none() => {}
        Libraries::Cut => {
            let cut = plan.cut(module.undefined().map(Value::name));
            module.link_library(&cut.bitcode)?;
        }
        Libraries::Whole(libraries) => {
            module.link_library(&libm::wrappers(plan, module.undefined().map(Value::name)))?;
            for (name, bitcode) in libraries {
                module
                    .link_library(bitcode)
                    .map_err(|error| Error::Link(format!("{name}: {error}")))?;
            }
        }
    }
    // AMD's async copies take no event. This pass mends the calls, which -O0 would leave mistyped.
    let is_copy = |function: Function| function.name().contains("async_work_group_");
    let is_unoptimised = compiler.options().level == crate::OptLevel::O0;
    if is_unoptimised && plan.gpu.is_some() && module.functions().into_iter().any(is_copy) {
        compiler.machine()?.run_passes(module, "function(sroa,instcombine<no-verify-fixpoint>)")?;
    }
    // A function is inlined only into one with the same treatment of subnormals.
    let mode = flushes_subnormals(plan).then_some("preserve-sign,preserve-sign");
    for function in module
        .functions()
        .into_iter()
        .filter(|function| function.is_defined() && !own.contains(&function.name()))
    {
        inherit_features(plan, function);
        function.set_attribute("denormal-fp-math", None);
        function.set_attribute("denormal-fp-math-f32", mode);
        // On GPUs such a function still has control constants to fold.
        if plan.gpu.is_none() && function.has_switch("cold") && function.has_switch("noinline") {
            function.set_attribute(pipeline::RARE_PATH, Some(""));
        }
    }
    Ok(())
}
