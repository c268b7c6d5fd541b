//! The embedded libraries.

use core::fmt;

use crate::bitcode::index::{Index, Reach, Table, name_hash};
use crate::generated::libraries::INDEXES;
use crate::generated::selectors::{FRONTS, LISTS};
use crate::{Accuracy, Error, LibrarySelector};

/// Defines a static for each `(ITEM, "name", "family")` of an enabled family, from the files that
/// build.rs writes. A descriptor only numbers its index, so that the linker drops all the indexes
/// from a program that never reads one.
macro_rules! embed {
    (libraries = [$($library:tt),* $(,)?], controls = [$($control:tt),* $(,)?] $(,)?) => {
        embed!(@statics $($library)* $($control)*);
        embed!(@controls $($control)*);
    };
    (@statics $(($item:ident, $name:literal, $family:literal $(,)?))*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, dead_code)]
        enum Place { $(#[cfg(feature = $family)] $item),* }

        pub static INDEXES: &[&[u8]] =
            &[$(#[cfg(feature = $family)] include_bytes!(embed!(@file $name ".index"))),*];

        $(#[cfg(feature = $family)]
        pub static $item: LibraryDescriptor = {
            let bytes = include_bytes_aligned::include_bytes_aligned!(16, embed!(@file $name ".bc"));
            let hash = u64::from_le_bytes(*include_bytes!(embed!(@file $name ".hash")));
            LibraryDescriptor { name: $name, bytes, hash, blob: bytes, place: Place::$item as usize }
        };)*
    };
    (@controls $(($item:ident, $name:literal, $family:literal $(,)?))*) => {
        pub static CONTROLS: &[LibraryDescriptor] = &[$(#[cfg(feature = $family)] $item),*];
    };
    (@file $name:literal $suffix:literal) => { concat!(env!("OUT_DIR"), "/", $name, $suffix) };
}

/// A [`List`] of those statics, which is empty unless their family is enabled.
macro_rules! list {
    ($family:literal, [$($item:ident),* $(,)?] $(,)?) => {
        &[$(#[cfg(feature = $family)] crate::generated::libraries::$item),*]
    };
}

/// A perfect hash map whose keys match in any letter case.
macro_rules! uncased_map {
    ($($name:tt => $value:expr),* $(,)?) => {
        phf::phf_map! { $(UncasedStr::new($name) => $value),* }
    };
}

pub(crate) use {embed, list, uncased_map};

/// Libraries in link order.
pub(crate) type List = &'static [LibraryDescriptor];

/// One embedded bitcode module.
#[derive(Clone, Copy)]
pub struct LibraryDescriptor {
    /// Its name, such as `cpugen.x86-64`; as a file it takes the suffix `.bc`.
    pub name: &'static str,
    /// The bitcode, aligned to 16 bytes, with no trailing NUL.
    pub bytes: &'static [u8],
    /// XXH64 of the bytes with seed 0, for cache keys.
    pub hash: u64,
    /// The bytes that the index describes; the owner of a descriptor may replace `bytes`.
    pub(crate) blob: &'static [u8],
    /// The place of its index in [`INDEXES`].
    pub(crate) place: usize,
}

impl LibraryDescriptor {
    pub(crate) fn index(&self) -> Index {
        Index { blob: self.blob, words: INDEXES[self.place].as_chunks().0 }
    }

    /// Whether it exports a definition of this linker name, such as `_Z3sinf`.
    pub fn defines(&self, symbol: &str) -> bool {
        self.index().find(symbol.as_bytes(), name_hash(symbol.as_bytes())).is_some()
    }

    /// The linker names of the definitions that it exports.
    pub fn symbols(&self) -> impl Iterator<Item = &'static str> + use<> {
        let index = self.index();
        (0..index.len(Table::Globals))
            .filter(move |&id| Reach::of_record(index.global(id).0) == Reach::Exported)
            .filter_map(move |id| str::from_utf8(index.name(id)).ok())
    }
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
    match LISTS[selector.name()] {
        [] => Err(Error::FamilyDisabled(selector)),
        list => Ok(list),
    }
}

/// The libraries that an accuracy puts in front of [`lib_descs`]'s list, in link order.
///
/// There are none for the default accuracy, nor for fast math under `GPU_Library_HSAIL`, where a control
/// module chooses. [`link_plan`](crate::link_plan) covers both ways.
///
/// # Errors
/// [`Error::FamilyDisabled`] and [`Error::NotReproducible`].
pub fn accuracy_descs(
    selector: LibrarySelector,
    accuracy: Accuracy,
) -> Result<&'static [LibraryDescriptor], Error> {
    lib_descs(selector)?;
    accuracy.check_selector(selector)?;
    let after_default = (accuracy as usize).checked_sub(1);
    Ok(after_default.map_or(&[], |place| FRONTS[selector as usize][place]))
}

/// The library whose definition of a linker name wins, or `None` if that is not a builtin.
/// It takes one hash look-up for each library and allocates nothing.
///
/// # Errors
/// [`Error::FamilyDisabled`].
pub fn find_symbol(
    selector: LibrarySelector,
    symbol: &str,
) -> Result<Option<&'static LibraryDescriptor>, Error> {
    Ok(lib_descs(selector)?.iter().find(|library| library.defines(symbol)))
}
