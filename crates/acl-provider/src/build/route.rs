//! Which stages `aclCompile` runs between two forms of a program.

use clbuiltins_acl::bif::Container;
use clbuiltins_acl::ffi::{Section, Stage, Status};

use crate::failure::{Result, fail};

/// How far a program has come.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Source,
    Ir,
    Brig,
    Generated,
    Isa,
}

pub fn level(stage: Stage) -> Result<Level> {
    Ok(match stage {
        Stage::OPENCL | Stage::SOURCE | Stage::AMDIL_TEXT | Stage::HSAIL_TEXT => Level::Source,
        Stage::LLVMIR_TEXT | Stage::LLVMIR_BINARY | Stage::RSLLVMIR_BINARY => Level::Ir,
        Stage::SPIR_TEXT | Stage::SPIR_BINARY | Stage::SPIRV_BINARY => Level::Ir,
        Stage::HSAIL_BINARY | Stage::AMDIL_BINARY => Level::Brig,
        Stage::CG | Stage::X86_TEXT | Stage::X86_BINARY => Level::Generated,
        Stage::ISA => Level::Isa,
        Stage::HEADER | Stage::ASM_TEXT => {
            return fail(Status::UNSUPPORTED, format!("{stage:?} is no stage of a build"));
        }
        _ => return fail(Status::INVALID_ARG, format!("there is no {stage:?}")),
    })
}

fn latest(container: &Container) -> Result<Stage> {
    let stages = [
        (Section::TEXT, Stage::ISA),
        (Section::CODEGEN, Stage::CG),
        (Section::LLVMIR, Stage::LLVMIR_BINARY),
        (Section::SPIR, Stage::SPIR_BINARY),
        (Section::SOURCE, Stage::OPENCL),
    ];
    let found =
        stages.iter().find(|row| container.section(row.0).is_some_and(|bytes| !bytes.is_empty()));
    found.map_or_else(
        || fail(Status::ELF_ERROR, "the binary holds nothing to compile"),
        |row| Ok(row.1),
    )
}

/// Fills in defaults, and refuses what ACL or this provider cannot do.
pub fn resolve(container: &Container, from: Stage, to: Stage) -> Result<(Stage, Stage)> {
    let from = if from == Stage::DEFAULT { latest(container)? } else { from };
    let to = if to == Stage::DEFAULT { Stage::ISA } else { to };
    let (first, last) = (level(from)?, level(to)?);
    let is_x86 = |stage| matches!(stage, Stage::X86_TEXT | Stage::X86_BINARY);
    let is_amdil = |stage| matches!(stage, Stage::AMDIL_TEXT | Stage::AMDIL_BINARY);
    let is_hsail = |stage| matches!(stage, Stage::HSAIL_TEXT | Stage::HSAIL_BINARY);
    let is_spir = |stage| matches!(stage, Stage::SPIR_TEXT | Stage::SPIR_BINARY);

    let arch = container.target().arch_id;
    if (is_x86(from) || is_x86(to)) && !arch.is_cpu()
        || is_amdil(from) && !arch.is_amdil()
        || is_hsail(from) && !arch.is_hsail()
        || is_spir(from) && arch.is_hsail()
    {
        return fail(
            Status::INVALID_BINARY,
            format!("a binary for {arch:?} cannot go from {from:?} to {to:?}"),
        );
    }
    if (is_x86(from) && !is_x86(to) || is_amdil(from) && !is_amdil(to)) && to != Stage::ISA
        || to == Stage::SPIRV_BINARY && from != Stage::OPENCL
        || last < first && !is_amdil(to) && !is_hsail(to)
    {
        return fail(Status::INVALID_ARG, format!("nothing leads from {from:?} to {to:?}"));
    }
    for stage in [from, to].into_iter().filter(|_| from != to) {
        if is_amdil(stage) || is_hsail(stage) {
            return fail(
                Status::UNSUPPORTED,
                format!("only AMD's own compiler has the stage {stage:?}"),
            );
        }
        if is_spir(stage) || stage == Stage::SPIRV_BINARY {
            return fail(
                Status::UNSUPPORTED,
                format!("{stage:?} can be stored, but not compiled or produced"),
            );
        }
    }
    Ok((from, to))
}
