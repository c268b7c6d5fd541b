//! What `aclCompiler` and `aclBinary` point to. Both lie in the client's memory.

use std::ffi::{CString, c_void};
use std::ptr;
use std::sync::Mutex;

use clbuiltins_acl::bif::Container;
use clbuiltins_acl::ffi::{
    self, AllocFunc, BinaryOptions, BinaryOptions08, DevCaps, FreeFunc, Status,
};

use crate::failure::Result;

unsafe extern "C" {
    fn malloc(size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

#[derive(Clone, Copy)]
pub struct Allocator {
    alloc: unsafe extern "C" fn(usize) -> *mut c_void,
    dealloc: unsafe extern "C" fn(*mut c_void),
}

impl Allocator {
    pub const SYSTEM: Self = Self { alloc: malloc, dealloc: free };

    /// Reads a struct of options: `Short`, or its version 0.8.1, which appends two functions.
    ///
    /// # Safety
    /// `options` starts with its true size, and its functions behave as `malloc` and `free`.
    pub unsafe fn from_options<Short: Copy>(options: *const Short) -> Result<(Short, Self)> {
        // SAFETY: as for this function; nothing is read past the stated size.
        unsafe {
            let extra = options.cast::<usize>().read().checked_sub(size_of::<Short>());
            let (alloc, dealloc) = match extra {
                Some(0) => (None, None),
                Some(extra) if extra == 2 * size_of::<AllocFunc>() => {
                    let functions = options.add(1).cast::<AllocFunc>();
                    (functions.read(), functions.add(1).cast::<FreeFunc>().read())
                }
                _ => return Err(Status::INVALID_ARG.into()),
            };
            Ok((
                options.read(),
                Self { alloc: alloc.unwrap_or(malloc), dealloc: dealloc.unwrap_or(free) },
            ))
        }
    }

    pub fn allocate<T>(self, size: usize) -> Result<*mut T> {
        // SAFETY: the function behaves as `malloc`, by `from_options`' contract.
        let memory = unsafe { (self.alloc)(size) };
        if memory.is_null() { Err(Status::OUT_OF_MEM.into()) } else { Ok(memory.cast()) }
    }

    /// # Safety
    /// `memory` is from [`allocate`](Self::allocate), and is not used again.
    pub unsafe fn free<T>(self, memory: *mut T) {
        // SAFETY: as for this function.
        unsafe { (self.dealloc)(memory.cast()) }
    }
}

#[repr(C)]
pub struct Compiler {
    struct_size: usize,
    allocator: Allocator,
    pub log: Mutex<CString>,
}

impl Compiler {
    pub fn create(allocator: Allocator) -> Result<*mut ffi::Compiler> {
        let handle = allocator.allocate::<Self>(size_of::<Self>())?;
        // SAFETY: the memory is new, and has the struct's size.
        unsafe {
            handle.write(Self { struct_size: size_of::<Self>(), allocator, log: Mutex::default() })
        };
        Ok(handle.cast())
    }

    /// # Safety
    /// `handle` is null, or starts with a size and is live if that size is right.
    pub unsafe fn get<'a>(handle: *mut ffi::Compiler) -> Result<&'a Self> {
        // SAFETY: as for this function.
        match unsafe { handle.cast::<usize>().as_ref() } {
            None => Err(Status::INVALID_ARG.into()),
            // SAFETY: as for this function.
            Some(&size) if size == size_of::<Self>() => Ok(unsafe { &*handle.cast() }),
            Some(_) => Err(Status::INVALID_COMPILER.into()),
        }
    }

    /// # Safety
    /// As for [`get`](Self::get), and the handle is not used again.
    pub unsafe fn destroy(handle: *mut ffi::Compiler) -> Result<()> {
        // SAFETY: as for this function.
        unsafe {
            let allocator = Self::get(handle)?.allocator;
            handle.cast::<Self>().drop_in_place();
            allocator.free(handle);
        }
        Ok(())
    }
}

const SHORT_SIZE: usize = size_of::<ffi::Binary<BinaryOptions08>>();
pub const LONG_SIZE: usize = size_of::<ffi::Binary>();

/// What an `aclBinary`'s `bin` points to.
pub struct Binary {
    pub container: Container,
    pub allocator: Allocator,
    /// The size of the client's version of the struct.
    pub struct_size: usize,
    pub kernel_arg_align: u32,
}

impl Binary {
    pub fn new(container: Container) -> Self {
        Self {
            container,
            allocator: Allocator::SYSTEM,
            struct_size: LONG_SIZE,
            kernel_arg_align: 4,
        }
    }

    pub fn into_handle(self) -> Result<*mut ffi::Binary> {
        let base = |struct_size| BinaryOptions08 {
            struct_size,
            elfclass: 1 + u32::from(self.container.is_64_bit),
            bitness: 1,
            temp_file: c"".as_ptr(),
            kernel_arg_align: self.kernel_arg_align,
        };
        let Allocator { alloc, dealloc } = self.allocator;
        let short = base(size_of::<BinaryOptions08>());
        let long = BinaryOptions {
            base: base(size_of::<BinaryOptions>()),
            alloc: Some(alloc),
            dealloc: Some(dealloc),
        };
        match self.struct_size {
            SHORT_SIZE => self.place(short),
            LONG_SIZE => self.place(long),
            _ => Err(Status::INVALID_ARG.into()),
        }
    }

    fn place<Options>(self, bin_opts: Options) -> Result<*mut ffi::Binary> {
        let (struct_size, target) = (size_of::<ffi::Binary<Options>>(), self.container.target());
        let handle = self.allocator.allocate::<ffi::Binary<Options>>(struct_size)?;
        let caps = DevCaps { struct_size: size_of::<DevCaps>(), flags: [0; 4], encrypt_code: 0 };
        let bin = Box::into_raw(Box::new(self)).cast();
        // SAFETY: the memory is new, and has the struct's size.
        unsafe {
            handle.write(ffi::Binary {
                struct_size,
                target,
                bin,
                options: ptr::null_mut(),
                bin_opts,
                caps,
            })
        };
        Ok(handle.cast())
    }

    /// # Safety
    /// `handle` is null, or starts with a size and is live if that size is right.
    unsafe fn state(handle: *const ffi::Binary) -> Result<*mut Self> {
        if handle.is_null() {
            return Err(Status::INVALID_ARG.into());
        }
        // SAFETY: as for this function; both versions of the struct agree up to `bin`.
        let state = unsafe {
            matches!((*handle).struct_size, SHORT_SIZE | LONG_SIZE).then(|| (*handle).bin)
        };
        Ok(state.filter(|state| !state.is_null()).ok_or(Status::INVALID_BINARY)?.cast())
    }

    /// # Safety
    /// As for [`state`](Self::state), and nothing changes the binary during `'a`.
    pub unsafe fn get<'a>(handle: *const ffi::Binary) -> Result<&'a Self> {
        // SAFETY: as for this function.
        unsafe { Ok(&*Self::state(handle)?) }
    }

    /// # Safety
    /// As for [`state`](Self::state), and nothing else uses the binary during `'a`.
    pub unsafe fn container<'a>(handle: *mut ffi::Binary) -> Result<&'a mut Container> {
        // SAFETY: as for this function.
        unsafe { Ok(&mut (*Self::state(handle)?).container) }
    }

    /// # Safety
    /// As for [`state`](Self::state), and the handle is not used again.
    pub unsafe fn destroy(handle: *mut ffi::Binary) -> Result<()> {
        // SAFETY: as for this function; `place` boxed the state.
        unsafe { Box::from_raw(Self::state(handle)?).allocator.free(handle) };
        Ok(())
    }
}
