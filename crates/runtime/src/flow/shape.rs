//! How a value varies over the work-items of a tile.

use super::Residue;
use crate::Tile;

/// Each row has a first value, and its lane `k` holds `first + k * stride`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pattern {
    pub stride: i64,
    /// The distance from one row's first value to the next row's, if that is a constant. It is 0 in a tile of one row.
    pub step: Option<i64>,
}

impl Pattern {
    /// The same in all lanes.
    pub const STILL: Self = Self { stride: 0, step: Some(0) };

    pub fn new([stride, step]: [i64; 2]) -> Self {
        Self { stride, step: Some(step) }
    }

    /// That of a value that grows by `stride` from each lane to the next, in the whole tile.
    pub fn even(tile: Tile, stride: i64) -> Self {
        let row = if tile.rows.length > 1 { tile.columns.length as i64 } else { 0 };
        Self::new([stride, stride.wrapping_mul(row)])
    }

    pub fn map(self, change: impl Fn(i64) -> i64) -> Self {
        Self { stride: change(self.stride), step: self.step.map(change) }
    }

    pub fn times(self, factor: i64) -> Self {
        self.map(|distance| distance.wrapping_mul(factor))
    }

    pub fn plus(self, other: Self) -> Self {
        let step = self.step.zip(other.step).map(|(one, other)| one.wrapping_add(other));
        Self { stride: self.stride.wrapping_add(other.stride), step }
    }

    /// The least and greatest distance from a first lane to the lanes that follow from it.
    pub fn offsets(self, tile: Tile) -> [i128; 2] {
        let across = i128::from(self.stride) * (tile.columns.length as i128 - 1);
        let down = i128::from(self.step.unwrap_or(0)) * (tile.rows.length as i128 - 1);
        [across.min(0) + down.min(0), across.max(0) + down.max(0)]
    }

    /// The distance between those two.
    pub fn span(self, tile: Tile) -> i128 {
        let [least, greatest] = self.offsets(tile);
        greatest - least
    }

    /// A pattern that both have.
    pub fn meet(self, other: Self) -> Option<Self> {
        let step = self.step.filter(|_| self.step == other.step);
        (self.stride == other.stride).then_some(Self { step, ..self })
    }

    /// What holds of every row's first value, given the residue of a [`Fact`].
    pub fn in_each_row(self, residue: Residue) -> Residue {
        residue.cut(self.step.map_or(u32::MAX, i64::trailing_zeros))
    }
}

/// How often lanes stray from a pattern. Unless they never do, a test at run time finds those that have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Straying {
    Never,
    /// Where an integer wraps.
    Rarely,
    /// At the edges of a picture, say.
    Sometimes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The same in all active lanes.
    Uniform,
    Linear {
        pattern: Pattern,
        straying: Straying,
    },
    /// Anything.
    Varying,
}

impl Shape {
    pub fn new(pattern: Pattern, straying: Straying) -> Self {
        match (pattern, straying) {
            (Pattern::STILL, Straying::Never) => Self::Uniform,
            _ => Self::Linear { pattern, straying },
        }
    }

    pub fn exact(pattern: Pattern) -> Self {
        Self::new(pattern, Straying::Never)
    }

    pub fn pattern(self) -> Option<Pattern> {
        match self {
            Self::Uniform => Some(Pattern::STILL),
            Self::Linear { pattern, .. } => Some(pattern),
            Self::Varying => None,
        }
    }

    pub fn straying(self) -> Straying {
        if let Self::Linear { straying, .. } = self { straying } else { Straying::Never }
    }

    pub fn is_guarded(self) -> bool {
        self.straying() != Straying::Never
    }

    /// Its pattern, if no lane can stray from that.
    pub fn exact_pattern(self) -> Option<Pattern> {
        self.pattern().filter(|_| !self.is_guarded())
    }
}

/// What is known of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact {
    pub shape: Shape,
    /// That of the first lane; of each row's first lane where the rows have no constant step.
    pub residue: Residue,
}

impl Fact {
    pub const VARYING: Self = Self::of(Shape::Varying);

    pub const fn of(shape: Shape) -> Self {
        Self { shape, residue: Residue { bits: 0, value: 0 } }
    }

    /// Its residue as an operand of a value that has this pattern.
    pub fn residue_for(self, result: Pattern) -> Residue {
        match (self.shape.pattern(), result.step) {
            (Some(own), None) => own.in_each_row(self.residue),
            _ => self.residue,
        }
    }

    /// What holds of both.
    pub fn meet(self, other: Self) -> Self {
        let patterns = self.shape.pattern().zip(other.shape.pattern());
        patterns.and_then(|(one, other)| one.meet(other)).map_or(Self::VARYING, |pattern| Self {
            shape: Shape::new(pattern, self.shape.straying().max(other.shape.straying())),
            residue: self.residue_for(pattern).meet(other.residue_for(pattern)),
        })
    }
}
