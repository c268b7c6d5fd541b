//! The inner loops of the sweep of all floats. They are a crate apart so that only they need the
//! optimiser's full effort.

mod compare;
mod oracle;
mod rounding;

pub use compare::{all_clear, are_mirrored, backward_steps, is_nearest, is_within};
pub use oracle::{Circular, Estimates, Oracle, RUN, oracles};
pub use rounding::{checksum, is_undecided, not_plainly_nearest};

fn require_avx2() {
    assert!(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma"));
}
