//! Links ELF objects with lld, in memory.

use std::ffi::{CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::llvm::{c_string, guard, lossy};
use crate::{Error, Result};

unsafe extern "C" {
    fn clbc_run_lld(
        arguments: *const *const c_char,
        count: usize,
        log: *mut c_void,
        report: extern "C" fn(*mut c_void, *const c_char, usize),
    ) -> c_int;
}

/// What [`link_objects`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// A shared object with nothing undefined. From objects for `amdgcn-amd-amdhsa`, that is an HSA code object.
    Shared,
    /// A static executable that starts at `_start`.
    Executable,
}

/// Whether lld can still run. It has global state, so threads take turns.
static USABLE: Mutex<bool> = Mutex::new(true);

/// Links ELF objects and archives of one architecture.
pub fn link_objects(objects: &[&[u8]], kind: LinkKind) -> Result<Vec<u8>> {
    // lld would run text as a linker script, and does not recover from a damaged header.
    let is_sound =
        |bytes: &[u8]| bytes.starts_with(b"!<arch>\n") || object::File::parse(bytes).is_ok();
    if let Some(index) = objects.iter().position(|bytes| !is_sound(bytes)) {
        return Err(Error::Link(format!(
            "input {} is not a whole ELF object or an archive",
            index + 1
        )));
    }
    let in_memory = |error: io::Error| Error::Link(format!("no file in memory: {error}"));
    let inputs = objects
        .iter()
        .map(|bytes| memory_file(bytes))
        .collect::<io::Result<Vec<_>>>()
        .map_err(in_memory)?;
    // lld replaces a regular file with a new one beside it, but writes straight into a pipe.
    let (mut reader, writer) = io::pipe().map_err(in_memory)?;
    let mode = match kind {
        LinkKind::Shared => "-shared",
        LinkKind::Executable => "-static",
    };
    let fixed = ["ld.lld", mode, "--no-undefined", "--threads=1", "-o"].map(c_string);
    let descriptors = [writer.as_raw_fd()].into_iter().chain(inputs.iter().map(File::as_raw_fd));
    let paths = descriptors.map(|descriptor| c_string(&format!("/proc/self/fd/{descriptor}")));
    let arguments: Vec<_> = fixed.into_iter().chain(paths).collect();
    let drain = move || {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map(|_| bytes)
    };
    let draining = thread::Builder::new().spawn(drain).map_err(in_memory)?;
    run(&arguments)?;
    drop(writer);
    draining.join().expect("reading does not panic").map_err(in_memory)
}

fn run(arguments: &[CString]) -> Result<()> {
    extern "C" fn report(log: *mut c_void, text: *const c_char, size: usize) {
        // SAFETY: `log` is the string below, and the shim passes `size` bytes.
        unsafe { *log.cast::<String>() = lossy(text, size) }
    }
    let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    let mut log = String::new();
    let mut usable = USABLE.lock().unwrap_or_else(PoisonError::into_inner);
    if !*usable {
        return Err(Error::Link("lld crashed earlier in this process".into()));
    }
    // SAFETY: the arguments and the log outlive the call, and the lock keeps other threads out.
    let status = unsafe {
        guard(|| clbc_run_lld(pointers.as_ptr(), pointers.len(), (&raw mut log).cast(), report))
    };
    *usable = matches!(status, Ok(0 | 1));
    if status? == 0 {
        Ok(())
    } else {
        Err(Error::Link(log.replace("ld.lld: error: ", "").trim_end().into()))
    }
}

fn memory_file(bytes: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string, and a descriptor that comes back has no other owner.
    let mut file = unsafe {
        let descriptor = libc::memfd_create(c"clbc".as_ptr(), libc::MFD_CLOEXEC);
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        File::from_raw_fd(descriptor)
    };
    file.write_all(bytes)?;
    Ok(file)
}
