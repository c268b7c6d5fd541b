//! The arguments of a launch.

use std::ffi::c_void;
use std::ops::Range;

use super::buffer::ALIGNMENT;
use super::layout::Layout;
use super::lower::ArgumentSets;
use super::signature::{Kind, Signature};
use super::{Buffer, Image, ImageDescriptor, RunError, Sampler};

/// One argument of a kernel.
#[derive(Debug)]
pub enum Arg<'a> {
    /// The bytes of a scalar, vector or struct. A 3-vector has the size of a 4-vector.
    Value(&'a [u8]),
    /// For a `global` or `constant` pointer.
    Buffer(&'a mut Buffer),
    /// The same from an address, which may be null or the same as another. It should be aligned for the type pointed
    /// to, and for any that the kernel casts it to; see [`Kernel::alignment`](super::Kernel::alignment).
    Pointer(*mut c_void),
    /// The same with its length. The code is faster for knowing which buffers do not overlap.
    Memory(*mut [u8]),
    /// For a `local` pointer: the bytes that each work-group gets.
    Local(usize),
    /// For any image type.
    Image(&'a mut Image),
    /// The same in the caller's memory, which may have pitches and any format of the libraries.
    ImageAt(ImageDescriptor),
    /// For a `sampler_t`.
    Sampler(Sampler),
}

impl<'a> Arg<'a> {
    /// A scalar, vector or struct.
    pub fn value<T: bytemuck::NoUninit>(value: &'a T) -> Self {
        Self::Value(bytemuck::bytes_of(value))
    }

    /// The addresses that a kernel may reach through it, if it is a buffer.
    fn span(&self) -> Option<Range<usize>> {
        let from =
            |start: *const u8, bytes: usize| start.addr()..start.addr().saturating_add(bytes);
        match self {
            Self::Buffer(buffer) => {
                Some(from(buffer.as_slice().as_ptr(), buffer.as_slice::<u8>().len()))
            }
            Self::Memory(memory) => Some(from(memory.cast(), memory.len())),
            Self::Pointer(pointer) => Some(0..if pointer.is_null() { 0 } else { usize::MAX }),
            _ => None,
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Value(bytes) => Kind::Value(bytes.len()).to_string(),
            Self::Buffer(_) | Self::Pointer(_) | Self::Memory(_) => Kind::Buffer.to_string(),
            Self::Local(_) => Kind::Local.to_string(),
            Self::Image(image) => format!("an image of size {:?}", image.size()),
            Self::ImageAt(_) => "an image".into(),
            Self::Sampler(_) => Kind::Sampler.to_string(),
        }
    }
}

/// What the arguments mean beyond the block that holds them.
#[derive(Default)]
pub(super) struct Packed {
    /// See [`Variant::constants`](super::lower::Variant::constants).
    pub constants: Vec<u32>,
    /// See [`Variant::separate_buffers`](super::lower::Variant::separate_buffers).
    pub separate_buffers: u64,
    /// See [`Variant::equal_to`](super::lower::Variant::equal_to).
    pub equal_to: ArgumentSets,
    /// The room for the `local` arguments.
    pub locals: Layout,
    /// The bytes of each.
    pub local_sizes: Vec<usize>,
}

fn separate_buffers(arguments: &[Arg]) -> u64 {
    let spans = || arguments.iter().filter_map(Arg::span).enumerate();
    let is_separate = |(number, own): &(usize, Range<usize>)| {
        spans()
            .all(|(other, span)| other == *number || span.end <= own.start || own.end <= span.start)
    };
    spans().take(u64::BITS as usize).filter(is_separate).map(|(number, _)| 1 << number).sum()
}

/// Checks the arguments and writes them into `block`.
pub(super) fn pack(
    signature: &Signature,
    arguments: &mut [Arg],
    block: &mut Buffer,
) -> Result<Packed, RunError> {
    if arguments.len() != signature.slots.len() {
        let (kernel, expected) = (signature.name().into(), signature.slots.len());
        return Err(RunError::ArgumentCount { kernel, expected, given: arguments.len() });
    }
    block.make_room(signature.size)?;
    let mut packed = Packed { separate_buffers: separate_buffers(arguments), ..Packed::default() };
    for (index, (slot, argument)) in signature.slots.iter().zip(arguments).enumerate() {
        let mut write = |bytes: &[u8]| {
            block.as_mut_slice()[slot.offset..][..bytes.len()].copy_from_slice(bytes)
        };
        let mismatch = |argument: &Arg| RunError::Argument {
            index,
            parameter: signature.declaration(index),
            expected: slot.kind.to_string(),
            given: argument.describe(),
        };
        match (slot.kind, &mut *argument) {
            (Kind::Value(size), Arg::Value(bytes)) if bytes.len() == size => {
                write(bytes);
                for (number, set) in (0_u32..).zip(&mut packed.equal_to) {
                    let is_equal = **bytes == number.to_ne_bytes()
                        || **bytes == u64::from(number).to_ne_bytes();
                    *set |= u64::from(is_equal).unbounded_shl(index as u32);
                }
            }
            (Kind::Buffer, Arg::Buffer(buffer)) => {
                write(&buffer.as_mut_ptr().expose_provenance().to_ne_bytes())
            }
            (Kind::Buffer, Arg::Pointer(pointer)) => {
                write(&pointer.expose_provenance().to_ne_bytes())
            }
            (Kind::Buffer, Arg::Memory(memory)) => {
                write(&memory.cast::<u8>().expose_provenance().to_ne_bytes())
            }
            (Kind::Local, Arg::Local(bytes)) => {
                RunError::check_limit("local memory", *bytes, super::MAX_LOCAL_MEMORY)?;
                let offset = packed.locals.reserve(*bytes, slot.alignment.max(ALIGNMENT));
                write(bytemuck::bytes_of(&[offset, *bytes]));
                packed.local_sizes.push(*bytes);
            }
            (Kind::Image(ty), Arg::Image(image)) => {
                packed.constants.extend([image.order() as u32, image.channel_type() as u32]);
                write(bytemuck::bytes_of(&image.descriptor(ty).ok_or_else(|| mismatch(argument))?));
            }
            (Kind::Image(_), Arg::ImageAt(image)) => {
                packed.constants.extend([image.channel_order, image.channel_data_type]);
                write(bytemuck::bytes_of(image));
            }
            (Kind::Sampler, Arg::Sampler(sampler)) => packed.constants.push(sampler.bits()),
            _ => return Err(mismatch(argument)),
        }
    }
    Ok(packed)
}
