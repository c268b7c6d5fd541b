//! The calls into OpenCL's C API.

use std::ffi::{CString, OsStr, c_void};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use libloading::os::unix::{Library, RTLD_NOW};
use opencl_sys::cl_function_types::*;
use opencl_sys::*;

use super::{Argument, Handle, Launch, Transfer};

/// Any of OpenCL's handles.
type Object = *mut c_void;

/// Declares the loader's functions, each with the type that `opencl-sys` has for it.
macro_rules! functions {
    ($($name:ident: $type:ty,)*) => {
        #[allow(non_snake_case, reason = "these are OpenCL's names")]
        struct Functions {
            $($name: $type,)*
            _library: Library,
        }

        impl Functions {
            fn load(library: Library) -> Result<Self> {
                Ok(Self {
                    // SAFETY: the type is that of the name, and the library stays loaded beside it.
                    $($name: *unsafe { library.get(stringify!($name).as_bytes()) }?,)*
                    _library: library,
                })
            }
        }
    };
}

functions! {
    clBuildProgram: clBuildProgram_t,
    clCreateBuffer: clCreateBuffer_t,
    clCreateCommandQueue: clCreateCommandQueue_t,
    clCreateContext: clCreateContext_t,
    clCreateImage: clCreateImage_t,
    clCreateKernel: clCreateKernel_t,
    clCreateProgramWithSource: clCreateProgramWithSource_t,
    clEnqueueCopyBuffer: clEnqueueCopyBuffer_t,
    clEnqueueFillBuffer: clEnqueueFillBuffer_t,
    clEnqueueNDRangeKernel: clEnqueueNDRangeKernel_t,
    clEnqueueReadBuffer: clEnqueueReadBuffer_t,
    clEnqueueReadImage: clEnqueueReadImage_t,
    clEnqueueWriteBuffer: clEnqueueWriteBuffer_t,
    clFinish: clFinish_t,
    clGetDeviceIDs: clGetDeviceIDs_t,
    clGetPlatformIDs: clGetPlatformIDs_t,
    clGetProgramBuildInfo: clGetProgramBuildInfo_t,
    clSetKernelArg: clSetKernelArg_t,
}

/// Calls a function that returns a status.
macro_rules! call {
    ($cl:expr, $name:ident($($value:expr),*)) => {
        check(call!(@raw $cl, $name($($value),*)), stringify!($name))
    };
    (@raw $cl:expr, $name:ident($($value:expr),*)) => {{
        let function = $cl.$name.context(concat!("the loader has no ", stringify!($name)))?;
        // SAFETY: each use gives live objects, and pointers to as much as its sizes say.
        unsafe { function($($value),*) }
    }};
}

/// Calls a function that returns an object and stores its status through a last argument.
macro_rules! create {
    ($cl:expr, $name:ident($($value:expr),*)) => {{
        let mut status = CL_SUCCESS;
        let object = call!(@raw $cl, $name($($value,)* &mut status));
        check(status, stringify!($name)).map(|()| object)
    }};
}

fn check(status: cl_int, function: &str) -> Result<()> {
    ensure!(status == CL_SUCCESS, "{function} returned {status}");
    Ok(())
}

/// An object, with the bytes that it holds and, for an image, its width and height.
#[derive(Clone, Copy)]
struct Entry(Object, usize, Option<[usize; 2]>);

