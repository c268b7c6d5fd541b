//! The one table: each builtin's result type, domain, reference and limit.
//!
//! An export with no row fails the tests. Limits are those of the Khronos conformance suite,
//! or of ROCm's documentation for the `__ocml_*` names. A [`Standard`] tightens them for `Precise`.

mod common;
mod convert;
mod device;
mod exact;
mod geometric;
mod integer;
mod math;
mod media;
mod memory;
mod relational;
mod standard;
mod vendor;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use rug::Float;

use crate::expect::{Expect, big};
use crate::overload::Overload;
use crate::types::{Scalar, Type, Value};

pub use device::tested_elsewhere;
pub use standard::{Standard, cuda_figure};

/// The arguments of one evaluation of a reference.
pub struct Call<'a> {
    /// The lanes of each argument in turn: one each, unless the shape is [`Shape::Whole`].
    pub args: &'a [Value],
    /// The result's type, likewise.
    pub result: Type,
    /// Whether the overload takes vectors. Known only to [`Shape::Masks`].
    pub vector: bool,
    /// The row's limit for the result's type, in ulp.
    pub limit: f32,
}

impl Call<'_> {
    fn float(&self, index: usize) -> f64 {
        self.args[index].float()
    }

    fn int(&self, index: usize) -> i128 {
        self.args[index].int()
    }

    /// An argument at a precision that gives errors to 2^-27 ulp, or that decides any rounding. The closest
    /// call is the arctangent of a tiny midpoint, which differs from it by a part in 2^302.
    fn big(&self, index: usize) -> Float {
        let further = if self.limit == 0.0 { 300 } else { 27 };
        big(self.args[index], self.args[0].scalar.precision() as u32 + further)
    }

    /// An argument at a precision at which a * b + c is exact.
    fn wide(&self, index: usize) -> Float {
        let scalar = self.args[0].scalar;
        big(self.args[index], 4 * (scalar.max_exponent() + scalar.precision()) as u32)
    }

    fn near(&self, exact: Float) -> Expect {
        Expect::near(self.result.scalar, exact, self.limit)
    }

    fn near_sum(&self, exact: Float, terms: &Float) -> Expect {
        Expect::near_sum(self.result.scalar, exact, terms, self.limit)
    }

    fn exactly(&self, x: f64) -> Expect {
        self.result.scalar.of_float(x).into()
    }

    fn wrapped(&self, value: i128) -> Expect {
        self.result.scalar.of_int(value).into()
    }

    fn saturated(&self, value: i128) -> Expect {
        let (least, greatest) = self.result.scalar.range();
        self.wrapped(value.clamp(least, greatest))
    }
}

/// How a function treats the lanes of its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Each lane by itself. Scalar arguments serve every lane, and pointers receive results.
    Lanes,
    /// As `Lanes`, but truth is 1 in a scalar and all ones in a vector.
    Masks,
    /// All lanes together.
    Whole,
    /// As `Whole`, with a pointer into a block of memory that is an argument and, unless it is
    /// read-only, a result.
    Memory {
        /// The elements in the block.
        length: usize,
        /// The elements ahead of the pointer.
        skip: usize,
    },
}

type Reference = Arc<dyn Fn(&Call) -> Vec<Expect> + Send + Sync>;
type Returns = Arc<dyn Fn(&Overload) -> Option<Type> + Send + Sync>;

/// All that the tests know about one function.
#[derive(Clone)]
pub struct Row {
    /// Its name without a width; rows of one family share their cases.
    pub family: String,
    /// The family of the row that this one copies, or else its own: `sin` for `__nv_sinf`.
    pub function: String,
    /// Whether it is one of OpenCL's math functions, or a vendor's.
    pub is_math: bool,
    /// How it treats lanes.
    pub shape: Shape,
    /// The result type of an overload; `None` for `void`.
    pub returns: Returns,
    /// Whether a pointer parameter points at `int`, for symbols that do not say.
    pub stores_int: bool,
    /// The allowed error in ulp for float, double and half; 0 is correct rounding.
    pub limits: [f32; 3],
    /// Whether it may flush subnormals on every target.
    pub may_flush: bool,
    /// Where its values vary most.
    pub interval: (f64, f64),
    /// Its own thresholds, beyond those of [`crate::inputs::thresholds`].
    pub points: &'static [f64],
    /// Makes the arguments of some random cases depend on each other, as the hard ones do.
    pub relate: Option<fn(&mut Rng, &mut [Value])>,
    /// Moves arguments into the domain on which the function is defined.
    pub restrict: fn(&mut [Value]),
    /// The lanes of the result, then those stored through a pointer.
    pub reference: Reference,
}

