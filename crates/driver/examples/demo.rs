//! Compiles a Black-Scholes kernel for every selector, and runs and checks it with those that suit this CPU.
//! With reproducible math they must all give the same bits.

use std::error::Error;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::time::{Duration, Instant};

use clbc::clbuiltins::LibrarySelector;
use clbc::run::{Arg, Buffer, NdRange, Program, RunError, Settings};
use clbc::{Compiler, Options, Source};

const OPTIONS: usize = 1 << 18;
const RATE: f32 = 0.02;
const VOLATILITY: f32 = 0.3;
/// A hundredth of a cent, on prices of up to 100.
const TOLERANCE: f64 = 1e-4;

unsafe extern "C" {
    safe fn erfc(x: f64) -> f64;
}

/// The kernel's formula in double precision, with the C library's functions.
fn reference([price, strike, years]: [f64; 3]) -> [f64; 2] {
    let normal = |x: f64| 0.5 * erfc(-x / 2_f64.sqrt());
    let (rate, spread) = (f64::from(RATE), f64::from(VOLATILITY) * years.sqrt());
    let d1 = ((price / strike).ln() + rate * years) / spread + 0.5 * spread;
    let present_strike = strike * (-rate * years).exp();
    let call = price * normal(d1) - present_strike * normal(d1 - spread);
    [call, call - price + present_strike]
}

struct Outcome {
    /// The best time of a launch, for each option.
    nanoseconds: f64,
    /// The work-items in a vector.
    lanes: usize,
    worst_error: f64,
    hash: u64,
}

fn run(sources: &[Source], options: &Options) -> Result<Outcome, RunError> {
    let kernel = Program::build(sources, options, Settings::default())?.kernel("black_scholes")?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |low: f32, high: f32| {
        Buffer::from_slice(
            &(0..OPTIONS).map(|_| low + (high - low) * random.f32()).collect::<Vec<_>>(),
        )
    };
    let mut inputs = [between(5.0, 100.0), between(5.0, 100.0), between(0.25, 10.0)];
    let mut outputs = [Buffer::zeroed(4 * OPTIONS)?, Buffer::zeroed(4 * OPTIONS)?];
    let buffers = outputs.iter_mut().chain(&mut inputs).map(Arg::Buffer);
    let mut arguments: Vec<Arg> =
        buffers.chain([Arg::value(&RATE), Arg::value(&VOLATILITY)]).collect();
    let (mut best, mut lanes) = (Duration::MAX, 0);
    for _ in 0..10 {
        let start = Instant::now();
        // SAFETY: every buffer has an element for each work-item.
        lanes = unsafe { kernel.launch(&NdRange::new(&[OPTIONS]), &mut arguments) }?.lanes;
        best = best.min(start.elapsed());
    }
    let errors = (0..OPTIONS).flat_map(|index| {
        let at = move |buffer: &Buffer| f64::from(buffer.as_slice::<f32>()[index]);
        let expected = reference(inputs.each_ref().map(at));
        outputs.iter().zip(expected).map(move |(output, expected)| (at(output) - expected).abs())
    });
    // In this order a NaN is the worst of all.
    let worst_error = errors.max_by(f64::total_cmp).unwrap_or_default();
    let mut hasher = DefaultHasher::new();
    outputs.iter().for_each(|output| hasher.write(output.as_slice()));
    let nanoseconds = best.as_secs_f64() * 1e9 / OPTIONS as f64;
    Ok(Outcome { nanoseconds, lanes, worst_error, hash: hasher.finish() })
}

fn main() -> Result<(), Box<dyn Error>> {
    let sources = [Source::new("black_scholes.cl", include_str!("black_scholes.cl"))];
    // A closed pipe is no reason to stop checking.
    let print = |line: String| _ = writeln!(std::io::stdout(), "{}", line.trim_end());
    print(format!(
        "Black-Scholes, compiled for every selector and run on {OPTIONS} options with those that suit this CPU\n"
    ));
    print(format!(
        "{:<24}{:>11}{:>10}{:>8}{:>15}{:>14}{:>20}",
        "selector",
        "compiled in",
        "bytes",
        "lanes",
        "ns an option",
        "worst error",
        "reproducible hash"
    ));
    let mut hashes = Vec::new();
    for selector in LibrarySelector::ALL {
        let (options, start) = (Options::parse(["--selector", selector.name()])?, Instant::now());
        let compiler = Compiler::new(&options)?;
        let bytes = compiler.build(&sources, compiler.loadable())?.bytes.len();
        let compiled =
            format!("{:<24}{:>8} ms{bytes:>10}", selector.name(), start.elapsed().as_millis());
        let Outcome { nanoseconds, lanes, worst_error, .. } = match run(&sources, &options) {
            Err(RunError::Target(_)) => {
                print(compiled);
                continue;
            }
            outcome => outcome?,
        };
        let options = Options::parse(["--selector", selector.name(), "--accuracy=reproducible"])?;
        let reproducible = run(&sources, &options)?;
        let hash = reproducible.hash;
        print(format!(
            "{compiled}{lanes:>8}{nanoseconds:>15.2}{worst_error:>14.1e}    {hash:016x}"
        ));
        if !(worst_error <= TOLERANCE && reproducible.worst_error <= TOLERANCE) {
            return Err(format!("{selector}: a price is off by more than {TOLERANCE}").into());
        }
        hashes.push(hash);
    }
    if hashes.iter().any(|hash| *hash != hashes[0]) {
        return Err("the reproducible prices differ between the selectors".into());
    }
    print(format!("\nAll prices are within {TOLERANCE} of those computed in double precision."));
    print(format!(
        "With `--accuracy reproducible`, all {} selectors give the same bits.",
        hashes.len()
    ));
    Ok(())
}
