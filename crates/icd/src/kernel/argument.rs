//! The arguments of kernels.

use std::sync::{Arc, Weak};

use clbc_compiler::Access;
use clbc_runtime::{Arg, ImageDescriptor, Kind};
use opencl_sys::*;

use super::Kernel;
use crate::ffi::{Address, Raw, find};
use crate::memory::{Buffer, Image, Memory};
use crate::sampler::Sampler;
use crate::{Result, require};

/// Like GPUs, the device hands out local memory in such steps. Kernels that overrun an argument a little rely on that.
const LOCAL_GRANULE: usize = 128;

#[derive(Clone, PartialEq)]
pub enum Argument {
    Value(Box<[u8]>),
    /// Its address and size.
    Buffer(Owner, [usize; 2]),
    Image(Owner, ImageDescriptor),
    Pointer(Address),
    Local(usize),
    Sampler(clbc_runtime::Sampler),
}

/// The object behind an address. A kernel does not keep it alive, but a command does.
#[derive(Clone)]
pub struct Owner(Weak<Memory>);

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Argument {
    /// Its memory object, if it has one.
    pub fn memory(&self) -> Option<Result<Arc<Memory>>> {
        let (Self::Buffer(Owner(memory), _) | Self::Image(Owner(memory), _)) = self else {
            return None;
        };
        Some(memory.upgrade().ok_or(CL_INVALID_MEM_OBJECT))
    }

    pub fn for_runtime(&self) -> Arg<'_> {
        match self {
            Self::Value(bytes) => Arg::Value(bytes),
            Self::Buffer(_, [address, size]) => {
                let start = std::ptr::with_exposed_provenance_mut(*address);
                Arg::Memory(std::ptr::slice_from_raw_parts_mut(start, *size))
            }
            Self::Image(_, descriptor) => Arg::ImageAt(*descriptor),
            Self::Pointer(address) => Arg::Pointer(address.pointer()),
            Self::Local(bytes) => {
                Arg::Local(bytes.checked_next_multiple_of(LOCAL_GRANULE).unwrap_or(*bytes))
            }
            Self::Sampler(sampler) => Arg::Sampler(*sampler),
        }
    }
}

impl Kernel {
    fn store(&self, index: cl_uint, argument: Argument) {
        let state = &mut *self.state.lock();
        let place = &mut state.arguments[index as usize];
        if place.as_ref() != Some(&argument) {
            (*place, state.last_launch) = (Some(argument), None);
        }
    }
}

fn kind_of(kernel: &Kernel, index: cl_uint) -> Result<Kind> {
    kernel.code.parameters().nth(index as usize).ok_or(CL_INVALID_ARG_INDEX)
}

pub fn set(kernel: Arc<Kernel>, index: cl_uint, size: usize, value: Address) -> Result {
    let handle = || {
        require(size == size_of::<Raw>(), CL_INVALID_ARG_SIZE).map(|()| value.input::<Raw>().get())
    };
    let context = &kernel.program.context;
    let owner = |memory: &Arc<Memory>| -> Result<Owner> {
        context.owns(&memory.context).or(Err(CL_INVALID_MEM_OBJECT))?;
        Ok(Owner(Arc::downgrade(memory)))
    };
    let argument = match kind_of(&kernel, index)? {
        Kind::Value(bytes) => {
            require(!value.is_null(), CL_INVALID_ARG_VALUE)?;
            require(size == bytes, CL_INVALID_ARG_SIZE)?;
            Argument::Value(value.input().slice(size).unwrap_or_default().into())
        }
        Kind::Local => {
            require(value.is_null(), CL_INVALID_ARG_VALUE)?;
            require(size > 0, CL_INVALID_ARG_SIZE)?;
            Argument::Local(size)
        }
        Kind::Buffer => match handle()?.filter(|handle| !handle.is_null()) {
            Some(handle) => {
                let Buffer(buffer) = Buffer::find(handle)?;
                Argument::Buffer(owner(&buffer)?, [buffer.address, buffer.size])
            }
            None => Argument::Pointer(Address::default()),
        },
        Kind::Image(_) => {
            let Image(image, geometry) = Image::find(handle()?.ok_or(CL_INVALID_ARG_VALUE)?)?;
            let declared = &kernel.code.metadata().arguments[index as usize];
            let forbidden = match declared.access {
                Some(Access::WriteOnly) => CL_MEM_READ_ONLY,
                Some(Access::ReadWrite) => CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
                _ => CL_MEM_WRITE_ONLY,
            };
            let suits = image.flags & forbidden == 0 && geometry.type_name() == declared.base_type;
            require(suits, CL_INVALID_ARG_VALUE)?;
            Argument::Image(owner(&image)?, geometry.descriptor(image.address))
        }
        Kind::Sampler => {
            let sampler = find::<Sampler>(handle()?.ok_or(CL_INVALID_ARG_VALUE)?)?;
            context.owns(&sampler.context).or(Err(CL_INVALID_SAMPLER))?;
            Argument::Sampler(sampler.state)
        }
    };
    kernel.store(index, argument);
    Ok(())
}

pub fn set_pointer(kernel: Arc<Kernel>, index: cl_uint, pointer: Address) -> Result {
    require(kind_of(&kernel, index)? == Kind::Buffer, CL_INVALID_ARG_VALUE)?;
    kernel.store(index, Argument::Pointer(pointer));
    Ok(())
}

/// A kernel can reach all memory without being told of it, so this only checks.
pub fn set_reachable(
    _: Arc<Kernel>,
    name: cl_kernel_exec_info,
    size: usize,
    value: Address,
) -> Result {
    let fits = match name {
        CL_KERNEL_EXEC_INFO_SVM_PTRS => size.is_multiple_of(size_of::<Raw>()),
        CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM => size == size_of::<cl_bool>(),
        _ => false,
    };
    require(fits && (size == 0 || !value.is_null()), CL_INVALID_VALUE)
}
