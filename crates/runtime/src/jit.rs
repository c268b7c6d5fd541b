//! Loads object files into this process.

use std::ffi::CStr;
use std::ptr;

use clbc_compiler::Result;
use clbc_llvm::sys::core::LLVMCreateMemoryBufferWithMemoryRangeCopy;
use clbc_llvm::sys::error::LLVMErrorRef;
use clbc_llvm::sys::orc2::lljit::*;
use clbc_llvm::sys::orc2::*;
use clbc_llvm::{Error, c_string, take_error};

use super::{halves, hooks, host, spaces, stop};

/// What kernels call in the runtime.
const HOST_FUNCTIONS: [(&str, *const ()); 7] = [
    ("__truncdfhf2", halves::from_double as *const ()),
    ("__truncsfhf2", halves::from_float as *const ()),
    ("__extendhfsf2", halves::to_float as *const ()),
    (hooks::ADDRESS_SPACE, spaces::address_space as *const ()),
    (hooks::PRINT, hooks::print as *const ()),
    (stop::OUTSIDE_LOCAL_MEMORY, stop::outside_local_memory as *const ()),
    (stop::CHECK_BARRIER, stop::check_barrier as *const ()),
];

/// Where the functions are that the back end calls for lack of an instruction. The host need not have them in its global scope.
const SUPPORT_LIBRARIES: [&CStr; 2] = [c"libm.so.6", c"libgcc_s.so.1"];

/// The loaded code of one program, which is unloaded with it.
pub struct Jit(LLVMOrcLLJITRef);

// SAFETY: ORC locks its session in every call.
unsafe impl Send for Jit {}
// SAFETY: as above.
unsafe impl Sync for Jit {}

/// Consumes an error that ORC returned, which must have no other owner.
unsafe fn check(error: LLVMErrorRef) -> Result<()> {
    // SAFETY: passed on to the caller.
    unsafe { take_error(error) }.map_err(Error::Link)
}

impl Jit {
    /// An empty one that knows the runtime's functions.
    pub fn new() -> Result<Self> {
        clbc_llvm::initialize();
        let mut raw = ptr::null_mut();
        // SAFETY: a null builder means the defaults; ORC takes over the name and the unit.
        unsafe {
            check(LLVMOrcCreateLLJIT(&mut raw, ptr::null_mut()))?;
            let jit = Self(raw);
            let exported = LLVMJITSymbolGenericFlags::LLVMJITSymbolGenericFlagsExported as u8;
            let mut symbols = HOST_FUNCTIONS.map(|(name, address)| LLVMOrcCSymbolMapPair {
                Name: LLVMOrcLLJITMangleAndIntern(raw, c_string(name).as_ptr()),
                Sym: LLVMJITEvaluatedSymbol {
                    Address: address as u64,
                    Flags: LLVMJITSymbolFlags { GenericFlags: exported, TargetFlags: 0 },
                },
            });
            check(LLVMOrcJITDylibDefine(
                LLVMOrcLLJITGetMainJITDylib(raw),
                LLVMOrcAbsoluteSymbols(symbols.as_mut_ptr(), symbols.len()),
            ))?;
            for name in SUPPORT_LIBRARIES {
                jit.search(name);
            }
            Ok(jit)
        }
    }

    /// Looks for undefined symbols in a shared library too, if this system has it.
    fn search(&self, library: &CStr) {
        let (mut generator, no_filter) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the name outlives the call, and ORC takes over the generator.
        unsafe {
            let outcome = LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(
                &mut generator,
                library.as_ptr(),
                LLVMOrcLLJITGetGlobalPrefix(self.0),
                None,
                no_filter,
            );
            if check(outcome).is_ok() {
                LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(self.0), generator);
            }
        }
    }

    pub fn add(&self, object: &[u8]) -> Result<()> {
        // SAFETY: the buffer is a copy, which ORC takes over.
        unsafe {
            let buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
                object.as_ptr().cast(),
                object.len(),
                c"kernel".as_ptr(),
            );
            check(LLVMOrcLLJITAddObjectFile(self.0, LLVMOrcLLJITGetMainJITDylib(self.0), buffer))
        }
    }

    /// Links the object that defines a symbol, and returns the symbol's address.
    pub fn address(&self, symbol: &str) -> Result<*const ()> {
        let mut address = 0;
        // SAFETY: the name outlives the call.
        unsafe { check(LLVMOrcLLJITLookup(self.0, &mut address, c_string(symbol).as_ptr())) }?;
        Ok(address as *const ())
    }
}

impl Drop for Jit {
    fn drop(&mut self) {
        // SAFETY: `self` owns it, and every kernel holds its program, so none of the code runs.
        let _ = host::with_llvm(|| unsafe { check(LLVMOrcDisposeLLJIT(self.0)) });
    }
}
