//! Runs a queue's commands, one at a time.
//!
//! Each queue has a thread for that, but a host thread that waits runs them itself. Waking the queue's thread takes
//! longer than a small kernel, so while commands keep coming it naps and looks for itself, and only a flush wakes it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use opencl_sys::*;
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::Progress;
use crate::Result;
use crate::ffi::entry::shielded;

/// The longest that a command which nobody flushes or waits for lies idle.
const NAP: Duration = Duration::from_micros(500);
/// After this many naps with no new command, the thread sleeps until one comes.
const NAPS: u32 = 20;

pub type Work = Box<dyn FnOnce() -> Result + Send>;

pub struct Command {
    pub work: Work,
    /// `None` if nobody can ask.
    pub progress: Option<Arc<Progress>>,
    /// Its wait list.
    pub after: Vec<Arc<Progress>>,
    pub follows_earlier: bool,
    pub precedes_later: bool,
}

#[derive(Default)]
pub struct Schedule {
    state: Mutex<State>,
    /// For the queue's thread.
    has_work: Condvar,
    /// For the host's threads.
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Commands are numbered from 1, in the order of their arrival.
    pending: VecDeque<(u64, Command)>,
    running: Option<u64>,
    last: u64,
    thread: Thread,
    is_closed: bool,
    /// The error of a command's own work that the host has yet to hear of.
    failure: Option<cl_int>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Thread {
    #[default]
    Unstarted,
    Watching,
    Asleep,
}

impl State {
    fn take_failure(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The first command up to number `last` that may run now.
    fn take_ready(&mut self, last: u64) -> Option<(u64, Command)> {
        if self.running.is_some() {
            return None;
        }
        let candidates = self.pending.iter().take_while(|(number, _)| *number <= last);
        for (index, (_, command)) in candidates.enumerate() {
            let is_due = index == 0 || !command.follows_earlier;
            if is_due && command.after.iter().all(|progress| progress.has_ended()) {
                return self.pending.remove(index);
            } else if command.precedes_later {
                break;
            }
        }
        None
    }
}

impl Schedule {
    /// Adds a command, and returns its number.
    pub fn submit(self: &Arc<Self>, command: Command) -> Result<u64> {
        let mut state = self.state.lock();
        match state.thread {
            Thread::Unstarted => {
                let (schedule, thread) = (Arc::clone(self), std::thread::Builder::new());
                let started = thread.name("clbc-queue".into()).spawn(move || schedule.serve());
                started.or(Err(CL_OUT_OF_RESOURCES))?;
            }
            Thread::Asleep => _ = self.has_work.notify_one(),
            Thread::Watching => {}
        }
        state.thread = Thread::Watching;
        state.last += 1;
        let number = state.last;
        state.pending.push_back((number, command));
        Ok(number)
    }

    /// Has whoever can look at the pending commands now.
    pub fn flush(&self) {
        if !self.state.lock().pending.is_empty() {
            self.has_work.notify_one();
            self.has_changed.notify_all();
        }
    }

    /// Lets the thread end after the last command.
    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.has_work.notify_one();
    }

    /// Waits for a command and its callbacks.
    pub fn wait_for(&self, number: u64, progress: &Progress) {
        self.help(&mut self.state.lock(), number, |state| {
            progress.has_ended() && state.running != Some(number)
        });
    }

    /// Waits for all commands so far, and then does as [`Self::take_failure`].
    pub fn finish(&self) -> Result {
        let mut state = self.state.lock();
        let last = state.last;
        self.help(&mut state, last, |state| {
            let first = state.pending.front().map(|(number, _)| *number);
            first.into_iter().chain(state.running).all(|number| number > last)
        });
        state.take_failure()
    }

    /// Fails once after a command has failed by itself.
    pub fn take_failure(&self) -> Result {
        self.state.lock().take_failure()
    }

    fn help(&self, state: &mut MutexGuard<State>, last: u64, is_done: impl Fn(&State) -> bool) {
        while !is_done(state) {
            if !self.run_next(state, last) {
                self.has_changed.wait(state);
            }
        }
    }

    fn serve(&self) {
        let mut state = self.state.lock();
        let (mut seen, mut naps) = (0, 0);
        while !(state.is_closed && state.pending.is_empty()) {
            if self.run_next(&mut state, u64::MAX) {
                continue;
            }
            naps = if state.last == seen { naps + 1 } else { 0 };
            seen = state.last;
            if naps < NAPS {
                self.has_work.wait_for(&mut state, NAP);
            } else {
                state.thread = Thread::Asleep;
                self.has_work.wait(&mut state);
            }
        }
    }

    /// Runs a command up to number `last`, if one is ready.
    fn run_next(&self, state: &mut MutexGuard<State>, last: u64) -> bool {
        let Some((number, Command { work, progress, after, .. })) = state.take_ready(last) else {
            return false;
        };
        state.running = Some(number);
        MutexGuard::unlocked(state, || {
            let advance = |status| progress.iter().for_each(|known| _ = known.advance(status));
            // The work and the objects that it holds are gone before the host hears of its end.
            let outcome = if after.iter().any(|progress| progress.has_failed()) {
                drop(work);
                Err(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
            } else {
                advance(CL_RUNNING);
                shielded(work).inspect_err(|&error| self.state.lock().failure = Some(error))
            };
            advance(outcome.err().unwrap_or(CL_COMPLETE));
        });
        state.running = None;
        self.has_changed.notify_all();
        if state.thread == Thread::Asleep && (!state.pending.is_empty() || state.is_closed) {
            state.thread = Thread::Watching;
            self.has_work.notify_one();
        }
        true
    }
}
