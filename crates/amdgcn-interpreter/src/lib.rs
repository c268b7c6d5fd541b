//! Runs amdgcn code objects, from gfx6 to gfx12, as the runtime would launch them.
//!
//! LLVM's tools turn the code into text, and each instruction is decoded when a wave first reaches it. Registers, local
//! memory and scratch start as junk. An unknown instruction or a stray access is an error that names it.
//! [`Runtime`] adds the host's side of ROCm's runtime.
//!
//! Every instruction completes before the next, so memory ordering, waits and hazards are not modelled. Neither are
//! images or directed rounding. The steps of a correctly rounded division count as one exact division.

mod access;
mod alu;
mod code_object;
mod control;
mod cross_lane;
mod estimate;
mod float;
mod image;
mod instruction;
mod integer;
mod launch;
mod listing;
mod memory;
mod number;
mod operation;
mod runtime;
mod syntax;
mod turns;
mod wave;

pub use code_object::{CodeObject, Kernel};
pub use control::STEADY_CLOCK_START;
pub use estimate::Estimates;
pub use launch::Launch;
pub use runtime::{Cooperation, HOST_FUNCTION, Runtime};
pub use turns::Order;
