//! One-time set-up of LLVM, and recovery from its fatal errors.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Once;

use llvm_sys::target::*;

use crate::{Error, Result};

/// clang and LLVM recurse deeply and expect a main thread's stack, while Rust gives a thread 2 MiB.
const LEAST_STACK: usize = 6 << 20;

unsafe extern "C" {
    fn LLVMInitializeAMDGPUDisassembler();
    fn clbc_install_guard();
    fn clbc_guard(work: extern "C" fn(*mut c_void), data: *mut c_void) -> *const c_char;
}

#[rustfmt::skip]
const BACK_ENDS: &[unsafe extern "C" fn()] = &[
    LLVMInitializeAMDGPUTargetInfo, LLVMInitializeAMDGPUTarget, LLVMInitializeAMDGPUTargetMC,
    LLVMInitializeAMDGPUAsmPrinter, LLVMInitializeAMDGPUAsmParser, LLVMInitializeAMDGPUDisassembler,
    LLVMInitializeNVPTXTargetInfo, LLVMInitializeNVPTXTarget, LLVMInitializeNVPTXTargetMC,
    LLVMInitializeNVPTXAsmPrinter,
    LLVMInitializeX86TargetInfo, LLVMInitializeX86Target, LLVMInitializeX86TargetMC,
    LLVMInitializeX86AsmPrinter, LLVMInitializeX86AsmParser,
    LLVMInitializeARMTargetInfo, LLVMInitializeARMTarget, LLVMInitializeARMTargetMC,
    LLVMInitializeARMAsmPrinter, LLVMInitializeARMAsmParser,
    LLVMInitializeAArch64TargetInfo, LLVMInitializeAArch64Target, LLVMInitializeAArch64TargetMC,
    LLVMInitializeAArch64AsmPrinter, LLVMInitializeAArch64AsmParser,
];

/// Registers the back ends of all selectors and the handlers behind [`guard`]. Only the first call does anything.
pub fn initialize() {
    static ONCE: Once = Once::new();
    // SAFETY: these take no arguments, and `Once` keeps other threads waiting until they are done.
    ONCE.call_once(|| unsafe {
        clbc_install_guard();
        BACK_ENDS.iter().for_each(|register| register());
        keep_freed_memory();
    });
}

/// glibc gives freed memory back to the system until it has seen a large block freed, and faulting it in again costs
/// a small build a quarter of its time. This overrides no setting of the host's, as `mallopt` would.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

/// Runs `work`, and returns [`Error::Fatal`] if LLVM dies in it.
///
/// # Safety
/// A failure jumps out of `work`, so it must be a bare foreign call that owns nothing with a destructor and does
/// not panic. The LLVM objects that it touched must afterwards be leaked; [`Context::guard`](super::Context::guard)
/// sees to that for modules.
pub unsafe fn guard<T>(mut work: impl FnMut() -> T) -> Result<T> {
    extern "C" fn call(data: *mut c_void) {
        // SAFETY: `data` is the `run` below, which outlives this call.
        unsafe { (*data.cast::<&mut dyn FnMut()>())() }
    }
    initialize();
    let mut result = None;
    let mut run: &mut dyn FnMut() = &mut || result = Some(work());
    // SAFETY: `call` matches `run`, and the shim returns a C string whenever `run` did not finish.
    unsafe {
        let reason = stacker::maybe_grow(LEAST_STACK, 4 * LEAST_STACK, || {
            clbc_guard(call, (&raw mut run).cast())
        });
        result
            .ok_or_else(|| Error::Fatal(CStr::from_ptr(reason).to_string_lossy().trim_end().into()))
    }
}
