//! A provider's compiler, and what it does with containers.

use super::{Binary, Error, check, non_null};
use crate::Library;
use crate::ffi::{self, Query, Section, Stage, Status};
use crate::metadata::Argument;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{self, NonNull};

/// An `aclCompiler`.
pub struct Compiler<'l> {
    library: &'l Library,
    raw: NonNull<ffi::Compiler>,
}

thread_local! {
    /// What a provider has sent to [`collect`]; ACL's callback has no user pointer.
    static MESSAGES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

unsafe extern "C" fn collect(text: *const c_char, size: usize) {
    if !text.is_null() {
        // SAFETY: the provider passes `size` readable bytes.
        let text = unsafe { std::slice::from_raw_parts(text.cast(), size) };
        MESSAGES.with_borrow_mut(|messages| messages.push(String::from_utf8_lossy(text).into()));
    }
}

/// # Safety
/// If the call succeeded, `start` has `size` bytes that stay as they are for `'a`.
unsafe fn borrowed<'a>(
    start: *const c_void,
    size: usize,
    status: Status,
) -> Result<&'a [u8], Error> {
    let start = non_null(start.cast::<u8>().cast_mut(), status)?;
    // SAFETY: as for this function.
    Ok(unsafe { NonNull::slice_from_raw_parts(start, size).as_ref() })
}

impl Library {
    /// A new compiler.
    pub fn compiler(&self) -> Result<Compiler<'_>, Error> {
        let mut status = Status::SUCCESS;
        // SAFETY: the options may be null.
        let raw = unsafe { call!(self, aclCompilerInit(ptr::null_mut(), &mut status)) };
        Ok(Compiler { library: self, raw: non_null(raw, status)? })
    }
}

