//! Throughput beside libdevice.

use anyhow::{Result, ensure};

use super::Scope;
use super::bundle::{Bundle, Launch, output};
use super::ptx::{Builder, declare_peer};
use crate::Target;
use crate::figures::counts_in_means;
use crate::types::Scalar;

const CALLS: usize = 256;
const GROUPS: usize = 16896;
const GROUP_SIZE: usize = 256;

/// The interval of each argument.
type Ranges = &'static [(f64, f64)];

/// The benchmarks' timed set, with ranges of its own: a work-item here walks each evenly.
pub const TIMED: [(&str, Ranges); 20] = [
    ("sin", &[(-10.0, 10.0)]),
    ("cos", &[(-10.0, 10.0)]),
    ("tan", &[(-1.5, 1.5)]),
    ("exp", &[(-10.0, 10.0)]),
    ("exp2", &[(-10.0, 10.0)]),
    ("log", &[(0.01, 100.0)]),
    ("log2", &[(0.01, 100.0)]),
    ("pow", &[(0.1, 10.0), (-5.0, 5.0)]),
    ("atan", &[(-10.0, 10.0)]),
    ("atan2", &[(-10.0, 10.0), (-7.0, 9.0)]),
    ("asin", &[(-0.99, 0.99)]),
    ("tanh", &[(-5.0, 5.0)]),
    ("erf", &[(-4.0, 4.0)]),
    ("erfc", &[(-4.0, 4.0)]),
    ("cbrt", &[(-100.0, 100.0)]),
    ("hypot", &[(-10.0, 10.0), (-7.0, 9.0)]),
    ("fmod", &[(-100.0, 100.0), (0.5, 10.0)]),
    ("lgamma", &[(0.1, 20.0)]),
    ("tgamma", &[(0.1, 20.0)]),
    ("sinpi", &[(-10.0, 10.0)]),
];

/// Uses beyond the timed set: the angles of rotary embeddings, negative bases, and softplus. Of two
/// functions, the first takes the second's result.
const EDGES: [(&[&str], Ranges); 4] = [
    (&["sin"], &[(-1e5, 1e5)]),
    (&["cos"], &[(-1e5, 1e5)]),
    (&["pow"], &[(-10.0, 10.0), (3.0, 3.0)]),
    (&["log1p", "exp"], &[(-10.0, 10.0)]),
];

/// What one kernel computes.
pub struct Work {
    /// Its functions, from the outermost in.
    pub functions: Vec<&'static str>,
    /// Whether it counts in the geometric mean.
    pub is_in_mean: bool,
    ranges: Ranges,
}

impl Work {
    fn all() -> impl Iterator<Item = Self> {
        let timed = TIMED.map(|(name, ranges)| Self {
            functions: vec![name],
            is_in_mean: counts_in_means(name),
            ranges,
        });
        let edges = EDGES.map(|(names, ranges)| Self {
            functions: names.into(),
            is_in_mean: false,
            ranges,
        });
        let mut all: Vec<_> = timed.into_iter().chain(edges).collect();
        all.sort_by_key(|work| !work.is_in_mean);
        all.into_iter()
    }

    /// Its functions, in words.
    pub fn name(&self) -> String {
        self.functions.join(" of ")
    }

    /// Its ranges, in words.
    pub fn arguments(&self) -> String {
        let ranges = self.ranges.iter().map(|(low, high)| format!("[{low}, {high}]"));
        ranges.collect::<Vec<_>>().join(", ")
    }
}

/// How fast each library does some work, in 10^9 calls a second.
pub struct Rates {
    /// The work.
    pub work: Work,
    /// libdevice's.
    pub libdevice: f64,
    /// Those of each accuracy.
    ours: [f64; 3],
}

impl Rates {
    /// The rates of each accuracy over libdevice's.
    pub fn leads(&self) -> [f64; 3] {
        self.ours.map(|ours| ours / self.libdevice)
    }
}

