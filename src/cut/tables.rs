//! Copies types, attributes, metadata and synchronisation scopes when they are first mentioned.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::output::{Form, Output, Record};
use super::{Cutter, Library};
use crate::bitcode::codes::{metadata, record, types};
use crate::bitcode::index::{self, Table};

/// `singlethread` and the system's scope have these ids in every module.
const FIXED_SCOPES: usize = 2;

#[derive(Default)]
pub struct Tables {
    /// The id of each type in the cut, so that equal types of two libraries become one. The key is
    /// the type's new operands, then its name, then its code and number of operands.
    pub types: BTreeMap<Vec<u64>, u32>,
    pub attribute_groups: u32,
    pub attribute_lists: u32,
    kinds: Vec<index::Record>,
    scopes: Vec<index::Record>,
    /// These are written only at the end, since a distinct node takes its id before its operands do.
    metadata: Vec<(u32, Record)>,
}

/// The metadata that only one function uses, whose ids follow the module's.
#[derive(Default)]
pub struct LocalMetadata {
    items: Vec<(u32, Vec<u64>)>,
    new_ids: BTreeMap<usize, u32>,
}

impl LocalMetadata {
    pub fn new(items: Vec<(u32, Vec<u64>)>) -> Self {
        Self { items, new_ids: BTreeMap::new() }
    }
}

impl Tables {
    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    pub fn finish(self, output: &mut Output) {
        for (id, name) in self.kinds.iter().enumerate() {
            let mut kind = Record::new([id as u64].into_iter().chain(name.operands()));
            output.kinds.write(record::METADATA_KIND, &mut kind);
        }
        for name in self.scopes {
            output.scopes.bits.record(record::SYNC_SCOPE, name.operands());
        }
        for (code, mut item) in self.metadata {
            output.metadata.write(code, &mut item);
        }
    }
}

/// The position of a name in a short list, to which it is added if need be.
fn intern(names: &mut Vec<index::Record>, name: index::Record) -> u64 {
    let known = names.iter().position(|other| other.operands().eq(name.operands()));
    known.unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    }) as u64
}

impl Cutter {
    #[inline]
    pub(super) fn type_id(&mut self, library: Library, id: u64) -> u64 {
        let known = self.sources[library].new_id(Table::Types, id as usize);
        known.unwrap_or_else(|| self.copy_type(library, id as usize)).into()
    }

    fn copy_type(&mut self, library: Library, id: usize) -> u32 {
        let index = self.index(library);
        let (old, name) = (index.record(Table::Types, id), index.record(Table::TypeNames, id));
        let has_members = matches!(
            old.code,
            types::ARRAY | types::VECTOR | types::STRUCT | types::NAMED_STRUCT | types::FUNCTION
        );
        let mut key = Vec::with_capacity(old.len() + name.len() + 1);
        for (position, operand) in old.operands().enumerate() {
            let is_type = has_members && position > 0;
            key.push(if is_type { self.type_id(library, operand) } else { operand });
        }
        key.extend(name.operands().chain([index::pair(old.code as usize, old.len())]));
        let next = self.tables.types.len() as u32;
        let bits = &mut self.output.types.bits;
        let new_id = *self.tables.types.entry(key).or_insert_with_key(|key| {
            if name.len() > 0 {
                bits.record(types::NAME, name.operands());
            }
            bits.record(old.code, key[..old.len()].iter().copied());
            next
        });
        self.sources[library].set_new_id(Table::Types, id, new_id)
    }

    #[inline]
    pub(super) fn attributes_id(&mut self, library: Library, id: u64) -> u64 {
        if id == 0 {
            return 0;
        }
        let known = self.sources[library].new_id(Table::AttributeLists, id as usize);
        known.unwrap_or_else(|| self.copy_attribute_list(library, id as usize)).into()
    }

