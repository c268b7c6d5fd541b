//! File-system access that is bounded in size and time.

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::vec::Vec;

/// The most entries that are read from one folder.
pub const ENTRY_LIMIT: usize = 50_000;

pub fn entries(folder: &Path) -> io::Result<impl Iterator<Item = DirEntry> + use<>> {
    Ok(fs::read_dir(folder)?.take(ENTRY_LIMIT).map_while(Result::ok))
}

/// The first `limit` bytes of a regular file. Opening a pipe or a device could block for ever.
pub fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The whole of a regular file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > limit as u64 {
        return Err(io::Error::other(std::format!("larger than the limit of {limit} bytes")));
    }
    read_start(path, limit)
}

/// The numbers of `6.10.0-12`; none if any part is not a number.
pub fn version_numbers(text: &str) -> Vec<u64> {
    text.split(['.', '-']).map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The entries whose names are `prefix` and then a version; those that do not parse come last.
pub fn newest_first(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let all = entries(folder).into_iter().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = all.filter(|path| file_name(path).starts_with(prefix)).collect();
    found.sort(); // So that equal versions have the same order on every file system.
    found.sort_by_cached_key(|path| Reverse(version_numbers(&file_name(path)[prefix.len()..])));
    found
}

/// The version numbers in the names along a path: 7, 14 and 20 in `core-7.14/lib64/clang/20`.
pub fn path_version(path: &Path) -> Vec<u64> {
    let names = path.iter().filter_map(|name| name.to_str());
    names.flat_map(|name| name.split(['.', '-'])).filter_map(|part| part.parse().ok()).collect()
}
