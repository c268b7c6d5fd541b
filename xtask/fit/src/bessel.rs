//! Bessel functions of orders 0 and 1. Only the vendors' names have them.

use crate::header::{Approximation, HIGH_AND_LOW, Header, POLYNOMIAL, TYPES, literals, relative};
use crate::minimax::{Fit, Sample};
use crate::real::{Real, pi, real};
use rug::float::Round;

type Function = fn(&Real) -> Real;

/// For float and double: the pieces in an octave, and the coefficients of each after its centre and its
/// value there.
const PIECES: [(u32, usize); 2] = [(16, 6), (8, 12)];

/// `I(x)` of order 0 or 1, by its power series, whose terms are all positive.
fn modified(order: u32, x: &Real) -> Real {
    let mut term = if order == 0 { real(1.0) } else { x / 2.0 };
    let mut sum = term.clone();
    for k in 1..200 + x.approximate() as u32 {
        term = term * x.square() / f64::from(4 * k * (k + order));
        sum = sum + &term;
    }
    sum
}

fn from_zero(
    header: &mut Header,
    name: &str,
    formula: &str,
    end: f64,
    f: &dyn Fn(&Real) -> (Real, Real),
) {
    header.fit(Approximation {
        name,
        formula,
        interval: [(0.0, end); 2],
        budget: [0.6; 2],
        function: &|x, _| f(x),
        ..POLYNOMIAL
    });
}

/// j0, j1, y0, y1, i0 and i1.
pub fn bessel(header: &mut Header) {
    header.parts("HALF_TURN", "pi", pi(), HIGH_AND_LOW);
    header.parts("Y0_PER_BIT", "2 ln(2) / pi", real(4.0).ln() / pi(), HIGH_AND_LOW);
    header.parts("Y1_POLE", "2 / pi", real(2.0) / pi(), HIGH_AND_LOW);
    from_zero(header, "wave_series", "(sin(r) - r) / r^3 in z = r^2", 2.62, &|z| {
        let r = z.sqrt();
        ((r.sin() - &r) / z / &r, (z * &r).recip() / 2.0)
    });
    let orders: [(Function, Function); 2] = [(Real::j0, Real::y0), (Real::j1, Real::y1)];
    for (order, (j, y)) in (0..).zip(orders) {
        near_zero(header, order, j, y);
        pieces(header, &format!("j{order}"), j, true);
        pieces(header, &format!("y{order}"), y, false);
        modulus_and_phase(header, order, j, y);
        modified_fits(header, order);
    }
}

fn power(x: &Real, order: u32) -> Real {
    if order == 0 { real(1.0) } else { x.clone() }
}

/// `Y(x) = (ln(x) J(x) - order / x) 2 / pi + R(x)`, for x below 1/2.
fn near_zero(header: &mut Header, order: u32, j: Function, y: Function) {
    let formula = if order == 0 { "(J0(x) - 1) / z" } else { "J1(x) / x" };
    let formula = format!("{formula} * 2 ln(2) / pi in z = x^2");
    from_zero(header, &format!("y{order}_log_series"), &formula, 0.25, &|z| {
        let (x, per_bit) = (z.sqrt(), real(4.0).ln() / pi());
        match order {
            0 => ((j(&x) - 1.0) * &per_bit / z, per_bit / z / 4.0),
            _ => (j(&x) * per_bit / &x, y(&x) / &x / x.log2() / 4.0),
        }
    });
    let formula =
        format!("(Y{order}(x) - (ln(x) J{order}(x) - {order} / x) 2 / pi) / x^{order} in z = x^2");
    from_zero(header, &format!("y{order}_series"), &formula, 0.25, &|z| {
        let x = z.sqrt();
        let singular = (x.ln() * j(&x) - x.recip() * f64::from(order)) * 2.0 / pi();
        ((y(&x) - singular) / power(&x, order), y(&x) / power(&x, order) / 4.0)
    });
}

/// `J + iY = M e^(i theta)`, with `theta = x - (2 order + 1) pi / 4 + phi`, for x from 12 on.
fn modulus_and_phase(header: &mut Header, order: u32, j: Function, y: Function) {
    let formula = format!("The modulus M{order}(x) sqrt(x) in z = 1 / x^2");
    from_zero(header, &format!("modulus{order}_series"), &formula, 0.00695, &|z| {
        let x = z.sqrt().recip();
        relative(((j(&x).square() + y(&x).square()) * x).sqrt())
    });
    let formula = format!("The phase phi{order}(x) x in z = 1 / x^2");
    from_zero(header, &format!("phase{order}_series"), &formula, 0.00695, &|z| {
        let x = z.sqrt().recip();
        let turn = &x - pi() * f64::from(2 * order + 1) / 4.0;
        let (j, y, cos, sin) = (j(&x), y(&x), turn.cos(), turn.sin());
        let phi = ((&y * &cos - &j * &sin) / (j * cos + y * sin)).atan();
        (phi * &x, x / 2.0)
    });
}

