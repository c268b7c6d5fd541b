//! The formats of images.

#![allow(non_upper_case_globals, reason = "OpenCL spells some orders so")]

use std::sync::{Arc, LazyLock};

use clbc_compiler::{Options, Source};
use clbc_runtime::{Arg, ImageDescriptor, Kernel, NdRange, Program, RunError, Settings};
use opencl_sys::*;

use super::flags;
use crate::context::Context;
use crate::environment::CACHE;
use crate::ffi::{Address, Out};
use crate::{Result, require};

const NORMALIZED: [cl_channel_type; 6] =
    [CL_UNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT8, CL_SNORM_INT16, CL_HALF_FLOAT, CL_FLOAT];
const SIGNED: [cl_channel_type; 3] = [CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32];
const UNSIGNED: [cl_channel_type; 3] = [CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32];
const PACKED: [cl_channel_type; 3] = [CL_UNORM_SHORT_565, CL_UNORM_SHORT_555, CL_UNORM_INT_101010];
const BYTES: [cl_channel_type; 4] =
    [CL_UNORM_INT8, CL_SNORM_INT8, CL_SIGNED_INT8, CL_UNSIGNED_INT8];

/// A channel order and type that OpenCL allows together.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub order: cl_channel_order,
    pub channel_type: cl_channel_type,
}

impl Format {
    pub fn new(order: cl_channel_order, channel_type: cl_channel_type) -> Result<Self> {
        let among = |types: &[cl_channel_type]| types.contains(&channel_type);
        let is_valid = match order {
            CL_RGBA if channel_type == CL_UNORM_INT_101010_2 => true,
            CL_R | CL_A | CL_RG | CL_RA | CL_RGBA | CL_Rx | CL_RGx => {
                among(&NORMALIZED) || among(&SIGNED) || among(&UNSIGNED)
            }
            CL_INTENSITY | CL_LUMINANCE => among(&NORMALIZED),
            CL_DEPTH => among(&[CL_UNORM_INT16, CL_FLOAT]),
            CL_BGRA | CL_ARGB | CL_ABGR => among(&BYTES),
            CL_RGB | CL_RGBx => among(&PACKED),
            CL_sRGB | CL_sRGBx | CL_sRGBA | CL_sBGRA => channel_type == CL_UNORM_INT8,
            _ => false,
        };
        require(is_valid, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR).map(|()| Self { order, channel_type })
    }

    /// Whether the libraries have it, for a kind of image.
    pub fn is_supported(self, kind: cl_mem_object_type) -> bool {
        match self.order {
            CL_Rx | CL_RGx | CL_RGBx | CL_sRGB | CL_sRGBx => false,
            CL_DEPTH => matches!(kind, CL_MEM_OBJECT_IMAGE2D | CL_MEM_OBJECT_IMAGE2D_ARRAY),
            _ => self.channel_type != CL_UNORM_INT_101010_2,
        }
    }

    /// The bytes of a pixel.
    pub fn size(self) -> usize {
        let channels = match self.order {
            CL_RG | CL_RA => 2,
            CL_RGBA | CL_BGRA | CL_ARGB | CL_ABGR | CL_sRGBA | CL_sBGRA => 4,
            _ => 1,
        };
        match self.channel_type {
            CL_SIGNED_INT32 | CL_UNSIGNED_INT32 | CL_FLOAT | CL_UNORM_INT_101010 => 4 * channels,
            byte if BYTES.contains(&byte) => channels,
            _ => 2 * channels,
        }
    }

    /// The pixel for a fill colour. The libraries make it, so that it is what a kernel would write.
    pub fn encode(self, context: &Context, colour: Address) -> Result<Vec<u8>> {
        static ENCODER: LazyLock<std::result::Result<Kernel, RunError>> = LazyLock::new(|| {
            let source = Source::new("fill.cl", include_str!("fill.cl"));
            Program::build_with(
                &[source],
                &Options::default(),
                Settings::default(),
                CACHE.as_ref(),
            )?
            .kernel("encode")
        });
        let colour = match self.order {
            CL_DEPTH => colour.input::<u32>().get().map(|depth| [depth; 4]),
            _ => colour.input().get(),
        };
        let colour = colour.ok_or(CL_INVALID_VALUE)?;
        let mut pixel = vec![0; self.size()];
        let descriptor = ImageDescriptor {
            data: pixel.as_mut_ptr().expose_provenance(),
            row_pitch: pixel.len(),
            slice_pitch: pixel.len(),
            width: 1,
            height: 1,
            depth: 1,
            array_size: 1,
            channel_order: self.order,
            channel_data_type: self.channel_type,
        };
        let fail = |error: &RunError| crate::kernel::report(context, "the fill colour", error);
        let arguments = &mut [Arg::ImageAt(descriptor), Arg::value(&colour)];
        // SAFETY: the kernel writes that one pixel.
        let launched =
            unsafe { ENCODER.as_ref().map_err(fail)?.launch(&NdRange::new(&[1]), arguments) };
        launched.map_err(|error| fail(&error))?;
        Ok(pixel)
    }
}

pub fn list(
    _: Arc<Context>,
    flags: cl_mem_flags,
    kind: cl_mem_object_type,
    room: cl_uint,
    formats: Out<cl_image_format>,
    count: Out<cl_uint>,
) -> Result {
    flags::check(flags & !CL_MEM_KERNEL_READ_AND_WRITE)?;
    require(
        (CL_MEM_OBJECT_IMAGE2D..=CL_MEM_OBJECT_IMAGE1D_BUFFER).contains(&kind),
        CL_INVALID_VALUE,
    )?;
    let of_order = |order| {
        (CL_SNORM_INT8..=CL_FLOAT).flat_map(move |channel_type| Format::new(order, channel_type))
    };
    let supported = (CL_R..=CL_ABGR).flat_map(of_order).filter(|format| format.is_supported(kind));
    let describe = |format: Format| cl_image_format {
        image_channel_order: format.order,
        image_channel_data_type: format.channel_type,
    };
    formats.list(&supported.map(describe).collect::<Vec<_>>(), room, count)
}
