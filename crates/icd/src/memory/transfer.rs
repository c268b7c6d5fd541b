//! The commands that read, write, copy and fill memory objects.

use std::sync::Arc;

use opencl_sys::*;

use super::window::{Placement, Window};
use super::{Buffer, Image, flags};
use crate::device::ALIGNMENT;
use crate::ffi::{Address, In};
use crate::queue::{Events, Queue};
use crate::{Result, require};

/// Checks that a window is the queue's to use, and that the host may have the `access`, in `CL_MAP_` bits.
pub(super) fn admit(queue: &Queue, window: &Window, access: cl_map_flags) -> Result {
    window.owner.iter().try_for_each(|memory| {
        queue.context.owns(&memory.context)?;
        flags::allow_host(memory.flags, access)
    })
}

pub(super) fn copy(
    queue: &Arc<Queue>,
    kind: cl_command_type,
    blocks: bool,
    from: Window,
    to: Window,
    events: Events,
) -> Result {
    let (from_host, to_host) = (from.owner.is_none(), to.owner.is_none());
    admit(queue, &from, if to_host { CL_MAP_READ } else { 0 })?;
    admit(queue, &to, if from_host { CL_MAP_WRITE } else { 0 })?;
    // A host may read an object into the very memory that it lent for it.
    require(from_host != to_host || !from.overlaps(&to), CL_MEM_COPY_OVERLAP)?;
    queue.enqueue(kind, blocks, events, move || {
        to.copy_from(&from);
        Ok(())
    })
}

pub(super) fn fill(
    queue: &Arc<Queue>,
    kind: cl_command_type,
    to: Window,
    pattern: Vec<u8>,
    events: Events,
) -> Result {
    admit(queue, &to, 0)?;
    queue.enqueue(kind, false, events, move || {
        to.fill(&pattern);
        Ok(())
    })
}

/// A copy of a pattern that is to fill `size` bytes from `start`.
pub(super) fn pattern(bytes: Address, length: usize, start: usize, size: usize) -> Result<Vec<u8>> {
    let is_a_type = length.is_power_of_two() && length <= ALIGNMENT;
    require(
        is_a_type && start.is_multiple_of(length) && size.is_multiple_of(length),
        CL_INVALID_VALUE,
    )?;
    bytes.input().slice(length).map(Vec::from).ok_or(CL_INVALID_VALUE)
}

impl Buffer {
    pub(super) fn line(self, offset: usize, size: usize) -> Result<Window> {
        Window::of(self.0, Placement::line(offset, size)?)
    }

    /// Where the pixels of an image's window lie in the buffer, without padding.
    fn pixels(self, offset: usize, image: &Window) -> Result<Window> {
        Window::of(self.0, Placement::new([offset, 0, 0], image.size(), [0; 2])?)
    }
}

/// The ends of a transfer between an object and the host, in its direction.
fn ends(kind: cl_command_type, object: Window, host: Window) -> (Window, Window) {
    match kind {
        CL_COMMAND_READ_BUFFER | CL_COMMAND_READ_BUFFER_RECT | CL_COMMAND_READ_IMAGE => {
            (object, host)
        }
        _ => (host, object),
    }
}

/// Reads or writes a buffer.
pub fn buffer<const KIND: cl_command_type>(
    queue: Arc<Queue>,
    buffer: Buffer,
    blocks: bool,
    offset: usize,
    size: usize,
    host: Address,
    events: Events,
) -> Result {
    if size == 0 {
        require(offset <= buffer.0.size && !host.is_null(), CL_INVALID_VALUE)?;
        return queue.enqueue_nothing(KIND, blocks, events);
    }
    let host = Window::of_host(host, Placement::line(0, size)?)?;
    let (from, to) = ends(KIND, buffer.line(offset, size)?, host);
    copy(&queue, KIND, blocks, from, to, events)
}

/// Reads or writes a rectangle of a buffer.
pub fn rectangle<const KIND: cl_command_type>(
    queue: Arc<Queue>,
    Buffer(buffer): Buffer,
    blocks: bool,
    origin: In<usize>,
    host_origin: In<usize>,
    region: In<usize>,
    row_pitch: usize,
    slice_pitch: usize,
    host_row_pitch: usize,
    host_slice_pitch: usize,
    host: Address,
    events: Events,
) -> Result {
    let size = region.triple()?;
    let in_buffer = Placement::rectangle(origin.triple()?, size, [row_pitch, slice_pitch])?;
    let in_host =
        Placement::rectangle(host_origin.triple()?, size, [host_row_pitch, host_slice_pitch])?;
    let (from, to) = ends(KIND, Window::of(buffer, in_buffer)?, Window::of_host(host, in_host)?);
    copy(&queue, KIND, blocks, from, to, events)
}

