//! The compiler options that change what is linked.

use core::{fmt, str::FromStr};

use crate::{Accuracy, Error};

/// The version of AMD's HSA code object format, which fixes where hidden kernel arguments lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CodeObjectVersion {
    /// Version 4.
    V4 = 4,
    /// Version 5.
    V5 = 5,
    /// Version 6, which needs LLVM 19 and ROCm 6.3.
    V6 = 6,
}

impl fmt::Display for CodeObjectVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u32).fmt(f)
    }
}

impl FromStr for CodeObjectVersion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim() {
            "4" => Ok(Self::V4),
            "5" => Ok(Self::V5),
            "6" => Ok(Self::V6),
            _ => Err(Error::unknown("code object version", text, ["4", "5", "6"].into_iter())),
        }
    }
}

/// How the kernel is compiled. The default is precise math, and the GPU's own defaults.
///
/// `-cl-fast-relaxed-math` is `finite_only` with `unsafe_math`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// `-cl-finite-math-only`.
    pub finite_only: bool,
    /// `-cl-unsafe-math-optimizations`.
    pub unsafe_math: bool,
    /// `-cl-denorms-are-zero`.
    pub denorms_are_zero: bool,
    /// `-cl-fp32-correctly-rounded-divide-sqrt`.
    pub correctly_rounded_sqrt: bool,
    /// `-mwavefrontsize64`, for GPUs that have both wave sizes.
    pub wavefrontsize64: bool,
    /// `-mcode-object-version`. The default is 5, but 4 for gfx7 and gfx8, and 6 for generic GPUs.
    pub code_object_version: Option<CodeObjectVersion>,
    /// `--accuracy`. The default is [`Accuracy::Precise`], and [`Accuracy::Fast`] with `unsafe_math`.
    pub accuracy: Option<Accuracy>,
    /// Whether the plan's cuts also define C's names, such as `sinf`, and the vector function ABI's.
    pub libm: bool,
}

impl Options {
    /// The accuracy that was named, or else the one that the other options choose.
    pub fn chosen_accuracy(&self) -> Accuracy {
        let implied = if self.unsafe_math { Accuracy::Fast } else { Accuracy::default() };
        self.accuracy.unwrap_or(implied)
    }
}
