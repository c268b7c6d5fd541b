//! Making images, and finding their pixels.

use std::sync::Arc;

use clbc_runtime::ImageDescriptor;
use opencl_sys::*;

use super::format::Format;
use super::window::{Placement, Size, Window};
use super::{Buffer, Image, Memory, Place, flags};
use crate::context::Context;
use crate::device::{HOST, MAX_IMAGE_2D, MAX_IMAGE_3D, MAX_IMAGE_BUFFER, MAX_IMAGE_LAYERS};
use crate::ffi::{Address, In, Info};
use crate::{Result, require};

/// An image's shape. As in origins and regions, the layers of an array follow its last dimension.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub kind: cl_mem_object_type,
    pub format: Format,
    /// In pixels, with 1 for a missing dimension.
    extent: [usize; 3],
    /// The bytes from one row to the next, and from one slice or layer to the next.
    pitches: [usize; 2],
}

impl Geometry {
    /// A shape with no padding.
    fn new(format: Format, description: &cl_image_desc) -> Result<Self> {
        let cl_image_desc {
            image_type: kind,
            image_width,
            image_height,
            image_depth,
            image_array_size,
            ..
        } = *description;
        let (extent, limits) = match kind {
            CL_MEM_OBJECT_IMAGE1D => ([image_width, 1, 1], [MAX_IMAGE_2D; 3]),
            CL_MEM_OBJECT_IMAGE1D_BUFFER => ([image_width, 1, 1], [MAX_IMAGE_BUFFER; 3]),
            CL_MEM_OBJECT_IMAGE1D_ARRAY => {
                ([image_width, image_array_size, 1], [MAX_IMAGE_2D, MAX_IMAGE_LAYERS, 1])
            }
            CL_MEM_OBJECT_IMAGE2D => ([image_width, image_height, 1], [MAX_IMAGE_2D; 3]),
            CL_MEM_OBJECT_IMAGE2D_ARRAY => (
                [image_width, image_height, image_array_size],
                [MAX_IMAGE_2D, MAX_IMAGE_2D, MAX_IMAGE_LAYERS],
            ),
            CL_MEM_OBJECT_IMAGE3D => ([image_width, image_height, image_depth], [MAX_IMAGE_3D; 3]),
            _ => return Err(CL_INVALID_IMAGE_DESCRIPTOR),
        };
        let is_plain = description.num_mip_levels == 0 && description.num_samples == 0;
        require(is_plain && !extent.contains(&0), CL_INVALID_IMAGE_DESCRIPTOR)?;
        require((0..3).all(|axis| extent[axis] <= limits[axis]), CL_INVALID_IMAGE_SIZE)?;
        require(format.is_supported(kind), CL_IMAGE_FORMAT_NOT_SUPPORTED)?;
        Self { kind, format, extent, pitches: [0; 2] }.with_pitches([0; 2])
    }

    /// The same pixels in memory with a host's pitches, where 0 means no padding.
    fn with_pitches(self, [row, slice]: [usize; 2]) -> Result<Self> {
        let rows = if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { 1 } else { self.extent[1] };
        let one_slice = [self.extent[0] * self.format.size(), rows, 1];
        let pitches = [row, if self.has_slices() { slice } else { 0 }];
        Ok(Self { pitches: Placement::new([0; 3], one_slice, pitches)?.pitches(), ..self })
    }

    pub fn has_slices(&self) -> bool {
        matches!(
            self.kind,
            CL_MEM_OBJECT_IMAGE1D_ARRAY | CL_MEM_OBJECT_IMAGE2D_ARRAY | CL_MEM_OBJECT_IMAGE3D
        )
    }

    /// The pitches as the host is told them.
    pub fn reported_pitches(&self) -> [usize; 2] {
        [self.pitches[0], if self.has_slices() { self.pitches[1] } else { 0 }]
    }

    /// The bytes from one step along y to the next, and along z.
    fn strides(&self) -> [usize; 2] {
        if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { [self.pitches[1], 0] } else { self.pitches }
    }

    fn bytes(&self) -> Option<usize> {
        let last_axis = if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { 1 } else { 2 };
        self.pitches[1].checked_mul(self.extent[last_axis])
    }

    fn place(&self, origin: [usize; 3], region: [usize; 3]) -> Result<Placement> {
        let fits = |axis: usize| origin[axis].saturating_add(region[axis]) <= self.extent[axis];
        require((0..3).all(fits), CL_INVALID_VALUE)?;
        let in_bytes = |[x, y, z]: [usize; 3]| -> Size { [x * self.format.size(), y, z] };
        Placement::new(in_bytes(origin), in_bytes(region), self.strides())
    }

