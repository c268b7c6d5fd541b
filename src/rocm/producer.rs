//! Which LLVM wrote a bitcode file.

use std::path::Path;
use std::{fmt, string::String, vec::Vec};

use super::files;
use crate::bitcode::codes::{MAGIC, block, entry};
use crate::bitcode::reader::{BlockInfo, Entry, Reader, Scope};

/// The identification block comes first and is a few words long.
const HEADER_LIMIT: usize = 1024;

/// The writer of a bitcode file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Producer {
    /// As the file has it, such as `LLVM19.0.0git`.
    pub name: String,
    /// The major version, if the name is LLVM's.
    pub llvm: Option<u32>,
}

impl Producer {
    /// Reads the start of a bitcode file. `None` if it is something else or is cut short.
    pub fn of(bitcode: &[u8]) -> Option<Self> {
        let start = &bitcode[..bitcode.len().min(HEADER_LIMIT)];
        let mut reader = Reader::new(start.strip_prefix(&MAGIC)?, 0);
        let mut text = Vec::new();
        let header = match reader.next(&mut Scope::new(entry::TOP_LEVEL_WIDTH), &mut text)? {
            Entry::Block(header) if header.id == block::IDENTIFICATION => header,
            _ => return None,
        };
        let Entry::Record(_) = reader.next(&mut BlockInfo::default().scope(header), &mut text)?
        else {
            return None;
        };
        let printable =
            |c| u8::try_from(c).ok().filter(|c| matches!(c, b' '..=b'~')).map(char::from);
        let name: String = text.into_iter().map(printable).collect::<Option<_>>()?;
        let major = name.strip_prefix("LLVM").and_then(|version| version.split('.').next());
        Some(Self { llvm: major.and_then(|major| major.parse().ok()), name })
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        Self::of(&files::read_start(path, HEADER_LIMIT).ok()?)
    }
}

impl fmt::Display for Producer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
