//! Values of any kind, and what is particular to constants and symbols.

use std::hash::{Hash, Hasher};

use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMAtomicOrdering, LLVMVisibility};

use crate::module::walk;
use crate::text::lossy;
use crate::{Function, Linkage, Module, Opcode, Type};

unsafe extern "C" {
    fn clbc_replace_local(old: LLVMValueRef, new: LLVMValueRef);
    fn clbc_significant_bits(module: LLVMModuleRef, value: LLVMValueRef) -> u32;
}

/// An instruction, parameter, constant, symbol or piece of metadata, which is alive while its module is borrowed.
///
/// A method that names a kind of value panics on any other kind, and on a value of another module.
#[derive(Clone, Copy)]
pub struct Value<'m> {
    pub(crate) raw: LLVMValueRef,
    pub(crate) module: &'m Module,
}

/// One of the C API's `LLVMIsA…` tests.
pub(crate) type Kind = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}

impl Module {
    /// Wraps what LLVM returned for this module, unless that is null.
    pub(crate) fn optional(&self, raw: LLVMValueRef) -> Option<Value<'_>> {
        (!raw.is_null()).then_some(Value { raw, module: self })
    }

    #[track_caller]
    pub(crate) fn value(&self, raw: LLVMValueRef) -> Value<'_> {
        self.optional(raw).expect("there is no such value")
    }

    /// The pointer of a value that is to be stored in this module, where another module's would come to dangle.
    #[track_caller]
    pub(crate) fn own(&self, value: Value) -> LLVMValueRef {
        assert!(std::ptr::eq(self, value.module), "the value belongs to another module");
        value.raw
    }

    pub(crate) fn own_all(&self, values: &[Value]) -> Vec<LLVMValueRef> {
        values.iter().map(|&value| self.own(value)).collect()
    }
}

impl<'m> Value<'m> {
    /// The raw handle, for use with [`sys`](crate::sys).
    pub fn as_raw(self) -> LLVMValueRef {
        self.raw
    }

