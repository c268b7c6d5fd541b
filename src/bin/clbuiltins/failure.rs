//! Messages and exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clbuiltins::Error;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Registry(#[from] Error),
    #[error("{0}")]
    Usage(String),
    #[error("cannot {action} {}: {error}", .path.display())]
    File { action: &'static str, path: PathBuf, error: io::Error },
}

impl Failure {
    pub fn file(action: &'static str, path: &Path, error: io::Error) -> Self {
        Self::File { action, path: path.into(), error }
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::File { .. }
            | Self::Registry(Error::FamilyDisabled(_) | Error::UnsupportedHost) => {
                ExitCode::FAILURE
            }
            _ => ExitCode::from(2),
        }
    }
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(severity: &str, message: impl Display) {
    // One write, so that the lines of commands that run side by side do not mix.
    let _ = io::stderr().write_all(format!("clbuiltins: {severity}: {message}\n").as_bytes());
}

/// A name of the user's for a message: escaped, in quotes, and cut if it is very long.
pub fn quoted(name: &str) -> String {
    format!("{:?}", format!("{name:.200}"))
}
