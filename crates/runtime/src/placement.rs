//! Keeps a thread of the pool off the core of the thread that it helps.
//!
//! Linux often wakes a thread on the waker's core, above all in a virtual machine, and takes milliseconds to move it.

/// The core that this thread runs on.
pub fn current_core() -> Option<usize> {
    // SAFETY: it takes no arguments.
    unsafe { libc::sched_getcpu() }.try_into().ok()
}

/// Moves this thread to another of its cores if it runs on that one. It may come back later.
pub fn leave_core(core: Option<usize>) {
    let Some(core) = core.filter(|_| core == current_core()) else { return };
    let size = size_of::<libc::cpu_set_t>();
    // SAFETY: zeros are an empty set. If the system's cores fit one, so does this core. An empty set is only refused.
    unsafe {
        let mut allowed = std::mem::zeroed();
        if libc::sched_getaffinity(0, size, &mut allowed) == 0 {
            let mut others = allowed;
            libc::CPU_CLR(core, &mut others);
            libc::sched_setaffinity(0, size, &others);
            libc::sched_setaffinity(0, size, &allowed);
        }
    }
}
