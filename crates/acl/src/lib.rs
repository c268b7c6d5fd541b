//! The client's side of ACL, the interface through which AMD's runtime and tools reach their
//! compiler. It needs no LLVM.
//!
//! ```no_run
//! use clbuiltins_acl::ffi::{Section, Stage};
//! use clbuiltins_acl::{Library, Mode};
//!
//! // SAFETY: libamdhsacl64.so is an ACL provider.
//! let library = unsafe { Library::strict(Mode::Offline) }?;
//! let mut compiler = library.compiler()?;
//! let mut binary = library.binary(library.target("hsail64", "gfx900")?)?;
//! compiler.insert_section(&mut binary, Section::SOURCE, b"kernel void k() {}")?;
//! compiler.compile(&mut binary, "-O2", Stage::OPENCL, Stage::ISA)?;
//! let code_object = compiler.section(&binary, Section::TEXT)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bif;
mod device;
pub mod ffi;
mod load;
pub mod metadata;
mod safe;

pub use device::{DEVICES, Device};
pub use load::{Attempt, Library, LoadError, Mode, Platform};
pub use safe::{Binary, Compiler, Error};
