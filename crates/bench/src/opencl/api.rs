//! The calls into OpenCL's C API.

use std::ffi::{CString, OsStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use libloading::os::unix::{Library, RTLD_NOW};

use super::{Argument, Handle, Launch};

type Object = *mut c_void;
type Unused = *const c_void;

const DEVICE_TYPE_CPU: u64 = 2;
const MEM_COPY_HOST_PTR: u64 = 32;
const MEM_OBJECT_IMAGE2D: usize = 0x10F1;
const PROGRAM_BUILD_LOG: u32 = 0x1183;

/// Calls a function that returns a status, given its arguments with their types.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*)) => {{
        let status = call!(@raw $library, $name($($value => $type),*) -> i32);
        check(status, stringify!($name))
    }};
    (@raw $library:expr, $name:ident($($value:expr => $type:ty),*) -> $result:ty) => {{
        // SAFETY: each use gives the signature of CL/cl.h, live objects, and pointers to as much as its sizes say.
        unsafe {
            let name = concat!(stringify!($name), "\0").as_bytes();
            $library.get::<unsafe extern "C" fn($($type),*) -> $result>(name)?($($value),*)
        }
    }};
}

/// Calls a function that returns an object and stores its status through a last argument.
macro_rules! create {
    ($library:expr, $name:ident($($value:expr => $type:ty),*)) => {{
        let mut status = 0;
        let object = call!(@raw $library, $name($($value => $type,)* &mut status => *mut i32) -> Object);
        check(status, stringify!($name)).map(|()| object)
    }};
}

fn check(status: i32, function: &str) -> Result<()> {
    ensure!(status == 0, "{function} returned {status}");
    Ok(())
}

/// An object, with the bytes that it holds and, for an image, its width and height.
struct Entry(Object, usize, Option<[usize; 2]>);

type Enqueue = unsafe extern "C" fn(
    Object,
    Object,
    u32,
    Unused,
    *const usize,
    *const usize,
    u32,
    Unused,
    *mut Object,
) -> i32;

/// The CPU device of the first platform.
pub(super) struct Session {
    library: Library,
    device: Object,
    context: Object,
    queue: Object,
    // These two are looked up once, since they are timed.
    enqueue: Enqueue,
    finish: unsafe extern "C" fn(Object) -> i32,
    entries: Vec<Entry>,
}

impl Session {
    pub fn open(loader: &OsStr) -> Result<Self> {
        // PoCL's clang has the same symbols as ours, which is loaded already: it must see its own first.
        for entry in fs::read_dir(env::var_os("OCL_ICD_VENDORS").context("no folder of vendors")?)?
        {
            let vendor = fs::read_to_string(entry?.path())?;
            // SAFETY: the file is an OpenCL implementation. It stays loaded.
            unsafe { Library::open(Some(vendor.trim()), RTLD_NOW | libc::RTLD_DEEPBIND)? }
                .into_raw();
        }
        // SAFETY: the file is an OpenCL loader.
        let library = unsafe { Library::open(Some(loader), RTLD_NOW)? };
        let (mut platform, mut device) = (null_mut(), null_mut());
        call!(library, clGetPlatformIDs(1 => u32, &mut platform => *mut Object, null() => Unused))?;
        call!(library, clGetDeviceIDs(platform => Object, DEVICE_TYPE_CPU => u64, 1 => u32,
            &mut device => *mut Object, null() => Unused))?;
        let context = create!(library, clCreateContext(null() => Unused, 1 => u32,
            &device => *const Object, null() => Unused, null() => Unused))?;
        let queue =
            create!(library, clCreateCommandQueue(context => Object, device => Object, 0 => u64))?;
        // SAFETY: the fields have the signatures of CL/cl.h, and the library stays loaded beside them.
        let (enqueue, finish) =
            unsafe { (*library.get(b"clEnqueueNDRangeKernel\0")?, *library.get(b"clFinish\0")?) };
        Ok(Self { library, device, context, queue, enqueue, finish, entries: Vec::new() })
    }

    pub fn build(&mut self, source: &str, options: &str) -> Result<(Handle, Duration)> {
        let (source, options) = (CString::new(source)?, CString::new(options)?);
        let start = Instant::now();
        let program = create!(self.library, clCreateProgramWithSource(self.context => Object, 1 => u32,
            &source.as_ptr() => *const *const c_char, null() => Unused))?;
        let built = call!(self.library, clBuildProgram(program => Object, 0 => u32, null() => Unused,
            options.as_ptr() => *const c_char, null() => Unused, null() => Unused));
        let elapsed = start.elapsed();
        built.with_context(|| self.build_log(program).unwrap_or_default())?;
        Ok((self.keep(Entry(program, 0, None)), elapsed))
    }

