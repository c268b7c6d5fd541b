//! A folder of PTX and launches that travels to a machine with a GPU, and comes back with results.
//!
//! The checks run twice against it: first it records their launches, and then it replays the results.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::exec::Buffer;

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

#[derive(Serialize)]
struct Job {
    #[serde(flatten)]
    launch: Launch,
    buffers: Vec<Stored>,
}

/// A buffer with no file starts as zeros.
#[derive(Serialize)]
struct Stored {
    file: Option<String>,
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
    replies: BTreeMap<String, Reply>,
    #[serde(skip)]
    data: Vec<u8>,
}

/// The folder, while it is recorded or replayed.
pub struct Bundle {
    folder: PathBuf,
    jobs: BTreeMap<String, Job>,
    results: Option<Results>,
}

impl Bundle {
    /// An empty bundle. Results of an earlier one are removed, or they would pass for its own.
    pub fn recording(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let earlier = folder.join("results.json");
        if earlier.exists() {
            fs::remove_file(earlier)?;
        }
        fs::write(folder.join("run.py"), include_str!("../../nvidia/run.py"))?;
        Ok(Self { folder: folder.into(), jobs: BTreeMap::new(), results: None })
    }

    /// A bundle that `run.py` has run.
    pub fn replaying(folder: &Path) -> Result<Self> {
        let read = |name| {
            let path = folder.join(name);
            fs::read(&path)
                .with_context(|| format!("cannot read {}; has run.py run?", path.display()))
        };
        let results = serde_json::from_slice(&read("results.json")?)
            .with_context(|| format!("results.json in {} is not run.py's", folder.display()))?;
        let results = Some(Results { data: read("results.bin")?, ..results });
        Ok(Self { folder: folder.into(), jobs: BTreeMap::new(), results })
    }

    /// The card that ran it, once one has.
    pub fn card(&self) -> Option<&str> {
        self.results.as_ref().map(|results| &*results.card)
    }

    /// Stores a module under that name. A replay builds nothing.
    pub fn add_ptx(&self, name: &str, build: impl FnOnce() -> Result<Vec<u8>>) -> Result<String> {
        let file = format!("{name}.ptx");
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
        let store = |buffer: &Buffer| {
            let file = buffer.input.then(|| format!("{:016x}.in", xxh64(buffer.bytes, 0)));
            if let Some(file) = file.as_ref().filter(|_| self.results.is_none()) {
                fs::write(self.folder.join(file), &*buffer.bytes)?;
            }
            Ok(Stored { file, size: buffer.bytes.len(), output: buffer.output })
        };
        let job = Job { launch, buffers: buffers.iter().map(store).collect::<Result<_>>()? };
        let hash = xxh64(&serde_json::to_vec(&job)?, 0);
        let key = format!("{}/{}/{hash:016x}", job.launch.ptx, job.launch.kernel);
        let Some(results) = &self.results else {
            self.jobs.insert(key, job);
            return Ok(0.0);
        };
        let reply =
            results.replies.get(&key).with_context(|| format!("the bundle did not run {key}"))?;
        let mut data = results.data.get(reply.offset..).unwrap_or_default();
        for buffer in buffers.iter_mut().filter(|buffer| buffer.output) {
            let bytes = data.split_off(..buffer.bytes.len()).context("results.bin is cut short")?;
            buffer.bytes.copy_from_slice(bytes);
        }
        Ok(reply.seconds)
    }

    /// Writes the list of recorded launches, and returns how many there are.
    pub fn save(&self) -> Result<usize> {
        fs::write(self.folder.join("jobs.json"), serde_json::to_vec(&self.jobs)?)?;
        Ok(self.jobs.len())
    }
}

/// A buffer that starts as zeros and comes back.
pub fn output(bytes: &mut [u8]) -> Buffer<'_> {
    Buffer { bytes, stride: 0, input: false, output: true }
}