    fn copy_attribute_list(&mut self, library: Library, id: usize) -> u32 {
        let groups = self.index(library).record(Table::AttributeLists, id).operands();
        let mut list = Record::new(groups.map(|group| {
            let known = self.sources[library].new_id(Table::AttributeGroups, group as usize);
            known.unwrap_or_else(|| self.copy_attribute_group(library, group as usize)).into()
        }));
        self.output.attribute_lists.write(record::ATTRIBUTE_LIST, &mut list);
        self.tables.attribute_lists += 1;
        self.sources[library].set_new_id(Table::AttributeLists, id, self.tables.attribute_lists)
    }

    fn copy_attribute_group(&mut self, library: Library, id: usize) -> u32 {
        self.tables.attribute_groups += 1;
        let new_id = self.tables.attribute_groups;
        let old = self.index(library).record(Table::AttributeGroups, id);
        let mut group = Record::new([new_id.into()].into_iter().chain(old.operands()));
        // After the id and the parameter's number, each attribute starts with its form.
        let mut rest = group.operands[2..].iter_mut();
        while let Some(&mut form) = rest.next() {
            match form {
                0 | 5 => drop(rest.next()), // A key.
                1 => drop(rest.nth(1)),     // A key and a number.
                3 | 4 => {
                    // One or two strings.
                    for _ in 2..form {
                        rest.find(|c| **c == 0);
                    }
                }
                6 => {
                    let type_id = rest.nth(1).expect("a key and a type follow");
                    *type_id = self.type_id(library, *type_id);
                }
                _ => unreachable!("LLVM 15 has no attribute form {form}"),
            }
        }
        self.output.attribute_groups.write(record::ATTRIBUTE_GROUP, &mut group);
        self.sources[library].set_new_id(Table::AttributeGroups, id, new_id)
    }

    pub(super) fn kind_id(&mut self, library: Library, id: u64) -> u64 {
        let name = self.index(library).record(Table::Kinds, id as usize);
        intern(&mut self.tables.kinds, name)
    }

    pub(super) fn scope_id(&mut self, library: Library, id: u64) -> u64 {
        if id < FIXED_SCOPES as u64 {
            return id;
        }
        let index = self.index(library);
        if self.tables.scopes.is_empty() {
            self.tables.scopes.extend((0..FIXED_SCOPES).map(|id| index.record(Table::Scopes, id)));
        }
        intern(&mut self.tables.scopes, index.record(Table::Scopes, id as usize))
    }

    /// All metadata goes to the module's level, even if only one function uses it.
    pub(super) fn metadata_id(
        &mut self,
        library: Library,
        local: &mut LocalMetadata,
        id: usize,
    ) -> u32 {
        let index = self.index(library);
        let local_id = id.checked_sub(index.len(Table::Metadata));
        let known = match local_id {
            Some(id) => local.new_ids.get(&id).copied(),
            None => self.sources[library].new_id(Table::Metadata, id),
        };
        if let Some(new_id) = known {
            return new_id;
        }
        let (code, mut item) = match local_id {
            Some(id) => (local.items[id].0, Record::new(local.items[id].1.iter().copied())),
            None => {
                let old = index.record(Table::Metadata, id);
                (old.code, Record::new(old.operands()))
            }
        };
        let reserve = |cutter: &mut Self, local: &mut LocalMetadata| {
            let new_id = cutter.tables.metadata.len() as u32;
            cutter.tables.metadata.push((code, Record::default()));
            match local_id {
                Some(id) => *local.new_ids.entry(id).or_insert(new_id),
                None => cutter.sources[library].set_new_id(Table::Metadata, id, new_id),
            }
        };
        // Only a distinct node, such as a loop's, can refer to itself.
        let reserved = (code == metadata::DISTINCT_NODE).then(|| reserve(self, local));
        match code {
            metadata::STRING => {}
            metadata::VALUE => {
                item.operands[0] = self.type_id(library, item.operands[0]);
                item.refer(1, self.value(library, item.operands[1] as usize), Form::Absolute);
            }
            _ => {
                for operand in item.operands.iter_mut().filter(|operand| **operand != 0) {
                    *operand = (self.metadata_id(library, local, *operand as usize - 1) + 1).into();
                }
            }
        }
        let new_id = reserved.unwrap_or_else(|| reserve(self, local));
        self.tables.metadata[new_id as usize].1 = item;
        new_id
    }
}