impl Compiler<'_> {
    /// Both raw handles, which are live and of one library.
    fn with(&self, binary: &Binary) -> Result<(*mut ffi::Compiler, *mut ffi::Binary), Error> {
        if !ptr::eq(self.library, binary.library) {
            return Err(Error::ForeignBinary);
        }
        Ok((self.raw.as_ptr(), binary.raw.as_ptr()))
    }

    fn check_with_log(&self, status: Status) -> Result<(), Error> {
        check(status).map_err(|_| Error::Failed { status, log: self.log().unwrap_or_default() })
    }

    /// The log of the latest build.
    pub fn log(&self) -> Result<String, Error> {
        // SAFETY: the handle is live; the log ends in a NUL and is copied at once.
        unsafe {
            let log = call!(self.library, aclGetCompilerLog(self.raw.as_ptr()));
            let log = non_null(log.cast_mut(), Status::SUCCESS)?;
            Ok(CStr::from_ptr(log.as_ptr()).to_string_lossy().into())
        }
    }

    /// Adds bytes to a section.
    pub fn insert_section(
        &self,
        binary: &mut Binary,
        section: Section,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let ((cl, bin), start) = (self.with(binary)?, bytes.as_ptr().cast());
        // SAFETY: the handles are live, and the provider copies the bytes.
        check(unsafe {
            call!(self.library, aclInsertSection(cl, bin, start, bytes.len(), section))
        })
    }

    /// Borrows a section.
    pub fn section<'b>(&self, binary: &'b Binary, section: Section) -> Result<&'b [u8], Error> {
        let ((cl, bin), mut size, mut status) = (self.with(binary)?, 0, Status::SUCCESS);
        // SAFETY: the handles are live. The bytes are the binary's, which cannot change for `'b`.
        unsafe {
            let start =
                call!(self.library, aclExtractSection(cl, bin, &mut size, section, &mut status));
            borrowed(start, size, status)
        }
    }

    /// Removes a section.
    pub fn remove_section(&self, binary: &mut Binary, section: Section) -> Result<(), Error> {
        let (cl, bin) = self.with(binary)?;
        // SAFETY: the handles are live.
        check(unsafe { call!(self.library, aclRemoveSection(cl, bin, section)) })
    }

    /// Adds named bytes to a section.
    pub fn insert_symbol(
        &self,
        binary: &mut Binary,
        section: Section,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let ((cl, bin), name) = (self.with(binary)?, CString::new(name)?);
        let (start, size) = (bytes.as_ptr().cast(), bytes.len());
        // SAFETY: the handles are live, and the provider copies the name and the bytes.
        check(unsafe {
            call!(self.library, aclInsertSymbol(cl, bin, start, size, section, name.as_ptr()))
        })
    }

    /// Borrows a symbol's bytes.
    pub fn symbol<'b>(
        &self,
        binary: &'b Binary,
        section: Section,
        name: &str,
    ) -> Result<&'b [u8], Error> {
        let ((cl, bin), name) = (self.with(binary)?, CString::new(name)?);
        let (mut size, mut status) = (0, Status::SUCCESS);
        // SAFETY: the handles are live. The bytes are the binary's, which cannot change for `'b`.
        unsafe {
            let start = call!(
                self.library,
                aclExtractSymbol(cl, bin, &mut size, section, name.as_ptr(), &mut status)
            );
            borrowed(start, size, status)
        }
    }

    /// Removes a symbol.
    pub fn remove_symbol(
        &self,
        binary: &mut Binary,
        section: Section,
        name: &str,
    ) -> Result<(), Error> {
        let ((cl, bin), name) = (self.with(binary)?, CString::new(name)?);
        // SAFETY: the handles are live, and the name outlives the call.
        check(unsafe { call!(self.library, aclRemoveSymbol(cl, bin, section, name.as_ptr())) })
    }

    /// Runs the stages between two forms of the program, in place.
    pub fn compile(
        &mut self,
        binary: &mut Binary,
        options: &str,
        from: Stage,
        to: Stage,
    ) -> Result<(), Error> {
        let ((cl, bin), options) = (self.with(binary)?, CString::new(options)?);
        // SAFETY: the handles are live, and the options outlive the call.
        let status =
            unsafe { call!(self.library, aclCompile(cl, bin, options.as_ptr(), from, to, None)) };
        self.check_with_log(status)
    }

    /// Links the IR of other containers into that of `binary`.
    pub fn link(
        &mut self,
        binary: &mut Binary,
        others: &[&Binary],
        options: &str,
    ) -> Result<(), Error> {
        let ((cl, bin), options) = (self.with(binary)?, CString::new(options)?);
        let others = others.iter().map(|other| Ok(self.with(other)?.1));
        let mut others: Vec<_> = others.collect::<Result<_, Error>>()?;
        let (count, others, mode) =
            (others.len() as u32, others.as_mut_ptr(), Stage::LLVMIR_BINARY);
        // SAFETY: all handles are live, and the list has `count` of them.
        let status = unsafe {
            call!(self.library, aclLink(cl, bin, count, others, mode, options.as_ptr(), None))
        };
        self.check_with_log(status)
    }

    /// A kernel's ISA text.
    pub fn disassemble(&mut self, binary: &mut Binary, kernel: &str) -> Result<String, Error> {
        let ((cl, bin), kernel) = (self.with(binary)?, CString::new(kernel)?);
        // SAFETY: the handles are live, and the name outlives the call.
        let status =
            unsafe { call!(self.library, aclDisassemble(cl, bin, kernel.as_ptr(), Some(collect))) };
        let messages = MESSAGES.take();
        self.check_with_log(status)?;
        Ok(messages.into_iter().next().unwrap_or_default())
    }

    /// Appends the argument `_debug_<name>` to an AMDIL kernel's metadata.
    pub fn add_debug_argument(
        &self,
        binary: &mut Binary,
        kernel: &str,
        name: &str,
        by_value: bool,
    ) -> Result<(), Error> {
        let ((cl, bin), kernel, name) =
            (self.with(binary)?, CString::new(kernel)?, CString::new(name)?);
        // SAFETY: the handles are live, and the names outlive the call.
        check(unsafe {
            call!(
                self.library,
                aclDbgAddArgument(cl, bin, kernel.as_ptr(), name.as_ptr(), by_value)
            )
        })
    }

    /// The raw answer to a query; `kernel` is `None` for those about the whole container.
    pub fn query(
        &self,
        binary: &Binary,
        query: Query,
        kernel: Option<&str>,
    ) -> Result<Vec<u8>, Error> {
        let ((cl, bin), kernel) = (self.with(binary)?, kernel.map(CString::new).transpose()?);
        let kernel = kernel.as_deref().map_or(ptr::null(), CStr::as_ptr);
        let mut size = 0;
        // SAFETY: the handles are live; a null buffer asks for the size.
        check(unsafe {
            call!(self.library, aclQueryInfo(cl, bin, query, kernel, ptr::null_mut(), &mut size))
        })?;
        let mut answer = vec![0u8; size];
        // AMD's library overruns the buffer when asked for an empty list.
        if size != 0 {
            let buffer = answer.as_mut_ptr().cast();
            // SAFETY: as above, and the buffer has `size` bytes.
            check(unsafe {
                call!(self.library, aclQueryInfo(cl, bin, query, kernel, buffer, &mut size))
            })?;
        }
        Ok(answer)
    }

    /// The plain names of the container's kernels.
    pub fn kernel_names(&self, binary: &Binary) -> Result<Vec<String>, Error> {
        let answer = self.query(binary, Query::KERNEL_NAMES, None)?;
        let names = String::from_utf8_lossy(&answer);
        Ok(names.trim_end_matches('\0').split_whitespace().map(String::from).collect())
    }

    /// A kernel's arguments. On HSAIL, ACL's name for kernel `k` is `&__OpenCL_k_kernel`.
    pub fn arguments(&self, binary: &Binary, kernel: &str) -> Result<Vec<Argument>, Error> {
        let answer = self.query(binary, Query::ARGUMENT_ARRAY, Some(kernel))?;
        Argument::decode_list(&answer).ok_or(super::failed(Status::ERROR))
    }
}

impl Drop for Compiler<'_> {
    fn drop(&mut self) {
        if let Some(destroy) = self.library.functions().aclCompilerFini {
            // SAFETY: the handle is live, and is not used again.
            unsafe { destroy(self.raw.as_ptr()) };
        }
    }
}
