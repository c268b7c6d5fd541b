//! Mapping and migrating. The host can reach every object where it is, so these commands move nothing.

use std::sync::Arc;

use opencl_sys::*;

use super::transfer::admit;
use super::window::Window;
use super::{Buffer, Image, Memory, flags};
use crate::ffi::{Address, In, Out, Raw};
use crate::queue::{Events, Queue};
use crate::{Result, require};

fn map(
    queue: &Arc<Queue>,
    kind: cl_command_type,
    blocks: bool,
    access: cl_map_flags,
    window: Window,
    events: Events,
) -> Result<Raw> {
    flags::check_map(access)?;
    admit(queue, &window, access)?;
    queue.enqueue_nothing(kind, blocks, events)?;
    window.owner.iter().for_each(|memory| memory.mappings.lock().push(window.start()));
    Ok(std::ptr::with_exposed_provenance_mut(window.start()))
}

pub fn buffer(
    queue: Arc<Queue>,
    buffer: Buffer,
    blocks: bool,
    access: cl_map_flags,
    offset: usize,
    size: usize,
    count: cl_uint,
    list: In<Raw>,
    event: Out<Raw>,
) -> Result<Raw> {
    let events = Events { count, list, event };
    map(&queue, CL_COMMAND_MAP_BUFFER, blocks, access, buffer.line(offset, size)?, events)
}

pub fn image(
    queue: Arc<Queue>,
    image: Image,
    blocks: bool,
    access: cl_map_flags,
    origin: In<usize>,
    region: In<usize>,
    row_pitch: Out<usize>,
    slice_pitch: Out<usize>,
    count: cl_uint,
    list: In<Raw>,
    event: Out<Raw>,
) -> Result<Raw> {
    let lacks_pitch = row_pitch.is_null() || image.1.has_slices() && slice_pitch.is_null();
    require(!lacks_pitch, CL_INVALID_VALUE)?;
    let [row, slice] = image.1.reported_pitches();
    row_pitch.set(row);
    slice_pitch.set(slice);
    let events = Events { count, list, event };
    map(&queue, CL_COMMAND_MAP_IMAGE, blocks, access, image.window(origin, region)?, events)
}

pub fn unmap(queue: Arc<Queue>, memory: Arc<Memory>, mapped: Address, events: Events) -> Result {
    queue.context.owns(&memory.context)?;
    let mut mappings = memory.mappings.lock();
    let index = mappings.iter().position(|&address| address == mapped.number());
    let index = index.ok_or(CL_INVALID_VALUE)?;
    queue.enqueue_nothing(CL_COMMAND_UNMAP_MEM_OBJECT, false, events)?;
    mappings.swap_remove(index);
    Ok(())
}

pub fn migrate(
    queue: Arc<Queue>,
    count: cl_uint,
    objects: In<Raw>,
    flags: cl_mem_migration_flags,
    events: Events,
) -> Result {
    objects
        .objects::<Memory>(count)?
        .iter()
        .try_for_each(|memory| queue.context.owns(&memory.context))?;
    flags::check_migration(flags)?;
    queue.enqueue_nothing(CL_COMMAND_MIGRATE_MEM_OBJECTS, false, events)
}
