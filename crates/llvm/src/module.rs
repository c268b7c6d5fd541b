//! An owned LLVM module.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::ffi::{CStr, c_char};
use std::mem::ManuallyDrop;
use std::{iter, ptr};

use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMStripModuleDebugInfo;
use llvm_sys::ir_reader::LLVMParseIRInContext2;
use llvm_sys::linker::LLVMLinkModules2;
use llvm_sys::prelude::*;

use super::text::{take_buffer, take_message};
use super::{Context, c_string};
use crate::{Diagnostic, Error, Function, Result, Severity, Value};

unsafe extern "C" {
    fn clbc_link_needed(module: LLVMModuleRef, library: LLVMModuleRef);
    fn clbc_set_flag(module: LLVMModuleRef, key: *const c_char, value: u32);
    fn clbc_make_reducible(function: LLVMValueRef);
    fn clbc_lower_unshared_atomics(function: LLVMValueRef);
    fn clbc_outline(function: LLVMValueRef, piece: u32);
}

/// A module, which keeps its context alive.
pub struct Module {
    raw: LLVMModuleRef,
    context: Context,
    /// Erased instructions, to which there may be handles until the module is next borrowed exclusively.
    erased: RefCell<Vec<LLVMValueRef>>,
    /// Whether handles have changed its code since the verifier last passed it.
    is_edited: Cell<bool>,
    /// See [`trust_edits`](Self::trust_edits).
    is_trusted: bool,
}

impl Module {
    /// Takes ownership of a module.
    ///
    /// # Safety
    /// `raw` must belong to `context` and have no other owner.
    pub unsafe fn from_raw(context: &Context, raw: LLVMModuleRef) -> Self {
        Self {
            raw,
            context: context.clone(),
            erased: RefCell::default(),
            is_edited: Cell::new(false),
            is_trusted: false,
        }
    }

    /// Reads bitcode or textual IR. [Verify](Self::verify) any that may be malformed.
    pub fn parse(context: &Context, name: &str, bytes: &[u8]) -> Result<Self> {
        let (mut raw, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the buffer is a copy, with the NUL that the text parser needs, and the module does not keep it.
        unsafe {
            let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
                bytes.as_ptr().cast(),
                bytes.len(),
                c_string(name).as_ptr(),
            );
            // clang leaves the context discarding local names, which the text parser needs.
            LLVMContextSetDiscardValueNames(context.as_raw(), 0);
            let failed = context
                .guard(|| LLVMParseIRInContext2(context.as_raw(), buffer, &mut raw, &mut message));
            LLVMDisposeMemoryBuffer(buffer);
            if failed? != 0 {
                return Err(Error::Compile(vec![Diagnostic::new(
                    Severity::Error,
                    take_message(message).trim_end(),
                )]));
            }
            Ok(Self::from_raw(context, raw))
        }
    }

    /// Reads bitcode's declarations, and each body only when the linker asks for it.
    pub fn parse_lazily(context: &Context, name: &str, bitcode: &[u8]) -> Result<Self> {
        let (start, name) = (bitcode.as_ptr().cast(), c_string(name));
        // SAFETY: the buffer is a copy.
        unsafe {
            Self::read_buffer(
                context,
                LLVMCreateMemoryBufferWithMemoryRangeCopy(start, bitcode.len(), name.as_ptr()),
            )
        }
    }

