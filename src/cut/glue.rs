//! Writes made-up functions into a cut, after those that were copied.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::Cutter;
use super::output::{Form, Record, Value};
use crate::bitcode::codes::{block, instruction, module, record, types};
use crate::bitcode::index;
use crate::glue::{
    Attribute, Convention, Element, Function, Item, Operand, Place, Prototype, Type,
};

/// The codes of the types that have no other type in them.
const FLOAT: u32 = 3;
const DOUBLE: u32 = 4;
const INTEGER: u32 = 7;
const HALF: u32 = 10;
const POINTER: u32 = 25;

impl Cutter {
    /// Copies all that is queued and all that the functions call, and then appends them.
    /// Returns the number of globals.
    pub(super) fn copy_with_glue(&mut self, functions: &[Function]) -> u32 {
        let callees = || functions.iter().flat_map(|function| &function.callees);
        let mut ids: BTreeMap<&str, u32> = BTreeMap::new();
        ids.extend(callees().filter_map(|(name, _)| Some((name.as_str(), self.request(name)?))));
        self.copy_queued();

        let mut writer =
            Writer { count: self.globals.len() as u32, cutter: self, lists: Vec::new() };
        for function in functions {
            ids.insert(
                &function.name,
                writer.global(&function.name, &function.prototype, Some(function)),
            );
        }
        for (name, prototype) in callees() {
            let declared = writer.cutter.declarations.get(name.as_bytes()).copied();
            ids.entry(name).or_insert_with(|| {
                declared.unwrap_or_else(|| writer.global(name, prototype, None))
            });
        }
        for function in functions {
            let callees: Vec<u32> =
                function.callees.iter().map(|(name, _)| ids[name.as_str()]).collect();
            writer.body(function, &callees);
        }
        writer.count
    }
}

struct Writer<'a> {
    cutter: &'a mut Cutter,
    /// The number of globals so far.
    count: u32,
    /// The attribute lists so far, with their ids.
    lists: Vec<(Vec<Attribute>, u32)>,
}

