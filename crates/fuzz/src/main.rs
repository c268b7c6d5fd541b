//! libFuzzer's entry point. `FUZZ_TARGET` names the target, whose seeds go into the working folder.
#![no_main]

use clbuiltins_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
        eprintln!("unknown target {name:?}; there are {}", names.join(", "));
        std::process::exit(2)
    })
});

fn write_seeds() {
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        std::fs::write(format!("seed-{index}"), seed).expect("the corpus folder is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| (TARGET.check)(input));
