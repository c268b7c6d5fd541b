//! One-time set-up of LLVM, and recovery from its fatal errors.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Once;

use llvm_sys::target::*;

use crate::{Error, Result};

/// clang and LLVM recurse deeply and expect a main thread's stack, while Rust gives a thread 2 MiB.
const LEAST_STACK: usize = 6 << 20;

unsafe extern "C" {
    fn clbc_install_guard();
    fn clbc_guard(work: extern "C" fn(*mut c_void), data: *mut c_void) -> *const c_char;
}

/// Registers the back ends of all selectors and the handlers behind [`guard`]. Only the first call does anything.
pub fn initialize() {
    static ONCE: Once = Once::new();
    // SAFETY: these take no arguments, and `Once` keeps other threads waiting until they are done.
    ONCE.call_once(|| unsafe {
        clbc_install_guard();
        LLVM_InitializeAllTargetInfos();
        LLVM_InitializeAllTargets();
        LLVM_InitializeAllTargetMCs();
        LLVM_InitializeAllAsmPrinters();
        LLVM_InitializeAllAsmParsers();
        LLVM_InitializeAllDisassemblers();
    });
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
