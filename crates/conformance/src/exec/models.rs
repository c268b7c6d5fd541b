//! Puts a C function in the place of each target intrinsic and each piece of inline assembly.
//!
//! The model of `llvm.x` has the symbol `model.llvm.x`, and that of assembly whose first word is
//! `w` has `model.asm.w`. An intrinsic that every target has needs no model, but takes one where
//! the hardware does worse than the host. So does the division of floats: `model.fdiv.f32`, and
//! `model.fdiv.inexact.f32` where the IR allows an error.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use clbc::llvm::{Builder, Function, Linkage, Module, Opcode, Type};
use clbuiltins::Architecture;

use super::{Target, tools};

const PRELUDE: &str = include_str!("../../models/model.h");
const GROUP: &str = include_str!("../../models/device/group.h");

fn sources(architecture: Architecture) -> &'static [&'static str] {
    match architecture {
        Architecture::R600 => &[
            include_str!("../../models/r600.c"),
            GROUP,
            include_str!("../../models/device/r600.c"),
        ],
        Architecture::Amdgcn => &[
            include_str!("../../models/amdgcn.c"),
            GROUP,
            include_str!("../../models/device/amdgcn.c"),
            include_str!("../../models/device/media.c"),
        ],
        Architecture::Nvptx => &[
            include_str!("../../models/nvptx.c"),
            include_str!("../../models/nvptx_exact.c"),
            GROUP,
            include_str!("../../models/device/nvptx.c"),
        ],
        Architecture::X86 => &[include_str!("../../models/avx512.c")],
        _ => &[],
    }
}

fn needs_model(name: &str) -> bool {
    let prefixes = ["llvm.amdgcn.", "llvm.r600.", "llvm.nvvm.", "llvm.x86.avx512.", "model."];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}

/// The module's function of that name, declared with this type if it is new.
fn declare<'m>(module: &'m Module, name: &str, ty: Type) -> Function<'m> {
    module.function(name).unwrap_or_else(|| module.add_function(name, ty))
}

/// Replaces all that the host lacks, drawing on the target's models and on `extra` ones.
pub(crate) fn substitute(
    target: &Target,
    module: &mut Module,
    extra: &[&str],
    optimised: bool,
) -> Result<()> {
    let own = sources(target.selector().architecture());
    // HSAIL's libraries serve gfx7 on, whichever GPU the plan names.
    let generation = target.plan.gpu.and_then(|gpu| gpu.gfx).map_or(0, |gfx| gfx.major.min(7));
    let facts = [
        ("GFX", generation),
        ("ABI", target.plan.controls.map_or(0, |controls| controls.code_object_version as u32)),
        ("FLUSHES", target.flushes().into()),
        ("OPTIMISED_BY_22", optimised.into()),
    ];
    let facts = facts.map(|(name, value)| format!("#define {name} {value}\n")).concat();
    let source = [&[&*facts, PRELUDE], own, extra].concat().join("\n");
    // This target's C passes every scalar and vector as it is, as intrinsics do.
    let args = "-target nvptx64 -march=sm_70 --cuda-feature=+ptx70 -emit-llvm -ffp-contract=off -fno-math-errno -fno-builtin";
    let bitcode = tools::compile_support(&format!("{args} -Xclang -disable-llvm-passes"), &source)?;
    let models = Module::parse(module.context(), "models", &bitcode)?;
    let mut types = HashMap::new();
    for model in models.functions().into_iter().filter(|one| one.name().starts_with("model.")) {
        model.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        // Callers of intrinsics do not extend narrow arguments.
        for index in 1..=model.parameter_types().len() as u32 {
            model.remove_with_calls(index, "signext");
            model.remove_with_calls(index, "zeroext");
        }
        types.insert(model.name(), model.content_type().to_string());
    }

    for instruction in module.functions().into_iter().flat_map(Function::instructions) {
        let assembly = instruction.called().and_then(|callee| callee.as_assembly());
        match assembly.as_ref().and_then(|text| text.split([' ', '\t', ';']).next()) {
            // Empty assembly only hides a value from the optimiser.
            Some("") => {
                if instruction.is_used() {
                    instruction.replace_uses(instruction.operand(0));
                }
                instruction.erase();
            }
            Some(word) => {
                let name = format!("model.asm.{word}");
                instruction.set_called(declare(module, &name, instruction.called_type()).value());
            }
            None if instruction.is(Opcode::LLVMFDiv) && instruction.ty() == module.float() => {
                let name = if instruction.may_be_inexact() {
                    "model.fdiv.inexact.f32"
                } else {
                    "model.fdiv.f32"
                };
                if types.contains_key(name) {
                    let model =
                        declare(module, name, module.float().function(&[module.float(); 2]));
                    let call = Builder::before(instruction).call(model, &instruction.operands());
                    instruction.replace_uses(call);
                    instruction.erase();
                }
            }
            None => {}
        }
    }
    let mut missing = Vec::new();
    for function in module.functions().into_iter().filter(|one| one.is_used() && !one.is_defined())
    {
        let name = function.name();
        let model = format!("model.{}", name.trim_start_matches("model."));
        if types.get(&model) == Some(&function.content_type().to_string()) {
            function.rename(&model);
        } else if needs_model(&name) || types.contains_key(&model) {
            missing.push(format!("{name}: {}", function.content_type()));
        }
    }
    ensure!(missing.is_empty(), "no model of this name and type:\n  {}", missing.join("\n  "));
    Ok(module.link(models)?)
}
