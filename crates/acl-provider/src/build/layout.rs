//! What ACL reports of a kernel beyond the driver's description, read from its IR.

use std::ptr::null_mut;

use clbc::llvm::Module;
use clbc::llvm::sys::LLVMTypeKind::{LLVMIntegerTypeKind, LLVMVectorTypeKind};
use clbc::llvm::sys::core::*;
use clbc::llvm::sys::prelude::LLVMValueRef;
use clbc::llvm::sys::target::LLVMSizeOfTypeInBits;
use clbc::llvm::sys::target::{LLVMABIAlignmentOfType, LLVMGetModuleDataLayout};

#[derive(Default)]
pub struct Layout {
    /// One for each argument.
    pub alignments: Vec<Alignment>,
    /// `vec_type_hint` in OpenCL's spelling, or empty.
    pub vector_type_hint: String,
}

pub struct Alignment {
    /// Of the argument itself, among the others.
    pub own: u32,
    /// Of what it points to.
    pub pointee: u32,
}

impl Layout {
    pub fn of(module: &Module, kernel: &str) -> Self {
        // SAFETY: the module is live, and `function` is one of its functions.
        let read = |function| unsafe {
            Self {
                alignments: (0..LLVMCountParams(function))
                    .map(|index| alignment(module, function, index))
                    .collect(),
                vector_type_hint: vector_type_hint(module, function).unwrap_or_default(),
            }
        };
        // SAFETY: the module is live, and the name has that length.
        let function = unsafe {
            LLVMGetNamedFunctionWithLength(module.as_raw(), kernel.as_ptr().cast(), kernel.len())
        };
        if function.is_null() { Self::default() } else { read(function) }
    }
}

/// # Safety
/// `function` is of `module`, and has that parameter.
unsafe fn alignment(module: &Module, function: LLVMValueRef, index: u32) -> Alignment {
    // SAFETY: as for this function; an attribute is read only if it is there.
    unsafe {
        let attribute = |name: &str| {
            let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
            Some(LLVMGetEnumAttributeAtIndex(function, index + 1, kind))
                .filter(|found| !found.is_null())
        };
        let natural = |of| match LLVMTypeIsSized(of) {
            0 => 1,
            _ => LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(module.as_raw()), of),
        };
        let stated = attribute("align").map(|align| LLVMGetEnumAttributeValue(align) as u32);
        let own = match attribute("byref").or(attribute("byval")) {
            Some(copy) => stated.unwrap_or(natural(LLVMGetTypeAttributeValue(copy))),
            None => natural(LLVMTypeOf(LLVMGetParam(function, index))),
        };
        Alignment { own: own.max(1), pointee: stated.unwrap_or(1) }
    }
}

/// The metadata is a value of the type, and whether the type is signed.
///
/// # Safety
/// `function` is of `module`.
unsafe fn vector_type_hint(module: &Module, function: LLVMValueRef) -> Option<String> {
    // SAFETY: as for this function; each value's kind is checked before a call that needs it.
    unsafe {
        let (context, name, mut count) = (module.context().as_raw(), "vec_type_hint", 0);
        let kind = LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32);
        let entries = LLVMGlobalCopyAllMetadata(function, &mut count);
        let index = (0..count as u32)
            .find(|&index| LLVMValueMetadataEntriesGetKind(entries, index) == kind);
        let node = index.map(|index| {
            LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, index))
        });
        LLVMDisposeValueMetadataEntries(entries);

        let mut operands = [null_mut(); 2];
        LLVMGetMDNodeOperands(
            node.filter(|&node| LLVMGetMDNodeNumOperands(node) == 2)?,
            operands.as_mut_ptr(),
        );
        let [sample, signed] = operands;
        if LLVMIsAConstant(sample).is_null() || LLVMIsAConstantInt(signed).is_null() {
            return None;
        }
        let (mut element, mut width) = (LLVMTypeOf(sample), String::new());
        if LLVMGetTypeKind(element) == LLVMVectorTypeKind {
            (element, width) =
                (LLVMGetElementType(element), LLVMGetVectorSize(element).to_string());
        }
        let bits = (LLVMTypeIsSized(element) != 0)
            .then(|| LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(module.as_raw()), element))?;
        let size = [8, 16, 32, 64].iter().position(|&known| known == bits)?;
        Some(match (LLVMGetTypeKind(element), LLVMIsNull(signed) != 0) {
            (LLVMIntegerTypeKind, unsigned) => {
                [if unsigned { "u" } else { "" }, ["char", "short", "int", "long"][size], &width]
                    .concat()
            }
            _ => [["", "half", "float", "double"][size], &width].concat(),
        })
    }
}
