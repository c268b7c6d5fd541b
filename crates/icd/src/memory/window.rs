//! Boxes of bytes, between which all transfers take place.

use std::ops::Range;
use std::ptr::with_exposed_provenance_mut;
use std::sync::Arc;

use opencl_sys::*;

use super::Memory;
use crate::ffi::Address;
use crate::{Result, require};

/// A smaller transfer is over before another core has joined in.
const WORTH_SHARING: usize = 2 << 20;
/// The bytes of a row that one core takes at least. It is a multiple of every pattern's size.
const PIECE: usize = 64 << 10;

/// A longer `memcpy` takes a way that is slow to start.
const FILL_BLOCK: usize = 1 << 10;
/// A larger copy goes round the caches, which cannot hold it. `memcpy` would, but sees only the pieces.
const WORTH_STREAMING: usize = 32 << 20;

/// The bytes in a row, the rows in a slice, and the slices.
pub type Size = [usize; 3];

/// Where a box lies in some memory.
#[derive(Clone, Copy)]
pub struct Placement {
    size: Size,
    /// The bytes from one row to the next, and from one slice to the next.
    pitches: [usize; 2],
    offset: usize,
    end: usize,
}

impl Placement {
    /// A box in rows and slices with these pitches, where 0 means no padding.
    pub fn new(origin: [usize; 3], size: Size, [row, slice]: [usize; 2]) -> Result<Self> {
        let or = |pitch: usize, least: usize| match pitch {
            0 => Some(least),
            _ => (pitch >= least).then_some(pitch),
        };
        let place = || {
            let row = or(row, size[0])?;
            let slice = or(slice, row.checked_mul(size[1])?)?;
            let at = |[x, y, z]: [usize; 3]| {
                x.checked_add(y.checked_mul(row)?)?.checked_add(z.checked_mul(slice)?)
            };
            let [width, rows, slices] = size.map(|extent| extent.checked_sub(1));
            let (offset, last) = (at(origin)?, at([width?, rows?, slices?])?);
            let end = offset.checked_add(last)?.checked_add(1)?;
            Some(Self { size, pitches: [row, slice], offset, end })
        };
        place().ok_or(CL_INVALID_VALUE)
    }

    /// A rectangle of a buffer, whose slices are whole rows apart.
    pub fn rectangle(origin: [usize; 3], size: Size, pitches: [usize; 2]) -> Result<Self> {
        let placement = Self::new(origin, size, pitches)?;
        let [row, slice] = placement.pitches;
        require(slice.is_multiple_of(row), CL_INVALID_VALUE).map(|()| placement)
    }

    pub fn line(offset: usize, bytes: usize) -> Result<Self> {
        Self::new([offset, 0, 0], [bytes, 1, 1], [0; 2])
    }

    pub fn pitches(&self) -> [usize; 2] {
        self.pitches
    }

    /// Whether its rows follow each other without a gap.
    fn is_solid(&self) -> bool {
        self.end - self.offset == self.size.iter().product::<usize>()
    }
}

/// A box of memory that may be read and written while this exists.
pub struct Window {
    base: usize,
    placement: Placement,
    /// `None` if the host answers for the memory.
    pub owner: Option<Arc<Memory>>,
}

impl Window {
    pub fn of_host(host: Address, placement: Placement) -> Result<Self> {
        require(
            !host.is_null() && host.number().checked_add(placement.end).is_some(),
            CL_INVALID_VALUE,
        )?;
        Ok(Self { base: host.number(), placement, owner: None })
    }

    pub fn of(memory: Arc<Memory>, placement: Placement) -> Result<Self> {
        require(placement.end <= memory.size, CL_INVALID_VALUE)?;
        Ok(Self { base: memory.address, placement, owner: Some(memory) })
    }

    pub fn start(&self) -> usize {
        self.base + self.placement.offset
    }

    pub fn size(&self) -> Size {
        self.placement.size
    }

