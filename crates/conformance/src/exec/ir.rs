//! The few things that the tests do to LLVM IR, as safe functions.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::{iter, ptr, slice};

use anyhow::{Result, ensure};
use clbc::llvm::sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use clbc::llvm::sys::core::*;
use clbc::llvm::sys::prelude::*;
use clbc::llvm::sys::{LLVMAttributeFunctionIndex, LLVMLinkage, LLVMOpcode, LLVMTypeKind};
use clbc::llvm::{Context, Module, c_string, value_name};

use crate::overload::{Param, Pointer};
use crate::types::Scalar;

/// Reads a module's declarations, and each body only when the linker asks for it.
pub fn read_lazily(context: &Context, name: &str, bitcode: &[u8]) -> Result<Module> {
    let (mut raw, label) = (ptr::null_mut(), c_string(name));
    // SAFETY: the module takes over the buffer, which is a copy.
    unsafe {
        let (start, length) = (bitcode.as_ptr().cast(), bitcode.len());
        let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(start, length, label.as_ptr());
        let failed =
            context.guard(|| LLVMGetBitcodeModuleInContext2(context.as_raw(), buffer, &mut raw))?;
        ensure!(failed == 0, "{name} is not bitcode");
        Ok(Module::from_raw(context, raw))
    }
}

/// A function of a borrowed module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Function<'a>(LLVMValueRef, PhantomData<&'a Module>);

/// A call instruction of a borrowed module.
pub struct CallSite<'a>(LLVMValueRef, PhantomData<&'a Module>);

/// A scalar `fdiv float` of a borrowed module.
pub struct Division<'a>(LLVMValueRef, PhantomData<&'a Module>);

/// A module's functions, declarations included.
pub fn functions(module: &Module) -> Vec<Function<'_>> {
    module.functions().map(|raw| Function(raw, PhantomData)).collect()
}

/// A module's function of that name.
pub fn function<'a>(module: &'a Module, name: &str) -> Option<Function<'a>> {
    // SAFETY: the borrow keeps the module alive.
    let raw = unsafe { LLVMGetNamedFunction(module.as_raw(), c_string(name).as_ptr()) };
    (!raw.is_null()).then_some(Function(raw, PhantomData))
}

/// Follows one of LLVM's linked lists.
unsafe fn walk<T>(first: *mut T, next: unsafe extern "C" fn(*mut T) -> *mut T) -> Vec<*mut T> {
    let present = |item: *mut T| (!item.is_null()).then_some(item);
    // SAFETY: the caller keeps the list alive.
    iter::successors(present(first), |&item| present(unsafe { next(item) })).collect()
}

