//! Images and samplers.

use std::mem::offset_of;

use strum::{Display, EnumString, VariantArray};

use super::{Buffer, RunError, Scalar};

/// The channels of a pixel, with OpenCL's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[allow(missing_docs, reason = "each is the CL_ constant of that name")]
pub enum ChannelOrder {
    R = 0x10B0,
    A = 0x10B1,
    Rg = 0x10B2,
    Ra = 0x10B3,
    Rgba = 0x10B5,
    Bgra = 0x10B6,
    Argb = 0x10B7,
    Intensity = 0x10B8,
    Luminance = 0x10B9,
}

impl ChannelOrder {
    /// The channels that a pixel stores.
    pub fn channels(self) -> usize {
        match self {
            Self::R | Self::A | Self::Intensity | Self::Luminance => 1,
            Self::Rg | Self::Ra => 2,
            Self::Rgba | Self::Bgra | Self::Argb => 4,
        }
    }
}

/// How a channel is stored, with OpenCL's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "each is the CL_ constant of that name")]
pub enum ChannelType {
    SnormInt8 = 0x10D0,
    SnormInt16 = 0x10D1,
    UnormInt8 = 0x10D2,
    UnormInt16 = 0x10D3,
    SignedInt8 = 0x10D7,
    SignedInt16 = 0x10D8,
    SignedInt32 = 0x10D9,
    UnsignedInt8 = 0x10DA,
    UnsignedInt16 = 0x10DB,
    UnsignedInt32 = 0x10DC,
    HalfFloat = 0x10DD,
    Float = 0x10DE,
}

impl ChannelType {
    /// The type of one channel in memory.
    pub fn storage(self) -> Scalar {
        match self {
            Self::SnormInt8 | Self::SignedInt8 => Scalar::Char,
            Self::UnormInt8 | Self::UnsignedInt8 => Scalar::Uchar,
            Self::SnormInt16 | Self::SignedInt16 => Scalar::Short,
            Self::UnormInt16 | Self::UnsignedInt16 => Scalar::Ushort,
            Self::SignedInt32 => Scalar::Int,
            Self::UnsignedInt32 => Scalar::Uint,
            Self::HalfFloat => Scalar::Half,
            Self::Float => Scalar::Float,
        }
    }
}

/// The image types of OpenCL C, which print and parse as it spells them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, serde::Serialize, serde::Deserialize,
)]
pub enum ImageType {
    /// Its size is the width.
    #[strum(to_string = "image1d_t", serialize = "image1d_buffer_t")]
    Image1d,
    /// Its size is the width and the layers.
    #[strum(to_string = "image1d_array_t")]
    Image1dArray,
    /// Its size is the width and the height.
    #[strum(to_string = "image2d_t", serialize = "image2d_depth_t")]
    Image2d,
    /// Its size is the width, the height and the layers.
    #[strum(to_string = "image2d_array_t", serialize = "image2d_array_depth_t")]
    Image2dArray,
    /// Its size is the width, the height and the depth.
    #[strum(to_string = "image3d_t")]
    Image3d,
}

impl ImageType {
    /// How many numbers its size has.
    pub fn rank(self) -> usize {
        match self {
            Self::Image1d => 1,
            Self::Image1dArray | Self::Image2d => 2,
            Self::Image2dArray | Self::Image3d => 3,
        }
    }
}

/// Pixels with no padding, the first dimension varying fastest. The kernel's parameter says what the dimensions mean.
#[derive(Clone, Debug)]
pub struct Image {
    order: ChannelOrder,
    channel_type: ChannelType,
    size: Vec<usize>,
    pixels: Buffer,
}

impl Image {
    /// An image of zeros. `size` has one to three numbers, from 1 to 2^31 - 1.
    pub fn zeroed(
        order: ChannelOrder,
        channel_type: ChannelType,
        size: &[usize],
    ) -> Result<Self, RunError> {
        let valid = (1..=3).contains(&size.len())
            && size.iter().all(|extent| (1..1 << 31).contains(extent));
        let bytes = size
            .iter()
            .try_fold(order.channels() * channel_type.storage().size(), |bytes, &extent| {
                bytes.checked_mul(extent)
            });
        let bytes = bytes.filter(|_| valid).ok_or_else(|| RunError::ImageSize(size.into()))?;
        Ok(Self { order, channel_type, size: size.into(), pixels: Buffer::zeroed(bytes)? })
    }