/// The CPU device of the first platform.
pub(super) struct Session {
    cl: Functions,
    device: cl_device_id,
    context: cl_context,
    queue: cl_command_queue,
    entries: Vec<Entry>,
    /// The host's side of timed transfers.
    host: Vec<u8>,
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
        let cl = Functions::load(unsafe { Library::open(Some(loader), RTLD_NOW)? })?;
        let (mut platform, mut device) = (null_mut(), null_mut());
        call!(cl, clGetPlatformIDs(1, &mut platform, null_mut()))?;
        call!(cl, clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &mut device, null_mut()))?;
        let context = create!(cl, clCreateContext(null(), 1, &device, None, null_mut()))?;
        let queue = create!(cl, clCreateCommandQueue(context, device, 0))?;
        Ok(Self { cl, device, context, queue, entries: Vec::new(), host: Vec::new() })
    }

    pub fn build(&mut self, source: &str, options: &str) -> Result<(Handle, Duration)> {
        let (source, options) = (CString::new(source)?, CString::new(options)?);
        let start = Instant::now();
        let program = create!(
            self.cl,
            clCreateProgramWithSource(self.context, 1, &mut source.as_ptr(), null())
        )?;
        let built =
            call!(self.cl, clBuildProgram(program, 0, null(), options.as_ptr(), None, null_mut()));
        let elapsed = start.elapsed();
        built.with_context(|| self.build_log(program).unwrap_or_default())?;
        Ok((self.keep(Entry(program, 0, None)), elapsed))
    }

    fn build_log(&self, program: cl_program) -> Result<String> {
        let (mut log, mut length) = (vec![0_u8; 1 << 20], 0);
        let (size, text) = (log.len(), log.as_mut_ptr().cast());
        call!(
            self.cl,
            clGetProgramBuildInfo(
                program,
                self.device,
                CL_PROGRAM_BUILD_LOG,
                size,
                text,
                &mut length
            )
        )?;
        Ok(String::from_utf8_lossy(&log[..length.saturating_sub(1)]).into_owned())
    }

    pub fn buffer(&mut self, contents: &[u8]) -> Result<Handle> {
        let (size, bytes) = (contents.len(), contents.as_ptr().cast_mut().cast());
        let buffer =
            create!(self.cl, clCreateBuffer(self.context, CL_MEM_COPY_HOST_PTR, size, bytes))?;
        Ok(self.keep(Entry(buffer, size, None)))
    }

    pub fn image(&mut self, format: [u32; 2], size: [usize; 2], pixels: &[u8]) -> Result<Handle> {
        let format =
            cl_image_format { image_channel_order: format[0], image_channel_data_type: format[1] };
        let description = cl_image_desc {
            image_type: CL_MEM_OBJECT_IMAGE2D,
            image_width: size[0],
            image_height: size[1],
            image_depth: 0,
            image_array_size: 0,
            // With the row pitch given, the runtime refuses too few pixels.
            image_row_pitch: pixels.len().checked_div(size[1]).context("the image has no rows")?,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: null_mut(),
        };
        let bytes = pixels.as_ptr().cast_mut().cast();
        let image = create!(
            self.cl,
            clCreateImage(self.context, CL_MEM_COPY_HOST_PTR, &format, &description, bytes)
        )?;
        Ok(self.keep(Entry(image, pixels.len(), Some(size))))
    }

    pub fn read(&self, memory: Handle) -> Result<Vec<u8>> {
        let Entry(memory, length, size) = self.entries[memory.0];
        let mut bytes = vec![0_u8; length];
        let (queue, to) = (self.queue, bytes.as_mut_ptr().cast());
        match size {
            None => call!(
                self.cl,
                clEnqueueReadBuffer(
                    queue,
                    memory,
                    CL_BLOCKING,
                    0,
                    length,
                    to,
                    0,
                    null(),
                    null_mut()
                )
            )?,
            Some([width, height]) => {
                let (origin, region) = ([0; 3], [width, height, 1]);
                let (origin, region) = (origin.as_ptr(), region.as_ptr());
                call!(
                    self.cl,
                    clEnqueueReadImage(
                        queue,
                        memory,
                        CL_BLOCKING,
                        origin,
                        region,
                        0,
                        0,
                        to,
                        0,
                        null(),
                        null_mut()
                    )
                )?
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
        let kernel = create!(self.cl, clCreateKernel(program, c_name.as_ptr()))
            .with_context(|| format!("kernel {name}"))?;
        for (index, argument) in arguments.iter().enumerate() {
            let (size, value) = match argument {
                Argument::Memory(memory) => {
                    (size_of::<Object>(), (&raw const self.entries[memory.0].0).cast())
                }
                Argument::Value(bytes) => (bytes.len(), bytes.as_ptr()),
                Argument::Local(size) => (*size, null()),
            };
            call!(self.cl, clSetKernelArg(kernel, index as cl_uint, size, value.cast()))
                .with_context(|| format!("argument {index} of {name}"))?;
        }
        Ok(self.keep(Entry(kernel, 0, None)))
    }

    pub fn launch(&self, launch: &Launch, count: u64) -> Result<Duration> {
        let start = Instant::now();
        (0..count).try_for_each(|_| self.run(launch))?;
        Ok(start.elapsed())
    }

    pub fn transfer(
        &mut self,
        transfer: Transfer,
        buffers: [Handle; 2],
        count: u64,
    ) -> Result<Duration> {
        let [Entry(buffer, size, _), Entry(other, ..)] =
            buffers.map(|handle| self.entries[handle.0]);
        self.host.resize(size, 1);
        let (cl, queue, host) = (&self.cl, self.queue, self.host.as_mut_ptr().cast());
        let pattern = [1_u8, 2, 3, 4];
        let (pattern, none, event) = (pattern.as_ptr().cast(), null(), null_mut());
        let start = Instant::now();
        for _ in 0..count {
            match transfer {
                Transfer::Write => call!(
                    cl,
                    clEnqueueWriteBuffer(queue, buffer, CL_BLOCKING, 0, size, host, 0, none, event)
                ),
                Transfer::Read => call!(
                    cl,
                    clEnqueueReadBuffer(queue, buffer, CL_BLOCKING, 0, size, host, 0, none, event)
                ),
                Transfer::Copy => {
                    call!(cl, clEnqueueCopyBuffer(queue, buffer, other, 0, 0, size, 0, none, event))
                }
                Transfer::Fill => call!(
                    cl,
                    clEnqueueFillBuffer(queue, buffer, pattern, 4, 0, size, 0, none, event)
                ),
            }?;
            call!(cl, clFinish(queue))?;
        }
        Ok(start.elapsed())
    }

    fn run(&self, launch: &Launch) -> Result<()> {
        let Launch { kernel, global, local } = launch;
        ensure!(local.is_empty() || local.len() == global.len(), "the sizes differ in dimensions");
        let local = if local.is_empty() { null() } else { local.as_ptr() };
        let (kernel, dimensions) = (self.entries[kernel.0].0, global.len() as u32);
        let (queue, global) = (self.queue, global.as_ptr());
        call!(
            self.cl,
            clEnqueueNDRangeKernel(
                queue,
                kernel,
                dimensions,
                null(),
                global,
                local,
                0,
                null(),
                null_mut()
            )
        )?;
        call!(self.cl, clFinish(queue))
    }

    fn keep(&mut self, entry: Entry) -> Handle {
        self.entries.push(entry);
        Handle(self.entries.len() - 1)
    }
}
