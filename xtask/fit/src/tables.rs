//! Tables for processors that hold one in two 512-bit registers.

use crate::elementary::{odd_series, past_quadratic_log};
use crate::header::{
    Approximation, HIGH_AND_LOW, Header, POLYNOMIAL, Split, TYPES, literals, relative,
};
use crate::real::{Real, ln2, real};
use rug::float::Round;

/// The entries of a table, for float and for double.
const LENGTHS: [u32; 2] = [32, 16];

/// One entry of a table.
struct Entry {
    /// Its place, from 0.
    index: f64,
    /// The table's length.
    length: f64,
    /// The significant bits of its type.
    digits: u32,
}

/// Adds `NAME_float` and `NAME_double`.
fn table(header: &mut Header, name: &str, formula: &str, value: &dyn Fn(&Entry) -> Real) {
    header.0 += &format!("\n// {formula}\n");
    for ((ty, digits), length) in TYPES.into_iter().zip(LENGTHS) {
        let entry = |index: u32| Entry { index: index.into(), length: length.into(), digits };
        let values: Vec<Real> =
            (0..length).map(|index| value(&entry(index)).rounded(digits, Round::Nearest)).collect();
        header.for_type(ty, &format!("TABLE({ty}, {name}_{ty}) = {};\n", literals(&values, ty)));
    }
}

/// Adds `NAME_high`, with so many bits after the point in float and double, and the rest as `NAME_low`.
fn two_word_table(
    header: &mut Header,
    name: &str,
    formula: &str,
    places: [i32; 2],
    value: &dyn Fn(&Entry) -> Real,
) {
    let high = |entry: &Entry| value(entry).rounded_at(places[usize::from(entry.digits > 24)]);
    table(header, &format!("{name}_high"), &format!("{formula}, shortened"), &high);
    table(header, &format!("{name}_low"), "The rest", &|entry| value(entry) - high(entry));
}

/// Tables and the short polynomials between their entries.
pub fn tables(header: &mut Header) {
    exponentials(header);
    logarithms(header);
    arctangent(header);
    cube_root(header);
}

fn cube_root(header: &mut Header) {
    table(header, "cbrt_table", "2^(j / length), to the nearest third in the exponent", &|entry| {
        (real((3.0 * entry.index / entry.length).round()) / 3.0).exp2()
    });
    header.fit(Approximation {
        name: "tabled_cbrt_series",
        formula: "((1 + z)^(1/3) - 1) / z",
        interval: [(0.0, 1.0); 2],
        budget: [0.6, 0.0],
        function: &|z, _| (((z + 1.0).cbrt() - 1.0) / z, (z + 1.0).cbrt() / z),
        ..POLYNOMIAL
    });
}

fn exponentials(header: &mut Header) {
    let power = |entry: &Entry| real(entry.index / entry.length).exp2();
    table(header, "exp2_table_high", "2^(j / length)", &power);
    table(header, "exp2_table_low", "What its rounding left, relative to it", &|entry| {
        power(entry) / power(entry).rounded(entry.digits, Round::Nearest) - 1.0
    });
    let short = Split { bits: [11, 38], ..HIGH_AND_LOW };
    header.parts("SHORT_LN_2", "ln(2); n / length times the first part is exact", ln2(), short);
    let around_zero =
        |reach: f64| LENGTHS.map(|length| (-reach / f64::from(length), reach / f64::from(length)));
    let series = Approximation { budget: [0.1; 2], ..POLYNOMIAL };
    header.fit(Approximation {
        name: "tabled_exp_series",
        formula: "(e^r - 1) / r",
        interval: around_zero(0.347),
        function: &|r, _| (r.exp_m1() / r, r.recip()),
        ..series
    });
    header.fit(Approximation {
        name: "tabled_exp2_series",
        formula: "(2^r - 1) / r",
        interval: around_zero(0.501),
        function: &|r, _| ((r.exp2() - 1.0) / r, r.recip()),
        ..series
    });
    header.fit(Approximation {
        name: "tabled_exp10_series",
        formula: "(10^r - 1) / r",
        interval: around_zero(0.151),
        function: &|r, _| ((r.exp10() - 1.0) / r, r.recip()),
        ..series
    });
    header.fit(Approximation {
        name: "tabled_expm1_series",
        formula: "(e^r - 1 - r) / r^2",
        interval: around_zero(0.347),
        function: &|r, _| ((r.exp_m1() - r) / r.square(), r.recip()),
        ..series
    });
    let in_square = Approximation { interval: [(0.0, 0.000118), (0.0, 0.000471)], ..series };
    header.fit(Approximation {
        name: "tabled_sinh_series",
        formula: "(sinh(r) - r) / r^3 in z = r^2, as a part of cosh",
        function: &|z, _| (odd_series(z, Real::sinh).0, (z * z.sqrt()).recip()),
        ..in_square
    });
    header.fit(Approximation {
        name: "tabled_cosh_series",
        formula: "(cosh(r) - 1) / z in z = r^2",
        function: &|z, _| ((z.sqrt().cosh() - 1.0) / z, z.recip()),
        ..in_square
    });
}

