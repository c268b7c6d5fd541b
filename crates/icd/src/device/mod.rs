//! The one device: this machine's processors.

mod host;
mod info;

use std::sync::LazyLock;

use opencl_sys::*;

use crate::ffi::{Header, In, Out, Parameter, Raw};
use crate::platform::Platform;
use crate::{Result, require};
pub use host::{HOST, now};
pub use info::info;

/// The alignment of `long16`, and so of buffers and sub-buffers.
pub const ALIGNMENT: usize = 128;
/// What the device reports. The runtime allows more, but programs that size their tiles by this should stay in cache.
pub const LOCAL_MEMORY: usize = 1 << 20;
pub const MAX_IMAGE_2D: usize = 1 << 16;
pub const MAX_IMAGE_3D: usize = 1 << 12;
pub const MAX_IMAGE_BUFFER: usize = 1 << 28;
pub const MAX_IMAGE_LAYERS: usize = 1 << 12;
pub const QUEUE_PROPERTIES: cl_command_queue_properties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

const KNOWN_TYPES: cl_device_type = CL_DEVICE_TYPE_DEFAULT
    | CL_DEVICE_TYPE_CPU
    | CL_DEVICE_TYPE_GPU
    | CL_DEVICE_TYPE_ACCELERATOR
    | CL_DEVICE_TYPE_CUSTOM;

/// Shows that a handle names the device.
pub struct Device;

impl Device {
    pub fn raw() -> Raw {
        static HEADER: LazyLock<&Header> = LazyLock::new(Header::leak);
        HEADER.raw()
    }

    pub fn find(handle: Raw) -> Result<Self> {
        require(handle == Self::raw(), CL_INVALID_DEVICE).map(|()| Self)
    }

    /// Checks a list of devices, in which none means all.
    pub fn check_list(count: cl_uint, devices: In<Raw>) -> Result {
        devices.list(count, CL_INVALID_VALUE)?.iter().try_for_each(|&one| Self::find(one).map(drop))
    }

    pub fn of_type(types: cl_device_type) -> Result<Self> {
        let is_known = types == CL_DEVICE_TYPE_ALL || types != 0 && types & !KNOWN_TYPES == 0;
        require(is_known, CL_INVALID_DEVICE_TYPE)?;
        let is_ours = types & (CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU) != 0;
        require(is_ours, CL_DEVICE_NOT_FOUND).map(|()| Self)
    }
}

impl Parameter<Raw> for Device {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        Self::find(handle)
    }
}

/// The device in a query of a kernel, which a null handle also names.
pub struct AnyDevice;

impl Parameter<Raw> for AnyDevice {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        require(handle.is_null() || handle == Device::raw(), CL_INVALID_DEVICE).map(|()| Self)
    }
}

pub fn list(
    _: Platform,
    types: cl_device_type,
    room: cl_uint,
    devices: Out<Raw>,
    count: Out<cl_uint>,
) -> Result {
    require(!devices.is_null() || !count.is_null(), CL_INVALID_VALUE)?;
    require(devices.is_null() || room > 0, CL_INVALID_VALUE)?;
    Device::of_type(types).inspect_err(|_| count.set(0))?;
    devices.list(&[Device::raw()], room, count)
}

/// The device has no count of references.
pub fn keep(_: Device) -> Result {
    Ok(())
}

/// It supports no kind of partition.
pub fn partition(
    _: Device,
    _: In<cl_device_partition_property>,
    _: cl_uint,
    _: Out<Raw>,
    _: Out<cl_uint>,
) -> Result {
    Err(CL_INVALID_VALUE)
}

pub fn host_time(device: Device, host: Out<cl_ulong>) -> Result {
    both_times(device, host, host)
}

pub fn both_times(_: Device, device: Out<cl_ulong>, host: Out<cl_ulong>) -> Result {
    require(!device.is_null() && !host.is_null(), CL_INVALID_VALUE)?;
    let time = now();
    device.set(time);
    host.set(time);
    Ok(())
}