    /// Takes over a buffer of bitcode, whose bytes must outlive the module.
    unsafe fn read_buffer(context: &Context, buffer: LLVMMemoryBufferRef) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: a bare call. A module that comes back is ours and owns the buffer.
        unsafe {
            let read = context
                .guard(|| LLVMGetBitcodeModuleInContext2(context.as_raw(), buffer, &mut raw));
            if raw.is_null() {
                LLVMDisposeMemoryBuffer(buffer);
                read?;
                return Err(Error::InvalidIr("it is not bitcode".into()));
            }
            let module = Self::from_raw(context, raw);
            read.map(|_| module)
        }
    }

    /// The raw handle, which stays owned by `self`.
    pub fn as_raw(&self) -> LLVMModuleRef {
        self.raw
    }

    /// The module's context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The pointer, unless a fatal error may have left the module half changed.
    pub(crate) fn intact(&self) -> Option<LLVMModuleRef> {
        (!self.context.is_poisoned()).then_some(self.raw)
    }

    pub(crate) fn editable(&self) -> LLVMModuleRef {
        self.intact().expect("the module is unusable after a fatal error")
    }

    /// The head of a list of symbols; null after a fatal error.
    pub(crate) fn first(
        &self,
        head: unsafe extern "C" fn(LLVMModuleRef) -> LLVMValueRef,
    ) -> LLVMValueRef {
        // SAFETY: the module is intact.
        self.intact().map_or(ptr::null_mut(), |raw| unsafe { head(raw) })
    }

    /// The global variables.
    pub fn variables(&self) -> Vec<Value<'_>> {
        // SAFETY: the list is read to its end before anything can change it.
        let all = unsafe { walk(self.first(LLVMGetFirstGlobal), LLVMGetNextGlobal) };
        all.map(|raw| self.value(raw)).collect()
    }

    /// The functions, then the variables.
    pub fn symbols(&self) -> impl Iterator<Item = Value<'_>> {
        self.functions().into_iter().map(Function::value).chain(self.variables())
    }

    /// The symbols that are used and not defined, apart from LLVM's intrinsics.
    pub fn undefined(&self) -> impl Iterator<Item = Value<'_>> {
        // SAFETY: this takes any value, and gives 0 unless it is an intrinsic.
        let is_intrinsic = |symbol: &Value| unsafe { LLVMGetIntrinsicID(symbol.raw) } != 0;
        self.symbols()
            .filter(move |symbol| !symbol.is_defined() && symbol.is_used() && !is_intrinsic(symbol))
    }

    pub(crate) fn note_edit(&self) {
        self.is_edited.set(true);
    }

    pub(crate) fn free_later(&self, erased: LLVMValueRef) {
        self.note_edit();
        self.erased.borrow_mut().push(erased);
    }

    fn free_erased(&mut self) {
        for raw in self.erased.take().into_iter().filter(|_| self.intact().is_some()) {
            let instruction = self.value(raw);
            if instruction.is_used() {
                instruction.replace_uses(instruction.ty().poison());
            }
            // SAFETY: it has no block and no user, and the exclusive borrow shows that no other handle is left.
            unsafe { LLVMDeleteInstruction(raw) }
        }
    }

    /// Saves the time of the verifier, which otherwise runs before passes or a writer see code that handles changed.
    ///
    /// # Safety
    /// From now on, the IR must be well formed whenever passes run on the module or it is written.
    pub unsafe fn trust_edits(&mut self) {
        self.is_trusted = true;
    }

    fn verify_edits(&self) -> Result<()> {
        if self.is_edited.get() && !self.is_trusted { self.verify() } else { Ok(()) }
    }

    /// Readies the module for LLVM's passes, which may do anything at all with malformed IR.
    pub(crate) fn prepare_for_passes(&mut self) -> Result<()> {
        self.free_erased();
        self.verify_edits()
    }

    /// Moves `other`'s contents into this module.
    pub fn link(&mut self, mut other: Module) -> Result<()> {
        if other.context.as_raw() != self.context.as_raw() {
            return Err(Error::Link("the modules belong to different contexts".into()));
        }
        self.free_erased();
        *self.is_edited.get_mut() |= other.is_edited.get();
        other.free_erased();
        let other = other.into_raw();
        // SAFETY: a bare call, which frees the other module.
        unsafe { self.context.guard(|| LLVMLinkModules2(self.raw, other)).map(drop) }
    }

    /// Links those definitions of a bitcode library that this module needs, and reads no others.
    /// The library takes this module's triple and layout.
    pub fn link_library(&mut self, bitcode: &[u8]) -> Result<()> {
        let (start, name) = (bitcode.as_ptr().cast(), c"builtins".as_ptr());
        // SAFETY: the library borrows `bitcode`, and is gone before this returns.
        let mut library = unsafe {
            Self::read_buffer(
                &self.context,
                LLVMCreateMemoryBufferWithMemoryRange(start, bitcode.len(), name, 0),
            )?
        };
        library.copy_target(self);
        self.free_erased();
        let library = library.into_raw();
        // SAFETY: a bare call, which frees the library.
        unsafe { self.context.guard(|| clbc_link_needed(self.raw, library)) }
    }

    /// Gives up the ownership of a module that has no erased instructions left.
    fn into_raw(self) -> LLVMModuleRef {
        let module = ManuallyDrop::new(self);
        // SAFETY: `module` is never dropped, so this is the only drop of its context's handle.
        drop(unsafe { ptr::read(&module.context) });
        module.raw
    }

    /// Gives it the triple and the data layout of another module.
    pub fn copy_target(&mut self, model: &Module) {
        // SAFETY: LLVM copies both strings.
        unsafe {
            LLVMSetTarget(self.raw, LLVMGetTarget(model.raw));
            LLVMSetDataLayout(self.raw, LLVMGetDataLayoutStr(model.raw));
        }
    }

    /// Gives every loop a single entry, and changes no function whose loops already have one.
    pub fn make_reducible(&mut self) -> Result<()> {
        self.reduce(Self::functions)
    }

    /// [`make_reducible`](Self::make_reducible) for the function of that name.
    pub fn make_function_reducible(&mut self, name: &str) -> Result<()> {
        self.reduce(|module| module.function(name).into_iter().collect())
    }

    fn reduce(&mut self, choose: impl FnOnce(&Self) -> Vec<Function<'_>>) -> Result<()> {
        self.prepare_for_passes()?;
        // SAFETY: a bare call on well-formed IR. It may free instructions, but no function.
        let reduce = |function: Function| unsafe {
            self.context.guard(|| clbc_make_reducible(function.raw))
        };
        choose(self).into_iter().try_for_each(reduce)
    }

    /// Turns each atomic that is [unshared](crate::Value::set_unshared) into a load and a store.
    pub fn lower_unshared_atomics(&mut self) {
        for function in self.functions() {
            // SAFETY: the exclusive borrow shows that there is no handle to the instructions that it frees.
            unsafe { clbc_lower_unshared_atomics(function.raw) }
        }
    }

    /// Moves most of a function's code into new functions, each of about this [weight](Function::weight). Returns their names.
    pub fn outline(&mut self, name: &str, piece: u32) -> Result<Vec<String>> {
        self.prepare_for_passes()?;
        let known: HashSet<Value> = self.functions().into_iter().map(Function::value).collect();
        if let Some(function) = self.function(name).filter(|function| function.is_defined()) {
            // SAFETY: a bare call on well-formed IR. It may free instructions, but no function.
            unsafe { self.context.guard(|| clbc_outline(function.raw, piece))? };
        }
        let is_new =
            |function: &Function| function.is_defined() && !known.contains(&function.value());
        Ok(self.functions().into_iter().filter(is_new).map(|function| function.name()).collect())
    }

    /// Removes its debug information.
    pub fn strip_debug_info(&mut self) {
        // SAFETY: the exclusive borrow shows that there is no handle to the instructions that this frees.
        unsafe { LLVMStripModuleDebugInfo(self.editable()) };
    }

    /// Adds to the assembly text that stands outside its functions.
    pub fn append_assembly(&mut self, text: &str) {
        // SAFETY: LLVM copies the text.
        unsafe { LLVMAppendModuleInlineAsm(self.raw, text.as_ptr().cast(), text.len()) }
    }

    /// The target triple, or an empty string.
    pub fn triple(&self) -> String {
        // SAFETY: the module is alive, and its triple is a C string.
        unsafe { CStr::from_ptr(LLVMGetTarget(self.raw)).to_string_lossy().into_owned() }
    }

    /// A metadata node with these fields, which must be of this context.
    pub(crate) unsafe fn node(&self, fields: &mut [LLVMMetadataRef]) -> Value<'_> {
        // SAFETY: passed on to the caller.
        self.metadata_value(unsafe {
            LLVMMDNodeInContext2(self.context.as_raw(), fields.as_mut_ptr(), fields.len())
        })
    }

    pub(crate) fn metadata_value(&self, metadata: LLVMMetadataRef) -> Value<'_> {
        // SAFETY: each caller has the metadata from this context.
        self.value(unsafe { LLVMMetadataAsValue(self.context.as_raw(), metadata) })
    }

    /// The value of an integer module flag.
    pub fn flag(&self, key: &str) -> Option<u64> {
        // SAFETY: a flag that is found is metadata of this context.
        let node = unsafe {
            let flag = LLVMGetModuleFlag(self.intact()?, key.as_ptr().cast(), key.len());
            (!flag.is_null()).then(|| self.node(&mut [flag]))?
        };
        node.operands().first()?.as_unsigned()
    }

    /// Sets an integer module flag on which all linked modules must agree.
    pub fn set_flag(&mut self, key: &str, value: u32) {
        // SAFETY: the module is alive, and copies the key.
        unsafe { clbc_set_flag(self.raw, c_string(key).as_ptr(), value) }
    }

    /// Runs LLVM's verifier.
    pub fn verify(&self) -> Result<()> {
        let mut message = ptr::null_mut();
        // SAFETY: the module is alive, and LLVM always sets the message.
        unsafe {
            let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
            let broken =
                self.context.guard(|| LLVMVerifyModule(self.raw, action, &mut message))? != 0;
            let message = take_message(message);
            if broken {
                return Err(Error::InvalidIr(message.trim_end().into()));
            }
        }
        self.is_edited.set(false);
        Ok(())
    }

    /// The module as textual IR.
    pub fn to_ir(&self) -> Result<String> {
        // SAFETY: the module is alive, and the text is ours to free.
        unsafe { Ok(take_message(self.context.guard(|| LLVMPrintModuleToString(self.raw))?)) }
    }

    /// The module as bitcode.
    pub fn to_bitcode(&self) -> Result<Vec<u8>> {
        self.verify_edits()?;
        // SAFETY: the module is alive, and the buffer is ours to free.
        unsafe { Ok(take_buffer(self.context.guard(|| LLVMWriteBitcodeToMemoryBuffer(self.raw))?)) }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        self.free_erased();
        if !self.context.is_poisoned() {
            // SAFETY: `self` owns the module, and the context is dropped after it.
            unsafe { LLVMDisposeModule(self.raw) }
        }
    }
}

/// Follows one of LLVM's linked lists, whose items must stay alive meanwhile.
pub(crate) unsafe fn walk<T>(
    first: *mut T,
    next: unsafe extern "C" fn(*mut T) -> *mut T,
) -> impl Iterator<Item = *mut T> {
    let present = |item: *mut T| (!item.is_null()).then_some(item);
    // SAFETY: passed on to the caller.
    iter::successors(present(first), move |&item| present(unsafe { next(item) }))
}
