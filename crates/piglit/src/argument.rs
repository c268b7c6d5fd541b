//! The values of `arg_in` and `arg_out` lines, and the comparison with what a kernel wrote.

use std::collections::BTreeSet;
use std::ffi::CString;

use anyhow::{Context, Result, bail, ensure};
use clbc::run::{Image, Number, Sampler, Scalar};

/// The most elements in a buffer.
const MAX_ELEMENTS: usize = 1 << 24;
/// Fills memory that the description leaves unset, so that a missing store does not pass for a zero.
const UNSET: u8 = 0xA5;

/// One line.
pub struct Argument {
    pub index: usize,
    pub kind: Kind,
    scalar: Scalar,
    /// The length of each vector.
    width: usize,
    /// The number of vectors.
    count: usize,
    /// Repeated to fill; empty where they do not matter.
    values: Vec<Number>,
    tolerance: Tolerance,
}

pub enum Kind {
    Value,
    Buffer,
    Null,
    Image(Box<Image>),
    Sampler(Sampler),
}

#[derive(Clone, Copy)]
enum Tolerance {
    Absolute(f64),
    Ulps(f64),
}

impl Argument {
    pub fn parse(line: &str) -> Result<Self> {
        let line = line.replace(['[', ']'], " ");
        let words: Vec<&str> = line.split_whitespace().collect();
        let setting = |key: &str| {
            words
                .windows(2)
                .find(|pair| pair[0] == key)
                .map(|pair| pair[1])
                .with_context(|| format!("no {key}"))
        };
        let (kind, type_name, count, rest) = match words[..] {
            [_, "buffer", type_name, count, "NULL" | "null"] => {
                (Kind::Null, type_name, count.parse()?, &[][..])
            }
            [_, "buffer", type_name, count, ref rest @ ..] => {
                (Kind::Buffer, type_name, count.parse()?, rest)
            }
            [_, "image", type_name, ref rest @ ..] => {
                ensure!(setting("image_type")? == "2d", "only 2d images are known");
                let size: [usize; 2] =
                    [setting("image_width")?.parse()?, setting("image_height")?.parse()?];
                let (order, channel_type) = (
                    setting("image_channel_order")?.parse()?,
                    setting("image_channel_data_type")?.parse()?,
                );
                ensure!(size[0].saturating_mul(size[1]) <= MAX_ELEMENTS, "the image is too large");
                (
                    Kind::Image(Image::zeroed(order, channel_type, &size)?.into()),
                    type_name,
                    size[0] * size[1],
                    rest,
                )
            }
            [_, "sampler", ..] => {
                let (normalized, linear) =
                    (setting("normalized_coords")? == "1", setting("filter_mode")? == "LINEAR");
                (
                    Kind::Sampler(Sampler {
                        normalized,
                        linear,
                        addressing: setting("addressing_mode")?.parse()?,
                    }),
                    "int",
                    0,
                    &[][..],
                )
            }
            [_, type_name, ref rest @ ..] => (Kind::Value, type_name, 1, rest),
            _ => bail!("expected an index and a type"),
        };
        ensure!(count <= MAX_ELEMENTS, "the buffer is too large");
        let (scalar, width) =
            Scalar::of_type(type_name).with_context(|| format!("unknown type {type_name:?}"))?;
        let list = rest
            .split(|word| *word == "tolerance" || word.starts_with("image_"))
            .next()
            .unwrap_or_default();
        let numbers = |list: &[&str]| {
            list.iter().map(|word| number(scalar, word)).collect::<Result<Vec<_>>>()
        };
        let values = match list {
            [] | ["random" | "RANDOM"] => Vec::new(),
            ["repeat" | "REPEAT", list @ ..] => numbers(list)?,
            _ if list.len() == count * width => numbers(list)?,
            _ => bail!("expected {} values, not {}", count * width, list.len()),
        };
        let tolerance = match setting("tolerance") {
            Ok(amount) if rest.contains(&"ulp") => Tolerance::Ulps(amount.parse()?),
            Ok(amount) => Tolerance::Absolute(amount.parse()?),
            Err(_) => Tolerance::Absolute(0.0),
        };
        Ok(Self { index: words[0].parse()?, kind, scalar, width, count, values, tolerance })
    }