    fn build_log(&self, program: Object) -> Result<String> {
        let (mut log, mut length) = (vec![0; 1 << 20], 0);
        call!(self.library, clGetProgramBuildInfo(program => Object, self.device => Object, PROGRAM_BUILD_LOG => u32,
            log.len() => usize, log.as_mut_ptr() => *mut u8, &mut length => *mut usize))?;
        Ok(String::from_utf8_lossy(&log[..length.saturating_sub(1)]).into_owned())
    }

    pub fn buffer(&mut self, contents: &[u8]) -> Result<Handle> {
        let buffer = create!(self.library, clCreateBuffer(self.context => Object, MEM_COPY_HOST_PTR => u64,
            contents.len() => usize, contents.as_ptr() => *const u8))?;
        Ok(self.keep(Entry(buffer, contents.len(), None)))
    }

    pub fn image(&mut self, format: [u32; 2], size: [usize; 2], pixels: &[u8]) -> Result<Handle> {
        // cl_image_desc. With the row pitch given, the runtime refuses too few pixels.
        let pitch = pixels.len().checked_div(size[1]).context("the image has no rows")?;
        let description = [MEM_OBJECT_IMAGE2D, size[0], size[1], 0, 0, pitch, 0, 0, 0];
        let image = create!(self.library, clCreateImage(self.context => Object, MEM_COPY_HOST_PTR => u64,
            &format => *const [u32; 2], &description => *const [usize; 9], pixels.as_ptr() => *const u8))?;
        Ok(self.keep(Entry(image, pixels.len(), Some(size))))
    }

    pub fn read(&self, memory: Handle) -> Result<Vec<u8>> {
        let Entry(memory, length, size) = self.entries[memory.0];
        let mut bytes = vec![0; length];
        match size {
            None => {
                call!(self.library, clEnqueueReadBuffer(self.queue => Object, memory => Object, 1 => u32,
                0 => usize, length => usize, bytes.as_mut_ptr() => *mut u8,
                0 => u32, null() => Unused, null() => Unused))?
            }
            Some([width, height]) => {
                call!(self.library, clEnqueueReadImage(self.queue => Object, memory => Object,
                1 => u32, &[0; 3] => *const [usize; 3], &[width, height, 1] => *const [usize; 3], 0 => usize,
                0 => usize, bytes.as_mut_ptr() => *mut u8, 0 => u32, null() => Unused, null() => Unused))?
            }
        }
        Ok(bytes)
    }

    pub fn kernel(
        &mut self,
        program: Handle,
        name: &str,
        arguments: &[Argument],
    ) -> Result<Handle> {
        let (program, c_name) = (self.entries[program.0].0, CString::new(name)?);
        let kernel = create!(self.library, clCreateKernel(program => Object, c_name.as_ptr() => *const c_char))
            .with_context(|| format!("kernel {name}"))?;
        for (index, argument) in arguments.iter().enumerate() {
            let (size, value) = match argument {
                Argument::Memory(memory) => {
                    (size_of::<Object>(), (&raw const self.entries[memory.0].0).cast())
                }
                Argument::Value(bytes) => (bytes.len(), bytes.as_ptr()),
                Argument::Local(size) => (*size, null()),
            };
            call!(self.library, clSetKernelArg(kernel => Object, index as u32 => u32, size => usize, value => *const u8))
                .with_context(|| format!("argument {index} of {name}"))?;
        }
        Ok(self.keep(Entry(kernel, 0, None)))
    }

    pub fn launch(&self, launch: &Launch, count: u64) -> Result<Duration> {
        let start = Instant::now();
        (0..count).try_for_each(|_| self.run(launch))?;
        Ok(start.elapsed())
    }

    fn run(&self, launch: &Launch) -> Result<()> {
        let Launch { kernel, global, local } = launch;
        ensure!(local.is_empty() || local.len() == global.len(), "the sizes differ in dimensions");
        let local = if local.is_empty() { null() } else { local.as_ptr() };
        let (kernel, dimensions) = (self.entries[kernel.0].0, global.len() as u32);
        let queue = self.queue;
        // SAFETY: the objects are live, and both lists have `dimensions` sizes.
        unsafe {
            let status = (self.enqueue)(
                queue,
                kernel,
                dimensions,
                null(),
                global.as_ptr(),
                local,
                0,
                null(),
                null_mut(),
            );
            check(status, "clEnqueueNDRangeKernel")?;
            check((self.finish)(queue), "clFinish")
        }
    }

    fn keep(&mut self, entry: Entry) -> Handle {
        self.entries.push(entry);
        Handle(self.entries.len() - 1)
    }
}
