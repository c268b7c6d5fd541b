//! Writes `builtins/gen/math/fits/`: every coefficient, constant and table that the math uses.
//! `cargo xtask fit exp log` writes just those files.

mod bessel;
mod elementary;
mod header;
mod minimax;
mod real;
mod special;
mod statistics;
mod trigonometric;

use header::Header;
use std::path::PathBuf;
use std::process::ExitCode;

type Family = (&'static str, fn(&mut Header));

const FAMILIES: &[Family] = &[
    ("exp", elementary::exp),
    ("log", elementary::log),
    ("pow", elementary::pow),
    ("cbrt", elementary::cbrt),
    ("hyperbolic", elementary::hyperbolic),
    ("sin", trigonometric::sin),
    ("asin", trigonometric::asin),
    ("erf", special::erf),
    ("gamma", special::gamma),
    ("statistics", statistics::statistics),
    ("bessel", bessel::bessel),
];

fn generate((name, fill): &Family) -> (PathBuf, String) {
    let mut header = Header(format!("// Generated from xtask/fit by `cargo xtask fit {name}`.\n"));
    fill(&mut header);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../builtins/gen/math/fits");
    (PathBuf::from(format!("{folder}/{name}.h")), header.0)
}

fn main() -> std::io::Result<ExitCode> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = FAMILIES.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no family is called {unknown}; there are {}", names.join(", "));
        return Ok(ExitCode::from(2));
    }
    for family in
        FAMILIES.iter().filter(|(n, _)| wanted.is_empty() || wanted.iter().any(|w| w == n))
    {
        let (path, text) = generate(family);
        std::fs::write(path, text)?;
    }
    Ok(ExitCode::SUCCESS)
}

#[test]
#[ignore = "slow: fits everything again"]
fn ci_every_checked_in_coefficient_is_the_fitters() {
    for (path, text) in FAMILIES.iter().map(generate) {
        assert!(std::fs::read_to_string(&path).unwrap() == text, "{path:?}: run `cargo xtask fit`");
    }
}
