//! The few things that the tests do to LLVM IR, as safe functions.

mod body;

use std::ffi::CStr;
use std::marker::PhantomData;
use std::{iter, ptr, slice};

use anyhow::{Context as _, Result, ensure};
use clbc::llvm::sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use clbc::llvm::sys::core::*;
use clbc::llvm::sys::prelude::*;
use clbc::llvm::sys::{LLVMAttributeFunctionIndex, LLVMLinkage, LLVMTypeKind};
use clbc::llvm::{Context, Module, c_string, value_name};

use crate::overload::{Param, Pointer};
use crate::types::Scalar;

pub use body::{CallSite, Division};

/// Reads a module's declarations, and each body only when the linker asks for it.
pub fn read_lazily(context: &Context, name: &str, bitcode: &[u8]) -> Result<Module> {
    let (mut raw, label) = (ptr::null_mut(), c_string(name));
    // SAFETY: the module takes over the buffer, which is a copy.
    unsafe {
        let (start, length) = (bitcode.as_ptr().cast(), bitcode.len());
        let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(start, length, label.as_ptr());
        let failed = context
            .guard(|| LLVMGetBitcodeModuleInContext2(context.as_raw(), buffer, &mut raw))
            .with_context(|| format!("cannot read the library {name}"))?;
        ensure!(failed == 0, "{name} is not bitcode");
        Ok(Module::from_raw(context, raw))
    }
}

/// A function of a borrowed module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Function<'a>(LLVMValueRef, PhantomData<&'a Module>);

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

impl Function<'_> {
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
}
