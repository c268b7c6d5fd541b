//! The one platform.

use std::ffi::c_char;
use std::sync::LazyLock;

use opencl_sys::*;

use crate::ffi::{Header, In, Info, Out, Parameter, Raw};
use crate::table::TABLE;
use crate::{Result, require};

pub const VENDOR: &str = "clbuiltins";
pub const PROFILE: &str = "FULL_PROFILE";
pub const VERSION: &str = concat!("OpenCL 3.0 clbc ", env!("CARGO_PKG_VERSION"));
pub const NUMERIC_VERSION: cl_version = make_version(3, 0, 0);
/// The version of every extension.
pub const FIRST_VERSION: cl_version = make_version(1, 0, 0);
pub const EXTENSIONS: [&str; 3] =
    ["cl_khr_icd", "cl_khr_create_command_queue", "cl_khr_extended_versioning"];

/// The platform, which a null handle also names.
pub struct Platform;

impl Platform {
    pub fn raw() -> Raw {
        static HEADER: LazyLock<&Header> = LazyLock::new(Header::leak);
        HEADER.raw()
    }
}

impl Parameter<Raw> for Platform {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        require(handle.is_null() || handle == Self::raw(), CL_INVALID_PLATFORM).map(|()| Self)
    }
}

pub fn list(room: cl_uint, platforms: Out<Raw>, count: Out<cl_uint>) -> Result {
    require(!platforms.is_null() || !count.is_null(), CL_INVALID_VALUE)?;
    platforms.list(&[Platform::raw()], room, count)
}

pub fn info(_: Platform, name: cl_platform_info) -> Result<Info> {
    Ok(match name {
        CL_PLATFORM_PROFILE => Info::text(PROFILE),
        CL_PLATFORM_VERSION => Info::text(VERSION),
        CL_PLATFORM_NUMERIC_VERSION => Info::uint(NUMERIC_VERSION),
        CL_PLATFORM_NAME => Info::text("clbc"),
        CL_PLATFORM_VENDOR => Info::text(VENDOR),
        CL_PLATFORM_EXTENSIONS => Info::text(EXTENSIONS.join(" ")),
        CL_PLATFORM_EXTENSIONS_WITH_VERSION => {
            Info::versions(EXTENSIONS.map(|name| (name, FIRST_VERSION)))
        }
        CL_PLATFORM_HOST_TIMER_RESOLUTION => Info::ulong(1),
        CL_PLATFORM_ICD_SUFFIX_KHR => Info::text("CLBC"),
        _ => return Err(CL_INVALID_VALUE),
    })
}

pub fn extension_of(platform: Raw, name: In<c_char>) -> Result<Raw> {
    require(platform == Platform::raw(), CL_INVALID_PLATFORM)?;
    extension(name)
}

/// The address of an extension's function. The exported names are of no use here: the loader's would hide them.
pub fn extension(name: In<c_char>) -> Result<Raw> {
    let address = match name.text().unwrap_or_default() {
        b"clIcdGetPlatformIDsKHR" => TABLE.clGetPlatformIDs.map(|entry| entry as Raw),
        b"clGetPlatformInfo" => TABLE.clGetPlatformInfo.map(|entry| entry as Raw),
        b"clCreateCommandQueueWithPropertiesKHR" => {
            TABLE.clCreateCommandQueueWithProperties.map(|entry| entry as Raw)
        }
        b"clGetKernelSubGroupInfoKHR" => TABLE.clGetKernelSubGroupInfo.map(|entry| entry as Raw),
        _ => None,
    };
    address.ok_or(CL_INVALID_VALUE)
}
