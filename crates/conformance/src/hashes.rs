//! The hashes that pin `Reproducible`'s results. Each function has one, the same at every width on every selector.
//!
//! The inputs come from this file alone, so that no other change to the tests can move a hash.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use xxhash_rust::xxh64::xxh64;

use crate::cases::{Cases, Form};
use crate::check::{Judge, Mapper, Outcome, results, row_of};
use crate::overload::Overload;
use crate::table::{Row, Shape};
use crate::types::{Scalar, Value, scale};
use crate::{Target, in_repository};

/// The hashes of the results on the fixed inputs, from the root of the repository.
pub const FIXED_INPUTS: &str = "crates/conformance/hashes/fixed-inputs.txt";
/// The checksums of the unary functions' results on all floats, which the sweep writes once it has judged them.
pub const ALL_FLOATS: &str = "crates/conformance/hashes/all-floats.txt";

const CASES: usize = 4800;

/// The common and the geometric functions.
const BESIDE_MATH: &str = "clamp degrees max min mix radians sign smoothstep step \
    cross distance dot fast_distance fast_length fast_normalize length normalize";

/// Hashes by the name of what they pin, such as `sin(float)`.
pub type Hashes = BTreeMap<String, u64>;

/// The hashes in one of the two files.
pub fn read(path: &str) -> Result<Hashes> {
    let text =
        fs::read_to_string(in_repository(path)).with_context(|| format!("cannot read {path}"))?;
    let entry = |line: &str| {
        let (name, hash) = line.split_once(' ')?;
        Some((name.into(), u64::from_str_radix(hash.trim(), 16).ok()?))
    };
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| entry(line).with_context(|| format!("{path}: cannot read `{line}`"))).collect()
}

/// Adds hashes to one of the two files, in the place of any of the same name. `command` is what made them.
pub fn write(path: &str, command: &str, hashes: Hashes) -> Result<()> {
    let mut all = read(path)?;
    all.extend(hashes);
    let mut text =
        format!("# Written by `cargo xtask {command}`. To change a line is a breaking change.\n");
    text.extend(all.iter().map(|(name, hash)| format!("{name} {hash:016x}\n")));
    Ok(fs::write(in_repository(path), text)?)
}

/// What an overload's hash is called. The `native_` and `half_` forms share that of the full function.
pub fn name_of(row: &Row, overload: &Overload) -> String {
    let function = row.function.trim_start_matches("native_").trim_start_matches("half_");
    let ty = overload.params[0].ty;
    let lanes = if row.shape == Shape::Lanes { 1 } else { ty.lanes };
    format!("{function}({})", ty.scalar.lanes(lanes))
}

/// A target's overloads that have a hash. Those that spread a scalar over the lanes only call another.
pub fn pinned(target: &Target) -> Result<Vec<&Overload>> {
    let is_pinned = |overload: &&Overload| {
        let Ok(row) = row_of(overload) else { return false };
        let is_listed = row.is_math || BESIDE_MATH.split(' ').any(|name| name == row.function);
        let spreads = Form::of(row, overload).columns.iter().any(|column| column.shared);
        is_listed
            && overload.params[0].ty.scalar.is_float()
            && !overload.name.starts_with("__")
            && !spreads
    };
    Ok(target.exports()?.iter().map(|export| &export.overload).filter(is_pinned).collect())
}

/// Whether an overload does more than repeat a GPU's scalar code in each lane.
pub fn has_own_code_on_gpus(overload: &Overload) -> bool {
    row_of(overload).is_ok_and(|row| row.width(overload) == 1)
}

/// Argument `place` of a case. The first cases cross the special values, and the rest take turns among any bits,
/// small numbers, wider ranges and eighths.
fn argument(scalar: Scalar, case: usize, place: usize) -> Value {
    let random = xxh64(&(case as u64).to_le_bytes(), place as u64);
    let signed_unit = scale((random as i64 >> 11) as f64, -52);
    if !scalar.is_float() {
        return scalar.of_int(i128::from(random as i64 >> [32, 53, 58, 61][case % 4]));
    }
    let least = scalar.of_bits(1).float();
    let special = [
        0.0,
        1.0,
        0.5,
        2.0,
        least,
        scalar.min_normal(),
        scalar.max_finite(),
        f64::INFINITY,
        f64::NAN,
    ];
    let choices = 2 * special.len();
    if case < choices * choices {
        let choice = [case % choices, case / choices]
            .get(place)
            .copied()
            .unwrap_or(random as usize % choices);
        return scalar.of_float(special[choice / 2]).with_sign(choice % 2 == 1);
    }
    match case % 8 {
        0 => scalar.of_bits(random >> (64 - scalar.bits())),
        1 | 2 => scalar.of_float(signed_unit),
        3 => scalar.of_float(signed_unit.abs() * 4.0),
        4 => scalar.of_float(signed_unit * 30.0),
        5 => scalar.of_float(signed_unit * 760.0),
        6 => scalar.of_float(scale(signed_unit, (random % 96) as i32 - 48)),
        _ => scalar.of_float((signed_unit * 256.0).round() / 8.0),
    }
}

/// The name and the hash of each overload, in a program of their [`callers`](crate::check::callers).
pub fn compute(
    program: &mut impl Mapper,
    target: &Target,
    overloads: &[&Overload],
) -> Result<Vec<(String, u64)>> {
    let hash = |(index, overload): (usize, &&Overload)| {
        let (row, mut outcome) = (row_of(overload)?, Outcome::default());
        let form = Form::of(row, overload);
        let types = form.argument_types();
        let case =
            |case| types.iter().enumerate().map(move |(place, &ty)| argument(ty, case, place));
        let cases = Cases::unjudged(&form, (0..CASES).flat_map(case).collect());
        let judge = Judge::new(target, overload, &form)?;
        let results = results(program, &format!("call_{index}"), &judge, &cases, &mut outcome);
        anyhow::ensure!(outcome.failures == 0, "{}", outcome.examples.join("\n"));
        // A NaN's sign and payload are not promised.
        let bits = results.iter().map(|value| if value.is_nan() { u64::MAX } else { value.bits });
        let bytes: Vec<u8> = bits.flat_map(u64::to_le_bytes).collect();
        Ok((name_of(row, overload), xxh64(&bytes, 0)))
    };
    overloads.iter().enumerate().map(hash).collect()
}

/// Describes each of those overloads whose hash is not the checked-in one.
pub fn differences(
    program: &mut impl Mapper,
    target: &Target,
    overloads: &[&Overload],
) -> Result<Vec<String>> {
    let expected = read(FIXED_INPUTS)?;
    let hashes = overloads.iter().zip(compute(program, target, overloads)?);
    let differing = hashes.filter(|(_, (name, hash))| expected.get(name) != Some(hash));
    let selector = target.selector();
    let describe = |(overload, (name, hash))| {
        format!("{overload} on {selector} gives {hash:016x}, which is not the hash of {name}")
    };
    Ok(differing.map(describe).collect())
}
