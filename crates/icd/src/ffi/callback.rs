//! The host's callbacks.

use opencl_sys::CL_INVALID_VALUE;
use parking_lot::Mutex;

use super::{Address, Raw};
use crate::Result;

/// A function that takes a handle and the host's data.
pub type Callback = Option<unsafe extern "C" fn(Raw, Raw)>;

/// What to call when an object goes.
#[derive(Default)]
pub struct Destructors(Mutex<Vec<(unsafe extern "C" fn(Raw, Raw), Address)>>);

impl Destructors {
    pub fn add(&self, callback: Callback, data: Address) -> Result {
        self.0.lock().push((callback.ok_or(CL_INVALID_VALUE)?, data));
        Ok(())
    }

    /// Calls them, the last first.
    pub fn run(&mut self, handle: Raw) {
        for (callback, data) in self.0.get_mut().drain(..).rev() {
            // SAFETY: the host gave this function for these arguments.
            unsafe { callback(handle, data.pointer()) }
        }
    }
}
