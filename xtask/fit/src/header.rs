//! Writes fits and constants as OpenCL C.

use crate::minimax::{Fit, Sample};
use crate::real::{Real, real};
use rug::float::Round;

/// The name and significant bits of each type.
pub const TYPES: [(&str, u32); 2] = [("float", 24), ("double", 53)];

/// The builtins' `LIFT`, a scale that keeps small terms from underflow.
pub const LIFT: f64 = 4_294_967_296.0;

/// Gives the value, and the change in it that makes a relative error of 1 in the builtin's result.
/// Its second argument rounds a constant to the type.
pub type Function<'a> = dyn Fn(&Real, &dyn Fn(Real) -> Real) -> (Real, Real) + 'a;

/// A function to approximate. Pairs are for float and for double.
pub struct Approximation<'a> {
    /// The array's name, less its type.
    pub name: &'a str,
    /// The function, in words.
    pub formula: &'a str,
    /// Where it is used.
    pub interval: [(f64, f64); 2],
    /// The error allowed, in units of 2^-24 and 2^-53, roughly ulps. The fit is the shortest within
    /// it. 0 leaves the type out.
    pub budget: [f64; 2],
    /// Whether to fit a ratio of two polynomials, `<name>_above` and `<name>_below`.
    pub rational: bool,
    /// An argument at which the error is held to the given number of units.
    pub pin: Option<(f64, [f64; 2])>,
    /// The function itself.
    pub function: &'a Function<'a>,
}

/// The usual choices; see [`Approximation`].
pub const POLYNOMIAL: Approximation = Approximation {
    name: "",
    formula: "",
    interval: [(0.0, 1.0); 2],
    budget: [1.0; 2],
    rational: false,
    pin: None,
    function: &|x, _| (x.clone(), x.clone()),
};

/// The usual choices for a ratio.
pub const RATIONAL: Approximation = Approximation { rational: true, ..POLYNOMIAL };

/// For a fit whose relative error is the result's.
pub fn relative(value: Real) -> (Real, Real) {
    (value.clone(), value)
}

/// One generated file.
#[derive(Default)]
pub struct Header(pub String);

impl Header {
    /// Adds the shortest fit that meets the budget, for each type.
    pub fn fit(&mut self, approximation: Approximation) {
        let Approximation { name, formula, interval, budget, .. } = approximation;
        self.0 += &format!("\n// {formula}\n");
        for (index, (ty, bits)) in TYPES.into_iter().enumerate().filter(|(i, _)| budget[*i] > 0.0) {
            let (fit, error) = approximation.shortest(index);
            let (above, below) = (fit.numerator.len() - 1, fit.denominator.len() - 1);
            let degree = if below > 0 { format!("{above}/{below}") } else { above.to_string() };
            let (low, high) = interval[index];
            let note =
                format!("On [{low}, {high}], degree {degree}, error {error:.3} * 2^-{bits}.");
            eprintln!("{name} {ty}: {note}");
            let array = |part: &str, values: &[Real]| {
                let term = |value: &Real| format!(" C({})", literal(value, ty));
                let line = |values: &[Real]| values.iter().map(term).collect::<String>();
                let lines = values.chunks(4).map(line).collect::<Vec<_>>().join(" \\\n ");
                format!(
                    "#define {name}{part}_{ty}(C) \\\n {lines}\nCOEFFICIENTS({ty}, {name}{part}_{ty})\n"
                )
            };
            let arrays = match approximation.rational {
                true => array("_above", &fit.numerator) + &array("_below", &fit.denominator),
                false => array("", &fit.numerator),
            };
            self.for_type(ty, &format!("// {note}\n{arrays}"));
        }
    }

    /// Adds `NAME_float` and `NAME_double`.
    pub fn constant(&mut self, name: &str, formula: &str, value: Real) {
        self.0 += &format!("\n// {formula}\n");
        for (ty, bits) in TYPES {
            let literal = literal(&value.rounded(bits, Round::Nearest), ty);
            self.0 += &format!("#define {name}_{ty} {literal}\n");
        }
    }

