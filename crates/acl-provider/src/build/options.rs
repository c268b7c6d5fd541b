//! ACL's own options, apart from those that the driver takes.

use clbc::{Compiler, Options};
use clbuiltins::Waves;
use clbuiltins_acl::ffi::Status;

use crate::failure::{Failure, Result, fail};
use crate::target::Chip;

/// Each asks for what is done anyway.
const DEFAULTS: [&str; 4] =
    ["-create-library", "-enable-link-options", "-force-wgp-mode", "-sc-xnack-iommu"];

#[derive(Default)]
pub struct Switches {
    /// `-fbin-llvmir`.
    pub keeps_ir: bool,
    /// `-fno-bin-source`.
    pub drops_source: bool,
    /// `-xnack`.
    pub xnack: bool,
    /// `-force-wave-size-32`.
    wave32: bool,
    /// The rest.
    pub for_driver: Vec<String>,
}

fn invalid(error: clbc::Error) -> Failure {
    Failure::new(Status::INVALID_OPTION, error)
}

impl Switches {
    pub fn parse(line: &str) -> Result<Self> {
        let words = Options::split_line(line).map_err(invalid)?;
        let mut switches = Self::default();
        for word in words {
            match word.as_str() {
                "-fbin-llvmir" | "-fno-bin-llvmir" => switches.keeps_ir = word == "-fbin-llvmir",
                "-fbin-source" | "-fno-bin-source" => {
                    switches.drops_source = word != "-fbin-source"
                }
                "-xnack" => switches.xnack = true,
                "-force-wave-size-32" => switches.wave32 = true,
                "-fbin-exe" | "-fno-bin-amdil" | "-fno-bin-hsail" => {}
                default if DEFAULTS.contains(&default) => {}
                _ => switches.for_driver.push(word),
            }
        }
        Ok(switches)
    }

    pub fn compiler(&self, chip: &Chip) -> Result<Compiler> {
        let mut options = Options::parse(&self.for_driver).map_err(invalid)?;
        if options.target.is_some() {
            return fail(
                Status::INVALID_OPTION,
                "the binary's target chooses the processor, not an option",
            );
        }
        let target = chip.target(self.xnack)?;
        let has_wave32 = target.gpu().is_some_and(|gpu| gpu.waves != Waves::Only64);
        if self.wave32 && (!has_wave32 || options.controls.wavefrontsize64) {
            return fail(
                Status::INVALID_OPTION,
                format!("this build for {} has no waves of 32", chip.name),
            );
        }
        options.target = Some(target);
        Compiler::new(&options).map_err(invalid)
    }
}
