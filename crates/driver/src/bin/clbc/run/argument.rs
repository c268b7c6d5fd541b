//! A kernel's arguments, from their text on the command line.

use std::path::{Path, PathBuf};

use clbc::run::{Arg, ChannelOrder, ChannelType, Image, ImageType, Kernel, Kind, Sampler};
use clbc::{Access, AddressSpace};

use super::array::{Array, View};
use super::buffer::{Buffer, Element};
use super::fence::{Fenced, Side};
use super::number::{parse_count, parse_list, parse_size};
use super::picture::{self, is_png};
use crate::failure::Failure;

pub struct Argument {
    pub name: String,
    /// Whether the kernel may write it, under this name or another.
    pub is_writable: bool,
    /// The file that it was read from.
    pub file: Option<PathBuf>,
    data: Data,
}

enum Data {
    Value(Vec<u8>),
    Null,
    Buffer(Buffer),
    /// The buffer of the argument with this name.
    Alias(String),
    Local(usize),
    Image(Image),
    Sampler(Sampler),
}

/// The argument that holds the data for `name`.
pub fn find<'a>(arguments: &'a [Argument], name: &str) -> Option<&'a Argument> {
    let named = arguments.iter().find(|argument| argument.name == name)?;
    match &named.data {
        Data::Alias(owner) => find(arguments, owner),
        _ => Some(named),
    }
}

/// The arguments as a launch takes them.
pub fn borrow(arguments: &mut [Argument]) -> Vec<Arg<'_>> {
    let address = |argument: &Argument| {
        let memory = find(arguments, &argument.name).and_then(Argument::memory);
        let (start, size) = memory.map_or((std::ptr::null_mut(), 0), |it| (it.address(), it.len()));
        std::ptr::slice_from_raw_parts_mut(start.cast(), size)
    };
    let addresses: Vec<_> = arguments.iter().map(address).collect();
    let pairs = arguments.iter_mut().zip(addresses);
    pairs
        .map(|(argument, address)| match &mut argument.data {
            Data::Value(bytes) => Arg::Value(bytes),
            Data::Null | Data::Buffer(_) | Data::Alias(_) => Arg::Memory(address),
            Data::Local(bytes) => Arg::Local(*bytes),
            Data::Image(image) => Arg::Image(image),
            Data::Sampler(sampler) => Arg::Sampler(*sampler),
        })
        .collect()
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
    let is_parameter = |text: &str| given.iter().any(|&(name, _)| name == text);
    let mut loaded: Vec<Argument> = Vec::new();
    while !pending.is_empty() {
        // One that refers to another argument waits for it. Of a cycle, the first fails.
        let waits = |text: &str| {
            let model = text.strip_prefix("like:").unwrap_or(text).split(':').next();
            pending.iter().any(|&(index, ..)| model == Some(&name(index)))
        };
        let next = pending.iter().position(|&(.., text)| !waits(text)).unwrap_or(0);
        let (index, kind, text) = pending.remove(next);
        let parameter = &parameters[index];
        let mut loader =
            Loader { loaded: &loaded, element: Element::of(&parameter.base_type), file: None };
        let is_alias = is_parameter(text) && !Path::new(text).is_file();
        let data = match kind {
            Kind::Value(size) => loader.value(text, size).map(Data::Value),
            Kind::Buffer if text == "null" => Ok(Data::Null),
            Kind::Buffer if is_alias => loader.alias(text),
            Kind::Buffer => loader.buffer(text, kernel.alignment()).map(Data::Buffer),
            Kind::Local => {
                parse_count(text).map(Data::Local).ok_or("it takes a number of bytes".into())
            }
            Kind::Image(_) if is_alias => {
                Err(format!("an image cannot be passed twice; like:{text} makes another"))
            }
            Kind::Image(ty) => loader.image(text, ty).map(Data::Image),
            Kind::Sampler => sampler(text).map(Data::Sampler),
        };
        let data = data.map_err(|cause| {
            Failure::Usage(format!("{} {}: {cause}", parameter.type_name, name(index)))
        })?;
        let file = loader.file;
        let is_constant = parameter.is_const || parameter.address_space == AddressSpace::Constant;
        let is_writable = !is_constant && parameter.access != Some(Access::ReadOnly);
        if let Data::Alias(owner) = &data
            && let Some(owner) = loaded.iter_mut().find(|argument| argument.name == *owner)
        {
            owner.is_writable |= is_writable;
        }
        loaded.push(Argument { name: name(index), is_writable, file, data });
    }
    loaded.sort_by_cached_key(|argument| {
        (0..parameters.len()).position(|index| name(index) == argument.name)
    });
    Ok(loaded)
}

/// Whether it is meant as numbers, even mistyped ones, and not as the name of a file.
fn is_list(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or_default().trim();
    let starts_as_number = first.starts_with(['-', '+'])
        || first.strip_prefix('.').unwrap_or(first).starts_with(|c: char| c.is_ascii_digit());
    let path = Path::new(text);
    let is_file = path.exists() || is_png(path) || text.ends_with(".npy");
    let is_word = first.parse::<f64>().is_ok() || first.parse::<bool>().is_ok();
    first.is_empty() || is_word || starts_as_number && !is_file
}

