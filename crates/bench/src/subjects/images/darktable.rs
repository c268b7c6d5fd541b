//! darktable's kernels.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clbc::run::{ChannelOrder, ChannelType, Image, Scalar};

use super::TIMER;
use crate::opencl::{Cores, Device};
use crate::report::{Report, Table, figure, ratio};
use crate::workload::{Data, Programs, Workload};
use crate::{geometric_mean, peers};

/// Each kernel is dozens of operations, some with cancellation, that may each be off by up to 16 ulp (2e-6).
const TOLERANCE: f64 = 1e-4;

/// The photograph in the colour spaces that the kernels expect.
struct Pictures {
    size: [usize; 2],
    rgb: Data,
    /// Roughly L*a*b*: lightness to 100 and two signed differences.
    lab: Data,
    /// A Bayer mosaic of 16-bit counts.
    raw: Data,
}

impl Pictures {
    fn read(path: &Path) -> Result<Self> {
        let mut decoder = jpeg_decoder::Decoder::new(fs::File::open(path)?);
        let bytes = decoder.decode()?;
        let info = decoder.info().context("the photograph has no size")?;
        let size = [info.width, info.height].map(usize::from);
        let pixels: Vec<[f32; 3]> = bytes
            .as_chunks()
            .0
            .iter()
            .map(|pixel| pixel.map(|byte| f32::from(byte) / 255.0))
            .collect();
        let floats = |change: fn([f32; 3]) -> [f32; 4]| {
            let changed: Vec<[f32; 4]> = pixels.iter().copied().map(change).collect();
            Image::from_slice(ChannelOrder::Rgba, ChannelType::Float, &size, &changed)
                .map(Data::Image)
        };
        let count = |(index, pixel): (usize, &[f32; 3])| {
            (pixel[index % size[0] % 2 + index / size[0] % 2] * 16000.0) as u16
        };
        let counts: Vec<u16> = pixels.iter().enumerate().map(count).collect();
        Ok(Self {
            size,
            rgb: floats(|[r, g, b]| [r, g, b, 1.0])?,
            lab: floats(|[r, g, b]| {
                [30.0 * r + 60.0 * g + 10.0 * b, 90.0 * (r - g), 90.0 * (g - b), 1.0]
            })?,
            raw: Data::Image(Image::from_slice(
                ChannelOrder::R,
                ChannelType::UnsignedInt16,
                &size,
                &counts,
            )?),
        })
    }

    /// A kernel whose parameters begin with the input, the output, the width and the height, launched as darktable does.
    fn workload(
        &self,
        kernel: &'static str,
        input: &Data,
        order: ChannelOrder,
        rest: &[&[Data]],
    ) -> Result<Workload> {
        let images =
            [input.clone(), Data::Image(Image::zeroed(order, ChannelType::Float, &self.size)?)];
        let arguments =
            [&images[..], &ints(&self.size.map(|side| side as i32)), &rest.concat()].concat();
        let global = self.size.map(|side| side.next_multiple_of(16)).into();
        Ok(Workload {
            kernel,
            global,
            local: Vec::new(),
            arguments,
            output: (1, Scalar::Float),
            tolerance: TOLERANCE,
        })
    }

