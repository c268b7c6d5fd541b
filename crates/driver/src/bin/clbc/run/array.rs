//! Numbers of one type with a shape, as files hold them.

use std::fmt;
use std::io::Read;
use std::path::Path;

use clbc::run::{Number, Scalar};

use super::{npy, picture};

/// The largest array that is read or made.
pub const MAX_BYTES: usize = 1 << 33;

/// The last dimension varies fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    pub scalar: Scalar,
    pub shape: Vec<usize>,
    pub bytes: Vec<u8>,
}

impl Array {
    /// The bytes of an array, unless they are over the limit.
    pub fn size(scalar: Scalar, shape: &[usize]) -> Result<usize, String> {
        // An empty array's other dimensions count too, so that no product of them overflows.
        let bytes =
            shape.iter().fold(scalar.size(), |bytes, &extent| bytes.saturating_mul(extent.max(1)));
        match shape.len() {
            65.. => Err("the shape has over 64 dimensions".into()),
            _ if bytes > MAX_BYTES => {
                Err(format!("the shape {shape:?} is over the limit of 8 GiB"))
            }
            _ => Ok(scalar.size() * shape.iter().product::<usize>()),
        }
    }

    pub fn zeros(scalar: Scalar, shape: Vec<usize>) -> Result<Self, String> {
        Ok(Self { bytes: vec![0; Self::size(scalar, &shape)?], scalar, shape })
    }

    /// Numbers between commas. One that its type cannot hold is an error.
    pub fn parse(scalar: Scalar, list: &str) -> Result<Self, String> {
        let mut bytes = Vec::new();
        for word in list.split(',').map(str::trim) {
            let wrong = || format!("{word:?} is not a value of type {scalar}");
            let (number, start) = (parse_number(scalar, word).ok_or_else(wrong)?, bytes.len());
            scalar.write(number, &mut bytes);
            let fits = match scalar.read(&bytes[start..]).next() {
                Some(Number::Real(held)) => {
                    !held.is_infinite() || word.to_lowercase().contains("inf")
                }
                held => held == Some(number),
            };
            if !fits {
                return Err(wrong());
            }
        }
        Ok(Self { scalar, shape: vec![bytes.len() / scalar.size()], bytes })
    }

    /// Reads a PNG or .npy file, whatever its name.
    pub fn read(path: &str) -> Result<Self, String> {
        let read = || {
            let (mut file, mut start) = (std::fs::File::open(path)?, Vec::new());
            file.by_ref().take(4).read_to_end(&mut start)?;
            if [b"\x89PNG", b"\x93NUM"].iter().any(|magic| start == *magic) {
                file.take(MAX_BYTES as u64 + (1 << 20)).read_to_end(&mut start)?;
            }
            Ok(start)
        };
        let decode = |bytes: Vec<u8>| match bytes[..] {
            [0x89, b'P', ..] => picture::decode(&bytes),
            [0x93, b'N', ..] => npy::decode(&bytes),
            _ => Err("it is neither a .npy nor a PNG file".into()),
        };
        read()
            .map_err(|error: std::io::Error| error.to_string())
            .and_then(decode)
            .map_err(|cause| format!("{path}: {cause}"))
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.scalar.read(&self.bytes)
    }

    /// The same numbers in another type, after `change`.
    pub fn convert(&self, scalar: Scalar, change: impl Fn(f64) -> f64) -> Self {
        let mut bytes = Vec::with_capacity(self.bytes.len() / self.scalar.size() * scalar.size());
        for number in self.numbers() {
            let real = match number {
                Number::Integer(integer) => integer as f64,
                Number::Real(real) => real,
            };
            scalar.write(Number::Real(change(real)), &mut bytes);
        }
        Self { scalar, shape: self.shape.clone(), bytes }
    }

    /// Changes the length of the last dimension, by cutting or with zeros.
    pub fn resize_rows(&mut self, length: usize) {
        let Some(last) = self.shape.last_mut() else { return };
        let (old, new) = (*last * self.scalar.size(), length * self.scalar.size());
        self.bytes = self
            .bytes
            .chunks(old)
            .flat_map(|row| row.iter().copied().chain([0; 8]).take(new))
            .collect();
        *last = length;
    }
}

fn parse_number(scalar: Scalar, word: &str) -> Option<Number> {
    if scalar.is_real() {
        return word.parse().ok().map(Number::Real);
    }
    let integer = match word.to_lowercase().split_once("0x") {
        Some((sign @ ("" | "-"), digits)) => i128::from_str_radix(&format!("{sign}{digits}"), 16),
        _ => word.parse(),
    };
    integer.ok().map(Number::Integer)
}

pub fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

impl fmt::Display for Array {
    /// One line for each run of the last dimension.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let row = self.shape.last().copied().unwrap_or(1).max(1);
        for (index, number) in self.numbers().enumerate() {
            formatter.write_str(if index % row == 0 && self.shape.len() > 1 {
                "\n  "
            } else {
                " "
            })?;
            match number {
                Number::Real(real) if self.scalar != Scalar::Double => {
                    write!(formatter, "{:?}", real as f32)?
                }
                _ => write!(formatter, "{number}")?,
            }
        }
        Ok(())
    }
}
