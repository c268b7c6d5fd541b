//! The stand-in for NVIDIA's libdevice.

use alloc::vec::Vec;

use super::Cutter;
use crate::{Accuracy, Error, LibrarySelector, Options, link_plan};

// LLVM links a file with libdevice's name, triple and layout into any NVPTX module without a warning.
const TRIPLE: &str = "nvptx64-nvidia-gpulibs";
const LAYOUT: &[u8] = b"e-i64:64-v16:16-v32:32-n16:32:64";

/// One module with every `__nv_*` function, which serves where NVIDIA's `libdevice.10.bc` does.
///
/// All else in it is internal, so a program's own `min` or `rsqrt` cannot take the place of ours.
///
/// ```
/// let bitcode = clbuiltins::libdevice(clbuiltins::Accuracy::Precise)?;
/// assert!(bitcode.starts_with(b"BC"));
/// # Ok::<(), clbuiltins::Error>(())
/// ```
///
/// # Errors
/// [`Error::FamilyDisabled`] without the `nvptx` feature.
pub fn libdevice(accuracy: Accuracy) -> Result<Vec<u8>, Error> {
    let selector = LibrarySelector::GPU64_Library_NVPTX;
    let plan =
        link_plan(selector.into(), &Options { accuracy: Some(accuracy), ..Options::default() })?;
    let mut cutter = Cutter::new(&plan.modules);
    for symbol in plan.modules.iter().flat_map(|module| module.symbols()) {
        if symbol.starts_with("__nv_") {
            cutter.request(symbol);
        }
    }
    cutter.exported = cutter.globals.len();
    Ok(cutter.finish(TRIPLE, LAYOUT, &[]))
}
