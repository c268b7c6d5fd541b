//! Runs a unary float function on consecutive bit patterns, inside this process.

use anyhow::Result;
use float_screen::{
    Estimates, Oracle, RUN, all_clear, are_mirrored, backward_steps, checksum, is_nearest,
    is_within,
};
use libloading::Library;
use serde::{Deserialize, Serialize};

use super::rounding;
use super::run::{MAX_FAILURES, Subject};
use super::sampled::lgamma_terms;
use crate::check::{Judge, Outcome, is_symmetric};
use crate::exec::load;
use crate::overload::Overload;
use crate::table::Row;
use crate::types::{Scalar, Type, Value};

const SIGN: u32 = 1 << 31;

/// The functions that rise, and those that fall, on each side of zero.
const RISING: &str = "acosh asin asinh asinpi atan atanh atanpi cbrt erf exp exp10 exp2 expm1 log log10 \
    log1p log2 sinh sqrt tanh";
const FALLING: &str = "acos acospi erfc rsqrt";

/// The pairs of neighbouring floats at which a monotonic function goes the wrong way.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BackwardSteps {
    /// How many there are.
    pub count: u64,
    /// The argument at which the first that was found ends.
    pub first: String,
}

/// How far an oracle may be off, in ulp.
const DOUBT: f64 = 0.01;

#[repr(align(64))]
#[derive(PartialEq)]
struct Results([u32; RUN]);

type Entry = unsafe extern "C" fn(u32, *mut Results, *mut Results);

/// One selector's code for the function.
struct Loaded {
    entry: Entry,
    /// For positive and then negative arguments, the latest run's results and what it stored.
    results: Box<[[Results; 2]; 2]>,
    /// Likewise, the last argument before the latest run, and its result.
    before: [Option<(u32, u32)>; 2],
    _library: Library,
}

/// OpenCL C in which `run` applies `call_0` to one run of floats.
pub(super) fn run_source(overload: &Overload) -> String {
    let (lanes, suffix) = (overload.lanes(), Type::suffix(overload.lanes()));
    let steps = (0..lanes).map(|lane| format!("{lane}u")).collect::<Vec<_>>().join(", ");
    let stored = if overload.params.len() == 2 { ", (Stored)(second + 4 * done)" } else { "" };
    // The casts through integers cross address spaces, of which a CPU has one.
    format!(
        "typedef __attribute__((address_space(0))) char *Stored;
        void run(uint first, ulong result, ulong second) {{
          uint{suffix} bits = first + (uint{suffix})({steps});
          for (int done = 0; done < {RUN}; done += {lanes}, bits += {lanes}u) {{
            uint{suffix} x = bits;
            call_0((global void *)(result + 4 * done), (global void *)(ulong)&x{stored});
          }}
        }}"
    )
}

impl Loaded {
    fn new(subject: &Subject) -> Result<Self> {
        let library = load(&subject.object)?;
        // SAFETY: `run` has this type, and the library is kept with the pointer.
        let entry = *unsafe { library.get::<Entry>(b"run") }?;
        let results = Box::new([(); 2].map(|()| [Results([0; RUN]), Results([0; RUN])]));
        Ok(Self { entry, results, before: [None; 2], _library: library })
    }

    /// Adds the backward steps within the latest run, and from the one before if that adjoins it.
    fn count_steps(&mut self, first: u32, grows: bool, steps: &mut BackwardSteps) {
        let got = &self.results[side_of(first)][0].0;
        let last = (first + (RUN as u32 - 1), got[RUN - 1]);
        let before = self.before[side_of(first)].replace(last).filter(|&(x, _)| x + 1 == first);
        let seam = before.map_or(0, |(_, result)| backward_steps(&[result, got[0]], grows));
        let count = seam + backward_steps(got, grows);
        if count > 0 && steps.count == 0 {
            let within = got.windows(2).position(|pair| backward_steps(pair, grows) > 0);
            let offset = within.filter(|_| seam == 0).map_or(0, |pair| pair + 1);
            steps.first = float(first + offset as u32).to_string();
        }
        steps.count += u64::from(count);
    }

    fn run(&mut self, first: u32) {
        let [results, stored] = &mut self.results[side_of(first)];
        // SAFETY: `run` writes at most RUN aligned words through each pointer.
        unsafe { (self.entry)(first, results, stored) }
    }
}

fn side_of(bits: u32) -> usize {
    (bits >> 31) as usize
}

fn float(bits: u32) -> Value {
    Scalar::Float.of_bits(bits.into())
}

/// Whether a monotonic function grows with the magnitude of a positive argument, and of a negative one.
fn growth(row: &Row) -> Option<[bool; 2]> {
    let lists = |names: &str| names.split(' ').any(|name| name == row.function);
    match &*row.function {
        "cosh" => Some([true, true]),
        _ if lists(RISING) => Some([true, false]),
        _ => lists(FALLING).then_some([false, true]),
    }
}

/// What turns result `index` for x into that for -x: the sign bit if it is odd, and 0 if it is even.
fn mirror(row: &Row, index: usize) -> Option<u32> {
    let is_even = matches!((&*row.function, index), ("cos" | "cosh" | "cospi", _) | ("sincos", 1));
    is_symmetric(row).then_some(if is_even { 0 } else { SIGN })
}

