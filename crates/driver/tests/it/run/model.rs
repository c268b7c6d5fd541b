//! Random kernels as trees, which print as OpenCL C and run here without a compiler.

use fastrand::Rng;

pub const VARIABLES: usize = 4;
pub const INPUTS: usize = 1024;
/// The words that each work-item has side by side in the output.
pub const RECORD: usize = 4;

/// A `uint` expression.
pub enum Expr {
    Constant(u32),
    Argument,
    Variable(usize),
    /// The counter of the loop at this depth.
    Counter(usize),
    GlobalId,
    LocalId(usize),
    GroupId,
    Binary(&'static str, Box<Expr>, Box<Expr>),
    Select(Box<[Expr; 3]>),
    /// `in[...]`, kept in range in one of four ways.
    Input(u8, Box<Expr>),
    /// A component of an input vector of this length.
    Component(usize, usize, Box<Expr>),
    Private(Box<Expr>),
    PrivateByte(Box<Expr>),
    /// The second of two private words that are loaded together.
    PrivatePair(Box<Expr>),
    /// The first and last of so many inputs, which start a stride further on for each local id along an axis.
    Strided {
        length: usize,
        stride: i32,
        axis: usize,
        shift: Box<Expr>,
    },
    /// The input that the work-item's pointer has reached.
    Reached,
    Flag,
    /// One of the work-item's four places in a local array.
    Local(Layout, Box<Expr>),
}

/// How the work-items' places lie in a local array.
#[derive(Clone, Copy)]
pub enum Layout {
    Interleaved,
    Reversed,
    Together,
    Bytes,
}

const LAYOUTS: [Layout; 4] =
    [Layout::Interleaved, Layout::Reversed, Layout::Together, Layout::Bytes];

impl Layout {
    fn element(self, slot: impl std::fmt::Display) -> String {
        match self {
            Self::Interleaved => format!("local_words[({slot} & 3) * size + place]"),
            Self::Reversed => format!("local_reversed[{slot} & 3][63 - place]"),
            Self::Together => format!("local_records[place][{slot} & 3]"),
            Self::Bytes => format!("local_bytes[{slot} & 3][place]"),
        }
    }
}

pub enum Statement {
    Local(Layout, Expr, Expr),
    /// Stores a word at any place of the work-item's record.
    Scatter(Expr, Expr),
    Assign(usize, Expr),
    Output(usize, Expr),
    Private(Expr, Expr),
    PrivateByte(Expr, Expr),
    /// Copies the upper half of the private array to the lower.
    PrivateCopy,
    /// Stores so many words into the work-item's record, from a place on.
    Record(usize, usize, Expr),
    /// Moves the work-item's pointer on.
    Walk,
    Flag(Expr),
    Count(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Switch(Expr, [Vec<Statement>; 3]),
    Loop(Expr, Vec<Statement>),
    /// Labelled blocks that jump among each other, so that their loops have several entries.
    Tangle(Jump, Vec<(Vec<Statement>, Jump)>),
    Continue,
    /// Leaves the loop at this depth.
    Break(usize),
    Return,
    /// Takes a variable from the work-item this far on in the group, through local memory and barriers.
    Rotate(usize, u32),
}

/// Goes to the target that an expression picks. The label after a tangle's last block leaves it.
pub struct Jump(Expr, Vec<usize>);

/// The most blocks that a work-item runs in one visit to a tangle.
const TANGLE_STEPS: usize = 7;

/// Where the generator is.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub depth: usize,
    pub loops: usize,
    /// The loops that hold barriers, which a single work-item must not leave.
    pub shared_loops: usize,
    /// Whether the whole work-group gets here together, and barriers are wanted.
    pub together: bool,
    pub may_return: bool,
}

/// The most steps of a work-item's pointer.
const WALK_STEPS: usize = 100;

const OPERATORS: [&str; 16] = [
    "+", "+", "+", "-", "*", "^", "&", "|", "<", "==", ">>", "<<", "/", "%", "signed /", "signed %",
];

/// An id, perhaps shifted so that it wraps, and a uniform operand that leaves most tiles with a pattern.
fn nearly_linear(random: &mut Rng) -> Expr {
    let binary =
        |operator, left: Expr, right: Expr| Expr::Binary(operator, left.into(), right.into());
    let constant =
        |random: &mut Rng, choices: &[u32]| Expr::Constant(*random.choice(choices).unwrap());
    let id = if random.bool() { Expr::GlobalId } else { Expr::Variable(1) };
    let id = binary("+", id, constant(random, &[0, 0, 5, 100, !20, (1 << 31) - 20]));
    let power = binary("<<", Expr::Constant(1), Expr::Argument);
    let large = binary("+", Expr::Argument, constant(random, &[16, 40, 1000, !4, !40]));
    match random.u8(..8) {
        0..3 => binary(random.choice(["/", "%", "signed /", "signed %"]).unwrap(), id, large),
        3 => binary(random.choice(["&", "^", "|"]).unwrap(), id, power),
        4 => binary("&", id, binary("-", power, Expr::Constant(1))),
        5 => binary(">>", id, Expr::Argument),
        6 => binary("*", Expr::LocalId(0), large),
        _ => binary("-", Expr::GlobalId, binary("<", id, large)),
    }
}

fn expr(random: &mut Rng, scope: Scope, depth: u32, uniform: bool) -> Expr {
    let inner = |random: &mut Rng| expr(random, scope, depth - 1, uniform);
    match random.u8(0..if depth == 0 { 8 } else { 30 }) {
        0 => {
            Expr::Constant(*random.choice(&[0, 1, 2, 3, 5, 8, 17, 250, u32::MAX, 1 << 31]).unwrap())
        }
        1 => Expr::Argument,
        2 if scope.loops > 0 => Expr::Counter(random.usize(..scope.loops)),
        2 => Expr::GroupId,
        3..8 if uniform => Expr::Constant(random.u32(..6)),
        3 | 4 => Expr::Variable(random.usize(..VARIABLES)),
        5 | 6 => Expr::GlobalId,
        7 => Expr::LocalId(random.usize(..2)),
        8..11 => Expr::Input(random.u8(..4), inner(random).into()),
        11 => Expr::Select([inner(random), inner(random), inner(random)].into()),
        12 if !uniform => Expr::Private(inner(random).into()),
        13 => Expr::Component(
            *random.choice(&[2, 4, 8]).unwrap(),
            random.usize(..2),
            inner(random).into(),
        ),
        14 if !uniform => match random.u8(..4) {
            0 => Expr::PrivateByte(inner(random).into()),
            1 => Expr::PrivatePair(inner(random).into()),
            2 => Expr::Reached,
            _ => Expr::Flag,
        },
        15 | 16 if !uniform => Expr::Strided {
            length: *random.choice(&[1, 1, 2, 3, 4, 8]).unwrap(),
            stride: *random.choice(&[-4, -3, -1, 1, 2, 3, 4, 8, 11]).unwrap(),
            axis: usize::from(random.u8(..4) == 0),
            shift: expr(random, scope, depth - 1, true).into(),
        },
        21..24 if !uniform => match random.u8(..5) {
            4 => nearly_linear(random),
            way => Expr::Input(way, nearly_linear(random).into()),
        },
        24 | 25 if !uniform => {
            Expr::Local(random.choice(LAYOUTS).unwrap(), slot(random, scope).into())
        }
        // These keep an id linear, or the same in a row, if the low bits allow.
        17..21 => {
            let (operator, constants): (_, &[u32]) = *random
                .choice(&[
                    ("&", &[3, 7, 12, 15, 31, !3, !7][..]),
                    (">>", &[1, 2, 3, 4]),
                    ("*", &[2, 4, 8, 24, 1 << 28]),
                    ("+", &[1, 4, 8, !7, (1 << 31) - 9]),
                    ("^", &[4, 8, 16]),
                    ("|", &[1, 8, 16]),
                ])
                .unwrap();
            Expr::Binary(
                operator,
                inner(random).into(),
                Expr::Constant(*random.choice(constants).unwrap()).into(),
            )
        }
        _ => Expr::Binary(
            random.choice(OPERATORS).unwrap(),
            inner(random).into(),
            inner(random).into(),
        ),
    }
}

fn slot(random: &mut Rng, scope: Scope) -> Expr {
    let uniform = random.u8(..4) > 0;
    expr(random, scope, 0, uniform)
}

/// Statements that add every place of the local arrays to a variable.
pub fn read_locals() -> impl Iterator<Item = Statement> {
    let read = |layout, slot: u32| {
        Statement::Assign(slot as usize, Expr::Local(layout, Expr::Constant(slot).into()))
    };
    LAYOUTS.into_iter().flat_map(move |layout| (0..4).map(move |slot| read(layout, slot)))
}

pub fn block(random: &mut Rng, scope: Scope) -> Vec<Statement> {
    (0..random.usize(1..6 - scope.depth.min(3))).map(|_| statement(random, scope)).collect()
}

fn statement(random: &mut Rng, scope: Scope) -> Statement {
    let uniform = random.u8(..5) < if scope.together { 3 } else { 2 };
    let inside = Scope { depth: scope.depth + 1, together: scope.together && uniform, ..scope };
    let (value, condition) = (expr(random, scope, 2, false), expr(random, scope, 2, uniform));
    let can_leave = scope.loops > scope.shared_loops;
    let jump = |condition, jump| Statement::If(condition, vec![jump], Vec::new());
    match random.u8(0..if scope.depth < 4 { 19 } else { 10 }) {
        7 | 8 if random.bool() => match random.u8(..6) {
            0 => Statement::PrivateByte(condition, value),
            1 => Statement::PrivateCopy,
            2 => Statement::Walk,
            3 => Statement::Flag(value),
            _ => {
                let length = random.usize(1..=RECORD);
                Statement::Record(length, random.usize(..=RECORD - length), value)
            }
        },
        8 | 9 if random.bool() => match random.u8(..4) {
            0 => Statement::Scatter(condition, value),
            _ => Statement::Local(random.choice(LAYOUTS).unwrap(), slot(random, scope), value),
        },
        0 => Statement::Output(random.usize(..VARIABLES), value),
        1 => Statement::Private(condition, value),
        2 => Statement::Count(value),
        3..7 if scope.together => Statement::Rotate(random.usize(..VARIABLES), random.u32(1..9)),
        3 if can_leave => jump(condition, Statement::Continue),
        4 | 5 if can_leave => {
            jump(condition, Statement::Break(random.usize(scope.shared_loops..scope.loops)))
        }
        6 if scope.may_return => jump(condition, Statement::Return),
        10..13 => {
            let otherwise = if random.bool() { block(random, inside) } else { Vec::new() };
            Statement::If(condition, block(random, inside), otherwise)
        }
        13 => Statement::Switch(condition, [(); 3].map(|()| block(random, inside))),
        14 => {
            let blocks = random.usize(2..6);
            let jump = |random: &mut Rng| {
                let targets = (0..random.usize(2..5)).map(|_| random.usize(..=blocks)).collect();
                Jump(expr(random, scope, 1, uniform), targets)
            };
            let deeper = Scope { depth: inside.depth + 2, ..inside };
            let labelled = (0..blocks).map(|_| (block(random, deeper), jump(random))).collect();
            Statement::Tangle(jump(random), labelled)
        }
        15.. => {
            let shared_loops = if inside.together { scope.loops + 1 } else { scope.shared_loops };
            Statement::Loop(
                condition,
                block(random, Scope { loops: scope.loops + 1, shared_loops, ..inside }),
            )
        }
        _ => Statement::Assign(random.usize(..VARIABLES), value),
    }
}

impl std::fmt::Display for Expr {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Constant(value) => write!(out, "{value}u"),
            Self::Argument => write!(out, "argument"),
            Self::Variable(index) => write!(out, "v{index}"),
            Self::Counter(depth) => write!(out, "i{depth}"),
            Self::GlobalId => write!(out, "(uint)get_global_id(0)"),
            Self::LocalId(axis) => write!(out, "(uint)get_local_id({axis})"),
            Self::GroupId => write!(out, "(uint)get_group_id(0)"),
            Self::Binary(operator @ ("/" | "%"), left, right) => {
                write!(out, "({left} {operator} ({right} | 1))")
            }
            Self::Binary(operator @ ("signed /" | "signed %"), left, right) => {
                write!(out, "(uint)((int){left} {} (int)({right} | 1))", &operator[7..])
            }
            Self::Local(layout, slot) => write!(out, "(uint){}", layout.element(slot)),
            Self::Binary(operator, left, right) => write!(out, "(uint)({left} {operator} {right})"),
            Self::Select(parts) => write!(out, "({} & 1 ? {} : {})", parts[0], parts[1], parts[2]),
            Self::Input(0, index) => write!(out, "in[(uchar){index}]"),
            Self::Input(1, index) => write!(out, "in[min({index}, 255u)]"),
            Self::Input(2, index) => write!(out, "in[clamp((int)({index} - 4), 0, 20)]"),
            Self::Input(_, index) => write!(out, "({index} - 3 < 256 ? in[{index} - 3] : 7)"),
            Self::Component(length, part, index) => {
                write!(out, "(((global const uint{length} *)in)[{index} & 31] * 3).s{part}")
            }
            Self::Private(index) => write!(out, "own[{index} & 3]"),
            Self::PrivateByte(index) => write!(out, "(uint)((uchar *)own)[{index} & 15]"),
            Self::PrivatePair(index) => write!(out, "(vload2({index} & 1, own) * 3).y"),
            Self::Strided { length, stride, axis, shift } => {
                let place = format!(
                    "in + (512 + (int)get_local_id({axis}) * {stride} + (int)({shift} & 7))"
                );
                match length {
                    1 => write!(out, "(*({place}))"),
                    _ => write!(out, "ends{length}(vload{length}(0, {place}))"),
                }
            }
            Self::Reached => write!(out, "(*walker)"),
            Self::Flag => write!(out, "(uint)flag"),
        }
    }
}

