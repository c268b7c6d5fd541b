//! The command's output.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use clbc::{Error, Result};

use crate::failure::Failure;

/// Refuses outputs that would replace an input or each other.
pub fn check_outputs(inputs: &[PathBuf], outputs: &[&Path]) -> Result<(), Failure> {
    for (index, &output) in outputs.iter().enumerate() {
        let Some(file) = replaced_file(output) else { continue };
        let is_same = |other: &Path| replaced_file(other).as_ref() == Some(&file);
        let clash = if inputs.iter().any(|input| is_same(input)) {
            "is both an input and the output"
        } else if outputs[..index].iter().any(|other| is_same(other)) {
            "is named for two outputs"
        } else {
            continue;
        };
        return Err(Failure::Usage(format!("{} {clash}", output.display())));
    }
    Ok(())
}

/// The file that writing to `path` replaces or makes; `None` for a stream or a device, which is appended to.
fn replaced_file(path: &Path) -> Option<PathBuf> {
    let is_stream = ["-", "/dev/stdout", "/dev/stderr"].iter().any(|name| path == Path::new(name))
        || ["/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder));
    if is_stream || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return None;
    }
    // A symbolic link is written through.
    path.canonicalize().or_else(|_| std::path::absolute(path)).ok()
}

/// Replaces a file in one step, so that a failure leaves the old one. `-` is standard output.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if path == Path::new("-") {
            return print(bytes);
        }
        let Some(path) = replaced_file(path) else {
            return File::options().append(true).open(path)?.write_all(bytes);
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        // tempfile's own error would name a file that the user has never heard of.
        folder.metadata()?;
        let mut file = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(Error::io(path))
}

/// Writes to standard output; a closed pipe is not an error.
fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
