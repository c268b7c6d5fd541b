//! The checked forms of C's arguments.

use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;

use bytemuck::Pod;
use opencl_sys::*;

use super::{Object, find};
use crate::{Result, require};

/// Any of OpenCL's handles.
pub type Raw = *mut c_void;

/// A type that a function of the table may take in place of C's type `C`.
pub trait Parameter<C>: Sized {
    /// # Safety
    /// `value` must be what OpenCL asks of the caller, but for handles, which may be anything.
    unsafe fn receive(value: C) -> Result<Self>;
}

impl<T> Parameter<T> for T {
    unsafe fn receive(value: T) -> Result<T> {
        Ok(value)
    }
}

impl Parameter<cl_bool> for bool {
    unsafe fn receive(value: cl_bool) -> Result<bool> {
        Ok(value != CL_FALSE)
    }
}

impl<T: Object> Parameter<Raw> for Arc<T> {
    unsafe fn receive(handle: Raw) -> Result<Self> {
        find(handle)
    }
}

/// Null, or as many values to read as another argument says.
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T> Parameter<*const T> for In<T> {
    unsafe fn receive(pointer: *const T) -> Result<Self> {
        Ok(Self(pointer))
    }
}

impl<T> Parameter<*mut T> for In<T> {
    unsafe fn receive(pointer: *mut T) -> Result<Self> {
        Ok(Self(pointer))
    }
}

impl<T: Copy> In<T> {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    pub fn get(self) -> Option<T> {
        // SAFETY: see the type.
        (!self.is_null()).then(|| unsafe { self.0.read_unaligned() })
    }

    /// The first `count` values, until the entry point returns.
    pub fn slice(&self, count: usize) -> Option<&[T]> {
        // SAFETY: see the type.
        (!self.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// A list that is null exactly if it is empty.
    pub fn list(&self, count: cl_uint, error: cl_int) -> Result<&[T]> {
        require(self.is_null() == (count == 0), error)?;
        Ok(self.slice(count as usize).unwrap_or_default())
    }

    /// A list that must not be empty.
    pub fn some(&self, count: cl_uint) -> Result<&[T]> {
        self.slice(count as usize).filter(|list| !list.is_empty()).ok_or(CL_INVALID_VALUE)
    }
}

impl<T: Pod + PartialEq> In<T> {
    /// The names and values of a list of properties, each name once.
    pub fn properties(self, duplicate: cl_int) -> Result<Vec<[T; 2]>> {
        let mut pairs: Vec<[T; 2]> = Vec::new();
        let mut next = self;
        while let Some(name) = next.get().filter(|&name| name != T::zeroed()) {
            require(pairs.iter().all(|[known, _]| *known != name), duplicate)?;
            pairs.extend(next.cast::<[T; 2]>().get());
            next = Self(next.0.wrapping_add(2));
        }
        Ok(pairs)
    }

    /// That list as a query returns it: with its final zero, or empty if it was null.
    pub fn echo(self, pairs: &[[T; 2]]) -> Vec<T> {
        let end = (!self.is_null()).then(T::zeroed);
        pairs.iter().flatten().copied().chain(end).collect()
    }
}

impl<T> In<*const T> {
    /// The pointers in a list that must not be empty.
    pub fn pointers(self, count: cl_uint) -> Result<Vec<In<T>>> {
        Ok(self.some(count)?.iter().map(|&pointer| In(pointer)).collect())
    }
}

impl In<c_char> {
    /// The bytes before the NUL.
    pub fn text(&self) -> Option<&[u8]> {
        // SAFETY: see the type.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }
}

impl In<usize> {
    /// An origin or a region.
    pub fn triple(self) -> Result<[usize; 3]> {
        self.cast().get().ok_or(CL_INVALID_VALUE)
    }
}

/// Null, or room for as many values as another argument says.
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T> Parameter<*mut T> for Out<T> {
    unsafe fn receive(pointer: *mut T) -> Result<Self> {
        Ok(Self(pointer))
    }
}

impl<T: Copy> Out<T> {
    pub const NULL: Self = Self(std::ptr::null_mut());

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn set(self, value: T) {
        self.set_all(&[value]);
    }

    pub fn set_all(self, values: &[T]) {
        if !self.is_null() {
            // SAFETY: see the type. Bytes need no alignment.
            unsafe { self.0.cast::<u8>().copy_from(values.as_ptr().cast(), size_of_val(values)) }
        }
    }

    /// Answers a call that lists things with as many as there is `room` for, and their number.
    pub fn list(self, values: &[T], room: cl_uint, count: Out<cl_uint>) -> Result {
        require(self.is_null() || room > 0, CL_INVALID_VALUE)?;
        self.set_all(&values[..values.len().min(room as usize)]);
        count.set(values.len() as cl_uint);
        Ok(())
    }
}

/// Null, or memory of the host's that stays valid for as long as OpenCL says, on any thread.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Address(usize);

impl Parameter<*mut c_void> for Address {
    unsafe fn receive(pointer: *mut c_void) -> Result<Self> {
        Ok(Self(pointer.expose_provenance()))
    }
}

impl Parameter<*const c_void> for Address {
    unsafe fn receive(pointer: *const c_void) -> Result<Self> {
        Ok(Self(pointer.expose_provenance()))
    }
}

impl Address {
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn pointer(self) -> *mut c_void {
        std::ptr::with_exposed_provenance_mut(self.0)
    }

    pub fn input<T>(self) -> In<T> {
        In(self.pointer().cast())
    }

    pub fn output<T>(self) -> Out<T> {
        Out(self.pointer().cast())
    }
}

impl In<Raw> {
    /// The objects of a list that must not be empty.
    pub fn objects<T: Object>(self, count: cl_uint) -> Result<Vec<Arc<T>>> {
        self.some(count)?.iter().map(|&handle| find(handle)).collect()
    }
}
