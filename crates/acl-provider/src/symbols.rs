//! The names of a container's items, and where kernels' metadata lives.

use clbuiltins_acl::bif::Container;
use clbuiltins_acl::ffi::{Arch, Section, Status};
use clbuiltins_acl::metadata::Metadata;

use crate::failure::{Failure, Result};

pub const COMPILER_OPTIONS: &str = "__OpenCL_compiler_options";
pub const LINKER_OPTIONS: &str = "__OpenCL_linker_options";
pub const PRODUCER: &str = "acl_version_string";
pub const HSAIL_TEXT: &str = "__HSAIL_main_text";
/// By this symbol ROCclr knows that a binary has reached the CG stage.
pub const LOADER_MAP: &str = "__Loader_Map";
/// The CG stage's machine code. This and the next two are this provider's own.
pub const CG_CODE: &str = "__CG_code";
/// The IR and the options that gave it, kept until the ISA stage in case that changes the target.
pub const CG_IR: &str = "__CG_ir";
pub const CG_OPTIONS: &str = "__CG_options";

fn between<'a>(name: &'a [u8], prefix: &str, suffix: &str) -> Option<&'a str> {
    str::from_utf8(name).ok()?.strip_prefix(prefix)?.strip_suffix(suffix)
}

/// ACL's name for a kernel.
pub fn mangled(arch: Arch, kernel: &str) -> String {
    if arch.is_hsail() { format!("&__OpenCL_{kernel}_kernel") } else { kernel.into() }
}

/// The source's name for a kernel, from either of its names.
pub fn plain(kernel: &str) -> &str {
    between(kernel.as_bytes(), "&__OpenCL_", "_kernel").unwrap_or(kernel)
}

pub fn isa_text(kernel: &str) -> String {
    format!("__ISA_{kernel}_text")
}

pub fn is_isa_text(name: &[u8]) -> bool {
    between(name, "__ISA_", "_text").is_some()
}

fn metadata_section(container: &Container) -> Section {
    if container.target().arch_id.is_cpu() { Section::CODEGEN } else { Section::RODATA }
}

fn metadata_symbol(container: &Container, kernel: &str) -> String {
    format!("__OpenCL_{}_metadata", mangled(container.target().arch_id, plain(kernel)))
}

fn described_kernel(symbol: &[u8]) -> Option<&str> {
    between(symbol, "__OpenCL_", "_metadata").map(plain)
}

/// The kernels' plain names, sorted by their symbols.
pub fn kernels(container: &Container) -> impl Iterator<Item = &str> {
    container.symbols(metadata_section(container)).filter_map(|(name, _)| described_kernel(name))
}

pub fn load_metadata(container: &Container, kernel: &str) -> Result<Metadata> {
    let symbol = container.symbol(metadata_section(container), metadata_symbol(container, kernel));
    let missing = || {
        Failure::new(Status::ELF_ERROR, format!("there is no sound metadata for a kernel {kernel}"))
    };
    symbol.and_then(Metadata::decode).ok_or_else(missing)
}

pub fn store_metadata(container: &mut Container, kernel: &str, metadata: &Metadata) -> Result<()> {
    let (section, name) = (metadata_section(container), metadata_symbol(container, kernel));
    Ok(container.insert_symbol(section, name, &metadata.encode())?)
}

pub fn remove_metadata(container: &mut Container) {
    container.remove_symbols(metadata_section(container), |name| described_kernel(name).is_some());
}
