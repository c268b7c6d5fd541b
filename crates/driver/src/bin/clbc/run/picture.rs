//! PNG files, and images as arrays.

use clbc::run::{ChannelOrder, ChannelType, Image, ImageType, Scalar};
use png::{BitDepth, ColorType, Transformations};

use super::array::{Array, MAX_BYTES};

/// Gives rows of RGBA pixels, with 8 or 16 bits a channel.
pub fn decode(file: &[u8]) -> Result<Array, String> {
    let mut decoder =
        png::Decoder::new_with_limits(std::io::Cursor::new(file), png::Limits { bytes: MAX_BYTES });
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
    let (colours, depth) = reader.output_color_type();
    let scalar = if depth == BitDepth::Sixteen { Scalar::Ushort } else { Scalar::Uchar };
    let mut array = Array::zeros(
        scalar,
        vec![reader.info().height as usize, reader.info().width as usize, colours.samples()],
    )?;
    reader.next_frame(&mut array.bytes).map_err(|error| error.to_string())?;
    array.bytes.chunks_mut(scalar.size()).for_each(<[u8]>::reverse);
    Ok(if colours == ColorType::Rgba { array } else { pick_channels(&array, &[0, 0, 0, 1]) })
}

/// Takes rows of pixels with 1 to 4 channels. Floating-point channels run from 0 to 1.
pub fn encode(array: &Array) -> Result<Vec<u8>, String> {
    let (height, width, colours) = match array.shape[..] {
        [height, width] | [height, width, 1] => (height, width, ColorType::Grayscale),
        [height, width, 2] => (height, width, ColorType::GrayscaleAlpha),
        [height, width, 3] => (height, width, ColorType::Rgb),
        [height, width, 4] => (height, width, ColorType::Rgba),
        _ => return Err(format!("a PNG file cannot hold the shape {:?}", array.shape)),
    };
    let (depth, bytes) = match array.scalar {
        Scalar::Uchar => (BitDepth::Eight, array.bytes.clone()),
        Scalar::Ushort => {
            (BitDepth::Sixteen, array.bytes.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect())
        }
        real if real.is_real() => (
            BitDepth::Eight,
            array.convert(Scalar::Uchar, |x| (x.clamp(0.0, 1.0) * 255.0).round()).bytes,
        ),
        other => return Err(format!("a PNG file cannot hold {other} values; save them as .npy")),
    };
    let mut file = Vec::new();
    let side = |pixels: usize| u32::try_from(pixels).map_err(|_| "it is too large for a PNG file");
    let mut encoder = png::Encoder::new(&mut file, side(width)?, side(height)?);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&bytes))
        .map_err(|error| error.to_string())?;
    Ok(file)
}

fn pick_channels(array: &Array, channels: &[usize]) -> Array {
    let (size, mut shape) = (array.scalar.size(), array.shape.clone());
    let pixels = array.bytes.chunks(size * shape.pop().unwrap_or(1));
    let bytes = pixels.flat_map(|pixel| {
        channels.iter().flat_map(move |channel| &pixel[channel * size..][..size])
    });
    shape.push(channels.len());
    Array { scalar: array.scalar, shape, bytes: bytes.copied().collect() }
}

/// Which of red, green, blue and alpha each stored channel is.
fn channels(order: ChannelOrder) -> &'static [usize] {
    match order {
        ChannelOrder::R | ChannelOrder::Intensity | ChannelOrder::Luminance => &[0],
        ChannelOrder::A => &[3],
        ChannelOrder::Rg => &[0, 1],
        ChannelOrder::Ra => &[0, 3],
        ChannelOrder::Rgba => &[0, 1, 2, 3],
        ChannelOrder::Bgra => &[2, 1, 0, 3],
        ChannelOrder::Argb => &[3, 0, 1, 2],
    }
}

/// The image of an array whose four channels, if it has four, are RGBA. Normalized integers can become floating point.
pub fn to_image(
    mut array: Array,
    ty: ImageType,
    order: Option<ChannelOrder>,
    channel_type: Option<ChannelType>,
) -> Result<Image, String> {
    if array.shape.len() == ty.rank() {
        array.shape.push(1);
    }
    let (natural_order, size) =
        match array.shape.split_last().filter(|(_, size)| size.len() == ty.rank()) {
            Some((1, size)) => (ChannelOrder::R, size),
            Some((2, size)) => (ChannelOrder::Rg, size),
            Some((4, size)) => (ChannelOrder::Rgba, size),
            _ => {
                return Err(format!(
                    "an {ty} needs {} dimensions and 1, 2 or 4 channels, not the shape {:?}",
                    ty.rank(),
                    array.shape
                ));
            }
        };
    let (size, order): (Vec<usize>, _) =
        (size.iter().rev().copied().collect(), order.unwrap_or(natural_order));
    if natural_order == ChannelOrder::Rgba {
        array = pick_channels(&array, channels(order));
    } else if order.channels() != natural_order.channels() {
        return Err(format!(
            "the order {order} has {} channels, but the data has {}",
            order.channels(),
            natural_order.channels()
        ));
    }
    let natural_type = <ChannelType as strum::VariantArray>::VARIANTS
        .iter()
        .copied()
        .find(|&ty| ty.storage() == array.scalar);
    let channel_type = channel_type.or(natural_type).ok_or_else(|| {
        format!("no image holds {} values; add :float to convert them", array.scalar)
    })?;
    let largest = match array.scalar {
        Scalar::Uchar => 255.0,
        Scalar::Ushort => 65535.0,
        _ => 1.0,
    };
    match channel_type.storage() {
        same if same == array.scalar => {}
        real if real.is_real() => array = array.convert(real, |value| value / largest),
        other => {
            return Err(format!(
                "{channel_type} is stored as {other}, but the data is {}",
                array.scalar
            ));
        }
    }
    Image::from_slice(order, channel_type, &size, &array.bytes).map_err(|error| error.to_string())
}

/// The inverse of [`to_image`].
pub fn from_image(image: &Image) -> Array {
    let shape = image.size().iter().rev().copied().chain([image.order().channels()]).collect();
    let mut array =
        Array { scalar: image.channel_type().storage(), shape, bytes: image.pixels().to_vec() };
    match image.order() {
        ChannelOrder::Bgra => array = pick_channels(&array, &[2, 1, 0, 3]),
        ChannelOrder::Argb => array = pick_channels(&array, &[1, 2, 3, 0]),
        order if order.channels() == 1 => _ = array.shape.pop(),
        _ => {}
    }
    array
}