/// Makes the data for one parameter.
struct Loader<'a> {
    /// The arguments that it may refer to.
    loaded: &'a [Argument],
    /// The parameter's type, or what it points to; `None` for a struct.
    element: Option<Element>,
    /// The file that it has read.
    file: Option<PathBuf>,
}

impl Loader<'_> {
    fn read(&mut self, path: &str) -> Result<Array, String> {
        self.file = Some(path.into());
        Array::read(path)
    }

    fn value(&mut self, text: &str, size: usize) -> Result<Vec<u8>, String> {
        let Some(Element { scalar, length, .. }) = self.element else {
            if is_list(text) {
                return Err(format!("it takes a .npy file with its {size} bytes"));
            }
            return Ok(self.read(text)?.bytes.to_vec());
        };
        let bytes = parse_list(scalar, text)?;
        match bytes.len() / scalar.size() {
            count if count == 1 || count == length => {
                Ok(bytes.into_iter().cycle().take(size).collect())
            }
            count if length == 1 => Err(format!("it takes one number, not {count}")),
            count => Err(format!("it takes {length} numbers or one, not {count}")),
        }
    }

    fn alias(&self, name: &str) -> Result<Data, String> {
        let owner = find(self.loaded, name).filter(|owner| owner.memory().is_some());
        let owner = owner.ok_or_else(|| format!("no other buffer is named {name:?}"))?;
        Ok(Data::Alias(owner.name.clone()))
    }

    fn model(&self, name: &str) -> Option<&Data> {
        find(self.loaded, name).map(|model| &model.data)
    }

    fn buffer(&mut self, text: &str, alignment: usize) -> Result<Buffer, String> {
        let element = self.element;
        let mut buffer = match text.split_once(':') {
            Some(("zeros", size)) => Buffer::zeros(element, parse_size(size, None)?),
            Some(("like", name)) => match self.model(name) {
                Some(Data::Buffer(model)) => Buffer::like(element, model),
                Some(Data::Image(model)) => {
                    Buffer::zeros(element, model.size().iter().rev().copied().collect())
                }
                _ => Err(format!("no other buffer or image is named {name:?}")),
            },
            _ if is_list(text) => {
                let Element { scalar, .. } =
                    element.ok_or("it takes a .npy file or zeros:BYTES, not a list of numbers")?;
                Buffer::new(element, Array::parse(scalar, text)?, text, true)
            }
            _ => Buffer::new(element, self.read(text)?, text, false),
        }?;
        buffer.array.bytes.move_to(Side::End, alignment);
        Ok(buffer)
    }

    fn image(&mut self, mut text: &str, ty: ImageType) -> Result<Image, String> {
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
            Some(("zeros", size)) => {
                zeros(&parse_size(size, None)?, ChannelOrder::Rgba, ChannelType::Float)
            }
            Some(("like", name)) => match self.model(name) {
                Some(Data::Image(model)) => {
                    zeros(model.size(), model.order(), model.channel_type())
                }
                _ => Err(format!("no other image is named {name:?}")),
            },
            _ => picture::to_image(self.read(text)?, ty, order, channel_type),
        }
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

impl Argument {
    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// The memory of a buffer, unless it is another argument's.
    pub fn memory(&self) -> Option<&Fenced> {
        let Data::Buffer(buffer) = &self.data else { return None };
        Some(&buffer.array.bytes)
    }

    /// As [`memory`](Self::memory).
    pub fn memory_mut(&mut self) -> Option<&mut Fenced> {
        let Data::Buffer(buffer) = &mut self.data else { return None };
        Some(&mut buffer.array.bytes)
    }

    /// The bytes of a buffer or image, and none for anything else.
    pub fn contents_mut(&mut self) -> &mut [u8] {
        match &mut self.data {
            Data::Buffer(buffer) => &mut buffer.array.bytes,
            Data::Image(image) => image.pixels_mut(),
            _ => &mut [],
        }
    }

    /// The array of a buffer or image.
    pub fn view(&self) -> Option<View<'_>> {
        match &self.data {
            Data::Buffer(buffer) => Some(buffer.view()),
            Data::Image(image) => Some(picture::from_image(image)),
            _ => None,
        }
    }

    /// The global size with a work-item for each of a buffer's elements or an image's pixels, for a kernel that asks
    /// for ids in that many `dimensions`. `None` for what has no elements to count.
    pub fn extent(&self, dimensions: Option<usize>) -> Option<Result<Vec<usize>, String>> {
        let shape = match &self.data {
            Data::Image(image) => return Some(Ok(image.size().into())),
            Data::Buffer(buffer) if !buffer.is_opaque() => buffer.shape(),
            _ => return None,
        };
        let name = &self.name;
        Some(match (dimensions, shape.len()) {
            (Some(1), _) | (None, ..=1) => Ok(vec![shape.iter().product()]),
            (Some(used), rank) if used == rank => Ok(shape.iter().rev().copied().collect()),
            (Some(used), _) => Err(format!(
                "the kernel uses {used} dimensions, but `{name}` has the shape {shape:?}"
            )),
            (None, _) => Err(format!(
                "the kernel may or may not use the {} dimensions of `{name}`",
                shape.len()
            )),
        })
    }
}
