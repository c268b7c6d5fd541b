//! How accurate the math is.

use core::str::FromStr;

use crate::generated::accuracies::{NEEDS, SETS_UNSAFE_MATH};
use crate::{Accuracy, Capability, Error, LibrarySelector, Options, Target};

const FLUSHES: &str = "flushes subnormal floats";
const CHANGES_RESULTS: &str = "lets the compiler change results, as -cl-fast-relaxed-math does";

impl Accuracy {
    /// Every accuracy.
    pub const ALL: &[Self] = strum::VariantArray::VARIANTS;

    /// The value of `--accuracy`, such as `fast`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Refuses a selector that cannot keep the promise.
    pub(crate) fn check_selector(self, selector: LibrarySelector) -> Result<(), Error> {
        let mut needs = NEEDS[self as usize].iter();
        let obstacle = match needs.find(|&&need| !selector.capabilities().contains(need)) {
            None => return Ok(()),
            Some(Capability::Fp64) => "has no double",
            Some(_) => FLUSHES,
        };
        Err(Error::NotReproducible { cause: selector.name(), obstacle })
    }

    /// Refuses a GPU or an option that would break it.
    pub(crate) fn check_options(self, target: Target, options: &Options) -> Result<(), Error> {
        if self != Self::Reproducible {
            return Ok(());
        }
        let flushing = target.gpu().filter(|gpu| gpu.flushes_subnormals);
        let conflicts = [
            flushing.map(|gpu| (gpu.name, FLUSHES)),
            options.unsafe_math.then_some(("-cl-unsafe-math-optimizations", CHANGES_RESULTS)),
            options.finite_only.then_some(("-cl-finite-math-only", CHANGES_RESULTS)),
            options.denorms_are_zero.then_some(("-cl-denorms-are-zero", FLUSHES)),
        ];
        match conflicts.into_iter().flatten().next() {
            Some((cause, obstacle)) => Err(Error::NotReproducible { cause, obstacle }),
            None => Ok(()),
        }
    }

    /// The value of `__oclc_unsafe_math_opt` that asks the embedded libraries for it.
    pub(crate) fn sets_unsafe_math(self) -> bool {
        SETS_UNSAFE_MATH[self as usize]
    }
}

impl FromStr for Accuracy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = Self::ALL.iter().copied();
        let found = all.clone().find(|accuracy| accuracy.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Error::unknown("accuracy", name, all.map(Self::name)))
    }
}
