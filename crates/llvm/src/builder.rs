//! Adds single instructions to a function.
//!
//! LLVM folds constant operands at once, without a look at their types, so the types of such operations are checked
//! here. What else can be wrong with an instruction is left to the verifier.

use std::cell::Cell;
use std::ffi::c_char;

use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMAtomicOrdering, LLVMInlineAsmDialect};

use crate::Opcode::{self, *};
use crate::{Block, Function, Module, Predicate, Type, Value};

const UNNAMED: *const c_char = c"".as_ptr();

/// The weights of the two ways of a [likely branch](Builder::branch_likely).
const LIKELY_WEIGHTS: [i64; 2] = [100, 1];

/// A position in a function. Its methods panic on a value of another module.
pub struct Builder<'m> {
    raw: LLVMBuilderRef,
    module: &'m Module,
    /// The instruction that it inserts before; null at the end of a block.
    next: Cell<LLVMValueRef>,
}

impl<'m> Builder<'m> {
    /// The position at the end of a block.
    pub fn at_end(block: Block<'m>) -> Self {
        let module = block.value().module;
        // SAFETY: the module keeps the context alive for longer than the builder.
        let raw = unsafe { LLVMCreateBuilderInContext(module.context().as_raw()) };
        let builder = Self { raw, module, next: Cell::default() };
        builder.move_to(block);
        builder
    }

    /// The position ahead of an instruction.
    pub fn before(instruction: Value<'m>) -> Self {
        let builder = Self::at_end(instruction.block());
        builder.next.set(instruction.raw);
        // SAFETY: the instruction is in a block.
        unsafe { LLVMPositionBuilderBefore(builder.raw, instruction.raw) };
        builder
    }

    /// The position ahead of all of a function's code.
    pub fn at_entry(function: Function<'m>) -> Self {
        function.entry().first().map_or_else(|| Self::at_end(function.entry()), Self::before)
    }

    /// Moves to the end of a block.
    pub fn move_to(&self, block: Block) {
        self.next.take();
        // SAFETY: the block is of this module.
        unsafe { LLVMPositionBuilderAtEnd(self.raw, self.own_block(block)) }
    }

