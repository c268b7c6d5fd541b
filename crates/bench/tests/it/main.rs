//! Tests of the benchmarks' frame. None needs a peer.

mod amdgcn;
mod frame;
mod math;