fn logarithms(header: &mut Header) {
    let log = |entry: &Entry| {
        let c = 1.0 + entry.index / entry.length;
        real(if c < 1.4375 { c } else { c / 2.0 }).recip().ln()
    };
    let formula = "-ln(c), where c is 1 + j / length, halved from 23/16 on";
    table(header, "log_table", formula, &log);
    table(header, "log2_table", "-log2(c)", &|entry| log(entry) / ln2());
    // The high words add to any exponent's part exactly.
    two_word_table(header, "log_table", "-ln(c)", [16, 42], &log);
    two_word_table(header, "log2_table", "-log2(c)", [16, 42], &|entry| log(entry) / ln2());

    // r = m c - 1 for m in [1, 2) and c near 1 / m in steps of 1 / (2 length). It is least where
    // c = 1/2, and greatest a step before.
    let interval = [(-0.0155, 0.0156), (-0.0304, 0.0304)];
    let series = |name, formula, budget: f64, function| Approximation {
        name,
        formula,
        interval,
        budget: [budget; 2],
        function,
        ..POLYNOMIAL
    };
    header.fit(series("tabled_fast_log_series", "ln(1 + r) / r", 0.5, &|r, _| {
        relative((r + 1.0).ln() / r)
    }));
    header.fit(series("tabled_fast_log2_series", "log2(1 + r) / r", 0.5, &|r, _| {
        relative((r + 1.0).log2() / r)
    }));
    header.fit(series("tabled_log_series", "(ln(1 + r) - r) / r^2", 0.2, &|r, _| {
        (((r + 1.0).ln() - r) / r.square(), r.recip())
    }));
    header.fit(series("tabled_log2_series", "log2(1 + r) / r - LOG2_E", 0.2, &|r, round| {
        ((r + 1.0).log2() / r - round(ln2().recip()), ln2().recip())
    }));
    let formula = "(ln(1 + r) - r + r^2 / 2) / r^3, for exponents up to 1024";
    header.fit(series("tabled_pow_series", formula, 0.25, &|r, _| {
        (past_quadratic_log(r).0, (r.square() * r * 1024.0).recip())
    }));
}

fn arctangent(header: &mut Header) {
    // Node j serves the slopes s at which length / (s + skew) rounds to j. With this skew that is never
    // the length itself.
    let skew = 1.0546875;
    header.constant("ATAN_SKEW", "What is added to a slope to find its node", real(skew));
    let node = |entry: &Entry| {
        let edge = |offset: f64| real(entry.length / (entry.index + offset) - skew).atan();
        let (low, high) = (edge(0.5), edge(-0.5));
        // Below 1/7 the node is 0, which leaves a small slope as it is.
        let is_flat = high.approximate() < 1.0 / if entry.digits > 24 { 7.5 } else { 14.0 };
        match entry.index {
            0.0 => real(f64::from(1 << 30)),
            _ if is_flat => real(0.0),
            _ => ((low + high) / 2.0).tan().rounded(8, Round::Nearest),
        }
    };
    table(header, "atan_nodes", "The nodes c of the arctangent", &node);
    table(header, "atan_table", "atan(c)", &|entry| node(entry).atan());
    // The high words add to a multiple of QUARTER_PI_1 exactly.
    two_word_table(header, "atan_table", "atan(c)", [22, 51], &|entry| node(entry).atan());
    header.fit(Approximation {
        name: "tabled_atan_series",
        formula: "(atan(t) - t) / t^3 in z = t^2",
        interval: [(0.0, 0.0052), (0.0, 0.0171)],
        budget: [0.2; 2],
        function: &|z, _| odd_series(z, Real::atan),
        ..POLYNOMIAL
    });
}
