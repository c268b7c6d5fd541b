//! The instruction sets of x86-64, and each library's names for its code at each.

use anyhow::{Result, ensure};
use clbuiltins::LibrarySelector;
use conformance::types::Scalar;

use crate::opencl::Isa;

/// An instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// AVX-512.
    Avx512,
    /// AVX2 and FMA.
    Avx2,
    /// AVX.
    Avx,
    /// SSE2.
    Sse2,
}

impl Level {
    /// Those that this processor runs, the best first.
    pub fn available() -> Vec<Self> {
        let all = [Self::Avx512, Self::Avx2, Self::Avx, Self::Sse2];
        all.into_iter().filter(|level| level.selector().runs_on_host()).collect()
    }

    /// The named ones, or else all that are available.
    pub fn chosen(named: &[Self]) -> Result<Vec<Self>> {
        let available = Self::available();
        ensure!(!available.is_empty(), "the math benchmarks need an x86-64 processor");
        ensure!(
            named.iter().all(|level| available.contains(level)),
            "this processor runs only {available:?}"
        );
        Ok(if named.is_empty() { available } else { named.to_vec() })
    }

    /// Its name in a table.
    pub fn name(self) -> &'static str {
        ["AVX-512", "AVX2", "AVX", "SSE2"][self as usize]
    }

    /// Our library.
    pub fn selector(self) -> LibrarySelector {
        match self {
            Self::Avx512 => LibrarySelector::CPU64_Library_AVX512,
            Self::Avx2 => LibrarySelector::CPU64_Library_AVX2,
            Self::Avx => LibrarySelector::CPU64_Library_AVX,
            Self::Sse2 => LibrarySelector::CPU64_Library_Generic,
        }
    }

    /// The elements in a register.
    pub fn lanes(self, scalar: Scalar) -> usize {
        (self.selector().vector_bits() / scalar.bits()) as usize
    }

    /// Whether it has a fused multiply-add.
    pub fn has_fma(self) -> bool {
        matches!(self, Self::Avx512 | Self::Avx2)
    }

    /// The OpenCL runtimes' setting, at the levels where they are compared.
    pub fn isa(self) -> Option<Isa> {
        [Some(Isa::Host), Some(Isa::Avx2), None, None][self as usize]
    }

    /// What ends the names of SVML's entries, at the levels where it is compared.
    pub fn svml_suffix(self) -> Option<&'static str> {
        [Some("z0"), Some("l9"), None, None][self as usize]
    }

    pub(super) fn sleef_suffix(self) -> &'static str {
        ["avx512f", "avx2", "avx", "sse2"][self as usize]
    }

    /// Its letter in the vector function ABI.
    pub(super) fn abi_letter(self) -> char {
        ['e', 'd', 'c', 'b'][self as usize]
    }
}