/// Reads or writes an image.
pub fn image<const KIND: cl_command_type>(
    queue: Arc<Queue>,
    image: Image,
    blocks: bool,
    origin: In<usize>,
    region: In<usize>,
    row_pitch: usize,
    slice_pitch: usize,
    host: Address,
    events: Events,
) -> Result {
    let pixels = image.window(origin, region)?;
    let in_host = image.1.place_in_host(region.triple()?, [row_pitch, slice_pitch])?;
    let (from, to) = ends(KIND, pixels, Window::of_host(host, in_host)?);
    copy(&queue, KIND, blocks, from, to, events)
}

pub fn copy_buffer(
    queue: Arc<Queue>,
    from: Buffer,
    to: Buffer,
    from_offset: usize,
    to_offset: usize,
    size: usize,
    events: Events,
) -> Result {
    let (from, to) = (from.line(from_offset, size)?, to.line(to_offset, size)?);
    copy(&queue, CL_COMMAND_COPY_BUFFER, false, from, to, events)
}

pub fn copy_rectangle(
    queue: Arc<Queue>,
    Buffer(from): Buffer,
    Buffer(to): Buffer,
    from_origin: In<usize>,
    to_origin: In<usize>,
    region: In<usize>,
    from_row_pitch: usize,
    from_slice_pitch: usize,
    to_row_pitch: usize,
    to_slice_pitch: usize,
    events: Events,
) -> Result {
    let size = region.triple()?;
    let source =
        Placement::rectangle(from_origin.triple()?, size, [from_row_pitch, from_slice_pitch])?;
    let target = Placement::rectangle(to_origin.triple()?, size, [to_row_pitch, to_slice_pitch])?;
    let shares_a_pitch = (0..2).any(|axis| source.pitches()[axis] == target.pitches()[axis]);
    require(!Arc::ptr_eq(&from, &to) || shares_a_pitch, CL_INVALID_VALUE)?;
    let (from, to) = (Window::of(from, source)?, Window::of(to, target)?);
    copy(&queue, CL_COMMAND_COPY_BUFFER_RECT, false, from, to, events)
}

pub fn copy_image(
    queue: Arc<Queue>,
    from: Image,
    to: Image,
    from_origin: In<usize>,
    to_origin: In<usize>,
    region: In<usize>,
    events: Events,
) -> Result {
    require(from.1.format == to.1.format, CL_IMAGE_FORMAT_MISMATCH)?;
    let (from, to) = (from.window(from_origin, region)?, to.window(to_origin, region)?);
    copy(&queue, CL_COMMAND_COPY_IMAGE, false, from, to, events)
}

pub fn copy_image_to_buffer(
    queue: Arc<Queue>,
    from: Image,
    to: Buffer,
    origin: In<usize>,
    region: In<usize>,
    offset: usize,
    events: Events,
) -> Result {
    let from = from.window(origin, region)?;
    let to = to.pixels(offset, &from)?;
    copy(&queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, false, from, to, events)
}

pub fn copy_buffer_to_image(
    queue: Arc<Queue>,
    from: Buffer,
    to: Image,
    offset: usize,
    origin: In<usize>,
    region: In<usize>,
    events: Events,
) -> Result {
    let to = to.window(origin, region)?;
    copy(&queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, false, from.pixels(offset, &to)?, to, events)
}

pub fn fill_buffer(
    queue: Arc<Queue>,
    buffer: Buffer,
    bytes: Address,
    length: usize,
    offset: usize,
    size: usize,
    events: Events,
) -> Result {
    let pattern = pattern(bytes, length, offset, size)?;
    if size == 0 {
        require(offset <= buffer.0.size, CL_INVALID_VALUE)?;
        return queue.enqueue_nothing(CL_COMMAND_FILL_BUFFER, false, events);
    }
    fill(&queue, CL_COMMAND_FILL_BUFFER, buffer.line(offset, size)?, pattern, events)
}

pub fn fill_image(
    queue: Arc<Queue>,
    image: Image,
    colour: Address,
    origin: In<usize>,
    region: In<usize>,
    events: Events,
) -> Result {
    let pixels = image.window(origin, region)?;
    fill(
        &queue,
        CL_COMMAND_FILL_IMAGE,
        pixels,
        image.1.format.encode(&queue.context, colour)?,
        events,
    )
}
