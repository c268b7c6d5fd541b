//! Command queues.

mod progress;
mod schedule;

use std::sync::Arc;

use opencl_sys::*;

use crate::context::Context;
use crate::device::{Device, QUEUE_PROPERTIES};
use crate::event::Event;
use crate::ffi::{Handle, In, Info, Object, Out, Raw, find, publish, references, share};
use crate::{Result, require};
pub use progress::Progress;
use schedule::{Command, Schedule};

pub struct Queue {
    handle: Handle,
    pub context: Arc<Context>,
    flags: cl_command_queue_properties,
    properties: Vec<cl_queue_properties>,
    pub schedule: Arc<Schedule>,
}

impl Object for Queue {
    const INVALID: cl_int = CL_INVALID_COMMAND_QUEUE;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.schedule.close();
    }
}

/// A command's wait list, and the place for its own event.
#[derive(Clone, Copy)]
pub struct Events {
    pub count: cl_uint,
    pub list: In<Raw>,
    pub event: Out<Raw>,
}

impl Events {
    const NONE: Self = Self { count: 0, list: In::NULL, event: Out::NULL };
}

impl Queue {
    fn new(
        context: Arc<Context>,
        flags: cl_command_queue_properties,
        properties: Vec<cl_queue_properties>,
    ) -> Result<Arc<Self>> {
        require(flags & !QUEUE_PROPERTIES == 0, CL_INVALID_VALUE)?;
        let schedule = Arc::default();
        Ok(publish(Self { handle: Handle::default(), context, flags, properties, schedule }))
    }

    /// Adds a command that does `work`, and if it `blocks` waits for it.
    pub fn enqueue(
        self: &Arc<Self>,
        kind: cl_command_type,
        blocks: bool,
        events: Events,
        work: impl FnOnce() -> Result + Send + 'static,
    ) -> Result {
        let after = self.wait_list(events)?;
        let is_in_order = self.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0;
        let waits_for_all =
            after.is_empty() && matches!(kind, CL_COMMAND_MARKER | CL_COMMAND_BARRIER);
        let is_timed = self.flags & CL_QUEUE_PROFILING_ENABLE != 0;
        let is_watched = blocks || !events.event.is_null();
        let progress = is_watched.then(|| Arc::new(Progress::new(is_timed)));
        let number = self.schedule.submit(Command {
            work: Box::new(work),
            progress: progress.clone(),
            after,
            follows_earlier: is_in_order || waits_for_all,
            precedes_later: is_in_order || kind == CL_COMMAND_BARRIER,
        })?;
        let Some(progress) = progress else { return Ok(()) };
        if blocks {
            self.schedule.wait_for(number, &progress);
            self.schedule.take_failure()?;
            require(!progress.has_failed(), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)?;
        }
        if !events.event.is_null() {
            events.event.set(share(&Event::of_command(self, kind, number, progress)));
        }
        Ok(())
    }

    /// Adds a command that has nothing to do but to take its turn.
    pub fn enqueue_nothing(
        self: &Arc<Self>,
        kind: cl_command_type,
        blocks: bool,
        events: Events,
    ) -> Result {
        self.enqueue(kind, blocks, events, || Ok(()))
    }

    /// Checks a wait list, and sees to it that the end of each event in it wakes this queue.
    fn wait_list(self: &Arc<Self>, events: Events) -> Result<Vec<Arc<Progress>>> {
        let watch = |&handle: &Raw| {
            let event = find::<Event>(handle).or(Err(CL_INVALID_EVENT_WAIT_LIST))?;
            self.context.owns(&event.context)?;
            if !event.queue().is_some_and(|queue| Arc::ptr_eq(queue, self)) {
                let schedule = Arc::clone(&self.schedule);
                event.flush();
                event.progress.listen(CL_COMPLETE, move |_| schedule.flush());
            }
            Ok(Arc::clone(&event.progress))
        };
        events.list.list(events.count, CL_INVALID_EVENT_WAIT_LIST)?.iter().map(watch).collect()
    }
}

pub fn create(
    context: Arc<Context>,
    _: Device,
    flags: cl_command_queue_properties,
) -> Result<Arc<Queue>> {
    Queue::new(context, flags, Vec::new())
}

pub fn create_with_properties(
    context: Arc<Context>,
    _: Device,
    properties: In<cl_queue_properties>,
) -> Result<Arc<Queue>> {
    let pairs = properties.properties(CL_INVALID_VALUE)?;
    let is_flags = |&[name, _]: &[u64; 2]| name == CL_QUEUE_PROPERTIES.into();
    let flags = pairs.iter().find(|pair| is_flags(pair)).map_or(0, |&[_, flags]| flags);
    let on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    require(flags & on_device != on_device, CL_INVALID_QUEUE_PROPERTIES)?;
    require(pairs.iter().all(is_flags), CL_INVALID_VALUE)?;
    Queue::new(context, flags, properties.echo(&pairs))
}

pub fn info(queue: Arc<Queue>, name: cl_command_queue_info) -> Result<Info> {
    Ok(match name {
        CL_QUEUE_CONTEXT => Info::object(&*queue.context),
        CL_QUEUE_DEVICE => Info::raw(Device::raw()),
        CL_QUEUE_REFERENCE_COUNT => references(&queue),
        CL_QUEUE_PROPERTIES => Info::ulong(queue.flags),
        CL_QUEUE_PROPERTIES_ARRAY => Info::list(&queue.properties),
        CL_QUEUE_DEVICE_DEFAULT => Info::size(0),
        // Only a queue on the device has a size.
        CL_QUEUE_SIZE => return Err(CL_INVALID_COMMAND_QUEUE),
        _ => return Err(CL_INVALID_VALUE),
    })
}

/// OpenCL 1.0's call, which can only confirm the properties that a queue has.
pub fn set_properties(
    queue: Arc<Queue>,
    flags: cl_command_queue_properties,
    enable: bool,
    old: Out<cl_command_queue_properties>,
) -> Result {
    require(flags & !QUEUE_PROPERTIES == 0, CL_INVALID_VALUE)?;
    old.set(queue.flags);
    require(queue.flags & flags == if enable { flags } else { 0 }, CL_INVALID_QUEUE_PROPERTIES)
}

pub fn release(queue: Arc<Queue>) -> Result {
    queue.schedule.flush();
    crate::ffi::release(queue)
}

pub fn flush(queue: Arc<Queue>) -> Result {
    queue.schedule.flush();
    Ok(())
}

pub fn finish(queue: Arc<Queue>) -> Result {
    queue.schedule.finish()
}

pub fn marker(queue: Arc<Queue>, events: Events) -> Result {
    queue.enqueue_nothing(CL_COMMAND_MARKER, false, events)
}

pub fn barrier(queue: Arc<Queue>, events: Events) -> Result {
    queue.enqueue_nothing(CL_COMMAND_BARRIER, false, events)
}

pub fn plain_marker(queue: Arc<Queue>, event: Out<Raw>) -> Result {
    require(!event.is_null(), CL_INVALID_VALUE)?;
    marker(queue, Events { event, ..Events::NONE })
}

pub fn plain_barrier(queue: Arc<Queue>) -> Result {
    barrier(queue, Events::NONE)
}

pub fn barrier_after(queue: Arc<Queue>, count: cl_uint, list: In<Raw>) -> Result {
    list.objects::<Event>(count)?;
    barrier(queue, Events { count, list, ..Events::NONE })
}