    /// The workloads of each source file.
    fn workloads(&self) -> Result<[(&'static str, Vec<Workload>); 2]> {
        let on_rgb =
            |kernel, rest: &[&[Data]]| self.workload(kernel, &self.rgb, ChannelOrder::Rgba, rest);
        let on_lab =
            |kernel, rest: &[&[Data]]| self.workload(kernel, &self.lab, ChannelOrder::Rgba, rest);
        let [width, height] = self.size.map(|side| side as f32);
        let (size, origin) =
            (ints(&[width as i32, height as i32]), [Data::value([0_i32; 2]), vector(&[0.0; 2])]);
        let turn = [
            vector(&[width / 2.0, height / 2.0]),
            vector(&[0.0; 2]),
            vector(&[0.75, -0.125, 0.125, 0.75]),
        ];
        let keystone = [vector(&[0.0; 4]), vector(&[0.0; 2]), vector(&[0.0; 4]), vector(&[0.0; 2])];
        let rotation: [&[Data]; 6] =
            [&size, &origin, &floats(&[1.0, 1.0]), &ints(&[0]), &turn, &keystone];
        let gains: Vec<f32> = (0..64).map(|index| 1.0 + (index * 7 % 13) as f32 / 40.0).collect();
        let maps = vec![
            Data::Image(Image::from_slice(
                ChannelOrder::R,
                ChannelType::Float,
                &[8, 8],
                &gains
            )?);
            4
        ];
        let levels = [Data::buffer([100.0_f32; 4]), Data::buffer([15000.0_f32; 4])];
        let map_place = [
            Data::value([8_i32; 2]),
            vector(&[1.0 / width, 1.0 / height]),
            vector(&[7.0; 2]),
            vector(&[0.0; 2]),
        ];
        let gain_map: [&[Data]; 5] = [&ints(&[0, 0]), &levels, &ints(&[0, 0]), &maps, &map_place];
        let shade = [vector(&[2.0 / width, 2.0 / height]), vector(&[1.0; 2]), vector(&[2.0, 0.5])];
        let balance = [vector(&[1.05; 4]), vector(&[1.1, 1.0, 0.9, 1.0]), vector(&[0.9; 4])];
        let basic = vec![
            on_rgb("exposure", &[&floats(&[0.01, 1.4])])?,
            on_rgb("flip", &[&ints(&[3])])?,
            on_rgb("box_blur_5x5", &[])?,
            on_lab("colorcorrection", &[&floats(&[1.2, 0.1, 2.0, -0.1, 3.0])])?,
            on_rgb("profilegamma_log", &[&floats(&[10.0, -5.0, 0.18])])?,
            on_rgb("clip_rotate_bilinear", &rotation)?,
            on_rgb("clip_rotate_bicubic", &rotation)?,
            self.workload("rawprepare_1f_gainmap", &self.raw, ChannelOrder::R, &gain_map)?,
        ];
        let extended = vec![
            on_rgb("velvia", &[&floats(&[0.25, 1.0])])?,
            on_lab("vibrance", &[&floats(&[0.25])])?,
            on_lab("relight", &[&floats(&[0.5, 0.25, 0.6])])?,
            on_rgb("vignette", &[&shade, &floats(&[0.6, 0.5, -0.5, -0.5, 0.0]), &ints(&[1])])?,
            on_rgb("splittoning", &[&floats(&[0.15, 0.5, 0.0, 0.5, 0.2, 0.5])])?,
            on_lab("global_tonemap_drago", &[&[vector(&[1e-4, 0.9, 0.23, 1.0])]])?,
            on_lab("colorbalance", &[&balance, &floats(&[1.1, 1.0, 0.18])])?,
        ];
        Ok([("basic.cl", basic), ("extended.cl", extended)])
    }
}

fn floats(values: &[f32]) -> Vec<Data> {
    values.iter().copied().map(Data::value).collect()
}

fn ints(values: &[i32]) -> Vec<Data> {
    values.iter().copied().map(Data::value).collect()
}

fn vector(elements: &[f32]) -> Data {
    Data::Value(bytemuck::cast_slice(elements).into())
}

pub fn measure(report: &mut Report, pocl: &[Device], filter: &str) -> Result<()> {
    let share = peers::debian("darktable")?.join("usr/share/darktable");
    let (pictures, kernels) =
        (Pictures::read(&share.join("style/image-1.jpg"))?, share.join("kernels"));

    let options = format!("-w -DAMD=1 -I {}", shlex::try_quote(&kernels.to_string_lossy())?);
    let mut table =
        Table::new(["ns a pixel", "ours", "PoCL", "PoCL / ours", "lanes", "largest difference"]);
    let mut gains = Vec::new();
    for (file, mut workloads) in pictures.workloads()? {
        workloads.retain(|workload| workload.kernel.contains(filter));
        if workloads.is_empty() {
            continue;
        }
        let programs =
            Programs::build(&fs::read_to_string(kernels.join(file))?, &options, Cores::One, pocl)?;
        for workload in workloads {
            let (kernel, timing) = (workload.kernel, workload.race(&programs, TIMER)?);
            let [ours, theirs] = [0, 1].map(|index| {
                timing.seconds[index] * 1e9 / (pictures.size[0] * pictures.size[1]) as f64
            });
            gains.push(theirs / ours);
            let (lanes, difference) =
                (timing.lanes.to_string(), format!("{:.0e}", timing.difference));
            table.row([
                kernel.into(),
                figure(ours),
                figure(theirs),
                ratio(theirs / ours),
                lanes,
                difference,
            ]);
        }
    }
    ensure!(!gains.is_empty(), "no kernel's name holds {filter}");
    report.heading("darktable's kernels");
    report.add(format_args!(
        "Debian's kernels run on the {} x {} photograph in the same package. `clip_rotate_bilinear` and `rawprepare_1f_gainmap` \
         sample linearly. Every channel of every pixel must be within {TOLERANCE} of PoCL's, absolute up to 1 and relative beyond.",
        pictures.size[0], pictures.size[1]
    ));
    report.add(table);
    report.headline("darktable's kernels, against PoCL", geometric_mean(gains), 2.0, 2.0);
    Ok(())
}
