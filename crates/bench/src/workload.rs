//! A launch that is described once, and runs on our runtime and on the peers'.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use clbc::run::{Arg, Buffer, Image, Kernel, NdRange, Number, Program, Scalar, Settings};
use clbc::{Options, Source};

use crate::opencl::{Argument, Cores, Device, Handle};
use crate::timer::{Contestant, Timer, repeated};

/// An argument.
#[derive(Clone)]
pub enum Data {
    /// The bytes of a value.
    Value(Vec<u8>),
    /// Bytes of local memory.
    Local(usize),
    /// A buffer.
    Buffer(Buffer),
    /// A 2D image.
    Image(Image),
}

impl Data {
    /// A value.
    pub fn value(value: impl Pod) -> Self {
        Self::Value(bytemuck::bytes_of(&value).into())
    }

    /// A buffer with these contents.
    pub fn buffer<T: Pod>(values: impl IntoIterator<Item = T>) -> Self {
        Self::Buffer(Buffer::from_slice(&values.into_iter().collect::<Vec<_>>()))
    }

    fn as_arg(&mut self) -> Arg<'_> {
        match self {
            Self::Value(bytes) => Arg::Value(bytes),
            Self::Local(bytes) => Arg::Local(*bytes),
            Self::Buffer(buffer) => Arg::Buffer(buffer),
            Self::Image(image) => Arg::Image(image),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Buffer(buffer) => buffer.as_slice(),
            Self::Image(image) => image.pixels(),
            Self::Value(_) | Self::Local(_) => &[],
        }
    }

    fn upload(&self, device: &Device) -> Result<Argument> {
        Ok(match self {
            Self::Value(bytes) => Argument::Value(bytes.clone()),
            Self::Local(bytes) => Argument::Local(*bytes),
            Self::Buffer(_) => Argument::Memory(device.buffer(self.bytes())?),
            Self::Image(image) => {
                let format = [image.order() as u32, image.channel_type() as u32];
                Argument::Memory(device.image(format, image.size().try_into()?, self.bytes())?)
            }
        })
    }
}

/// One source, built for our runtime and for each peer.
pub struct Programs<'a> {
    ours: Program,
    peers: Vec<(&'a Device, Handle)>,
}

impl<'a> Programs<'a> {
    /// Builds it everywhere.
    pub fn build(source: &str, options: &str, cores: Cores, devices: &'a [Device]) -> Result<Self> {
        let peers = devices.iter().map(|device| Ok((device, device.build(source, options)?.0)));
        Ok(Self { ours: build(source, options, cores)?, peers: peers.collect::<Result<_>>()? })
    }
}

/// Builds a program for our runtime.
pub fn build(source: &str, options: &str, cores: Cores) -> Result<Program> {
    let settings = Settings {
        threads: (cores == Cores::One).then_some(NonZeroUsize::MIN),
        ..Settings::default()
    };
    Ok(Program::build(
        &[Source::new("bench.cl", source)],
        &Options::parse_line(options)?,
        settings,
    )?)
}

/// A kernel with its range and arguments. It must not read what it writes.
#[derive(Clone)]
pub struct Workload {
    /// The kernel's name.
    pub kernel: &'static str,
    /// The global size.
    pub global: Vec<usize>,
    /// The local size; empty leaves it to the runtime.
    pub local: Vec<usize>,
    /// The arguments.
    pub arguments: Vec<Data>,
    /// The argument that is compared, and the type of its elements.
    pub output: (usize, Scalar),
    /// The most that an element may differ from a peer's: absolute for integers and up to 1, relative beyond.
    pub tolerance: f64,
}

/// The result of a race.
pub struct Timing {
    /// The seconds of a launch: ours, then each peer's.
    pub seconds: Vec<f64>,
    /// The largest difference from any peer, as for [`Workload::tolerance`].
    pub difference: f64,
    /// The work-items that our runtime ran together.
    pub lanes: usize,
}

impl Workload {
    /// The number of work-items.
    pub fn items(&self) -> f64 {
        self.global.iter().product::<usize>() as f64
    }

    /// Launches it once on our runtime, and returns the lanes.
    pub fn launch(&mut self, kernel: &Kernel) -> Result<usize> {
        let range = self.range();
        launch(kernel, &range, &mut self.arguments.iter_mut().map(Data::as_arg).collect::<Vec<_>>())
    }

    /// Makes a peer's kernel, and returns it with its arguments.
    pub fn upload(&self, device: &Device, program: Handle) -> Result<(Handle, Vec<Argument>)> {
        let arguments =
            self.arguments.iter().map(|data| data.upload(device)).collect::<Result<Vec<_>>>()?;
        Ok((device.kernel(program, self.kernel, &arguments)?, arguments))
    }

    /// Checks that all runtimes agree, and times them.
    pub fn race(mut self, programs: &Programs, timer: Timer) -> Result<Timing> {
        let kernel = programs.ours.kernel(self.kernel)?;
        let uploads = programs
            .peers
            .iter()
            .map(|&(device, program)| Ok((device, self.upload(device, program)?)));
        let uploads = uploads.collect::<Result<Vec<_>>>()?;
        let (lanes, mut difference) = (self.launch(&kernel)?, 0.0);
        for (device, (peer, arguments)) in &uploads {
            device.launch(*peer, &self.global, &self.local, 1)?;
            let Argument::Memory(output) = arguments[self.output.0] else {
                anyhow::bail!("the output is not memory")
            };
            difference =
                self.difference(&device.read(output)?).context(self.kernel)?.max(difference);
        }
        let range = self.range();
        let (global, local) = (&self.global, &self.local);
        let mut arguments: Vec<Arg> = self.arguments.iter_mut().map(Data::as_arg).collect();
        let mut contestants = vec![repeated(|| launch(&kernel, &range, &mut arguments).map(drop))];
        for (device, (peer, _)) in &uploads {
            contestants
                .push(Box::new(|count| device.launch(*peer, global, local, count)) as Contestant);
        }
        Ok(Timing { seconds: timer.race(&mut contestants)?, difference, lanes })
    }

    fn range(&self) -> NdRange {
        let range = NdRange::new(&self.global);
        if self.local.is_empty() { range } else { range.local(&self.local) }
    }

    fn difference(&self, theirs: &[u8]) -> Result<f64> {
        let (ours, scalar) = (self.arguments[self.output.0].bytes(), self.output.1);
        ensure!(
            ours.len() == theirs.len() && ours.iter().any(|&byte| byte != 0),
            "the output is empty"
        );
        let mut worst = 0.0_f64;
        for (index, (ours, theirs)) in scalar.read(ours).zip(scalar.read(theirs)).enumerate() {
            let difference = match (ours, theirs) {
                (Number::Integer(ours), Number::Integer(theirs)) => ours.abs_diff(theirs) as f64,
                (Number::Real(ours), Number::Real(theirs)) => {
                    (ours - theirs).abs() / theirs.abs().max(1.0)
                }
                _ => f64::NAN,
            };
            ensure!(
                difference <= self.tolerance,
                "element {index} is {ours} here and {theirs} on the peer"
            );
            worst = worst.max(difference);
        }
        Ok(worst)
    }
}

fn launch(kernel: &Kernel, range: &NdRange, arguments: &mut [Arg]) -> Result<usize> {
    // SAFETY: each workload's arguments are as large as its kernel needs.
    Ok(unsafe { kernel.launch(range, arguments) }?.lanes)
}