/// Judges one result of one run, and says whether the same results would be clear on another selector.
fn screen(
    judge: &Judge,
    outcome: &mut Outcome,
    first: u32,
    index: usize,
    estimates: &Estimates,
    got: &[u32; RUN],
) -> bool {
    if let Some(function) = estimates.function().filter(|_| judge.form.correctly_rounded) {
        return rounding::screen(judge, outcome, first, index, function, &estimates.reals, got);
    }
    let start = f64::from(f32::from_bits(first));
    let is_absolute = start < 0.0 && start.is_finite() && judge.row.function.starts_with("lgamma");
    let own_limit = judge.row.limit(Scalar::Float);
    let (floor, limit) = match is_absolute {
        true => (lgamma_terms(start), own_limit),
        false => (Scalar::Float.min_normal(), own_limit.min(judge.limit)),
    };
    let bound = |outcome: &mut Outcome| {
        (outcome.worst_mut(is_absolute).error + DOUBT).min(f64::from(limit) - DOUBT)
    };
    let clear = match estimates.is_exact() {
        true => *estimates.bits == *got,
        false => all_clear(&estimates.reals, got, floor, bound(outcome)),
    };
    if clear {
        return true;
    }
    let scalar = judge.form.result_types().nth(index).expect("one for each oracle");
    for (offset, &bits) in got.iter().enumerate() {
        let (real, got) = (estimates.reals[offset], scalar.of_bits(bits.into()));
        let plainly_right = match estimates.is_exact() {
            true => {
                let right = scalar.of_bits(estimates.bits[offset].into());
                right == got || right.is_nan() && got.is_nan()
            }
            false => {
                is_nearest(real, bits)
                    || is_within(real, bits, floor, bound(outcome))
                    || judge.may_flush && got.float() == 0.0 && real.abs() < floor
            }
        };
        if !plainly_right && outcome.failures < MAX_FAILURES {
            judge.tally_exactly(outcome, &[float(first + offset as u32)], index, got);
        }
    }
    false
}

/// Adds to each subject's finding the runs that start at `starts`, which are positive, and their negatives.
pub(super) fn sweep(
    subjects: &mut [Subject],
    oracles: &[Oracle],
    starts: impl Iterator<Item = u32>,
) -> Result<()> {
    let mut loaded = subjects.iter().map(Loaded::new).collect::<Result<Vec<_>>>()?;
    let row = subjects[0].judge.row;
    let growth = growth(row);
    let mirrors: Vec<_> = (0..oracles.len()).map(|index| mirror(row, index)).collect();
    let mut estimates: [Vec<_>; 2] =
        [(); 2].map(|()| oracles.iter().copied().map(Estimates::new).collect());
    for first in starts.flat_map(|start| [start, start | SIGN]) {
        let side = side_of(first);
        for (code, subject) in loaded.iter_mut().zip(&mut *subjects) {
            if !subject.has_given_up() {
                code.run(first);
                subject.finding.outcome.cases += RUN;
                if subject.judge.form.correctly_rounded {
                    let sum = subject.finding.checksum.get_or_insert(0);
                    *sum = sum.wrapping_add(checksum(first, &code.results[side][0].0));
                }
                if let Some(growth) = growth {
                    let steps = subject.finding.backward.get_or_insert_default();
                    code.count_steps(first, growth[side], steps);
                }
            }
        }
        for (index, estimates) in estimates[side].iter_mut().enumerate() {
            let mirror = mirrors[index].filter(|_| side == 1);
            judge_run(subjects, &loaded, first, index, estimates, mirror);
        }
        if subjects.iter().all(Subject::has_given_up) {
            break;
        }
    }
    Ok(())
}

/// Judges result `index` of the latest run on each selector. If it has a `mirror`, results that mirror
/// the positive run's have that run's errors.
fn judge_run(
    subjects: &mut [Subject],
    loaded: &[Loaded],
    first: u32,
    index: usize,
    estimates: &mut Estimates,
    mirror: Option<u32>,
) {
    let mut is_filled = false;
    // Results like those of a selector that was cleared are clear too, if its worst is no larger.
    let mut cleared: Option<(&Results, [f64; 2])> = None;
    for (code, subject) in loaded.iter().zip(subjects).filter(|(_, it)| !it.has_given_up()) {
        let (judge, outcome) = (&subject.judge, &mut subject.finding.outcome);
        let (positive, got) = (&code.results[0][index].0, &code.results[side_of(first)][index]);
        match mirror {
            Some(mirror) if are_mirrored(positive, &got.0, mirror) => continue,
            Some(mirror) if subject.is_precise => outcome.fail(|| {
                let differs =
                    |&at: &usize| !are_mirrored(&positive[at..=at], &got.0[at..=at], mirror);
                let x = float(first + (0..RUN).find(differs).unwrap_or_default() as u32);
                format!("{} of {x} does not mirror its value for the other sign", judge.overload)
            }),
            _ => {}
        }
        let worsts = |outcome: &Outcome| [outcome.worst.error, outcome.worst_absolute.error];
        let is_copy = cleared.is_some_and(|(same, worst)| {
            worst.iter().zip(worsts(outcome)).all(|(other, own)| *other <= own + DOUBT)
                && same == got
        });
        if !is_copy && !std::mem::replace(&mut is_filled, true) {
            estimates.fill(first);
        }
        if !is_copy && screen(judge, outcome, first, index, estimates, &got.0) {
            cleared = Some((got, worsts(outcome)));
        }
    }
}
