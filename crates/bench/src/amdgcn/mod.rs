//! Runs an amdgcn kernel in an interpreter, to count the instructions that a wave issues.
//!
//! It knows the arithmetic and control flow of gfx9 and gfx11 that math functions use on ordinary inputs, and fails
//! on any other instruction that a wave reaches. Its transcendental instructions are correctly rounded.

mod parse;
mod scalar;
mod vector;
mod wave;

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use object::{Object, ObjectSegment, ObjectSymbol};

use crate::output_of;
use wave::Wave;

/// A code object with one kernel, `run`, whose arguments are all pointers.
pub struct Kernel {
    /// Its disassembly.
    pub listing: String,
    /// The vector registers that it needs.
    pub vgprs: usize,
    /// The scalar registers that it needs.
    pub sgprs: usize,
    /// The bytes of scratch memory of a work-item.
    pub scratch: usize,
    lanes: usize,
    /// The text of each instruction by its address, without the padding after functions.
    code: BTreeMap<usize, String>,
    image: Vec<u8>,
    entry: usize,
    descriptor: usize,
}

impl Kernel {
    /// Reads a code object.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, bytes)?;
        let listing = output_of(Command::new("llvm-objdump-22").arg("-d").arg(file.path()))?;
        let notes = output_of(Command::new("llvm-readelf-22").arg("--notes").arg(file.path()))?;
        let note = |key: &str| {
            let value = notes.lines().find_map(|line| line.split_once(key)?.1.trim().parse().ok());
            value.with_context(|| format!("the code object has no {key}"))
        };
        let elf = object::File::parse(bytes)?;
        let mut image = Vec::new();
        for segment in elf.segments() {
            image.resize(segment.address() as usize, 0);
            image.extend(segment.data()?);
        }
        let address = |name| elf.symbol_by_name(name).map(|it| it.address() as usize).context(name);
        let functions = elf.symbols().filter(|symbol| symbol.kind() == object::SymbolKind::Text);
        let extents: Vec<_> = functions.map(|it| it.address()..it.address() + it.size()).collect();
        let instruction = |line: &str| {
            let (text, comment) = line.split_once("// ")?;
            let address = u64::from_str_radix(comment.split_once(':')?.0, 16).ok()?;
            let is_code = extents.iter().any(|extent| extent.contains(&address));
            is_code.then(|| (address as usize, text.trim().to_owned()))
        };
        Ok(Self {
            vgprs: note(".vgpr_count:")?,
            sgprs: note(".sgpr_count:")?,
            scratch: note(".private_segment_fixed_size:")?,
            lanes: note(".wavefront_size:")?,
            code: listing.lines().filter_map(instruction).collect(),
            entry: address("run")?,
            descriptor: address("run.kd")?,
            image,
            listing,
        })
    }

    /// The instructions of the kernel and of all that it calls.
    pub fn instructions(&self) -> usize {
        self.code.len()
    }

    /// Runs one work-group of `items`, a multiple of the wave size, and returns the mean instructions of a wave.
    /// The kernel's arguments point at the successive arrays of `array_bytes` in `arrays`.
    pub fn run(&self, items: usize, arrays: &mut [u8], array_bytes: usize) -> Result<f64> {
        let mut memory = self.image.clone();
        let start = memory.len().next_multiple_of(256);
        memory.resize(start, 0);
        memory.extend(&*arrays);
        let arguments = memory.len();
        let addresses = (start..arguments).step_by(array_bytes);
        memory.extend(addresses.flat_map(|address| (address as u64).to_le_bytes()));
        // A load of the arguments may be wider than they are.
        memory.extend([0; 64]);

        // The descriptor's properties say which of the scratch buffer, dispatch and queue come ahead of the arguments.
        let properties = usize::from(self.image[self.descriptor + 56]);
        let ahead =
            [4, 2, 2].iter().enumerate().map(|(bit, size)| (properties >> bit & 1) * size).sum();
        let program = self
            .code
            .iter()
            .map(|(&address, text)| (address, (&**text, parse::bundle(text))))
            .collect();
        let mut issued = 0;
        for first in (0..items).step_by(self.lanes) {
            issued += Wave::new(self.lanes, first, ahead, arguments, &mut memory)
                .run(&program, self.entry)?;
        }
        arrays.copy_from_slice(&memory[start..arguments]);
        Ok(issued as f64 / (items / self.lanes) as f64)
    }
}
