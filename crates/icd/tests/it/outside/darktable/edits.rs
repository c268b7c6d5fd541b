//! What darktable-cli needs to export a photograph through OpenCL. The benchmark of packaged programs uses it too.

use std::fs;
use std::path::Path;

pub const PHOTOGRAPH: &str = "/usr/share/darktable/style/image-1.jpg";

/// A module's name, its version and its parameters. An `int` among those is written with `from_bits`.
pub type Module = (&'static str, u32, &'static [f32]);

/// `sharpen` is not here, since darktable's two versions of it differ on every platform.
pub const MODULES: [Module; 11] = [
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

pub fn sidecar(modules: &[Module]) -> String {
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

/// darktable switches a CPU device off when it first meets it. This does what its manual tells users to do then.
pub fn enable_device(settings: &Path) -> std::io::Result<()> {
    let path = settings.join("darktablerc");
    let enable = |line: &str| {
        let mut fields: Vec<&str> = line.split(' ').collect();
        if line.starts_with("cldevice_v4_") && fields.len() > 8 {
            // No pause after each kernel, not disabled, and timed already.
            (fields[1], fields[7], fields[8]) = ("0", "0", "0.001");
        }
        fields.join(" ") + "\n"
    };
    fs::write(&path, fs::read_to_string(&path)?.lines().map(enable).collect::<String>())
}
