//! How far a command has come.

use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};

use opencl_sys::*;
use parking_lot::Mutex;

use crate::device::now;

/// Takes the status that it waited for, or an error.
type Listener = Box<dyn FnOnce(cl_int) + Send>;

/// A status that only falls: from `CL_SUBMITTED` through `CL_RUNNING` to `CL_COMPLETE` or an error.
pub struct Progress {
    status: AtomicI32,
    /// When it reached `CL_COMPLETE`, `CL_RUNNING` and `CL_SUBMITTED`, which are 0, 1 and 2.
    times: Option<[AtomicU64; 3]>,
    listeners: Mutex<Vec<(cl_int, Listener)>>,
}

impl Progress {
    pub fn new(is_timed: bool) -> Self {
        let times = is_timed.then(|| [now(); 3].map(AtomicU64::new));
        Self { status: CL_SUBMITTED.into(), times, listeners: Mutex::default() }
    }

    pub fn status(&self) -> cl_int {
        self.status.load(Ordering::Acquire)
    }

    pub fn has_ended(&self) -> bool {
        self.status() <= CL_COMPLETE
    }

    pub fn has_failed(&self) -> bool {
        self.status() < CL_COMPLETE
    }

    /// When it reached a status, once it is complete.
    pub fn time(&self, status: cl_int) -> Option<u64> {
        let times = self.times.as_ref().filter(|_| self.status() == CL_COMPLETE)?;
        Some(times[status as usize].load(Ordering::Relaxed))
    }

    /// Sets the status and calls those who waited for it, unless it has ended already. Returns whether it did.
    pub fn advance(&self, status: cl_int) -> bool {
        let mut listeners = self.listeners.lock();
        if self.has_ended() {
            return false;
        }
        if let Some(times) = &self.times {
            times[status.max(CL_COMPLETE) as usize].store(now(), Ordering::Relaxed);
        }
        self.status.store(status, Ordering::Release);
        let due: Vec<_> = listeners.extract_if(.., |(awaited, _)| status <= *awaited).collect();
        drop(listeners);
        due.into_iter().for_each(|(awaited, listener)| tell(listener, awaited, status));
        true
    }

    /// Calls `listener` once the status is `awaited` or beyond, which may be at once.
    pub fn listen(&self, awaited: cl_int, listener: impl FnOnce(cl_int) + Send + 'static) {
        let mut listeners = self.listeners.lock();
        let status = self.status();
        if status > awaited {
            return listeners.push((awaited, Box::new(listener)));
        }
        drop(listeners);
        tell(listener, awaited, status);
    }
}

fn tell(listener: impl FnOnce(cl_int), awaited: cl_int, status: cl_int) {
    listener(if status < CL_COMPLETE { status } else { awaited });
}
