//! Runs the shipped builtin libraries and compares their results with independent references.
//!
//! [`table`] gives each function its reference and limit, [`exec`] runs any selector's code on this
//! machine, and [`check`] puts the two together.

pub mod back_end;
pub mod cases;
pub mod check;
pub mod exec;
pub mod expect;
pub mod figures;
mod hard;
pub mod hashes;
pub mod inputs;
mod midpoints;
pub mod nvidia;
pub mod overload;
pub mod peers;
pub mod stand_ins;
pub mod sweep;
pub mod table;
pub mod types;
pub mod values;
pub mod vendors;

use std::path::{Path, PathBuf};

pub use exec::{Bitcode, Build, Execution, NdRange, OptLevel, Program, Target};

/// A path from the root of the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("the crate is two folders below the root").join(path)
}
