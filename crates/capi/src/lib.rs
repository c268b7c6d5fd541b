//! The registry for C and C++. `include/clbuiltins.h` declares and documents these functions.

mod boundary;
mod descriptors;
mod names;
mod plan;

pub use boundary::clbuiltins_last_error;
pub use descriptors::{Descriptor, clbuiltins_control_descs, getLibDescs};
pub use names::{
    Mappings, MathSymbol, Symbols, clbuiltins_find_symbol, clbuiltins_mappings_free,
    clbuiltins_mappings_new, clbuiltins_math_symbol_free, clbuiltins_math_symbol_new,
    clbuiltins_symbols_free, clbuiltins_symbols_new,
};
pub use plan::{
    Cut, Plan, Signature, clbuiltins_cut_free, clbuiltins_cut_new, clbuiltins_plan_free,
    clbuiltins_plan_new, clbuiltins_signature_free, clbuiltins_signature_new,
};
