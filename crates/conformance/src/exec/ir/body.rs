//! Reads and rewrites the instructions of a function.

use std::marker::PhantomData;
use std::slice;

use clbc::llvm::sys::core::*;
use clbc::llvm::sys::prelude::*;
use clbc::llvm::sys::{LLVMOpcode, LLVMTypeKind};
use clbc::llvm::{Module, c_string, value_name};

use super::{Function, param_of, walk};
use crate::types::Scalar;

/// A call instruction of a borrowed module.
pub struct CallSite<'a>(pub(super) LLVMValueRef, PhantomData<&'a Module>);

/// A scalar `fdiv float` of a borrowed module.
pub struct Division<'a>(LLVMValueRef, PhantomData<&'a Module>);

impl<'a> Function<'a> {
    fn instructions(self) -> Vec<LLVMValueRef> {
        // SAFETY: the borrow keeps the function alive.
        unsafe {
            let blocks = walk(LLVMGetFirstBasicBlock(self.0), LLVMGetNextBasicBlock);
            let of = |block| walk(LLVMGetFirstInstruction(block), LLVMGetNextInstruction);
            blocks.into_iter().flat_map(of).collect()
        }
    }

    /// Its calls.
    pub fn calls(self) -> Vec<CallSite<'a>> {
        // SAFETY: the borrow keeps the instructions alive.
        let is_call = |raw: &LLVMValueRef| unsafe { !LLVMIsACallInst(*raw).is_null() };
        self.instructions()
            .into_iter()
            .filter(is_call)
            .map(|raw| CallSite(raw, PhantomData))
            .collect()
    }

    /// Its divisions of one float by another.
    pub fn float_divisions(self) -> Vec<Division<'a>> {
        // SAFETY: the borrow keeps the instructions alive.
        let divides = |&raw: &LLVMValueRef| unsafe {
            LLVMGetInstructionOpcode(raw) == LLVMOpcode::LLVMFDiv
                && LLVMGetTypeKind(LLVMTypeOf(raw)) == LLVMTypeKind::LLVMFloatTypeKind
        };
        self.instructions()
            .into_iter()
            .filter(divides)
            .map(|raw| Division(raw, PhantomData))
            .collect()
    }

    /// Itself, and all that it calls directly or not.
    pub fn reach(self) -> Vec<Self> {
        let (mut reached, mut next) = (vec![self], 0);
        while let Some(function) = reached.get(next) {
            for call in function.calls() {
                // SAFETY: the borrow keeps the call alive.
                let callee =
                    Self(unsafe { LLVMIsAFunction(LLVMGetCalledValue(call.0)) }, PhantomData);
                if !callee.0.is_null() && !reached.contains(&callee) {
                    reached.push(callee);
                }
            }
            next += 1;
        }
        reached
    }

    /// The names of the variables that it loads.
    pub fn loaded_globals(self) -> Vec<String> {
        // SAFETY: the borrow keeps the instruction alive, and a load has one operand.
        let loaded = |raw| unsafe {
            let is_load = !LLVMIsALoadInst(raw).is_null();
            let is_global = is_load && !LLVMIsAGlobalVariable(LLVMGetOperand(raw, 0)).is_null();
            is_global.then(|| value_name(LLVMGetOperand(raw, 0)))
        };
        self.instructions().into_iter().filter_map(loaded).collect()
    }

    /// The numbers that it compares values with. An integer counts as the bits of a float of its
    /// size and, if it has 32, also as the high half of a double.
    pub fn compared_constants(self) -> Vec<f64> {
        // SAFETY: the borrow keeps the instruction alive, and each query matches its kind.
        let constants = |instruction| unsafe {
            if LLVMIsACmpInst(instruction).is_null() {
                return vec![];
            }
            let mut operand = LLVMGetOperand(instruction, 1);
            if !LLVMIsAConstantDataVector(operand).is_null() {
                operand = LLVMGetAggregateElement(operand, 0);
            }
            if !LLVMIsAConstantFP(operand).is_null() {
                return vec![LLVMConstRealGetDouble(operand, &mut 0)];
            } else if LLVMIsAConstantInt(operand).is_null() {
                return vec![];
            }
            let bits = || LLVMConstIntGetZExtValue(operand);
            match param_of(LLVMTypeOf(operand)).map(|param| param.ty.scalar) {
                Some(Scalar::Int) => {
                    vec![f32::from_bits(bits() as u32).into(), f64::from_bits(bits() << 32)]
                }
                Some(Scalar::Long) => vec![f64::from_bits(bits())],
                _ => vec![],
            }
        };
        self.instructions().into_iter().flat_map(constants).collect()
    }
}