    /// The module that it adds to.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// The function that it adds to.
    pub fn function(&self) -> Function<'m> {
        // SAFETY: the builder always has a block.
        self.module.block(unsafe { LLVMGetInsertBlock(self.raw) }).function()
    }

    fn own_block(&self, block: Block) -> LLVMBasicBlockRef {
        self.module.own(block.value());
        block.raw()
    }

    /// Runs one `LLVMBuild…` call with a position that still exists, and with operands that are this module's.
    fn emit<const N: usize>(
        &self,
        operands: [Value; N],
        build: impl FnOnce(LLVMBuilderRef, [LLVMValueRef; N]) -> LLVMValueRef,
    ) -> Value<'m> {
        if let Some(next) = self.module.optional(self.next.get()) {
            next.instruction();
        }
        self.module.note_edit();
        self.module.value(build(self.raw, operands.map(|operand| self.module.own(operand))))
    }

    /// A stack variable in the entry block. Simple ones become registers in the next `sroa` pass.
    pub fn variable(&self, ty: Type) -> Value<'m> {
        assert!(ty.is_sized());
        let ty = self.module.own_type(ty);
        // SAFETY: the type has a size, from which LLVM takes the alignment.
        Self::at_entry(self.function())
            .emit([], |at, []| unsafe { LLVMBuildAlloca(at, ty, UNNAMED) })
    }

    /// `load`.
    pub fn load(&self, ty: Type, pointer: Value) -> Value<'m> {
        assert!(ty.is_sized());
        let ty = self.module.own_type(ty);
        // SAFETY: the type has a size, from which LLVM takes the alignment.
        self.emit([pointer], |at, [pointer]| unsafe { LLVMBuildLoad2(at, ty, pointer, UNNAMED) })
    }

    /// `store`.
    pub fn store(&self, value: Value, pointer: Value) -> Value<'m> {
        assert!(value.ty().is_sized());
        // SAFETY: the value has a size, from which LLVM takes the alignment.
        self.emit([value, pointer], |at, [value, to]| unsafe { LLVMBuildStore(at, value, to) })
    }

    /// A call of `llvm.memcpy` that assumes no alignment.
    pub fn copy_memory(&self, to: Value, from: Value, bytes: usize) {
        assert!(to.ty().is_pointer() && from.ty().is_pointer());
        let operands = [to, from, self.module.size(bytes)];
        // SAFETY: the intrinsic is overloaded on two pointers and an integer.
        self.emit(operands, |at, [to, from, bytes]| unsafe {
            LLVMBuildMemCpy(at, to, 1, from, 1, bytes)
        });
    }

    /// `getelementptr`.
    pub fn index(&self, ty: Type, pointer: Value, indices: &[Value]) -> Value<'m> {
        assert!(ty.is_sized() && pointer.ty().element().is_pointer());
        assert!(indices.iter().all(|index| index.ty().element().int_bits().is_some()));
        let (ty, mut indices) = (self.module.own_type(ty), self.module.own_all(indices));
        let (list, count) = (indices.as_mut_ptr(), indices.len() as u32);
        // SAFETY: the base is a pointer, and the indices are integers of this module.
        self.emit([pointer], |at, [base]| unsafe {
            LLVMBuildGEP2(at, ty, base, list, count, UNNAMED)
        })
    }

    /// An arithmetic or bitwise operation.
    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value<'m> {
        assert!(left.ty() == right.ty() && is_binary_on(opcode, left.ty().element()));
        // SAFETY: the operation takes two operands of this type.
        self.emit([left, right], |at, [a, b]| unsafe { LLVMBuildBinOp(at, opcode, a, b, UNNAMED) })
    }

    /// `add nuw` of a constant.
    pub(crate) fn increase(&self, value: Value, step: usize) -> Value<'m> {
        let operands = [value, value.ty().constant(step as i64)];
        // SAFETY: both are integers of one type.
        self.emit(operands, |at, [a, b]| unsafe { LLVMBuildNUWAdd(at, a, b, UNNAMED) })
    }

    /// `freeze`.
    pub fn freeze(&self, value: Value) -> Value<'m> {
        // SAFETY: this is never folded.
        self.emit([value], |at, [value]| unsafe { LLVMBuildFreeze(at, value, UNNAMED) })
    }

    /// A conversion, or the value itself if it has the type.
    pub fn cast(&self, opcode: Opcode, value: Value, ty: Type) -> Value<'m> {
        let from = value.ty();
        let fits = match opcode {
            LLVMBitCast => self.module.bits_of(from) == self.module.bits_of(ty),
            _ => from.length() == ty.length() && converts(opcode, from.element(), ty.element()),
        };
        assert!(from == ty || fits, "{opcode:?} cannot make {ty} of {from}");
        let ty = self.module.own_type(ty);
        // SAFETY: the opcode is a conversion between these types, or is not looked at.
        self.emit([value], |at, [value]| unsafe { LLVMBuildCast(at, opcode, value, ty, UNNAMED) })
    }

    /// `icmp`.
    pub fn compare(&self, predicate: Predicate, left: Value, right: Value) -> Value<'m> {
        let element = left.ty().element();
        assert!(left.ty() == right.ty() && (element.int_bits().is_some() || element.is_pointer()));
        // SAFETY: both are integers or pointers of one type.
        self.emit([left, right], |at, [a, b]| unsafe {
            LLVMBuildICmp(at, predicate, a, b, UNNAMED)
        })
    }

    /// `select`.
    pub fn select(&self, condition: Value, then: Value, otherwise: Value) -> Value<'m> {
        assert!(then.ty() == otherwise.ty() && condition.ty().element().int_bits() == Some(1));
        assert!(!condition.ty().is_vector() || condition.ty().length() == then.ty().length());
        let operands = [condition, then, otherwise];
        // SAFETY: the types agree.
        self.emit(operands, |at, [test, a, b]| unsafe { LLVMBuildSelect(at, test, a, b, UNNAMED) })
    }

    /// `extractelement`.
    pub fn extract_at(&self, vector: Value, index: Value) -> Value<'m> {
        assert!(vector.ty().is_vector());
        // SAFETY: it is a vector, and an index out of range gives poison.
        self.emit([vector, index], |at, [vector, index]| unsafe {
            LLVMBuildExtractElement(at, vector, index, UNNAMED)
        })
    }

    /// `insertelement`.
    pub fn insert(&self, vector: Value, element: Value, index: usize) -> Value<'m> {
        assert!(vector.ty().is_vector() && vector.ty().element() == element.ty());
        let operands = [vector, element, self.module.size(index)];
        // SAFETY: it is a vector of such elements, and an index out of range gives poison.
        self.emit(operands, |at, [all, one, index]| unsafe {
            LLVMBuildInsertElement(at, all, one, index, UNNAMED)
        })
    }

    /// `shufflevector`.
    pub fn shuffle(
        &self,
        left: Value,
        right: Value,
        sources: impl IntoIterator<Item = usize>,
    ) -> Value<'m> {
        assert!(left.ty().is_vector() && left.ty() == right.ty());
        let (word, limit) = (self.module.int(32), 2 * left.ty().length());
        let sources = sources.into_iter().inspect(|&source| assert!(source < limit));
        let mask: Vec<_> = sources.map(|source| word.constant(source as i64)).collect();
        let operands = [left, right, Value::vector(&mask)];
        // SAFETY: both are vectors of one type, and the mask is a constant in range.
        self.emit(operands, |at, [a, b, mask]| unsafe {
            LLVMBuildShuffleVector(at, a, b, mask, UNNAMED)
        })
    }

    /// A value's scalars, in the order of [`Type::scalars`].
    pub fn take_apart(&self, value: Value<'m>) -> Vec<Value<'m>> {
        let ty = value.ty();
        if ty.is_aggregate() {
            let member = |index| {
                // SAFETY: the aggregate has a member at each of the indices below.
                self.emit([value], |at, [whole]| unsafe {
                    LLVMBuildExtractValue(at, whole, index, UNNAMED)
                })
            };
            (0..ty.members().len() as u32)
                .flat_map(|index| self.take_apart(member(index)))
                .collect()
        } else if ty.is_vector() {
            (0..ty.length()).map(|index| self.extract(value, index)).collect()
        } else {
            vec![value; ty.scalars().len()]
        }
    }

    /// The inverse of [`take_apart`](Self::take_apart).
    pub fn put_together(&self, ty: Type<'m>, mut scalars: &[Value<'m>]) -> Value<'m> {
        if !ty.is_aggregate() {
            return if ty.is_vector() { self.collect(scalars) } else { scalars[0] };
        }
        (0..).zip(ty.members()).fold(ty.poison(), |whole, (index, member)| {
            let own;
            (own, scalars) = scalars.split_at(member.scalars().len());
            let part = self.put_together(member, own);
            assert!(part.ty() == member);
            // SAFETY: the aggregate has a member of that type at this index.
            self.emit([whole, part], |at, [whole, part]| unsafe {
                LLVMBuildInsertValue(at, whole, part, index, UNNAMED)
            })
        })
    }

    /// A call of the function of type `ty` at an address.
    pub fn call_address(&self, ty: Type, address: Value, arguments: &[Value]) -> Value<'m> {
        let (ty, mut arguments) = (self.module.function_type(ty), self.module.own_all(arguments));
        let (list, count) = (arguments.as_mut_ptr(), arguments.len() as u32);
        // SAFETY: it is a function's type, and the arguments are this module's.
        self.emit([address], |at, [callee]| unsafe {
            LLVMBuildCall2(at, ty, callee, list, count, UNNAMED)
        })
    }

    /// The same integer, of which LLVM then knows nothing. It must fit a register, and costs no instruction.
    pub fn conceal(&self, integer: Value) -> Value<'m> {
        assert!(integer.ty().int_bits().is_some(), "the value is not an integer");
        let (ty, in_place) = (integer.ty().function(&[integer.ty()]), "=r,0");
        // SAFETY: it is a function's type that suits the constraints, which LLVM copies.
        let nothing = self.module.value(unsafe {
            let (ty, dialect) =
                (self.module.function_type(ty), LLVMInlineAsmDialect::LLVMInlineAsmDialectATT);
            LLVMGetInlineAsm(
                ty,
                c"".as_ptr(),
                0,
                in_place.as_ptr().cast(),
                in_place.len(),
                0,
                0,
                dialect,
                0,
            )
        });
        let call = self.call_address(ty, nothing, &[integer]);
        for name in ["memory", "nounwind", "willreturn"] {
            // SAFETY: it is a call, and the attribute is of its context.
            unsafe {
                LLVMAddCallSiteAttribute(call.raw, Function::ITSELF, self.module.attribute(name, 0))
            };
        }
        call
    }

    /// A copy of an instruction with other operands of the same types.
    pub fn copy(&self, instruction: Value, operands: &[Value]) -> Value<'m> {
        instruction.instruction();
        // SAFETY: it is an instruction that has its operands, and the block takes over the copy.
        let copy = self.emit([instruction], |at, [original]| unsafe {
            let copy = LLVMInstructionClone(original);
            LLVMInsertIntoBuilder(at, copy);
            copy
        });
        operands.iter().enumerate().for_each(|(index, &operand)| copy.set_operand(index, operand));
        copy
    }

    /// The operation of `model` on operands that may have another length, giving a `ty`. It promises nothing about
    /// overflow. `None` if the operation does not work element by element.
    pub fn repeat(&self, model: Value, operands: &[Value], ty: Type) -> Option<Value<'m>> {
        let opcode = model.operation()?;
        let are_floats = || {
            operands.iter().all(|one| {
                one.ty() == operands[0].ty() && one.ty().element().float_bits().is_some()
            })
        };
        let result = match opcode {
            _ if is_binary_on(opcode, ty.element()) => {
                self.binary(opcode, operands[0], operands[1])
            }
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMFPToUI | LLVMFPToSI | LLVMUIToFP | LLVMSIToFP
            | LLVMFPTrunc | LLVMFPExt | LLVMPtrToInt | LLVMIntToPtr | LLVMAddrSpaceCast => {
                self.cast(opcode, operands[0], ty)
            }
            LLVMFNeg if are_floats() => {
                // SAFETY: the operand is of a floating-point type.
                self.emit([operands[0]], |at, [value]| unsafe { LLVMBuildFNeg(at, value, UNNAMED) })
            }
            LLVMFreeze => self.freeze(operands[0]),
            LLVMICmp => self.compare(model.predicate(), operands[0], operands[1]),
            LLVMFCmp if are_floats() => {
                // SAFETY: the model is such a comparison, and the operands are of one floating-point type.
                self.emit([operands[0], operands[1]], |at, [a, b]| unsafe {
                    LLVMBuildFCmp(at, LLVMGetFCmpPredicate(model.raw), a, b, UNNAMED)
                })
            }
            LLVMSelect => self.select(operands[0], operands[1], operands[2]),
            LLVMGetElementPtr => self.index(model.indexed_type(), operands[0], &operands[1..]),
            _ => return None,
        };
        Some(result.with_math_flags_of(model))
    }

    /// An unconditional branch.
    pub fn jump(&self, target: Block) {
        // SAFETY: the target is this module's.
        self.emit([], |at, []| unsafe { LLVMBuildBr(at, self.own_block(target)) });
    }

    /// A two-way branch.
    pub fn branch(&self, condition: Value, then: Block, otherwise: Block) -> Value<'m> {
        let [then, otherwise] = [self.own_block(then), self.own_block(otherwise)];
        // SAFETY: the targets are this module's.
        self.emit([condition], |at, [test]| unsafe { LLVMBuildCondBr(at, test, then, otherwise) })
    }

    /// A branch that nearly always goes to `then`.
    pub fn branch_likely(&self, condition: Value, then: Block, otherwise: Block) {
        let (module, key) = (self.module, "branch_weights");
        let branch = self.branch(condition, then, otherwise);
        let [often, rarely] = LIKELY_WEIGHTS.map(|weight| module.int(32).constant(weight).raw);
        // SAFETY: all three fields are of the context, and the node is attached to an instruction.
        unsafe {
            let key =
                LLVMMDStringInContext2(module.context().as_raw(), key.as_ptr().cast(), key.len());
            let weights =
                module.node(&mut [key, LLVMValueAsMetadata(often), LLVMValueAsMetadata(rarely)]);
            LLVMSetMetadata(branch.raw, module.metadata_kind("prof"), weights.raw);
        }
    }

    /// `ret` with a result.
    pub fn give(&self, result: Value) {
        // SAFETY: this takes any value.
        self.emit([result], |at, [result]| unsafe { LLVMBuildRet(at, result) });
    }

    /// `ret void`.
    pub fn finish(&self) {
        // SAFETY: this needs only a position.
        self.emit([], |at, []| unsafe { LLVMBuildRetVoid(at) });
    }

    /// `unreachable`.
    pub fn unreachable(&self) {
        // SAFETY: this needs only a position.
        self.emit([], |at, []| unsafe { LLVMBuildUnreachable(at) });
    }

    /// Keeps LLVM from moving any access across this point. It costs no instruction.
    pub fn compiler_fence(&self) {
        let ordering = LLVMAtomicOrdering::LLVMAtomicOrderingSequentiallyConsistent;
        // SAFETY: this needs only a position.
        self.emit([], |at, []| unsafe { LLVMBuildFence(at, ordering, 1, UNNAMED) });
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        // SAFETY: `self` owns the builder.
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

/// Whether the opcode takes two operands of this scalar type.
fn is_binary_on(opcode: Opcode, scalar: Type) -> bool {
    match opcode {
        LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem => scalar.float_bits().is_some(),
        LLVMAdd | LLVMSub | LLVMMul | LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem | LLVMShl
        | LLVMLShr | LLVMAShr | LLVMAnd | LLVMOr | LLVMXor => scalar.int_bits().is_some(),
        _ => false,
    }
}

/// Whether the opcode converts between these scalar types.
fn converts(opcode: Opcode, from: Type, to: Type) -> bool {
    let widens = |from: Option<u32>, to: Option<u32>| from.is_some() && from < to;
    match opcode {
        LLVMZExt | LLVMSExt => widens(from.int_bits(), to.int_bits()),
        LLVMFPExt => widens(from.float_bits(), to.float_bits()),
        LLVMSIToFP | LLVMUIToFP => from.int_bits().is_some() && to.float_bits().is_some(),
        LLVMIntToPtr => from.int_bits().is_some() && to.is_pointer(),
        LLVMAddrSpaceCast => from.is_pointer() && to.is_pointer(),
        LLVMTrunc => converts(LLVMZExt, to, from),
        LLVMFPTrunc => converts(LLVMFPExt, to, from),
        LLVMFPToSI | LLVMFPToUI => converts(LLVMSIToFP, to, from),
        LLVMPtrToInt => converts(LLVMIntToPtr, to, from),
        _ => false,
    }
}
