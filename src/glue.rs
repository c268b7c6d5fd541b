//! Small functions that are made on request and written into a cut: one basic block round some calls.

use alloc::{string::String, vec, vec::Vec};

use crate::bitcode::codes::{constant, instruction};

/// A scalar type of LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Half,
    Float,
    Double,
    Int(u32),
    /// With its address space.
    Pointer(u32),
}

/// A scalar, or a vector if it has `lanes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub element: Element,
    pub lanes: Option<u32>,
}

pub const INT: Element = Element::Int(32);
pub const POINTER: Element = Element::Pointer(0);

impl Element {
    pub fn with(self, lanes: Option<u32>) -> Type {
        Type { element: self, lanes }
    }

    pub fn scalar(self) -> Type {
        self.with(None)
    }

    /// A pointer counts as the least that any target aligns it to.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half => 16,
            Self::Float | Self::Pointer(_) => 32,
            Self::Double => 64,
            Self::Int(bits) => bits,
        }
    }

    /// Its natural alignment, as bitcode spells it.
    fn alignment(self) -> Operand {
        Operand::Literal(u64::from((self.bits() / 8).ilog2() + 1))
    }
}

/// A function's type. Two results are returned as a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prototype {
    pub parameters: Vec<Type>,
    pub results: Vec<Type>,
}

/// An attribute of a function or a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// By its number in bitcode.
    Switch(u64),
    Text(&'static str, String),
}

impl Attribute {
    pub const ALWAYS_INLINE: Self = Self::Switch(2);
    pub const NO_BUILTIN: Self = Self::Switch(10);
    pub const NO_INLINE: Self = Self::Switch(14);
    pub const NO_UNWIND: Self = Self::Switch(18);
    pub const READ_NONE: Self = Self::Switch(20);
    pub const SPECULATABLE: Self = Self::Switch(53);
    pub const WILL_RETURN: Self = Self::Switch(61);
}

/// The predicates of `fcmp` that are used, by their numbers in bitcode.
#[derive(Clone, Copy)]
pub enum Predicate {
    Equal = 1,
    Unordered = 8,
}

/// Binary operators likewise. The operands' type says whether they are those of floating point.
#[derive(Clone, Copy)]
pub enum Operator {
    Add = 0,
    Multiply = 2,
    And = 10,
}

/// Calling conventions likewise.
#[derive(Clone, Copy)]
pub enum Convention {
    C = 0,
    /// The vector function ABI's on AArch64, whose callers count on all of q8 to q23 to stay.
    Aarch64Vector = 97,
}

/// Where a value is defined. Bitcode numbers a function's values in this order.
#[derive(Clone, Copy)]
pub enum Place {
    /// By its position in [`Function::callees`].
    Callee(usize),
    Parameter(usize),
    Constant(usize),
    Instruction(usize),
}

#[derive(Clone, Copy)]
pub struct Value {
    place: Place,
    pub ty: Type,
}

/// An operand of a record, before types and values have their ids.
pub enum Operand {
    Literal(u64),
    Type(Type),
    Struct(Vec<Type>),
    Prototype(Prototype),
    Attributes(Vec<Attribute>),
    Relative(Place),
    Absolute(Place),
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Relative(value.place)
    }
}

/// A record of a constant or an instruction.
pub struct Item {
    pub code: u32,
    pub operands: Vec<Operand>,
    pub gives_value: bool,
}

/// A definition, and the builder of its body.
pub struct Function {
    pub name: String,
    pub prototype: Prototype,
    pub attributes: Vec<Attribute>,
    pub convention: Convention,
    /// Whether it is an object file's export. Others are `linkonce_odr` and hidden, like the builtins.
    pub is_exported: bool,
    /// The alignment of its code in bytes, if the back end's own will not do.
    pub alignment: Option<u32>,
    /// The functions that it mentions.
    pub callees: Vec<(String, Prototype)>,
    /// Each constant follows the record that sets its type.
    pub constants: Vec<Item>,
    pub instructions: Vec<Item>,
    values: usize,
}

impl Function {
    pub fn new(name: &str, prototype: Prototype) -> Self {
        Self {
            name: name.into(),
            prototype,
            attributes: Vec::new(),
            convention: Convention::C,
            is_exported: false,
            alignment: None,
            callees: Vec::new(),
            constants: Vec::new(),
            instructions: Vec::new(),
            values: 0,
        }
    }

