//! Calls of `printf`, as `RT_GPU_PRINTF_ARRAY` lists them.

use super::record::{List, Reader, Record, fields};
use crate::ffi::PrintfFmt;

/// One call of `printf`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    /// The number that the kernel writes to the buffer, ahead of the arguments.
    pub id: u32,
    /// Each argument's size in the buffer.
    pub sizes: Vec<u32>,
    /// The format string.
    pub text: String,
}

impl Format {
    /// The records, an end record, then each format's sizes and text. `address` is as for
    /// [`Argument::encode_list`](super::Argument::encode_list); with one, the sizes are aligned.
    pub fn encode_list(formats: &[Self], address: Option<usize>) -> Vec<u8> {
        let mut list = List::new::<PrintfFmt>(formats.len(), address);
        for Self { id, sizes, text } in formats {
            if address.is_some() {
                list.tail.resize(list.tail.len().next_multiple_of(size_of::<u32>()), 0);
            }
            let mut sizes_pointer = list.pointer();
            list.tail.extend(bytemuck::cast_slice::<_, u8>(sizes));
            let mut record = Record::blank::<PrintfFmt>();
            fields!(record as PrintfFmt {
                id: { *id },
                num_sizes: sizes.len(),
                fmt_str_size: text.len(),
                arg_sizes: sizes_pointer,
                fmt_str: list.text(text),
            });
            list.push(record);
        }
        list.finish()
    }

    pub(super) fn read_list(reader: &mut Reader) -> Option<Vec<Self>> {
        let records = reader.records::<PrintfFmt>()?;
        let read = |mut record: Record| {
            let (mut id, mut count, mut length) = (0u32, 0usize, 0usize);
            fields!(record as PrintfFmt { id: id, num_sizes: count, fmt_str_size: length, });
            let (sizes, _) = reader.take(count.checked_mul(size_of::<u32>())?)?.as_chunks();
            let sizes = sizes.iter().map(|&size| u32::from_ne_bytes(size)).collect();
            Some(Self { id, sizes, text: reader.text(length)? })
        };
        records.into_iter().map(read).collect()
    }
}