/// `labels` holds the label after each enclosing loop.
fn print(statements: &[Statement], labels: &mut Vec<usize>, out: &mut String) {
    for statement in statements {
        let mut nested = |head: String, body: &[Statement], out: &mut String| {
            *out += &format!("{head} {{\n");
            print(body, labels, out);
            *out += "}\n";
        };
        match statement {
            Statement::Assign(index, value) => *out += &format!("v{index} += {value};\n"),
            Statement::Output(index, value) => {
                *out += &format!("out[{index} * items + id] ^= {value};\n")
            }
            Statement::Private(index, value) => *out += &format!("own[{index} & 3] = {value};\n"),
            Statement::PrivateByte(index, value) => {
                *out += &format!("((uchar *)own)[{index} & 15] = {value};\n")
            }
            Statement::Local(layout, slot, value) => {
                *out += &format!("{} += {value};\n", layout.element(slot))
            }
            Statement::Scatter(place, value) => {
                *out += &format!("record[{place} & 3] = {value};\n")
            }
            Statement::PrivateCopy => *out += "__builtin_memcpy(own, own + 2, 8);\n",
            Statement::Record(1, place, value) => *out += &format!("record[{place}] = {value};\n"),
            Statement::Record(length, place, value) => {
                let steps = ["0", "1", "2", "3"][..*length].join(", ");
                *out += &format!(
                    "vstore{length}({value} + (uint{length})({steps}), 0, record + {place});\n"
                );
            }
            Statement::Walk => *out += &format!("walker += steps++ < {WALK_STEPS} ? 3 : 0;\n"),
            Statement::Flag(value) => *out += &format!("flag = {value} & 1;\n"),
            Statement::Count(value) => *out += &format!("atomic_add(total, {value});\n"),
            Statement::If(condition, then, otherwise) => {
                nested(format!("if ({condition} & 1)"), then, out);
                nested("else".into(), otherwise, out);
            }
            Statement::Switch(value, [first, second, rest]) => {
                nested(format!("switch ({value} & 3) {{ case 0:"), first, out);
                nested("case 1:".into(), second, out);
                nested("break; default:".into(), rest, out);
                *out += "}\n";
            }
            Statement::Loop(count, body) => {
                let (depth, label) = (labels.len(), out.len());
                *out += &format!(
                    "for (uint i{depth} = 0, n{depth} = {count} % 5; i{depth} < n{depth}; i{depth}++) {{\n"
                );
                labels.push(label);
                print(body, labels, out);
                labels.pop();
                *out += &format!("}} after{label}:;\n");
            }
            Statement::Tangle(entry, blocks) => {
                let name = format!("tangle{}", out.len());
                let jump = |Jump(choice, targets): &Jump| {
                    let case = |(case, target)| format!("case {case}: goto {name}_{target}; ");
                    let cases: String = targets.iter().enumerate().map(case).collect();
                    format!("switch (({choice} + {name}) % {}) {{ {cases}}}\n", targets.len())
                };
                *out += &format!("{{ uint {name} = 0;\n{}", jump(entry));
                let end = format!("{name}_{}", blocks.len());
                for (label, (body, exit)) in blocks.iter().enumerate() {
                    nested(format!("{name}_{label}:"), body, out);
                    *out += &format!("if (++{name} == {TANGLE_STEPS}) goto {end};\n{}", jump(exit));
                }
                *out += &format!("{end}:; }}\n");
            }
            Statement::Continue => *out += "continue;\n",
            Statement::Break(depth) => *out += &format!("goto after{};\n", labels[*depth]),
            Statement::Return => *out += "return;\n",
            Statement::Rotate(index, distance) => {
                *out += &format!("shared[place] = v{index}; barrier(CLK_LOCAL_MEM_FENCE);\n");
                *out += &format!(
                    "v{index} = shared[(place + {distance}) % size]; barrier(CLK_LOCAL_MEM_FENCE);\n"
                );
            }
        }
    }
}

