//! What the environment sets, read once.

use std::env;
use std::fmt::Display;
use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use clbc_runtime::{Cache, Settings};

const CACHE_BYTES: u64 = 1 << 30;

/// `CLBC_THREADS`
pub static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    let parse = |text: String| {
        let complain =
            |_: &_| warn(format_args!("CLBC_THREADS is {text:?}, not a positive number"));
        text.trim().parse::<NonZeroUsize>().inspect_err(complain).ok()
    };
    Settings { threads: env::var("CLBC_THREADS").ok().and_then(parse), ..Settings::default() }
});

/// `CLBC_BUILD_OPTIONS`, which follow each program's own.
pub static BUILD_OPTIONS: LazyLock<String> =
    LazyLock::new(|| env::var("CLBC_BUILD_OPTIONS").unwrap_or_default());

/// `CLBC_CACHE`
pub static CACHE: LazyLock<Option<Cache>> = LazyLock::new(|| {
    let folder = match env::var_os("CLBC_CACHE").filter(|value| !value.is_empty()) {
        Some(value) if value.eq_ignore_ascii_case("off") || value == "0" => return None,
        Some(folder) => std::path::absolute(folder).ok()?,
        None => dirs::cache_dir()?.join("clbc"),
    };
    Some(Cache::new(folder, &own_notes(), CACHE_BYTES))
});

/// Writes a line to stderr, which may be closed.
pub fn warn(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "clbc: {message}");
}

/// This library's ELF notes, among which is its build id.
fn own_notes() -> Vec<u8> {
    unsafe extern "C" {
        /// The linker puts this at the start of the file, which is loaded at offset 0.
        static __ehdr_start: libc::Elf64_Ehdr;
    }
    // SAFETY: the header says where the segments' descriptions are, and those where the notes were loaded.
    unsafe {
        let (header, start) = (&__ehdr_start, (&raw const __ehdr_start).addr());
        let at = |offset: u64| std::ptr::with_exposed_provenance::<u8>(start + offset as usize);
        let segments: &[libc::Elf64_Phdr] =
            std::slice::from_raw_parts(at(header.e_phoff).cast(), header.e_phnum.into());
        let notes = segments.iter().filter(|segment| segment.p_type == libc::PT_NOTE);
        let bytes =
            notes.map(|note| std::slice::from_raw_parts(at(note.p_vaddr), note.p_memsz as usize));
        bytes.flatten().copied().collect()
    }
}
