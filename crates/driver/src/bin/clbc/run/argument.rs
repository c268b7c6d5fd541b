//! A kernel's arguments, from their text on the command line.

use std::fmt;
use std::path::Path;

use clbc::run::{Arg, ChannelOrder, ChannelType, Image, ImageType, Kernel, Kind, Sampler, Scalar};
use clbc::{Access, AddressSpace};

use super::array::{Array, is_png};
use super::fence::Fenced;
use super::{npy, parse_size, picture};
use crate::failure::Failure;

pub struct Argument {
    pub name: String,
    pub is_writable: bool,
    data: Data,
}

enum Data {
    Value(Vec<u8>),
    Null,
    /// `length` is that of the vectors pointed to, whose elements `shape` counts; `padded` 3-vectors take the room of 4.
    /// The elements of an `opaque` one are not those of the kernel, which sees structs.
    Buffer {
        memory: Fenced,
        scalar: Scalar,
        shape: Vec<usize>,
        length: usize,
        padded: bool,
        opaque: bool,
    },
    Local(usize),
    Image(Image),
    Sampler(Sampler),
}

/// Loads an argument for each parameter, from names and their texts.
pub fn load_all(kernel: &Kernel, given: &[(&str, &str)]) -> Result<Vec<Argument>, Failure> {
    let parameters = &kernel.metadata().arguments;
    // IR may have no names.
    let name = |index: usize| {
        Some(parameters[index].name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or(index.to_string())
    };
    let usage = |problem: String| {
        let list: Vec<String> = (0..parameters.len())
            .map(|index| format!("{} {}", parameters[index].type_name, name(index)))
            .collect();
        Failure::Usage(format!(
            "{problem}; the kernel is {}({})",
            kernel.metadata().name,
            list.join(", ")
        ))
    };
    let mut texts = vec![None; parameters.len()];
    for &(key, text) in given {
        let index = (0..parameters.len()).find(|&index| name(index) == key);
        if texts[index.ok_or_else(|| usage(format!("no parameter is named {key:?}")))?]
            .replace(text)
            .is_some()
        {
            return Err(usage(format!("{key} is given twice")));
        }
    }
    let mut pending = Vec::new();
    for (index, (text, kind)) in texts.into_iter().zip(kernel.parameters()).enumerate() {
        pending.push((
            index,
            kind,
            text.ok_or_else(|| usage(format!("{}=VALUE is missing", name(index))))?,
        ));
    }
    pending.sort_by_key(|(_, _, text)| text.starts_with("like:"));
    let mut loaded: Vec<(usize, Argument)> = Vec::new();
    for (index, kind, text) in pending {
        let parameter = &parameters[index];
        let find = |name: &str| {
            let model = loaded
                .iter()
                .map(|(_, argument)| argument)
                .find(|argument| argument.name == name && argument.has_data());
            model
                .map(|model| &model.data)
                .ok_or_else(|| format!("no other buffer or image is named {name:?}"))
        };
        let element = element_type(&parameter.base_type);
        let data = match kind {
            Kind::Value(size) => value(text, element, size),
            Kind::Buffer => buffer(text, element, kernel.alignment(), find),
            Kind::Local => {
                text.parse().map(Data::Local).map_err(|_| "it takes a number of bytes".into())
            }
            Kind::Image(ty) => image(text, ty, find).map(Data::Image),
            Kind::Sampler => sampler(text).map(Data::Sampler),
        };
        let data = data.map_err(|cause| {
            Failure::Usage(format!("{} {}: {cause}", parameter.type_name, name(index)))
        })?;
        let is_constant = parameter.is_const || parameter.address_space == AddressSpace::Constant;
        let is_writable = !is_constant && parameter.access != Some(Access::ReadOnly);
        loaded.push((index, Argument { name: name(index), is_writable, data }));
    }
    loaded.sort_by_key(|(index, _)| *index);
    Ok(loaded.into_iter().map(|(_, argument)| argument).collect())
}

/// The scalar and length of a type, or of what it points to; `None` for a struct.
fn element_type(name: &str) -> Option<(Scalar, usize)> {
    let name = name.trim_end_matches('*').trim();
    if name.starts_with("enum ") {
        return Some((Scalar::Int, 1));
    }
    let name = name.trim_start_matches("_Atomic(").trim_end_matches(')');
    Scalar::of_type(&name.replace("unsigned ", "u"))
}

/// Whether it is meant as numbers, even mistyped ones, and not as the name of a file.
fn is_list(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or_default().trim();
    let starts_as_number = first.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let path = Path::new(text);
    let is_file = path.exists() || is_png(path) || text.ends_with(".npy");
    first.is_empty() || first.parse::<f64>().is_ok() || starts_as_number && !is_file
}

fn value(text: &str, element: Option<(Scalar, usize)>, size: usize) -> Result<Data, String> {
    let Some((scalar, length)) = element else {
        if is_list(text) {
            return Err(format!("it takes a .npy file with its {size} bytes"));
        }
        return Ok(Data::Value(Array::read(text)?.bytes));
    };
    let array = Array::parse(scalar, text)?;
    if ![1, length].contains(&array.shape[0]) {
        return Err(format!("it takes {length} or one number, not {}", array.shape[0]));
    }
    Ok(Data::Value(array.bytes.into_iter().cycle().take(size).collect()))
}

/// `element` is `None` for a pointer to a struct, which takes any bytes.
fn buffer<'a>(
    text: &str,
    element: Option<(Scalar, usize)>,
    alignment: usize,
    find: impl Fn(&str) -> Result<&'a Data, String>,
) -> Result<Data, String> {
    let (scalar, length) = element.unwrap_or((Scalar::Uchar, 1));
    let zeros = |mut shape: Vec<usize>| {
        shape.extend((length > 1).then_some(length));
        Array::zeros(scalar, shape)
    };
    let is_list = is_list(text);
    let mut array = match text.split_once(':') {
        _ if text == "null" => return Ok(Data::Null),
        Some(("zeros", size)) => zeros(parse_size(size)?)?,
        Some(("like", name)) => zeros(find(name)?.shape().unwrap_or_default())?,
        _ if is_list && element.is_none() => {
            return Err("it takes a .npy file or zeros:BYTES, not a list of numbers".into());
        }
        _ if is_list => Array::parse(scalar, text)?,
        _ => Array::read(text)?,
    };
    if element.is_some() && array.scalar != scalar {
        return Err(format!("{text} holds {} values, not {scalar}", array.scalar));
    }
    let (count, last) = (array.bytes.len() / array.scalar.size(), array.shape.last().copied());
    if length > 1 && last != Some(length) && (length, last) != (3, Some(4)) || is_list && length > 1
    {
        if !count.is_multiple_of(length) {
            return Err(format!("{count} numbers are not a whole number of vectors of {length}"));
        }
        array.shape = vec![count / length, length];
    }
    let (shape, padded) = (array.shape.clone(), length == 3 && array.shape.last() == Some(&3));
    if padded {
        array.resize_rows(4);
    }
    let memory = Fenced::new(&array.bytes, alignment).map_err(|error| error.to_string())?;
    Ok(Data::Buffer {
        memory,
        scalar: array.scalar,
        shape,
        length,
        padded,
        opaque: element.is_none(),
    })
}

