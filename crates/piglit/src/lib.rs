//! Runs piglit's OpenCL program tests on this CPU, more strictly than piglit does: a NaN must be a NaN, and an exact
//! zero must have its sign. `exceptions.tsv` lists every test that is skipped or whose expectation is disputed.

mod argument;
mod description;
mod exceptions;
mod execute;
mod suite;

pub use description::Description;
pub use exceptions::Exceptions;
pub use execute::{Outcome, Verdict, run_file};
pub use suite::{Suite, Summary};
