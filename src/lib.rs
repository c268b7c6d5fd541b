//! Complete OpenCL C builtin libraries as embedded LLVM bitcode, readable by LLVM 15 and later.
//!
//! [`lib_descs`] gives a selector's libraries in link order:
//!
//! ```
//! use clbuiltins::{LibrarySelector, lib_descs};
//!
//! for library in lib_descs(LibrarySelector::CPU64_Library_AVX2)? {
//!     assert!(library.bytes.starts_with(b"BC")); // Hand these bytes to LLVM's linker.
//! }
//! # Ok::<(), clbuiltins::Error>(())
//! ```
//!
//! [`link_plan`] gives all that a compiler driver needs for a GPU name, a selector or `host`:
//!
//! ```
//! let plan = clbuiltins::link_plan("gfx90a:xnack+".parse()?, &Default::default())?;
//! assert_eq!((plan.triple, plan.cpu), ("amdgcn-amd-amdhsa", "gfx90a"));
//! assert_eq!(plan.modules[0].name, "gcn");
//! # Ok::<(), clbuiltins::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `amdil`, `hsail`, `x86`, `arm`, `nvptx` | One family's libraries; `all-families` is all five |
//! | `std` | The target `host`, and the nearest names in errors |
//! | `rocm` | The module `rocm`, which finds an installed ROCm or stands in for one |
//! | `cli` | The `clbuiltins` command |
//!
//! All are on by default. Without `std` the crate needs only `core` and `alloc`.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod accuracy;
mod architecture;
mod bitcode;
mod capability;
#[doc(hidden)]
pub mod catalogue;
mod clang;
mod control;
mod cut;
mod error;
mod generated;
mod glue;
mod gpu;
mod libm;
mod library;
mod mangle;
mod options;
#[cfg(feature = "output")]
#[doc(hidden)]
pub mod output;
mod plan;
mod prelude;
#[cfg(feature = "rocm")]
pub mod rocm;
mod selector;
pub mod signature;
mod target;

pub use capability::Capabilities;
pub use control::{Controls, control_descs};
pub use cut::{Cut, cut, libdevice};
pub use error::Error;
pub use generated::accuracies::Accuracy;
pub use generated::architectures::Architecture;
pub use generated::capabilities::Capability;
pub use generated::selectors::LibrarySelector;
pub use gpu::{GfxVersion, Gpu, Waves};
pub use libm::{MathSymbol, VectorMapping};
pub use library::{LibraryDescriptor, accuracy_descs, find_symbol, lib_descs};
pub use options::{CodeObjectVersion, Options};
pub use plan::{LinkPlan, link_plan};
pub use selector::FrontEnd;
pub use signature::Signature;
pub use target::Target;

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/libm.md")]
#[doc = include_str!("../docs/rocm.md")]
struct Manual;