fn image<'a>(
    mut text: &str,
    ty: ImageType,
    find: impl Fn(&str) -> Result<&'a Data, String>,
) -> Result<Image, String> {
    let (mut order, mut channel_type) = (None, None);
    while let Some((rest, word)) =
        text.rsplit_once(':').filter(|(rest, _)| !["like", "zeros"].contains(rest))
    {
        match (word.parse::<ChannelOrder>(), word.parse::<ChannelType>()) {
            (Ok(parsed), _) => order = Some(parsed),
            (_, Ok(parsed)) => channel_type = Some(parsed),
            // A file may have a colon in its name.
            _ if Path::new(text).exists() => break,
            _ => {
                return Err(format!(
                    "{word:?} is neither a channel order, such as rgba, nor a type, such as unorm_int8"
                ));
            }
        }
        text = rest;
    }
    let zeros = |size: &[usize], usual_order, usual_type| {
        let order: ChannelOrder = order.unwrap_or(usual_order);
        let channel_type: ChannelType = channel_type.unwrap_or(usual_type);
        Array::size(channel_type.storage(), &[size, &[order.channels()]].concat())?;
        Image::zeroed(order, channel_type, size).map_err(|error| error.to_string())
    };
    match text.split_once(':') {
        Some(("zeros", size)) => zeros(&parse_size(size)?, ChannelOrder::Rgba, ChannelType::Float),
        Some(("like", name)) => match find(name)? {
            Data::Image(model) => zeros(model.size(), model.order(), model.channel_type()),
            _ => Err(format!("{name} is not an image")),
        },
        _ => picture::to_image(Array::read(text)?, ty, order, channel_type),
    }
}

