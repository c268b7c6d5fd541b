//! What must hold of each parser on any input, and inputs to start from.

mod container;
mod metadata;

/// One parser under test.
pub struct Target {
    /// Its name for `cargo xtask fuzz`.
    pub name: &'static str,
    /// Valid inputs.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if the parser mishandles the input.
    pub check: fn(&[u8]),
}

/// Every target.
pub const TARGETS: &[Target] = &[container::TARGET, metadata::TARGET];
