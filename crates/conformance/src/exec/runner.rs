//! This end of the pipe to `runner/runner.c`.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

const MAX_BUFFERS: usize = 8;
const MAX_BUFFER_BYTES: usize = 16 << 20;
const MAX_WORK_GROUP: usize = 1024;

/// One pointer argument. Its bytes end where an unmapped page begins.
pub struct Buffer<'a> {
    /// What it points at.
    pub bytes: &'a mut [u8],
    /// How far the pointer moves between calls.
    pub stride: usize,
    /// Whether the bytes go to the function; if not, it sees 0xa5 in each.
    pub input: bool,
    /// Whether they come back.
    pub output: bool,
}

/// The work-items of a launch. Each local size must divide its global size.
#[derive(Clone, Copy, Debug)]
pub struct NdRange {
    /// 1, 2 or 3.
    pub dimensions: usize,
    /// The work-items in each dimension.
    pub global: [usize; 3],
    /// Those of one work-group.
    pub local: [usize; 3],
    /// The first global id.
    pub offset: [usize; 3],
}

impl NdRange {
    /// One dimension with no offset.
    pub fn linear(global: usize, local: usize) -> Self {
        Self { dimensions: 1, global: [global, 1, 1], local: [local, 1, 1], offset: [0; 3] }
    }
}

pub(super) enum Request {
    Map(usize),
    Launch(NdRange),
}

pub(super) struct Runner(Child);

impl Runner {
    pub(super) fn start(executable: &Path, emulator: Option<&str>) -> Result<Self> {
        let mut command = emulator.map_or_else(|| Command::new(executable), Command::new);
        command.args(emulator.map(|_| executable)).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Any core dump goes away with the executable.
        command.current_dir(executable.with_file_name("")).stderr(Stdio::null());
        let child = command.spawn();
        Ok(Self(child.with_context(|| format!("cannot run {}", command.get_program().display()))?))
    }

    pub(super) fn call(
        &mut self,
        entry: u32,
        flush: bool,
        request: Request,
        buffers: &mut [Buffer],
    ) -> Result<String> {
        ensure!(buffers.len() <= MAX_BUFFERS, "a call takes at most {MAX_BUFFERS} buffers");
        ensure!(
            buffers.iter().all(|buffer| buffer.bytes.len() <= MAX_BUFFER_BYTES),
            "a buffer holds at most {MAX_BUFFER_BYTES} bytes"
        );
        let (count, range) = match request {
            Request::Map(count) => (count, NdRange { dimensions: 0, ..NdRange::linear(1, 1) }),
            Request::Launch(range) => (0, range),
        };
        ensure!(
            (1..=MAX_WORK_GROUP).contains(&range.local.iter().product::<usize>())
                && (0..3).all(|axis| range.global[axis] % range.local[axis] == 0),
            "work-groups must be whole and have 1 to {MAX_WORK_GROUP} work-items: {range:?}"
        );
        let groups = [0, 1, 2].map(|axis| range.global[axis] / range.local[axis]);
        let mut words = vec![entry as usize, flush.into(), count, range.dimensions];
        words.extend([range.offset, range.local, groups].as_flattened());
        for buffer in &*buffers {
            words.extend([
                buffer.bytes.len(),
                buffer.stride,
                buffer.input.into(),
                buffer.output.into(),
            ]);
        }
        words.resize(13 + 4 * MAX_BUFFERS, 0);
        let header: Vec<u8> = words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect();
        match self.exchange(&header, buffers) {
            Ok(printed) => Ok(printed),
            Err(_) => bail!("the code died of {}", self.0.wait()?),
        }
    }

    fn exchange(&mut self, header: &[u8], buffers: &mut [Buffer]) -> io::Result<String> {
        let (Some(to), Some(from)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        to.write_all(header)?;
        for buffer in buffers.iter().filter(|buffer| buffer.input) {
            to.write_all(buffer.bytes)?;
        }
        for buffer in buffers.iter_mut().filter(|buffer| buffer.output) {
            from.read_exact(buffer.bytes)?;
        }
        let mut length = [0; 4];
        from.read_exact(&mut length)?;
        let mut printed = vec![0; u32::from_le_bytes(length) as usize];
        from.read_exact(&mut printed)?;
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the pipe, at which the runner exits.
        let _ = self.0.wait();
    }
}