impl Writer<'_> {
    /// Writes the record of a definition, or else of a declaration.
    fn global(&mut self, name: &str, prototype: &Prototype, definition: Option<&Function>) -> u32 {
        const LINKONCE_ODR_AND_HIDDEN: (u64, u64) = (19, 1);
        let is_private = definition.is_some_and(|function| !function.is_exported);
        let (linkage, visibility) = if is_private { LINKONCE_ODR_AND_HIDDEN } else { (0, 0) };
        let attributes = definition.map_or(0, |function| self.attributes(&function.attributes));
        let convention = definition.map_or(Convention::C, |function| function.convention) as u64;
        let alignment = definition.and_then(|function| function.alignment);
        let alignment = alignment.map_or(0, |bytes| u64::from(bytes.ilog2() + 1));
        let (ty, section) = (self.prototype(prototype), 0);
        let output = &mut self.cutter.output;
        let place = [output.names.len() as u64, name.len() as u64];
        output.names.extend_from_slice(name.as_bytes());
        let is_declaration = definition.is_none().into();
        let facts =
            [ty, convention, is_declaration, linkage, attributes, alignment, section, visibility];
        output.globals.write(module::FUNCTION, &mut Record::new(place.into_iter().chain(facts)));
        self.count += 1;
        self.count - 1
    }

    fn body(&mut self, function: &Function, callees: &[u32]) {
        let first_constant = function.prototype.parameters.len();
        let first_result = first_constant + function.constant_count();
        let value = |place| match place {
            Place::Callee(index) => Value::Global(callees[index]),
            Place::Parameter(index) => Value::Local(index as u32),
            Place::Constant(index) => Value::Local((first_constant + index) as u32),
            Place::Instruction(index) => Value::Local((first_result + index) as u32),
        };
        let bits = &mut self.cutter.output.bodies.bits;
        let whole = bits.open(block::FUNCTION);
        bits.record(instruction::BLOCK_COUNT, [1].into_iter());
        let constants = bits.open(block::CONSTANTS);
        self.items(&function.constants, first_constant, value);
        self.cutter.output.bodies.bits.close(constants);
        self.items(&function.instructions, first_result, value);
        self.cutter.output.bodies.bits.close(whole);
    }

    /// `first` is the local id of the first value that the items define.
    fn items(&mut self, items: &[Item], first: usize, value: impl Fn(Place) -> Value) {
        let mut next = first as u32;
        for item in items {
            let mut record = Record::default();
            for (position, operand) in item.operands.iter().enumerate() {
                let mut gap = |place, form| {
                    record.refer(position, value(place), form);
                    0
                };
                let number = match operand {
                    Operand::Literal(number) => *number,
                    Operand::Type(ty) => self.plain_type(*ty),
                    Operand::Struct(members) => self.result_type(members),
                    Operand::Prototype(prototype) => self.prototype(prototype),
                    Operand::Attributes(list) => self.attributes(list),
                    Operand::Relative(place) => gap(*place, Form::Relative(next)),
                    Operand::Absolute(place) => gap(*place, Form::Absolute),
                };
                record.operands.push(number);
            }
            self.cutter.output.bodies.write(item.code, &mut record);
            next += u32::from(item.gives_value);
        }
    }

    /// The id of a type, under the key that a copied one would have.
    fn intern(&mut self, code: u32, operands: &[u64]) -> u64 {
        let Cutter { tables, output, .. } = &mut *self.cutter;
        let key = [operands, &[index::pair(code as usize, operands.len())]].concat();
        let next = tables.types.len() as u32;
        u64::from(*tables.types.entry(key).or_insert_with(|| {
            output.types.bits.record(code, operands.iter().copied());
            next
        }))
    }

    fn plain_type(&mut self, ty: Type) -> u64 {
        let element = match ty.element {
            Element::Half => self.intern(HALF, &[]),
            Element::Float => self.intern(FLOAT, &[]),
            Element::Double => self.intern(DOUBLE, &[]),
            Element::Int(bits) => self.intern(INTEGER, &[bits.into()]),
            Element::Pointer(space) => self.intern(POINTER, &[space.into()]),
        };
        ty.lanes.map_or(element, |lanes| self.intern(types::VECTOR, &[lanes.into(), element]))
    }

    fn result_type(&mut self, results: &[Type]) -> u64 {
        match *results {
            [] => self.intern(types::VOID, &[]),
            [ty] => self.plain_type(ty),
            _ => self.compound(types::STRUCT, vec![0], results),
        }
    }

    fn prototype(&mut self, prototype: &Prototype) -> u64 {
        let head = vec![0, self.result_type(&prototype.results)];
        self.compound(types::FUNCTION, head, &prototype.parameters)
    }

    fn compound(&mut self, code: u32, mut operands: Vec<u64>, members: &[Type]) -> u64 {
        operands.extend(members.iter().map(|&member| self.plain_type(member)));
        self.intern(code, &operands)
    }

    fn attributes(&mut self, list: &[Attribute]) -> u64 {
        const OF_THE_FUNCTION: u64 = u32::MAX as u64;
        const SWITCH: u64 = 0;
        const KEY_AND_VALUE: u64 = 4;
        if list.is_empty() {
            return 0;
        }
        if let Some(&(_, id)) = self.lists.iter().find(|(known, _)| known == list) {
            return id.into();
        }
        let Cutter { tables, output, .. } = &mut *self.cutter;
        tables.attribute_groups += 1;
        tables.attribute_lists += 1;
        let group_id = tables.attribute_groups.into();
        let mut group = vec![group_id, OF_THE_FUNCTION];
        for attribute in list {
            match attribute {
                Attribute::Switch(number) => group.extend([SWITCH, *number]),
                Attribute::Text(key, text) => {
                    group.push(KEY_AND_VALUE);
                    group.extend([key, "\0", text, "\0"].concat().bytes().map(u64::from));
                }
            }
        }
        output.attribute_groups.bits.record(record::ATTRIBUTE_GROUP, group.into_iter());
        output.attribute_lists.bits.record(record::ATTRIBUTE_LIST, [group_id].into_iter());
        self.lists.push((list.into(), tables.attribute_lists));
        tables.attribute_lists.into()
    }
}
