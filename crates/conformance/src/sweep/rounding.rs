//! Judges float functions that promise correct rounding. Each result passes by the first of three references
//! that can decide it: the screen's estimate, the function in double, and MPFR.

use std::f64::consts::PI;

use anyhow::Result;
use fastrand::Rng;
use float_screen::{RUN, is_nearest, is_undecided, not_plainly_nearest};

use super::run::{MAX_FAILURES, Subject};
use super::sampled::lgamma_terms;
use crate::check::{Judge, Outcome};
use crate::exec::load;
use crate::overload::Overload;
use crate::types::{Scalar, Type};

/// How far a function in double may be off, relative to its size: some 50 ulp.
const DOUBT: f64 = 1.0 / (1u64 << 47) as f64;

/// Whether `got` is surely the nearest float, given the function's value in double.
fn is_surely_nearest(real: f64, size: f64, got: u32) -> bool {
    is_nearest(real, got) && !is_undecided(real, size * DOUBT)
}

/// Judges result `index` of one run of a unary function, and says whether all were right.
pub(super) fn screen(
    judge: &Judge,
    outcome: &mut Outcome,
    first: u32,
    index: usize,
    function: fn(f64) -> f64,
    reals: &[f64; RUN],
    got: &[u32; RUN],
) -> bool {
    let (mut places, earlier) = (Vec::new(), outcome.failures);
    not_plainly_nearest(reals, got, &mut places);
    let start = f64::from(f32::from_bits(first));
    // Near its zeros below 0, lgamma in double has only a small absolute error.
    let cancels = judge.row.function.starts_with("lgamma") && (-20.0..-1.0).contains(&start);
    if cancels {
        places = (0..RUN).collect();
    }
    for place in places {
        let x = Scalar::Float.of_bits((first + place as u32).into());
        let real = function(x.float());
        let size = real.abs() + if cancels { lgamma_terms(x.float()) } else { 0.0 };
        if !is_surely_nearest(real, size, got[place]) && outcome.failures < MAX_FAILURES {
            judge.tally_exactly(outcome, &[x], index, Scalar::Float.of_bits(got[place].into()));
        }
    }
    outcome.failures == earlier
}

/// A function of two arguments in double, for those that are finite and not 0.
pub(super) fn in_double(name: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match name {
        "atan2" => f64::atan2,
        "atan2pi" => |y, x| y.atan2(x) / PI,
        "hypot" => f64::hypot,
        "pow" | "pown" => f64::powf,
        "powr" => |x, y| if x < 0.0 { f64::NAN } else { x.powf(y) },
        // The rounding of 1 / n costs up to 52 parts in 2^53, which is inside the doubt.
        "rootn" => |x, n| {
            if x < 0.0 && n % 2.0 == 0.0 { f64::NAN } else { x.abs().powf(n.recip()).copysign(x) }
        },
        _ => return None,
    })
}

/// OpenCL C in which `run` applies `call_0` to a run of pairs.
pub(super) fn run_source(overload: &Overload) -> String {
    format!(
        "void run(ulong result, ulong a, ulong b) {{
          for (int at = 0; at < 4 * {RUN}; at += sizeof(float{})) {{
            call_0((global void *)(result + at), (global void *)(a + at), (global void *)(b + at));
          }}
        }}",
        Type::suffix(overload.lanes())
    )
}

#[repr(align(64))]
struct Words([u32; RUN]);

/// A float with random digits and sign, from one of so many binades around 1.
fn near_1(rng: &mut Rng, binades: u32) -> f32 {
    let random = rng.u64(..);
    let exponent = 127 - binades / 2 + (random >> 32) as u32 % binades;
    f32::from_bits(random as u32 & 0x807f_ffff | exponent << 23)
}

/// Two arguments' bits, most of them with a result in range. `kind` picks among four spreads.
fn pair(rng: &mut Rng, name: &str, kind: usize) -> (u32, u32) {
    let x = near_1(rng, [2, 16, 64, 255][kind % 4]);
    // An exponent that takes x anywhere in the range of floats, or a little beyond.
    let mut exponent = || (rng.f32() * 284.0 - 154.0) / x.abs().log2();
    match name {
        "pow" | "powr" => (x.abs().to_bits(), exponent().to_bits()),
        "pown" => (x.to_bits(), exponent() as i32 as u32),
        "rootn" => (x.to_bits(), (rng.i32(..) >> rng.u32(..31)) as u32),
        _ if kind % 4 == 3 && rng.bool() => (x.to_bits(), near_1(rng, 255).to_bits()),
        _ => (x.to_bits(), (x * near_1(rng, 24)).to_bits()),
    }
}

/// Adds so many random pairs to each subject's finding.
pub(super) fn sweep_pairs(
    subjects: &mut [Subject],
    function: fn(f64, f64) -> f64,
    count: usize,
) -> Result<()> {
    type Entry = unsafe extern "C" fn(&mut Words, &Words, &Words);
    let libraries =
        subjects.iter().map(|subject| load(&subject.object)).collect::<Result<Vec<_>>>()?;
    let (row, types) = (subjects[0].judge.row, subjects[0].judge.form.argument_types());
    let [mut a, mut b, mut got] = [(); 3].map(|()| Words([0; RUN]));
    let (mut rng, mut reals) = (Rng::with_seed(4), [0.0; RUN]);
    for run in 0..count.div_ceil(RUN) {
        for (place, real) in reals.iter_mut().enumerate() {
            (a.0[place], b.0[place]) = pair(&mut rng, &row.function, run);
            let second = match types[1] {
                Scalar::Int => f64::from(b.0[place] as i32),
                _ => f32::from_bits(b.0[place]).into(),
            };
            *real = function(f32::from_bits(a.0[place]).into(), second);
        }
        for (library, subject) in
            libraries.iter().zip(&mut *subjects).filter(|(_, it)| !it.has_given_up())
        {
            // SAFETY: `run` has this type, and reads and writes one run of aligned words through each pointer.
            unsafe { library.get::<Entry>(b"run")?(&mut got, &a, &b) };
            let (mut places, outcome) = (Vec::new(), &mut subject.finding.outcome);
            not_plainly_nearest(&reals, &got.0, &mut places);
            places.retain(|&at| !is_surely_nearest(reals[at], reals[at].abs(), got.0[at]));
            for at in places {
                let args = [types[0].of_bits(a.0[at].into()), types[1].of_bits(b.0[at].into())];
                subject.judge.tally_exactly(
                    outcome,
                    &args,
                    0,
                    Scalar::Float.of_bits(got.0[at].into()),
                );
            }
            outcome.cases += RUN;
        }
    }
    Ok(())
}
