//! The commands that run kernels.

use std::ffi::c_void;
use std::sync::Arc;

use clbc_runtime::{MAX_LOCAL_MEMORY, MAX_WORK_GROUP_SIZE, NdRange, Report};
use opencl_sys::*;

use super::argument::Held;
use super::{Kernel, report};
use crate::context::Context;
use crate::ffi::{Address, In, Raw};
use crate::memory::Buffer;
use crate::queue::{Events, Queue};
use crate::{Result, require};

pub fn range(
    queue: Arc<Queue>,
    kernel: Arc<Kernel>,
    dimensions: cl_uint,
    offset: In<usize>,
    global: In<usize>,
    local: In<usize>,
    events: Events,
) -> Result {
    require((1..=3).contains(&dimensions), CL_INVALID_WORK_DIMENSION)?;
    let count = dimensions as usize;
    let global = global.slice(count).ok_or(CL_INVALID_GLOBAL_WORK_SIZE)?;
    let range = checked_range(&kernel, offset.slice(count), global, local.slice(count))?;
    enqueue(
        &queue,
        &kernel,
        CL_COMMAND_NDRANGE_KERNEL,
        (!global.contains(&0)).then_some(range),
        events,
    )
}

pub fn task(queue: Arc<Queue>, kernel: Arc<Kernel>, events: Events) -> Result {
    let range = checked_range(&kernel, None, &[1], Some(&[1]))?;
    enqueue(&queue, &kernel, CL_COMMAND_TASK, Some(range), events)
}

fn checked_range(
    kernel: &Kernel,
    offset: Option<&[usize]>,
    global: &[usize],
    local: Option<&[usize]>,
) -> Result<NdRange> {
    let product = |size: &[usize]| size.iter().copied().fold(1, usize::saturating_mul);
    let fits = |id: usize| id <= isize::MAX as usize;
    require(
        fits(product(global)) && global.iter().all(|&extent| fits(extent)),
        CL_INVALID_GLOBAL_WORK_SIZE,
    )?;
    let mut range = NdRange::new(global);
    if let Some(offset) = offset {
        let ends_fit =
            offset.iter().zip(global).all(|(start, extent)| fits(start.saturating_add(*extent)));
        require(ends_fit, CL_INVALID_GLOBAL_OFFSET)?;
        range = range.offset(offset);
    }
    let padded = |size: &[usize]| [0, 1, 2].map(|axis| size.get(axis).copied().unwrap_or(1));
    let required = kernel.required_size();
    let Some(size) = local.map(padded).or(required) else { return Ok(range) };
    require(size.iter().all(|&extent| extent <= MAX_WORK_GROUP_SIZE), CL_INVALID_WORK_ITEM_SIZE)?;
    let divides = padded(global).into_iter().zip(size).all(|(all, one)| all.is_multiple_of(one));
    let is_allowed = required.is_none_or(|required| required == size)
        && (1..=MAX_WORK_GROUP_SIZE).contains(&product(&size))
        && (divides || !kernel.code.needs_uniform_groups());
    require(is_allowed || global.contains(&0), CL_INVALID_WORK_GROUP_SIZE)?;
    Ok(local.into_iter().fold(range, NdRange::local))
}

/// `range` is `None` if it is empty.
fn enqueue(
    queue: &Arc<Queue>,
    kernel: &Kernel,
    kind: cl_command_type,
    range: Option<NdRange>,
    events: Events,
) -> Result {
    queue.context.owns(&kernel.program.context)?;
    let hold =
        |argument: &Option<super::Set>| argument.as_ref().ok_or(CL_INVALID_KERNEL_ARGS)?.hold();
    let arguments = kernel.arguments.lock().iter().map(hold).collect::<Result<Vec<Held>>>()?;
    require(kernel.local_memory() <= MAX_LOCAL_MEMORY as u64, CL_OUT_OF_RESOURCES)?;
    let Some(range) = range else { return queue.enqueue_nothing(kind, false, events) };
    let (code, context) = (kernel.code.clone(), Arc::clone(&queue.context));
    // Compiling here keeps that time out of the event's profile, and lets this call report a failure.
    let prepared =
        code.prepare(&range, &mut arguments.iter().map(Held::for_runtime).collect::<Vec<_>>());
    prepared.map_err(|error| report(&context, &code.metadata().name, &error))?;
    queue.enqueue(kind, false, events, move || {
        let (name, arguments) = (&code.metadata().name, arguments.iter().map(Held::for_runtime));
        // SAFETY: the command holds the memory objects, and the host answers for what its kernel does.
        let outcome = unsafe { code.launch(&range, &mut arguments.collect::<Vec<_>>()) };
        print(&context, name, outcome.map_err(|error| report(&context, name, &error))?);
        Ok(())
    })
}

/// Passes the text of `printf` to C's stdout, behind what the host has written there.
fn print(context: &Context, kernel: &str, Report { printed, .. }: Report) {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    if !printed.text.is_empty() {
        // SAFETY: the C library opens the stream before `main`, and locks it in each call.
        unsafe {
            libc::fwrite(printed.text.as_ptr().cast(), 1, printed.text.len(), stdout);
            libc::fflush(stdout);
        }
    }
    if printed.dropped > 0 {
        context.report(format_args!(
            "{kernel}: {} bytes of printf's output did not fit its buffer",
            printed.dropped
        ));
    }
}

/// Calls a function of the host's on a copy of its arguments, in which buffers have become addresses.
pub fn native(
    queue: Arc<Queue>,
    function: Option<unsafe extern "C" fn(Raw)>,
    block: Address,
    size: usize,
    count: cl_uint,
    buffers: In<Raw>,
    places: In<*const c_void>,
    events: Events,
) -> Result {
    let function = function.ok_or(CL_INVALID_VALUE)?;
    require(block.is_null() == (size == 0), CL_INVALID_VALUE)?;
    let (buffers, places) =
        (buffers.list(count, CL_INVALID_VALUE)?, places.list(count, CL_INVALID_VALUE)?);
    let buffers = buffers.iter().map(|&handle| Buffer::find(handle)).collect::<Result<Vec<_>>>()?;
    let mut copy =
        clbc_runtime::Buffer::from_slice::<u8>(block.input().slice(size).unwrap_or_default());
    for (Buffer(buffer), place) in buffers.iter().zip(places) {
        queue.context.owns(&buffer.context)?;
        let rest = copy.as_mut_slice::<u8>().get_mut(place.addr().wrapping_sub(block.number())..);
        *rest.and_then(<[u8]>::first_chunk_mut).ok_or(CL_INVALID_VALUE)? =
            buffer.address.to_ne_bytes();
    }
    queue.enqueue(CL_COMMAND_NATIVE_KERNEL, false, events, move || {
        let arguments = if size == 0 { std::ptr::null_mut() } else { copy.as_mut_ptr() };
        // SAFETY: the host gave this function for these arguments.
        unsafe { function(arguments.cast()) };
        drop(buffers);
        Ok(())
    })
}
