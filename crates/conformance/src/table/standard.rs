//! Which limit a math function is held to, by accuracy and target.

use clbuiltins::{Accuracy, LibrarySelector, LinkPlan};

use super::Row;
use crate::types::Scalar;

/// A set of error limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// Those of the rows: for `Fast`, and for the AMDIL selectors, whose vendor documents none.
    OpenCl,
    /// Strictly under 1 ulp, so that a representable result is exact: `Precise` on CPUs.
    Faithful,
    /// The same in double, and half an ulp in float: `Reproducible`.
    Reproducible,
    /// The figures of ROCm's OCML.md: `Precise` on HSAIL.
    Rocm,
    /// The figures of CUDA's programming guide: `Precise` on NVPTX.
    Cuda,
}

/// Tables 17 and 18 of the CUDA C++ Programming Guide 13.0: the names, and their figures in float and
/// double. `pown` and `powr` take `pow`'s.
const CUDA: &[(&str, u8, u8)] = &[
    ("sqrt", 0, 0),
    ("cbrt expm1 log log1p log2", 1, 1),
    ("cospi sinpi __ocml_sincospi", 1, 2),
    ("cosh exp exp10 exp2 log10 rsqrt tanh", 2, 1),
    ("acos asin atan cos erf sin sincos", 2, 2),
    ("atan2 atanh hypot sinh", 3, 2),
    ("asinh", 3, 3),
    ("pow pown powr tan", 4, 2),
    ("acosh", 4, 3),
    ("erfc", 4, 5),
    ("tgamma", 5, 10),
    ("lgamma lgamma_r", 6, 4),
    ("__ocml_rcbrt", 1, 1),
    ("__ocml_rhypot __ocml_rlen3 __ocml_rlen4", 2, 1),
    ("__ocml_erfinv", 2, 5),
    ("__ocml_erfcx", 4, 4),
    ("__ocml_erfcinv", 4, 6),
    ("__ocml_ncdf", 5, 5),
    ("__ocml_ncdfinv", 5, 8),
];

/// CUDA's figure for a function, in ulp from the correctly rounded result.
pub fn cuda_figure(row: &Row, scalar: Scalar) -> Option<u8> {
    let lists = |names: &str| names.split(' ').any(|name| name == row.function);
    let &(_, float, double) = CUDA.iter().find(|(names, ..)| lists(names))?;
    match scalar {
        Scalar::Float => Some(float),
        Scalar::Double => Some(double),
        _ => None,
    }
}

impl Standard {
    /// The one that a plan's math keeps.
    pub fn of(plan: &LinkPlan) -> Self {
        match plan.selector {
            _ if plan.accuracy == Accuracy::Fast => Self::OpenCl,
            _ if plan.accuracy == Accuracy::Reproducible => Self::Reproducible,
            LibrarySelector::GPU_Library_HSAIL => Self::Rocm,
            LibrarySelector::GPU64_Library_NVPTX => Self::Cuda,
            selector if selector.architecture().is_gpu() => Self::OpenCl,
            _ => Self::Faithful,
        }
    }

    /// Whether it allows a function only the nearest value, and the even one of two.
    pub fn rounds_correctly(self, row: &Row, scalar: Scalar) -> bool {
        let is_opencls = row.is_math && !row.may_flush && !row.function.starts_with("__");
        let is_narrow = matches!(scalar, Scalar::Float | Scalar::Half);
        self == Self::Reproducible && is_opencls && is_narrow && row.function != "mad"
    }

    /// The most that results of that type may be off, in ulp. It is never looser than the row's.
    pub fn limit(self, row: &Row, scalar: Scalar) -> f32 {
        let tighter = match self {
            _ if !row.follows_accuracy(scalar) => None,
            Self::OpenCl => None,
            // The vendors' further functions are not part of that promise.
            Self::Reproducible if row.function.starts_with("__") => None,
            Self::Reproducible if scalar == Scalar::Float => Some(0.5),
            Self::Faithful | Self::Reproducible => Some(1_f32.next_down()),
            Self::Rocm => {
                super::row(&format!("__ocml_{}_f32", row.function)).map(|row| row.limit(scalar))
            }
            // The correctly rounded result, from which CUDA counts, is itself up to half an ulp off.
            Self::Cuda => cuda_figure(row, scalar).map(|figure| f32::from(figure) + 0.5),
        };
        tighter.unwrap_or(f32::INFINITY).min(row.limit(scalar))
    }
}
