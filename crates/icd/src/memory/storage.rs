//! Memory that the platform allocates.

use std::alloc::{Layout, alloc, dealloc};

use opencl_sys::CL_MEM_OBJECT_ALLOCATION_FAILURE;

use crate::Result;
use crate::device::ALIGNMENT;

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// Bytes that start out with any contents.
pub struct Storage {
    address: usize,
    layout: Layout,
}

impl Storage {
    /// `size` is not 0, and `alignment` is 0 or a power of two.
    pub fn new(size: usize, alignment: usize) -> Result<Self> {
        // Kernels read a 3-vector as a 4-vector, and many read a little past the end.
        let layout = Layout::from_size_align(size + ALIGNMENT, alignment.max(ALIGNMENT));
        let layout = layout.or(Err(CL_MEM_OBJECT_ALLOCATION_FAILURE))?;
        // SAFETY: the layout has a size.
        let start = unsafe { alloc(layout) };
        if start.is_null() {
            return Err(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        }
        if size >= 2 * HUGE_PAGE {
            let skipped = start.align_offset(PAGE);
            // SAFETY: it is a hint, on pages of this allocation. It saves most page faults and TLB misses.
            unsafe { libc::madvise(start.add(skipped).cast(), size - PAGE, libc::MADV_HUGEPAGE) };
        }
        Ok(Self { address: start.expose_provenance(), layout })
    }

    pub fn addresses(&self) -> std::ops::Range<usize> {
        self.address..self.address + self.layout.size() - ALIGNMENT
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and every command that uses it holds it.
        unsafe { dealloc(std::ptr::with_exposed_provenance_mut(self.address), self.layout) }
    }
}
