//! The arguments of kernels.

use std::sync::{Arc, Weak};

use clbc_compiler::Access;
use clbc_runtime::{Arg, Kind};
use opencl_sys::*;

use super::Kernel;
use crate::ffi::{Address, Raw, find};
use crate::memory::{Buffer, Image, Memory};
use crate::sampler::Sampler;
use crate::{Result, require};

/// An argument, where `M` refers to a memory object. A kernel does not keep those alive, but a command does.
#[derive(Clone)]
pub enum Argument<M> {
    Value(Arc<[u8]>),
    Memory(M),
    Pointer(Address),
    Local(usize),
    Sampler(clbc_runtime::Sampler),
}

pub type Set = Argument<Weak<Memory>>;
pub type Held = Argument<Arc<Memory>>;

impl Set {
    pub fn hold(&self) -> Result<Held> {
        Ok(match self {
            Self::Value(bytes) => Held::Value(Arc::clone(bytes)),
            Self::Memory(memory) => Held::Memory(memory.upgrade().ok_or(CL_INVALID_MEM_OBJECT)?),
            Self::Pointer(address) => Held::Pointer(*address),
            Self::Local(bytes) => Held::Local(*bytes),
            Self::Sampler(sampler) => Held::Sampler(*sampler),
        })
    }
}

impl Held {
    pub fn for_runtime(&self) -> Arg<'_> {
        match self {
            Self::Value(bytes) => Arg::Value(bytes),
            Self::Memory(memory) => match memory.geometry {
                Some(geometry) => Arg::ImageAt(geometry.descriptor(memory.address)),
                None => Arg::Pointer(std::ptr::with_exposed_provenance_mut(memory.address)),
            },
            Self::Pointer(address) => Arg::Pointer(address.pointer()),
            Self::Local(bytes) => Arg::Local(*bytes),
            Self::Sampler(sampler) => Arg::Sampler(*sampler),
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
    let refer_to = |memory: Arc<Memory>| -> Result<Set> {
        context.owns(&memory.context).or(Err(CL_INVALID_MEM_OBJECT))?;
        Ok(Set::Memory(Arc::downgrade(&memory)))
    };
    let argument = match kind_of(&kernel, index)? {
        Kind::Value(bytes) => {
            require(!value.is_null(), CL_INVALID_ARG_VALUE)?;
            require(size == bytes, CL_INVALID_ARG_SIZE)?;
            Set::Value(value.input().slice(size).unwrap_or_default().into())
        }
        Kind::Local => {
            require(value.is_null(), CL_INVALID_ARG_VALUE)?;
            require(size > 0, CL_INVALID_ARG_SIZE)?;
            Set::Local(size)
        }
        Kind::Buffer => match handle()?.filter(|handle| !handle.is_null()) {
            Some(handle) => refer_to(Buffer::find(handle)?.0)?,
            None => Set::Pointer(Address::default()),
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
            refer_to(image)?
        }
        Kind::Sampler => {
            let sampler = find::<Sampler>(handle()?.ok_or(CL_INVALID_ARG_VALUE)?)?;
            context.owns(&sampler.context).or(Err(CL_INVALID_SAMPLER))?;
            Set::Sampler(sampler.state)
        }
    };
    kernel.arguments.lock()[index as usize] = Some(argument);
    Ok(())
}

pub fn set_pointer(kernel: Arc<Kernel>, index: cl_uint, pointer: Address) -> Result {
    require(kind_of(&kernel, index)? == Kind::Buffer, CL_INVALID_ARG_VALUE)?;
    kernel.arguments.lock()[index as usize] = Some(Set::Pointer(pointer));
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
