//! A folder of PTX and launches that travels to a machine with a GPU, and comes back with results.
//!
//! The checks run twice against it: first it records their launches, and then it replays the results.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::exec::{Buffer, tools};

/// What the names of a bundle's modules start with.
const PTX_PREFIX: &str = "bundle-";

/// One launch, in one dimension. The kernel takes the buffers and then the scalars.
#[derive(Clone, Default, Serialize)]
pub struct Launch {
    /// The file from [`Bundle::add_ptx`].
    pub ptx: String,
    /// The kernel's name.
    pub kernel: String,
    /// The number of work-groups.
    pub groups: usize,
    /// The work-items in each.
    pub group_size: usize,
    /// Arguments of type `ulong`.
    pub scalars: Vec<u64>,
    /// How often it runs; the shortest time counts.
    pub repeats: u32,
}

impl Launch {
    /// One whose work-items share the 2^32 floats among them.
    pub fn over_all_floats(ptx: &str, kernel: String) -> Self {
        Self { ptx: ptx.into(), kernel, groups: 4096, group_size: 256, scalars: vec![], repeats: 1 }
    }
}

#[derive(Serialize)]
struct Job {
    #[serde(flatten)]
    launch: Launch,
    buffers: Vec<Stored>,
}

/// A buffer with no offset into the inputs starts as zeros.
#[derive(Serialize)]
struct Stored {
    offset: Option<usize>,
    size: usize,
    output: bool,
}

#[derive(Deserialize)]
struct Reply {
    offset: usize,
    seconds: f64,
}

#[derive(Deserialize)]
struct Results {
    card: String,
    /// The files into which `data` was cut.
    parts: usize,
    replies: BTreeMap<String, Reply>,
    #[serde(skip)]
    data: Vec<u8>,
}

/// The folder, while it is recorded or replayed.
pub struct Bundle {
    folder: PathBuf,
    jobs: BTreeMap<String, Job>,
    /// Each distinct input buffer once, and where it starts, by its hash.
    inputs: Vec<u8>,
    offsets: HashMap<u64, usize>,
    results: Option<Results>,
}

/// Passes bytes through `xz`.
fn xz(option: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, bytes)?;
    tools::run(Command::new("xz").args([option, "--stdout"]).arg(file.path()))
}

impl Bundle {
    fn new(folder: &Path, results: Option<Results>) -> Self {
        let (jobs, inputs, offsets) = Default::default();
        Self { folder: folder.into(), jobs, inputs, offsets, results }
    }

    /// An empty bundle. Results of an earlier one are removed, or they would pass for its own, and so is its PTX.
    pub fn recording(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().display().to_string();
            let is_result = name == "results.json" || name.starts_with("results.xz.");
            if is_result || name.starts_with(PTX_PREFIX) && name.ends_with(".ptx") {
                fs::remove_file(entry.path())?;
            }
        }
        fs::write(folder.join("run.py"), include_str!("../../nvidia/run.py"))?;
        Ok(Self::new(folder, None))
    }

    /// A bundle whose results `run.py` has written to this folder.
    pub fn replaying(folder: &Path) -> Result<Self> {
        let read = |name: &str| {
            let path = folder.join(name);
            fs::read(&path)
                .with_context(|| format!("cannot read {}; has run.py run?", path.display()))
        };
        let results: Results = serde_json::from_slice(&read("results.json")?)
            .with_context(|| format!("results.json in {} is not run.py's", folder.display()))?;
        let parts = (0..results.parts).map(|part| read(&format!("results.xz.{part}")));
        let data = xz("--decompress", &parts.collect::<Result<Vec<_>>>()?.concat())?;
        Ok(Self::new(folder, Some(Results { data, ..results })))
    }

    /// The card that ran it, once one has.
    pub fn card(&self) -> Option<&str> {
        self.results.as_ref().map(|results| &*results.card)
    }

    /// Stores a module under that name. A replay builds nothing.
    pub fn add_ptx(&self, name: &str, build: impl FnOnce() -> Result<Vec<u8>>) -> Result<String> {
        let file = format!("{PTX_PREFIX}{name}.ptx");
        if self.results.is_none() {
            fs::write(
                self.folder.join(&file),
                build().with_context(|| format!("building {file}"))?,
            )?;
        }
        Ok(file)
    }

    /// Records a launch, or fills its output buffers and returns its time in seconds.
    pub fn launch(&mut self, launch: Launch, buffers: &mut [Buffer]) -> Result<f64> {
        // The key covers the inputs' contents, so that results for other inputs are not found.
        let mut contents = 0;
        let store = |buffer: &Buffer| {
            let offset = buffer.input.then(|| {
                let hash = xxh64(buffer.bytes, 0);
                contents = xxh64(&hash.to_le_bytes(), contents);
                *self.offsets.entry(hash).or_insert_with(|| {
                    self.inputs.extend_from_slice(buffer.bytes);
                    self.inputs.len() - buffer.bytes.len()
                })
            });
            Stored { offset, size: buffer.bytes.len(), output: buffer.output }
        };
        let job = Job { launch, buffers: buffers.iter().map(store).collect() };
        let hash = xxh64(&serde_json::to_vec(&job)?, contents);
        let key = format!("{}/{}/{hash:016x}", job.launch.ptx, job.launch.kernel);
        let Some(results) = &self.results else {
            self.jobs.insert(key, job);
            return Ok(0.0);
        };
        let reply =
            results.replies.get(&key).with_context(|| format!("the bundle did not run {key}"))?;
        let mut data = results.data.get(reply.offset..).unwrap_or_default();
        for buffer in buffers.iter_mut().filter(|buffer| buffer.output) {
            let bytes =
                data.split_off(..buffer.bytes.len()).context("the results are cut short")?;
            buffer.bytes.copy_from_slice(bytes);
        }
        Ok(reply.seconds)
    }

    /// Writes the recorded launches and their inputs, and returns how many there are.
    pub fn save(&self) -> Result<usize> {
        fs::write(self.folder.join("jobs.json"), serde_json::to_vec(&self.jobs)?)?;
        fs::write(self.folder.join("inputs.xz"), xz("--lzma2=preset=1,dict=64MiB", &self.inputs)?)?;
        Ok(self.jobs.len())
    }
}

/// A buffer that starts as zeros and comes back.
pub fn output(bytes: &mut [u8]) -> Buffer<'_> {
    Buffer { bytes, stride: 0, input: false, output: true }
}
