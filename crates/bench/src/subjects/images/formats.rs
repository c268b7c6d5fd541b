//! Reading and writing each image format.

use anyhow::{Context, Result};
use clbc::run::ChannelOrder::{Bgra, R, Rgba};
use clbc::run::ChannelType::*;
use clbc::run::{ChannelOrder, ChannelType, Image, Number, Scalar};

use super::TIMER;
use crate::geometric_mean;
use crate::opencl::{Cores, Device};
use crate::report::{Report, Table, figure, ratio};
use crate::workload::{Data, Programs, Workload};

const SOURCE: &str = "
constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
#define KERNEL(name, T, sampler, from) \\
  kernel void name(write_only image2d_t out, read_only image2d_t in) { \\
    int2 at = (int2)(get_global_id(0), get_global_id(1)); \\
    write_image##T(out, at, read_image##T(in, sampler, from)); \\
  }
KERNEL(shift_f, f, nearest, at + 1)
KERNEL(shift_i, i, nearest, at + 1)
KERNEL(shift_ui, ui, nearest, at + 1)
KERNEL(zoom, f, linear, convert_float2(at) * 0.75f + 0.625f)";

const SIDES: [usize; 2] = [64, 512];

/// Each channel type as RGBA, and the common formats of other orders.
const FORMATS: [(ChannelOrder, ChannelType); 15] = [
    (Rgba, UnormInt8),
    (Rgba, UnormInt16),
    (Rgba, SnormInt8),
    (Rgba, SnormInt16),
    (Rgba, HalfFloat),
    (Rgba, Float),
    (Rgba, SignedInt8),
    (Rgba, SignedInt16),
    (Rgba, SignedInt32),
    (Rgba, UnsignedInt8),
    (Rgba, UnsignedInt16),
    (Rgba, UnsignedInt32),
    (Bgra, UnormInt8),
    (R, UnormInt8),
    (R, Float),
];

fn workload(
    kernel: &'static str,
    order: ChannelOrder,
    channel_type: ChannelType,
    side: usize,
) -> Result<Workload> {
    let (scalar, mut random, mut bytes) =
        (channel_type.storage(), fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..side * side * order.channels() {
        scalar.write(
            if scalar.is_real() {
                Number::Real(random.f64())
            } else {
                Number::Integer(random.i128(..))
            },
            &mut bytes,
        );
    }
    let images = [
        Image::zeroed(order, channel_type, &[side; 2])?,
        Image::from_slice(order, channel_type, &[side; 2], &bytes)?,
    ];
    // A normalized or half channel may be rounded either way.
    let tolerance = match scalar {
        Scalar::Float => 1e-6,
        Scalar::Half => 1e-3,
        _ if kernel.ends_with('i') => 0.0,
        _ => 1.0,
    };
    Ok(Workload {
        kernel,
        global: vec![side; 2],
        local: Vec::new(),
        arguments: images.map(Data::Image).into(),
        output: (0, scalar),
        tolerance,
    })
}

pub fn measure(report: &mut Report, pocl: &[Device]) -> Result<()> {
    let programs = Programs::build(SOURCE, "", Cores::One, pocl)?;
    let sizes =
        SIDES.map(|side| [format!("ours, {side} x {side}"), "PoCL".into(), "PoCL / ours".into()]);
    let (mut table, mut gains) =
        (Table::new([&["ns a pixel".into()], sizes.as_flattened()].concat()), Vec::new());
    for (order, channel_type) in FORMATS {
        let kernels: &[_] = match channel_type {
            SignedInt8 | SignedInt16 | SignedInt32 => &[("shift_i", "nearest")],
            UnsignedInt8 | UnsignedInt16 | UnsignedInt32 => &[("shift_ui", "nearest")],
            _ => &[("shift_f", "nearest"), ("zoom", "linear")],
        };
        for (kernel, filter) in kernels {
            let mut row = vec![format!("{order} {channel_type}, {filter}")];
            for side in SIDES {
                let timing = workload(kernel, order, channel_type, side)?
                    .race(&programs, TIMER)
                    .with_context(|| row[0].clone())?;
                let [ours, theirs] =
                    [0, 1].map(|index| timing.seconds[index] * 1e9 / (side * side) as f64);
                gains.push(theirs / ours);
                row.extend([figure(ours), figure(theirs), ratio(theirs / ours)]);
            }
            table.row(row);
        }
    }
    report.heading("Formats");
    report.add("Each work-item reads the image once and writes one pixel of the same format. The outputs are compared with PoCL's.");
    report.add(table);
    report.headline(
        "Reading and writing each image format, against PoCL",
        geometric_mean(gains),
        2.0,
        1.0,
    );
    Ok(())
}