impl CallSite<'_> {
    /// The text of the inline assembly that it runs, if it is not a function's call.
    pub fn assembly(&self) -> Option<String> {
        // SAFETY: the borrow keeps the call alive, and LLVM gives the text's length.
        unsafe {
            let (callee, mut length) = (LLVMGetCalledValue(self.0), 0);
            if LLVMIsAInlineAsm(callee).is_null() {
                return None;
            }
            let text = LLVMGetInlineAsmAsmString(callee, &mut length);
            Some(String::from_utf8_lossy(slice::from_raw_parts(text.cast(), length)).into_owned())
        }
    }

    /// Calls the function of that name instead, declaring it if need be.
    pub fn redirect(self, module: &Module, name: &str) {
        // SAFETY: the borrow keeps the call alive, and the callee is a call's last operand.
        unsafe {
            let callee = declare(module, name, LLVMGetCalledFunctionType(self.0));
            LLVMSetOperand(self.0, LLVMGetNumOperands(self.0) as u32 - 1, callee);
        }
    }

    /// Removes the call, with its first argument standing in for any result.
    pub fn bypass(self) {
        // SAFETY: this handle is consumed, and nothing uses the call once it is replaced.
        unsafe {
            if !LLVMGetFirstUse(self.0).is_null() {
                LLVMReplaceAllUsesWith(self.0, LLVMGetOperand(self.0, 0));
            }
            LLVMInstructionEraseFromParent(self.0);
        }
    }
}

/// The module's function of that name, declared with this type if it is new.
unsafe fn declare(module: &Module, name: &str, ty: LLVMTypeRef) -> LLVMValueRef {
    let name = c_string(name);
    // SAFETY: the caller gives a function type of the module's context.
    unsafe {
        let known = LLVMGetNamedFunction(module.as_raw(), name.as_ptr());
        if known.is_null() { LLVMAddFunction(module.as_raw(), name.as_ptr(), ty) } else { known }
    }
}

impl Division<'_> {
    /// Whether its metadata or flags let the back end skip correct rounding.
    pub fn may_be_inexact(&self) -> bool {
        use clbc::llvm::sys::{LLVMFastMathAllowReciprocal, LLVMFastMathApproxFunc};
        // SAFETY: the borrow keeps the instruction alive.
        unsafe {
            let context = LLVMGetTypeContext(LLVMTypeOf(self.0));
            let accuracy = LLVMGetMDKindIDInContext(context, c"fpmath".as_ptr(), 6);
            !LLVMGetMetadata(self.0, accuracy).is_null()
                || LLVMGetFastMathFlags(self.0)
                    & (LLVMFastMathAllowReciprocal | LLVMFastMathApproxFunc)
                    != 0
        }
    }

    /// Calls the function of that name instead.
    pub fn replace_with_call(self, module: &Module, name: &str) {
        // SAFETY: this handle is consumed, and nothing uses the division once it is replaced.
        unsafe {
            let float = LLVMTypeOf(self.0);
            let ty = LLVMFunctionType(float, [float; 2].as_mut_ptr(), 2, 0);
            let mut args = [0, 1].map(|index| LLVMGetOperand(self.0, index));
            let builder = LLVMCreateBuilderInContext(module.context().as_raw());
            LLVMPositionBuilderBefore(builder, self.0);
            let callee = declare(module, name, ty);
            let call = LLVMBuildCall2(builder, ty, callee, args.as_mut_ptr(), 2, c"".as_ptr());
            LLVMDisposeBuilder(builder);
            LLVMReplaceAllUsesWith(self.0, call);
            LLVMInstructionEraseFromParent(self.0);
        }
    }
}
