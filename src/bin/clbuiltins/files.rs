//! Writes files so that no reader ever sees a part of one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;

/// Puts `bytes` at `folder/name`, by renaming a finished file, unless they are there already.
pub fn place(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let path = folder.join(name);
    let same_size = fs::metadata(&path).is_ok_and(|old| old.len() == bytes.len() as u64);
    if !(same_size && fs::read(&path).is_ok_and(|old| old == bytes)) {
        fs::create_dir_all(folder).map_err(|error| Failure::file("create", folder, error))?;
        replace(folder, &path, bytes).map_err(|error| Failure::file("write", &path, error))?;
    }
    Ok(path)
}

fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opened here to get the permissions of any new file, not the private ones of a temporary.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// One path a line, byte for byte.
pub fn lines(paths: &[PathBuf]) -> Vec<u8> {
    paths.iter().flat_map(|path| [path.as_os_str().as_encoded_bytes(), b"\n"].concat()).collect()
}
