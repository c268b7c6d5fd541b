//! The optional parts of OpenCL 3.0 that the device lacks: pipes, queues on the device and intermediate languages.

use std::sync::Arc;

use opencl_sys::*;

use crate::Result;
use crate::context::Context;
use crate::device::Device;
use crate::ffi::{Address, Callback, In, Info, Raw};
use crate::memory::Memory;
use crate::program::Program;
use crate::queue::Queue;

pub fn create_pipe(
    _: Arc<Context>,
    _: cl_mem_flags,
    _: cl_uint,
    _: cl_uint,
    _: In<cl_pipe_properties>,
) -> Result<Raw> {
    Err(CL_INVALID_OPERATION)
}

pub fn pipe_info(_: Arc<Memory>, _: cl_pipe_info) -> Result<Info> {
    Err(CL_INVALID_OPERATION)
}

pub fn set_device_queue(_: Arc<Context>, _: Device, _: Arc<Queue>) -> Result {
    Err(CL_INVALID_OPERATION)
}

pub fn program_from_il(_: Arc<Context>, _: Address, _: usize) -> Result<Raw> {
    Err(CL_INVALID_OPERATION)
}

pub fn specialize(_: Arc<Program>, _: cl_uint, _: usize, _: Address) -> Result {
    Err(CL_INVALID_OPERATION)
}

pub fn on_program_release(_: Arc<Program>, _: Callback, _: Address) -> Result {
    Err(CL_INVALID_OPERATION)
}
