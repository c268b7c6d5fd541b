//! A wave's registers, its memory accesses and its path through the code.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};

use super::parse::{EXEC, Instruction, Operand, Place, Type, VCC};

/// No math function comes near this on ordinary inputs.
const MOST_INSTRUCTIONS: usize = 100_000;

/// The text and the parsed form of each instruction, by its address.
pub type Program<'a> = BTreeMap<usize, (&'a str, Option<Vec<Instruction<'a>>>)>;

pub struct Wave<'a> {
    pub lanes: usize,
    pub scc: bool,
    /// The address of the next instruction.
    pub next: usize,
    sgprs: [u32; 128],
    vgprs: Vec<[u32; 64]>,
    memory: &'a mut [u8],
}

impl Type {
    /// The number that these bits stand for, which is rounded for a long integer.
    pub fn float(self, bits: u64) -> f64 {
        match self {
            Self('f', 64) => f64::from_bits(bits),
            Self('f', _) => f32::from_bits(bits as u32).into(),
            _ => self.integer(bits) as f64,
        }
    }

    pub fn integer(self, bits: u64) -> i128 {
        let unused = 64 - self.1.min(64);
        match self.0 {
            'i' => ((bits << unused) as i64 >> unused).into(),
            _ => (bits << unused >> unused).into(),
        }
    }

    /// The nearest float, or the integer towards zero with saturation.
    pub fn encode(self, value: f64) -> u64 {
        match self {
            Self('f', 64) => value.to_bits(),
            Self('f', _) => (value as f32).to_bits().into(),
            Self('i', _) => value as i32 as u64,
            _ => (value as u32).into(),
        }
    }
}

impl<'a> Wave<'a> {
    /// The wave that starts at local id `first`, with the address of the arguments in a pair of scalar registers.
    pub fn new(
        lanes: usize,
        first: usize,
        pair: usize,
        arguments: usize,
        memory: &'a mut [u8],
    ) -> Self {
        let mut wave =
            Self { lanes, scc: false, next: 0, sgprs: [0; 128], vgprs: vec![[0; 64]; 256], memory };
        wave.vgprs[0] = std::array::from_fn(|lane| (first + lane) as u32);
        wave.write(Place::Scalar(pair, 2), 0, arguments as u64);
        wave.write(wave.mask(EXEC), 0, u64::MAX);
        wave
    }

    /// Runs to the end, and returns how many instructions were issued.
    pub fn run(&mut self, program: &Program, entry: usize) -> Result<usize> {
        self.next = entry;
        for issued in 1..MOST_INSTRUCTIONS {
            let (text, bundle) = program.get(&self.next).context("a wave left the code")?;
            if *text == "s_endpgm" {
                return Ok(issued);
            }
            // A branch or call is 4 bytes long; padding may follow it.
            let after = self.next + 4;
            self.next = program.range(after..).next().map_or(after, |(&address, _)| address);
            let done = bundle.as_ref().and_then(|bundle| match &bundle[..] {
                [] => Some(()),
                [one] if one.unit == "global" || one.name.starts_with("load") => self.access(one),
                [one] if one.unit == "s" => self.scalar(one, after),
                _ => self.vector(bundle),
            });
            done.with_context(|| {
                format!("the interpreter in crates/bench/src/amdgcn cannot run `{text}`")
            })?;
        }
        bail!("a wave did not end within {MOST_INSTRUCTIONS} instructions")
    }

    /// [`VCC`] or [`EXEC`], at this wave's size.
    pub fn mask(&self, register: usize) -> Place {
        Place::Scalar(register, self.lanes / 32)
    }

    pub fn vcc(&self) -> u64 {
        self.bits(self.mask(VCC), 0, Type('b', 64))
    }

    pub fn exec(&self) -> u64 {
        self.bits(self.mask(EXEC), 0, Type('b', 64))
    }

    pub fn active_lanes(&self) -> impl Iterator<Item = usize> + use<> {
        let exec = self.exec();
        (0..self.lanes).filter(move |lane| exec >> lane & 1 == 1)
    }

    pub fn read(&self, operand: Operand, lane: usize, ty: Type) -> u64 {
        let (bits, sign) = (self.bits(operand.place, lane, ty), 1 << (ty.1.min(64) - 1));
        (if operand.absolute { bits & !sign } else { bits })
            ^ if operand.negated { sign } else { 0 }
    }

    fn bits(&self, place: Place, lane: usize, ty: Type) -> u64 {
        let join = |count: usize, word: &dyn Fn(usize) -> u32| {
            (0..count.min(2)).map(|index| u64::from(word(index)) << (32 * index)).sum()
        };
        match place {
            Place::Scalar(first, count) => join(count, &|index| self.sgprs[first + index]),
            Place::Vector(first, count) => join(count, &|index| self.vgprs[first + index][lane]),
            Place::Half(register, bit) => (self.vgprs[register][lane] >> bit & 0xffff).into(),
            Place::Integer(value) => value as u64,
            Place::Literal(bits) if ty == Type('f', 64) && bits >> 32 == 0 => bits << 32,
            Place::Literal(bits) => bits,
            Place::Float(value) => Type('f', ty.1).encode(value),
            Place::Nothing => 0,
        }
    }

    pub fn write(&mut self, place: Place, lane: usize, bits: u64) {
        self.write_words(place, lane, &[bits as u32, (bits >> 32) as u32]);
    }

    fn write_words(&mut self, place: Place, lane: usize, words: &[u32]) {
        for (index, &word) in words.iter().enumerate() {
            match place {
                Place::Scalar(first, count) if index < count => self.sgprs[first + index] = word,
                Place::Vector(first, count) if index < count => {
                    self.vgprs[first + index][lane] = word
                }
                Place::Half(register, bit) if index == 0 => {
                    let whole = &mut self.vgprs[register][lane];
                    *whole = *whole & !(0xffff << bit) | (word & 0xffff) << bit;
                }
                _ => {}
            }
        }
    }

    /// A load or store of whole words.
    fn access(&mut self, instruction: &Instruction) -> Option<()> {
        let (action, size) =
            instruction.name.split_once('_').unwrap_or((&instruction.name, "dword"));
        let is_whole = size.starts_with("dword") && instruction.source.1 >= 32;
        let (data, terms) = match (action, &instruction.operands[..]) {
            ("load", &[data, first, second]) | ("store", &[first, data, second]) if is_whole => {
                (data.place, [first, second])
            }
            _ => return None,
        };
        let (Place::Scalar(first, count) | Place::Vector(first, count)) = data else { return None };
        let lanes: Vec<usize> =
            if instruction.unit == "s" { vec![0] } else { self.active_lanes().collect() };
        for lane in lanes {
            let terms = terms.map(|term| self.read(term, lane, Type('b', 64)));
            let address = terms[0].wrapping_add(terms[1]).wrapping_add_signed(instruction.offset);
            let bytes = self.memory.get_mut(address as usize..)?.get_mut(..4 * count)?;
            if action == "store" {
                let words: Vec<u32> =
                    self.vgprs[first..][..count].iter().map(|it| it[lane]).collect();
                bytes.copy_from_slice(bytemuck::cast_slice(&words));
            } else {
                let words: Vec<u32> = bytes.chunks(4).map(bytemuck::pod_read_unaligned).collect();
                self.write_words(data, lane, &words);
            }
        }
        Some(())
    }
}
