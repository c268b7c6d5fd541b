//! The queries of kernels. None of them compiles anything.

use std::sync::Arc;

use clbc_compiler::{Access, AddressSpace};
use clbc_runtime::MAX_WORK_GROUP_SIZE;
use clbuiltins::Capability;
use opencl_sys::*;

use super::Kernel;
use super::argument::Argument;
use crate::device::{AnyDevice, HOST};
use crate::ffi::{Address, Info, Out, references};
use crate::{Result, require};

pub fn general(kernel: Arc<Kernel>, name: cl_kernel_info) -> Result<Info> {
    let metadata = kernel.code.metadata();
    Ok(match name {
        CL_KERNEL_FUNCTION_NAME => Info::text(&metadata.name),
        CL_KERNEL_NUM_ARGS => Info::uint(metadata.arguments.len() as cl_uint),
        CL_KERNEL_REFERENCE_COUNT => references(&kernel),
        CL_KERNEL_CONTEXT => Info::object(&*kernel.program.context),
        CL_KERNEL_PROGRAM => Info::object(&*kernel.program),
        CL_KERNEL_ATTRIBUTES => Info::text(attributes(metadata)),
        _ => return Err(CL_INVALID_VALUE),
    })
}

fn attributes(metadata: &clbc_compiler::Kernel) -> String {
    let sized =
        |name: &str, size: Option<[u32; 3]>| size.map(|[x, y, z]| format!("{name}({x},{y},{z})"));
    let attributes = [
        sized("reqd_work_group_size", metadata.required_work_group_size),
        sized("work_group_size_hint", metadata.work_group_size_hint),
        metadata.vector_type_hint.as_ref().map(|hint| format!("vec_type_hint({hint})")),
    ];
    attributes.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn argument(kernel: Arc<Kernel>, index: cl_uint, name: cl_kernel_arg_info) -> Result<Info> {
    let argument =
        kernel.code.metadata().arguments.get(index as usize).ok_or(CL_INVALID_ARG_INDEX)?;
    Ok(match name {
        CL_KERNEL_ARG_NAME => Info::text(&argument.name),
        CL_KERNEL_ARG_TYPE_NAME => Info::text(&argument.type_name),
        CL_KERNEL_ARG_ADDRESS_QUALIFIER => Info::uint(match argument.address_space {
            AddressSpace::Private => CL_KERNEL_ARG_ADDRESS_PRIVATE,
            AddressSpace::Global => CL_KERNEL_ARG_ADDRESS_GLOBAL,
            AddressSpace::Constant => CL_KERNEL_ARG_ADDRESS_CONSTANT,
            AddressSpace::Local => CL_KERNEL_ARG_ADDRESS_LOCAL,
        }),
        CL_KERNEL_ARG_ACCESS_QUALIFIER => Info::uint(match argument.access {
            Some(Access::ReadOnly) => CL_KERNEL_ARG_ACCESS_READ_ONLY,
            Some(Access::WriteOnly) => CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
            Some(Access::ReadWrite) => CL_KERNEL_ARG_ACCESS_READ_WRITE,
            None => CL_KERNEL_ARG_ACCESS_NONE,
        }),
        CL_KERNEL_ARG_TYPE_QUALIFIER => {
            let qualifiers = [
                (argument.is_const, CL_KERNEL_ARG_TYPE_CONST),
                (argument.is_restrict, CL_KERNEL_ARG_TYPE_RESTRICT),
                (argument.is_volatile, CL_KERNEL_ARG_TYPE_VOLATILE),
            ];
            Info::ulong(
                qualifiers.into_iter().filter_map(|(has, bit)| has.then_some(u64::from(bit))).sum(),
            )
        }
        _ => return Err(CL_INVALID_VALUE),
    })
}

pub fn work_group(
    kernel: Arc<Kernel>,
    _: AnyDevice,
    name: cl_kernel_work_group_info,
) -> Result<Info> {
    let required = kernel.required_size();
    Ok(match name {
        CL_KERNEL_WORK_GROUP_SIZE => Info::size(kernel.largest_group()),
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE => Info::list(&required.unwrap_or_default()),
        CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => Info::size(HOST.lanes(4) as usize),
        CL_KERNEL_PRIVATE_MEM_SIZE => Info::size(kernel.code.private_memory()),
        CL_KERNEL_LOCAL_MEM_SIZE => Info::ulong(kernel.local_memory()),
        _ => return Err(CL_INVALID_VALUE),
    })
}

/// A work-group is one sub-group.
pub fn sub_group(
    kernel: Arc<Kernel>,
    _: AnyDevice,
    name: cl_kernel_sub_group_info,
    input_size: usize,
    input: Address,
    room: usize,
    value: Address,
    size: Out<usize>,
) -> Result {
    require(HOST.selector.capabilities().contains(Capability::SubGroups), CL_INVALID_OPERATION)?;
    let input = input.input::<usize>();
    let numbers = || {
        let count = input_size / size_of::<usize>();
        require(
            input_size.is_multiple_of(size_of::<usize>()) && (1..=3).contains(&count),
            CL_INVALID_VALUE,
        )?;
        input.slice(count).ok_or(CL_INVALID_VALUE)
    };
    let info = match name {
        CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE => {
            Info::size(numbers()?.iter().copied().fold(1, usize::saturating_mul))
        }
        CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE => numbers().map(|_| Info::size(1))?,
        CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT => {
            let one_group = kernel.required_size().unwrap_or([kernel.largest_group(), 1, 1]);
            let local_size = if numbers()? == [1] { one_group } else { [0; 3] };
            Info::list(&local_size[..(room / size_of::<usize>()).clamp(1, 3)])
        }
        CL_KERNEL_MAX_NUM_SUB_GROUPS => Info::size(1),
        CL_KERNEL_COMPILE_NUM_SUB_GROUPS => Info::size(0),
        _ => return Err(CL_INVALID_VALUE),
    };
    info.deliver(room, value, size)
}

impl Kernel {
    pub fn required_size(&self) -> Option<[usize; 3]> {
        self.code.metadata().required_work_group_size.map(|size| size.map(|extent| extent as usize))
    }

    fn largest_group(&self) -> usize {
        let required =
            self.required_size().map(|size| size.into_iter().fold(1, usize::saturating_mul));
        required.unwrap_or(self.code.largest_group()).min(MAX_WORK_GROUP_SIZE)
    }

    /// The bytes of its variables and of the arguments set so far.
    fn local_memory(&self) -> u64 {
        let arguments = &self.state.lock().arguments;
        let sizes = arguments.iter().flatten().map(|argument| match argument {
            Argument::Local(bytes) => *bytes as u64,
            _ => 0,
        });
        sizes.fold(self.code.metadata().local_memory, u64::saturating_add)
    }
}