    /// Adds `NAME_1`, `NAME_2` and so on, which sum to the value. All but the last have `bits` bits
    /// and are rounded in `direction`.
    pub fn parts(&mut self, name: &str, formula: &str, value: Real, split: Split) {
        self.0 += &format!("\n// {formula}\n");
        for ((ty, full), bits) in TYPES.into_iter().zip(split.bits) {
            let mut rest = value.clone();
            for number in 1..=split.count {
                let part = match number == split.count {
                    true => rest.rounded(full, Round::Nearest),
                    false => rest.rounded(bits, split.direction),
                };
                self.0 += &format!("#define {name}_{number}_{ty} {}\n", literal(&part, ty));
                rest = rest - part;
            }
        }
    }

    /// Adds text that needs the type.
    pub fn for_type(&mut self, ty: &str, text: &str) {
        self.0 +=
            &if ty == "double" { format!("#ifdef HAS_FP64\n{text}#endif\n") } else { text.into() };
    }
}

/// How [`Header::parts`] divides a constant.
pub struct Split {
    /// The number of parts.
    pub count: usize,
    /// The significant bits of the leading parts.
    pub bits: [u32; 2],
    /// Their rounding.
    pub direction: Round,
}

/// A constant and the rest that its rounding leaves.
pub const HIGH_AND_LOW: Split = Split { count: 2, bits: [24, 53], direction: Round::Nearest };

impl Approximation<'_> {
    fn shortest(&self, index: usize) -> (Fit, f64) {
        let bits = TYPES[index].1;
        let (mut coarse, fine) = (self.samples(index, 160), self.samples(index, 1000));
        if let Some((x, errors)) = self.pin {
            let Sample { x, value, unit } = self.sample(index, real(x));
            coarse.push(Sample { x, value: value + &unit * errors[index], unit: unit * 1e-4 });
        }
        let worst = |fit: &Fit, at: &[Sample]| at.iter().map(|s| fit.error(s)).fold(0.0, f64::max);
        for unknowns in 1..40 {
            let below = if self.rational { unknowns / 2 } else { 0 };
            let terms = (unknowns - below, below);
            // Plain least squares is quick, and never far above the minimax error.
            if worst(&Fit::new(&coarse, terms, 200, 3), &coarse[..160]) < 8.0 * self.budget[index] {
                let fit = Fit::new(&coarse, terms, bits, 40);
                let error = worst(&fit, &fine);
                if error <= self.budget[index] {
                    return (fit, error);
                }
            }
        }
        panic!("no fit of {} is within its budget", self.name)
    }

    fn sample(&self, index: usize, x: Real) -> Sample {
        let bits = TYPES[index].1;
        let (value, unit) = (self.function)(&x, &|exact| exact.rounded(bits, Round::Nearest));
        Sample { x, value, unit: unit.abs() / real(f64::from(bits)).exp2() }
    }

    /// Chebyshev's nodes. A ratio's lean to the low end, where these functions bend. An endless
    /// interval has them in x / (1 + x).
    fn samples(&self, index: usize, count: u32) -> Vec<Sample> {
        let (low, high) = self.interval[index];
        let node = |number: u32| {
            let angle = crate::real::pi() * (f64::from(number) + 0.5) / f64::from(count);
            let share = (real(1.0) - angle.cos()) / 2.0;
            if high.is_infinite() {
                return self.sample(index, &share / (real(1.0) - &share) + low);
            }
            let share =
                if self.rational { (&share * 4.0).exp_m1() / real(4.0).exp_m1() } else { share };
            self.sample(index, share * (high - low) + low)
        };
        (0..count).map(node).collect()
    }
}

/// An array's initializer.
pub fn literals(values: &[Real], ty: &str) -> String {
    let line = |values: &[Real]| {
        values.iter().fold(String::from(" "), |line, value| line + " " + &literal(value, ty) + ",")
    };
    format!("{{\n{}\n}}", values.chunks(4).map(line).collect::<Vec<_>>().join("\n"))
}

/// A hexadecimal literal of a value that the type holds exactly.
pub fn literal(value: &Real, ty: &str) -> String {
    let value = value.approximate();
    let suffix = if ty == "float" { "f" } else { "" };
    if value == 0.0 {
        return format!("0.0{suffix}");
    }
    let (sign, bits) = (if value < 0.0 { "-" } else { "" }, value.abs().to_bits());
    let digits = format!("0x1.{:013x}", bits & ((1 << 52) - 1));
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{digits}p{}{suffix}", (bits >> 52) as i64 - 1023)
}
