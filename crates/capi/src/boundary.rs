//! Arguments from C, and failures back to it.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_uint};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use clbuiltins::{Accuracy, Options};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failed call failed.
#[unsafe(no_mangle)]
pub extern "C" fn clbuiltins_last_error() -> *const c_char {
    // A thread that is ending may have lost its storage already.
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function, and keeps any error or panic from the caller.
pub fn attempt<T>(body: impl FnOnce() -> Result<T>) -> Option<T> {
    let message = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => CString::new(error.to_string()).unwrap_or_default(),
        Err(_) => c"an internal error in clbuiltins".into(),
    };
    let _ = LAST_ERROR.try_with(|text| text.replace(message));
    None
}

/// # Safety
/// `pointer` is null or a C string that lives for `'a`.
pub unsafe fn text<'a>(pointer: *const c_char, what: &str) -> Result<&'a str> {
    if pointer.is_null() {
        return Err(format!("{what} is NULL").into());
    }
    // SAFETY: as for this function.
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|_| format!("{what} is not UTF-8").into())
}

/// Reads the header's mask of `CLBUILTINS_*` options; a version of 0 is the default.
pub fn options(mask: c_uint, code_object_version: c_uint) -> Result<Options> {
    const LIBM: c_uint = 1 << 16;
    // Each accuracy has a bit, in the order of `Accuracy::ALL`.
    let accuracies = (mask & !LIBM) >> 5;
    if accuracies >> Accuracy::ALL.len() != 0 {
        return Err(format!("the options {mask:#x} have an unknown bit").into());
    }
    if accuracies.count_ones() > 1 {
        return Err(format!("the options {mask:#x} name more than one accuracy").into());
    }
    let version = (code_object_version != 0).then(|| code_object_version.to_string().parse());
    Ok(Options {
        finite_only: mask & 1 != 0,
        unsafe_math: mask & 2 != 0,
        denorms_are_zero: mask & 4 != 0,
        correctly_rounded_sqrt: mask & 8 != 0,
        wavefrontsize64: mask & 16 != 0,
        code_object_version: version.transpose()?,
        accuracy: accuracies.checked_ilog2().map(|bit| Accuracy::ALL[bit as usize]),
        libm: mask & LIBM != 0,
    })
}

/// C strings, and a list of them that ends with null. Moving it moves neither.
pub struct Strings {
    pub list: Vec<*const c_char>,
    _owner: Vec<CString>,
}

impl Strings {
    pub fn new(texts: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Result<Self> {
        let owner =
            texts.into_iter().map(|text| Ok(CString::new(text)?)).collect::<Result<Vec<_>>>()?;
        let list = owner.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect();
        Ok(Self { list, _owner: owner })
    }
}

pub fn to_c<T>(value: Option<T>) -> *mut T {
    value.map_or(ptr::null_mut(), |value| Box::into_raw(Box::new(value)))
}

/// # Safety
/// `pointer` is null or from [`to_c`], and is not used again.
pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: as for this function.
        drop(unsafe { Box::from_raw(pointer) });
    }
}
