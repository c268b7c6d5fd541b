//! Making buffers and sub-buffers.

use std::sync::Arc;

use opencl_sys::*;

use super::window::{Placement, Window};
use super::{Buffer, Memory, Place, flags};
use crate::context::Context;
use crate::device::{ALIGNMENT, HOST};
use crate::ffi::{Address, In};
use crate::{Result, require};

pub fn create(
    context: Arc<Context>,
    flags: cl_mem_flags,
    size: usize,
    host: Address,
) -> Result<Arc<Memory>> {
    create_with_properties(context, In::NULL, flags, size, host)
}

pub fn create_with_properties(
    context: Arc<Context>,
    properties: In<cl_mem_properties>,
    flags: cl_mem_flags,
    size: usize,
    host: Address,
) -> Result<Arc<Memory>> {
    flags::check(flags)?;
    require((1..=HOST.max_allocation()).contains(&size), CL_INVALID_BUFFER_SIZE)?;
    let buffer =
        Memory::new(context, flags, size, Place::new(flags, size, host)?, None, properties)?;
    if flags & CL_MEM_COPY_HOST_PTR != 0 {
        let all = Placement::line(0, size)?;
        Window::of(Arc::clone(&buffer), all)?.copy_from(&Window::of_host(host, all)?);
    }
    Ok(buffer)
}

pub fn create_part(
    Buffer(parent): Buffer,
    flags: cl_mem_flags,
    kind: cl_buffer_create_type,
    region: Address,
) -> Result<Arc<Memory>> {
    require(!matches!(parent.place, Place::Within(..)), CL_INVALID_MEM_OBJECT)?;
    let flags = flags::inherit(flags, parent.flags)?;
    require(kind == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE)?;
    let cl_buffer_region { origin, size } = region.input().get().ok_or(CL_INVALID_VALUE)?;
    require(size > 0, CL_INVALID_BUFFER_SIZE)?;
    require(origin.checked_add(size).is_some_and(|end| end <= parent.size), CL_INVALID_VALUE)?;
    require(origin.is_multiple_of(ALIGNMENT), CL_MISALIGNED_SUB_BUFFER_OFFSET)?;
    let context = Arc::clone(&parent.context);
    Memory::new(context, flags, size, Place::Within(parent, origin), None, In::NULL)
}
