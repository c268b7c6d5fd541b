//! What to compile for, and how.

mod parse;
mod target;

use std::path::PathBuf;

use clbuiltins::{Accuracy, Target};

pub(crate) use target::same_triple;

use crate::Source;
use crate::llvm::OptLevel;

/// The options of a build. [`Options::parse`] fills them from clang's and OpenCL's spellings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `-mcpu=` and `--selector`. `None` is this machine's processor.
    pub target: Option<Target>,
    /// The accuracy, math flags, wave size and code object version, which pick what is linked.
    pub controls: clbuiltins::Options,
    /// `-O`. r600 is always optimised, since its back end fails otherwise.
    pub level: OptLevel,
    /// `-cl-std=`.
    pub standard: Standard,
    /// `-g`.
    pub debug_info: DebugInfo,
    /// `-D` and `-U`, in order.
    pub macros: Vec<Macro>,
    /// `-I`.
    pub include_folders: Vec<PathBuf>,
    /// Headers in memory, which `#include` finds by their names ahead of the folders.
    pub headers: Vec<Source>,
    /// Where the builtins come from.
    pub builtins: Builtins,
    /// `--allow-undefined`: machine code may refer to functions that no input defines.
    pub allow_undefined: bool,
    /// The checked options that concern only the front end, in its own spelling.
    pub(crate) front_end: Vec<String>,
}

impl Options {
    /// Refuses what would break the promise of reproducible math, beyond what the link plan knows of.
    pub(crate) fn check_reproducible(&self) -> Result<(), clbuiltins::Error> {
        const INEXACT: [&str; 4] =
            ["-cl-mad-enable", "-cl-no-signed-zeros", "-ffp-contract=fast", "-ffp-contract=on"];
        if self.controls.accuracy != Some(Accuracy::Reproducible) {
            return Ok(());
        }
        let switch =
            INEXACT.into_iter().find(|switch| self.front_end.iter().any(|one| one == switch));
        let (cause, obstacle) = match (switch, &self.builtins) {
            (Some(switch), _) => (switch, "lets the compiler change results"),
            (None, Builtins::Rocm { .. }) => ("ROCm's own library", "has other math"),
            (None, _) => return Ok(()),
        };
        Err(clbuiltins::Error::NotReproducible { cause, obstacle })
    }
}

/// A version of OpenCL C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    /// 1.0.
    Cl10 = 100,
    /// 1.1.
    Cl11 = 110,
    /// 1.2, OpenCL's default.
    #[default]
    Cl12 = 120,
    /// 2.0.
    Cl20 = 200,
    /// 3.0.
    Cl30 = 300,
}

impl Standard {
    const ALL: [Self; 5] = [Self::Cl10, Self::Cl11, Self::Cl12, Self::Cl20, Self::Cl30];

    /// The value of `-cl-std=`, such as `CL1.2`.
    pub fn name(self) -> String {
        format!("CL{}.{}", self as u32 / 100, self as u32 / 10 % 10)
    }
}

/// How much DWARF to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugInfo {
    /// None.
    #[default]
    None,
    /// `-gline-tables-only`.
    Lines,
    /// `-g`.
    Full,
}

/// A change to the predefined macros.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Macro {
    /// `-D`: `NAME`, `NAME=VALUE` or `NAME(ARGUMENTS)=VALUE`.
    Define(String),
    /// `-U`.
    Undefine(String),
}

/// Where the builtins come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Builtins {
    /// The embedded libraries, cut down to what the program calls.
    #[default]
    Embedded,
    /// The embedded libraries, each read whole. The code is the same, and the link slower.
    EmbeddedWhole,
    /// `--builtins-folder`: files named like the embedded libraries, as the generator writes them.
    Folder(PathBuf),
    /// This machine's ROCm, for `GPU_Library_HSAIL` only.
    Rocm {
        /// `--rocm-path`: the only root to search.
        root: Option<PathBuf>,
        /// `--rocm-device-lib-path`: the folder of bitcode itself.
        folder: Option<PathBuf>,
    },
    /// `-nogpulib`: none, so calls to builtins stay undefined.
    None,
}
