//! BIF, the ELF container in which ACL keeps a program's forms. An item is a symbol that spans a
//! range of a section's bytes.
//!
//! ```
//! use clbuiltins_acl::bif::Container;
//! use clbuiltins_acl::ffi::{Arch, Section, TargetInfo};
//!
//! let mut container = Container::new(TargetInfo::new(Arch::HSAIL64, 20))?;
//! container.append(Section::SOURCE, b"kernel void k() {}")?;
//! assert_eq!(Container::read(&container.write()?)?, container);
//! # Ok::<(), clbuiltins_acl::bif::Error>(())
//! ```

mod convert;
mod machine;
mod read;
mod write;

use crate::ffi::{BifVersion, Section, TargetInfo};
use std::collections::BTreeMap;
use std::ops::Range;

/// The largest container that is read or written, in bytes.
pub const MAX_SIZE: usize = 256 << 20;
/// The most sections of data in a container.
pub const MAX_SECTIONS: usize = 1024;
/// The most symbols in a container.
pub const MAX_SYMBOLS: usize = 1 << 20;

/// Why an operation on a container failed.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The image is not ELF at all.
    #[error("not an ELF file")]
    NotElf,
    /// The image is truncated or inconsistent.
    #[error("damaged container: {0}")]
    Damaged(String),
    /// The image is ELF, but for none of ACL's architectures.
    #[error("ELF machine {0:#x} is none of ACL's")]
    Machine(u16),
    /// A limit is passed.
    #[error(
        "a container holds at most {MAX_SIZE} bytes, {MAX_SECTIONS} sections and {MAX_SYMBOLS} symbols"
    )]
    TooLarge,
    /// The target cannot be stored in that version.
    #[error("BIF version {1:?} cannot describe {0:?}")]
    Target(TargetInfo, BifVersion),
    /// The section is unknown, or one of ELF's own tables.
    #[error("section {0:?} cannot hold data")]
    Section(Section),
    /// A symbol's name is empty or has a NUL.
    #[error("a symbol's name must not be empty or hold a NUL")]
    Name,
}

/// A container in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Container {
    version: BifVersion,
    target: TargetInfo,
    /// Whether it is written as ELF64. BIF 2 goes by the target alone.
    pub is_64_bit: bool,
    /// ELF's `e_type`.
    pub file_type: u16,
    /// By ELF name, so that sections unknown to ACL survive a round trip.
    sections: BTreeMap<Vec<u8>, Contents>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Contents {
    bytes: Vec<u8>,
    symbols: BTreeMap<Vec<u8>, Range<usize>>,
}

/// The ELF name of each [`Section`]; empty for unused ids and for ELF's own tables.
#[rustfmt::skip]
const SECTION_NAMES: [&str; 37] = [
    ".llvmir", ".source", ".amdil", ".astext", ".text", ".text", "", "", ".rodata", "", ".note",
    ".comment", ".debugil", ".debug_info", ".debug_abbrev", ".debug_line", ".debug_pubnames",
    ".debug_pubtypes", ".debug_loc", ".debug_aranges", ".debug_ranges", ".debug_macinfo",
    ".debug_str", ".debug_frame", ".text", ".cg", ".text", ".internal", ".spir", ".header", ".brig",
    "", "", "", ".hsadebug", ".kstats", ".spirv",
];

fn elf_name(section: Section) -> Result<&'static [u8], Error> {
    let name = SECTION_NAMES.get(section.0 as usize).filter(|name| !name.is_empty());
    name.map(|name| name.as_bytes()).ok_or(Error::Section(section))
}

impl Container {
    /// An empty container of the latest version.
    pub fn new(target: TargetInfo) -> Result<Self, Error> {
        let version = BifVersion::V31;
        machine::encode(target, version)?;
        let is_64_bit = target.arch_id.is_64_bit();
        Ok(Self { version, target, is_64_bit, file_type: 0, sections: BTreeMap::new() })
    }

    /// Its format's version.
    pub fn version(&self) -> BifVersion {
        self.version
    }

    /// The device that it is for.
    pub fn target(&self) -> TargetInfo {
        self.target
    }

