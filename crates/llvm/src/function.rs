//! Functions and their blocks.

use std::collections::HashSet;
use std::ops::Deref;

use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMGetSubprogram, LLVMSetSubprogram};
use llvm_sys::prelude::*;

use crate::module::walk;
use crate::{Module, Opcode, Type, Value, c_string};

unsafe extern "C" {
    fn clbc_clone_function(function: LLVMValueRef) -> LLVMValueRef;
    fn clbc_weight(function: LLVMValueRef) -> u32;
}

/// A function, which is also a [`Value`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Function<'m>(pub(crate) Value<'m>);

/// A basic block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block<'m>(Value<'m>);

impl<'m> Deref for Function<'m> {
    type Target = Value<'m>;

    fn deref(&self) -> &Value<'m> {
        &self.0
    }
}

impl Module {
    /// The functions, declarations included.
    pub fn functions(&self) -> Vec<Function<'_>> {
        // SAFETY: the list is read to its end before anything can change it.
        let all = unsafe { walk(self.first(LLVMGetFirstFunction), LLVMGetNextFunction) };
        all.map(|raw| Function(self.value(raw))).collect()
    }

    /// The function of that name.
    pub fn function(&self, name: &str) -> Option<Function<'_>> {
        let module = self.intact()?;
        // SAFETY: it reads only the name's bytes.
        let found =
            unsafe { LLVMGetNamedFunctionWithLength(module, name.as_ptr().cast(), name.len()) };
        self.optional(found).map(Function)
    }

    /// A new function, whose name gets a suffix if it is taken.
    pub fn add_function(&self, name: &str, ty: Type) -> Function<'_> {
        let (name, ty) = (c_string(name), self.function_type(ty));
        // SAFETY: it is a function's type, of this context.
        Function(self.value(unsafe { LLVMAddFunction(self.editable(), name.as_ptr(), ty) }))
    }

    /// The intrinsic `llvm.<name>` at these overloaded types, of which it must be given all.
    pub fn intrinsic(&self, name: &str, types: &[Type]) -> Function<'_> {
        let (name, mut types) = (format!("llvm.{name}"), self.own_types(types));
        // SAFETY: it reads only the name's bytes.
        let id = unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()) };
        assert!(id != 0, "there is no {name}");
        // SAFETY: the intrinsic exists, and the types are of this context.
        let raw = unsafe {
            LLVMGetIntrinsicDeclaration(self.editable(), id, types.as_mut_ptr(), types.len())
        };
        Function(self.value(raw))
    }

    /// Erases and frees the function of that name, which nothing may use.
    pub fn erase_function(&mut self, name: &str) {
        let Some(function) = self.function(name) else { return };
        assert!(!function.is_used(), "{name} is still used");
        // SAFETY: the exclusive borrow shows that there is no other handle to it or its body.
        unsafe { LLVMDeleteFunction(function.raw) }
    }

    pub(crate) fn block(&self, raw: LLVMBasicBlockRef) -> Block<'_> {
        // SAFETY: this only converts the pointer.
        Block(self.value(unsafe { LLVMBasicBlockAsValue(raw) }))
    }

    pub(crate) fn metadata_kind(&self, name: &str) -> u32 {
        // SAFETY: LLVM copies the name.
        unsafe {
            LLVMGetMDKindIDInContext(
                self.context().as_raw(),
                name.as_ptr().cast(),
                name.len() as u32,
            )
        }
    }
}

impl<'m> Function<'m> {
    /// The number of its instructions, where a branch or a call counts as 24. Its code takes about so long to generate.
    pub fn weight(self) -> u32 {
        // SAFETY: it is a function.
        unsafe { clbc_weight(self.raw) }
    }

    /// A copy in the same module, whose name has a suffix.
    pub fn duplicate(self) -> Self {
        // SAFETY: it is a function, and the module owns the copy.
        let copy = self.module.value(unsafe { clbc_clone_function(self.raw) });
        copy.as_function().expect("the copy of a function is one")
    }

