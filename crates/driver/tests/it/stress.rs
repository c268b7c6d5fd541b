//! Threads and long runs.

use std::process::Command;
use std::{env, fs, thread};

use clbc::{Compiler, Emit, Source};

use crate::support::*;

const TARGETS: [&str; 6] =
    ["gfx900", "gfx1100", "x86-64-v3", "cypress", "sm_90", "CPU64_Library_AArch64"];
const CALLS: [&str; 4] = ["fabs", "exp", "floor", "nothing"];
const KINDS: usize = TARGETS.len() * CALLS.len();

fn compilers() -> [Compiler; 6] {
    TARGETS.map(|target| compiler(&format!("-mcpu={target}")))
}

/// The bytes or the error of one of the mixed jobs.
fn job(compilers: &[Compiler], kind: usize) -> Result<Vec<u8>, String> {
    let (compiler, call) = (&compilers[kind % TARGETS.len()], CALLS[kind / TARGETS.len()]);
    let source = Source::new(
        format!("{kind}.cl"),
        format!("kernel void k(global float *x) {{ *x = {call}(*x) + {kind}; }}"),
    );
    let emit =
        [compiler.loadable(), Emit::Assembly, Emit::Bitcode, compiler.loadable(), Emit::Object]
            [kind % 5];
    compiler.build(&[source], emit).map(|output| output.bytes).map_err(|error| error.to_string())
}

#[test]
fn eight_threads_of_200_compiles_give_the_bytes_of_a_serial_run() {
    let compilers = compilers();
    let serial: Vec<_> = (0..KINDS).map(|kind| job(&compilers, kind)).collect();
    assert_eq!(serial.iter().filter(|result| result.is_err()).count(), TARGETS.len());
    thread::scope(|scope| {
        for seed in 0..8 {
            let (compilers, serial) = (&compilers, &serial);
            scope.spawn(move || {
                let mut random = fastrand::Rng::with_seed(seed);
                for kind in (0..200).map(|_| random.usize(..KINDS)) {
                    assert!(job(compilers, kind) == serial[kind], "job {kind} differs");
                }
            });
        }
    });
}

#[test]
fn memory_stays_flat_over_2000_compiles() {
    // Other tests' memory must not count, so this one starts itself again, alone.
    if env::var_os("CLBC_TEST_ALONE").is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        let output = alone
            .args(["--exact", "stress::memory_stays_flat_over_2000_compiles"])
            .env("CLBC_TEST_ALONE", "1")
            .output()
            .unwrap();
        return assert_says(String::from_utf8_lossy(&output.stdout), "1 passed");
    }
    let compilers = compilers();
    let kilobytes_after = |compiles: usize| {
        (0..compiles).for_each(|index| drop(job(&compilers, index % KINDS)));
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<i64>().unwrap()
    };
    let (warm, last) = (kilobytes_after(200), kilobytes_after(1800));
    assert!(last - warm < 1000, "grew from {warm} kB to {last} kB");
}
