//! Reads an instruction as LLVM's disassembler prints it.

pub const VCC: usize = 106;
pub const EXEC: usize = 126;

/// Instructions that only wait or give hints.
const HINTS: [&str; 7] =
    ["s_clause", "s_delay_alu", "s_nop", "s_sendmsg", "s_set_inst", "s_setprio", "s_waitcnt"];

/// How an instruction takes bits: `f`, `i`, `u` or `b`, and how many.
#[derive(Clone, Copy, PartialEq)]
pub struct Type(pub char, pub u32);

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The first register, and how many.
    Scalar(usize, usize),
    Vector(usize, usize),
    /// The 16 bits of a vector register from this bit on.
    Half(usize, u32),
    Integer(i64),
    /// A constant in hexadecimal, which is the high half of a double.
    Literal(u64),
    Float(f64),
    /// `off`, or an operand that reads as zero and drops what is written.
    Nothing,
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub place: Place,
    pub absolute: bool,
    pub negated: bool,
}

pub struct Instruction<'a> {
    /// `s`, `v` or `global`.
    pub unit: &'a str,
    /// The mnemonic without its unit, types and encoding.
    pub name: String,
    pub result: Type,
    pub source: Type,
    pub operands: Vec<Operand>,
    pub offset: i64,
    pub clamps: bool,
    /// The output modifier.
    pub factor: f64,
}

/// What is issued at one address: nothing for a hint, or two instructions for a dual one. `None` if it is unknown.
pub fn bundle(text: &str) -> Option<Vec<Instruction<'_>>> {
    if HINTS.iter().any(|hint| text.starts_with(hint)) {
        return Some(Vec::new());
    }
    text.split(" :: ").map(instruction).collect()
}

fn instruction(text: &str) -> Option<Instruction<'_>> {
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let (unit, mnemonic) = words.next()?.split_once('_')?;
    let parts = mnemonic.split('_').filter(|part| !["dual", "e32", "e64", "nc"].contains(part));
    let types: Vec<Type> = parts.clone().filter_map(type_of).collect();
    let word = Type('b', 32);
    let mut instruction = Instruction {
        unit,
        name: parts.filter(|part| type_of(part).is_none()).collect::<Vec<_>>().join("_"),
        result: *types.first().unwrap_or(&word),
        source: *types.last().unwrap_or(&word),
        operands: Vec::new(),
        offset: 0,
        clamps: false,
        factor: 1.0,
    };
    for word in words {
        match word.split_once(':') {
            Some(("offset", offset)) => instruction.offset = integer(offset)?,
            Some(("mul", factor)) => instruction.factor = factor.parse().ok()?,
            Some(("div", "2")) => instruction.factor = 0.5,
            _ if word == "clamp" => instruction.clamps = true,
            _ => instruction.operands.push(operand(word)?),
        }
    }
    Some(instruction)
}

fn type_of(part: &str) -> Option<Type> {
    let (kind, bits) = (part.chars().next()?, part.get(1..)?.parse().ok()?);
    "fiub".contains(kind).then_some(Type(kind, bits))
}

fn operand(word: &str) -> Option<Operand> {
    let between = |start, end| word.strip_prefix::<&str>(start)?.strip_suffix::<&str>(end);
    if let Some(place) = place(between("lit(", ")").unwrap_or(word)) {
        Some(Operand { place, absolute: false, negated: false })
    } else if let Some(inner) = between("-", "").or(between("neg(", ")")) {
        Some(Operand { negated: true, ..operand(inner)? })
    } else {
        Some(Operand { absolute: true, ..operand(between("|", "|")?)? })
    }
}

fn place(word: &str) -> Option<Place> {
    let registers = |file: char| {
        let range = word.strip_prefix(file)?.trim_matches(['[', ']']);
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
        Some((first, last.checked_sub(first)? + 1))
    };
    let half = |suffix, bit| {
        Some(Place::Half(word.strip_prefix('v')?.strip_suffix::<&str>(suffix)?.parse().ok()?, bit))
    };
    match word {
        "off" | "null" => Some(Place::Nothing),
        "vcc" => Some(Place::Scalar(VCC, 2)),
        "vcc_lo" => Some(Place::Scalar(VCC, 1)),
        "vcc_hi" => Some(Place::Scalar(VCC + 1, 1)),
        "exec" => Some(Place::Scalar(EXEC, 2)),
        "exec_lo" => Some(Place::Scalar(EXEC, 1)),
        _ if word.starts_with("0x") => Some(Place::Literal(integer(word)? as u64)),
        _ => (registers('s').map(|(first, count)| Place::Scalar(first, count)))
            .or(registers('v').map(|(first, count)| Place::Vector(first, count)))
            .or(half(".l", 0).or(half(".h", 16)))
            .or(integer(word).map(Place::Integer))
            .or(word.parse().ok().map(Place::Float)),
    }
}

fn integer(word: &str) -> Option<i64> {
    match word.split_once("0x") {
        Some(("", digits)) => u64::from_str_radix(digits, 16).ok().map(|bits| bits as i64),
        Some(("-", digits)) => i64::from_str_radix(digits, 16).ok().map(|size| -size),
        _ => word.parse().ok(),
    }
}