    /// Where a region of the image, which must be valid, lies in memory of the host's.
    pub fn place_in_host(&self, region: [usize; 3], pitches: [usize; 2]) -> Result<Placement> {
        Self { extent: region, ..*self }.with_pitches(pitches)?.place([0; 3], region)
    }

    /// The image at an address, as a kernel takes it.
    pub fn descriptor(&self, data: usize) -> ImageDescriptor {
        let [width, y, z] = self.extent.map(|extent| extent as u32);
        let [height, depth, array_size] = match self.kind {
            CL_MEM_OBJECT_IMAGE1D_ARRAY => [1, 1, y],
            CL_MEM_OBJECT_IMAGE2D_ARRAY => [y, 1, z],
            _ => [y, z, 1],
        };
        let ([row_pitch, slice_pitch], Format { order, channel_type }) =
            (self.pitches, self.format);
        ImageDescriptor {
            data,
            row_pitch,
            slice_pitch,
            width,
            height,
            depth,
            array_size,
            channel_order: order,
            channel_data_type: channel_type,
        }
    }

    /// Its type in OpenCL C.
    pub fn type_name(&self) -> &'static str {
        match (self.kind, self.format.order) {
            (CL_MEM_OBJECT_IMAGE1D, _) => "image1d_t",
            (CL_MEM_OBJECT_IMAGE1D_BUFFER, _) => "image1d_buffer_t",
            (CL_MEM_OBJECT_IMAGE1D_ARRAY, _) => "image1d_array_t",
            (CL_MEM_OBJECT_IMAGE2D, CL_DEPTH) => "image2d_depth_t",
            (CL_MEM_OBJECT_IMAGE2D, _) => "image2d_t",
            (CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_DEPTH) => "image2d_array_depth_t",
            (CL_MEM_OBJECT_IMAGE2D_ARRAY, _) => "image2d_array_t",
            _ => "image3d_t",
        }
    }
}

impl Image {
    pub(super) fn window(&self, origin: In<usize>, region: In<usize>) -> Result<Window> {
        Window::of(Arc::clone(&self.0), self.1.place(origin.triple()?, region.triple()?)?)
    }
}

pub fn create(
    context: Arc<Context>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    description: In<cl_image_desc>,
    host: Address,
) -> Result<Arc<Memory>> {
    create_with_properties(context, In::NULL, flags, format, description, host)
}

pub fn create_with_properties(
    context: Arc<Context>,
    properties: In<cl_mem_properties>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    description: In<cl_image_desc>,
    host: Address,
) -> Result<Arc<Memory>> {
    make(context, properties, flags, format, description.get(), host)
}

pub fn create_2d(
    context: Arc<Context>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    width: usize,
    height: usize,
    row_pitch: usize,
    host: Address,
) -> Result<Arc<Memory>> {
    make_as_in_1_1(
        context,
        flags,
        format,
        CL_MEM_OBJECT_IMAGE2D,
        [width, height, 1],
        [row_pitch, 0],
        host,
    )
}

pub fn create_3d(
    context: Arc<Context>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    width: usize,
    height: usize,
    depth: usize,
    row_pitch: usize,
    slice_pitch: usize,
    host: Address,
) -> Result<Arc<Memory>> {
    require(depth > 1, CL_INVALID_IMAGE_SIZE)?;
    make_as_in_1_1(
        context,
        flags,
        format,
        CL_MEM_OBJECT_IMAGE3D,
        [width, height, depth],
        [row_pitch, slice_pitch],
        host,
    )
}

fn make_as_in_1_1(
    context: Arc<Context>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    image_type: cl_mem_object_type,
    [image_width, image_height, image_depth]: [usize; 3],
    [image_row_pitch, image_slice_pitch]: [usize; 2],
    host: Address,
) -> Result<Arc<Memory>> {
    let description = cl_image_desc {
        image_type,
        image_width,
        image_height,
        image_depth,
        image_array_size: 0,
        image_row_pitch,
        image_slice_pitch,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: std::ptr::null_mut(),
    };
    make(context, In::NULL, flags, format, Some(description), host).map_err(|error| {
        if error == CL_INVALID_IMAGE_DESCRIPTOR { CL_INVALID_IMAGE_SIZE } else { error }
    })
}

