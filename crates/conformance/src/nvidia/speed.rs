//! Throughput beside libdevice.

use anyhow::{Result, ensure};

use super::bundle::{Bundle, Launch, output};
use super::ptx::{Builder, declare_peer};

const CALLS: usize = 256;
const GROUPS: usize = 16896;
const GROUP_SIZE: usize = 256;

/// The benchmarks' timed set, with ranges of its own: a work-item here walks each evenly.
pub const TIMED: [(&str, &[(f64, f64)]); 20] = [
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

/// Each work-item walks a quarter of each range from its own start, so a warp's lanes differ as real
/// data would. It sums magnitudes; the first group's sums are kept, to compare the two libraries.
fn kernel(name: &str, ty: &str, callee: &str, ranges: &[(f64, f64)]) -> String {
    let (mut starts, mut steps, mut args) = (String::new(), String::new(), Vec::new());
    for (index, (low, high)) in ranges.iter().enumerate() {
        let (span, mixer) = (high - low, [2_654_435_761_u32, 2_246_822_519][index]);
        starts +=
            &format!("{ty} x{index} = {low:?} + {span:?} * 0.75 * (id * {mixer}u * 0x1p-32);");
        steps += &format!("x{index} += ({ty}){:?};", span / 4.0 / CALLS as f64);
        args.push(format!("x{index}"));
    }
    format!(
        "kernel void {name}(global double *sums) {{
            uint id = get_global_id(0);
            {ty} sum = 0; {starts}
            _Pragma(\"unroll 4\")
            for (int call = 0; call < {CALLS}; call++) {{ sum += fabs({callee}({})); {steps} }}
            if (id < {GROUP_SIZE} || sum < 0) sums[get_local_id(0)] = sum;
        }}\n",
        args.join(", ")
    )
}

/// For each timed function, 10^9 calls a second: ours, then libdevice's.
pub fn measure(bundle: &mut Bundle, builder: &Builder, ty: &str) -> Result<Vec<[f64; 2]>> {
    let mut source = String::new();
    for (name, ranges) in TIMED {
        let peer = format!("{name}{}", if ty == "float" { "f" } else { "" });
        source += &declare_peer(&peer, ty, ranges.len());
        source += &kernel(&format!("kernel_{name}_ours"), ty, name, ranges);
        source += &kernel(&format!("kernel_{name}_peer"), ty, &format!("peer_{peer}"), ranges);
    }
    let ptx =
        bundle.add_ptx(&format!("speed-{ty}"), || builder.build(&source, &builder.nvptx, ""))?;
    let mut rates = Vec::new();
    for (name, _) in TIMED {
        let mut time = |side: &str| {
            let (kernel, mut bytes) = (format!("kernel_{name}_{side}"), [0; 8 * GROUP_SIZE]);
            let launch = Launch {
                ptx: ptx.clone(),
                kernel,
                groups: GROUPS,
                group_size: GROUP_SIZE,
                scalars: vec![],
                repeats: 9,
            };
            let seconds = bundle.launch(launch, &mut [output(&mut bytes)])?;
            let sums: Vec<f64> =
                bytes.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes)).collect();
            anyhow::Ok(((CALLS * GROUPS * GROUP_SIZE) as f64 / seconds / 1e9, sums))
        };
        let ((ours, our_sums), (peer, peer_sums)) = (time("ours")?, time("peer")?);
        let tolerance = if ty == "float" { 1e-5 } else { 1e-13 };
        // Strictly less, so that two sums left at zero do not agree.
        let agree = our_sums.iter().zip(peer_sums).all(|(a, b)| (a - b).abs() < tolerance * b);
        ensure!(
            agree || bundle.card().is_none(),
            "the timed {ty} {name} disagrees with libdevice's"
        );
        rates.push([ours, peer]);
    }
    Ok(rates)
}
