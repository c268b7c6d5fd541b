//! Resolves names as a linker would, and copies functions, variables and constants.

use super::body::Bodies;
use super::output::{Form, Record, Value};
use super::{Cutter, Library};
use crate::bitcode::codes::{constant, global, module};
use crate::bitcode::index::{Reach, Table, name_hash};

impl Cutter {
    /// Queues a symbol, and gives its id if any module defines it.
    pub(super) fn request(&mut self, symbol: &str) -> Option<u32> {
        self.definition(symbol.as_bytes()).map(|(library, id)| self.queue(library, id))
    }

    /// The first definition in link order.
    fn definition(&self, name: &[u8]) -> Option<(Library, usize)> {
        let hash = name_hash(name);
        let mut sources = self.sources.iter().enumerate();
        sources.find_map(|(library, source)| Some((library, source.index.find(name, hash)?)))
    }

    fn queue(&mut self, library: Library, id: usize) -> u32 {
        self.sources[library].new_id(Table::Globals, id).unwrap_or_else(|| {
            self.globals.push((library, id));
            self.sources[library].set_new_id(Table::Globals, id, self.globals.len() as u32 - 1)
        })
    }

    /// What a library's value id means in the cut. A global or constant that is new is queued.
    #[inline]
    pub(super) fn value(&mut self, library: Library, id: usize) -> Value {
        let source = &mut self.sources[library];
        let Some(constant) = id.checked_sub(source.index.len(Table::Globals)) else {
            let known = source.new_id(Table::Globals, id);
            return Value::Global(known.unwrap_or_else(|| self.resolve(library, id)));
        };
        if let Some(local) = constant.checked_sub(source.index.len(Table::Constants)) {
            return Value::Local(local as u32);
        }
        Value::Constant(source.new_id(Table::Constants, constant).unwrap_or_else(|| {
            self.constants.push((library, constant));
            source.set_new_id(Table::Constants, constant, self.constants.len() as u32 - 1)
        }))
    }

    /// The cut's global for a library's: itself if it is internal, else the first definition of its
    /// name, else one declaration that all libraries share.
    fn resolve(&mut self, library: Library, id: usize) -> u32 {
        let index = self.index(library);
        let name = index.name(id);
        let new_id = if Reach::of_record(index.global(id).0) == Reach::Local {
            self.queue(library, id)
        } else if let Some((library, id)) = self.definition(name) {
            self.queue(library, id)
        } else if let Some(&new_id) = self.declarations.get(name) {
            new_id
        } else {
            let new_id = self.queue(library, id);
            *self.declarations.entry(name).or_insert(new_id)
        };
        self.sources[library].set_new_id(Table::Globals, id, new_id)
    }

    /// Copies all that is queued, and all that this queues in turn.
    pub(super) fn copy_queued(&mut self) {
        let mut bodies = Bodies::new(self.sources.len());
        let (mut globals, mut constants, mut constant_type) = (0, 0, None);
        loop {
            if let Some(&(library, id)) = self.globals.get(globals) {
                self.copy_global(library, id, &mut bodies);
                globals += 1;
            } else if let Some(&(library, id)) = self.constants.get(constants) {
                let old = self.index(library).record(Table::Constants, id);
                let type_id = self.type_id(library, old.get(0));
                if constant_type.replace(type_id) != Some(type_id) {
                    self.output.constants.bits.record(constant::SET_TYPE, [type_id].into_iter());
                }
                let mut record = Record::new(old.operands().skip(1));
                self.renumber_constant(library, old.code, &mut record);
                self.output.constants.write(old.code, &mut record);
                constants += 1;
            } else {
                return;
            }
        }
    }

    fn copy_global(&mut self, library: Library, id: usize, bodies: &mut Bodies) {
        const NAME_OPERANDS: usize = 2;
        let index = self.index(library);
        let (old, body) = index.global(id);
        let mut name = index.name(id);
        // LLVM renames the later of two globals that share a name. That must never hit an export,
        // so an internal global with an export's name loses its own.
        if Reach::of_record(old) == Reach::Local && self.definition(name).is_some() {
            name = b"";
        }
        let place = [self.output.names.len() as u64, name.len() as u64];
        self.output.names.extend_from_slice(name);
        let mut record = Record::new(place.into_iter().chain(old.operands()));

        let operands = &mut record.operands;
        operands[NAME_OPERANDS + global::TYPE] = self.type_id(library, old.get(global::TYPE));
        let new_id = self.sources[library].new_id(Table::Globals, id);
        if Reach::of_record(old) == Reach::Exported
            && new_id.is_some_and(|id| id as usize >= self.exported)
        {
            operands[NAME_OPERANDS + global::LINKAGE] = global::LOCAL_LINKAGES[0];
        }
        let attributes = match old.code {
            module::FUNCTION => global::FUNCTION_ATTRIBUTES,
            _ => global::VARIABLE_ATTRIBUTES,
        };
        if let Some(attributes) = operands.get_mut(NAME_OPERANDS + attributes) {
            *attributes = self.attributes_id(library, *attributes);
        }
        let content = match (old.code, old.get(global::CONTENT) as usize) {
            (module::VARIABLE, id @ 1..) => Some((id - 1, Form::PlusOne)),
            (module::ALIAS, id) => Some((id, Form::Absolute)),
            _ => None,
        };
        if let Some((id, form)) = content {
            record.refer(NAME_OPERANDS + global::CONTENT, self.value(library, id), form);
        }
        self.output.globals.write(old.code, &mut record);
        if body != 0 {
            bodies.copy(self, library, old.get(global::TYPE), body);
        }
    }

    /// Renumbers the types and values in a record of a constants block.
    #[inline]
    pub(super) fn renumber_constant(&mut self, library: Library, code: u32, record: &mut Record) {
        use constant::*;
        // One letter for each operand: `t` is a type, `v` a value and `.` anything else. The letters
        // of the second string repeat to the end of the record.
        let (first, repeated) = match code {
            NULL | UNDEF | POISON | INTEGER | WIDE_INTEGER | FLOAT | STRING | C_STRING | DATA => {
                return;
            }
            SET_TYPE | INLINE_ASM => ("t", ""),
            AGGREGATE => ("", "v"),
            BINARY => (".vv", ""),
            CAST => (".tv", ""),
            GEP | INBOUNDS_GEP => ("t", "tv"),
            _ => unreachable!("no library holds a constant with code {code}"),
        };
        let roles = first.bytes().chain(repeated.bytes().cycle());
        for (position, role) in (0..record.operands.len()).zip(roles) {
            let operand = record.operands[position];
            match role {
                b't' => record.operands[position] = self.type_id(library, operand),
                b'v' => {
                    record.refer(position, self.value(library, operand as usize), Form::Absolute)
                }
                _ => {}
            }
        }
    }
}
