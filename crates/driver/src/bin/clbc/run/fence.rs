//! Turns a kernel's stray access into a message.

use std::ffi::c_void;
use std::ptr;

/// The inaccessible address space on each side of a buffer.
const FENCE: usize = 1 << 30;

/// Memory that ends as near to a fence as its alignment allows. It is also aligned to any power of two that divides
/// its size.
pub struct Fenced {
    mapping: *mut c_void,
    pages: usize,
    size: usize,
    alignment: usize,
}

impl Fenced {
    pub fn new(bytes: &[u8], alignment: usize) -> std::io::Result<Self> {
        let (pages, flags) =
            (bytes.len().next_multiple_of(1 << 16), libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a fresh mapping, whose middle is made writable before the copy.
        unsafe {
            let mapping =
                libc::mmap(ptr::null_mut(), pages + 2 * FENCE, libc::PROT_NONE, flags, -1, 0);
            if mapping == libc::MAP_FAILED {
                return Err(std::io::Error::last_os_error());
            }
            let fenced = Self { mapping, pages, size: bytes.len(), alignment };
            if libc::mprotect(mapping.byte_add(FENCE), pages, libc::PROT_READ | libc::PROT_WRITE)
                != 0
            {
                return Err(std::io::Error::last_os_error());
            }
            ptr::copy_nonoverlapping(bytes.as_ptr(), fenced.address().cast(), bytes.len());
            Ok(fenced)
        }
    }

    pub fn address(&self) -> *mut c_void {
        self.mapping
            .wrapping_byte_add(FENCE + self.pages - self.size.next_multiple_of(self.alignment))
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: `new` filled them, and no kernel runs meanwhile.
        unsafe { std::slice::from_raw_parts(self.address().cast(), self.size) }
    }
}

impl Drop for Fenced {
    fn drop(&mut self) {
        // SAFETY: `self` owns the mapping.
        unsafe { libc::munmap(self.mapping, self.pages + 2 * FENCE) };
    }
}

/// Must come before LLVM starts, whose handler then passes on the faults that are not its own.
pub fn report_faults() {
    extern "C" fn report(_: libc::c_int) {
        let message = "clbc: error: the kernel faulted; does it stay inside its buffers and images at this global size?\n";
        // SAFETY: both calls may be made in a signal handler.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(1);
        }
    }
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGTRAP] {
        // SAFETY: the handler never returns.
        unsafe { libc::signal(signal, report as *const () as libc::sighandler_t) };
    }
}
