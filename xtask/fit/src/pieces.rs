//! Piecewise polynomials, laid out for each way in which a CPU can look a piece up.

use crate::header::{Header, LIFT, TYPES, literals};
use crate::minimax::{Fit, Sample};
use crate::real::{Real, pi, real};
use rug::float::Round;

/// How the coefficients are stored; `builtins/gen/math/pieces.h` reads them.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// A column for each term, which fills two 512-bit registers.
    Wide,
    /// A column of 256 bits for each term. Only float has it.
    Narrow,
    /// A row for each piece, in whole 128-bit loads.
    Rows,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 3] = [Self::Wide, Self::Narrow, Self::Rows];

    fn name(self) -> &'static str {
        ["wide", "narrow", "rows"][self as usize]
    }

    fn pieces(self, type_bits: usize) -> usize {
        match self {
            Self::Wide => 1024 / type_bits,
            Self::Narrow => 256 / type_bits,
            Self::Rows => 4 * type_bits,
        }
    }
}

/// An odd function that rises from a slope near 1 to the value 1. Its pieces lie around the
/// multiples of a step, and hold `LIFT` times what it adds to `min(x, knee)`, where the knee is the
/// edge nearest 1. Pairs are for float and for double.
pub struct SaturatingCurve<'a> {
    /// The function's name, and its tables'.
    pub name: &'a str,
    /// An argument from which on it rounds to 1.
    pub end: [f64; 2],
    /// The error allowed, in units of 2^-24 and 2^-53. 0 leaves the type out.
    pub budget: [f64; 2],
    /// The layouts to write.
    pub layouts: &'a [Layout],
    /// The function itself.
    pub function: fn(&Real) -> Real,
}

impl Header {
    /// Adds `NAME_LAYOUT_TYPE`, a macro for the table, its number of terms, step, knee and end.
    pub fn pieces(&mut self, curve: &SaturatingCurve) {
        self.0 += &format!("\n// LIFT ({}(x) - min(x, knee))\n", curve.name);
        for (index, (ty, _)) in TYPES.into_iter().enumerate() {
            for &layout in curve.layouts.iter().filter(|_| curve.budget[index] > 0.0) {
                if layout != Layout::Narrow || ty == "float" {
                    self.for_type(ty, &curve.table(index, layout));
                }
            }
        }
    }
}

impl SaturatingCurve<'_> {
    fn table(&self, index: usize, layout: Layout) -> String {
        let ((ty, digits), end) = (TYPES[index], self.end[index]);
        let type_bits = 32 << index;
        let count = layout.pieces(type_bits);
        // The step has only 6 significant bits, so that its multiples, the centres, are exact.
        let step = real(end / (count as f64 - 0.5)).rounded(6, Round::Up).approximate();
        let knee = ((1.0 / step).floor() + 0.5) * step;

        let fit_all = |terms: usize| -> Option<(Vec<Vec<Real>>, f64)> {
            let (mut rows, mut worst) = (Vec::new(), 0.0_f64);
            for number in 0..count {
                let (row, error) = self.fit(number as f64 * step, step, knee, terms, digits);
                worst = worst.max(error);
                (worst <= self.budget[index]).then(|| rows.push(row))?;
            }
            Some((rows, worst))
        };
        let terms_in_a_load = if layout == Layout::Rows { 128 / type_bits } else { 1 };
        let (rows, error) = (3..24)
            .filter(|terms| terms % terms_in_a_load == 0)
            .find_map(fit_all)
            .unwrap_or_else(|| panic!("no fit of {} is within its budget", self.name));

        let terms = rows[0].len();
        let column = |term: usize| rows.iter().map(move |row| row[term].clone());
        let values: Vec<Real> = match layout {
            Layout::Rows => rows.concat(),
            _ => (0..terms).flat_map(column).collect(),
        };
        let name = format!("{}_{}", self.name, layout.name());
        let note = format!("{count} pieces, degree {}, error {error:.3} * 2^-{digits}.", terms - 1);
        eprintln!("{name} {ty}: {note}");
        format!(
            "// {note}\nTABLE({ty}, {name}_terms_{ty}) = {};\n\
             #define {name}_{ty} {name}_terms_{ty}, {terms}, {step}f, {knee}f, {end:?}f\n",
            literals(&values, ty)
        )
    }

    /// The terms of one piece in `x - centre`, lowest first, and their error.
    fn fit(
        &self,
        centre: f64,
        step: f64,
        knee: f64,
        terms: usize,
        digits: u32,
    ) -> (Vec<Real>, f64) {
        const SAMPLES: u32 = 48;
        let (low, high) = ((centre - step / 2.0).max(0.0), centre + step / 2.0);
        // The function is 0 at 0, so the piece around it has no constant term.
        let through_zero = centre == 0.0;
        let sample = |number: u32| {
            let angle = pi() * (f64::from(number) + 0.5) / f64::from(SAMPLES);
            let x = (real(1.0) - angle.cos()) / 2.0 * (high - low) + low;
            let value = (self.function)(&x);
            let line = if centre < knee { x.clone() } else { real(knee) };
            let scale = if through_zero { x.recip() * LIFT } else { real(LIFT) };
            let unit = &value * &scale / real(f64::from(digits)).exp2();
            Sample { x: x - centre, value: (value - line) * scale, unit }
        };
        let samples: Vec<Sample> = (0..SAMPLES).map(sample).collect();
        let fit = Fit::new(&samples, (terms - usize::from(through_zero), 0), digits, 6);
        let error = samples.iter().map(|sample| fit.error(sample)).fold(0.0, f64::max);
        (through_zero.then(|| real(0.0)).into_iter().chain(fit.numerator).collect(), error)
    }
}