    /// Its address.
    pub fn value(self) -> Value<'m> {
        self.0
    }

    /// What it returns.
    pub fn result_type(self) -> Type<'m> {
        self.content_type().parts()[0]
    }

    /// Its parameters.
    pub fn parameters(self) -> Vec<Value<'m>> {
        // SAFETY: it is a function, whose parameters never change.
        let all = unsafe { walk(LLVMGetFirstParam(self.raw), LLVMGetNextParam) };
        all.map(|raw| self.module.value(raw)).collect()
    }

    /// Its parameters' types.
    pub fn parameter_types(self) -> Vec<Type<'m>> {
        self.content_type().parts().split_off(1)
    }

    /// The type of each parameter's value, which for a copy passed by address is the type of the copy.
    pub fn passed_types(self) -> Vec<Type<'m>> {
        let declared = self.parameter_types().into_iter().enumerate();
        declared.map(|(index, ty)| self.copied_type(index).unwrap_or(ty)).collect()
    }

    /// Its blocks, the entry first.
    pub fn blocks(self) -> Vec<Block<'m>> {
        // SAFETY: the list is read to its end before anything can change it.
        let all = unsafe { walk(LLVMGetFirstBasicBlock(self.raw), LLVMGetNextBasicBlock) };
        all.map(|raw| self.module.block(raw)).collect()
    }

    /// The first block of a function that has a body.
    pub fn entry(self) -> Block<'m> {
        // SAFETY: it is a function.
        self.module.block(unsafe { LLVMGetFirstBasicBlock(self.raw) })
    }

    /// The reachable blocks, each ahead of its successors unless the edge closes a loop.
    pub fn reverse_postorder(self) -> Vec<Block<'m>> {
        let entry = self.entry();
        let mut seen = HashSet::from([entry]);
        let (mut order, mut path) = (Vec::new(), vec![(entry, entry.terminator().successors())]);
        while let Some((block, unvisited)) = path.last_mut() {
            match unvisited.pop() {
                Some(next) if seen.insert(next) => {
                    path.push((next, next.terminator().successors()))
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// The instructions of all its blocks.
    pub fn instructions(self) -> Vec<Value<'m>> {
        self.blocks().into_iter().flat_map(Block::instructions).collect()
    }

    /// The calls of this function.
    pub fn calls(self) -> Vec<Value<'m>> {
        self.users().into_iter().filter(|user| user.callee() == Some(self)).collect()
    }

    /// The functions and variables that it refers to, directly or through others.
    pub fn reachable_globals(self) -> Vec<Value<'m>> {
        let (mut seen, mut found, mut queue) = (HashSet::new(), Vec::new(), vec![self.value()]);
        while let Some(value) = queue.pop() {
            let users = value.as_function().map_or_else(|| vec![value], Self::instructions);
            for operand in users.into_iter().flat_map(Value::operands) {
                if operand.is_constant() && seen.insert(operand) {
                    found.extend(operand.is_global().then_some(operand));
                    queue.push(operand);
                }
            }
        }
        found
    }

    /// A new block at its end.
    pub fn append_block(self) -> Block<'m> {
        let context = self.module.context().as_raw();
        self.module.note_edit();
        // SAFETY: it is a function of that context.
        self.module.block(unsafe { LLVMAppendBasicBlockInContext(context, self.raw, c"".as_ptr()) })
    }

    /// Takes over the blocks, the debug information, the visibility and the calling convention of `old`.
    pub fn take_body(self, old: Function) {
        let from = self.module.own(old.value());
        self.module.note_edit();
        for block in old.blocks() {
            // SAFETY: the block leaves one function of this module and joins another.
            unsafe {
                LLVMRemoveBasicBlockFromParent(block.raw());
                LLVMAppendExistingBasicBlock(self.raw, block.raw());
            }
        }
        // SAFETY: both are functions, and a subprogram may be null.
        unsafe {
            LLVMSetSubprogram(self.raw, LLVMGetSubprogram(from));
            LLVMSetVisibility(self.raw, LLVMGetVisibility(from));
        }
        self.set_convention(old.convention());
    }

    /// Puts a constant's bytes in front of its code.
    pub fn set_prefix(self, data: Value) {
        assert!(data.is_constant());
        // SAFETY: it is a function, and the data a constant of its module.
        unsafe { LLVMSetPrefixData(self.raw, self.module.own(data)) }
    }

    /// Makes all that refers to it refer to another constant address.
    ///
    /// # Safety
    /// LLVM frees the constants and the metadata that mention the function, so no handle to one may be used afterwards.
    pub unsafe fn replace_everywhere(self, with: Value) {
        assert!(with.is_constant() && with != self.value() && with.ty() == self.ty());
        self.module.note_edit();
        // SAFETY: a constant of the same type fits every use; the rest is passed on to the caller.
        unsafe { LLVMReplaceAllUsesWith(self.raw, self.module.own(with)) }
    }

    fn metadata_node(self, kind: u32) -> Option<LLVMMetadataRef> {
        let mut count = 0;
        // SAFETY: the list has `count` entries and is freed once; the nodes belong to the context.
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.raw, &mut count);
            let found =
                (0..count as u32).find(|&at| LLVMValueMetadataEntriesGetKind(entries, at) == kind);
            let node = found.map(|at| LLVMValueMetadataEntriesGetMetadata(entries, at));
            LLVMDisposeValueMetadataEntries(entries);
            node
        }
    }

    /// The operands of its metadata of one kind.
    pub fn metadata(self, kind: &str) -> Option<Vec<Value<'m>>> {
        let node = self.metadata_node(self.module.metadata_kind(kind))?;
        Some(self.module.metadata_value(node).operands())
    }

    /// Gives it the metadata of one kind that `model` has.
    pub fn copy_metadata(self, model: Function, kind: &str) {
        self.module.own(model.value());
        let kind = self.module.metadata_kind(kind);
        if let Some(node) = model.metadata_node(kind) {
            // SAFETY: it is a function, and the node is of its context.
            unsafe { LLVMGlobalSetMetadata(self.raw, kind, node) }
        }
    }
}