    pub fn parameters(&self) -> Vec<Value> {
        let types = self.prototype.parameters.iter().enumerate();
        types.map(|(index, &ty)| Value { place: Place::Parameter(index), ty }).collect()
    }

    pub fn constant_count(&self) -> usize {
        self.constants.len() / 2
    }

    fn constant(&mut self, ty: Operand, code: u32, operands: Vec<Operand>) -> Place {
        let place = Place::Constant(self.constant_count());
        let set_type = Item { code: constant::SET_TYPE, operands: vec![ty], gives_value: false };
        self.constants.extend([set_type, Item { code, operands, gives_value: true }]);
        place
    }

    fn literal(&mut self, ty: Type, code: u32, words: impl IntoIterator<Item = u64>) -> Value {
        let operands = words.into_iter().map(Operand::Literal).collect();
        Value { place: self.constant(Operand::Type(ty), code, operands), ty }
    }

    pub fn poison(&mut self, ty: Type) -> Value {
        self.literal(ty, constant::POISON, [])
    }

    pub fn int(&mut self, value: i32) -> Value {
        let sign_last = u64::from(value.unsigned_abs()) << 1 | u64::from(value < 0);
        self.literal(INT.scalar(), constant::INTEGER, [sign_last])
    }

    /// A float or a double.
    pub fn number(&mut self, element: Element, value: f64) -> Value {
        let is_double = element == Element::Double;
        let bits = if is_double { value.to_bits() } else { (value as f32).to_bits().into() };
        self.literal(element.scalar(), constant::FLOAT, [bits])
    }

    fn effect(&mut self, code: u32, operands: Vec<Operand>) {
        self.instructions.push(Item { code, operands, gives_value: false });
    }

    fn result(&mut self, code: u32, operands: Vec<Operand>) -> Place {
        self.instructions.push(Item { code, operands, gives_value: true });
        self.values += 1;
        Place::Instruction(self.values - 1)
    }

