//! The conversions of `half` for which x86's back end calls a C library, which the host's process need not have.
//!
//! Rust has no such type yet. A half travels in the low bits of a vector register, as these bits of a float do.

use half::f16;

pub extern "C" fn from_double(value: f64) -> f32 {
    // Rounding to odd first keeps the second rounding from being a double one.
    let nearest = value as f32;
    let is_inexact = f64::from(nearest) != value && !value.is_nan();
    let truncated = nearest.to_bits() - u32::from(f64::from(nearest).abs() > value.abs());
    from_float(f32::from_bits(truncated | u32::from(is_inexact)))
}

pub extern "C" fn from_float(value: f32) -> f32 {
    f32::from_bits(f16::from_f32(value).to_bits().into())
}

pub extern "C" fn to_float(half: f32) -> f32 {
    f16::from_bits(half.to_bits() as u16).to_f32()
}
