//! An OpenCL 3.0 platform for CPUs: an installable client driver (ICD) on [`clbc_runtime`].
//!
//! Programs reach it through an ICD loader, which finds every function in [`table`]. Those functions are safe Rust that
//! takes checked objects and returns a `Result`; [`ffi`] gives them C's signatures.

#![allow(rustdoc::private_intra_doc_links, reason = "the crate has no Rust interface")]
#![allow(clippy::too_many_arguments, reason = "the parameters are OpenCL's")]

mod absent;
mod context;
mod device;
mod environment;
mod event;
mod ffi;
mod kernel;
mod memory;
mod platform;
mod program;
mod queue;
mod sampler;
mod table;

use std::ffi::{c_char, c_void};

use opencl_sys::{cl_int, cl_platform_id, cl_platform_info, cl_uint};

/// The error is one of OpenCL's codes.
type Result<T = ()> = std::result::Result<T, cl_int>;

fn require(condition: bool, error: cl_int) -> Result {
    if condition { Ok(()) } else { Err(error) }
}

/// Exports a function of the table for a loader, which may look any of these up by name.
macro_rules! export {
    ($name:ident = $field:ident($($parameter:ident: $type:ty),*) -> $result:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> $result {
            // SAFETY: the loader passes what OpenCL asks for.
            unsafe { table::TABLE.$field.expect("the table has it")($($parameter),*) }
        }
    };
}

export!(clIcdGetPlatformIDsKHR = clGetPlatformIDs(room: cl_uint, platforms: *mut cl_platform_id, count: *mut cl_uint) -> cl_int);
export!(clGetPlatformInfo = clGetPlatformInfo(platform: cl_platform_id, name: cl_platform_info, room: usize, value: *mut c_void, size: *mut usize) -> cl_int);
export!(clGetExtensionFunctionAddress = clGetExtensionFunctionAddress(name: *const c_char) -> *mut c_void);
