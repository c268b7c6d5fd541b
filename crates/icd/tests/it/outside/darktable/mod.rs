//! darktable exports a photograph through OpenCL and through its own code for CPUs.

mod edits;

use std::fs;

use crate::{Home, output};
use edits::{MODULES, Module, PHOTOGRAPH, enable_device, sidecar};

/// The exported samples, and the log.
fn export(home: &Home, uses_opencl: bool) -> (Vec<f32>, String) {
    let mut darktable = home.command("darktable-cli");
    darktable.args([
        PHOTOGRAPH,
        "edits.xmp",
        "out.pfm",
        "--core",
        "--configdir",
        "settings",
        "-d",
        "perf",
        "-d",
        "opencl",
    ]);
    darktable.args(["--conf", if uses_opencl { "opencl=TRUE" } else { "opencl=FALSE" }]);
    let log = output(&mut darktable);
    let file = fs::read(home.path("out.pfm")).unwrap();
    fs::remove_file(home.path("out.pfm")).unwrap();
    let samples = file.splitn(4, |&byte| byte == b'\n').last().unwrap().chunks_exact(4);
    (samples.map(bytemuck::pod_read_unaligned).collect(), log)
}

fn check(edits: &[&[Module]]) {
    let home = Home::new();
    fs::write(home.path("edits.xmp"), sidecar(&[])).unwrap();
    let (unedited, _) = export(&home, true);
    enable_device(&home.path("settings")).unwrap();
    let distance = |one: &[f32], other: &[f32]| {
        assert_eq!(one.len(), other.len());
        let squares = one.iter().zip(other).map(|(a, b)| f64::from(a - b).powi(2));
        (squares.sum::<f64>() / one.len() as f64).sqrt()
    };
    for modules in edits {
        fs::write(home.path("edits.xmp"), sidecar(modules)).unwrap();
        let ((expected, _), (found, log)) = (export(&home, false), export(&home, true));
        // The input and output profiles are modules too.
        assert_eq!(log.matches("' on GPU").count(), modules.len() + 2, "{log}");
        let (error, effect) = (distance(&found, &expected), distance(&unedited, &expected));
        let names: Vec<&str> = modules.iter().map(|module| module.0).collect();
        println!(
            "darktable: {names:?} changes samples by {effect:.1e} RMS, and the paths differ by {error:.1e}"
        );
        // That is a quarter of a step of 8 bits.
        assert!(error < 1e-3 && error < effect / 10.0);
    }
}

#[test]
#[ignore = "needs darktable"]
fn ci_sample() {
    check(&[&MODULES[..5]]);
}

#[test]
#[ignore = "slow: needs darktable"]
fn whole() {
    check(&MODULES.chunks(1).chain([&MODULES[..]]).collect::<Vec<_>>());
}