    /// The module that it belongs to.
    pub fn module(self) -> &'m Module {
        self.module
    }

    /// The bits of a signed integer that are known to hold this integer.
    pub fn significant_bits(self) -> u32 {
        assert!(self.ty().int_bits().is_some(), "the value is not an integer");
        // SAFETY: it is an integer of that module.
        unsafe { clbc_significant_bits(self.module.as_raw(), self.raw) }
    }

    pub(crate) fn is_a(self, kind: Kind) -> bool {
        // SAFETY: these tests take any value.
        !unsafe { kind(self.raw) }.is_null()
    }

    /// The pointer, for a call that casts it to `kind` unchecked.
    #[track_caller]
    pub(crate) fn expect(self, kind: Kind) -> LLVMValueRef {
        assert!(self.is_a(kind), "the value is of another kind");
        self.raw
    }

    /// A constant vector of these constants.
    pub fn vector(elements: &[Self]) -> Self {
        let (module, element) = (elements[0].module, elements[0].ty());
        assert!(element.is_scalar());
        assert!(elements.iter().all(|one| one.is_constant() && one.ty() == element));
        let mut raw = module.own_all(elements);
        // SAFETY: they are constants of one scalar type.
        module.value(unsafe { LLVMConstVector(raw.as_mut_ptr(), raw.len() as u32) })
    }

    /// Its type.
    pub fn ty(self) -> Type<'m> {
        // SAFETY: every value has one.
        self.module.ty(unsafe { LLVMTypeOf(self.raw) })
    }

    /// Its name, or an empty string.
    pub fn name(self) -> String {
        let mut length = 0;
        // SAFETY: LLVM returns `length` readable bytes.
        unsafe { lossy(LLVMGetValueName2(self.raw, &mut length), length) }
    }

    /// Gives it this name, with a suffix if that is taken. A renamed intrinsic becomes an ordinary function.
    pub fn rename(self, name: &str) {
        // SAFETY: LLVM copies the name, and ignores it for a value that cannot have one.
        unsafe { LLVMSetValueName2(self.raw, name.as_ptr().cast(), name.len()) }
    }

    fn operand_count(self) -> usize {
        let has_any = self.is_a(LLVMIsAUser) || self.is_a(LLVMIsAMDNode);
        // SAFETY: users and metadata nodes count their operands.
        if has_any { unsafe { LLVMGetNumOperands(self.raw) as usize } } else { 0 }
    }

    /// One operand.
    #[track_caller]
    pub fn operand(self, index: usize) -> Self {
        assert!(index < self.operand_count(), "there is no operand {index}");
        // SAFETY: the index is in range.
        self.module.value(unsafe { LLVMGetOperand(self.raw, index as u32) })
    }

    /// The operands of an instruction, a constant or a metadata node, apart from those that are missing.
    pub fn operands(self) -> Vec<Self> {
        // SAFETY: the indices are in range.
        let operand = |index| unsafe { LLVMGetOperand(self.raw, index as u32) };
        (0..self.operand_count()).filter_map(|index| self.module.optional(operand(index))).collect()
    }

    fn is_local(self) -> bool {
        self.is_a(LLVMIsAInstruction) || self.is_a(LLVMIsAArgument) || self.is_a(LLVMIsABasicBlock)
    }

    fn mentions_symbol(self) -> bool {
        self.is_global()
            || self.is_constant() && self.operands().into_iter().any(Self::mentions_symbol)
    }

    fn first_use(self) -> LLVMUseRef {
        // Other values are shared by all modules of the context, and so are their lists of uses.
        let is_ours = self.is_local() || self.mentions_symbol();
        // SAFETY: such values have a list of uses.
        if is_ours { unsafe { LLVMGetFirstUse(self.raw) } } else { std::ptr::null_mut() }
    }

    /// The user of each of its uses. Metadata has none, nor has a constant that mentions no symbol.
    pub fn users(self) -> Vec<Self> {
        // SAFETY: the list is read to its end before anything can change it.
        unsafe {
            walk(self.first_use(), LLVMGetNextUse)
                .map(|one| self.module.value(LLVMGetUser(one)))
                .collect()
        }
    }

    /// Whether it has any [`users`](Self::users).
    pub fn is_used(self) -> bool {
        !self.first_use().is_null()
    }

    /// Makes the users of an instruction or parameter use another value of the same type.
    pub fn replace_uses(self, with: Value) {
        assert!(self.is_local() && !self.is_a(LLVMIsABasicBlock));
        assert!(self != with && self.ty() == with.ty());
        self.module.note_edit();
        // SAFETY: no constant can use a local value, so none is rebuilt and freed.
        unsafe { clbc_replace_local(self.raw, self.module.own(with)) }
    }

    /// The opcode of an instruction or a constant expression.
    pub fn operation(self) -> Option<Opcode> {
        self.opcode().or_else(|| self.constant_opcode())
    }

    /// The opcode, if this is a constant expression.
    pub fn constant_opcode(self) -> Option<Opcode> {
        // SAFETY: it is a constant expression.
        self.is_a(LLVMIsAConstantExpr).then(|| unsafe { LLVMGetConstOpcode(self.raw) })
    }

    /// Whether it is a constant, as the address of a symbol is too.
    pub fn is_constant(self) -> bool {
        self.is_a(LLVMIsAConstant)
    }

    /// Whether it is `undef` or `poison`.
    pub fn is_undefined(self) -> bool {
        self.is_a(LLVMIsAUndefValue)
    }

    /// Whether it is a constant vector whose operands are its elements, as those of plain numbers are not.
    pub fn is_constant_vector(self) -> bool {
        self.is_a(LLVMIsAConstantVector)
    }

    /// The first element of a constant vector of plain numbers.
    pub fn first_number(self) -> Option<Self> {
        // SAFETY: it is a constant vector, and none is empty.
        let first = || self.module.value(unsafe { LLVMGetAggregateElement(self.raw, 0) });
        self.is_a(LLVMIsAConstantDataVector).then(first)
    }

    /// The sign-extended value, if this is a constant scalar integer of at most 64 bits.
    pub fn as_int(self) -> Option<i64> {
        let fits = self.is_a(LLVMIsAConstantInt) && self.ty().int_bits()? <= 64;
        // SAFETY: it is a constant integer that fits.
        fits.then(|| unsafe { LLVMConstIntGetSExtValue(self.raw) })
    }

    /// As [`as_int`](Self::as_int), but zero-extended.
    pub fn as_unsigned(self) -> Option<u64> {
        Some(self.as_int()? as u64 & u64::MAX >> (64 - self.ty().int_bits()?))
    }

    /// The value, if this is a floating-point constant.
    pub fn as_float(self) -> Option<f64> {
        // SAFETY: it is a floating-point constant.
        self.is_a(LLVMIsAConstantFP).then(|| unsafe { LLVMConstRealGetDouble(self.raw, &mut 0) })
    }

    /// The text, if this is a metadata string.
    pub fn as_text(self) -> Option<String> {
        let mut length = 0;
        // SAFETY: it is a metadata string, of which LLVM returns `length` bytes.
        let text = || unsafe { lossy(LLVMGetMDString(self.raw, &mut length), length as usize) };
        self.is_a(LLVMIsAMDString).then(text)
    }

    /// The text, if this is inline assembly.
    pub fn as_assembly(self) -> Option<String> {
        let mut length = 0;
        // SAFETY: it is inline assembly, of which LLVM returns `length` bytes.
        let text = || unsafe { lossy(LLVMGetInlineAsmAsmString(self.raw, &mut length), length) };
        self.is_a(LLVMIsAInlineAsm).then(text)
    }

    /// The function, if this is one.
    pub fn as_function(self) -> Option<Function<'m>> {
        self.is_a(LLVMIsAFunction).then_some(Function(self))
    }

    /// Whether it is a symbol: a function, a global variable or an alias.
    pub fn is_global(self) -> bool {
        self.is_a(LLVMIsAGlobalValue)
    }

    /// Whether it is a global variable.
    pub fn is_variable(self) -> bool {
        self.is_a(LLVMIsAGlobalVariable)
    }

    /// Whether a symbol has an initial value or a body, read yet or not.
    pub fn is_defined(self) -> bool {
        // SAFETY: it is a symbol.
        unsafe { LLVMIsDeclaration(self.expect(LLVMIsAGlobalValue)) == 0 }
    }

    /// The type of a function, or of what a global variable holds.
    pub fn content_type(self) -> Type<'m> {
        // SAFETY: it is a symbol.
        self.module.ty(unsafe { LLVMGlobalGetValueType(self.expect(LLVMIsAGlobalValue)) })
    }

    /// A symbol's linkage.
    pub fn linkage(self) -> Linkage {
        // SAFETY: it is a symbol.
        unsafe { LLVMGetLinkage(self.expect(LLVMIsAGlobalValue)) }
    }

    /// Changes a symbol's linkage.
    pub fn set_linkage(self, linkage: Linkage) {
        // SAFETY: it is a symbol.
        unsafe { LLVMSetLinkage(self.expect(LLVMIsAGlobalValue), linkage) }
    }

    /// Makes a symbol visible outside its module, or internal.
    pub fn set_exported(self, exported: bool) {
        let visibility = LLVMVisibility::LLVMDefaultVisibility;
        // SAFETY: it is a symbol.
        unsafe { LLVMSetVisibility(self.expect(LLVMIsAGlobalValue), visibility) };
        self.set_linkage(if exported {
            Linkage::LLVMExternalLinkage
        } else {
            Linkage::LLVMInternalLinkage
        });
    }

    /// The initial value, if this is a global variable that has one.
    pub fn initializer(self) -> Option<Self> {
        // SAFETY: it is a global variable.
        self.is_variable().then(|| self.module.optional(unsafe { LLVMGetInitializer(self.raw) }))?
    }

    /// Turns an exported variable into a declaration.
    pub fn remove_initializer(self) {
        // SAFETY: it is a global variable, and its old value stays in the context.
        unsafe { LLVMSetInitializer(self.expect(LLVMIsAGlobalVariable), std::ptr::null_mut()) }
    }

    /// Whether it is a global variable that the module defines and may write to.
    pub fn is_mutable_variable(self) -> bool {
        // SAFETY: only a global variable has an initial value.
        self.initializer().is_some() && unsafe { LLVMIsGlobalConstant(self.raw) } == 0
    }

    /// Whether it is a `local` variable of a CPU's module, where only its undefined initial value marks it.
    pub fn is_local_variable(self) -> bool {
        self.is_mutable_variable() && self.initializer().is_some_and(Self::is_undefined)
    }

    fn with_alignment(self) -> LLVMValueRef {
        use Opcode::*;
        let accesses = [LLVMLoad, LLVMStore, LLVMAlloca, LLVMAtomicRMW, LLVMAtomicCmpXchg];
        if self.is_variable() { self.raw } else { self.expect_opcode(&accesses) }
    }

    /// The alignment of an access of memory, an `alloca` or a global variable.
    pub fn alignment(self) -> usize {
        // SAFETY: it is of a kind that has an alignment.
        unsafe { LLVMGetAlignment(self.with_alignment()) as usize }
    }

    /// Sets the [`alignment`](Self::alignment).
    pub fn aligned(self, bytes: usize) -> Self {
        // SAFETY: it is of a kind that has an alignment.
        unsafe { LLVMSetAlignment(self.with_alignment(), bytes as u32) };
        self
    }

    /// Makes a load atomic.
    pub fn acquiring(self) -> Self {
        let ordering = LLVMAtomicOrdering::LLVMAtomicOrderingAcquire;
        // SAFETY: it is a load.
        unsafe { LLVMSetOrdering(self.expect_opcode(&[Opcode::LLVMLoad]), ordering) };
        self
    }
}