impl<'m> Block<'m> {
    pub(crate) fn raw(self) -> LLVMBasicBlockRef {
        // SAFETY: the value is a block.
        unsafe { LLVMValueAsBasicBlock(self.0.raw) }
    }

    /// The block as a branch's operand.
    pub fn value(self) -> Value<'m> {
        self.0
    }

    /// The function that holds it.
    pub fn function(self) -> Function<'m> {
        // SAFETY: it is a block.
        Function(self.0.module.value(unsafe { LLVMGetBasicBlockParent(self.raw()) }))
    }

    /// Its instructions, for a caller that changes none meanwhile.
    fn walk(self) -> impl Iterator<Item = Value<'m>> {
        // SAFETY: the callers below are done with the list before anything can change it.
        let all = unsafe { walk(LLVMGetFirstInstruction(self.raw()), LLVMGetNextInstruction) };
        all.map(move |raw| self.0.module.value(raw))
    }

    /// Its instructions.
    pub fn instructions(self) -> Vec<Value<'m>> {
        self.walk().collect()
    }

    /// Its first instruction.
    pub fn first(self) -> Option<Value<'m>> {
        self.walk().next()
    }

    /// Its phis.
    pub fn phis(self) -> Vec<Value<'m>> {
        self.walk().take_while(|value| value.is(Opcode::LLVMPHI)).collect()
    }

    /// The last instruction of a finished block.
    pub fn terminator(self) -> Value<'m> {
        // SAFETY: it is a block.
        self.0.module.value(unsafe { LLVMGetBasicBlockTerminator(self.raw()) })
    }
}
