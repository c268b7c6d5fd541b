//! OpenCL's math functions, as `[math]` in manifest.toml lists them.

/// One function, at all its types and widths.
#[derive(Clone, Copy, Debug)]
pub struct MathFunction {
    /// Its name, without `half_` or `native_`.
    pub name: &'static str,
    /// Its parameters and results.
    pub shape: Shape,
    /// What else is true of it.
    pub groups: &'static [Group],
}

/// A function's parameters and results, for a floating-point type `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `T f(T)`.
    Unary,
    /// `T f(T, T)`.
    Binary,
    /// `T f(T, T, T)`.
    Ternary,
    /// `T f(T, int)`.
    WithInt,
    /// `int f(T)`.
    ToInt,
    /// `T f(U)`, where `U` is the unsigned integer of `T`'s size.
    FromBits,
    /// `T f(T, T *)`.
    StoresValue,
    /// `T f(T, int *)`.
    StoresInt,
    /// `T f(T, T, int *)`.
    BinaryStoresInt,
}

/// Something that is true of several functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Its half overloads are the float ones, rounded.
    ViaFloat,
    /// It is an approximation with one result, which Reproducible rounds correctly in float and half.
    Inexact,
    /// Reproducible first tries a shorter estimate of it.
    Quick,
    /// NVIDIA's libdevice has it under the same name.
    Libdevice,
    /// It has `half_` and `native_` forms, of reduced accuracy.
    Reduced,
    /// It has only those forms. `#pragma each` leaves it out of every group.
    ReducedOnly,
    /// It takes a few instructions, so the CPU runtime vectorizes it with the kernel's own code.
    Simple,
}

pub use crate::generated::catalogue::MATH;

impl MathFunction {
    /// The function that has a form of this name, such as `sin` or `native_sin`.
    pub fn find(name: &str) -> Option<&'static Self> {
        let plain = name.trim_start_matches("half_").trim_start_matches("native_");
        let function = MATH.iter().find(|function| function.name == plain)?;
        function.prefixes().contains(&&name[..name.len() - plain.len()]).then_some(function)
    }

    /// Whether it is in a group.
    pub fn is(&self, group: Group) -> bool {
        self.groups.contains(&group)
    }

    /// What stands before the name in each of its forms.
    pub fn prefixes(&self) -> &'static [&'static str] {
        match (self.is(Group::Reduced), self.is(Group::ReducedOnly)) {
            (_, true) => &["half_", "native_"],
            (true, _) => &["", "half_", "native_"],
            _ => &[""],
        }
    }
}
