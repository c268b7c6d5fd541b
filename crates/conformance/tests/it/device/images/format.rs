//! Texels as OpenCL's "Conversion Rules" define them, in double precision.

use half::f16;

/// A channel order: OpenCL's number, and what each stored channel is. `I` and `L` are intensity
/// and luminance, and lower case marks sRGB.
#[derive(Clone, Copy, Debug)]
pub struct Order(pub u32, pub &'static str);

/// A channel type: OpenCL's number, and how it stores a channel.
#[derive(Clone, Copy, Debug)]
pub struct Type(pub u32, pub Storage);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Normalized {
        bits: u32,
        signed: bool,
    },
    Whole {
        bits: u32,
        signed: bool,
    },
    Half,
    Float,
    /// The bits of red, green and blue, from the top down.
    Packed([u32; 3]),
}

#[derive(Clone, Copy, Debug)]
pub struct Format(pub Order, pub Type);

#[rustfmt::skip]
pub fn formats() -> Vec<Format> {
    use Storage::*;
    let orders = [
        Order(0x10B0, "R"), Order(0x10B1, "A"), Order(0x10B2, "RG"), Order(0x10B3, "RA"), Order(0x10B5, "RGBA"),
        Order(0x10B6, "BGRA"), Order(0x10B7, "ARGB"), Order(0x10B8, "I"), Order(0x10B9, "L"), Order(0x10BD, "R"),
        Order(0x10C3, "ABGR"),
    ];
    let normalized = |bits, signed| Normalized { bits, signed };
    let whole = |bits, signed| Whole { bits, signed };
    let types = [
        Type(0x10D0, normalized(8, true)), Type(0x10D1, normalized(16, true)),
        Type(0x10D2, normalized(8, false)), Type(0x10D3, normalized(16, false)),
        Type(0x10D7, whole(8, true)), Type(0x10D8, whole(16, true)), Type(0x10D9, whole(32, true)),
        Type(0x10DA, whole(8, false)), Type(0x10DB, whole(16, false)), Type(0x10DC, whole(32, false)),
        Type(0x10DD, Half), Type(0x10DE, Float),
    ];
    let packed = [Type(0x10D4, Packed([5, 6, 5])), Type(0x10D5, Packed([5; 3])), Type(0x10D6, Packed([10; 3]))];
    let mut all: Vec<_> = orders.iter().flat_map(|&order| types.map(|ty| Format(order, ty))).collect();
    all.extend(packed.map(|ty| Format(Order(0x10B4, "RGB"), ty)));
    all.extend([Order(0x10C1, "rgbA"), Order(0x10C2, "bgrA")].map(|order| Format(order, types[2])));
    all
}

/// One channel's place in a texel.
struct Field {
    letter: char,
    shift: u32,
    storage: Storage,
}

impl Storage {
    fn bits(self) -> u32 {
        match self {
            Self::Normalized { bits, .. } | Self::Whole { bits, .. } => bits,
            Self::Half => 16,
            Self::Float => 32,
            Self::Packed(bits) => bits.iter().sum::<u32>().next_power_of_two(),
        }
    }

    /// The least and greatest stored integers, and the one that stands for 1.
    fn range(self) -> [f64; 3] {
        let signed = matches!(
            self,
            Self::Normalized { signed: true, .. } | Self::Whole { signed: true, .. }
        );
        let most = 2f64.powi(self.bits() as i32 - i32::from(signed)) - 1.0;
        [
            if signed { -most - 1.0 } else { 0.0 },
            most,
            if matches!(self, Self::Whole { .. }) { 1.0 } else { most },
        ]
    }
}

impl Field {
    fn stored(&self, texel: &[u8]) -> f64 {
        let word = texel.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte));
        let bits = (word >> self.shift) as u32 & u32::MAX >> (32 - self.storage.bits());
        match self.storage {
            Storage::Half => f16::from_bits(bits as u16).into(),
            Storage::Float => f32::from_bits(bits).into(),
            _ if f64::from(bits) > self.storage.range()[1] => {
                f64::from(bits) + 2.0 * self.storage.range()[0]
            }
            _ => bits.into(),
        }
    }

    fn value(&self, texel: &[u8]) -> f64 {
        let stored = self.stored(texel);
        let Storage::Normalized { .. } = self.storage else { return stored };
        match (stored / self.storage.range()[2]).max(-1.0) {
            x if self.letter.is_uppercase() => x,
            x if x <= 0.04045 => x / 12.92,
            x => ((x + 0.055) / 1.055).powf(2.4),
        }
    }

    /// What writing `x` should store, and how far from it the specification lets the result be.
    fn written(&self, x: f64) -> (f64, f64) {
        let x = match x {
            _ if self.letter.is_uppercase() || x.is_nan() => x,
            ..=0.0031308 => 12.92 * x,
            _ => 1.055 * x.powf(1.0 / 2.4) - 0.055,
        };
        match self.storage {
            Storage::Half => (f16::from_f32(x as f32).into(), 0.0),
            Storage::Float => (x, 0.0),
            _ if x.is_nan() => (0.0, 0.0),
            _ => {
                let [least, most, one] = self.storage.range();
                ((x * one).clamp(least, most), 0.51)
            }
        }
    }

    fn lanes(&self) -> &'static [usize] {
        match self.letter.to_ascii_uppercase() {
            'R' => &[0],
            'G' => &[1],
            'B' => &[2],
            'A' => &[3],
            'L' => &[0, 1, 2],
            _ => &[0, 1, 2, 3],
        }
    }
}

impl Format {
    pub fn storage(self) -> Storage {
        self.1.1
    }

    pub fn bytes(self) -> usize {
        let channels =
            if matches!(self.storage(), Storage::Packed(_)) { 1 } else { self.0.1.len() };
        channels * self.storage().bits() as usize / 8
    }

    fn fields(self) -> impl Iterator<Item = Field> {
        self.0.1.chars().enumerate().map(move |(i, letter)| match self.storage() {
            Storage::Packed(bits) => {
                let storage = Storage::Normalized { bits: bits[i], signed: false };
                Field { letter, shift: bits[i + 1..].iter().sum(), storage }
            }
            storage => Field { letter, shift: i as u32 * storage.bits(), storage },
        })
    }

    pub fn border(self) -> [f64; 4] {
        [0.0, 0.0, 0.0, if self.0.1.contains(['A', 'I']) { 0.0 } else { 1.0 }]
    }

    pub fn read(self, texel: &[u8]) -> [f64; 4] {
        let mut colour = [0.0, 0.0, 0.0, 1.0];
        for field in self.fields() {
            field.lanes().iter().for_each(|&lane| colour[lane] = field.value(texel));
        }
        colour
    }

    /// Whether writing that colour may leave this texel.
    pub fn holds(self, texel: &[u8], colour: [f64; 4]) -> bool {
        self.fields().all(|field| {
            let (got, (wanted, slack)) =
                (field.stored(texel), field.written(colour[field.lanes()[0]]));
            got == wanted || (got - wanted).abs() <= slack || (got.is_nan() && wanted.is_nan())
        })
    }
}
