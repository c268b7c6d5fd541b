//! Facts about this machine.

use std::fs;
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Instant;

use clbuiltins::LibrarySelector;

use crate::environment::SETTINGS;

pub struct Host {
    pub selector: LibrarySelector,
    pub name: String,
    pub megahertz: u32,
    pub threads: usize,
    /// The bytes of memory, or the control group's limit if that is lower.
    pub memory: usize,
}

pub static HOST: LazyLock<Host> = LazyLock::new(|| {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let line = processors.lines().find(|line| line.starts_with(name))?;
        Some(line.split_once(':')?.1.trim())
    };
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let installed = configured(libc::_SC_PHYS_PAGES) * configured(libc::_SC_PAGESIZE);
    let allowed = fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
    let allowed = allowed.and_then(|text| text.trim().parse().ok());
    Host {
        selector: LibrarySelector::host()
            .expect("the runtime is built only for hosts that it serves"),
        name: field("model name").map_or_else(clbc_llvm::host_cpu, String::from),
        megahertz: field("cpu MHz").and_then(|text| text.parse().ok()).unwrap_or(0.0_f64) as u32,
        threads: SETTINGS.threads.unwrap_or(cores).min(cores).get(),
        memory: installed.min(allowed.unwrap_or(usize::MAX)),
    }
});

impl Host {
    /// The most bytes in one memory object.
    pub fn max_allocation(&self) -> usize {
        self.memory / 2
    }

    /// The bytes of the last level of cache.
    pub fn cache_bytes(&self) -> usize {
        configured(libc::_SC_LEVEL3_CACHE_SIZE).max(configured(libc::_SC_LEVEL2_CACHE_SIZE))
    }

    /// How many values of a size fill a vector register, up to OpenCL's longest vector.
    pub fn lanes(&self, bytes: u32) -> u32 {
        (self.selector.vector_bits() / 8 / bytes).min(16)
    }
}

/// A value of `sysconf`, or 0.
fn configured(name: libc::c_int) -> usize {
    // SAFETY: it takes any number.
    unsafe { libc::sysconf(name) }.try_into().unwrap_or(0)
}

/// The device's and the host's clock, in nanoseconds.
pub fn now() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    // Programs take a time of 0 for a missing one.
    START.elapsed().as_nanos() as u64 + 1
}
