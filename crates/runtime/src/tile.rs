//! The block of neighbouring work-items that run together.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const AXES: [char; 3] = ['x', 'y', 'z'];

/// The most work-items in a tile: a mask of them fits a word.
pub const LARGEST_TILE: usize = 64;
/// The most in one of its rows, which is the length of OpenCL's longest vector.
const LONGEST_ROW: usize = 16;

/// So many neighbours along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Side {
    pub axis: usize,
    /// A power of two.
    pub length: usize,
}

/// Work-items that run together: some rows, each of neighbours along one axis.
///
/// They share vector registers, a lane each. `16x` is 16 neighbours along x; `8x,2y` is two such rows of 8, one above the
/// other; `16x,4x` is four rows end to end. With rows of one, as in `1x,4x`, each work-item keeps its own registers, and
/// only their instructions alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile {
    pub(crate) columns: Side,
    pub(crate) rows: Side,
}

impl Tile {
    /// One work-item.
    pub const SINGLE: Self = Self::row(0, 1);

    pub(crate) const fn row(axis: usize, length: usize) -> Self {
        Self { columns: Side { axis, length }, rows: Side { axis, length: 1 } }
    }

    /// So many of its rows along an axis.
    pub(crate) fn stacked(self, axis: usize, length: usize) -> Self {
        let axis = if length > 1 { axis } else { self.columns.axis };
        Self { rows: Side { axis, length }, ..self }
    }

    /// The number of work-items.
    pub fn size(self) -> usize {
        self.columns.length * self.rows.length
    }

    /// Whether they share vector registers.
    pub fn has_lanes(self) -> bool {
        self.columns.length > 1
    }

    /// The work-items along each axis.
    pub(crate) fn extents(self) -> [usize; 3] {
        let mut extents = [1; 3];
        extents[self.columns.axis] *= self.columns.length;
        extents[self.rows.axis] *= self.rows.length;
        extents
    }

    /// How much the id along an axis grows from one column to the next, and from one row to the next.
    pub(crate) fn id_steps(self, axis: usize) -> [i64; 2] {
        let is_along = |side: Side| side.axis == axis && side.length > 1;
        let row_length = if self.columns.axis == axis { self.columns.length } else { 1 };
        [is_along(self.columns).into(), if is_along(self.rows) { row_length as i64 } else { 0 }]
    }

    /// The axes in the order of the loops over them, innermost first.
    pub(crate) fn loop_order(self) -> [usize; 3] {
        [[0, 1, 2], [1, 0, 2], [2, 0, 1]][self.columns.axis]
    }

    /// Whether some of its work-items lie beyond the edge of a group of this size.
    pub(crate) fn overhangs(self, size: [usize; 3]) -> [bool; 3] {
        [0, 1, 2].map(|axis| !size[axis].is_multiple_of(self.extents()[axis]))
    }

    /// The tiles that cover a group of this size.
    pub(crate) fn count_in(self, size: [usize; 3]) -> usize {
        let counts = [0, 1, 2].map(|axis| size[axis].div_ceil(self.extents()[axis]));
        crate::range::product(counts)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [columns, rows] =
            [self.columns, self.rows].map(|side| format!("{}{}", side.length, AXES[side.axis]));
        out.pad(&if self.rows.length > 1 { format!("{columns},{rows}") } else { columns })
    }
}

impl FromStr for Tile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| {
            let text = text.trim().to_lowercase();
            let axis = AXES.iter().position(|&name| text.ends_with(name))?;
            let length: usize = text[..text.len() - 1].parse().ok()?;
            (length.is_power_of_two() && length <= LARGEST_TILE).then_some(Side { axis, length })
        };
        let sides: Option<Vec<Side>> = text.split(',').map(side).collect();
        let tile = match sides.as_deref() {
            Some(&[columns]) => Self::row(columns.axis, columns.length),
            Some(&[columns, rows]) => {
                Self::row(columns.axis, columns.length).stacked(rows.axis, rows.length)
            }
            _ => {
                return Err(
                    "a tile is one or two powers of two with their axes, such as 16x or 8x,2y"
                        .into(),
                );
            }
        };
        if tile.columns.length > LONGEST_ROW || tile.size() > LARGEST_TILE {
            return Err(format!(
                "a tile has at most {LARGEST_TILE} work-items, and {LONGEST_ROW} in a row"
            ));
        }
        Ok(tile)
    }
}
