//! Looks names up in a plan: builtins, and our symbols for C's math and LLVM's.

use std::collections::BTreeSet;
use std::ffi::{c_char, c_int, c_uint};

use crate::boundary::{Strings, attempt, free, text, to_c};
use crate::plan::{Plan, link_plan_of};

/// C's `clbuiltins_symbols`.
#[repr(C)]
pub struct Symbols {
    names: *const *const c_char,
    owner: Strings,
}

/// C's `clbuiltins_math_symbol`.
#[repr(C)]
pub struct MathSymbol {
    symbol: *const c_char,
    is_instruction: c_int,
    owner: Strings,
}

/// C's `clbuiltins_mapping`.
#[repr(C)]
struct Mapping {
    scalar: *const c_char,
    vector: *const c_char,
    abi_prefix: *const c_char,
    lanes: c_uint,
}

/// C's `clbuiltins_mappings`.
#[repr(C)]
pub struct Mappings {
    count: usize,
    rows: *const Mapping,
    owner: (Vec<Mapping>, Vec<Strings>),
}

/// The place in the plan's modules of the one whose definition of a symbol wins; -1 if none has one.
///
/// # Safety
/// `plan` is null or live. `symbol` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_find_symbol(plan: *const Plan, symbol: *const c_char) -> c_int {
    let found = attempt(|| {
        // SAFETY: as for this function.
        let (plan, symbol) = unsafe { (link_plan_of(plan)?, text(symbol, "the symbol")?) };
        let place = plan.modules.iter().position(|module| module.defines(symbol));
        Ok(place.ok_or_else(|| format!("{} does not define {symbol:.80}", plan.selector))?)
    });
    found.map_or(-1, |place| place as c_int)
}

/// Lists all that a plan's modules define; null on failure.
///
/// # Safety
/// `plan` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_symbols_new(plan: *const Plan) -> *mut Symbols {
    to_c(attempt(|| {
        // SAFETY: as for this function.
        let modules = &unsafe { link_plan_of(plan) }?.modules;
        let names: BTreeSet<&str> = modules.iter().flat_map(|module| module.symbols()).collect();
        let owner = Strings::new(names)?;
        Ok(Symbols { names: owner.list.as_ptr(), owner })
    }))
}

/// Frees such a list.
///
/// # Safety
/// `symbols` is null or from [`clbuiltins_symbols_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_symbols_free(symbols: *mut Symbols) {
    // SAFETY: as for this function.
    unsafe { free(symbols) }
}

/// Our symbol for a math intrinsic or a name of C, on so many lanes unless that is 0; null if there is none.
///
/// # Safety
/// `plan` is null or live. `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_math_symbol_new(
    plan: *const Plan,
    name: *const c_char,
    lanes: c_uint,
) -> *mut MathSymbol {
    to_c(attempt(|| {
        // SAFETY: as for this function.
        let (plan, name) = unsafe { (link_plan_of(plan)?, text(name, "the name")?) };
        let found = plan.math_symbol(name, (lanes != 0).then_some(lanes));
        let found = found
            .ok_or_else(|| format!("{} has no math for {name:.80} at that width", plan.selector))?;
        let owner = Strings::new([found.symbol])?;
        Ok(MathSymbol { symbol: owner.list[0], is_instruction: found.is_instruction.into(), owner })
    }))
}

/// Frees such a symbol.
///
/// # Safety
/// `symbol` is null or from [`clbuiltins_math_symbol_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_math_symbol_free(symbol: *mut MathSymbol) {
    // SAFETY: as for this function.
    unsafe { free(symbol) }
}

/// The vector forms of each scalar math function; null on failure.
///
/// # Safety
/// `plan` is null or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_mappings_new(plan: *const Plan) -> *mut Mappings {
    to_c(attempt(|| {
        let (mut rows, mut texts) = (Vec::new(), Vec::new());
        // SAFETY: as for this function.
        for row in unsafe { link_plan_of(plan) }?.vector_mappings() {
            let owner = Strings::new([row.scalar, row.vector, row.abi_prefix])?;
            let (scalar, vector, abi_prefix) = (owner.list[0], owner.list[1], owner.list[2]);
            rows.push(Mapping { scalar, vector, abi_prefix, lanes: row.lanes });
            texts.push(owner);
        }
        Ok(Mappings { count: rows.len(), rows: rows.as_ptr(), owner: (rows, texts) })
    }))
}

/// Frees such a table.
///
/// # Safety
/// `mappings` is null or from [`clbuiltins_mappings_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_mappings_free(mappings: *mut Mappings) {
    // SAFETY: as for this function.
    unsafe { free(mappings) }
}
