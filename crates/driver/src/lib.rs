//! Compiles OpenCL C in process, with the builtins of `clbuiltins`.

pub mod asm;
mod diagnostic;
mod error;
pub mod llvm;

pub use diagnostic::{Diagnostic, Location, Severity};
pub use error::{Error, Result};
