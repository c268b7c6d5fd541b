//! Memory objects. The device's memory is the host's, so each is just a range of addresses.

pub mod buffer;
mod flags;
pub mod format;
pub mod image;
pub mod map;
mod storage;
pub mod svm;
pub mod transfer;
mod window;

use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

use crate::context::Context;
use crate::ffi::{
    Address, Callback, Destructors, Handle, In, Info, Object, Parameter, Raw, find, references,
};
use crate::{Result, require};
use image::Geometry;
use storage::Storage;

pub struct Memory {
    handle: Handle,
    pub context: Arc<Context>,
    pub flags: cl_mem_flags,
    pub address: usize,
    pub size: usize,
    place: Place,
    /// `None` for a buffer.
    pub geometry: Option<Geometry>,
    properties: Vec<cl_mem_properties>,
    /// The address of each mapping that is in force.
    mappings: Mutex<Vec<usize>>,
    destructors: Destructors,
}

/// Whose memory an object is.
enum Place {
    Own(Storage),
    Host(Address),
    /// Another object's, from an offset.
    Within(Arc<Memory>, usize),
}

impl Place {
    /// The place that an object's flags ask for. The host's data is yet to be copied.
    fn new(flags: cl_mem_flags, size: usize, host: Address) -> Result<Self> {
        require(host.is_null() == (flags & flags::TAKES_HOST_POINTER == 0), CL_INVALID_HOST_PTR)?;
        match flags & CL_MEM_USE_HOST_PTR {
            0 => Storage::new(size, 0).map(Self::Own),
            _ => Ok(Self::Host(host)),
        }
    }
}

impl Object for Memory {
    const INVALID: cl_int = CL_INVALID_MEM_OBJECT;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Memory {
    fn new(
        context: Arc<Context>,
        flags: cl_mem_flags,
        size: usize,
        place: Place,
        geometry: Option<Geometry>,
        properties: In<cl_mem_properties>,
    ) -> Result<Arc<Self>> {
        require(properties.get().is_none_or(|name| name == 0), CL_INVALID_PROPERTY)?;
        let address = match &place {
            Place::Own(storage) => storage.addresses().start,
            Place::Host(host) => host.number(),
            Place::Within(parent, offset) => parent.address + offset,
        };
        Ok(crate::ffi::publish(Self {
            handle: Handle::default(),
            context,
            flags: if flags == 0 { CL_MEM_READ_WRITE } else { flags },
            address,
            size,
            place,
            geometry,
            properties: properties.echo(&[]),
            mappings: Mutex::default(),
            destructors: Destructors::default(),
        }))
    }

    fn host_address(&self) -> usize {
        if self.flags & CL_MEM_USE_HOST_PTR == 0 { 0 } else { self.address }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.destructors.run(self.handle.raw());
    }
}

/// A memory object that is a buffer.
pub struct Buffer(pub Arc<Memory>);

impl Buffer {
    pub fn find(handle: Raw) -> Result<Self> {
        let memory = find::<Memory>(handle)?;
        require(memory.geometry.is_none(), CL_INVALID_MEM_OBJECT).map(|()| Self(memory))
    }
}

impl Parameter<Raw> for Buffer {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        Self::find(handle)
    }
}

/// A memory object that is an image.
pub struct Image(pub Arc<Memory>, pub Geometry);

impl Image {
    pub fn find(handle: Raw) -> Result<Self> {
        let memory = find::<Memory>(handle)?;
        memory.geometry.map(|geometry| Self(memory, geometry)).ok_or(CL_INVALID_MEM_OBJECT)
    }
}

impl Parameter<Raw> for Image {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        Self::find(handle)
    }
}

pub fn info(memory: Arc<Memory>, name: cl_mem_info) -> Result<Info> {
    Ok(match (name, &memory.place) {
        (CL_MEM_TYPE, _) => {
            Info::uint(memory.geometry.map_or(CL_MEM_OBJECT_BUFFER, |geometry| geometry.kind))
        }
        (CL_MEM_FLAGS, _) => Info::ulong(memory.flags),
        (CL_MEM_SIZE, _) => Info::size(memory.size),
        (CL_MEM_HOST_PTR, _) => Info::size(memory.host_address()),
        (CL_MEM_MAP_COUNT, _) => Info::uint(memory.mappings.lock().len() as cl_uint),
        (CL_MEM_REFERENCE_COUNT, _) => references(&memory),
        (CL_MEM_CONTEXT, _) => Info::object(&*memory.context),
        (CL_MEM_ASSOCIATED_MEMOBJECT, Place::Within(parent, _)) => Info::object(&**parent),
        (CL_MEM_OFFSET, Place::Within(_, offset)) => Info::size(*offset),
        (CL_MEM_ASSOCIATED_MEMOBJECT | CL_MEM_OFFSET, _) => Info::size(0),
        (CL_MEM_USES_SVM_POINTER, _) => {
            Info::bool(memory.context.shared_memory.contain(memory.host_address()))
        }
        (CL_MEM_PROPERTIES, _) => Info::list(&memory.properties),
        _ => return Err(CL_INVALID_VALUE),
    })
}

pub fn on_destruction(memory: Arc<Memory>, callback: Callback, data: Address) -> Result {
    memory.destructors.add(callback, data)
}
