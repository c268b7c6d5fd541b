//! Events.

use std::sync::{Arc, mpsc};

use opencl_sys::*;

use crate::context::Context;
use crate::ffi::{Address, Handle, In, Info, Object, Raw, publish, references};
use crate::queue::{Progress, Queue};
use crate::{Result, require};

pub struct Event {
    handle: Handle,
    pub context: Arc<Context>,
    kind: cl_command_type,
    /// The queue and the command's number in it, unless this is a user event.
    command: Option<(Arc<Queue>, u64)>,
    pub progress: Arc<Progress>,
}

impl Object for Event {
    const INVALID: cl_int = CL_INVALID_EVENT;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Event {
    pub fn of_command(
        queue: &Arc<Queue>,
        kind: cl_command_type,
        number: u64,
        progress: Arc<Progress>,
    ) -> Arc<Self> {
        let (context, command) = (Arc::clone(&queue.context), Some((Arc::clone(queue), number)));
        publish(Self { handle: Handle::default(), context, kind, command, progress })
    }

    pub fn queue(&self) -> Option<&Arc<Queue>> {
        self.command.as_ref().map(|(queue, _)| queue)
    }

    /// Starts its queue now, since someone is interested in its end.
    pub fn flush(&self) {
        if let Some(queue) = self.queue().filter(|_| self.progress.status() == CL_SUBMITTED) {
            queue.schedule.flush();
        }
    }

    fn wait(&self) {
        match &self.command {
            _ if self.progress.has_ended() => {}
            Some((queue, number)) => queue.schedule.wait_for(*number, &self.progress),
            None => {
                let (sender, receiver) = mpsc::channel();
                self.progress.listen(CL_COMPLETE, move |_| _ = sender.send(()));
                let _ = receiver.recv();
            }
        }
    }
}

pub fn create(context: Arc<Context>) -> Result<Arc<Event>> {
    let (handle, progress) = (Handle::default(), Arc::new(Progress::new(false)));
    Ok(publish(Event { handle, context, kind: CL_COMMAND_USER, command: None, progress }))
}

pub fn set_status(event: Arc<Event>, status: cl_int) -> Result {
    require(event.command.is_none(), CL_INVALID_EVENT)?;
    require(status <= CL_COMPLETE, CL_INVALID_VALUE)?;
    require(event.progress.advance(status), CL_INVALID_OPERATION)
}

pub fn wait(count: cl_uint, list: In<Raw>) -> Result {
    let events = list.objects::<Event>(count)?;
    events.iter().try_for_each(|event| events[0].context.owns(&event.context))?;
    events.iter().for_each(|event| event.wait());
    let has_failed = events.iter().any(|event| event.progress.has_failed());
    require(!has_failed, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
}

pub fn set_callback(
    event: Arc<Event>,
    awaited: cl_int,
    callback: Option<unsafe extern "C" fn(Raw, cl_int, Raw)>,
    data: Address,
) -> Result {
    let callback = callback.ok_or(CL_INVALID_VALUE)?;
    require(matches!(awaited, CL_SUBMITTED | CL_RUNNING | CL_COMPLETE), CL_INVALID_VALUE)?;
    // SAFETY: the host gave this function for these arguments.
    let call = move |event: Arc<Event>, status| unsafe {
        callback(event.handle.raw(), status, data.pointer())
    };
    Arc::clone(&event.progress).listen(awaited, move |status| call(event, status));
    Ok(())
}

pub fn info(event: Arc<Event>, name: cl_event_info) -> Result<Info> {
    Ok(match name {
        CL_EVENT_COMMAND_QUEUE => {
            event.queue().map_or(Info::size(0), |queue| Info::object(&**queue))
        }
        CL_EVENT_CONTEXT => Info::object(&*event.context),
        CL_EVENT_COMMAND_TYPE => Info::uint(event.kind),
        CL_EVENT_COMMAND_EXECUTION_STATUS => Info::of(event.progress.status()),
        CL_EVENT_REFERENCE_COUNT => references(&event),
        _ => return Err(CL_INVALID_VALUE),
    })
}

pub fn time(event: Arc<Event>, name: cl_profiling_info) -> Result<Info> {
    let status = match name {
        CL_PROFILING_COMMAND_QUEUED | CL_PROFILING_COMMAND_SUBMIT => CL_SUBMITTED,
        CL_PROFILING_COMMAND_START => CL_RUNNING,
        CL_PROFILING_COMMAND_END | CL_PROFILING_COMMAND_COMPLETE => CL_COMPLETE,
        _ => return Err(CL_INVALID_VALUE),
    };
    event.progress.time(status).map(Info::ulong).ok_or(CL_PROFILING_INFO_NOT_AVAILABLE)
}
