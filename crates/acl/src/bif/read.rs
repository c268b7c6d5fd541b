//! Parsing a container.

use super::{Container, Contents, Error, MAX_SECTIONS, MAX_SIZE, MAX_SYMBOLS, machine};
use object::LittleEndian as LE;
use object::elf;
use object::read::elf::{FileHeader, SectionHeader, Sym};
use std::collections::BTreeMap;

fn damaged(reason: impl ToString) -> Error {
    Error::Damaged(reason.to_string())
}

impl Container {
    /// Parses an image of at most [`MAX_SIZE`] bytes, and keeps no reference to it.
    pub fn read(image: &[u8]) -> Result<Self, Error> {
        match image.strip_prefix(&elf::ELFMAG) {
            None => Err(Error::NotElf),
            Some(_) if image.len() > MAX_SIZE => Err(Error::TooLarge),
            Some([elf::ELFCLASS32, ..]) => read::<elf::FileHeader32<LE>>(image),
            Some(_) => read::<elf::FileHeader64<LE>>(image),
        }
    }
}

fn read<Elf: FileHeader<Endian = LE>>(image: &[u8]) -> Result<Container, Error> {
    let header = Elf::parse(image).map_err(damaged)?;
    header.endian().map_err(damaged)?;
    let is_64_bit = header.is_type_64();
    let abi_version = header.e_ident().abi_version;
    let (target, version) =
        machine::decode(header.e_machine(LE), header.e_flags(LE), abi_version, is_64_bit)?;
    let table = header.sections(LE, image).map_err(damaged)?;
    let symbols = table.symbols(LE, image, elf::SHT_SYMTAB).map_err(damaged)?;
    if symbols.len() > MAX_SYMBOLS + 1 {
        return Err(Error::TooLarge);
    }

    // Sections and names may overlap in the file, so its size does not bound the copies.
    let mut budget = MAX_SIZE;
    let mut copy = |bytes: &[u8]| {
        budget = budget.checked_sub(bytes.len()).ok_or(Error::TooLarge)?;
        Ok(bytes.to_vec())
    };

    let mut by_index = BTreeMap::new();
    for (index, section) in table.enumerate() {
        if matches!(section.sh_type(LE), elf::SHT_NULL | elf::SHT_SYMTAB | elf::SHT_STRTAB) {
            continue;
        }
        if by_index.len() == MAX_SECTIONS {
            return Err(Error::TooLarge);
        }
        let name = copy(table.section_name(LE, section).map_err(damaged)?)?;
        if matches!(&*name, b"" | b".symtab" | b".strtab" | b".shstrtab") {
            return Err(damaged("a section of data has a reserved name"));
        }
        let bytes = copy(section.data(LE, image).map_err(damaged)?)?;
        by_index.insert(index.0, (name, Contents { bytes, symbols: BTreeMap::new() }));
    }

    for (index, symbol) in symbols.enumerate() {
        let Some(section) = symbols.symbol_section(LE, symbol, index).map_err(damaged)? else {
            continue;
        };
        let name = copy(symbols.symbol_name(LE, symbol).map_err(damaged)?)?;
        if name.is_empty() {
            continue;
        }
        let fault = |what| damaged(format!("symbol {} {what}", name.escape_ascii()));
        let (_, contents) = by_index.get_mut(&section.0).ok_or_else(|| fault("has no section"))?;
        let start: u64 = symbol.st_value(LE).into();
        let end = start.saturating_add(symbol.st_size(LE).into());
        if end > contents.bytes.len() as u64 {
            return Err(fault("reaches past its section"));
        }
        if contents.symbols.contains_key(&name) {
            return Err(fault("is defined twice"));
        }
        contents.symbols.insert(name, start as usize..end as usize);
    }

    let count = by_index.len();
    let sections: BTreeMap<_, _> = by_index.into_values().collect();
    if sections.len() != count {
        return Err(damaged("two sections have the same name"));
    }
    Ok(Container { version, target, is_64_bit, file_type: header.e_type(LE), sections })
}
