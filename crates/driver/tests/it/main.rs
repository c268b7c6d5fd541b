//! The driver, through its library and its command.

mod amd;
mod asm;
mod command;
mod compile;
mod cut;
mod errors;
mod execute;
mod handles;
mod inputs;
mod kernels;
mod loops;
mod options;
mod reproducible;
mod run;
mod stress;
mod support;
mod targets;
