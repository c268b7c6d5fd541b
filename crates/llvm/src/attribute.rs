//! The attributes of functions and of their parameters.

use llvm_sys::LLVMAttributeFunctionIndex;
use llvm_sys::core::*;
use llvm_sys::prelude::*;

use crate::text::lossy;
use crate::{Function, Module, Type};

pub(crate) fn attribute_kind(name: &str) -> u32 {
    // SAFETY: it reads only the name's bytes.
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    assert!(kind != 0, "LLVM has no attribute {name}");
    kind
}

/// The number in what a look-up of an attribute returned.
pub(crate) fn number_of(found: LLVMAttributeRef) -> Option<u64> {
    // SAFETY: the number is read only from an attribute that has one.
    unsafe {
        (!found.is_null() && LLVMIsEnumAttribute(found) != 0)
            .then(|| LLVMGetEnumAttributeValue(found))
    }
}

impl Module {
    pub(crate) fn attribute(&self, name: &str, number: u64) -> LLVMAttributeRef {
        // SAFETY: the kind exists.
        unsafe { LLVMCreateEnumAttribute(self.context().as_raw(), attribute_kind(name), number) }
    }
}

/// Attributes are found by an index: [`ITSELF`](Self::ITSELF), 0 for the result, and from 1 for the parameters.
impl<'m> Function<'m> {
    /// The index of the function's own attributes.
    pub const ITSELF: u32 = LLVMAttributeFunctionIndex;

    fn find(self, index: u32, name: &str) -> LLVMAttributeRef {
        // SAFETY: it is a function, and an index out of range has no attributes.
        unsafe { LLVMGetEnumAttributeAtIndex(self.raw, index, attribute_kind(name)) }
    }

    fn attach(self, index: u32, attribute: LLVMAttributeRef) {
        // SAFETY: it is a function, and each caller takes the attribute from its context.
        unsafe { LLVMAddAttributeAtIndex(self.raw, index, attribute) }
    }

    fn detach(self, index: u32, name: &str) {
        // SAFETY: it is a function, and an index out of range has no attributes.
        unsafe { LLVMRemoveEnumAttributeAtIndex(self.raw, index, attribute_kind(name)) }
    }

    /// Whether it has one of LLVM's own attributes at an index.
    pub fn has_at(self, index: u32, name: &str) -> bool {
        !self.find(index, name).is_null()
    }

    /// Whether it has an attribute such as `noinline`.
    pub fn has_switch(self, name: &str) -> bool {
        self.has_at(Self::ITSELF, name)
    }

    /// Sets or clears an attribute such as `noinline`. One that has a number gets zero.
    pub fn set_switch(self, name: &str, on: bool) {
        if on {
            self.attach(Self::ITSELF, self.module.attribute(name, 0));
        } else {
            self.detach(Self::ITSELF, name);
        }
    }

    /// Removes an attribute from the function and from its calls.
    pub fn remove_with_calls(self, index: u32, name: &str) {
        self.detach(index, name);
        for call in self.calls() {
            // SAFETY: it is a call.
            unsafe { LLVMRemoveCallSiteEnumAttribute(call.raw, index, attribute_kind(name)) };
        }
    }

    /// Makes the next `always-inline` pass inline it.
    pub fn force_inline(self) {
        self.remove_with_calls(Self::ITSELF, "optnone");
        self.remove_with_calls(Self::ITSELF, "noinline");
        self.set_switch("alwaysinline", true);
    }

    /// Makes its calls stay calls.
    pub fn forbid_inlining(self) {
        self.remove_with_calls(Self::ITSELF, "alwaysinline");
        self.set_switch("noinline", true);
    }

    /// A string attribute.
    pub fn attribute(self, key: &str) -> Option<String> {
        let (key, size, mut length) = (key.as_ptr().cast(), key.len() as u32, 0);
        // SAFETY: it is a function, and what is found is a string attribute of `length` bytes.
        unsafe {
            let found = LLVMGetStringAttributeAtIndex(self.raw, Self::ITSELF, key, size);
            (!found.is_null())
                .then(|| lossy(LLVMGetStringAttributeValue(found, &mut length), length as usize))
        }
    }

    /// Sets a string attribute, or removes it.
    pub fn set_attribute(self, key: &str, value: Option<&str>) {
        let (key, size) = (key.as_ptr().cast(), key.len() as u32);
        let Some(value) = value else {
            // SAFETY: it is a function, and only the key's bytes are read.
            return unsafe { LLVMRemoveStringAttributeAtIndex(self.raw, Self::ITSELF, key, size) };
        };
        let (context, text) = (self.module.context().as_raw(), value.as_ptr().cast());
        // SAFETY: LLVM copies both strings.
        let attribute =
            unsafe { LLVMCreateStringAttribute(context, key, size, text, value.len() as u32) };
        self.attach(Self::ITSELF, attribute);
    }

    /// Adds, at `index`, all the attributes that `model` has at `from`.
    pub fn copy_attributes(self, index: u32, model: Function, from: u32) {
        let model = self.module.own(model.value());
        // SAFETY: the model is a function, and the vector has room for all that it counts.
        let list = unsafe {
            let mut list =
                vec![std::ptr::null_mut(); LLVMGetAttributeCountAtIndex(model, from) as usize];
            LLVMGetAttributesAtIndex(model, from, list.as_mut_ptr());
            list
        };
        list.into_iter().for_each(|attribute| self.attach(index, attribute));
    }

    /// Whether it is declared to touch no memory.
    pub fn is_pure(self) -> bool {
        number_of(self.find(Self::ITSELF, "memory")) == Some(0)
    }

    /// Declares that its 64-bit result or parameter is less than `end`.
    pub fn limit(self, index: u32, end: u64) {
        let (context, kind) = (self.module.context().as_raw(), attribute_kind("range"));
        // SAFETY: each bound of a 64-bit range is one word.
        let range = unsafe { LLVMCreateConstantRangeAttribute(context, kind, 64, &0, &end) };
        self.attach(index, range);
    }

    /// Declares that only this parameter leads to the memory that it points to.
    pub fn set_unaliased(self, parameter: usize) {
        self.attach(parameter as u32 + 1, self.module.attribute("noalias", 0));
    }

    /// The type of the copy, if a parameter passes one by its address (`byval` or `byref`).
    pub fn copied_type(self, parameter: usize) -> Option<Type<'m>> {
        let found = ["byval", "byref"].map(|name| self.find(parameter as u32 + 1, name));
        let found = found.into_iter().find(|attribute| !attribute.is_null())?;
        // SAFETY: on a parameter, both attributes hold a type.
        Some(self.module.ty(unsafe { LLVMGetTypeAttributeValue(found) }))
    }

    /// Makes a pointer parameter pass a value of this type by reference.
    pub fn set_copied_type(self, parameter: usize, ty: Type) {
        let (context, ty) = (self.module.context().as_raw(), self.module.own_type(ty));
        // SAFETY: `byref` holds a type, and this one is of the context.
        let attribute = unsafe { LLVMCreateTypeAttribute(context, attribute_kind("byref"), ty) };
        self.attach(parameter as u32 + 1, attribute);
    }

    /// The alignment that it states for what a parameter points to.
    pub fn stated_alignment(self, parameter: usize) -> Option<u64> {
        number_of(self.find(parameter as u32 + 1, "align"))
    }

    /// Sets the [`stated_alignment`](Self::stated_alignment).
    pub fn state_alignment(self, parameter: usize, bytes: u64) {
        self.attach(parameter as u32 + 1, self.module.attribute("align", bytes));
    }
}
