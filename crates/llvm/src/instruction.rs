//! What is particular to instructions.

use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMInstructionGetDebugLoc;
use llvm_sys::prelude::*;
use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMFastMathAllowReciprocal, LLVMFastMathApproxFunc,
};

use crate::Opcode::{self, *};
use crate::attribute::{attribute_kind, number_of};
use crate::text::lossy;
use crate::{Block, Function, Location, Predicate, Type, Value};

impl<'m> Value<'m> {
    /// The opcode, if this is an instruction.
    pub fn opcode(self) -> Option<Opcode> {
        // SAFETY: it is an instruction.
        self.is_a(LLVMIsAInstruction).then(|| unsafe { LLVMGetInstructionOpcode(self.raw) })
    }

    /// Whether it is an instruction with this opcode.
    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// The pointer of an instruction that has not been erased.
    #[track_caller]
    pub(crate) fn instruction(self) -> LLVMValueRef {
        // SAFETY: it is an instruction.
        let block = unsafe { LLVMGetInstructionParent(self.expect(LLVMIsAInstruction)) };
        assert!(!block.is_null(), "the instruction was erased");
        self.raw
    }

    /// The pointer, for a call that casts it to one of these instructions unchecked.
    #[track_caller]
    pub(crate) fn expect_opcode(self, opcodes: &[Opcode]) -> LLVMValueRef {
        let opcode = self.opcode();
        assert!(
            opcode.is_some_and(|it| opcodes.contains(&it)),
            "{opcode:?} is none of {opcodes:?}"
        );
        self.instruction()
    }