pub fn source(statements: &[Statement]) -> String {
    let mut out = "uint ends2(uint2 v) { return v.s0 ^ v.s1 * 3; }
        uint ends3(uint3 v) { return ends2(v.s02); }
        uint ends4(uint4 v) { return ends2(v.s03); }
        uint ends8(uint8 v) { return ends2(v.s07); }
        kernel void random(global uint *out, global uint *total, global const uint *in, uint argument) {
        local uint shared[64], local_words[256], local_reversed[4][64], local_records[64][4];
        local uchar local_bytes[4][64];
        int items = get_global_size(0) * get_global_size(1), id = get_global_id(1) * get_global_size(0) + get_global_id(0);
        uint size = get_local_size(0) * get_local_size(1), place = get_local_id(1) * get_local_size(0) + get_local_id(0);
        uint v0 = 1, v1 = id, v2 = in[id], v3 = argument, own[4] = {1, 2, 3, 4}, steps = 0;
        global uint *record = out + 4 * items + 4 * id;
        global const uint *walker = in + id;
        bool flag = false;\n"
        .to_string();
    let mut body = String::new();
    print(statements, &mut Vec::new(), &mut body);
    // A kernel that uses no local memory may run in slices.
    for element in LAYOUTS.map(|layout| layout.element("slot")) {
        if element.split('[').next().is_some_and(|array| body.contains(array)) {
            out += &format!("for (uint slot = 0; slot < 4; slot++) {element} = place;\n");
        }
    }
    out + &body
        + "out[id] += v0; out[items + id] += v1; out[2 * items + id] += v2; out[3 * items + id] += v3; }"
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Go,
    Continue,
    Break(usize),
    Return,
}

pub struct Item {
    pub local_id: [u32; 2],
    pub global_x: u32,
    pub variables: [u32; VARIABLES],
    pub outputs: [u32; VARIABLES],
    pub record: [u32; RECORD],
    own: [u32; 4],
    /// What has been added to its places in each local array.
    locals: [[u32; 4]; LAYOUTS.len()],
    /// The number of its first input.
    id: usize,
    steps: usize,
    flag: bool,
    next: Next,
}

impl Item {
    pub fn new(local_id: [u32; 2], global_x: u32, variables: [u32; VARIABLES]) -> Self {
        Self {
            local_id,
            global_x,
            variables,
            outputs: [0; VARIABLES],
            record: [0; RECORD],
            own: [1, 2, 3, 4],
            locals: Default::default(),
            id: variables[1] as usize,
            steps: 0,
            flag: false,
            next: Next::Go,
        }
    }

    pub fn result(&self, index: usize) -> u32 {
        self.outputs[index].wrapping_add(if self.next == Next::Return {
            0
        } else {
            self.variables[index]
        })
    }
}

/// A work-group that runs each statement for all its work-items before the next.
pub struct Group<'a> {
    pub items: Vec<Item>,
    pub id: u32,
    pub input: &'a [u32],
    pub argument: u32,
    pub total: u32,
    pub counters: Vec<u32>,
}