    /// The bytes of one vector; a 3-vector has the room of four.
    fn stride(&self) -> usize {
        self.width.next_power_of_two() * self.scalar.size()
    }

    /// The memory before the launch: the values, if it is an input.
    pub fn bytes(&self, is_input: bool) -> Vec<u8> {
        let (mut bytes, mut values) = (Vec::new(), self.values.iter().cycle());
        for vector in 1..=self.count {
            values
                .by_ref()
                .take(if is_input { self.width } else { 0 })
                .for_each(|&value| self.scalar.write(value, &mut bytes));
            bytes.resize(vector * self.stride(), UNSET);
        }
        bytes
    }

    /// Lists the distinct values in `bytes` that are not as expected.
    pub fn mismatch(&self, bytes: &[u8]) -> Option<String> {
        let elements = |bytes: &[u8]| -> Vec<Number> {
            bytes
                .chunks(self.stride())
                .flat_map(|vector| self.scalar.read(vector).take(self.width))
                .collect()
        };
        let (found, wanted) = (elements(bytes), elements(&self.bytes(true)));
        if found.len() < wanted.len() {
            return Some(format!("argument {} has only {} elements", self.index, found.len()));
        }
        let wrong =
            found.into_iter().zip(wanted).filter(|&(found, wanted)| !self.accepts(found, wanted));
        let pairs: BTreeSet<String> =
            wrong.map(|(found, wanted)| format!("{found} for {wanted}")).collect();
        (!pairs.is_empty())
            .then(|| format!("argument {} has {}", self.index, Vec::from_iter(pairs).join(", ")))
    }

    fn accepts(&self, found: Number, wanted: Number) -> bool {
        match (found, wanted, self.tolerance) {
            (
                Number::Integer(found),
                Number::Integer(wanted),
                Tolerance::Absolute(most) | Tolerance::Ulps(most),
            ) => found.abs_diff(wanted) as f64 <= most,
            (Number::Real(found), Number::Real(wanted), _) if wanted.is_nan() => found.is_nan(),
            (Number::Real(found), Number::Real(wanted), _)
                if wanted.is_infinite() || found == wanted =>
            {
                found.to_bits() == wanted.to_bits()
            }
            (Number::Real(found), Number::Real(wanted), Tolerance::Absolute(most)) => {
                (found - wanted).abs() <= most
            }
            (Number::Real(found), Number::Real(wanted), Tolerance::Ulps(most)) => {
                (found - wanted).abs() <= most * gap_above(self.scalar, wanted)
            }
            _ => false,
        }
    }
}

/// The distance from `|value|` to the next larger number of its type.
fn gap_above(scalar: Scalar, value: f64) -> f64 {
    let (fraction_bits, least_exponent) = match scalar {
        Scalar::Half => (10, -14),
        Scalar::Float => (23, -126),
        _ => (52, -1022),
    };
    let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
    f64::from(exponent.max(least_exponent) - fraction_bits).exp2()
}

/// Reads a number as C does, since the files use octal, hexadecimal floats and C's spellings of infinity.
fn number(scalar: Scalar, word: &str) -> Result<Number> {
    let (text, mut end) = (CString::new(word)?, std::ptr::null_mut());
    // SAFETY: `text` is a C string, and `end` is set to point into it.
    let (number, is_whole) = unsafe {
        let number = match scalar.is_real() {
            true => Number::Real(libc::strtod(text.as_ptr(), &mut end)),
            false => Number::Integer(libc::strtoull(text.as_ptr(), &mut end, 0).into()),
        };
        (number, *end == 0)
    };
    ensure!(is_whole, "{word:?} is not a {scalar}");
    Ok(number)
}
