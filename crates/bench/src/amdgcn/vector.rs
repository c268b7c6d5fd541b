//! The arithmetic of the vector unit.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::f64::consts::TAU;
use std::num::FpCategory;

use super::parse::{EXEC, Instruction, Operand, Place, Type};
use super::wave::Wave;

const INT: Type = Type('i', 32);

impl Wave<'_> {
    /// Both halves of a dual instruction read their operands before either writes.
    pub fn vector(&mut self, bundle: &[Instruction]) -> Option<()> {
        let mut writes = Vec::new();
        for instruction in bundle.iter().map(|it| (it.unit == "v").then_some(it)) {
            let instruction = instruction?;
            let (value_place, mask_place, sources) = self.roles(instruction)?;
            let mut mask = 0;
            for lane in self.active_lanes() {
                let (value, bit) = self.lane(instruction, sources, lane)?;
                writes.push((value_place, lane, value));
                mask |= u64::from(bit) << lane;
            }
            writes.push((mask_place, 0, mask));
        }
        writes.into_iter().for_each(|(place, lane, bits)| self.write(place, lane, bits));
        Some(())
    }

    /// Where an instruction writes each lane's value and each lane's bit, and what it reads.
    fn roles<'i>(&self, instruction: &'i Instruction) -> Option<(Place, Place, &'i [Operand])> {
        let name = &*instruction.name;
        let has_bit = name.contains("_co")
            || name == "div_scale"
            || name == "mad" && instruction.result.1 == 64;
        match &instruction.operands[..] {
            both @ [_, _] if name.starts_with("cmpx_") => {
                Some((Place::Nothing, self.mask(EXEC), both))
            }
            [mask, sources @ ..] if name.starts_with("cmp_") => {
                Some((Place::Nothing, mask.place, sources))
            }
            [value, mask, sources @ ..] if has_bit => Some((value.place, mask.place, sources)),
            [value, sources @ ..] => Some((value.place, Place::Nothing, sources)),
            [] => None,
        }
    }

    fn lane(
        &self,
        instruction: &Instruction,
        sources: &[Operand],
        lane: usize,
    ) -> Option<(u64, bool)> {
        let &Instruction { ref name, result, source, .. } = instruction;
        let read = |index, ty| sources.get::<usize>(index).map(|&it| self.read(it, lane, ty));
        let [a, b, c] = [0, 1, 2].map(|index| read(index, source).unwrap_or(0));
        let carry = |default: u64| read(2, Type('b', 64)).unwrap_or(default) >> lane & 1;
        if let Some(("cmp" | "cmpx", relation)) = name.split_once('_') {
            let holds = match relation {
                "class" => read(1, INT)? >> class(source, a) & 1 == 1,
                _ => compare(relation, source, a, b)?,
            };
            return Some((0, holds));
        } else if name.contains("_co") {
            let [a, b, carry] = [a, b, carry(0)].map(|bits| source.integer(bits));
            let total = match name.split('_').next()? {
                "add" | "addc" => a + b + carry,
                "sub" | "subb" => a - b - carry,
                "subrev" | "subbrev" => b - a - carry,
                _ => return None,
            };
            return Some((total as u64, total >> 32 != 0));
        }
        let [x, y, z] = [a, b, c].map(|bits| source.float(bits));
        let value = match &**name {
            "cndmask" => return Some((if carry(self.vcc()) == 1 { b } else { a }, false)),
            _ if source.1 == 16 && name != "mov" => return None,
            "cvt" => x,
            "cvt_ubyte0" | "cvt_ubyte1" | "cvt_ubyte2" | "cvt_ubyte3" => {
                a.to_le_bytes()[name.strip_prefix("cvt_ubyte")?.parse::<usize>().ok()?].into()
            }
            "ldexp" => libm::ldexp(x, read(1, INT)? as i32),
            "fmac" | "mac" => {
                let addend = source.float(self.read(instruction.operands[0], lane, source));
                float_operation(if name == "mac" { "mad" } else { "fma" }, source, [x, y, addend])?
            }
            _ if source.0 == 'f' => float_operation(name, source, [x, y, z])?,
            _ if instruction.clamps => return None,
            _ => return Some((integer_operation(name, source, [a, b, c])?, false)),
        } * instruction.factor;
        Some((result.encode(if instruction.clamps { value.clamp(0.0, 1.0) } else { value }), false))
    }
}

/// Whether a relation such as `lt` or `nge` holds.
pub fn compare(relation: &str, ty: Type, a: u64, b: u64) -> Option<bool> {
    let order = match ty.0 {
        'f' => ty.float(a).partial_cmp(&ty.float(b)),
        _ => Some(ty.integer(a).cmp(&ty.integer(b))),
    };
    Some(match relation {
        "eq" => order == Some(Equal),
        "lt" => order == Some(Less),
        "gt" => order == Some(Greater),
        "le" => matches!(order, Some(Less | Equal)),
        "ge" => matches!(order, Some(Greater | Equal)),
        "lg" | "ne" => matches!(order, Some(Less | Greater)),
        "o" => order.is_some(),
        "u" => order.is_none(),
        _ => !compare(relation.strip_prefix('n')?, ty, a, b)?,
    })
}

