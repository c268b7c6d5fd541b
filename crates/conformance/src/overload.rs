//! One exported function: its name and parameters, read from its symbol.

use std::fmt;

use crate::types::{Scalar, Type};

/// A parameter: a value, or a pointer to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    /// The type of the value or of what is pointed at.
    pub ty: Type,
    /// Present for pointers.
    pub pointer: Option<Pointer>,
}

/// What qualifies a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// LLVM's number for its address space.
    pub space: u32,
    /// Whether it points at `const`.
    pub read_only: bool,
}

/// An exported function.
#[derive(Clone, Debug)]
pub struct Overload {
    /// Its name in the bitcode.
    pub symbol: String,
    /// Its name in the source.
    pub name: String,
    /// Empty if some parameter is not arithmetic, as an image or an event is not.
    pub params: Vec<Param>,
}

impl Overload {
    /// Reads an Itanium-mangled symbol; `None` for a plain one.
    pub fn demangle(symbol: &str) -> Option<Self> {
        let mut rest = symbol.strip_prefix("_Z")?;
        let name = identifier(&mut rest)?.to_owned();
        Some(Self { symbol: symbol.to_owned(), name, params: params(rest).unwrap_or_default() })
    }

    /// The most lanes that a parameter has.
    pub fn lanes(&self) -> usize {
        self.params.iter().map(|param| param.ty.lanes).max().unwrap_or(1)
    }
}

impl fmt::Display for Overload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let param = |param: &Param| format!("{}{}", param.ty, param.pointer.map_or("", |_| "*"));
        let params: Vec<_> = self.params.iter().map(param).collect();
        write!(f, "{}({})", self.name, params.join(", "))
    }
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|tail| *rest = tail).is_some()
}

fn number(rest: &mut &str) -> Option<usize> {
    let (digits, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    *rest = tail;
    digits.parse().ok()
}

fn identifier<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let length = number(rest)?;
    let (name, tail) = rest.split_at_checked(length)?;
    *rest = tail;
    Some(name)
}

fn params(mut rest: &str) -> Option<Vec<Param>> {
    let (mut params, mut substitutions) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        let pointer = if eat(&mut rest, "P") { Some(qualifiers(&mut rest)?) } else { None };
        params.push(Param { ty: value_type(&mut rest, &mut substitutions)?, pointer });
        if pointer.is_some() && !rest.is_empty() {
            // Pointers come last in every arithmetic builtin.
            return None;
        }
    }
    Some(params)
}

fn qualifiers(rest: &mut &str) -> Option<Pointer> {
    // CPUs mangle a name such as CLglobal, and have one address space.
    let space = if eat(rest, "U") { identifier(rest)?.strip_prefix("AS") } else { None };
    Some(Pointer { space: space.unwrap_or("0").parse().ok()?, read_only: eat(rest, "K") })
}

fn value_type(rest: &mut &str, substitutions: &mut Vec<Type>) -> Option<Type> {
    if eat(rest, "S") {
        let index = if rest.starts_with('_') { 0 } else { number(rest)?.checked_add(1)? };
        return substitutions.get(index).copied().filter(|_| eat(rest, "_"));
    }
    let lanes = if eat(rest, "Dv") { number(rest).filter(|_| eat(rest, "_"))? } else { 1 };
    let codes = ["c", "h", "s", "t", "i", "j", "l", "m", "Dh", "f", "d"];
    let ty = Scalar::ALL[codes.iter().position(|code| eat(rest, code))?].lanes(lanes);
    if lanes > 1 {
        substitutions.push(ty);
    }
    Some(ty)
}