    fn contents(&self, section: Section) -> Option<&Contents> {
        self.sections.get(elf_name(section).ok()?)
    }

    /// The section, made if need be, once it is known that `extra` more bytes fit.
    fn growing(&mut self, section: Section, extra: usize) -> Result<&mut Contents, Error> {
        let name = elf_name(section)?;
        let size: usize = self.sections.values().map(|contents| contents.bytes.len()).sum();
        if size.saturating_add(extra) > MAX_SIZE {
            return Err(Error::TooLarge);
        }
        Ok(self.sections.entry(name.into()).or_default())
    }

    /// A section's bytes, those of its symbols included.
    pub fn section(&self, section: Section) -> Option<&[u8]> {
        self.contents(section).map(|contents| &*contents.bytes)
    }

    /// Adds bytes to the end of a section.
    pub fn append(&mut self, section: Section, bytes: &[u8]) -> Result<(), Error> {
        self.growing(section, bytes.len())?.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// Removes a section and its symbols; returns whether it was there.
    pub fn remove_section(&mut self, section: Section) -> bool {
        elf_name(section).is_ok_and(|name| self.sections.remove(name).is_some())
    }

    /// A symbol's bytes.
    pub fn symbol(&self, section: Section, name: impl AsRef<[u8]>) -> Option<&[u8]> {
        let contents = self.contents(section)?;
        Some(&contents.bytes[contents.symbols.get(name.as_ref())?.clone()])
    }

    /// The name and bytes of each symbol of a section, sorted by name.
    pub fn symbols(&self, section: Section) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.contents(section).into_iter().flat_map(|contents| {
            contents.symbols.iter().map(|(name, range)| (&**name, &contents.bytes[range.clone()]))
        })
    }

    /// Adds named bytes to a section, in place of any symbol of that name.
    pub fn insert_symbol(
        &mut self,
        section: Section,
        name: impl AsRef<[u8]>,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let name = name.as_ref();
        if name.is_empty() || name.contains(&0) {
            return Err(Error::Name);
        }
        let contents = self.growing(section, bytes.len())?;
        if contents.symbols.contains_key(name) {
            contents.remove_symbols(|other| other == name);
        }
        let start = contents.bytes.len();
        contents.bytes.extend_from_slice(bytes);
        contents.symbols.insert(name.into(), start..contents.bytes.len());
        Ok(())
    }

    /// Removes the chosen symbols with the bytes that only they span, and the section too if that
    /// empties it. Returns whether there was any.
    pub fn remove_symbols(&mut self, section: Section, chosen: impl Fn(&[u8]) -> bool) -> bool {
        let contents = elf_name(section).ok().and_then(|name| self.sections.get_mut(name));
        let Some(contents) = contents else { return false };
        let found = contents.remove_symbols(chosen);
        if found && *contents == Contents::default() {
            self.remove_section(section);
        }
        found
    }
}

impl Contents {
    fn remove_symbols(&mut self, chosen: impl Fn(&[u8]) -> bool) -> bool {
        // Each edge of a symbol, with the change in how many removed and kept symbols span a byte.
        let mut edges: Vec<(usize, i32, i32)> = vec![(self.bytes.len(), 0, 0)];
        let before = self.symbols.len();
        self.symbols.retain(|name, range| {
            let (removed, kept) = if chosen(name) { (1, 0) } else { (0, 1) };
            edges.extend([(range.start, removed, kept), (range.end, -removed, -kept)]);
            kept == 1
        });
        if self.symbols.len() == before {
            return false;
        }
        edges.sort_unstable();
        let mut moved = BTreeMap::new();
        let (mut from, mut to, mut removed, mut kept) = (0, 0, 0, 0);
        for (edge, more_removed, more_kept) in edges {
            if removed == 0 || kept > 0 {
                self.bytes.copy_within(from..edge, to);
                to += edge - from;
            }
            moved.insert(edge, to);
            (from, removed, kept) = (edge, removed + more_removed, kept + more_kept);
        }
        self.bytes.truncate(to);
        self.symbols.values_mut().for_each(|range| *range = moved[&range.start]..moved[&range.end]);
        true
    }
}
