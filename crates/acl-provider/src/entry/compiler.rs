//! Compilers, targets and builds.

use std::ffi::{CString, c_char, c_uint};
use std::ptr::null_mut;
use std::sync::PoisonError;

use clbuiltins_acl::ffi::{
    self, Arch, CompilerOptions, CompilerOptions08, LogFunction, Stage, Status, TargetInfo,
};

use super::handle::{Allocator, Binary, Compiler};
use super::{c_text, caught, name, status_of, value_of};
use crate::failure::{Result, fail};
use crate::target::Chip;
use crate::{build, disassemble};

/// # Safety
/// `callback` is an `aclLogFunction`.
unsafe fn deliver(callback: LogFunction, text: &CString) {
    if let Some(callback) = callback.filter(|_| !text.is_empty()) {
        // SAFETY: as for this function.
        unsafe { callback(text.as_ptr(), text.count_bytes()) }
    }
}

fn to_c(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Runs `body`. Its messages and its failure become the log, which also goes to `callback`.
///
/// # Safety
/// The module's contract.
unsafe fn logged(
    compiler: *mut ffi::Compiler,
    callback: LogFunction,
    body: impl FnOnce(&mut Vec<String>) -> Result<()>,
) -> Status {
    status_of(|| {
        // SAFETY: as for this function.
        let compiler = unsafe { Compiler::get(compiler) }?;
        let mut messages = Vec::new();
        let result = caught(|| body(&mut messages));
        messages.extend(result.as_ref().err().map(|failure| failure.message.clone()));
        let log = to_c(&messages.iter().flat_map(|message| [message, "\n"]).collect::<String>());
        *compiler.log.lock().unwrap_or_else(PoisonError::into_inner) = log.clone();
        // SAFETY: as for this function.
        unsafe { deliver(callback, &log) };
        result
    })
}

/// # Safety
/// As for [`c_text`].
unsafe fn option_line<'a>(start: *const c_char) -> Result<&'a str> {
    // SAFETY: as for this function.
    let line = unsafe { c_text(start) }.unwrap_or_default().to_str();
    line.or_else(|_| fail(Status::INVALID_OPTION, "the options are not UTF-8"))
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclGetTargetInfo(
    arch: *const c_char,
    device: *const c_char,
    status: *mut Status,
) -> TargetInfo {
    let unknown = TargetInfo::new(Arch::ERROR, 0);
    // SAFETY: the module's contract.
    unsafe { value_of(status, unknown, || Ok(Chip::from_names(name(arch)?, name(device)?)?.info)) }
}

#[unsafe(no_mangle)]
pub extern "system" fn aclGetErrorString(status: Status) -> *const c_char {
    status.text().as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclCompilerInit(
    options: *mut CompilerOptions,
    status: *mut Status,
) -> *mut ffi::Compiler {
    // SAFETY: the module's contract.
    unsafe {
        value_of(status, null_mut(), || {
            if options.is_null() {
                return Compiler::create(Allocator::SYSTEM);
            }
            Compiler::create(Allocator::from_options(options.cast::<CompilerOptions08>())?.1)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclCompilerFini(compiler: *mut ffi::Compiler) -> Status {
    // SAFETY: the module's contract.
    status_of(|| unsafe { Compiler::destroy(compiler) })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclGetCompilerLog(compiler: *mut ffi::Compiler) -> *const c_char {
    // SAFETY: the module's contract.
    let compiler = unsafe { Compiler::get(compiler) };
    compiler.map_or(c"".as_ptr(), |compiler| {
        compiler.log.lock().unwrap_or_else(PoisonError::into_inner).as_ptr()
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclCompile(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    options: *const c_char,
    from: Stage,
    to: Stage,
    callback: LogFunction,
) -> Status {
    // SAFETY: the module's contract.
    unsafe {
        logged(compiler, callback, |log| {
            let built = build::compile(
                &Binary::get(binary)?.container,
                option_line(options)?,
                from,
                to,
                log,
            )?;
            *Binary::container(binary)? = built;
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclLink(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    count: c_uint,
    libraries: *mut *mut ffi::Binary,
    mode: Stage,
    options: *const c_char,
    callback: LogFunction,
) -> Status {
    // SAFETY: the module's contract. The destination may be among the libraries, so it is changed last.
    unsafe {
        logged(compiler, callback, |log| {
            if count != 0 && libraries.is_null() {
                return Err(Status::INVALID_ARG.into());
            }
            let libraries =
                (0..count as usize).map(|index| Ok(&Binary::get(*libraries.add(index))?.container));
            let libraries = libraries.collect::<Result<Vec<_>>>()?;
            let linked = build::link(
                &Binary::get(binary)?.container,
                &libraries,
                mode,
                option_line(options)?,
                log,
            )?;
            *Binary::container(binary)? = linked;
            Ok(())
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclDisassemble(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    kernel: *const c_char,
    callback: LogFunction,
) -> Status {
    // SAFETY: the module's contract. Clients take the first callback as the text, so the log is not sent.
    unsafe {
        logged(compiler, None, |_| {
            let text = disassemble::disassemble(&Binary::get(binary)?.container, name(kernel)?)?;
            deliver(callback, &to_c(&text));
            Ok(())
        })
    }
}
