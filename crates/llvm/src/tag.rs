//! Notes on instructions, as metadata of a kind that LLVM does not know. Copies keep them, and passes may drop them.

use llvm_sys::core::*;

use crate::Value;

impl Value<'_> {
    /// Attaches a tag to an instruction.
    pub fn tag(self, kind: &str) -> Self {
        self.tag_with_number(kind, 0)
    }

    /// Whether an instruction has that tag.
    pub fn has_tag(self, kind: &str) -> bool {
        self.tagged_number(kind).is_some()
    }

    /// Attaches a tag that holds a number.
    pub fn tag_with_number(self, kind: &str, number: i64) -> Self {
        let (kind, number) =
            (self.module.metadata_kind(kind), self.module.int(64).constant(number));
        // SAFETY: it is an instruction, and the node's field is a constant of its context.
        unsafe {
            let node = self.module.node(&mut [LLVMValueAsMetadata(number.raw)]);
            LLVMSetMetadata(self.instruction(), kind, node.raw);
        }
        self
    }

    /// The number in an instruction's tag.
    pub fn tagged_number(self, kind: &str) -> Option<i64> {
        // SAFETY: it is an instruction.
        let node = unsafe { LLVMGetMetadata(self.instruction(), self.module.metadata_kind(kind)) };
        self.module.optional(node)?.operands().first()?.as_int()
    }
}
