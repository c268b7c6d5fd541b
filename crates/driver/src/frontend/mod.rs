//! Turns each source into a module for the plan's target.

mod arguments;
mod clang;
mod ir;

use std::path::PathBuf;

pub(crate) use arguments::clang_arguments;

use crate::llvm::{Context, Module};
use crate::{Compiler, Error, Language, Result, Source};

/// How some files start that are given by mistake.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"\x7fELF", "an ELF file"),
    (b"\x03\x02\x23\x07", "SPIR-V"),
    (b"!<arch>\n", "an archive"),
    (b"\xff\xfe", "UTF-16 or UTF-32 text"),
    (b"\xfe\xff", "UTF-16 text"),
];

/// Reads one source, and adds the files that it includes to `dependencies`.
pub(crate) fn load(
    compiler: &Compiler,
    context: &Context,
    source: &Source,
    dependencies: &mut Vec<PathBuf>,
) -> Result<Module> {
    source.check_size()?;
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| source.bytes().starts_with(magic)) {
        return Err(Error::input(
            source,
            format!("this is {kind}; inputs are OpenCL C in UTF-8, LLVM IR or bitcode"),
        ));
    }
    match source.language() {
        Language::OpenCl => clang::compile(compiler, context, source, dependencies),
        Language::Ir | Language::Bitcode => ir::read(compiler.plan(), context, source),
    }
}
