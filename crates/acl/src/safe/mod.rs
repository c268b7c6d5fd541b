//! A safe API over a loaded provider. Handles free themselves and borrow their [`Library`].

/// Calls one of a library's functions, or returns [`Error::Missing`].
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr),*)) => {
        $library.functions().$name.ok_or($crate::Error::Missing(stringify!($name)))?($($argument),*)
    };
}

mod binary;
mod compiler;

pub use binary::Binary;
pub use compiler::Compiler;

use crate::Library;
use crate::ffi::{Status, TargetInfo};
use std::ffi::{CString, NulError};
use std::ptr::NonNull;

/// Why a call through the safe API failed.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The provider returned an error code.
    #[error("{}{}{log}", status.text().to_string_lossy(), if log.is_empty() { "" } else { ":\n" })]
    Failed {
        /// The code.
        status: Status,
        /// The compiler's log, after a compile, link or disassembly.
        log: String,
    },
    /// The provider lacks the function.
    #[error("the ACL library has no {0}")]
    Missing(&'static str),
    /// A string for C holds a NUL.
    #[error(transparent)]
    Nul(#[from] NulError),
    /// A binary was given to a compiler of another library.
    #[error("the binary belongs to another ACL library")]
    ForeignBinary,
}

fn failed(status: Status) -> Error {
    Error::Failed { status, log: String::new() }
}

fn check(status: Status) -> Result<(), Error> {
    if status == Status::SUCCESS { Ok(()) } else { Err(failed(status)) }
}

fn non_null<T>(pointer: *mut T, status: Status) -> Result<NonNull<T>, Error> {
    check(status)?;
    NonNull::new(pointer).ok_or(failed(Status::ERROR))
}

impl Library {
    /// The ids of an architecture and a device, such as `hsail64` and `Fiji`.
    pub fn target(&self, arch: &str, device: &str) -> Result<TargetInfo, Error> {
        let (arch, device) = (CString::new(arch)?, CString::new(device)?);
        let mut status = Status::SUCCESS;
        // SAFETY: the strings and the status outlive the call.
        let target =
            unsafe { call!(self, aclGetTargetInfo(arch.as_ptr(), device.as_ptr(), &mut status)) };
        check(status).map(|()| target)
    }
}
