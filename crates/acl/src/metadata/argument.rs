//! Kernel arguments, as `RT_ARGUMENT_ARRAY` lists them.

use super::record::{List, Reader, Record, fields};
use crate::ffi::*;
use bytemuck::Zeroable;
use std::mem::offset_of;

/// One argument of a kernel.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// Its name; a hidden argument's starts with `_.`.
    pub name: String,
    /// Its type as the source spells it.
    pub type_name: String,
    /// Whether what it points to is `const`.
    pub is_const: bool,
    /// What its kind adds.
    pub detail: ArgumentDetail,
}

macro_rules! details {
    ($($kind:ident => $variant:ident($type:ty),)*) => {
        /// An argument's kind, with what is known of it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum ArgumentDetail {
            $(#[doc = concat!("`ARG_TYPE_", stringify!($kind), "`.")] $variant($type),)*
        }

        impl ArgumentDetail {
            fn blank(kind: ArgKind) -> Option<Self> {
                match kind {
                    $(ArgKind::$kind => Some(Self::$variant(Zeroable::zeroed())),)*
                    _ => None,
                }
            }

            /// Copies the union's member, and returns its kind.
            fn sync(&mut self, record: &mut Record) -> ArgKind {
                match self {
                    $(Self::$variant(member) => {
                        record.sync(offset_of!(ArgData, arg), member);
                        ArgKind::$kind
                    })*
                }
            }
        }
    };
}

details! {
    SAMPLER => Sampler(SamplerArg),
    IMAGE => Image(ImageArg),
    COUNTER => Counter(CounterArg),
    VALUE => Value(ValueArg),
    POINTER => Pointer(PointerArg),
    SEMAPHORE => Semaphore(SemaphoreArg),
    QUEUE => Queue(QueueArg),
}

impl Argument {
    /// The records, an end record, then each name and type. The records point into the list as it
    /// will lie at `address`; without one, their pointers are null.
    pub fn encode_list(arguments: &[Self], address: Option<usize>) -> Vec<u8> {
        let mut list = List::new::<ArgData>(arguments.len(), address);
        for Self { name, type_name, is_const, detail } in arguments {
            let mut record = Record::blank::<ArgData>();
            let mut kind = { *detail }.sync(&mut record);
            fields!(record as ArgData {
                arg_name_size: name.len(),
                type_str_size: type_name.len(),
                arg_str: list.text(name),
                type_str: list.text(type_name),
                kind: kind,
                is_const: u8::from(*is_const),
            });
            list.push(record);
        }
        list.finish()
    }

    /// Parses such a list, or the empty answer that stands for no arguments.
    pub fn decode_list(list: &[u8]) -> Option<Vec<Self>> {
        if list.is_empty() { Some(Vec::new()) } else { Self::read_list(&mut Reader(list)) }
    }

    pub(super) fn read_list(reader: &mut Reader) -> Option<Vec<Self>> {
        let records = reader.records::<ArgData>()?;
        let read = |mut record: Record| {
            let (mut sizes, mut kind, mut is_const) = ([0usize; 2], ArgKind::ERROR, 0u8);
            fields!(record as ArgData {
                arg_name_size: sizes[0],
                type_str_size: sizes[1],
                kind: kind,
                is_const: is_const,
            });
            let mut detail = ArgumentDetail::blank(kind)?;
            detail.sync(&mut record);
            let (name, type_name) = (reader.text(sizes[0])?, reader.text(sizes[1])?);
            Some(Self { name, type_name, is_const: is_const != 0, detail })
        };
        records.into_iter().map(read).collect()
    }
}
