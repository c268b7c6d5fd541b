//! Keeps masks as vectors of whole integers, on processors without mask registers.
//!
//! There LLVM packs a vector of `i1` into 128 bits and unpacks it again wherever it crosses blocks or comes from a
//! scalar. `instcombine` would undo the cure, so it comes after the optimiser.

use clbc_llvm::{Builder, Function, Opcode, Predicate, Type, Value};
use foldhash::{HashMap, HashSet};

/// Returns whether it changed anything. Phis are left as stack variables.
pub fn widen(function: Function) -> bool {
    let code = function.reverse_postorder().into_iter().flat_map(|block| block.instructions());
    let masks: Vec<Value> = code.filter(|&one| is_mask(one)).collect();
    let mut awkward = HashSet::default();
    for &mask in &masks {
        let leaves_block = mask
            .users()
            .into_iter()
            .any(|user| user.block() != mask.block() || user.is(Opcode::LLVMPHI));
        let is_packed = |operand: Value| !is_mask(operand) || awkward.contains(&operand);
        let is_logic_on_packed = is_logic(mask) && mask.operands().into_iter().any(is_packed);
        if leaves_block || mask.is(Opcode::LLVMPHI) || is_logic_on_packed {
            awkward.insert(mask);
        }
    }
    let mut widener = Widener {
        function,
        widths: commonest_widths(&masks),
        wide: HashMap::default(),
        phis: Vec::new(),
    };
    let chosen = masks.into_iter().filter(|mask| awkward.contains(mask));
    let uses: Vec<_> = chosen.map(|mask| (mask, mask.users(), widener.wide(mask))).collect();
    while let Some((phi, variable)) = widener.phis.pop() {
        for (block, mask) in phi.incoming() {
            Builder::before(block.terminator()).store(widener.wide(mask), variable);
        }
    }
    for &(mask, ref users, wide) in &uses {
        // The others are masks that have wide forms of their own.
        for &user in users.iter().filter(|&&user| !is_logic(user) && !user.is(Opcode::LLVMPHI)) {
            let build = Builder::before(user);
            if user.is(Opcode::LLVMSExt) {
                user.replace_uses(resize(&build, wide, user.ty()));
                continue;
            }
            let narrow = build.compare(Predicate::LLVMIntSLT, wide, wide.ty().zero());
            let places = user.operands().into_iter().enumerate().filter(|&(_, it)| it == mask);
            places.for_each(|(place, _)| user.set_operand(place, narrow));
        }
    }
    !uses.is_empty()
}

fn is_mask(value: Value) -> bool {
    value.ty().is_vector() && value.ty().element().int_bits() == Some(1)
}

/// Whether it is a mask that is made of other masks and flags.
fn is_logic(value: Value) -> bool {
    use Opcode::*;
    match value.opcode().filter(|_| is_mask(value)) {
        Some(LLVMAnd | LLVMOr | LLVMXor | LLVMSelect | LLVMFreeze | LLVMShuffleVector) => true,
        Some(LLVMInsertElement) => value.operand(2).as_int().is_some(),
        _ => false,
    }
}

/// For each number of lanes, the bits of the elements that are most often compared.
fn commonest_widths(masks: &[Value]) -> HashMap<usize, usize> {
    let mut votes: HashMap<usize, [usize; 4]> = HashMap::default();
    for mask in masks.iter().filter(|mask| mask.is(Opcode::LLVMICmp) || mask.is(Opcode::LLVMFCmp)) {
        let bytes = mask.module().size_of(mask.operand(0).ty().element());
        votes.entry(mask.ty().length()).or_default()[bytes.ilog2().min(3) as usize] += 1;
    }
    let winner = |votes: [usize; 4]| [3, 0, 1, 2].into_iter().max_by_key(|&size| votes[size]);
    votes.into_iter().filter_map(|(lanes, votes)| Some((lanes, 8 << winner(votes)?))).collect()
}

fn resize<'m>(build: &Builder<'m>, wide: Value<'m>, ty: Type<'m>) -> Value<'m> {
    let shrinks = wide.ty().element().int_bits() > ty.element().int_bits();
    build.cast(if shrinks { Opcode::LLVMTrunc } else { Opcode::LLVMSExt }, wide, ty)
}

struct Widener<'m> {
    function: Function<'m>,
    widths: HashMap<usize, usize>,
    wide: HashMap<Value<'m>, Value<'m>>,
    /// Those whose variables are yet to be set.
    phis: Vec<(Value<'m>, Value<'m>)>,
}

impl<'m> Widener<'m> {
    /// A vector with all bits set in the lanes of a mask, computed just after it.
    fn wide(&mut self, mask: Value<'m>) -> Value<'m> {
        if let Some(&wide) = self.wide.get(&mask) {
            return wide;
        }
        let lanes = mask.ty().length();
        let ty = mask.module().int(self.widths.get(&lanes).copied().unwrap_or(32)).vector(lanes);
        let wide = match mask.opcode() {
            None => Builder::at_entry(self.function).cast(Opcode::LLVMSExt, mask, ty),
            Some(Opcode::LLVMPHI) => {
                let build = Builder::before(mask.block().instructions()[mask.block().phis().len()]);
                let variable = build.variable(ty);
                self.phis.push((mask, variable));
                build.read(variable)
            }
            _ if is_logic(mask) => self.logic(mask, ty),
            _ => Builder::before(mask.next()).cast(Opcode::LLVMSExt, mask, ty),
        };
        self.wide.insert(mask, wide);
        wide
    }

    fn logic(&mut self, mask: Value<'m>, ty: Type<'m>) -> Value<'m> {
        let build = Builder::before(mask);
        let mut operand = |index: usize| {
            let narrow = mask.operand(index);
            match is_mask(narrow) {
                true => {
                    resize(&build, self.wide(narrow), ty.element().vector(narrow.ty().length()))
                }
                false => resize(&build, narrow, ty.element()),
            }
        };
        match mask.opcode() {
            Some(Opcode::LLVMFreeze) => build.freeze(operand(0)),
            Some(Opcode::LLVMInsertElement) => {
                build.insert(operand(0), operand(1), mask.operand(2).as_int().unwrap_or(0) as usize)
            }
            Some(Opcode::LLVMShuffleVector) => {
                let sources = mask.shuffle_mask().into_iter().map(Option::unwrap_or_default);
                build.shuffle(operand(0), operand(1), sources)
            }
            Some(Opcode::LLVMSelect) => {
                let condition = operand(0);
                let condition = if condition.ty() == ty {
                    condition
                } else {
                    build.splat(condition, ty.length())
                };
                // A select hides poison in the choice that it does not take.
                let mut choice = |index| match operand(index) {
                    constant if constant.is_constant() => constant,
                    other => build.freeze(other),
                };
                build
                    .or(build.and(condition, choice(1)), build.and(build.not(condition), choice(2)))
            }
            opcode => build.binary(opcode.unwrap_or(Opcode::LLVMAnd), operand(0), operand(1)),
        }
    }
}
