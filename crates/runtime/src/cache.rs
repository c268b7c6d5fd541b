//! Compiled programs and kernels on disk.
//!
//! An entry is one file, which starts with a digest of its key and contents, and is put in place by a rename. So a
//! reader takes a whole entry or none, and needs no lock.

use std::hash::Hash;
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::{fmt, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3;

/// Entries are spread over this many folders, and a write trims only its own.
const SHARDS: u64 = 16;

/// A digest of 128 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, serde::Deserialize)]
pub(crate) struct Key(u128);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        value.hash(&mut hasher);
        Self(hasher.digest128())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

/// A folder of compiled code, which any number of threads and processes may share. If an entry is damaged or the folder
/// cannot be written, builds only take longer.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    version: Vec<u8>,
    limit: u64,
}

impl Cache {
    /// A cache in `folder` of about `limit` bytes at most. `version` must change whenever this crate, LLVM or the
    /// builtins do, as the build id of a program that links them does.
    pub fn new(folder: impl Into<PathBuf>, version: &[u8], limit: u64) -> Self {
        Self { folder: folder.into(), version: version.into(), limit }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let (key, path) = self.place(key);
        let bytes = fs::read(path).ok()?;
        let (digest, contents) = bytes.split_first_chunk()?;
        let is_intact = Key::of((key, contents)) == Key(u128::from_le_bytes(*digest));
        is_intact.then(|| rmp_serde::from_slice(contents).ok())?
    }

    pub(crate) fn write(&self, key: Key, value: &impl Serialize) {
        // The build has succeeded either way.
        let _ = self.try_write(key, value);
    }

    fn try_write(&self, key: Key, value: &impl Serialize) -> io::Result<()> {
        let (key, path) = self.place(key);
        let contents = rmp_serde::to_vec(value).map_err(io::Error::other)?;
        let shard = path.parent().expect("an entry is in a shard");
        // Whoever can write here can run code in the programs that read it.
        fs::DirBuilder::new().recursive(true).mode(0o700).create(shard)?;
        let mut file = tempfile::Builder::new().prefix(&key.to_string()).tempfile_in(shard)?;
        file.write_all(&Key::of((key, &contents[..])).0.to_le_bytes())?;
        file.write_all(&contents)?;
        file.persist(&path)?;
        // Listing a full shard takes milliseconds, so small entries seldom do it.
        let room = self.limit / SHARDS;
        if (key.0 >> 64) as u64 % (room / 16).max(1) <= contents.len() as u64 {
            trim(fs::read_dir(shard)?, room);
        }
        Ok(())
    }

    fn place(&self, key: Key) -> (Key, PathBuf) {
        let key = Key::of((&self.version, key));
        let shard = format!("{:x}", key.0 as u64 % SHARDS);
        (key, self.folder.join(shard).join(key.to_string()))
    }
}

/// Keeps the most recently used entries that fit in `room`. Files of other names are not ours, and stay.
fn trim(shard: fs::ReadDir, mut room: u64) {
    let describe = |entry: fs::DirEntry| {
        u128::from_str_radix(entry.file_name().to_str()?.get(..32)?, 16).ok()?;
        let metadata = entry.metadata().ok()?;
        Some((metadata.accessed().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = shard.flatten().filter_map(describe).collect();
    entries.sort();
    for (_, bytes, path) in entries.into_iter().rev() {
        match room.checked_sub(bytes) {
            Some(left) => room = left,
            // Another process may have been first.
            None => _ = fs::remove_file(path),
        }
    }
}