/// The bit of `v_cmp_class`'s mask. Every NaN counts as quiet.
fn class(ty: Type, bits: u64) -> u32 {
    let x = ty.float(bits);
    let size = match if ty.1 == 64 { x.classify() } else { (x as f32).classify() } {
        FpCategory::Nan => return 1,
        FpCategory::Zero => 0,
        FpCategory::Subnormal => 1,
        FpCategory::Normal => 2,
        FpCategory::Infinite => 3,
    };
    if x.is_sign_negative() { 5 - size } else { 6 + size }
}

/// The result before it is rounded to `ty`.
fn float_operation(name: &str, ty: Type, [x, y, z]: [f64; 3]) -> Option<f64> {
    Some(match name {
        "add" => x + y,
        "sub" => x - y,
        "subrev" => y - x,
        "mul" => x * y,
        "fma" | "fmaak" | "fmamk" | "div_fmas" if ty.1 == 64 => x.mul_add(y, z),
        "fma" | "fmaak" | "fmamk" | "div_fmas" => (x as f32).mul_add(y as f32, z as f32).into(),
        "mad" | "madak" | "madmk" => f64::from((x * y) as f32) + z,
        "min" => x.min(y),
        "max" => x.max(y),
        "min3" => x.min(y).min(z),
        "max3" => x.max(y).max(z),
        "minmax" => x.min(y).max(z),
        "maxmin" => x.max(y).min(z),
        "med3" => x.min(y).max(x.max(y).min(z)),
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "trunc" => x.trunc(),
        "rndne" => x.round_ties_even(),
        "fract" => (x - x.floor()).min(ty.float(ty.encode(1.0) - 1)),
        "frexp_exp" => libm::frexp(x).1.into(),
        "frexp_mant" => libm::frexp(x).0,
        "rcp" | "rcp_iflag" => x.recip(),
        "rsq" => x.sqrt().recip(),
        "sqrt" => x.sqrt(),
        "exp" => x.exp2(),
        "log" => x.log2(),
        "sin" => (TAU * x).sin(),
        "cos" => (TAU * x).cos(),
        // The steps of a division have no branch between them, so only the last one's result matters.
        "div_scale" => x,
        "div_fixup" => z / y,
        _ => return None,
    })
}

/// An operation that both units have, or the vector unit alone. Bits beyond the result's register are dropped later.
pub fn integer_operation(name: &str, ty: Type, operands: [u64; 3]) -> Option<u64> {
    let [a, b, c] = operands.map(|bits| ty.integer(bits));
    let shift = |count: i128| count as u32 % ty.1;
    let result = match name {
        "mov" => a,
        "not" => !a,
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "andn2" | "and_not1" => a & !b,
        "orn2" | "or_not1" => a | !b,
        "or3" => a | b | c,
        "xor3" => a ^ b ^ c,
        "and_or" => a & b | c,
        "bfi" => a & b | !a & c,
        "add" => a + b,
        "add3" => a + b + c,
        "xad" => (a ^ b) + c,
        "sub" => a - b,
        "subrev" => b - a,
        "mul" | "mul_lo" => a * b,
        "mul_hi" => (a * b) >> 32,
        // The addend is wider than the factors.
        "mad" => a * b + i128::from(operands[2]),
        "min" => a.min(b),
        "max" => a.max(b),
        "min3" => a.min(b).min(c),
        "max3" => a.max(b).max(c),
        "minmax" => a.min(b).max(c),
        "maxmin" => a.max(b).min(c),
        "med3" => a.min(b).max(a.max(b).min(c)),
        "lshl" => a << shift(b),
        "lshr" | "ashr" => a >> shift(b),
        "lshlrev" => b << shift(a),
        "lshrrev" | "ashrrev" => b >> shift(a),
        "lshl_add" => (a << shift(b)) + c,
        "lshl_or" => a << shift(b) | c,
        "add_lshl" => (a + b) << shift(c),
        "alignbit" => (a << 32 | b) >> shift(c),
        "bfe" if shift(c) == 0 => 0,
        "bfe" => Type(ty.0, shift(c)).integer((a >> shift(b)) as u64),
        "brev" | "bfrev" => ((a as u64).reverse_bits() >> (64 - ty.1)).into(),
        "ffbh" | "clz" if ty.0 == 'u' => {
            if a == 0 {
                -1
            } else {
                (a as u32).leading_zeros().into()
            }
        }
        _ => return None,
    };
    Some(result as u64)
}
