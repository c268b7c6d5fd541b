//! Bessel functions of orders 0 and 1, in double. Only ROCm's names have them.

use crate::header::{Approximation, Header, POLYNOMIAL, literals, relative};
use crate::minimax::{Fit, Sample};
use crate::real::{Real, pi, real};
use rug::float::Round;

type Function = fn(&Real) -> Real;

/// The coefficients of each piece, after its centre and its value there.
const TERMS: usize = 16;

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

fn in_double(
    header: &mut Header,
    name: &str,
    formula: &str,
    end: f64,
    f: &dyn Fn(&Real) -> (Real, Real),
) {
    let (interval, budget) = ([(0.0, end); 2], [0.0, 0.6]);
    header.fit(Approximation {
        name,
        formula,
        interval,
        budget,
        function: &|x, _| f(x),
        ..POLYNOMIAL
    });
}

/// j0, j1, y0, y1, i0 and i1.
pub fn bessel(header: &mut Header) {
    let orders: [(Function, Function); 2] = [(Real::j0, Real::y0), (Real::j1, Real::y1)];
    for (order, (j, y)) in (0..).zip(orders) {
        let power = |x: &Real| if order == 0 { real(1.0) } else { x.clone() };
        let formula = format!("J{order}(x) / x^{order} in z = x^2");
        in_double(header, &format!("j{order}_series"), &formula, 0.25, &|z| {
            relative(j(&z.sqrt()) / power(&z.sqrt()))
        });
        let formula = format!(
            "(Y{order}(x) - (ln(x) J{order}(x) - {order} / x) 2 / pi) / x^{order} in z = x^2"
        );
        in_double(header, &format!("y{order}_series"), &formula, 0.25, &|z| {
            let x = z.sqrt();
            let singular = (x.ln() * j(&x) - x.recip() * f64::from(order)) * 2.0 / pi();
            ((y(&x) - singular) / power(&x), y(&x) / power(&x))
        });
        pieces(header, &format!("j{order}"), j);
        pieces(header, &format!("y{order}"), y);

        // Hankel's P and Q, over sqrt(pi).
        let hankel = |z: &Real| {
            let x = z.sqrt().recip();
            let (phase, scale) = (&x - pi() * f64::from(2 * order + 1) / 4.0, (&x / 2.0).sqrt());
            let (j, y, cos, sin) = (j(&x), y(&x), phase.cos(), phase.sin());
            ((&j * &cos + &y * &sin) * &scale, (y * cos - j * sin) * scale * x)
        };
        let formula = format!("Hankel's P{order}(x) / sqrt(pi) in z = 1 / x^2");
        in_double(header, &format!("p{order}_series"), &formula, 0.00695, &|z| {
            relative(hankel(z).0)
        });
        let formula = format!("Hankel's Q{order}(x) x / sqrt(pi) in z = 1 / x^2");
        in_double(header, &format!("q{order}_series"), &formula, 0.00695, &|z| {
            (hankel(z).1, z.sqrt().recip() / 2.0)
        });

        let formula = format!("I{order}(x) / x^{order} in z = x^2");
        in_double(header, &format!("i{order}_series"), &formula, 64.0, &|z| {
            relative(modified(order, &z.sqrt()) / power(&z.sqrt()))
        });
        let formula = format!("I{order}(x) sqrt(x) e^-x in t = 1 / x - 1/16, for x from 8 to 800");
        header.fit(Approximation {
            name: &format!("i{order}_tail"),
            formula: &formula,
            interval: [(-0.06125, 0.0625); 2],
            budget: [0.0, 1.0],
            function: &|t, _| {
                let x = (t + 0.0625).recip();
                relative(modified(order, &x) * x.sqrt() / x.exp())
            },
            ..POLYNOMIAL
        });
    }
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

/// One polynomial for each quarter of an octave from 1/2 to 12. A piece at or near a zero is centred
/// on it, which keeps the relative error small there.
fn pieces(header: &mut Header, name: &str, f: Function) {
    let (mut values, mut worst) = (Vec::new(), 0.0_f64);
    for piece in 0..18 {
        let width = 2.0_f64.powi(piece / 4 - 3);
        let low = width * f64::from(4 + piece % 4);
        let zero = zero_between(f, low - width / 4.0, low + width * 1.25);
        let centre = real(zero.unwrap_or(low + width / 2.0));
        let at_centre = f(&centre).rounded(53, Round::Nearest);
        let sample = |node: u32| {
            let x =
                (real(1.0) - (pi() * (f64::from(node) + 0.5) / 100.0).cos()) * (width / 2.0) + low;
            let (t, value) = (&x - &centre, f(&x));
            let unit = (&value / &t).abs() / real(53.0).exp2();
            Sample { value: (value - f(&centre)) / &t, x: t, unit }
        };
        let samples: Vec<Sample> = (0..100).map(sample).collect();
        let fit = Fit::new(&samples, (TERMS, 0), 53, 8);
        worst = samples.iter().map(|sample| fit.error(sample)).fold(worst, f64::max);
        values.extend([centre, at_centre].into_iter().chain(fit.numerator));
    }
    let note = format!(
        "{name} in 18 pieces: a centre c, then the coefficients in x - c. Error {worst:.3} * 2^-53."
    );
    eprintln!("{note}");
    header.0 += &format!(
        "\n// {note}\nstatic constant double {name}_pieces[] = {};\n",
        literals(&values, "double")
    );
}