    /// An instruction's block.
    pub fn block(self) -> Block<'m> {
        // SAFETY: the instruction is in a block.
        self.module.block(unsafe { LLVMGetInstructionParent(self.instruction()) })
    }

    /// The instruction after one that is not the last of its block.
    pub fn next(self) -> Self {
        // SAFETY: the instruction is in a block.
        self.module.value(unsafe { LLVMGetNextInstruction(self.instruction()) })
    }

    /// Changes an instruction's operand for another of the same type.
    pub fn set_operand(self, index: usize, value: Value) {
        assert!(self.operand(index).ty() == value.ty(), "the operand has another type");
        self.module.note_edit();
        // SAFETY: the operand exists, and an instruction, unlike a constant, may change.
        unsafe { LLVMSetOperand(self.instruction(), index as u32, self.module.own(value)) }
    }

    /// Takes an instruction out of its function. It is freed only when no handle of the module is left.
    pub fn erase(self) {
        let raw = self.instruction();
        // SAFETY: the instruction is in a block, and the indices are in range. Nothing is freed.
        unsafe {
            LLVMInstructionRemoveFromParent(raw);
            for index in 0..LLVMGetNumOperands(raw) {
                LLVMSetOperand(raw, index as u32, std::ptr::null_mut());
            }
        }
        self.module.free_later(raw);
    }

    /// Where it came from, if it is an instruction and the module has line tables.
    pub fn location(self) -> Option<Location> {
        self.opcode()?;
        let (raw, mut length) = (self.raw, 0);
        // SAFETY: it is an instruction, and its location is read only if it has one.
        unsafe {
            (!LLVMInstructionGetDebugLoc(raw).is_null()).then(|| Location {
                file: lossy(LLVMGetDebugLocFilename(raw, &mut length), length as usize),
                line: LLVMGetDebugLocLine(raw),
                column: LLVMGetDebugLocColumn(raw),
            })
        }
    }

    /// What it calls, if it is a call.
    pub fn called(self) -> Option<Self> {
        // SAFETY: it is a call.
        self.is(LLVMCall).then(|| self.module.value(unsafe { LLVMGetCalledValue(self.raw) }))
    }

    /// The function called, if this is a direct call.
    pub fn callee(self) -> Option<Function<'m>> {
        self.called()?.as_function()
    }

    /// Makes a call go to another address.
    pub fn set_called(self, address: Value) {
        self.expect_opcode(&[LLVMCall]);
        self.set_operand(self.operands().len() - 1, address);
    }

    /// The type of the function that a call expects.
    pub fn called_type(self) -> Type<'m> {
        // SAFETY: it is a call.
        self.module.ty(unsafe { LLVMGetCalledFunctionType(self.expect_opcode(&[LLVMCall])) })
    }

    /// A call's arguments.
    pub fn arguments(self) -> Vec<Self> {
        let mut operands = self.operands();
        // SAFETY: it is a call.
        operands
            .truncate(unsafe { LLVMGetNumArgOperands(self.expect_opcode(&[LLVMCall])) } as usize);
        operands
    }

    /// The name without `llvm.`, if this is a call of an intrinsic.
    pub fn intrinsic(self) -> Option<String> {
        Some(self.callee()?.name().strip_prefix("llvm.")?.into())
    }

    /// The calling convention of a function or a call.
    pub fn convention(self) -> u32 {
        match self.as_function() {
            // SAFETY: it is a function.
            Some(_) => unsafe { LLVMGetFunctionCallConv(self.raw) },
            // SAFETY: it is a call.
            None => unsafe { LLVMGetInstructionCallConv(self.expect_opcode(&[LLVMCall])) },
        }
    }

    /// Sets the [`convention`](Self::convention).
    pub fn set_convention(self, convention: u32) {
        match self.as_function() {
            // SAFETY: it is a function.
            Some(_) => unsafe { LLVMSetFunctionCallConv(self.raw, convention) },
            // SAFETY: it is a call.
            None => unsafe {
                LLVMSetInstructionCallConv(self.expect_opcode(&[LLVMCall]), convention)
            },
        }
    }

    /// The alignment that a call states for a pointer argument.
    pub fn argument_alignment(self, argument: u32) -> Option<u64> {
        let call = self.expect_opcode(&[LLVMCall]);
        // SAFETY: it is a call, and an index out of range has no attributes.
        number_of(unsafe {
            LLVMGetCallSiteEnumAttribute(call, argument + 1, attribute_kind("align"))
        })
    }

    /// Sets the [`argument_alignment`](Self::argument_alignment).
    pub fn align_argument(self, argument: u32, bytes: usize) {
        let attribute = self.module.attribute("align", bytes as u64);
        // SAFETY: it is a call, and the attribute is of its context.
        unsafe {
            LLVMAddCallSiteAttribute(self.expect_opcode(&[LLVMCall]), argument + 1, attribute)
        }
    }

    /// A phi's blocks and values.
    pub fn incoming(self) -> Vec<(Block<'m>, Self)> {
        let phi = self.expect_opcode(&[LLVMPHI]);
        // SAFETY: a phi has a block for each operand.
        let block = |index| self.module.block(unsafe { LLVMGetIncomingBlock(phi, index) });
        self.operands().into_iter().zip(0..).map(|(value, index)| (block(index), value)).collect()
    }

    /// What a phi becomes on arrival from `block`.
    pub fn incoming_from(self, block: Block) -> Self {
        let edge = self.incoming().into_iter().find(|(from, _)| *from == block);
        edge.map_or_else(|| self.ty().poison(), |(_, value)| value)
    }

    /// A terminator's targets.
    pub fn successors(self) -> Vec<Block<'m>> {
        let raw = self.expect(LLVMIsATerminatorInst);
        // SAFETY: it is a terminator, and the indices are in range.
        unsafe {
            (0..LLVMGetNumSuccessors(raw))
                .map(|index| self.module.block(LLVMGetSuccessor(raw, index)))
                .collect()
        }
    }

    /// The condition, if this is a two-way branch.
    pub fn condition(self) -> Option<Self> {
        // SAFETY: it is a branch.
        (self.is(LLVMBr) && unsafe { LLVMIsConditional(self.raw) } != 0).then(|| self.operand(0))
    }

    /// An integer comparison's predicate.
    pub fn predicate(self) -> Predicate {
        // SAFETY: it is an integer comparison.
        unsafe { LLVMGetICmpPredicate(self.expect_opcode(&[LLVMICmp])) }
    }

    /// Whether an `or` is known to be an addition.
    pub fn is_disjoint(self) -> bool {
        // SAFETY: it is an `or`.
        unsafe { LLVMGetIsDisjoint(self.expect_opcode(&[LLVMOr])) != 0 }
    }

    /// Whether an arithmetic instruction is known not to overflow.
    pub fn cannot_wrap(self, unsigned: bool) -> bool {
        let raw = self.expect_opcode(&[LLVMAdd, LLVMSub, LLVMMul, LLVMShl, LLVMTrunc]);
        // SAFETY: these instructions have both flags.
        unsafe { (if unsigned { LLVMGetNUW(raw) } else { LLVMGetNSW(raw) }) != 0 }
    }

    /// Whether the operand of a `zext` is known not to be negative.
    pub fn is_non_negative(self) -> bool {
        // SAFETY: it is a `zext`.
        unsafe { LLVMGetNNeg(self.expect_opcode(&[LLVMZExt])) != 0 }
    }

    /// Whether a load or store is neither volatile nor atomic.
    pub fn is_plain_access(self) -> bool {
        let raw = self.expect_opcode(&[LLVMLoad, LLVMStore]);
        // SAFETY: it is a load or a store.
        let (volatile, ordering) = unsafe { (LLVMGetVolatile(raw), LLVMGetOrdering(raw)) };
        volatile == 0 && ordering == LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
    }

    /// Makes a load or store not volatile.
    pub fn clear_volatile(self) {
        // SAFETY: it is a load or a store.
        unsafe { LLVMSetVolatile(self.expect_opcode(&[LLVMLoad, LLVMStore]), 0) }
    }

    /// Whether it is an `atomicrmw` or `cmpxchg` that was [declared unshared](Self::set_unshared).
    pub fn is_unshared(self) -> bool {
        let is_update = self.is(LLVMAtomicRMW) || self.is(LLVMAtomicCmpXchg);
        // SAFETY: both instructions have a scope.
        is_update && unsafe { LLVMIsAtomicSingleThread(self.raw) } != 0
    }

    /// Declares that no other thread touches the memory of an `atomicrmw` or `cmpxchg`.
    pub fn set_unshared(self) {
        // SAFETY: both instructions have a scope.
        unsafe {
            LLVMSetAtomicSingleThread(self.expect_opcode(&[LLVMAtomicRMW, LLVMAtomicCmpXchg]), 1)
        }
    }

    /// Whether an `atomicrmw` is an exchange.
    pub fn is_exchange(self) -> bool {
        // SAFETY: it is an `atomicrmw`.
        let operation = unsafe { LLVMGetAtomicRMWBinOp(self.expect_opcode(&[LLVMAtomicRMW])) };
        operation == LLVMAtomicRMWBinOp::LLVMAtomicRMWBinOpXchg
    }

    /// What an `alloca` allocates.
    pub fn allocated_type(self) -> Type<'m> {
        // SAFETY: it is an `alloca`.
        self.module.ty(unsafe { LLVMGetAllocatedType(self.expect_opcode(&[LLVMAlloca])) })
    }

    /// The type that a `getelementptr`, constant or not, indexes.
    pub fn indexed_type(self) -> Type<'m> {
        assert_eq!(self.operation(), Some(LLVMGetElementPtr));
        // SAFETY: it is a `getelementptr`.
        self.module.ty(unsafe { LLVMGetGEPSourceElementType(self.raw) })
    }

    /// The path of an `extractvalue`.
    pub fn member_path(self) -> Vec<u32> {
        let raw = self.expect_opcode(&[LLVMExtractValue]);
        // SAFETY: it holds that many indices, and at least one.
        unsafe { std::slice::from_raw_parts(LLVMGetIndices(raw), LLVMGetNumIndices(raw) as usize) }
            .to_vec()
    }

    /// The source of each element of a `shufflevector`, where it has one.
    pub fn shuffle_mask(self) -> Vec<Option<usize>> {
        let raw = self.expect_opcode(&[LLVMShuffleVector]);
        // SAFETY: it is a `shufflevector`, and the indices are in range.
        unsafe {
            (0..LLVMGetNumMaskElements(raw))
                .map(|index| LLVMGetMaskValue(raw, index).try_into().ok())
                .collect()
        }
    }

    fn math_flags(self) -> Option<u32> {
        self.opcode()?;
        // SAFETY: the flags are read only from an instruction that can have them.
        unsafe {
            (LLVMCanValueUseFastMathFlags(self.raw) != 0).then(|| LLVMGetFastMathFlags(self.raw))
        }
    }

    /// Gives this value the fast-math flags of `model`, if both can have them.
    pub fn with_math_flags_of(self, model: Value) -> Self {
        if let Some(flags) = self.math_flags().and(model.math_flags()) {
            // SAFETY: it is an instruction that can have them.
            unsafe { LLVMSetFastMathFlags(self.raw, flags) };
        }
        self
    }

    /// Whether an instruction's metadata or flags let the back end skip correct rounding.
    pub fn may_be_inexact(self) -> bool {
        let lax = LLVMFastMathAllowReciprocal | LLVMFastMathApproxFunc;
        // SAFETY: it is an instruction.
        let accuracy =
            unsafe { LLVMGetMetadata(self.instruction(), self.module.metadata_kind("fpmath")) };
        !accuracy.is_null() || self.math_flags().is_some_and(|flags| flags & lax != 0)
    }
}
