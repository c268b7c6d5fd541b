//! A provider's container.

use super::{Error, check, non_null};
use crate::Library;
use crate::ffi::{self, BifVersion, BinaryOptions, BinaryOptions08, Status, TargetInfo};
use std::ffi::{CString, c_void};
use std::path::Path;
use std::ptr::{self, NonNull};

unsafe extern "C" {
    fn malloc(size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

/// An `aclBinary`.
pub struct Binary<'l> {
    pub(super) library: &'l Library,
    pub(super) raw: NonNull<ffi::Binary>,
}

fn c_path(path: &Path) -> Result<CString, Error> {
    Ok(CString::new(path.as_os_str().as_encoded_bytes())?)
}

impl Library {
    fn own(&self, raw: *mut ffi::Binary, status: Status) -> Result<Binary<'_>, Error> {
        Ok(Binary { library: self, raw: non_null(raw, status)? })
    }

    /// An empty container.
    pub fn binary(&self, target: TargetInfo) -> Result<Binary<'_>, Error> {
        let base = BinaryOptions08 {
            struct_size: size_of::<BinaryOptions>(),
            elfclass: if target.arch_id.is_64_bit() { 2 } else { 1 },
            bitness: 1,
            temp_file: c"".as_ptr(),
            kernel_arg_align: 4,
        };
        let options = BinaryOptions { base, alloc: Some(malloc), dealloc: Some(free) };
        let target = TargetInfo::new(target.arch_id, target.chip_id);
        let (version, mut status) = (size_of::<ffi::Binary>(), Status::SUCCESS);
        // SAFETY: both structs are whole and state their sizes.
        let raw = unsafe { call!(self, aclBinaryInit(version, &target, &options, &mut status)) };
        self.own(raw, status)
    }

    /// Parses a container. The result borrows the image, since ACL does not promise a copy.
    pub fn read<'l>(&'l self, image: &'l [u8]) -> Result<Binary<'l>, Error> {
        let mut status = Status::SUCCESS;
        // SAFETY: the image outlives the binary.
        let raw =
            unsafe { call!(self, aclReadFromMem(image.as_ptr().cast(), image.len(), &mut status)) };
        self.own(raw, status)
    }

    /// Parses a container from a file.
    pub fn read_file(&self, path: &Path) -> Result<Binary<'_>, Error> {
        let (path, mut status) = (c_path(path)?, Status::SUCCESS);
        // SAFETY: the path and the status outlive the call.
        let raw = unsafe { call!(self, aclReadFromFile(path.as_ptr(), &mut status)) };
        self.own(raw, status)
    }
}

impl Binary<'_> {
    /// The device that it is for.
    pub fn target(&self) -> TargetInfo {
        // SAFETY: the handle is live, and both versions of the struct have the field there.
        unsafe { (*self.raw.as_ptr()).target }
    }

    /// Its format's version.
    pub fn version(&self) -> Result<BifVersion, Error> {
        // SAFETY: the handle is live.
        Ok(unsafe { call!(self.library, aclBinaryVersion(self.raw.as_ptr())) })
    }

    /// A copy in another version.
    pub fn converted(&self, version: BifVersion) -> Result<Self, Error> {
        // SAFETY: the handle is live.
        let raw = unsafe { call!(self.library, aclCreateFromBinary(self.raw.as_ptr(), version)) };
        self.library.own(raw, Status::SUCCESS)
    }

    /// The container as an ELF file.
    pub fn write(&mut self) -> Result<Vec<u8>, Error> {
        let (raw, mut memory, mut size) = (self.raw.as_ptr(), ptr::null_mut(), 0);
        // SAFETY: the handle is live. The buffer has `size` bytes and is ours to free, through the
        // `dealloc` that only the longer struct has.
        unsafe {
            let status = call!(self.library, aclWriteToMem(raw, &mut memory, &mut size));
            let start = non_null(memory.cast::<u8>(), status)?;
            let image = NonNull::slice_from_raw_parts(start, size).as_ref().to_vec();
            let has_allocator = (*raw).struct_size == size_of::<ffi::Binary>();
            let dealloc = if has_allocator { (*raw).bin_opts.dealloc } else { None };
            dealloc.unwrap_or(free)(memory);
            Ok(image)
        }
    }

    /// Writes the container to a file.
    pub fn write_file(&mut self, path: &Path) -> Result<(), Error> {
        let path = c_path(path)?;
        // SAFETY: the handle is live, and the path outlives the call.
        check(unsafe { call!(self.library, aclWriteToFile(self.raw.as_ptr(), path.as_ptr())) })
    }
}

impl Drop for Binary<'_> {
    fn drop(&mut self) {
        if let Some(destroy) = self.library.functions().aclBinaryFini {
            // SAFETY: the handle is live, and is not used again.
            unsafe { destroy(self.raw.as_ptr()) };
        }
    }
}
