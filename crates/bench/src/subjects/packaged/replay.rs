//! Repeats a recorded launch on a platform.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::opencl::{Argument, Device, Handle, Transfer};
use crate::timer::Contestant;

/// How far two platforms' floats may be apart, as a share of the largest. Their math differs by up to 16 ulp a call,
/// and their sums by the order of the terms.
const TOLERANCE: f64 = 1e-3;

/// What `recorder.c` wrote.
#[derive(Deserialize)]
pub struct Recording {
    pub global: Vec<usize>,
    pub local: Vec<usize>,
    arguments: Vec<Recorded>,
    #[serde(skip)]
    program: (String, String),
    #[serde(skip)]
    files: BTreeMap<String, Vec<u8>>,
}

#[derive(Deserialize)]
struct Recorded {
    r#type: String,
    local: Option<usize>,
    file: Option<String>,
    /// The channel order and type, the width and the height.
    image: Option<[usize; 4]>,
    #[serde(default)]
    value: Vec<u8>,
}

/// The contents of each buffer and image that a launch changed.
#[derive(Serialize, Deserialize)]
pub struct Outputs(BTreeMap<String, ByteBuf>);

impl Recording {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut this: Self = serde_json::from_slice(&fs::read(folder.join("launch.json"))?)?;
        let text = |name| fs::read_to_string(folder.join(name));
        this.program = (text("source.cl")?, text("options.txt")?);
        for name in this.arguments.iter().filter_map(|argument| argument.file.clone()) {
            this.files.insert(name.clone(), fs::read(folder.join(name))?);
        }
        Ok(this)
    }

    /// Whether floats are close, and all else is equal.
    pub fn agree(&self, Outputs(one): &Outputs, Outputs(other): &Outputs) -> bool {
        self.arguments.iter().all(|argument| {
            let Some(file) = &argument.file else { return true };
            let [one, other] = [one, other]
                .map(|outputs| outputs.get(file).map_or(&self.files[file], |bytes| &**bytes));
            let is = |ty| argument.r#type.starts_with(ty);
            match argument.image {
                _ if one == other => true,
                Some([_, ty, ..]) if ty as u32 == opencl_sys::CL_FLOAT => {
                    are_close::<f32>(one, other)
                }
                // With the names that CLBlast and pyopencl give it.
                None if is("float") || is("real") || is("output_t") => are_close::<f32>(one, other),
                None if is("double") => are_close::<f64>(one, other),
                _ => false,
            }
        })
    }
}

fn are_close<T: bytemuck::Pod + Into<f64>>(one: &[u8], other: &[u8]) -> bool {
    let [one, other] = [one, other].map(|bytes| {
        let values = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>);
        values.map(Into::into).collect::<Vec<f64>>()
    });
    let largest = other
        .iter()
        .filter(|value| value.is_finite())
        .fold(0.0, |most, value| value.abs().max(most));
    let is_close = |(a, b): (&f64, &f64)| {
        a == b || a.is_nan() && b.is_nan() || (a - b).abs() <= TOLERANCE * largest
    };
    one.iter().zip(&other).all(is_close)
}

/// A device, with each program that it has built and the time that that took.
pub struct Platform {
    device: Device,
    programs: HashMap<(String, String), (Handle, Duration)>,
}

/// A launch that has run once.
pub struct Replay<'a> {
    /// The time of the build and of that launch.
    pub first: Duration,
    pub outputs: Outputs,
    /// It restores the buffers that a launch changes before each, outside the time.
    pub contestant: Contestant<'a>,
}

impl Platform {
    /// Runs a first kernel, so that no later one pays for the start of the runtime.
    pub fn new(device: Device) -> Result<Self> {
        let (program, _) = device.build("kernel void k(global float *x) { *x = exp(*x); }", "")?;
        let kernel = device.kernel(program, "k", &[Argument::Memory(device.buffer(&[0_u32])?)])?;
        device.launch(kernel, &[1], &[], 1)?;
        Ok(Self { device, programs: HashMap::new() })
    }

    pub fn replay<'a>(&'a mut self, name: &str, recording: &'a Recording) -> Result<Replay<'a>> {
        let Recording { global, local, program: key, files, .. } = recording;
        if !self.programs.contains_key(key) {
            self.programs.insert(key.clone(), self.device.build(&key.0, &key.1)?);
        }
        let (device, (program, building)) = (&self.device, self.programs[key]);
        let (mut objects, mut arguments) = (BTreeMap::new(), Vec::new());
        for argument in &recording.arguments {
            let Some(file) = &argument.file else {
                arguments.push(
                    argument.local.map_or(Argument::Value(argument.value.clone()), Argument::Local),
                );
                continue;
            };
            if !objects.contains_key(file) {
                let object = match argument.image {
                    Some([order, ty, width, height]) => {
                        device.image([order as u32, ty as u32], [width, height], &files[file])?
                    }
                    None => device.buffer(&files[file])?,
                };
                objects.insert(file, (object, argument.image.is_some()));
            }
            arguments.push(Argument::Memory(objects[file].0));
        }
        let kernel = device.kernel(program, name, &arguments)?;
        let first = building + device.launch(kernel, global, local, 1)?;

        let (mut outputs, mut restorations) = (BTreeMap::new(), Vec::new());
        for (file, (object, is_image)) in objects {
            let contents: Vec<u8> = device.read(object)?;
            if contents != files[file] {
                outputs.insert(file.clone(), contents.into());
                // No kernel reads an image that it writes.
                if !is_image {
                    restorations.push([device.buffer(&files[file])?, object]);
                }
            }
        }
        let launch = move || {
            for &buffers in &restorations {
                device.transfer(Transfer::Copy, buffers, 1)?;
            }
            device.launch(kernel, global, local, 1)
        };
        let contestant = Box::new(move |count| (0..count).map(|_| launch()).sum());
        Ok(Replay { first, outputs: Outputs(outputs), contestant })
    }
}
