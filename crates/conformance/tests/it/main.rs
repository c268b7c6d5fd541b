//! The shipped libraries, run on every selector.

mod bites;
mod bounds;
mod callers_options;
mod coverage;
mod cpu_collectives;
mod cpu_halves;
mod device;
mod harness;
mod intrinsics;
mod machine_code;
mod promises;
mod records;
mod reproducible;
mod results;
mod shares;
mod stand_ins;
mod values;
