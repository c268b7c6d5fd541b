//! AMD's ACL compiler interface on `clbc`. As a shared library it is `libamdhsacl64.so`; a Rust
//! program can also link it and pass [`FUNCTIONS`] to `clbuiltins_acl::Library::linked`.

mod build;
mod disassemble;
mod entry;
mod failure;
mod query;
mod symbols;
mod target;

use entry::{binary::*, compiler::*, items::*};

/// Every function of this provider.
pub const FUNCTIONS: clbuiltins_acl::ffi::Functions = clbuiltins_acl::functions_in_scope!();
