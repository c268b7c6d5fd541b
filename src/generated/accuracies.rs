// Generated from manifest.toml by `cargo xtask tables`. Do not edit.

use crate::Capability;
use strum::{Display, EnumIter, IntoStaticStr, VariantArray};

/// What the math functions promise. It prints in lower case and parses in any.
/// [`lib_descs`](crate::lib_descs) gives the default one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumIter, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Accuracy {
    #[default]
    /// Under 1 ulp on CPUs, and no worse than the vendor's library on GPUs.
    Precise,
    /// Within OpenCL's limits, and faster.
    Fast,
    /// The same bits on every target: float and half correctly rounded, double under 1 ulp.
    Reproducible,
}

/// Each accuracy's value of `__oclc_unsafe_math_opt`, in the order of the enum.
pub const SETS_UNSAFE_MATH: &[bool] = &[false, true, false];

/// What each accuracy needs of a selector, likewise.
pub const NEEDS: &[&[Capability]] = &[&[], &[], &[Capability::Fp64, Capability::FloatSubnormals]];
