//! The functions that a CPU library leaves to its host; see `docs/host-hooks.md`.
//!
//! The first two are compiled away: the work-item's state becomes a local struct, and barriers cut the kernel in regions.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::{Mutex, PoisonError};

pub const WORK_ITEM: &str = "__clbuiltins_work_item";
pub const BARRIER: &str = "__clbuiltins_barrier";
pub const PRINT: &str = "__clbuiltins_print";
pub const ADDRESS_SPACE: &str = "__clbuiltins_address_space";

pub fn is_hook(name: &str) -> bool {
    [WORK_ITEM, BARRIER, PRINT, ADDRESS_SPACE].contains(&name)
}

/// `struct clbuiltins_work_item`, and one more field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WorkItem {
    pub work_dim: usize,
    pub global_offset: [usize; 3],
    pub global_size: [usize; 3],
    pub enqueued_size: [usize; 3],
    pub num_groups: [usize; 3],
    pub group_id: [usize; 3],
    pub local_id: [usize; 3],
    /// The size of this work-group, which is smaller at the edges of a non-uniform range.
    pub local_size: [usize; 3],
}

impl WorkItem {
    pub const FIELDS: usize = size_of::<Self>() / size_of::<usize>();
}

/// What a launch printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    /// The text, up to [`Settings::print_limit`](super::Settings::print_limit) bytes.
    pub text: Vec<u8>,
    /// The bytes beyond the limit, which were dropped.
    pub dropped: usize,
}

/// Collects the text of all threads of a launch.
pub struct Printer {
    printed: Mutex<Printed>,
    limit: usize,
}

thread_local! {
    static PRINTER: Cell<*const Printer> = const { Cell::new(std::ptr::null()) };
}

impl Printer {
    pub fn new(limit: usize) -> Self {
        Self { printed: Mutex::default(), limit }
    }

    /// Receives what this thread prints during `work`.
    pub fn listen<T>(&self, work: impl FnOnce() -> T) -> T {
        PRINTER.set(self);
        let result = work();
        PRINTER.set(std::ptr::null());
        result
    }

    pub fn finish(self) -> Printed {
        self.printed.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The print hook. Returns nonzero if it cut the text.
///
/// # Safety
/// `text` must point to `length` bytes.
pub unsafe extern "C" fn print(text: *const u8, length: usize) -> c_int {
    // SAFETY: the pointer is set only while `listen` borrows the printer.
    let Some(printer) = (unsafe { PRINTER.get().as_ref() }) else { return 1 };
    let mut printed = printer.printed.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = length.min(printer.limit - printed.text.len());
    if kept > 0 {
        // SAFETY: passed on to the caller.
        printed.text.extend_from_slice(unsafe { std::slice::from_raw_parts(text, kept) });
    }
    printed.dropped += length - kept;
    c_int::from(kept < length)
}
