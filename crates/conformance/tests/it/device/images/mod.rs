//! Images: on CPUs every format, shape and sampler against the specification's formulas.

mod amdgcn;
mod format;
mod sampler;

use clbuiltins::{Architecture, Capability, LibrarySelector};
use conformance::{NdRange, OptLevel, Program, Target};
use fastrand::Rng;

use super::{build, has, to_bytes, to_words};
use crate::shares::{for_each_selector, target};
use format::{Format, Storage, formats};
use sampler::{Address, Sampler};

/// Each type's name in kernels/images.cl, its axes, and whether it has layers.
const SHAPES: [(&str, usize, bool); 8] = [
    ("1d_buffer", 1, false),
    ("1d", 1, false),
    ("1d_array", 1, true),
    ("2d", 2, false),
    ("2d_array", 2, true),
    ("3d", 3, false),
    ("2d_depth", 2, false),
    ("2d_array_depth", 2, true),
];

/// The numbers of kernels/images.cl's cases.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    SampleAtFloats,
    SampleAtInts,
    Read,
    ReadWritable,
    Write,
    WriteReadable,
    Query,
}

#[derive(Debug)]
struct Image {
    shape: &'static str,
    axes: usize,
    format: Format,
    /// The size along each coordinate, the layer's included, and the bytes between its texels.
    coordinates: Vec<(usize, usize)>,
}

