//! Shared virtual memory. Kernels can use any of the host's memory, so this is an allocator and a few plain commands.

use std::collections::BTreeMap;
use std::ptr::with_exposed_provenance_mut;
use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

use super::storage::Storage;
use super::window::{Placement, Window};
use super::{flags, transfer};
use crate::context::Context;
use crate::device::HOST;
use crate::ffi::{Address, In, Object, Raw};
use crate::queue::{Events, Queue};
use crate::{Result, require};

/// A page, which is more than any type of OpenCL needs.
const MAX_ALIGNMENT: usize = 4096;

/// A context's allocations, by their addresses.
#[derive(Default)]
pub struct Allocations(Mutex<BTreeMap<usize, Storage>>);

impl Allocations {
    pub fn contain(&self, address: usize) -> bool {
        let allocations = self.0.lock();
        let nearest = allocations.range(..=address).next_back();
        nearest.is_some_and(|(_, storage)| storage.addresses().contains(&address))
    }

    fn free(&self, address: usize) {
        self.0.lock().remove(&address);
    }
}

pub fn allocate(
    context: Arc<Context>,
    flags: cl_svm_mem_flags,
    size: usize,
    alignment: cl_uint,
) -> Result<Raw> {
    let sharing = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
    let access = flags & !sharing;
    let has_valid_flags =
        access & !flags::KERNEL_ACCESS == 0 && flags & sharing != CL_MEM_SVM_ATOMICS;
    flags::check(access)?;
    let alignment = alignment as usize;
    let has_valid_alignment = alignment.count_ones() <= 1 && alignment <= MAX_ALIGNMENT;
    let has_valid_size = (1..=HOST.max_allocation()).contains(&size);
    require(has_valid_flags && has_valid_alignment && has_valid_size, CL_INVALID_VALUE)?;
    let storage = Storage::new(size, alignment)?;
    let address = storage.addresses().start;
    context.shared_memory.0.lock().insert(address, storage);
    Ok(with_exposed_provenance_mut(address))
}

pub fn free(context: Arc<Context>, pointer: Address) -> Result {
    context.shared_memory.free(pointer.number());
    Ok(())
}

pub fn enqueue_free(
    queue: Arc<Queue>,
    count: cl_uint,
    pointers: In<Raw>,
    callback: Option<unsafe extern "C" fn(Raw, cl_uint, *mut Raw, Raw)>,
    data: Address,
    events: Events,
) -> Result {
    let mut addresses = pointers.cast::<usize>().list(count, CL_INVALID_VALUE)?.to_vec();
    let owner = Arc::clone(&queue);
    queue.enqueue(CL_COMMAND_SVM_FREE, false, events, move || {
        match callback {
            // SAFETY: the host gave this function for these arguments.
            Some(free) => unsafe {
                free(owner.handle().raw(), count, addresses.as_mut_ptr().cast(), data.pointer())
            },
            None => {
                addresses.into_iter().for_each(|address| owner.context.shared_memory.free(address))
            }
        }
        Ok(())
    })
}

pub fn copy(
    queue: Arc<Queue>,
    blocks: bool,
    to: Address,
    from: Address,
    size: usize,
    events: Events,
) -> Result {
    if size == 0 {
        return queue.enqueue_nothing(CL_COMMAND_SVM_MEMCPY, blocks, events);
    }
    let all = Placement::line(0, size)?;
    let (from, to) = (Window::of_host(from, all)?, Window::of_host(to, all)?);
    transfer::copy(&queue, CL_COMMAND_SVM_MEMCPY, blocks, from, to, events)
}

pub fn fill(
    queue: Arc<Queue>,
    to: Address,
    bytes: Address,
    length: usize,
    size: usize,
    events: Events,
) -> Result {
    let pattern = transfer::pattern(bytes, length, to.number(), size)?;
    if size == 0 {
        return queue.enqueue_nothing(CL_COMMAND_SVM_MEMFILL, false, events);
    }
    let to = Window::of_host(to, Placement::line(0, size)?)?;
    transfer::fill(&queue, CL_COMMAND_SVM_MEMFILL, to, pattern, events)
}

pub fn map(
    queue: Arc<Queue>,
    blocks: bool,
    access: cl_map_flags,
    pointer: Address,
    size: usize,
    events: Events,
) -> Result {
    flags::check_map(access)?;
    require(!pointer.is_null() && size > 0, CL_INVALID_VALUE)?;
    queue.enqueue_nothing(CL_COMMAND_SVM_MAP, blocks, events)
}

pub fn unmap(queue: Arc<Queue>, pointer: Address, events: Events) -> Result {
    require(!pointer.is_null(), CL_INVALID_VALUE)?;
    queue.enqueue_nothing(CL_COMMAND_SVM_UNMAP, false, events)
}

pub fn migrate(
    queue: Arc<Queue>,
    count: cl_uint,
    pointers: In<*const std::ffi::c_void>,
    _sizes: In<usize>,
    flags: cl_mem_migration_flags,
    events: Events,
) -> Result {
    require(pointers.some(count)?.iter().all(|pointer| !pointer.is_null()), CL_INVALID_VALUE)?;
    flags::check_migration(flags)?;
    queue.enqueue_nothing(CL_COMMAND_SVM_MIGRATE_MEM, false, events)
}
