//! Serialising a container.

use super::{Container, Error, MAX_SECTIONS, MAX_SIZE, MAX_SYMBOLS, machine};
use object::write::elf::{FileHeader, SectionHeader, Sym, Writer};
use object::{Endianness, elf};

impl Container {
    /// The container as an ELF file. Equal containers give equal bytes.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let is_bif2 = machine::is_bif2(self.version);
        let is_64_bit = if is_bif2 { self.target.arch_id.is_64_bit() } else { self.is_64_bit };
        let mut image = Vec::new();
        let mut writer = Writer::new(Endianness::Little, is_64_bit, &mut image);

        writer.reserve_file_header();
        writer.reserve_null_symbol_index();
        let (mut sections, mut symbols) = (Vec::new(), Vec::new());
        for (name, contents) in &self.sections {
            let index = writer.reserve_section_index();
            sections.push(SectionHeader {
                name: Some(writer.add_section_name(name)),
                sh_type: elf::SHT_PROGBITS,
                sh_flags: u64::from(match &**name {
                    b".text" => elf::SHF_ALLOC | elf::SHF_EXECINSTR,
                    b".rodata" => elf::SHF_ALLOC,
                    _ => 0,
                }),
                sh_addr: 0,
                sh_offset: writer.reserve(contents.bytes.len(), 1) as u64,
                sh_size: contents.bytes.len() as u64,
                sh_link: 0,
                sh_info: 0,
                sh_addralign: 1,
                sh_entsize: 0,
            });
            for (name, range) in &contents.symbols {
                writer.reserve_symbol_index(Some(index));
                symbols.push(Sym {
                    name: Some(writer.add_string(name)),
                    section: Some(index),
                    st_info: (elf::STB_LOCAL << 4) | elf::STT_OBJECT,
                    st_other: 0,
                    st_shndx: 0,
                    st_value: range.start as u64,
                    st_size: range.len() as u64,
                });
            }
        }
        writer.reserve_symtab_section_index();
        writer.reserve_strtab_section_index();
        writer.reserve_shstrtab_section_index();
        writer.reserve_symtab();
        writer.reserve_strtab();
        writer.reserve_shstrtab();
        writer.reserve_section_headers();
        if writer.reserved_len() > MAX_SIZE
            || sections.len() > MAX_SECTIONS
            || symbols.len() > MAX_SYMBOLS
        {
            return Err(Error::TooLarge);
        }

        let header = FileHeader {
            os_abi: elf::ELFOSABI_NONE,
            abi_version: self.version.0 as u8,
            e_type: self.file_type,
            e_machine: machine::encode(self.target, self.version)?,
            e_entry: 0,
            e_flags: self.target.chip_id,
        };
        writer.write_file_header(&header).map_err(|_| Error::TooLarge)?;
        self.sections.values().for_each(|contents| writer.write(&contents.bytes));
        writer.write_null_symbol();
        symbols.iter().for_each(|symbol| writer.write_symbol(symbol));
        writer.write_strtab();
        writer.write_shstrtab();
        writer.write_null_section_header();
        sections.iter().for_each(|section| writer.write_section_header(section));
        writer.write_symtab_section_header(symbols.len() as u32 + 1);
        writer.write_strtab_section_header();
        writer.write_shstrtab_section_header();
        Ok(image)
    }
}
