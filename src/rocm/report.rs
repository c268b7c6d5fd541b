//! The printed report. Its first two kinds of line are clang's own.

use std::{fmt, vec::Vec};

use super::error::Lines;
use super::{DeviceLibs, Hip, Installation, Producer};

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for root in &self.roots {
            writeln!(f, "ROCm installation search path: {}", root.path.display())?;
        }
        match &self.hip {
            Ok(hip) => write_hip(f, hip)?,
            Err(error) => writeln!(f, "{error}")?,
        }
        match &self.device_libs {
            Ok(set) => write_device_libs(f, set)?,
            Err(error) => writeln!(f, "{error}")?,
        }
        if let Some(libclc) = &self.libclc {
            writeln!(f, "Found libclc: {}\n  rule: {}", libclc.path.display(), libclc.rule)?;
            write_producer(f, libclc.producer.as_ref())?;
        }
        Ok(())
    }
}

fn write_hip(f: &mut fmt::Formatter<'_>, hip: &Hip) -> fmt::Result {
    writeln!(f, "Found HIP installation: {}, version {}", hip.path.display(), hip.version)?;
    writeln!(f, "  rule: {}", hip.rule)?;
    match &hip.version_file {
        Some(file) => writeln!(f, "  version file: {}", file.display()),
        None if hip.version_is_assumed => {
            writeln!(f, "  the version is assumed; tried:{}", Lines(&hip.rejected))
        }
        None => Ok(()),
    }
}

fn write_device_libs(f: &mut fmt::Formatter<'_>, set: &DeviceLibs) -> fmt::Result {
    writeln!(f, "Found device libraries: {}", set.path.display())?;
    let how = if set.in_clangs_layout { "" } else { ", by searching the folders below" };
    writeln!(f, "  rule: {}{how}", set.rule)?;
    write_producer(f, set.producer.as_ref())?;
    writeln!(f, "  GPUs: {}", set.gpus().collect::<Vec<_>>().join(" "))
}

fn write_producer(f: &mut fmt::Formatter<'_>, producer: Option<&Producer>) -> fmt::Result {
    let unknown = "unknown: the bitcode has no readable header";
    writeln!(f, "  written by: {}", producer.map_or(unknown, |producer| &producer.name))
}