    fn value(&mut self, ty: Type, code: u32, operands: Vec<Operand>) -> Value {
        Value { place: self.result(code, operands), ty }
    }

    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        let operands = vec![left.into(), right.into(), Operand::Literal(operator as u64)];
        self.value(left.ty, instruction::BINARY, operands)
    }

    pub fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        let operands = vec![left.into(), right.into(), Operand::Literal(predicate as u64)];
        self.value(Element::Int(1).scalar(), instruction::COMPARE, operands)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.value(
            then.ty,
            instruction::SELECT,
            vec![then.into(), otherwise.into(), condition.into()],
        )
    }

    /// Rounds or extends floating-point values.
    pub fn convert(&mut self, value: Value, element: Element) -> Value {
        const TRUNCATE: u64 = 7;
        const EXTEND: u64 = 8;
        let ty = element.with(value.ty.lanes);
        let cast = if element.bits() < value.ty.element.bits() { TRUNCATE } else { EXTEND };
        self.value(
            ty,
            instruction::CAST,
            vec![value.into(), Operand::Type(ty), Operand::Literal(cast)],
        )
    }

    pub fn extract(&mut self, vector: Value, lane: u32) -> Value {
        let operands = vec![vector.into(), self.int(lane as i32).into()];
        self.value(vector.ty.element.scalar(), instruction::EXTRACT_ELEMENT, operands)
    }

    pub fn insert(&mut self, vector: Value, element: Value, lane: u32) -> Value {
        let operands = vec![vector.into(), element.into(), self.int(lane as i32).into()];
        self.value(vector.ty, instruction::INSERT_ELEMENT, operands)
    }

    pub fn shuffle(
        &mut self,
        first: Value,
        second: Value,
        lanes: impl Iterator<Item = u32>,
    ) -> Value {
        let lanes: Vec<u64> = lanes.map(u64::from).collect();
        let count = Some(lanes.len() as u32);
        let mask = self.literal(INT.with(count), constant::DATA, lanes);
        let operands = vec![first.into(), second.into(), mask.into()];
        self.value(first.ty.element.with(count), instruction::SHUFFLE, operands)
    }

    /// Room on the stack, whose address space the data layout must agree with.
    pub fn variable(&mut self, element: Element, space: u32) -> Value {
        const ALIGNED_TO_8_WITH_TYPE: u64 = 4 | 1 << 6;
        let operands = vec![
            Operand::Type(element.scalar()),
            Operand::Type(INT.scalar()),
            Operand::Absolute(self.int(1).place),
            Operand::Literal(ALIGNED_TO_8_WITH_TYPE),
        ];
        self.value(Element::Pointer(space).scalar(), instruction::ALLOCA, operands)
    }

    pub fn load(&mut self, element: Element, pointer: Value) -> Value {
        let ty = element.scalar();
        let operands =
            vec![pointer.into(), Operand::Type(ty), element.alignment(), Operand::Literal(0)];
        self.value(ty, instruction::LOAD, operands)
    }

    pub fn store(&mut self, value: Value, pointer: Value) {
        let alignment = value.ty.element.alignment();
        self.effect(
            instruction::STORE,
            vec![pointer.into(), value.into(), alignment, Operand::Literal(0)],
        );
    }

    /// The address of a function, which another definition or a library must supply.
    pub fn address(&mut self, name: String, prototype: Prototype) -> Value {
        self.callees.push((name, prototype));
        Value { place: Place::Callee(self.callees.len() - 1), ty: POINTER.scalar() }
    }

    pub fn call(
        &mut self,
        name: String,
        arguments: &[Value],
        results: &[Type],
        attributes: &[Attribute],
    ) -> Vec<Value> {
        let prototype = prototype_of(arguments, results);
        let callee = self.address(name, prototype.clone());
        let operands = call_operands(callee.place, prototype, arguments, attributes);
        let whole = self.result(instruction::CALL, operands);
        if let &[ty] = results {
            return vec![Value { place: whole, ty }];
        }
        let member = |(index, &ty)| {
            let operands = vec![Operand::Relative(whole), Operand::Literal(index)];
            self.value(ty, instruction::EXTRACT_VALUE, operands)
        };
        (0..).zip(results).map(member).collect()
    }

    /// Mentions functions in empty assembly, so that they live, unchanged, as long as this one does.
    pub fn keep_alive(&mut self, addresses: &[Value]) {
        const HAS_SIDE_EFFECTS: u64 = 1;
        let prototype = prototype_of(addresses, &[]);
        let constraints = vec!["X"; addresses.len()].join(",");
        let header = [HAS_SIDE_EFFECTS, 0, constraints.len() as u64];
        let words = header.into_iter().chain(constraints.bytes().map(u64::from));
        let mut operands = vec![Operand::Prototype(prototype.clone())];
        operands.extend(words.map(Operand::Literal));
        let assembly =
            self.constant(Operand::Type(POINTER.scalar()), constant::INLINE_ASM, operands);
        self.effect(instruction::CALL, call_operands(assembly, prototype, addresses, &[]));
    }

    /// Ends the body by returning no value, one, or several in a struct.
    pub fn give(&mut self, results: &[Value]) {
        if results.len() < 2 {
            return self
                .effect(instruction::RETURN, results.iter().map(|&one| one.into()).collect());
        }
        let ty = Operand::Struct(self.prototype.results.clone());
        let mut whole = self.constant(ty, constant::POISON, Vec::new());
        for (index, &member) in (0..).zip(results) {
            let operands = vec![Operand::Relative(whole), member.into(), Operand::Literal(index)];
            whole = self.result(instruction::INSERT_VALUE, operands);
        }
        self.effect(instruction::RETURN, vec![Operand::Relative(whole)]);
    }
}

fn prototype_of(arguments: &[Value], results: &[Type]) -> Prototype {
    Prototype { parameters: arguments.iter().map(|one| one.ty).collect(), results: results.into() }
}

fn call_operands(
    callee: Place,
    prototype: Prototype,
    arguments: &[Value],
    attributes: &[Attribute],
) -> Vec<Operand> {
    const C_CONVENTION_WITH_TYPE: u64 = 1 << 15;
    let head = [
        Operand::Attributes(attributes.into()),
        Operand::Literal(C_CONVENTION_WITH_TYPE),
        Operand::Prototype(prototype),
        Operand::Relative(callee),
    ];
    head.into_iter().chain(arguments.iter().map(|&one| one.into())).collect()
}
