//! The shipped libraries, run on every selector.

mod bites;
mod coverage;
mod harness;
mod results;
mod shares;
mod values;
