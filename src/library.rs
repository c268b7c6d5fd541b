//! The embedded libraries.

use core::fmt;

use crate::{Error, LibrarySelector};

include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

/// One embedded bitcode module.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct LibraryDescriptor {
    /// Its name, such as `cpugen.x86-64`; as a file it takes the suffix `.bc`.
    pub name: &'static str,
    /// The bitcode, aligned to 16 bytes, with no trailing NUL.
    pub bytes: &'static [u8],
    /// XXH64 of the bytes with seed 0, for cache keys.
    pub hash: u64,
}

impl PartialEq for LibraryDescriptor {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.name) == (other.hash, other.name)
    }
}

impl Eq for LibraryDescriptor {}

impl fmt::Debug for LibraryDescriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes, {:016x})", self.name, self.bytes.len(), self.hash)
    }
}

/// A selector's libraries, in link order. It allocates nothing.
///
/// The first definition of a name wins, and a library refers only to itself and to those after it.
/// `GPU_Library_HSAIL` also needs [`control_descs`](crate::control_descs) behind its list.
///
/// # Errors
/// [`Error::FamilyDisabled`], which names the cargo feature to enable.
pub fn lib_descs(selector: LibrarySelector) -> Result<&'static [LibraryDescriptor], Error> {
    LISTS[selector as usize].ok_or(Error::FamilyDisabled(selector))
}