impl Image {
    fn new(
        (shape, axes, layered): (&'static str, usize, bool),
        format: Format,
        rng: &mut Rng,
    ) -> Self {
        let (mut coordinates, mut pitch) = (Vec::new(), format.bytes());
        for _ in 0..axes + usize::from(layered) {
            let size = rng.usize(1..8);
            coordinates.push((size, pitch));
            pitch = size * pitch + format.bytes() * rng.usize(..3);
        }
        Self { shape, axes, format, coordinates }
    }

    /// Texels that end at the buffer's last byte. Floats are moderate, so that blends have a scale.
    fn random_texels(&self, rng: &mut Rng) -> Vec<u8> {
        let size = self.coordinates.iter().map(|(size, pitch)| (size - 1) * pitch).sum::<usize>()
            + self.format.bytes();
        let mut bytes = Vec::new();
        while bytes.len() < size {
            match self.format.storage() {
                Storage::Float => bytes.extend((4.0 * rng.f32() - 2.0).to_le_bytes()),
                Storage::Half => bytes.extend((rng.u16(..) & 0xbfff).to_le_bytes()),
                _ => bytes.extend(
                    [[0; 2], [0xff; 2], [0xff, 0x7f], [0, 0x80]]
                        .get(rng.usize(..16))
                        .unwrap_or(&rng.u16(..).to_le_bytes()),
                ),
            }
        }
        bytes.truncate(size);
        bytes
    }

    /// The descriptor's fields from `row_pitch` on.
    fn fields(&self) -> [u32; 8] {
        let size = |axis: usize| if axis < self.axes { self.coordinates[axis].0 } else { 1 };
        let layers = self.coordinates.get(self.axes).map_or(1, |layers| layers.0);
        let row_pitch = if self.axes > 1 { self.coordinates[1].1 } else { 0 };
        let has_slices = self.axes == 3 || self.coordinates.len() > self.axes;
        let slice_pitch = if has_slices { self.coordinates.last().unwrap().1 } else { 0 };
        let Format(order, ty) = self.format;
        [row_pitch, slice_pitch, size(0), size(1), size(2), layers, order.0 as usize, ty.0 as usize]
            .map(|x| x as u32)
    }

    /// A lane of a colour as a number.
    fn number(&self, bits: u32) -> f64 {
        match self.format.storage() {
            Storage::Whole { signed: true, .. } => (bits as i32).into(),
            Storage::Whole { .. } => bits.into(),
            _ => f32::from_bits(bits).into(),
        }
    }

    fn sample(&self, texels: &[u8], sampler: Sampler, at: [f64; 4]) -> [f64; 4] {
        let mut taps = vec![(Some(0), 1.0)];
        for (axis, &(size, pitch)) in self.coordinates.iter().enumerate() {
            let layer = at[axis].round_ties_even().clamp(0.0, size as f64 - 1.0) as usize;
            let along = if axis < self.axes {
                sampler.taps(at[axis], size)
            } else {
                vec![(Some(layer), 1.0)]
            };
            let extend = |&(offset, weight): &(Option<usize>, f64)| {
                along.iter().map(move |&(index, share)| {
                    (offset.zip(index).map(|(o, i)| o + i * pitch), weight * share)
                })
            };
            taps = taps.iter().flat_map(extend).collect();
        }
        let colour = |offset: Option<usize>| {
            offset.map_or(self.format.border(), |at| {
                self.format.read(&texels[at..at + self.format.bytes()])
            })
        };
        taps.iter().fold([0.0; 4], |sum, &(offset, weight)| {
            let colour = colour(offset);
            [0, 1, 2, 3].map(|lane| sum[lane] + weight * colour[lane])
        })
    }

    /// Runs one operation at each of the coordinates, with four words of `colours` for each.
    fn run(
        &self,
        program: &mut Program,
        texels: &mut [u8],
        (operation, sampler): (Operation, u32),
        at: &[u32],
        colours: &[u32],
    ) -> Vec<u32> {
        let kind = match self.format.storage() {
            Storage::Whole { signed, .. } => 2 - u32::from(signed),
            _ => 0,
        };
        let mut request =
            to_bytes([operation as u32, kind, sampler].into_iter().chain(self.fields()));
        let (mut at, mut colours) =
            (to_bytes(at.iter().copied()), to_bytes(colours.iter().copied()));
        let range = NdRange::linear(at.len() / 16, 1);
        program
            .launch(
                &format!("on_{}", self.shape),
                &range,
                &mut [&mut request, texels, &mut at, &mut colours],
            )
            .unwrap();
        to_words(&colours)
    }

    fn lanes(&self) -> usize {
        if self.shape.ends_with("depth") { 1 } else { 4 }
    }

    fn check_reads(
        &self,
        program: &mut Program,
        rng: &mut Rng,
        operation: Operation,
        sampler: Sampler,
    ) {
        let mut texels = self.random_texels(rng);
        let is_float = operation == Operation::SampleAtFloats;
        // Multiples of 1/64 make the specification's float arithmetic exact, and hit texels' edges.
        let mut coordinate = |lane: usize| match (is_float, sampler.normalized && lane < self.axes)
        {
            (false, _) => f64::from(rng.i32(-2..9)),
            _ if rng.u8(..32) == 0 => rng.choice([-1e10f32, 1e10, 3e38]).unwrap().into(),
            (true, true) => f64::from(rng.i32(-150..200)) / 64.0,
            (true, false) => f64::from(rng.i32(-20..72)) / 8.0,
        };
        let at: Vec<[f64; 4]> = (0..24).map(|_| [0, 1, 2, 3].map(&mut coordinate)).collect();
        let bits: Vec<_> = at
            .iter()
            .flatten()
            .map(|&s| if is_float { (s as f32).to_bits() } else { s as i32 as u32 })
            .collect();
        let colours = self.run(program, &mut texels, (operation, sampler.bits()), &bits, &bits);
        for (got, at) in colours.chunks(4).zip(at) {
            let wanted = self.sample(&texels, sampler, at);
            for lane in 0..self.lanes() {
                let allowed = match self.format.storage() {
                    _ if sampler.linear || self.format.0.1.contains('r') => 1e-6,
                    _ if wanted[lane].abs() == 1.0 => 0.0,
                    // The specification's 1.5 ulp.
                    Storage::Normalized { .. } | Storage::Packed(_) => {
                        1.5 * (wanted[lane].abs().log2().floor() - 23.0).exp2()
                    }
                    _ => 0.0,
                };
                let got = self.number(got[lane]);
                assert!(
                    (got - wanted[lane]).abs() <= allowed,
                    "{got} in lane {lane} of {wanted:?}: {operation:?} at {at:?}, {sampler:?}, {self:?}"
                );
            }
        }
    }

    /// Writes each texel once, and all around the image too.
    fn check_writes(&self, program: &mut Program, rng: &mut Rng, operation: Operation) {
        let mut places = vec![(vec![], Some(0))];
        for &(size, pitch) in &self.coordinates {
            let extend = |(at, offset): &(Vec<u32>, Option<usize>)| {
                let step = |i: i32| {
                    offset.filter(|_| (0..size as i32).contains(&i)).map(|o| o + i as usize * pitch)
                };
                (-1..=size as i32)
                    .map(|i| ([&at[..], &[i as u32]].concat(), step(i)))
                    .collect::<Vec<_>>()
            };
            places = places.iter().flat_map(extend).collect();
        }
        let at: Vec<_> =
            places.iter().flat_map(|(at, _)| at.iter().copied().chain([99; 4]).take(4)).collect();
        let mut lane = |_| match self.format.storage() {
            Storage::Whole { .. } => (rng.i32(..) >> rng.u8(..32)) as u32,
            _ if rng.u8(..8) == 0 => rng
                .choice([f32::NAN, f32::INFINITY, -1e30, 1.0, -1.0, 0.002, 65520.0])
                .unwrap()
                .to_bits(),
            _ => (2.5 * rng.f32() - 1.25).to_bits(),
        };
        let colours: Vec<_> = (0..at.len()).map(&mut lane).collect();
        let mut untouched = self.random_texels(rng);
        let mut texels = untouched.clone();
        self.run(program, &mut texels, (operation, 0), &at, &colours);
        for ((at, offset), colour) in places.iter().zip(colours.chunks(4)) {
            let Some(range) = offset.map(|offset| offset..offset + self.format.bytes()) else {
                continue;
            };
            let (texel, colour) =
                (&texels[range.clone()], [0, 1, 2, 3].map(|lane| self.number(colour[lane])));
            assert!(
                self.format.holds(texel, colour),
                "{texel:x?} for {colour:?} at {at:?}, {self:?}"
            );
            untouched[range].copy_from_slice(texel);
        }
        assert_eq!(texels, untouched, "{self:?}");
    }

    fn check(&self, program: &mut Program, rng: &mut Rng) {
        let is_whole = matches!(self.format.storage(), Storage::Whole { .. });
        for sampler in Sampler::all()
            .into_iter()
            .filter(|one| self.shape != "1d_buffer" && !(is_whole && one.linear))
        {
            self.check_reads(program, rng, Operation::SampleAtFloats, sampler);
            if !sampler.normalized && !sampler.linear {
                self.check_reads(program, rng, Operation::SampleAtInts, sampler);
            }
        }
        let plain = Sampler { normalized: false, address: Address::None, linear: false };
        self.check_reads(program, rng, Operation::Read, plain);
        self.check_reads(program, rng, Operation::ReadWritable, plain);
        self.check_writes(program, rng, Operation::Write);
        self.check_writes(program, rng, Operation::WriteReadable);
        // The kernel compares each query with the descriptor.
        assert_eq!(
            self.run(program, &mut [], (Operation::Query, 0), &[0; 4], &[0; 4]),
            [1, 1, 1, 1],
            "{self:?}"
        );
        // Coordinates that are no numbers give any colour, from within the image.
        for sampler in Sampler::all() {
            let wild =
                [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|s| [s.to_bits(); 4]).concat();
            self.run(
                program,
                &mut self.random_texels(rng),
                (Operation::SampleAtFloats, sampler.bits()),
                &wild,
                &wild,
            );
        }
    }
}

/// Takes every `step`th pair of a format and a shape.
fn check(target: &Target, level: OptLevel, step: usize) {
    if target.selector().architecture().is_gpu() {
        let has_images = has(target, Capability::Images);
        assert_eq!(
            target.exports().unwrap().iter().any(|one| one.overload.name == "read_imagef"),
            has_images
        );
        if has_images && target.selector().architecture() == Architecture::Amdgcn {
            amdgcn::check(target);
        }
        return;
    }
    let (mut program, mut rng) =
        (build(target, include_str!("../kernels/images.cl"), level), Rng::with_seed(4));
    let is_depth = |format: &Format| {
        format.0.0 == 0x10BD && !matches!(format.storage(), Storage::Whole { .. })
    };
    let pairs = formats().into_iter().flat_map(|format| SHAPES.map(|shape| (shape, format)));
    let pairs = pairs.filter(|(shape, format)| !shape.0.ends_with("depth") || is_depth(format));
    for (shape, format) in pairs.step_by(step) {
        Image::new(shape, format, &mut rng).check(&mut program, &mut rng);
    }
}

// Five is prime to the six shapes of most formats, so each format comes once, in changing shapes.
for_each_selector!(follow_the_specification, |target| check(target, OptLevel::O0, 5));

#[test]
fn follow_the_specification_in_every_format_and_shape() {
    check(target(LibrarySelector::CPU64_Library_AVX2), OptLevel::O2, 1);
}
