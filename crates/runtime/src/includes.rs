//! Tells whether a build would still read the same files from disk.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clbc_compiler::{Options, Source};

use crate::cache::Key;

/// The files that a build included, and the places where another of the same name could hide one of them. Each comes
/// with the digest of its contents, if it exists.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Includes(Vec<(PathBuf, Option<Key>)>);

impl Includes {
    /// `None` if a file has changed since the build's `start`, or if the build may depend on a file that it did not read.
    pub fn record(
        options: &Options,
        sources: &[Source],
        read: &[PathBuf],
        start: SystemTime,
    ) -> Option<Self> {
        if sources.iter().chain(&options.headers).any(|source| probes_for_files(source.bytes())) {
            return None;
        }
        let includers = sources.iter().map(Source::name).chain(read.iter().map(PathBuf::as_path));
        let searched = options.include_folders.iter().map(PathBuf::as_path);
        let folders: BTreeSet<&Path> = includers.filter_map(Path::parent).chain(searched).collect();
        let names = read
            .iter()
            .flat_map(|file| folders.iter().filter_map(|folder| file.strip_prefix(folder).ok()));
        let places = names.flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let places: BTreeSet<PathBuf> = places.chain(read.iter().cloned()).collect();
        let record = |path: PathBuf| {
            let Some(text) = contents(&path) else {
                return (!read.contains(&path)).then_some((path, None));
            };
            let is_settled = path.metadata().ok()?.modified().ok()? < start;
            (is_settled && !probes_for_files(&text)).then(|| (path, Some(Key::of(text))))
        };
        places.into_iter().map(record).collect::<Option<_>>().map(Self)
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(path, digest)| contents(path).map(Key::of) == *digest)
    }
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

fn probes_for_files(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).contains("__has_include")
}
