//! The OpenCL C compiler of `clbc`: clang's front end, the builtins of [`clbuiltins`], and LLVM's back ends.
//!
//! The `clbc` crate has all of these names, with the assembler and the CPU runtime beside them.

mod builtins;
mod compiler;
mod frontend;
mod growth;
mod kernel;
mod libm;
mod options;
mod pipeline;
mod program;
mod source;
mod target;

#[doc(inline)]
pub use clbc_llvm as llvm;
pub use clbc_llvm::{
    Diagnostic, Error, LLVM_VERSION, LinkKind, Location, MAX_SOURCE_BYTES, MissingSymbol, OptLevel,
    Result, Severity, demangle, link_objects,
};
pub use clbuiltins;
pub use compiler::{Compiler, Emit, Output};
pub use growth::Growth;
pub use kernel::{Access, AddressSpace, Argument, Kernel};
pub use options::{Builtins, DebugInfo, Macro, Options, Standard};
pub use pipeline::RARE_PATH;
pub use program::Program;
pub use source::{Language, Source};