/// Each work-item walks a quarter of each range from its own start, so a warp's lanes differ as real
/// data would. It sums magnitudes; the first group's sums are kept, to compare the libraries.
fn kernel(number: usize, ty: &str, callees: &[String], ranges: Ranges) -> String {
    let (mut starts, mut steps, mut args) = (String::new(), String::new(), Vec::new());
    for (index, (low, high)) in ranges.iter().enumerate() {
        let (span, mixer) = (high - low, [2_654_435_761_u32, 2_246_822_519][index]);
        starts +=
            &format!("{ty} x{index} = {low:?} + {span:?} * 0.75 * (id * {mixer}u * 0x1p-32);");
        steps += &format!("x{index} += ({ty}){:?};", span / 4.0 / CALLS as f64);
        args.push(format!("x{index}"));
    }
    let call =
        callees.iter().rev().fold(args.join(", "), |inner, callee| format!("{callee}({inner})"));
    format!(
        "kernel void kernel_{number}(global double *sums) {{
            uint id = get_global_id(0);
            {ty} sum = 0; {starts}
            _Pragma(\"unroll 4\")
            for (int call = 0; call < {CALLS}; call++) {{ sum += fabs({call}); {steps} }}
            if (id < {GROUP_SIZE} || sum < 0) sums[get_local_id(0)] = sum;
        }}\n"
    )
}

/// A kernel for each work, which calls libdevice's functions or else ours.
fn source(works: &[Work], scalar: Scalar, is_peer: bool) -> String {
    let (mut source, ty) = (String::new(), scalar.name());
    for (number, Work { functions, ranges, .. }) in works.iter().enumerate() {
        let mut callees: Vec<String> = functions.iter().map(|&name| name.into()).collect();
        for callee in callees.iter_mut().filter(|_| is_peer) {
            let name = format!("{callee}{}", if scalar == Scalar::Float { "f" } else { "" });
            source += &declare_peer(&name, ty, ranges.len());
            *callee = format!("peer_{name}");
        }
        source += &kernel(number, ty, &callees, ranges);
    }
    source
}

/// The rate of one kernel, and its sums.
fn time(bundle: &mut Bundle, ptx: &str, number: usize) -> Result<(f64, Vec<f64>)> {
    let launch = Launch {
        ptx: ptx.into(),
        kernel: format!("kernel_{number}"),
        groups: GROUPS,
        group_size: GROUP_SIZE,
        scalars: vec![],
        repeats: 9,
    };
    let mut bytes = [0; 8 * GROUP_SIZE];
    let seconds = bundle.launch(launch, &mut [output(&mut bytes)])?;
    let sums = bytes.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes)).collect();
    Ok(((CALLS * GROUPS * GROUP_SIZE) as f64 / seconds / 1e9, sums))
}

/// Times each work that has a function of the scope.
pub fn measure(
    bundle: &mut Bundle,
    builder: &Builder,
    targets: [&Target; 3],
    scope: &Scope,
    scalar: Scalar,
) -> Result<Vec<Rates>> {
    let is_picked = |work: &Work| work.functions.iter().any(|function| scope.picks(function));
    let (works, ty): (Vec<_>, _) = (Work::all().filter(is_picked).collect(), scalar.name());
    let module = |name: &str, target: &Target| {
        let source = source(&works, scalar, name == "libdevice");
        bundle.add_ptx(&format!("speed-{ty}-{name}"), || builder.build(&source, target, ""))
    };
    let peer = module("libdevice", &builder.nvptx)?;
    let ours = targets.iter().map(|target| module(target.plan.accuracy.name(), target));
    let ours = ours.collect::<Result<Vec<_>>>()?;
    let tolerance = if scalar == Scalar::Float { 1e-5 } else { 1e-13 };
    let measure = |(number, work): (usize, Work)| {
        let (libdevice, peer_sums) = time(bundle, &peer, number)?;
        let mut rate = |ptx: &String| {
            let (rate, sums) = time(bundle, ptx, number)?;
            // Strictly less, so that two sums left at zero do not agree.
            let agree = sums.iter().zip(&peer_sums).all(|(a, b)| (a - b).abs() < tolerance * b);
            let name = work.name();
            ensure!(agree || bundle.card().is_none(), "{name} in {ptx} disagrees with libdevice's");
            Ok(rate)
        };
        let ours = [rate(&ours[0])?, rate(&ours[1])?, rate(&ours[2])?];
        Ok(Rates { work, libdevice, ours })
    };
    works.into_iter().enumerate().map(measure).collect()
}
