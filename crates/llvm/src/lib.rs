//! Handles over LLVM 22, with its linking, its diagnostics and recovery from its crashes.
//!
//! A [`Module`] owns its IR. A [`Value`], [`Function`], [`Block`], [`Type`] or [`Builder`] borrows the module, and can
//! read and edit it. Whatever frees IR takes the module exclusively.
//!
//! ```
//! use clbc_llvm::{Builder, Context, Module};
//!
//! // The module shares the ownership of its context, so it cannot outlive that.
//! let module = Module::parse(&Context::new(), "empty", b"")?;
//! let int = module.int(32);
//! let twice = module.add_function("twice", int.function(&[int]));
//! let build = Builder::at_end(twice.append_block());
//! build.give(build.multiply(twice.parameters()[0], int.constant(2)));
//! module.verify()?;
//! assert!(module.to_ir()?.contains("mul i32 %0, 2"));
//! # Ok::<(), clbc_llvm::Error>(())
//! ```
//!
//! A value cannot outlive its module:
//!
//! ```compile_fail,E0505
//! # use clbc_llvm::*;
//! # fn example(mut module: Module, other: Module, machine: TargetMachine) -> Result<()> {
//! let value = module.variables()[0];
//! drop(module);
//! value.name();
//! # Ok(()) }
//! ```
//!
//! Nor can a type, so it cannot outlive its context either:
//!
//! ```compile_fail,E0597
//! # use clbc_llvm::*;
//! # fn example(mut module: Module, other: Module, machine: TargetMachine) -> Result<()> {
//! let int = {
//!     let module = Module::parse(&Context::new(), "empty", b"")?;
//!     module.int(32)
//! };
//! int.zero();
//! # Ok(()) }
//! ```
//!
//! No handle survives passes, a link or the erasure of a function:
//!
//! ```compile_fail,E0502
//! # use clbc_llvm::*;
//! # fn example(mut module: Module, other: Module, machine: TargetMachine) -> Result<()> {
//! let block = module.functions()[0].entry();
//! machine.run_passes(&mut module, "simplifycfg")?;
//! block.instructions();
//! # Ok(()) }
//! ```
//!
//! ```compile_fail,E0502
//! # use clbc_llvm::*;
//! # fn example(mut module: Module, other: Module, machine: TargetMachine) -> Result<()> {
//! let declaration = module.functions()[0];
//! module.link(other)?;
//! declaration.name();
//! # Ok(()) }
//! ```
//!
//! ```compile_fail,E0502
//! # use clbc_llvm::*;
//! # fn example(mut module: Module, other: Module, machine: TargetMachine) -> Result<()> {
//! let function = module.functions()[0];
//! module.erase_function(&function.name());
//! function.blocks();
//! # Ok(()) }
//! ```

mod attribute;
mod builder;
mod context;
mod diagnostic;
mod error;
mod function;
mod guard;
mod idioms;
mod input;
mod instruction;
mod lld;
mod machine;
mod module;
mod scope;
mod symbol;
mod tag;
mod text;
mod types;
mod value;

pub use builder::Builder;
pub use context::Context;
pub use diagnostic::{Diagnostic, Location, Severity, lines, quote};
pub use error::{Error, Result};
pub use function::{Block, Function};
use guard::outcome;
pub use guard::{as_guest, guard, initialize};
pub use input::{MAX_SOURCE_BYTES, foreign_kind};
pub use lld::{LinkKind, link_objects};
pub use llvm_sys as sys;
pub use llvm_sys::{LLVMIntPredicate as Predicate, LLVMLinkage as Linkage, LLVMOpcode as Opcode};
pub use machine::{FileKind, MachineSpec, OptLevel, TargetMachine, host_cpu};
pub use module::Module;
pub use scope::Scopes;
pub use symbol::{MissingSymbol, demangle};
pub use text::{c_string, take_error};
pub use types::Type;
pub use value::Value;

/// The release of LLVM that does the work.
pub const LLVM_VERSION: u32 = 22;
/// The folder of clang's own headers.
pub const CLANG_HEADERS: &str = env!("CLBC_CLANG_HEADERS");
/// clang's `opencl-c-base.h`, with the NUL that its lexer needs.
pub const BASE_HEADER: &str =
    concat!(include_str!(concat!(env!("OUT_DIR"), "/opencl-c-base.h")), "\0");