    /// The addresses of a row, counted through all slices.
    fn row(&self, index: usize) -> Range<usize> {
        let Placement { size: [width, height, _], pitches: [row, slice], .. } = self.placement;
        let start = self.start() + index % height * row + index / height * slice;
        start..start + width
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let [end, other_end] = [self, other].map(|window| window.base + window.placement.end);
        if end <= other.start() || other_end <= self.start() {
            return false;
        }
        // The rows of each lie in rising order, so this is a merge.
        let (rows, mut ours, mut theirs) = (self.size()[1] * self.size()[2], 0, 0);
        while ours < rows && theirs < rows {
            match (self.row(ours), other.row(theirs)) {
                (one, another) if one.end <= another.start => ours += 1,
                (one, another) if another.end <= one.start => theirs += 1,
                _ => return true,
            }
        }
        false
    }

    /// Copies from a window of the same size.
    pub fn copy_from(&self, source: &Self) {
        let is_solid = self.placement.is_solid() && source.placement.is_solid();
        let is_apart =
            self.start().abs_diff(source.start()) >= self.placement.end - self.placement.offset;
        let streams =
            is_solid && is_apart && self.size().iter().product::<usize>() >= WORTH_STREAMING;
        let copy = if streams { stream } else { std::ptr::copy };
        for_each_run(self.size(), is_solid, |row, bytes| {
            let [to, from] =
                [self, source].map(|window| pointer(window.row(row).start + bytes.start));
            // SAFETY: the run is inside both windows. They overlap only if a host writes an object's memory to itself.
            unsafe { copy(from, to, bytes.len()) }
        });
    }

    /// Repeats a pattern, whose size is a power of two that divides the width.
    pub fn fill(&self, pattern: &[u8]) {
        let repeats = FILL_BLOCK.min(self.size().iter().product()) / pattern.len();
        let block = pattern.repeat(repeats);
        let is_one_byte = pattern.iter().all(|&byte| byte == pattern[0]);
        for_each_run(self.size(), self.placement.is_solid(), |row, bytes| {
            let to = pointer(self.row(row).start + bytes.start);
            if is_one_byte {
                // SAFETY: the run is inside the window.
                return unsafe { to.write_bytes(pattern[0], bytes.len()) };
            }
            for done in (0..bytes.len()).step_by(block.len()) {
                // SAFETY: as above.
                unsafe {
                    to.add(done).copy_from(block.as_ptr(), block.len().min(bytes.len() - done))
                }
            }
        });
    }
}

/// Copies with non-temporal stores.
///
/// # Safety
/// As for [`std::ptr::copy_nonoverlapping`].
unsafe fn stream(from: *const u8, to: *mut u8, bytes: usize) {
    let head = to.align_offset(64).min(bytes);
    let end = if cfg!(target_arch = "x86_64") { bytes - (bytes - head) % 64 } else { head };
    // SAFETY: all is inside the two ranges, the middle is aligned, and the fence publishes it.
    unsafe {
        to.copy_from(from, head);
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{__m128i, _mm_sfence, _mm_stream_si128};
            for at in (head..end).step_by(16) {
                _mm_stream_si128(
                    to.add(at).cast(),
                    from.add(at).cast::<__m128i>().read_unaligned(),
                );
            }
            _mm_sfence();
        }
        to.add(end).copy_from(from.add(end), bytes - end);
    }
}

fn pointer(address: usize) -> *mut u8 {
    with_exposed_provenance_mut(address)
}

/// Calls `work` on rows and ranges of their bytes that cover a box, on all cores if it is large. A solid box is one row.
fn for_each_run(
    [width, height, depth]: Size,
    is_solid: bool,
    work: impl Fn(usize, Range<usize>) + Sync,
) {
    let bytes = width * height * depth;
    let count = if is_solid { bytes.div_ceil(PIECE) } else { height * depth };
    let run = |units: Range<usize>| match is_solid {
        true => work(0, units.start * PIECE..bytes.min(units.end * PIECE)),
        false => units.for_each(|row| work(row, 0..width)),
    };
    if bytes < WORTH_SHARING || crate::device::HOST.threads == 1 {
        run(0..count)
    } else {
        clbc_runtime::on_all_cores(count, run)
    }
}