fn sampler(text: &str) -> Result<Sampler, String> {
    let mut sampler = Sampler::default();
    for word in text.to_lowercase().split(',').map(str::trim) {
        match word {
            "linear" | "nearest" => sampler.linear = word == "linear",
            "normalized" | "unnormalized" => sampler.normalized = word == "normalized",
            _ => {
                let known = "linear, nearest, normalized, unnormalized, none, clamp_to_edge, clamp, repeat, mirrored_repeat";
                sampler.addressing =
                    word.parse().map_err(|_| format!("{word:?} is not one of {known}"))?;
            }
        }
    }
    Ok(sampler)
}

impl Data {
    /// The dimensions of a buffer or image in elements or pixels, slowest first.
    fn shape(&self) -> Option<Vec<usize>> {
        match self {
            Self::Buffer { shape, length, .. } => {
                Some(shape[..shape.len() - usize::from(*length > 1)].to_vec())
            }
            Self::Image(image) => Some(image.size().iter().rev().copied().collect()),
            _ => None,
        }
    }

    fn array(&self) -> Option<Array> {
        match self {
            Self::Buffer { memory, scalar, shape, padded, .. } => {
                let mut array =
                    Array { scalar: *scalar, shape: shape.clone(), bytes: memory.bytes().to_vec() };
                if *padded {
                    array.shape.pop();
                    array.shape.push(4);
                    array.resize_rows(3);
                }
                Some(array)
            }
            Self::Image(image) => Some(picture::from_image(image)),
            _ => None,
        }
    }
}

impl Argument {
    pub fn as_arg(&mut self) -> Arg<'_> {
        match &mut self.data {
            Data::Value(bytes) => Arg::Value(bytes),
            Data::Null => Arg::Pointer(std::ptr::null_mut()),
            Data::Buffer { memory, .. } => Arg::Pointer(memory.address()),
            Data::Local(bytes) => Arg::Local(*bytes),
            Data::Image(image) => Arg::Image(image),
            Data::Sampler(sampler) => Arg::Sampler(*sampler),
        }
    }

    /// Whether it is a buffer or an image.
    pub fn has_data(&self) -> bool {
        matches!(self.data, Data::Buffer { .. } | Data::Image(_))
    }

    /// The global size with a work-item for each of a buffer's elements or an image's pixels.
    pub fn extent(&self) -> Option<Vec<usize>> {
        match &self.data {
            Data::Buffer { opaque: true, .. } => None,
            Data::Image(image) => Some(image.size().into()),
            other => Some(vec![other.shape()?.iter().product()]),
        }
    }

    /// The file for a buffer or image, in the format that `path` implies.
    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, String> {
        let array = self.data.array().ok_or("it has no data")?;
        let file = if is_png(path) { picture::encode(&array) } else { Ok(npy::encode(&array)) };
        file.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.data.array().map_or(Ok(()), |array| writeln!(formatter, "{}:{array}", self.name))
    }
}
