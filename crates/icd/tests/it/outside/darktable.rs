//! darktable exports a photograph through OpenCL and through its own code for CPUs.

use std::fs;

use crate::{Home, output};

const PHOTOGRAPH: &str = "/usr/share/darktable/style/image-1.jpg";

/// A module's name, its version and its parameters. An `int` among those is written with `from_bits`.
type Module = (&'static str, u32, &'static [f32]);

/// `sharpen` is not here, since darktable's two versions of it differ on every platform.
const MODULES: [Module; 11] = [
    ("exposure", 6, &[0.0, 0.0, 0.4, 50.0, -4.0, 0.0]),
    ("colisa", 1, &[0.2, 0.1, 0.1]),
    ("vibrance", 2, &[25.0]),
    ("velvia", 2, &[25.0, 1.0]),
    ("colorcontrast", 2, &[1.2, 0.0, 1.1, 0.0, f32::from_bits(1)]),
    ("colorcorrection", 1, &[5.0, 3.0, -4.0, 2.0, 0.9]),
    ("splittoning", 1, &[0.0, 0.5, 0.2, 0.5, 0.5, 33.0]),
    ("monochrome", 2, &[10.0, 5.0, 2.0, 0.0]),
    ("nlmeans", 2, &[2.0, 50.0, 0.5, 1.0]),
    ("bilat", 3, &[f32::from_bits(1), 0.5, 0.5, 0.25, 0.5]),
    ("hazeremoval", 1, &[0.2, 0.2]),
];

fn sidecar(modules: &[Module]) -> String {
    let step = |(number, (name, version, parameters)): (usize, &Module)| {
        let bytes: String = parameters
            .iter()
            .map(|value| format!("{:08x}", value.to_bits().swap_bytes()))
            .collect();
        format!(
            r#"<rdf:li darktable:num="{number}" darktable:operation="{name}" darktable:enabled="1" darktable:modversion="{version}"
               darktable:params="{bytes}" darktable:multi_name="" darktable:multi_priority="0"/>"#
        )
    };
    format!(
        r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
           <rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/" darktable:xmp_version="5"
             darktable:auto_presets_applied="1" darktable:history_end="{}" darktable:iop_order_version="2">
           <darktable:history><rdf:Seq>{}</rdf:Seq></darktable:history></rdf:Description></rdf:RDF></x:xmpmeta>"#,
        modules.len(),
        modules.iter().enumerate().map(step).collect::<String>()
    )
}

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

/// darktable switches a CPU device off when it first meets it. This does what its manual tells users to do then.
fn enable_device(home: &Home) {
    let path = home.path("settings/darktablerc");
    let enable = |line: &str| {
        let mut fields: Vec<&str> = line.split(' ').collect();
        if line.starts_with("cldevice_v4_") && fields.len() > 8 {
            // No pause after each kernel, not disabled, and timed already.
            (fields[1], fields[7], fields[8]) = ("0", "0", "0.001");
        }
        fields.join(" ") + "\n"
    };
    fs::write(&path, fs::read_to_string(&path).unwrap().lines().map(enable).collect::<String>())
        .unwrap();
}

fn check(edits: &[&[Module]]) {
    let home = Home::new();
    fs::write(home.path("edits.xmp"), sidecar(&[])).unwrap();
    let (unedited, _) = export(&home, true);
    enable_device(&home);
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
