//! What a launch fixes in a kernel's code.

use super::{ArgumentSets, Extents, Lowered};
use crate::range::product;
use crate::tile::LARGEST_TILE;

/// What the code knows of the work-groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Grouping {
    /// The kernel cannot tell how it is grouped, so any slice of the range runs as one group.
    Unseen,
    /// The same for groups of this size that share nothing. The code works out their ids from the global ones.
    Merged([usize; 3]),
    /// They have this size.
    Fixed([usize; 3]),
    /// They may have any size.
    Any,
}

impl Grouping {
    pub fn runs_in_slices(self) -> bool {
        matches!(self, Self::Unseen | Self::Merged(_))
    }
}

/// What the code knows of the global ids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub enum Ids {
    Any,
    /// They are below 2^30, and so pass through an `int` unchanged, even with a constant added.
    Small,
    /// The same, and the range has no offset.
    FromZero,
}

#[derive(Clone)]
pub struct Variant {
    pub grouping: Grouping,
    pub ids: Ids,
    /// Each sampler's bits, and each image's channel order and type, in the order of the parameters.
    pub constants: Vec<u32>,
    /// A bit for each buffer, in that order, that is known to overlap no other.
    pub separate_buffers: u64,
    /// The arguments that are known to be the integers 0 and 1.
    pub equal_to: ArgumentSets,
    /// The launch's sizes, which decide the tile and which accesses of local memory need checks.
    pub extents: Extents,
}

impl Variant {
    /// The part of it that code serves only as it is.
    fn exact(&self) -> (Grouping, Ids, &[u32], u64) {
        (self.grouping, self.ids, &self.constants, self.separate_buffers)
    }

    /// Along each axis, whether there is room for one work-item, part of a register, a few tiles or many.
    fn room(&self) -> [u32; 3] {
        self.extents
            .local_size
            .map(|size| [2, 16, 256].partition_point(|&least| least <= size) as u32)
    }

    /// Whether the code that was made for it suits another.
    pub fn serves(&self, lowered: &Lowered, other: &Self) -> bool {
        let tile = lowered.choice.tile;
        let [masked, needed] = [self, other].map(|it| tile.overhangs(it.extents.local_size));
        // So short a launch is not worth a compile.
        let is_tiny =
            self.grouping.runs_in_slices() && product(other.extents.local_size) < LARGEST_TILE;
        let suits = match is_tiny {
            true => (0..3).all(|axis| masked[axis] || !needed[axis]),
            false => masked == needed && self.room() == other.room(),
        };
        let agrees = |number: usize| {
            (self.equal_to[number] ^ other.equal_to[number]) & lowered.telling[number] == 0
        };
        suits
            && (0..2).all(agrees)
            && self.exact() == other.exact()
            && lowered.bounds.cover(&other.extents)
    }

    /// What tells apart the variants whose code may differ.
    pub fn key(&self) -> impl std::hash::Hash {
        let fit = |size: usize| {
            (size.min(4 * LARGEST_TILE), size.trailing_zeros().min(LARGEST_TILE.ilog2()))
        };
        let extents = (!self.grouping.runs_in_slices()).then_some(&self.extents);
        (self.exact(), self.equal_to, self.extents.local_size.map(fit), extents)
    }
}
