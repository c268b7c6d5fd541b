//! The table through which a loader calls the platform.

use std::sync::LazyLock;

use opencl_sys::cl_icd::cl_icd_dispatch;
use opencl_sys::*;

use crate::context::{self, Context};
use crate::event::{self, Event};
use crate::ffi::entry::{Command, Creation, Query, Silent, Status, refused};
use crate::ffi::{release, retain};
use crate::kernel::{self, Kernel, argument, info, launch};
use crate::memory::{self, Memory, buffer, format, image, map, svm, transfer};
use crate::platform::{self, Platform};
use crate::program::{self, Program, build};
use crate::queue::{self, Queue};
use crate::sampler::{self, Sampler};
use crate::{absent, device};

pub static TABLE: LazyLock<cl_icd_dispatch> = LazyLock::new(|| cl_icd_dispatch {
    clGetPlatformIDs: platform::list.status(),
    clGetPlatformInfo: platform::info.query(),
    clGetExtensionFunctionAddress: platform::extension.silent(),
    clGetExtensionFunctionAddressForPlatform: platform::extension_of.silent(),
    clUnloadCompiler: (|| Ok(())).status(),
    clUnloadPlatformCompiler: (|_: Platform| Ok(())).status(),

    clGetDeviceIDs: device::list.status(),
    clGetDeviceInfo: device::info.query(),
    clRetainDevice: device::keep.status(),
    clReleaseDevice: device::keep.status(),
    clCreateSubDevices: device::partition.status(),
    clGetDeviceAndHostTimer: device::both_times.status(),
    clGetHostTimer: device::host_time.status(),

    clCreateContext: context::create.creation(),
    clCreateContextFromType: context::create_from_type.creation(),
    clRetainContext: retain::<Context>.status(),
    clReleaseContext: release::<Context>.status(),
    clGetContextInfo: context::info.query(),
    clSetContextDestructorCallback: context::on_destruction.status(),

    clCreateCommandQueue: queue::create.creation(),
    clCreateCommandQueueWithProperties: queue::create_with_properties.creation(),
    clRetainCommandQueue: retain::<Queue>.status(),
    clReleaseCommandQueue: queue::release.status(),
    clGetCommandQueueInfo: queue::info.query(),
    clSetCommandQueueProperty: queue::set_properties.status(),
    clFlush: queue::flush.status(),
    clFinish: queue::finish.status(),
    clEnqueueMarkerWithWaitList: queue::marker.command(),
    clEnqueueBarrierWithWaitList: queue::barrier.command(),
    clEnqueueMarker: queue::plain_marker.status(),
    clEnqueueBarrier: queue::plain_barrier.status(),
    clEnqueueWaitForEvents: queue::barrier_after.status(),

    clCreateUserEvent: event::create.creation(),
    clRetainEvent: retain::<Event>.status(),
    clReleaseEvent: release::<Event>.status(),
    clSetUserEventStatus: event::set_status.status(),
    clSetEventCallback: event::set_callback.status(),
    clWaitForEvents: event::wait.status(),
    clGetEventInfo: event::info.query(),
    clGetEventProfilingInfo: event::time.query(),

    clCreateBuffer: buffer::create.creation(),
    clCreateBufferWithProperties: buffer::create_with_properties.creation(),
    clCreateSubBuffer: buffer::create_part.creation(),
    clCreateImage: image::create.creation(),
    clCreateImageWithProperties: image::create_with_properties.creation(),
    clCreateImage2D: image::create_2d.creation(),
    clCreateImage3D: image::create_3d.creation(),
    clRetainMemObject: retain::<Memory>.status(),
    clReleaseMemObject: release::<Memory>.status(),
    clSetMemObjectDestructorCallback: memory::on_destruction.status(),
    clGetMemObjectInfo: memory::info.query(),
    clGetImageInfo: image::info.query(),
    clGetSupportedImageFormats: format::list.status(),

    clEnqueueReadBuffer: transfer::buffer::<CL_COMMAND_READ_BUFFER>.command(),
    clEnqueueWriteBuffer: transfer::buffer::<CL_COMMAND_WRITE_BUFFER>.command(),
    clEnqueueReadBufferRect: transfer::rectangle::<CL_COMMAND_READ_BUFFER_RECT>.command(),
    clEnqueueWriteBufferRect: transfer::rectangle::<CL_COMMAND_WRITE_BUFFER_RECT>.command(),
    clEnqueueReadImage: transfer::image::<CL_COMMAND_READ_IMAGE>.command(),
    clEnqueueWriteImage: transfer::image::<CL_COMMAND_WRITE_IMAGE>.command(),
    clEnqueueCopyBuffer: transfer::copy_buffer.command(),
    clEnqueueCopyBufferRect: transfer::copy_rectangle.command(),
    clEnqueueCopyImage: transfer::copy_image.command(),
    clEnqueueCopyImageToBuffer: transfer::copy_image_to_buffer.command(),
    clEnqueueCopyBufferToImage: transfer::copy_buffer_to_image.command(),
    clEnqueueFillBuffer: transfer::fill_buffer.command(),
    clEnqueueFillImage: transfer::fill_image.command(),
    clEnqueueMapBuffer: map::buffer.creation(),
    clEnqueueMapImage: map::image.creation(),
    clEnqueueUnmapMemObject: map::unmap.command(),
    clEnqueueMigrateMemObjects: map::migrate.command(),

    clSVMAlloc: svm::allocate.silent(),
    clSVMFree: svm::free.silent(),
    clEnqueueSVMFree: svm::enqueue_free.command(),
    clEnqueueSVMMemcpy: svm::copy.command(),
    clEnqueueSVMMemFill: svm::fill.command(),
    clEnqueueSVMMap: svm::map.command(),
    clEnqueueSVMUnmap: svm::unmap.command(),
    clEnqueueSVMMigrateMem: svm::migrate.command(),

    clCreateSampler: sampler::create.creation(),
    clCreateSamplerWithProperties: sampler::create_with_properties.creation(),
    clRetainSampler: retain::<Sampler>.status(),
    clReleaseSampler: release::<Sampler>.status(),
    clGetSamplerInfo: sampler::info.query(),

    clCreateProgramWithSource: program::from_source.creation(),
    clCreateProgramWithBinary: program::from_binary.creation(),
    clCreateProgramWithBuiltInKernels: program::from_built_in_kernels.creation(),
    clRetainProgram: retain::<Program>.status(),
    clReleaseProgram: release::<Program>.status(),
    clBuildProgram: build::build.status(),
    clCompileProgram: build::compile.status(),
    clLinkProgram: build::link.creation(),
    clGetProgramInfo: program::info.status(),
    clGetProgramBuildInfo: program::build_info.query(),

    clCreateKernel: kernel::create.creation(),
    clCreateKernelsInProgram: kernel::create_all.status(),
    clCloneKernel: kernel::clone.creation(),
    clRetainKernel: retain::<Kernel>.status(),
    clReleaseKernel: release::<Kernel>.status(),
    clSetKernelArg: argument::set.status(),
    clSetKernelArgSVMPointer: argument::set_pointer.status(),
    clSetKernelExecInfo: argument::set_reachable.status(),
    clGetKernelInfo: info::general.query(),
    clGetKernelArgInfo: info::argument.query(),
    clGetKernelWorkGroupInfo: info::work_group.query(),
    clGetKernelSubGroupInfo: info::sub_group.status(),
    clGetKernelSubGroupInfoKHR: info::sub_group.status(),
    clEnqueueNDRangeKernel: launch::range.command(),
    clEnqueueTask: launch::task.command(),
    clEnqueueNativeKernel: launch::native.command(),

    clCreatePipe: absent::create_pipe.creation(),
    clGetPipeInfo: absent::pipe_info.query(),
    clSetDefaultDeviceCommandQueue: absent::set_device_queue.status(),
    clCreateProgramWithIL: absent::program_from_il.creation(),
    clSetProgramSpecializationConstant: absent::specialize.status(),
    clSetProgramReleaseCallback: absent::on_program_release.status(),

    // A loader may export these whatever the extensions are.
    clCreateFromGLBuffer: refused::<CL_INVALID_CONTEXT, _>(),
    clCreateFromGLTexture: refused::<CL_INVALID_CONTEXT, _>(),
    clCreateFromGLTexture2D: refused::<CL_INVALID_CONTEXT, _>(),
    clCreateFromGLTexture3D: refused::<CL_INVALID_CONTEXT, _>(),
    clCreateFromGLRenderbuffer: refused::<CL_INVALID_CONTEXT, _>(),
    clCreateEventFromGLsyncKHR: refused::<CL_INVALID_CONTEXT, _>(),
    clEnqueueAcquireGLObjects: refused::<CL_INVALID_CONTEXT, _>(),
    clEnqueueReleaseGLObjects: refused::<CL_INVALID_CONTEXT, _>(),
    clGetGLObjectInfo: refused::<CL_INVALID_GL_OBJECT, _>(),
    clGetGLTextureInfo: refused::<CL_INVALID_GL_OBJECT, _>(),
    clGetGLContextInfoKHR: refused::<CL_INVALID_OPERATION, _>(),
    clCreateFromEGLImageKHR: refused::<CL_INVALID_OPERATION, _>(),
    clCreateEventFromEGLSyncKHR: refused::<CL_INVALID_OPERATION, _>(),
    clEnqueueAcquireEGLObjectsKHR: refused::<CL_INVALID_OPERATION, _>(),
    clEnqueueReleaseEGLObjectsKHR: refused::<CL_INVALID_OPERATION, _>(),
    clCreateSubDevicesEXT: refused::<CL_INVALID_OPERATION, _>(),
    clRetainDeviceEXT: refused::<CL_INVALID_OPERATION, _>(),
    clReleaseDeviceEXT: refused::<CL_INVALID_OPERATION, _>(),
    // SAFETY: the rest are Windows's, and an optional function may be null.
    ..unsafe { std::mem::zeroed() }
});
