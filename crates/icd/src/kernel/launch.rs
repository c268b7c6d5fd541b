//! The commands that run kernels.

use std::ffi::c_void;
use std::sync::Arc;

use clbc_runtime::{Launch, MAX_WORK_GROUP_SIZE, NdRange, Report};
use opencl_sys::*;

use super::argument::Argument;
use super::{Kernel, report};
use crate::context::Context;
use crate::ffi::{Address, In, Raw};
use crate::memory::{Buffer, Memory};
use crate::queue::{Events, Queue};
use crate::{Result, require};

/// A launch's sizes, with 1 for a missing dimension and 0 for its offset.
#[derive(Clone, PartialEq)]
pub struct Range {
    dimensions: usize,
    offset: [usize; 3],
    global: [usize; 3],
    local: Option<[usize; 3]>,
}

impl Range {
    fn checked(&self, kernel: &Kernel) -> Result<NdRange> {
        let Self { dimensions, offset, global, local } = *self;
        let product = |size: [usize; 3]| size.into_iter().fold(1, usize::saturating_mul);
        let fits = |id: usize| id <= isize::MAX as usize;
        require(
            fits(product(global)) && global.into_iter().all(fits),
            CL_INVALID_GLOBAL_WORK_SIZE,
        )?;
        let ends_fit = (0..3).all(|axis| fits(offset[axis].saturating_add(global[axis])));
        require(ends_fit, CL_INVALID_GLOBAL_OFFSET)?;
        if global.contains(&0) {
            // It has no work-groups to get wrong, and any required size divides this.
            return Ok(NdRange::new(&[0; 3]));
        }
        let range = NdRange::new(&global[..dimensions]).offset(&offset[..dimensions]);
        let required = kernel.required_size();
        let Some(size) = local.or(required) else { return Ok(range) };
        require(
            size.iter().all(|&extent| extent <= MAX_WORK_GROUP_SIZE),
            CL_INVALID_WORK_ITEM_SIZE,
        )?;
        let divides = (0..3).all(|axis| global[axis].is_multiple_of(size[axis]));
        let is_allowed = required.is_none_or(|required| required == size)
            && (1..=MAX_WORK_GROUP_SIZE).contains(&product(size))
            && (divides || !kernel.code.needs_uniform_groups());
        require(is_allowed, CL_INVALID_WORK_GROUP_SIZE)?;
        Ok(if local.is_some() { range.local(&size[..dimensions]) } else { range })
    }
}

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
    let dimensions = dimensions as usize;
    let padded = |list: In<usize>, filler: usize| {
        let list = list.slice(dimensions)?;
        Some([0, 1, 2].map(|axis| list.get(axis).copied().unwrap_or(filler)))
    };
    // Since OpenCL 2.1, no size means an empty range.
    let global = padded(global, 1).unwrap_or_default();
    let range = Range {
        dimensions,
        offset: padded(offset, 0).unwrap_or_default(),
        global,
        local: padded(local, 1),
    };
    enqueue(&queue, &kernel, CL_COMMAND_NDRANGE_KERNEL, range, events)
}

pub fn task(queue: Arc<Queue>, kernel: Arc<Kernel>, events: Events) -> Result {
    let range = Range { dimensions: 1, offset: [0; 3], global: [1; 3], local: Some([1; 3]) };
    enqueue(&queue, &kernel, CL_COMMAND_TASK, range, events)
}

impl Kernel {
    /// The launch over a range, and the objects that it needs. Compiling here keeps that time out of the event's
    /// profile, and lets the call that enqueues report a failure.
    fn bind(&self, range: Range) -> Result<(Arc<Launch>, Vec<Arc<Memory>>)> {
        let mut state = self.state.lock();
        let set = state.arguments.iter().flatten();
        let objects = set.clone().filter_map(Argument::memory).collect::<Result<_>>()?;
        if let Some((_, launch)) = state.last_launch.as_ref().filter(|(last, _)| *last == range) {
            return Ok((Arc::clone(launch), objects));
        }
        require(state.arguments.iter().all(Option::is_some), CL_INVALID_KERNEL_ARGS)?;
        let mut arguments: Vec<_> = set.map(Argument::for_runtime).collect();
        match self.code.bind(&range.checked(self)?, &mut arguments).map(Arc::new) {
            Ok(launch) => {
                state.last_launch = Some((range, Arc::clone(&launch)));
                Ok((launch, objects))
            }
            Err(error) => {
                // The host's callback may ask about this kernel.
                drop(state);
                Err(report(&self.program.context, &self.code.metadata().name, &error))
            }
        }
    }
}

fn enqueue(
    queue: &Arc<Queue>,
    kernel: &Kernel,
    kind: cl_command_type,
    range: Range,
    events: Events,
) -> Result {
    queue.context.owns(&kernel.program.context)?;
    let ((launch, objects), context) = (kernel.bind(range)?, Arc::clone(&queue.context));
    queue.enqueue(kind, false, events, move || {
        // SAFETY: the command holds the memory objects, and the host answers for what its kernel does.
        let (outcome, name) = (unsafe { launch.run() }, &launch.kernel().metadata().name);
        drop(objects);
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