    /// An image with a copy of `values`, which must fill it exactly.
    pub fn from_slice<T: bytemuck::Pod>(
        order: ChannelOrder,
        channel_type: ChannelType,
        size: &[usize],
        values: &[T],
    ) -> Result<Self, RunError> {
        let mut image = Self::zeroed(order, channel_type, size)?;
        if image.pixels.size() != size_of_val(values) {
            return Err(RunError::ImageData {
                needed: image.pixels.size(),
                given: size_of_val(values),
            });
        }
        image.pixels_mut().copy_from_slice(values);
        Ok(image)
    }

    /// Its channels.
    pub fn order(&self) -> ChannelOrder {
        self.order
    }

    /// How they are stored.
    pub fn channel_type(&self) -> ChannelType {
        self.channel_type
    }

    /// The size that it was made with.
    pub fn size(&self) -> &[usize] {
        &self.size
    }

    /// Its memory.
    pub fn pixels<T: bytemuck::Pod>(&self) -> &[T] {
        self.pixels.as_slice()
    }

    /// Its memory.
    pub fn pixels_mut<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        self.pixels.as_mut_slice()
    }

    /// `None` if the size has the wrong rank for the type.
    pub(super) fn descriptor(&mut self, ty: ImageType) -> Option<ImageDescriptor> {
        let [width, height, depth, array_size] = match (ty, &self.size[..]) {
            (ImageType::Image1d, &[width]) => [width, 1, 1, 1],
            (ImageType::Image1dArray, &[width, layers]) => [width, 1, 1, layers],
            (ImageType::Image2d, &[width, height]) => [width, height, 1, 1],
            (ImageType::Image2dArray, &[width, height, layers]) => [width, height, 1, layers],
            (ImageType::Image3d, &[width, height, depth]) => [width, height, depth, 1],
            _ => return None,
        };
        let row_pitch = width * self.order.channels() * self.channel_type.storage().size();
        Some(ImageDescriptor {
            data: self.pixels.as_mut_ptr().expose_provenance(),
            row_pitch,
            slice_pitch: row_pitch * height,
            width: width as u32,
            height: height as u32,
            depth: depth as u32,
            array_size: array_size as u32,
            channel_order: self.order as u32,
            channel_data_type: self.channel_type as u32,
        })
    }
}

/// An image in the caller's memory: `struct clbuiltins_image`, as `docs/images.md` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct ImageDescriptor {
    /// The address of the first pixel.
    pub data: usize,
    /// The bytes from one row to the next.
    pub row_pitch: usize,
    /// The bytes from one slice or layer to the next.
    pub slice_pitch: usize,
    /// The pixels in a row.
    pub width: u32,
    /// The rows, or 1.
    pub height: u32,
    /// The slices of a 3D image, or 1.
    pub depth: u32,
    /// The layers of an array, or 1.
    pub array_size: u32,
    /// OpenCL's number, such as `CL_RGBA`.
    pub channel_order: u32,
    /// OpenCL's number, such as `CL_FLOAT`.
    pub channel_data_type: u32,
}

impl ImageDescriptor {
    pub(super) const OFFSETS: [usize; 9] = [
        offset_of!(Self, data),
        offset_of!(Self, row_pitch),
        offset_of!(Self, slice_pitch),
        offset_of!(Self, width),
        offset_of!(Self, height),
        offset_of!(Self, depth),
        offset_of!(Self, array_size),
        offset_of!(Self, channel_order),
        offset_of!(Self, channel_data_type),
    ];
}

/// What a read outside an image gives, with the values of the `CLK_ADDRESS_` constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Addressing {
    /// Nothing defined: the kernel stays inside.
    None = 0,
    /// The nearest pixel.
    #[default]
    ClampToEdge = 2,
    /// The border colour.
    Clamp = 4,
    /// The image again; for normalized coordinates.
    Repeat = 6,
    /// The image, mirrored every other time; for normalized coordinates.
    MirroredRepeat = 8,
}

/// How an image is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// Whether coordinates run from 0 to 1 rather than count pixels.
    pub normalized: bool,
    /// What a read outside gives.
    pub addressing: Addressing,
    /// Whether reads interpolate rather than take the nearest pixel.
    pub linear: bool,
}

impl Sampler {
    /// Its `CLK_` bits.
    pub fn bits(self) -> u32 {
        u32::from(self.normalized) | self.addressing as u32 | if self.linear { 0x20 } else { 0x10 }
    }
}
