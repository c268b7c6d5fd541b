//! The places of arrays in a work-group's local memory.

/// The bytes left free around each array. An access just past one lies in no other, and the lanes of a vector that are off
/// may reach so far.
pub const GAP: usize = 256;

/// Arrays laid out one after another.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Layout {
    /// The sum of their sizes.
    pub used: usize,
    /// The bytes that they take, with padding.
    pub end: usize,
    /// The largest of their alignments.
    pub alignment: usize,
}

impl Layout {
    /// Adds an array, and returns its offset.
    pub fn reserve(&mut self, size: usize, alignment: usize) -> usize {
        let start = align_up(self.end, alignment);
        self.used += size;
        self.end = start + size + GAP;
        self.alignment = self.alignment.max(alignment);
        start
    }
}

/// Rounds up to a multiple of a power of two, without the division of `next_multiple_of`.
pub fn align_up(offset: usize, alignment: usize) -> usize {
    (offset + alignment - 1) & !(alignment - 1)
}
