//! The exported functions.
//!
//! Each function's contract is that of `acl.h`: a pointer is null, or is what its type says. Handles
//! come from this provider, and a binary that is being changed is used by no other thread.
#![allow(non_snake_case, reason = "the names are ACL's")]

pub mod binary;
pub mod compiler;
mod handle;
pub mod items;

use std::ffi::{CStr, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use clbuiltins_acl::bif::MAX_SIZE;
use clbuiltins_acl::ffi::Status;

use crate::failure::{Result, fail};

/// Keeps a panic from crossing into C.
fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| fail(Status::ERROR, "an internal error in clbuiltins"))
}

fn status_of(body: impl FnOnce() -> Result<()>) -> Status {
    caught(body).map_or_else(|failure| failure.status, |()| Status::SUCCESS)
}

/// The body's value or `fallback`, with the code stored in `status`.
///
/// # Safety
/// `status` is null or writable.
unsafe fn value_of<T>(status: *mut Status, fallback: T, body: impl FnOnce() -> Result<T>) -> T {
    let mut value = fallback;
    let code = status_of(|| body().map(|result| value = result));
    if !status.is_null() {
        // SAFETY: as for this function.
        unsafe { status.write(code) };
    }
    value
}

/// # Safety
/// `start` is null or a C string that lives for `'a`.
unsafe fn c_text<'a>(start: *const c_char) -> Option<&'a CStr> {
    // SAFETY: as for this function.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) })
}

/// # Safety
/// As for [`c_text`].
unsafe fn name<'a>(start: *const c_char) -> Result<&'a str> {
    // SAFETY: as for this function.
    Ok(unsafe { c_text(start) }.and_then(|text| text.to_str().ok()).ok_or(Status::INVALID_ARG)?)
}

/// # Safety
/// `start` is null or has `size` bytes that live for `'a`.
unsafe fn bytes<'a>(start: *const c_void, size: usize) -> Result<&'a [u8]> {
    match size {
        _ if start.is_null() => Err(Status::INVALID_ARG.into()),
        // SAFETY: as for this function.
        0..=MAX_SIZE => Ok(unsafe { std::slice::from_raw_parts(start.cast(), size) }),
        _ => Err(Status::ELF_ERROR.into()),
    }
}
