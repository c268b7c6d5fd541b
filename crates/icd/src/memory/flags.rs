//! The flags of memory objects.

use opencl_sys::*;

use crate::{Result, require};

pub const KERNEL_ACCESS: cl_mem_flags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
const HOST_ACCESS: cl_mem_flags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
const PLACE: cl_mem_flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
pub const TAKES_HOST_POINTER: cl_mem_flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// Checks that they are known and do not contradict each other.
pub fn check(flags: cl_mem_flags) -> Result {
    let is_known = flags & !(KERNEL_ACCESS | HOST_ACCESS | PLACE) == 0;
    let has_one = |group: cl_mem_flags| (flags & group).count_ones() <= 1;
    let has_one_place = flags & CL_MEM_USE_HOST_PTR == 0 || has_one(PLACE);
    require(
        is_known && has_one(KERNEL_ACCESS) && has_one(HOST_ACCESS) && has_one_place,
        CL_INVALID_VALUE,
    )
}

/// The flags of an object in another's memory, which may only narrow the access to it.
pub fn inherit(flags: cl_mem_flags, parent: cl_mem_flags) -> Result<cl_mem_flags> {
    check(flags)?;
    require(flags & PLACE == 0, CL_INVALID_VALUE)?;
    let narrow = |group: cl_mem_flags, widest: cl_mem_flags| match (flags & group, parent & group) {
        (0, inherited) => Ok(inherited),
        (own, of_parent) if [0, widest, own].contains(&of_parent) => Ok(own),
        (CL_MEM_HOST_NO_ACCESS, _) => Ok(CL_MEM_HOST_NO_ACCESS),
        _ => Err(CL_INVALID_VALUE),
    };
    Ok(narrow(KERNEL_ACCESS, CL_MEM_READ_WRITE)? | narrow(HOST_ACCESS, 0)? | parent & PLACE)
}

/// Checks that the host may do what the `CL_MAP_` bits in `access` say.
pub fn allow_host(flags: cl_mem_flags, access: cl_map_flags) -> Result {
    let (reads, writes) = (access & CL_MAP_READ != 0, access & !CL_MAP_READ != 0);
    let is_allowed = match flags & HOST_ACCESS {
        CL_MEM_HOST_READ_ONLY => !writes,
        CL_MEM_HOST_WRITE_ONLY => !reads,
        CL_MEM_HOST_NO_ACCESS => !reads && !writes,
        _ => true,
    };
    require(is_allowed, CL_INVALID_OPERATION)
}

pub fn check_map(access: cl_map_flags) -> Result {
    let is_plain = access & !(CL_MAP_READ | CL_MAP_WRITE) == 0;
    require(is_plain || access == CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE)
}

pub fn check_migration(flags: cl_mem_migration_flags) -> Result {
    let known = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    require(flags & !known == 0, CL_INVALID_VALUE)
}