impl Row {
    fn with_results(reference: impl Fn(&Call) -> Vec<Expect> + Send + Sync + 'static) -> Self {
        Self {
            family: String::new(),
            function: String::new(),
            is_math: false,
            shape: Shape::Lanes,
            returns: Arc::new(|overload| {
                Some(overload.params[0].ty.scalar.lanes(overload.lanes()))
            }),
            stores_int: false,
            limits: [0.0; 3],
            may_flush: false,
            interval: (-8.0, 8.0),
            points: &[],
            relate: None,
            restrict: |_| {},
            reference: Arc::new(reference),
        }
    }

    fn new(reference: impl Fn(&Call) -> Expect + Send + Sync + 'static) -> Self {
        Self::with_results(move |call| vec![reference(call)])
    }

    fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    fn returns(self, returns: impl Fn(&Overload) -> Option<Type> + Send + Sync + 'static) -> Self {
        Self { returns: Arc::new(returns), ..self }
    }

    /// Gives the result's lanes a type that follows from the first argument's.
    fn returns_lanes(self, of: impl Fn(Scalar) -> Scalar + Send + Sync + 'static) -> Self {
        self.returns(move |overload| Some(of(overload.params[0].ty.scalar).lanes(overload.lanes())))
    }

    fn stores_int(self) -> Self {
        Self { stores_int: true, ..self }
    }

    fn ulp(self, float: f32, double: f32, half: f32) -> Self {
        Self { limits: [float, double, half], ..self }
    }

    fn over(self, low: f64, high: f64) -> Self {
        Self { interval: (low, high), ..self }
    }

    fn points(self, points: &'static [f64]) -> Self {
        Self { points, ..self }
    }

    fn relate(self, relate: fn(&mut Rng, &mut [Value])) -> Self {
        Self { relate: Some(relate), ..self }
    }

    fn restrict(self, restrict: fn(&mut [Value])) -> Self {
        Self { restrict, ..self }
    }

    /// The element type that tells an overload from its siblings: the first argument's, or what
    /// a load reads.
    pub fn element(&self, overload: &Overload) -> Scalar {
        let is_load = matches!(self.shape, Shape::Memory { .. }) && overload.params.len() == 2;
        overload.params[usize::from(is_load)].ty.scalar
    }

    /// The most lanes in an overload's parameters and result.
    pub fn width(&self, overload: &Overload) -> usize {
        overload.lanes().max((self.returns)(overload).map_or(1, |ty| ty.lanes))
    }

    /// Whether `Precise` promises more of it than `Fast`. Exact functions, `mad` and the `half_` and
    /// `native_` ones, which alone may flush, are the same in both.
    pub fn follows_accuracy(&self, scalar: Scalar) -> bool {
        let is_approximated = self.is_math && self.limit(scalar) > 0.0 && self.function != "mad";
        is_approximated && !self.may_flush && scalar != Scalar::Half
    }

    /// The limit for results of a type.
    pub fn limit(&self, scalar: Scalar) -> f32 {
        match scalar {
            Scalar::Float => self.limits[0],
            Scalar::Double => self.limits[1],
            Scalar::Half => self.limits[2],
            _ => 0.0,
        }
    }
}

#[derive(Default)]
struct Table(HashMap<String, Row>);

impl Table {
    fn add(&mut self, name: &str, row: Row) {
        self.add_to_family(name, name, row);
    }

    fn add_to_family(&mut self, family: &str, name: &str, row: Row) {
        let function = if row.function.is_empty() { family.into() } else { row.function.clone() };
        let earlier = self.0.insert(name.into(), Row { family: family.into(), function, ..row });
        assert!(earlier.is_none(), "{name} has two rows");
    }

    fn copy(&self, name: &str) -> Row {
        self.0[name].clone()
    }
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    math::add(&mut table);
    exact::add(&mut table);
    table.0.values_mut().for_each(|row| row.is_math = true);
    integer::add(&mut table);
    common::add(&mut table);
    geometric::add(&mut table);
    relational::add(&mut table);
    convert::add(&mut table);
    memory::add(&mut table);
    media::add(&mut table);
    vendor::add(&mut table);
    table
});

/// The row of a function, by its name in the source.
pub fn row(name: &str) -> Option<&'static Row> {
    TABLE.0.get(name)
}

/// Whether the name or the family of some function [`matches()`] this pattern.
pub fn knows(pattern: &str) -> bool {
    TABLE.0.iter().any(|(name, row)| matches(pattern, name) || matches(pattern, &row.family))
}

/// Whether a name is `pattern`, or starts with what comes before the pattern's final `*`.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(name == pattern, |prefix| name.starts_with(prefix))
}

/// Folds a finite or other value into the binades from 2^-reach to 2^reach, keeping its digits.
fn moderate(value: &mut Value, reach: i32) {
    let (scalar, fraction_bits) = (value.scalar, value.scalar.precision() - 1);
    let reach = reach.min(scalar.max_exponent() / 3);
    let magnitude = value.with_sign(false).bits;
    let exponent = (magnitude >> fraction_bits) as i32 - scalar.max_exponent();
    if magnitude != 0 && exponent.abs() > reach {
        *value = value.step(i64::from(exponent % reach - exponent) << fraction_bits);
    }
}
