//! The names of the vector function ABI, which gcc and clang call and libmvec defines.

use alloc::{format, string::String, vec::Vec};

use super::call::Call;
use crate::{Architecture, LibrarySelector};

/// An instruction set of the ABI.
#[derive(Clone, Copy, PartialEq)]
pub struct Isa {
    letter: &'static str,
    /// The bits of a vector of floats, and of one of integers or pointers.
    real_bits: u32,
    integer_bits: u32,
}

const X86: [Isa; 4] = [
    Isa { letter: "b", real_bits: 128, integer_bits: 128 },
    Isa { letter: "c", real_bits: 256, integer_bits: 128 },
    Isa { letter: "d", real_bits: 256, integer_bits: 256 },
    Isa { letter: "e", real_bits: 512, integer_bits: 512 },
];

const AARCH64: [Isa; 2] = [
    Isa { letter: "n", real_bits: 64, integer_bits: 64 },
    Isa { letter: "n", real_bits: 128, integer_bits: 128 },
];

/// Those that a selector's processors run, its own last.
fn instruction_sets(selector: LibrarySelector) -> &'static [Isa] {
    match (selector.architecture(), selector.vector_bits()) {
        (Architecture::X86, 512) => &X86,
        (Architecture::X86, 256) if selector.features().contains(&"avx2") => &X86[..3],
        (Architecture::X86, 256) => &X86[..2],
        (Architecture::X86, _) => &X86[..1],
        (Architecture::Aarch64, _) => &AARCH64,
        _ => &[],
    }
}

/// How the results come back.
#[derive(Clone, Copy)]
pub enum Results {
    Returned,
    /// Each goes to an array.
    InArrays,
    /// Each lane has a pointer for each. So many of these share a register.
    Scattered(u32),
}

/// One name of the ABI.
#[derive(Clone)]
pub struct VectorFunction {
    pub name: String,
    pub call: Call,
    pub results: Results,
    /// Whether its instruction set is the selector's own, and not an older one.
    pub is_own_level: bool,
}

/// All that a selector defines.
pub fn all(selector: LibrarySelector) -> Vec<VectorFunction> {
    let sets = instruction_sets(selector);
    let mut found = Vec::new();
    for (c_name, scalar) in Call::all_in_c() {
        for isa in sets {
            let lanes = isa.real_bits / scalar.element.bits();
            let call = scalar.with(Some(lanes));
            let is_own_level = sets.last().is_some_and(|own| own.letter == isa.letter);
            let mut add = |pointers: &str, results| {
                let name = format!("{}{pointers}_{c_name}", call.abi_prefix(isa.letter));
                found.push(VectorFunction { name, call, results, is_own_level });
            };
            if lanes > 1 && call.is_approximation() {
                add("", Results::Returned);
            } else if lanes > 1 && call.halves().is_some() {
                add(&format!("l{0}l{0}", scalar.element.bits() / 8), Results::InArrays);
                if selector.architecture() == Architecture::X86 && selector.pointer_bits() == 64 {
                    add("vv", Results::Scattered(isa.integer_bits / 64));
                }
            }
        }
    }
    found
}
