//! The math under C's names, the vector function ABI's and LLVM's. docs/libm.md is its manual.
//!
//! No blob holds these functions. Each is a few instructions round one of OpenCL's overloads, and is made
//! when a cut asks for it, so it exists at every width and accuracy.

mod bodies;
mod c_language;
mod call;
mod vector_abi;

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};
use core::cell::OnceCell;

use xxhash_rust::xxh64::xxh64;

use crate::glue::{Element, Function};
use crate::{Capability, LibrarySelector, LinkPlan, accuracy_descs, lib_descs};
use call::Call;
use vector_abi::VectorFunction;

/// What starts our own symbols.
const PREFIX: &str = "__clbm_";

/// What to call in place of a math intrinsic or a function of C.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MathSymbol {
    /// The linker name, which [`LinkPlan::cut`] defines with the very type of what it replaces.
    pub symbol: String,
    /// Whether the back end compiles the intrinsic exactly and without a call, so that it may as well stay.
    pub is_instruction: bool,
    /// OpenCL's overload, for a scalar where that has the same type. It is always inlined.
    pub builtin: Option<String>,
}

/// A row for LLVM's `TargetLibraryInfo`: the fields of a `VecDesc` without a mask.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VectorMapping {
    /// A name of C, an intrinsic or our own symbol for either.
    pub scalar: String,
    /// The symbol of the vector form, which [`LinkPlan::cut`] defines.
    pub vector: String,
    /// Its number of lanes.
    pub lanes: u32,
    /// Its shape, such as `_ZGV_LLVM_N8vv`.
    pub abi_prefix: String,
}

impl LinkPlan {
    /// Our symbol for an intrinsic such as `llvm.sin.v8f64` or a name of C such as `sinf`, or `None` if we
    /// have none. With `lanes`, it is that of the same function on vectors so long, up to 1,024.
    ///
    /// ```
    /// let plan = clbuiltins::link_plan("sm_90".parse()?, &Default::default())?;
    /// let sine = plan.math_symbol("llvm.sin.v5f64", None).unwrap();
    /// assert_eq!(plan.math_symbol("sin", Some(5)).unwrap(), sine);
    /// assert!(plan.cut([sine.symbol]).undefined.is_empty());
    /// # Ok::<(), clbuiltins::Error>(())
    /// ```
    pub fn math_symbol(&self, name: &str, lanes: Option<u32>) -> Option<MathSymbol> {
        let in_c = Call::from_c(name);
        let call = in_c.or_else(|| Call::from_intrinsic(name))?;
        let call = lanes.map_or(Some(call), |lanes| call.widened(lanes))?;
        let libm = Libm::new(self);
        let takes_pointers = in_c.is_some() && call.prototype().results.len() > 1;
        let symbol = match (takes_pointers, lanes) {
            (true, Some(_)) => return None,
            (true, None) => libm.symbol_in_c(name),
            (false, _) => libm.symbol(call),
        };
        let is_native_type =
            call.element != Element::Half || self.capabilities.contains(Capability::Fp16);
        let has_builtin = call.is_uniform() && call.lanes.is_none() && is_native_type;
        libm.has(call).then(|| MathSymbol {
            symbol,
            is_instruction: in_c.is_none() && call.is_instruction(self),
            builtin: has_builtin.then(|| bodies::builtin(call, self.selector)),
        })
    }

    /// The vector forms of each scalar function, from two lanes to a whole register. They give the same
    /// bits as the scalar's [`Self::math_symbol`]. GPUs and ARMv7 have none.
    pub fn vector_mappings(&self) -> Vec<VectorMapping> {
        let libm = Libm::new(self);
        let mut rows = Vec::new();
        for (name, scalar) in Call::all_in_c() {
            for name in
                [Some(name), scalar.intrinsic(), Some(libm.symbol(scalar))].into_iter().flatten()
            {
                rows.extend(scalar.variants(self.selector).into_iter().map(|variant| {
                    VectorMapping {
                        scalar: name.clone(),
                        vector: libm.symbol(variant),
                        lanes: variant.lanes.unwrap_or(1),
                        abi_prefix: variant.abi_prefix("_LLVM_"),
                    }
                }));
            }
        }
        rows
    }

    /// The names of C and of the vector function ABI that [`Options::libm`](crate::Options::libm) adds.
    pub fn libm_names(&self) -> Vec<String> {
        let libm = Libm::new(self);
        let in_abi = libm.in_abi().iter().map(|function| function.name.clone());
        libm.in_c().map(|(name, _)| name).chain(in_abi).collect()
    }