impl Group<'_> {
    fn value(&self, expr: &Expr, item: usize) -> u32 {
        let (value, own) = (|expr: &Expr| self.value(expr, item), &self.items[item]);
        match expr {
            Expr::Constant(value) => *value,
            Expr::Argument => self.argument,
            Expr::Variable(index) => own.variables[*index],
            Expr::Counter(depth) => self.counters[*depth],
            Expr::GlobalId => own.global_x,
            Expr::LocalId(axis) => own.local_id[*axis],
            Expr::GroupId => self.id,
            Expr::Binary(operator, left, right) => apply(operator, value(left), value(right)),
            Expr::Select(parts) => value(&parts[2 - (value(&parts[0]) & 1) as usize]),
            Expr::Input(0, index) => self.input[value(index) as usize % 256],
            Expr::Input(1, index) => self.input[value(index).min(255) as usize],
            Expr::Input(2, index) => {
                self.input[(value(index).wrapping_sub(4) as i32).clamp(0, 20) as usize]
            }
            Expr::Input(_, index) => {
                self.input[..256].get(value(index).wrapping_sub(3) as usize).copied().unwrap_or(7)
            }
            Expr::Component(length, part, index) => {
                self.input[value(index) as usize % 32 * length + part].wrapping_mul(3)
            }
            Expr::Private(index) => own.own[value(index) as usize % 4],
            Expr::PrivateByte(index) => {
                bytemuck::bytes_of(&own.own)[value(index) as usize % 16].into()
            }
            Expr::PrivatePair(index) => own.own[value(index) as usize % 2 * 2 + 1].wrapping_mul(3),
            Expr::Strided { length, stride, axis, shift } => {
                let place = 512 + own.local_id[*axis] as i32 * stride + (value(shift) & 7) as i32;
                match self.input[place as usize..][..*length] {
                    [first, .., last] => first ^ last.wrapping_mul(3),
                    ref only => only[0],
                }
            }
            Expr::Reached => self.input[own.id + 3 * own.steps.min(WALK_STEPS)],
            Expr::Flag => own.flag.into(),
            Expr::Local(layout, slot) => {
                let sum = own.locals[*layout as usize][value(slot) as usize % 4]
                    .wrapping_add(item as u32);
                if matches!(layout, Layout::Bytes) { sum % 256 } else { sum }
            }
        }
    }

    pub fn run(&mut self, statements: &[Statement], items: &[usize]) {
        for statement in statements {
            let items: Vec<usize> =
                items.iter().copied().filter(|&item| self.items[item].next == Next::Go).collect();
            let those = |group: &Self, expr: &Expr, test: &dyn Fn(u32) -> bool| -> Vec<usize> {
                items.iter().copied().filter(|&item| test(group.value(expr, item))).collect()
            };
            match statement {
                Statement::If(condition, then, otherwise) => {
                    let [even, odd] =
                        [0, 1].map(|bit| those(self, condition, &|value| value & 1 == bit));
                    self.run(then, &odd);
                    self.run(otherwise, &even);
                }
                Statement::Switch(value, cases) => {
                    let sets = [0..1, 0..2, 2..4]
                        .map(|range| those(self, value, &|value| range.contains(&(value & 3))));
                    cases.iter().zip(sets).for_each(|(case, set)| self.run(case, &set));
                }
                Statement::Loop(count, body) => {
                    let rounds =
                        [0, 1, 2, 3].map(|round| those(self, count, &|count| round < count % 5));
                    for (round, set) in (0..).zip(rounds) {
                        self.counters.push(round);
                        self.run(body, &set);
                        self.counters.pop();
                        self.resume(&items, Next::Continue);
                    }
                    self.resume(&items, Next::Break(self.counters.len()));
                }
                Statement::Tangle(entry, blocks) => {
                    let mut jumps: Vec<_> = items.iter().map(|&item| (item, entry)).collect();
                    for step in 0..TANGLE_STEPS as u32 {
                        let mut sets = vec![Vec::new(); blocks.len() + 1];
                        for (item, Jump(choice, targets)) in jumps.drain(..) {
                            let choice = self.value(choice, item).wrapping_add(step) as usize;
                            sets[targets[choice % targets.len()]].push(item);
                        }
                        for ((body, exit), set) in blocks.iter().zip(sets) {
                            self.run(body, &set);
                            jumps.extend(set.into_iter().map(|item| (item, exit)));
                        }
                    }
                }
                Statement::Rotate(index, distance) => {
                    let old: Vec<u32> =
                        self.items.iter().map(|item| item.variables[*index]).collect();
                    items.iter().for_each(|&item| {
                        self.items[item].variables[*index] =
                            old[(item + *distance as usize) % old.len()]
                    });
                }
                _ => items.iter().for_each(|&item| self.step(statement, item)),
            }
        }
    }

    fn resume(&mut self, items: &[usize], from: Next) {
        for &item in items {
            if self.items[item].next == from {
                self.items[item].next = Next::Go;
            }
        }
    }

    fn step(&mut self, statement: &Statement, item: usize) {
        match statement {
            Statement::Assign(index, value) => {
                self.items[item].variables[*index] =
                    self.items[item].variables[*index].wrapping_add(self.value(value, item));
            }
            Statement::Output(index, value) => {
                self.items[item].outputs[*index] ^= self.value(value, item)
            }
            Statement::Private(index, value) => {
                let index = self.value(index, item) as usize % 4;
                self.items[item].own[index] = self.value(value, item);
            }
            Statement::PrivateByte(index, value) => {
                let (index, value) =
                    (self.value(index, item) as usize % 16, self.value(value, item));
                bytemuck::bytes_of_mut(&mut self.items[item].own)[index] = value as u8;
            }
            Statement::Local(layout, slot, value) => {
                let (slot, value) = (self.value(slot, item) as usize % 4, self.value(value, item));
                let place = &mut self.items[item].locals[*layout as usize][slot];
                *place = place.wrapping_add(value);
            }
            Statement::Scatter(place, value) => {
                let place = self.value(place, item) as usize % RECORD;
                self.items[item].record[place] = self.value(value, item);
            }
            Statement::PrivateCopy => self.items[item].own.copy_within(2.., 0),
            Statement::Record(length, place, value) => {
                let value = self.value(value, item);
                for step in 0..*length {
                    self.items[item].record[place + step] = value.wrapping_add(step as u32);
                }
            }
            Statement::Walk => self.items[item].steps += 1,
            Statement::Flag(value) => self.items[item].flag = self.value(value, item) & 1 == 1,
            Statement::Count(value) => {
                self.total = self.total.wrapping_add(self.value(value, item))
            }
            Statement::Continue => self.items[item].next = Next::Continue,
            Statement::Break(depth) => self.items[item].next = Next::Break(*depth),
            _ => self.items[item].next = Next::Return,
        }
    }
}

fn apply(operator: &str, left: u32, right: u32) -> u32 {
    match operator {
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "^" => left ^ right,
        "&" => left & right,
        "|" => left | right,
        "<" => (left < right).into(),
        "==" => (left == right).into(),
        ">>" => left.wrapping_shr(right),
        "<<" => left.wrapping_shl(right),
        "signed /" => (left as i32).wrapping_div(right as i32 | 1) as u32,
        "signed %" => (left as i32).wrapping_rem(right as i32 | 1) as u32,
        "/" => left / (right | 1),
        _ => left % (right | 1),
    }
}