unsafe fn type_text(ty: LLVMTypeRef) -> String {
    // SAFETY: the caller keeps the type alive, and the message is ours to free.
    unsafe {
        let message = LLVMPrintTypeToString(ty);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}

/// Integers count as signed, and a pointer points at `float` until the table says otherwise.
unsafe fn param_of(ty: LLVMTypeRef) -> Option<Param> {
    // SAFETY: the caller keeps the type alive, and each query matches its kind.
    unsafe {
        let scalar = match LLVMGetTypeKind(ty) {
            LLVMTypeKind::LLVMVectorTypeKind => {
                let lane = param_of(LLVMGetElementType(ty))?;
                return Some(Param {
                    ty: lane.ty.scalar.lanes(LLVMGetVectorSize(ty) as usize),
                    ..lane
                });
            }
            LLVMTypeKind::LLVMPointerTypeKind => {
                let pointer = Pointer { space: LLVMGetPointerAddressSpace(ty), read_only: false };
                return Some(Param { ty: Scalar::Float.lanes(1), pointer: Some(pointer) });
            }
            LLVMTypeKind::LLVMHalfTypeKind => Scalar::Half,
            LLVMTypeKind::LLVMFloatTypeKind => Scalar::Float,
            LLVMTypeKind::LLVMDoubleTypeKind => Scalar::Double,
            LLVMTypeKind::LLVMIntegerTypeKind if matches!(LLVMGetIntTypeWidth(ty), 8..=64) => {
                Scalar::integer(LLVMGetIntTypeWidth(ty) as usize / 8, true)
            }
            _ => return None,
        };
        Some(Param { ty: scalar.lanes(1), pointer: None })
    }
}

impl<'a> Function<'a> {
    /// Its symbol.
    pub fn name(self) -> String {
        // SAFETY: the borrow keeps the function alive.
        unsafe { value_name(self.0) }
    }

    /// Gives it another symbol. An intrinsic thereby becomes an ordinary function.
    pub fn rename(self, name: &str) {
        // SAFETY: LLVM copies the name.
        unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) }
    }

    /// Whether it has a body, read yet or not.
    pub fn is_defined(self) -> bool {
        // SAFETY: the borrow keeps the function alive.
        unsafe { LLVMIsDeclaration(self.0) == 0 }
    }

    /// Whether anything refers to it.
    pub fn is_used(self) -> bool {
        // SAFETY: the borrow keeps the function alive.
        unsafe { !LLVMGetFirstUse(self.0).is_null() }
    }

    /// Its linkage.
    pub fn linkage(self) -> LLVMLinkage {
        // SAFETY: the borrow keeps the function alive.
        unsafe { LLVMGetLinkage(self.0) }
    }

    /// Changes its linkage.
    pub fn set_linkage(self, linkage: LLVMLinkage) {
        // SAFETY: the borrow keeps the function alive.
        unsafe { LLVMSetLinkage(self.0, linkage) }
    }

    /// Makes it internal if it comes from a library, as clang does.
    pub fn hide_if_builtin(self) {
        if self.linkage() == LLVMLinkage::LLVMLinkOnceODRLinkage {
            self.set_linkage(LLVMLinkage::LLVMInternalLinkage);
        }
    }

    /// Leaves its processor and features to the back end.
    pub fn forget_processor(self) {
        self.edit_attribute("target-cpu", |_| None);
        self.edit_attribute("target-features", |_| None);
    }

    /// Whether other modules can call it.
    pub fn is_exported(self) -> bool {
        use LLVMLinkage::{LLVMInternalLinkage, LLVMPrivateLinkage};
        self.is_defined() && !matches!(self.linkage(), LLVMInternalLinkage | LLVMPrivateLinkage)
    }

    /// Its type, as LLVM prints it.
    pub fn type_text(self) -> String {
        // SAFETY: the borrow keeps the function alive.
        unsafe { type_text(LLVMGlobalGetValueType(self.0)) }
    }

    /// All that a caller and the callee must agree on: the type, the calling convention and the
    /// attributes that say how a value is passed.
    pub fn convention(self) -> String {
        // SAFETY: the borrow keeps the function alive, and the indices are its own.
        unsafe {
            let mut text = format!("cc{} {}", LLVMGetFunctionCallConv(self.0), self.type_text());
            for index in 0..=LLVMCountParams(self.0) {
                let present = |name: &&str| {
                    let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
                    !LLVMGetEnumAttributeAtIndex(self.0, index, kind).is_null()
                };
                let passing = ["byval", "byref", "sret", "inreg", "signext", "zeroext"];
                text.extend(
                    passing.into_iter().filter(present).map(|name| format!(" {index}:{name}")),
                );
            }
            text
        }
    }

    /// Its parameters as far as their LLVM types tell.
    pub fn params(self) -> Option<Vec<Param>> {
        // SAFETY: the borrow keeps the function alive, and the indices are its own.
        unsafe {
            let param = |index| param_of(LLVMTypeOf(LLVMGetParam(self.0, index)));
            (0..LLVMCountParams(self.0)).map(param).collect()
        }
    }

    /// Rewrites a string attribute, if it has that one; `None` removes it.
    pub fn edit_attribute(self, key: &str, edit: impl FnOnce(&str) -> Option<String>) {
        let (name, length, place) =
            (key.as_ptr().cast(), key.len() as u32, LLVMAttributeFunctionIndex);
        // SAFETY: the borrow keeps the function alive, and LLVM copies the strings.
        unsafe {
            let attribute = LLVMGetStringAttributeAtIndex(self.0, place, name, length);
            if attribute.is_null() {
                return;
            }
            let mut size = 0;
            let old = LLVMGetStringAttributeValue(attribute, &mut size);
            let old =
                if size == 0 { &[] } else { slice::from_raw_parts(old.cast(), size as usize) };
            let new = edit(&String::from_utf8_lossy(old));
            LLVMRemoveStringAttributeAtIndex(self.0, place, name, length);
            if let Some(new) = new {
                let context = LLVMGetTypeContext(LLVMTypeOf(self.0));
                let (value, size) = (new.as_ptr().cast(), new.len() as u32);
                let attribute = LLVMCreateStringAttribute(context, name, length, value, size);
                LLVMAddAttributeAtIndex(self.0, place, attribute);
            }
        }
    }

    /// Drops its promises that narrow arguments come extended, which callers of intrinsics do not keep.
    pub fn expect_no_extension(self) {
        for name in ["signext", "zeroext"] {
            // SAFETY: the borrow keeps the function alive, and the indices are its own.
            unsafe {
                let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
                for index in 1..=LLVMCountParams(self.0) {
                    LLVMRemoveEnumAttributeAtIndex(self.0, index, kind);
                }
            }
        }
    }

    /// Replaces a kernel's calling convention with C's, here and at the calls that it makes.
    pub fn make_callable(self) {
        // PTX's kernel and device conventions, SPIR's function and kernel ones, and AMD's kernel one.
        let foreign = |convention| matches!(convention, 71 | 72 | 75 | 76 | 91);
        // SAFETY: the borrow keeps the function and its calls alive.
        unsafe {
            if foreign(LLVMGetFunctionCallConv(self.0)) {
                LLVMSetFunctionCallConv(self.0, 0);
            }
            for call in
                self.calls().iter().filter(|call| foreign(LLVMGetInstructionCallConv(call.0)))
            {
                LLVMSetInstructionCallConv(call.0, 0);
            }
        }
    }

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
