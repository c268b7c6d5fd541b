//! High-precision numbers that read like formulas.

use rug::Float;
use rug::float::{Constant, Round};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// Enough for the normal equations of a degree-20 fit, which square its condition number.
const BITS: u32 = 448;

/// A real number.
#[derive(Clone, PartialEq, PartialOrd)]
pub struct Real(pub Float);

/// The number with that value.
pub fn real(value: impl Into<Real>) -> Real {
    value.into()
}

/// Pi.
pub fn pi() -> Real {
    Real(Float::with_val(BITS, Constant::Pi))
}

/// Euler's constant.
pub fn euler() -> Real {
    Real(Float::with_val(BITS, Constant::Euler))
}

/// The natural logarithm of 2.
pub fn ln2() -> Real {
    real(2.0).ln()
}

impl From<f64> for Real {
    fn from(value: f64) -> Self {
        Self(Float::with_val(BITS, value))
    }
}

impl From<&Real> for Real {
    fn from(value: &Real) -> Self {
        value.clone()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<R: Into<Real>> $trait<R> for Real {
            type Output = Real;
            fn $method(self, other: R) -> Real {
                Real(self.0.$method(other.into().0))
            }
        }
        impl<R: Into<Real>> $trait<R> for &Real {
            type Output = Real;
            fn $method(self, other: R) -> Real {
                self.clone().$method(other)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for &Real {
    type Output = Real;
    fn neg(self) -> Real {
        self * -1.0
    }
}

macro_rules! functions {
    ($($name:ident)*) => {$(
        /// MPFR's function of this name.
        pub fn $name(&self) -> Real {
            Real(self.0.clone().$name())
        }
    )*};
}

impl Real {
    functions!(abs sqrt cbrt recip square exp exp2 exp10 exp_m1 ln log2 sin cos tan asin atan sinh
        cosh tanh atanh erf erfc ln_gamma zeta j0 j1 y0 y1);

    /// The nearest double.
    pub fn approximate(&self) -> f64 {
        self.0.to_f64()
    }

    /// The nearest number with that many bits after the point.
    pub fn rounded_at(&self, places: i32) -> Real {
        Real((self.0.clone() << places).round() >> places)
    }

    /// The number rounded to that many significant bits.
    pub fn rounded(&self, bits: u32, direction: Round) -> Real {
        Real(Float::with_val(BITS, Float::with_val_round(bits, &self.0, direction).0))
    }
}
