//! Contexts.

use std::ffi::{c_char, c_void};
use std::fmt::Display;
use std::sync::Arc;

use opencl_sys::*;

use crate::device::Device;
use crate::environment::warn;
use crate::ffi::{
    Address, Callback, Destructors, Handle, In, Info, Object, Raw, publish, references,
};
use crate::memory::svm::Allocations;
use crate::platform::Platform;
use crate::{Result, require};

type Notify = Option<unsafe extern "C" fn(*const c_char, *const c_void, usize, Raw)>;

pub struct Context {
    handle: Handle,
    properties: Vec<cl_context_properties>,
    notify: (Notify, Address),
    destructors: Destructors,
    pub shared_memory: Allocations,
}

impl Object for Context {
    const INVALID: cl_int = CL_INVALID_CONTEXT;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Context {
    /// Fails unless an object's context is this one.
    pub fn owns(&self, other: &Self) -> Result {
        require(std::ptr::eq(self, other), CL_INVALID_CONTEXT)
    }

    /// Says what an error code cannot: to the host's callback, or else on stderr.
    pub fn report(&self, message: impl Display) {
        let (Some(notify), data) = self.notify else { return warn(message) };
        let message = clbc_llvm::c_string(&message.to_string());
        // SAFETY: the host gave this function for these arguments.
        unsafe { notify(message.as_ptr(), std::ptr::null(), 0, data.pointer()) }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.destructors.run(self.handle.raw());
    }
}

pub fn create(
    properties: In<cl_context_properties>,
    count: cl_uint,
    devices: In<Raw>,
    notify: Notify,
    data: Address,
) -> Result<Arc<Context>> {
    devices.some(count)?;
    Device::check_list(count, devices)?;
    create_from_type(properties, CL_DEVICE_TYPE_CPU, notify, data)
}

pub fn create_from_type(
    properties: In<cl_context_properties>,
    types: cl_device_type,
    notify: Notify,
    data: Address,
) -> Result<Arc<Context>> {
    let pairs = properties.properties(CL_INVALID_PROPERTY)?;
    for &[name, value] in &pairs {
        match name {
            CL_CONTEXT_PLATFORM => {
                require(value as usize == Platform::raw().addr(), CL_INVALID_PLATFORM)?
            }
            CL_CONTEXT_INTEROP_USER_SYNC => require(matches!(value, 0 | 1), CL_INVALID_PROPERTY)?,
            _ => return Err(CL_INVALID_PROPERTY),
        }
    }
    require(notify.is_some() || data.is_null(), CL_INVALID_VALUE)?;
    Device::of_type(types)?;
    Ok(publish(Context {
        handle: Handle::default(),
        properties: properties.echo(&pairs),
        notify: (notify, data),
        destructors: Destructors::default(),
        shared_memory: Allocations::default(),
    }))
}

pub fn info(context: Arc<Context>, name: cl_context_info) -> Result<Info> {
    Ok(match name {
        CL_CONTEXT_REFERENCE_COUNT => references(&context),
        CL_CONTEXT_NUM_DEVICES => Info::uint(1),
        CL_CONTEXT_DEVICES => Info::raw(Device::raw()),
        CL_CONTEXT_PROPERTIES => Info::list(&context.properties),
        _ => return Err(CL_INVALID_VALUE),
    })
}

pub fn on_destruction(context: Arc<Context>, callback: Callback, data: Address) -> Result {
    context.destructors.add(callback, data)
}
