//! Tells LLVM's alias analysis which objects an access may touch.

use llvm_sys::core::*;
use llvm_sys::prelude::*;

use crate::{Module, Value};

/// The metadata that lists the objects that an access may touch, and those that it does not.
const KINDS: [&str; 2] = ["alias.scope", "noalias"];

/// A set of objects that do not overlap.
pub struct Scopes<'m> {
    module: &'m Module,
    nodes: Vec<LLVMMetadataRef>,
}

impl<'m> Scopes<'m> {
    /// So many objects. Sets of one `name` are the same set.
    pub fn new(module: &'m Module, name: &str, count: usize) -> Self {
        let node = |name: &str, rest: Option<LLVMMetadataRef>| {
            // SAFETY: LLVM copies the name, and both fields are of the context.
            unsafe {
                let context = module.context().as_raw();
                let name = LLVMMDStringInContext2(context, name.as_ptr().cast(), name.len());
                let mut fields: Vec<_> = [name].into_iter().chain(rest).collect();
                LLVMValueAsMetadata(module.node(&mut fields).raw)
            }
        };
        let domain = node(name, None);
        let scope = |number| node(&format!("{name}.{number}"), Some(domain));
        Self { module, nodes: (0..count).map(scope).collect() }
    }

    /// Declares that an instruction touches only the objects of these numbers.
    pub fn confine(&self, access: Value, objects: &[usize]) {
        self.module.own(access);
        for (kind, is_inside) in KINDS.into_iter().zip([true, false]) {
            let chosen = (0..self.nodes.len()).filter(|at| objects.contains(at) == is_inside);
            let mut fields: Vec<_> = chosen.map(|at| self.nodes[at]).collect();
            // SAFETY: the fields are of the context, and the node is attached to an instruction.
            unsafe {
                let list = self.module.node(&mut fields).raw;
                LLVMSetMetadata(access.instruction(), self.module.metadata_kind(kind), list);
            }
        }
    }
}

impl Value<'_> {
    /// Declares that this instruction touches only the objects that `model` may.
    pub fn confined_like(self, model: Value) -> Self {
        self.module.own(model);
        for kind in KINDS.map(|kind| self.module.metadata_kind(kind)) {
            // SAFETY: both are instructions of one context, and a null node removes the metadata.
            unsafe {
                LLVMSetMetadata(
                    self.instruction(),
                    kind,
                    LLVMGetMetadata(model.instruction(), kind),
                )
            }
        }
        self
    }
}
