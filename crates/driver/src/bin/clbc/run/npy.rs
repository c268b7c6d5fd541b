//! NumPy's .npy format, for arrays of plain numbers.

use clbc::run::Scalar;
use strum::VariantArray;

use super::array::Array;

const MAGIC: &[u8] = b"\x93NUMPY";

fn type_code(scalar: Scalar) -> String {
    let kind = if scalar.is_real() {
        'f'
    } else if scalar.is_signed() {
        'i'
    } else {
        'u'
    };
    format!("{kind}{}", scalar.size())
}

pub fn encode(array: &Array) -> Vec<u8> {
    let order = if array.scalar.size() == 1 { '|' } else { '<' };
    let shape: String = array.shape.iter().map(|extent| format!("{extent}, ")).collect();
    let fields = format!(
        "{{'descr': '{order}{}', 'fortran_order': False, 'shape': ({shape}), }}",
        type_code(array.scalar)
    );
    // The data starts at a multiple of 64, after 10 bytes and the header.
    let width = (fields.len() + 11).next_multiple_of(64) - 11;
    let header = format!("{fields:width$}\n");
    [MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes(), &array.bytes].concat()
}

pub fn decode(file: &[u8]) -> Result<Array, String> {
    let (header, data) = split(file).ok_or("its header is cut short or of an unknown version")?;
    let header: String = header
        .iter()
        .filter(|byte| !b" \t\r\n'\"".contains(byte))
        .map(|&byte| char::from(byte))
        .collect();
    let field = |start: &str, ends: &[char]| {
        let value = header.split_once(start).and_then(|(_, rest)| rest.split(ends).next());
        value.ok_or_else(|| format!("its header has no {}", start.trim_end_matches([':', '('])))
    };
    let description = field("descr:", &[',', '}'])?;
    if description.starts_with('[') {
        return Err("it holds records; save their bytes, with .view(numpy.uint8)".into());
    }
    let code = description.trim_start_matches(['<', '>', '|', '=']).replace("b1", "u1");
    let scalar = Scalar::VARIANTS.iter().copied().find(|&scalar| type_code(scalar) == code);
    let scalar = scalar.ok_or_else(|| {
        format!("its type {description:?} is not a plain integer or floating-point type")
    })?;
    let extents = field("shape:(", &[')'])?.split_terminator(',').map(str::parse);
    let shape: Vec<usize> =
        extents.collect::<Result<_, _>>().map_err(|_| "its shape is not a list of sizes")?;
    let size = Array::size(scalar, &shape)?;
    if data.len() != size {
        return Err(format!(
            "its shape {shape:?} needs {size} bytes of data, but it has {}",
            data.len()
        ));
    }
    let by_columns = field("fortran_order:", &[',', '}'])? == "True";
    let mut bytes = if by_columns { to_rows(data, &shape, scalar.size()) } else { data.to_vec() };
    if description.starts_with('>') {
        bytes.chunks_mut(scalar.size()).for_each(<[u8]>::reverse);
    }
    Ok(Array { scalar, shape, bytes })
}

/// The header and the data.
fn split(file: &[u8]) -> Option<(&[u8], &[u8])> {
    match *file.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => {
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)
        }
        _ => None,
    }
}

/// Reorders data whose first dimension varies fastest.
fn to_rows(data: &[u8], shape: &[usize], size: usize) -> Vec<u8> {
    let source = |index: usize| {
        shape
            .iter()
            .rev()
            .fold((index, 0), |(rest, source), &extent| {
                (rest / extent, source * extent + rest % extent)
            })
            .1
    };
    (0..data.len() / size)
        .flat_map(|index| &data[source(index) * size..][..size])
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(header: &str, data: &[u8]) -> Vec<u8> {
        [MAGIC, &[1, 0, header.len() as u8, 0], header.as_bytes(), data].concat()
    }

    #[test]
    fn big_endian_columns_become_little_endian_rows() {
        let header = "{'descr': '>u2', 'fortran_order': True, 'shape': (2, 3), }";
        let array = decode(&file(header, &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 6])).unwrap();
        assert_eq!(array.to_string(), "\n  1 2 3\n  4 5 6");
    }

    #[test]
    fn random_arrays_round_trip_and_damage_never_panics() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let shape = (0..random.usize(0..4)).map(|_| random.usize(0..4)).collect();
            let mut array = Array::zeros(*random.choice(Scalar::VARIANTS).unwrap(), shape).unwrap();
            random.fill(&mut array.bytes);
            let mut bytes = encode(&array);
            assert_eq!((bytes.len() - array.bytes.len()) % 64, 0);
            assert_eq!(decode(&bytes), Ok(array));
            assert!(decode(&bytes[..random.usize(..bytes.len())]).is_err());
            let index = random.usize(..bytes.len());
            bytes[index] = *random.choice(b"9(,':\xff").unwrap();
            if let Ok(damaged) = decode(&bytes) {
                assert_eq!(Array::size(damaged.scalar, &damaged.shape), Ok(damaged.bytes.len()));
            }
        }
    }
}
