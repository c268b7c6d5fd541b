//! Tests of the benchmarks' frame. None needs a peer.

mod frame;
