//! Runs a target of `crates/fuzz` under libFuzzer, on the stable toolchain.

use crate::{cargo, root, run, setup};
use anyhow::Result;

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzzes one target, with its corpus and any failing input under `target/fuzz`.
pub fn fuzz(target: &str, seconds: u32) -> Result<()> {
    setup::prepare(setup::Need::Fuzz)?;
    let folder = root().join("target/fuzz");
    let corpus = folder.join("corpus").join(target);
    std::fs::create_dir_all(&corpus)?;
    // Naming the host as the target keeps the instrumentation out of build scripts.
    run(cargo()?
        .current_dir(corpus)
        .env("RUSTFLAGS", COVERAGE)
        .env("FUZZ_TARGET", target)
        .args(["run", "--package=clbuiltins-fuzz", "--features=libfuzzer", "--target=host-tuple"])
        .arg("--target-dir")
        .arg(folder)
        .args(["--", ".", "-timeout=10", "-verbosity=0", "-print_final_stats=1"])
        .arg(format!("-max_total_time={seconds}")))
}
