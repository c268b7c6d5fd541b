//! What is measured: one module, subcommand and page each.

use anyhow::Result;

/// A benchmark.
#[derive(clap::Subcommand)]
pub enum Subject {
    // Keep these, the modules and the arms below in alphabetical order.
}

impl Subject {
    /// Measures it.
    pub fn run(self) -> Result<()> {
        match self {
            // One arm a subject.
        }
    }
}
