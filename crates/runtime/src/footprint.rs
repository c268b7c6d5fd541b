//! What a kernel's calls show before it is compiled.

use std::collections::HashMap;

use clbc_llvm::{Function, Module, Opcode, Value};

use crate::MAX_PRIVATE_MEMORY;
use crate::flow::lane_size;

/// A summary of a function with all that it calls.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Footprint {
    /// The bytes of its variables once every call is inlined. The optimiser removes most.
    pub private_bytes: usize,
    /// Whether it has recursion or inline assembly.
    is_unusual: bool,
}

impl Footprint {
    pub fn of(module: &Module, kernel: Function) -> Self {
        Self::visit(module, kernel, &mut HashMap::new())
    }

    /// Whether it has something that the front end accepts and the later stages may refuse.
    pub fn may_be_refused(self) -> bool {
        self.is_unusual || self.private_bytes > MAX_PRIVATE_MEMORY
    }

    fn visit<'m>(
        module: &Module,
        function: Function<'m>,
        known: &mut HashMap<Value<'m>, Self>,
    ) -> Self {
        if let Some(&footprint) = known.get(&function.value()) {
            return footprint;
        }
        // Only a recursive call finds this.
        known.insert(function.value(), Self { private_bytes: 0, is_unusual: true });
        let mut total = Self::default();
        for instruction in function.instructions() {
            let part = match (instruction.opcode(), instruction.callee()) {
                (Some(Opcode::LLVMAlloca), _) => {
                    Self { private_bytes: lane_size(module, instruction), is_unusual: false }
                }
                (_, Some(callee)) => Self::visit(module, callee, known),
                (Some(Opcode::LLVMCall), None) => Self { private_bytes: 0, is_unusual: true },
                _ => continue,
            };
            total.private_bytes = total.private_bytes.saturating_add(part.private_bytes);
            total.is_unusual |= part.is_unusual;
        }
        known.insert(function.value(), total);
        total
    }
}
