//! Why something was not found.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fmt, io, string::String, vec::Vec};

/// Why a path was passed over.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// It is absent or cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// The folder lacks these libraries.
    #[error("lacks {}", .0.join(", "))]
    Incomplete(Vec<String>),
    /// The file's LLVM is later than the caller's.
    #[error("written by LLVM {written_by}, but the caller reads only up to LLVM {max_llvm}")]
    TooNew {
        /// The major version that wrote it.
        written_by: u32,
        /// The caller's major version.
        max_llvm: u32,
    },
    /// A search of the folders below found no `ocml.bc`.
    #[error("no ocml.bc in the folders below")]
    NothingBelow,
    /// A search of the folders below was given up.
    #[error("too many files below to search them all; name the folder of bitcode")]
    TooManyFiles,
    /// A version file has no number for this key.
    #[error("has no number for {0}")]
    MissingKey(&'static str),
    /// A version file is not plain text.
    #[error("holds NUL bytes; save it as UTF-8")]
    NotText,
}

/// A path that was tried in vain.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rejection {
    /// The file or folder.
    pub path: PathBuf,
    /// What was wrong with it.
    pub reason: Reason,
}

impl Rejection {
    pub(super) fn new(path: impl Into<PathBuf>, reason: impl Into<Reason>) -> Self {
        Self { path: path.into(), reason: reason.into() }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.reason)
    }
}

/// The paths that a search has tried in vain, in order, each with its first reason.
#[derive(Default)]
pub struct Rejections {
    pub list: Vec<Rejection>,
    paths: BTreeSet<PathBuf>,
}

impl Rejections {
    pub fn add(&mut self, rejection: Rejection) {
        if self.paths.insert(rejection.path.clone()) {
            self.list.push(rejection);
        }
    }
}

/// Prints one rejection a line.
pub struct Lines<'a>(pub &'a [Rejection]);

impl fmt::Display for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|rejection| write!(f, "\n  {rejection}"))
    }
}

/// What can go wrong in finding or using an installation.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No folder holds a complete set that the caller can read.
    #[error("cannot find ROCm device library; tried:{}", Lines(.0))]
    NoDeviceLibs(Vec<Rejection>),
    /// No root holds HIP.
    #[error("cannot find HIP runtime; tried:{}", Lines(.0))]
    NoHip(Vec<Rejection>),
    /// The set lacks the module for a GPU or a code object version.
    #[error("cannot find ROCm device library for {purpose}: {} lacks {name}.bc", .folder.display())]
    MissingLibrary {
        /// The GPU or version, in words.
        purpose: String,
        /// The set's folder.
        folder: PathBuf,
        /// The module.
        name: String,
    },
    /// A file that was named or listed cannot be used.
    #[error("{0}")]
    File(Rejection),
    /// A `--hip-version` that does not start with a number.
    #[error("invalid HIP version {0:?}; expected MAJOR[.MINOR[.PATCH]]")]
    BadHipVersion(String),
    /// OpenCL and OpenMP have no default GPU.
    #[error("no GPU is named; pass -mcpu= or --offload-arch=")]
    NoGpu,
    /// ROCm's libraries serve only `GPU_Library_HSAIL`.
    #[error("ROCm's device libraries do not serve {0}")]
    NotRocm(crate::LibrarySelector),
    /// A bad GPU name or option.
    #[error(transparent)]
    Registry(#[from] crate::Error),
}
