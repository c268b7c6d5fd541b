//! Writes `builtins/gen/math/fits/`: every coefficient, constant and table that the math uses.
//! `cargo xtask fit exp log` writes just those files.

mod bessel;
mod elementary;
mod header;
mod minimax;
mod pieces;
mod quick;
mod real;
mod special;
mod statistics;
mod tables;
mod trigonometric;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use header::Header;
use std::path::PathBuf;

/// Fits the polynomials, constants and tables of the math, and writes builtins/gen/math/fits/.
#[derive(Parser)]
#[command(bin_name = "cargo xtask fit")]
struct Arguments {
    /// The files to write [default: all]
    #[arg(value_parser = PossibleValuesParser::new(FAMILIES.iter().map(|(name, _)| *name)))]
    family: Vec<String>,
}

type Family = (&'static str, fn(&mut Header));

const FAMILIES: &[Family] = &[
    ("exp", elementary::exp),
    ("log", elementary::log),
    ("tables", tables::tables),
    ("pow", elementary::pow),
    ("cbrt", elementary::cbrt),
    ("hyperbolic", elementary::hyperbolic),
    ("sin", trigonometric::sin),
    ("asin", trigonometric::asin),
    ("erf", special::erf),
    ("erfc", special::erfc),
    ("gamma", special::gamma),
    ("quick", quick::quick),
    ("statistics", statistics::statistics),
    ("bessel", bessel::bessel),
];

fn generate((name, fill): &Family) -> (PathBuf, String) {
    let mut header = Header(format!("// Generated from xtask/fit by `cargo xtask fit {name}`.\n"));
    fill(&mut header);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../builtins/gen/math/fits");
    (PathBuf::from(format!("{folder}/{name}.h")), header.0)
}

fn main() -> Result<()> {
    let wanted = Arguments::parse().family;
    for family @ (name, _) in FAMILIES {
        if wanted.is_empty() || wanted.iter().any(|other| other == name) {
            let (path, text) = generate(family);
            std::fs::write(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

#[test]
#[ignore = "slow: fits everything again"]
fn ci_every_checked_in_coefficient_is_the_fitters() {
    for (path, text) in FAMILIES.iter().map(generate) {
        assert!(std::fs::read_to_string(&path).unwrap() == text, "{path:?}: run `cargo xtask fit`");
    }
}
