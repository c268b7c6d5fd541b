//! What the math subjects share: the functions, their inputs, and each contestant's code for them.

mod case;
mod code;
pub mod core_math;
mod field;
mod functions;
mod level;
mod libraries;
mod selection;
mod source;

pub use case::{ARRAY_BYTES, Case, ELEMENTS, Inputs, Verdict};
pub use code::{Code, Toolchain};
pub use field::{Field, Score, opencl_forms};
pub use functions::{COPY, Function, TIMED, counts_in_means, others};
pub use level::Level;
pub use libraries::Libraries;
pub use selection::Selection;
pub use source::Call;