    /// One module that defines all of [`Self::libm_names`], and needs no other. A linker takes from it only
    /// what a program calls.
    pub fn libm(&self) -> Vec<u8> {
        let libm = Libm { has_c_names: true, ..Libm::new(self) };
        self.module_of(libm.define_all(&mut self.libm_names()))
    }

    /// One module that exports the vector function ABI's names for exactly this level. Compiled, it stands
    /// in for that part of libmvec. `None` where the target has no such ABI.
    pub fn libmvec(&self) -> Option<Vec<u8>> {
        let libm = Libm { has_c_names: true, ..Libm::new(self) };
        let own = libm.in_abi().iter().filter(|function| function.is_own_level);
        let mut functions =
            libm.define_all(&mut own.map(|function| function.name.clone()).collect());
        for function in &mut functions {
            function.is_exported = !function.name.starts_with(PREFIX);
        }
        (!functions.is_empty()).then(|| self.module_of(functions))
    }

    /// The definitions of those of the names that belong here, which leave the list.
    pub(crate) fn glue(&self, names: &mut Vec<String>) -> Vec<Function> {
        if names.is_empty() { Vec::new() } else { Libm::new(self).define_all(names) }
    }
}

/// The names and definitions for one plan.
struct Libm<'a> {
    plan: &'a LinkPlan,
    selector: LibrarySelector,
    has_c_names: bool,
    /// What ends our own symbols. It follows the target, the accuracy and the release, so that a linker
    /// never takes one's code for another's.
    suffix: String,
    in_abi: OnceCell<Vec<VectorFunction>>,
}

impl<'a> Libm<'a> {
    fn new(plan: &'a LinkPlan) -> Self {
        let selector = plan.selector;
        let lists = [accuracy_descs(selector, plan.accuracy), lib_descs(selector)];
        let identity = [env!("CARGO_PKG_VERSION"), selector.name(), plan.accuracy.name()].concat();
        let seed = lists.into_iter().flatten().flatten().fold(0, |all, library| all ^ library.hash);
        let suffix = format!("_{:08x}", xxh64(identity.as_bytes(), seed) as u32);
        Self { plan, selector, has_c_names: plan.options.libm, suffix, in_abi: OnceCell::new() }
    }

    fn has(&self, call: Call) -> bool {
        call.element != Element::Double || self.selector.capabilities().contains(Capability::Fp64)
    }

    fn in_c(&self) -> impl Iterator<Item = (String, Call)> {
        Call::all_in_c().filter(|&(_, call)| self.has(call))
    }

    fn in_abi(&self) -> &[VectorFunction] {
        self.in_abi.get_or_init(|| vector_abi::all(self.selector))
    }

    /// The symbol with the call's own prototype.
    fn symbol(&self, call: Call) -> String {
        format!("{PREFIX}{}_{}{}", call.function.name, call.type_name(), self.suffix)
    }

    /// The symbol with the prototype of a function of C.
    fn symbol_in_c(&self, name: &str) -> String {
        format!("{PREFIX}{name}{}", self.suffix)
    }

    fn define(&self, symbol: &str) -> Option<Function> {
        let in_c = |name| {
            Some(self.define_in_c(symbol, Call::from_c(name).filter(|&call| self.has(call))?))
        };
        if let Some(rest) = symbol.strip_prefix(PREFIX) {
            let middle = rest.strip_suffix(&self.suffix)?;
            let Some((name, ty)) = middle.split_once('_') else { return in_c(middle) };
            let call = Call::from_parts(name, ty)
                .filter(|&call| self.has(call) && self.symbol(call) == symbol);
            return call.map(|call| self.define_own(call));
        }
        match symbol {
            _ if !self.has_c_names => None,
            _ if !symbol.starts_with("_ZGV") => in_c(symbol),
            _ => self
                .in_abi()
                .iter()
                .find(|one| one.name == symbol)
                .map(|one| self.define_in_abi(one)),
        }
    }

    /// Defines those of the names that it can, which leave the list, and all that they call.
    fn define_all(&self, names: &mut Vec<String>) -> Vec<Function> {
        let mut functions = Vec::new();
        names.retain(|name| self.define(name).map(|function| functions.push(function)).is_none());
        let mut seen: BTreeSet<String> =
            functions.iter().map(|function| function.name.clone()).collect();
        let mut done = 0;
        while let Some(function) = functions.get(done) {
            let new = function.callees.iter().filter(|(name, _)| seen.insert(name.clone()));
            let new: Vec<Function> = new.filter_map(|(name, _)| self.define(name)).collect();
            functions.extend(new);
            done += 1;
        }
        functions
    }
}