/// The series serves up to 8 in float and 16 in double, and the tail from there to overflow.
fn modified_fits(header: &mut Header, order: u32) {
    header.fit(Approximation {
        name: &format!("i{order}_series"),
        formula: &format!("I{order}(x) / x^{order} in z = x^2"),
        interval: [(0.0, 64.0), (0.0, 256.0)],
        budget: [0.6; 2],
        function: &|z, _| relative(modified(order, &z.sqrt()) / power(&z.sqrt(), order)),
        ..POLYNOMIAL
    });
    header.fit(Approximation {
        name: &format!("i{order}_tail"),
        formula: &format!("I{order}(x) sqrt(x) e^-x in t = 1 / x"),
        interval: [(0.01, 0.125), (0.00125, 0.0625)],
        function: &|t, _| {
            let x = t.recip();
            relative(modified(order, &x) * x.sqrt() / x.exp())
        },
        ..POLYNOMIAL
    });
}

/// The zero of `f` between two points, if its sign changes there.
fn zero_between(f: Function, mut low: f64, mut high: f64) -> Option<f64> {
    let positive = |x: f64| f(&real(x)).approximate() > 0.0;
    (positive(low) != positive(high)).then(|| {
        while low.next_up() < high {
            let middle = low.midpoint(high);
            *if positive(middle) == positive(low) { &mut low } else { &mut high } = middle;
        }
        if f(&real(low)).abs() < f(&real(high)).abs() { low } else { high }
    })
}

/// Where a piece is expanded: at a zero in or near it, which keeps the relative error small there.
/// Else near the end where `f` is least, so that no terms cancel, and at a number whose value the type
/// nearly holds (Gal, 1986).
fn centre(f: Function, low: f64, width: f64, bits: u32) -> Real {
    let rounded = |x: Real| x.rounded(bits, Round::Nearest);
    if low == 0.0 {
        return real(0.0);
    } else if let Some(zero) = zero_between(f, low - width / 4.0, low + width * 1.25) {
        return rounded(real(zero));
    }
    let rises = f(&real(low)).abs() < f(&real(low + width)).abs();
    let first = low + width * if rises { 0.25 } else { 0.75 };
    let error = |x: &Real| (rounded(f(x)) - f(x)).abs().approximate();
    let candidates = (0..64).map(|step| rounded(real(first + width * f64::from(step) / 4096.0)));
    candidates.min_by(|a, b| error(a).total_cmp(&error(b))).expect("there are candidates")
}

/// One polynomial for each part of an octave from 1/2 to 12, after one for all below if `from_zero`.
fn pieces(header: &mut Header, name: &str, f: Function, from_zero: bool) {
    for ((ty, bits), (per_octave, terms)) in TYPES.into_iter().zip(PIECES) {
        let part = |piece: u32| {
            let width = 2.0_f64.powi((piece / per_octave) as i32 - 1) / f64::from(per_octave);
            (width * f64::from(per_octave + piece % per_octave), width)
        };
        let parts = from_zero.then_some((0.0, 0.5)).into_iter();
        let (mut values, mut worst) = (Vec::new(), 0.0_f64);
        for (low, width) in parts.chain((0..per_octave * 9 / 2).map(part)) {
            let centre = centre(f, low, width, bits);
            let at_centre = f(&centre);
            let sample = |node: u32| {
                let share = (real(1.0) - (pi() * (f64::from(node) + 0.5) / 100.0).cos()) / 2.0;
                let x = share * width + low;
                let (t, value) = (&x - &centre, f(&x));
                let unit = (&value / &t).abs() / real(f64::from(bits)).exp2();
                Sample { value: (value - &at_centre) / &t, x: t, unit }
            };
            let samples: Vec<Sample> = (0..100).map(sample).collect();
            let fit = Fit::new(&samples, (terms, 0), bits, 8);
            worst = samples.iter().map(|sample| fit.error(sample)).fold(worst, f64::max);
            values.extend([centre, at_centre.rounded(bits, Round::Nearest)]);
            values.extend(fit.numerator);
        }
        let note = format!(
            "{name} in pieces: a centre c, then the coefficients in x - c. Error {worst:.3} * 2^-{bits}."
        );
        eprintln!("{note}");
        let literals = literals(&values, ty);
        header.0 += &format!("\n// {note}\nPIECES({ty}, {name}_pieces_{ty}) = {literals};\n");
    }
}
