//! AMD's `getLibDescs`, and its like for control modules.

use std::ffi::{c_char, c_int, c_uint};

use clbuiltins::LibrarySelector::{self, *};
use clbuiltins::{Accuracy, Controls, LibraryDescriptor, Target, control_descs, lib_descs};

use crate::boundary::{Result, attempt, options, text};

const MAX_NUM_LIBRARY_DESCS: usize = 11;

/// C's `LibraryDescriptor`.
#[repr(C)]
pub struct Descriptor {
    /// The bitcode.
    pub start: *const u8,
    /// Its length.
    pub size: usize,
}

impl From<&[u8]> for Descriptor {
    fn from(bytes: &[u8]) -> Self {
        Self { start: bytes.as_ptr(), size: bytes.len() }
    }
}

/// A selector's value in C.
pub fn value_of(selector: LibrarySelector) -> c_int {
    match selector {
        GPU_Library_Evergreen => 2,
        GPU_Library_SI => 3,
        CPU_Library_Generic => 4,
        CPU_Library_AVX => 5,
        CPU_Library_FMA4 => 6,
        CPU64_Library_Generic => 8,
        CPU64_Library_AVX => 9,
        CPU64_Library_FMA4 => 10,
        GPU64_Library_SI => 12,
        GPU_Library_CI => 14,
        GPU64_Library_CI => 15,
        GPU_Library_HSAIL => 16,
        CPU_Library_ARM => 32,
        CPU64_Library_AVX2 => 33,
        CPU64_Library_AVX512 => 34,
        CPU64_Library_AArch64 => 35,
        GPU64_Library_NVPTX => 36,
        // A test fails until a new selector has its value here and in the header.
        _ => 0,
    }
}

fn libraries(value: c_int) -> Result<&'static [LibraryDescriptor]> {
    let selector = LibrarySelector::ALL.iter().find(|&&selector| value_of(selector) == value);
    let selector = *selector.ok_or_else(|| format!("selector {value} has no libraries"))?;
    match (selector, lib_descs(selector), lib_descs(CPU_Library_ARM)) {
        (CPU_Library_Generic, Err(_), Ok(arm)) => Ok(arm),
        (_, list, _) => Ok(list?),
    }
}

/// # Safety
/// Each pointer is null or writable, `out` for 11 descriptors.
unsafe fn store(list: &[LibraryDescriptor], out: *mut Descriptor, count: *mut c_int) -> Result<()> {
    if out.is_null() || count.is_null() {
        return Err("an output is NULL".into());
    }
    assert!(list.len() <= MAX_NUM_LIBRARY_DESCS);
    // SAFETY: as for this function.
    unsafe {
        for (index, library) in list.iter().enumerate() {
            out.add(index).write(library.bytes.into());
        }
        count.write(list.len() as c_int);
    }
    Ok(())
}

/// Stores a selector's libraries in link order. Returns 0, or 1 with both outputs untouched.
///
/// # Safety
/// Each pointer is null or writable, `out` for 11 descriptors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn getLibDescs(
    selector: c_int,
    out: *mut Descriptor,
    count: *mut c_int,
) -> c_int {
    // SAFETY: as for this function.
    attempt(|| unsafe { store(libraries(selector)?, out, count) }).is_none().into()
}

/// Like [`getLibDescs`], for a GPU's control modules.
///
/// # Safety
/// As for [`getLibDescs`], and `gpu` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_control_descs(
    gpu: *const c_char,
    mask: c_uint,
    code_object_version: c_uint,
    out: *mut Descriptor,
    count: *mut c_int,
) -> c_int {
    let stored = attempt(|| {
        // SAFETY: as for this function.
        let target = Target::from_target_id(unsafe { text(gpu, "the GPU") }?)?;
        let gpu = target.gpu().ok_or("the target is not a GPU")?;
        let options = options(mask, code_object_version)?;
        if options.accuracy == Some(Accuracy::Reproducible) {
            return Err("no control module gives reproducible math; use clbuiltins_plan_new".into());
        }
        let controls = Controls::new(gpu, &options)?;
        // SAFETY: as for this function.
        unsafe { store(&control_descs(&controls)?, out, count) }
    });
    stored.is_none().into()
}