fn make(
    context: Arc<Context>,
    properties: In<cl_mem_properties>,
    flags: cl_mem_flags,
    format: In<cl_image_format>,
    description: Option<cl_image_desc>,
    host: Address,
) -> Result<Arc<Memory>> {
    flags::check(flags)?;
    let format = format.get().ok_or(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)?;
    let format = Format::new(format.image_channel_order, format.image_channel_data_type)?;
    let description = description.ok_or(CL_INVALID_IMAGE_DESCRIPTOR)?;
    let packed = Geometry::new(format, &description)?;
    require(host.is_null() == (flags & flags::TAKES_HOST_POINTER == 0), CL_INVALID_HOST_PTR)?;

    let pitches = [description.image_row_pitch, description.image_slice_pitch];
    let given = packed.with_pitches(pitches).or(Err(CL_INVALID_IMAGE_DESCRIPTOR))?;
    let [row, slice] = given.pitches;
    require(
        row.is_multiple_of(format.size()) && slice.is_multiple_of(row),
        CL_INVALID_IMAGE_DESCRIPTOR,
    )?;
    if !description.buffer.is_null() || packed.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER {
        let (parent, geometry) = parent_of(given, description.buffer)?;
        context.owns(&parent.context)?;
        let size =
            geometry.bytes().filter(|&size| size <= parent.size).ok_or(CL_INVALID_IMAGE_SIZE)?;
        let flags = flags::inherit(flags, parent.flags)?;
        return Memory::new(
            context,
            flags,
            size,
            Place::Within(parent, 0),
            Some(geometry),
            properties,
        );
    }
    require(!host.is_null() || pitches == [0; 2], CL_INVALID_IMAGE_DESCRIPTOR)?;

    let geometry = if flags & CL_MEM_USE_HOST_PTR == 0 { packed } else { given };
    let size = geometry.bytes().filter(|&size| size <= HOST.max_allocation());
    let size = size.ok_or(CL_MEM_OBJECT_ALLOCATION_FAILURE)?;
    let image = Memory::new(
        context,
        flags,
        size,
        Place::new(flags, size, host)?,
        Some(geometry),
        properties,
    )?;
    if flags & CL_MEM_COPY_HOST_PTR != 0 {
        let source = Window::of_host(host, given.place([0; 3], given.extent)?)?;
        Window::of(Arc::clone(&image), packed.place([0; 3], packed.extent)?)?.copy_from(&source);
    }
    Ok(image)
}

/// The object whose memory an image shares, and the image's shape there.
fn parent_of(geometry: Geometry, handle: cl_mem) -> Result<(Arc<Memory>, Geometry)> {
    match (geometry.kind, Buffer::find(handle), Image::find(handle)) {
        (CL_MEM_OBJECT_IMAGE1D_BUFFER | CL_MEM_OBJECT_IMAGE2D, Ok(Buffer(buffer)), _) => {
            Ok((buffer, geometry))
        }
        // Another view of the same pixels, such as sRGBA for RGBA.
        (CL_MEM_OBJECT_IMAGE2D, _, Ok(Image(image, theirs)))
            if (theirs.kind, theirs.extent) == (geometry.kind, geometry.extent) =>
        {
            let [ours, other] =
                [geometry, theirs].map(|one| (one.format.channel_type, one.format.size()));
            require(ours == other, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)?;
            Ok((image, Geometry { format: geometry.format, ..theirs }))
        }
        _ => Err(CL_INVALID_IMAGE_DESCRIPTOR),
    }
}

pub fn info(Image(memory, geometry): Image, name: cl_image_info) -> Result<Info> {
    let ImageDescriptor { width, height, depth, array_size, .. } = geometry.descriptor(0);
    let size_if = |kinds: &[cl_mem_object_type], extent: u32| {
        Info::size(if kinds.contains(&geometry.kind) { extent as usize } else { 0 })
    };
    Ok(match name {
        CL_IMAGE_FORMAT => Info::list(&[geometry.format.order, geometry.format.channel_type]),
        CL_IMAGE_ELEMENT_SIZE => Info::size(geometry.format.size()),
        CL_IMAGE_ROW_PITCH => Info::size(geometry.reported_pitches()[0]),
        CL_IMAGE_SLICE_PITCH => Info::size(geometry.reported_pitches()[1]),
        CL_IMAGE_WIDTH => Info::size(width as usize),
        CL_IMAGE_HEIGHT => size_if(
            &[CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D],
            height,
        ),
        CL_IMAGE_DEPTH => size_if(&[CL_MEM_OBJECT_IMAGE3D], depth),
        CL_IMAGE_ARRAY_SIZE => {
            size_if(&[CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY], array_size)
        }
        CL_IMAGE_BUFFER => super::info(memory, CL_MEM_ASSOCIATED_MEMOBJECT)?,
        CL_IMAGE_NUM_MIP_LEVELS | CL_IMAGE_NUM_SAMPLES => Info::uint(0),
        _ => return Err(CL_INVALID_VALUE),
    })
}
