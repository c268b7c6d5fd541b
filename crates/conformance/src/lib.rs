//! Runs the shipped builtin libraries and compares their results with independent references.
//!
//! [`table`] gives each function its reference and limit, [`exec`] runs any selector's code on this
//! machine, and [`check`] puts the two together.

pub mod cases;
pub mod check;
pub mod exec;
pub mod expect;
pub mod inputs;
pub mod overload;
pub mod table;
pub mod types;

pub use exec::{Bitcode, Build, Execution, NdRange, OptLevel, Program, Target};
