//! Interleaves the work-items' copies of private arrays, so that the same element of all lanes is one vector.
//!
//! A tile of `n` has `n` copies of a variable end to end. Here that room is divided anew: into granules of one
//! element's size, where granule `g` of lane `k` is number `g * n + k`. Pointers keep counting bytes as before, and each
//! access translates its own. So an access may leave the lane's first copy, and LLVM must not optimise the function
//! before it is widened.

use clbc_llvm::{Builder, Module, Opcode, Type, Value};
use foldhash::HashSet;

use super::Item;
use super::item::Extra;
use crate::address::{Address, Term};
use crate::flow::lane_size;
use crate::widen::{OWNED, access_operands};

/// The most granules that a copy or a fill may have. Each becomes an instruction or two.
const LONGEST_COPY: usize = 128;

/// All that a function does with a stack variable.
struct Uses<'m> {
    variable: Value<'m>,
    /// The variable, and the pointers into it.
    pointers: HashSet<Value<'m>>,
    /// Loads and stores.
    accesses: Vec<Value<'m>>,
    /// Calls of `memcpy` and `memset`.
    copies: Vec<Value<'m>>,
    lifetimes: Vec<Value<'m>>,
}

/// Returns the bytes of the variables that it had to leave as they were.
pub fn interleave(module: &Module, item: &Item) -> usize {
    let code = item.function(module).instructions();
    let mut left = 0;
    for variable in code.into_iter().filter(|one| one.is(Opcode::LLVMAlloca)) {
        let Some((granule, uses)) =
            Uses::of(variable).and_then(|uses| Some((uses.granule(module)?, uses)))
        else {
            left += lane_size(module, variable);
            continue;
        };
        uses.lifetimes.into_iter().for_each(Value::erase);
        uses.copies.into_iter().for_each(|copy| expand(module, copy, granule));
        let accesses = Uses::of(variable).map(|uses| uses.accesses).unwrap_or_default();
        // The old pointers are the same in all lanes once they start from any parameter.
        let origin = item.extra(item.function(module), Extra::Contexts);
        variable.replace_uses(origin);
        let place = Place { module, item, variable, origin, granule };
        accesses.into_iter().for_each(|access| place.translate(access));
    }
    left
}

impl<'m> Uses<'m> {
    /// `None` if a pointer into it goes out of sight, or is mixed with others.
    fn of(variable: Value<'m>) -> Option<Self> {
        use Opcode::*;
        let (pointers, empty) = (HashSet::default(), Vec::new);
        let mut uses =
            Self { variable, pointers, accesses: empty(), copies: empty(), lifetimes: empty() };
        let (mut queue, mut mixers) = (vec![variable], Vec::new());
        while let Some(pointer) = queue.pop() {
            if !uses.pointers.insert(pointer) {
                continue;
            }
            for user in pointer.users() {
                match user.opcode()? {
                    LLVMGetElementPtr if user.ty().is_pointer() => queue.push(user),
                    LLVMPHI | LLVMSelect => {
                        queue.push(user);
                        mixers.push(user);
                    }
                    LLVMICmp => mixers.push(user),
                    LLVMStore if user.operand(0) == pointer => return None,
                    LLVMLoad | LLVMStore if user.is_plain_access() => uses.accesses.push(user),
                    _ => match user.intrinsic()?.split('.').next()? {
                        "lifetime" => uses.lifetimes.push(user),
                        "memcpy" | "memset" if uses.copies.contains(&user) => {}
                        "memcpy" | "memset" => uses.copies.push(user),
                        _ => return None,
                    },
                }
            }
        }
        let is_foreign =
            |operand: Value<'m>| operand.ty().is_pointer() && !uses.pointers.contains(&operand);
        (!mixers.into_iter().flat_map(Value::operands).any(is_foreign)).then_some(uses)
    }

    /// The size of the elements that most accesses have, or less where their places call for it. `None` if none will do.
    fn granule(&self, module: &'m Module) -> Option<usize> {
        let types: Vec<Type> = self.accesses.iter().map(|&access| accessed_type(access)).collect();
        let votes = |size: &usize| {
            types.iter().filter(|ty| module.bits_of(ty.element()) == 8 * size).count()
        };
        let commonest = [8, 1, 2, 4].into_iter().max_by_key(votes)?;
        let own_alignment = |pointer: Value<'m>| offset_alignment(&Address::of(module, pointer));
        let least = self.pointers.iter().map(|&pointer| own_alignment(pointer)).min()?;
        let alignment = |pointer: Value<'m>| match Address::of(module, pointer).variable_part.0
            == self.variable
        {
            true => own_alignment(pointer),
            false => least,
        };
        let suits = |granule: &usize| {
            let access_fits = |(&access, &ty): (&Value<'m>, &Type<'m>)| {
                let (bits, element) = (module.bits_of(ty), ty.element());
                let piece = (bits / 8).min(*granule);
                let splits = !element.is_pointer() || *granule == 8;
                let is_regular =
                    !ty.is_aggregate() && module.bits_of(element).is_multiple_of(8) && splits;
                is_regular
                    && piece.is_power_of_two()
                    && (bits / 8).is_multiple_of(piece)
                    && alignment(access_operands(access).0) >= piece
            };
            let copy_fits = |copy: &Value<'m>| {
                let operands = copy.arguments();
                let bytes = operands[2].as_unsigned().unwrap_or(u64::MAX) as usize;
                let mut own = operands.iter().filter(|pointer| self.pointers.contains(pointer));
                (operands[1].ty().is_pointer() || operands[1].as_int().is_some())
                    && bytes.is_multiple_of(*granule)
                    && bytes / granule <= LONGEST_COPY
                    && own.all(|&pointer| alignment(pointer) >= *granule)
            };
            lane_size(module, self.variable).is_multiple_of(*granule)
                && self.accesses.iter().zip(&types).all(access_fits)
                && self.copies.iter().all(copy_fits)
        };
        [commonest, commonest / 2].into_iter().filter(|&size| size > 0).find(suits)
    }
}

fn accessed_type(access: Value<'_>) -> Type<'_> {
    access_operands(access).1.unwrap_or(access).ty()
}

/// A power of two that divides an address's distance from its root. What an access promises does not count: CPUs forgive
/// kernels that break such promises.
fn offset_alignment(address: &Address) -> usize {
    let term_zeros = |Term { index, scale, .. }: &Term| {
        let constant = || index.operand(1).as_unsigned();
        let own = match index.opcode() {
            Some(Opcode::LLVMShl) => constant().map(|count| count as u32),
            Some(Opcode::LLVMMul | Opcode::LLVMAnd) => constant().map(u64::trailing_zeros),
            _ => None,
        };
        scale.trailing_zeros().saturating_add(own.unwrap_or(0))
    };
    let zeros = address
        .variable_part
        .1
        .iter()
        .map(term_zeros)
        .fold(address.offset.trailing_zeros(), u32::min);
    1 << zeros.min(3)
}

/// Replaces a copy or a fill by an access for each granule.
fn expand(module: &Module, copy: Value, granule: usize) {
    let (build, ty, operands) = (Builder::before(copy), module.int(8 * granule), copy.arguments());
    for offset in (0..operands[2].as_unsigned().unwrap_or(0) as usize).step_by(granule) {
        let value = match operands[1].as_unsigned() {
            Some(byte) => ty.constant(i64::from_ne_bytes([byte as u8; 8])),
            None => build.load(ty, build.field(operands[1], offset)).aligned(1),
        };
        build.store(value, build.field(operands[0], offset)).aligned(1);
    }
    copy.erase();
}

/// An interleaved variable.
struct Place<'a> {
    module: &'a Module,
    item: &'a Item,
    variable: Value<'a>,
    /// What its old pointers now start from.
    origin: Value<'a>,
    granule: usize,
}

impl<'m> Place<'m> {
    fn translate(&self, access: Value<'m>) {
        let (module, build, (pointer, stored)) =
            (self.module, Builder::before(access), access_operands(access));
        let (ty, offset) = (accessed_type(access), self.offset(&build, pointer));
        let extra = |which| self.item.extra(build.function(), which);
        let to_own = self.granule as i64 - lane_size(module, self.variable) as i64;
        let own = build.offset(
            self.variable,
            build.multiply(extra(Extra::Lane), offset.ty().constant(to_own)),
        );
        let granule_at = |offset| build.offset(own, build.multiply(offset, extra(Extra::TileSize)));
        let count = module.bits_of(ty) / 8 / self.granule;
        if count == 0 {
            let within = build.and(offset, module.size(self.granule - 1));
            let start = granule_at(build.binary(Opcode::LLVMSub, offset, within));
            return access
                .tag(OWNED)
                .set_operand(usize::from(stored.is_some()), build.offset(start, within));
        }
        let is_element = module.bits_of(ty.element()) == 8 * self.granule;
        let piece = if is_element { ty.element() } else { module.int(8 * self.granule) };
        let pieces =
            if count > 1 || ty.is_vector() && is_element { piece.vector(count) } else { piece };
        let first = granule_at(offset);
        let address = |index: usize| {
            build.offset(
                first,
                build.multiply(module.size(index * self.granule), extra(Extra::TileSize)),
            )
        };
        if let Some(value) = stored {
            for (index, value) in
                build.take_apart(build.bitcast(value, pieces)).into_iter().enumerate()
            {
                build.store(value, address(index)).aligned(1).tag(OWNED);
            }
        } else {
            let values: Vec<Value> = (0..count)
                .map(|index| build.load(piece, address(index)).aligned(1).tag(OWNED))
                .collect();
            access.replace_uses(build.bitcast(build.put_together(pieces, &values), ty));
        }
        access.erase();
    }

    /// The bytes from the variable's start to an old pointer.
    fn offset(&self, build: &Builder<'m>, pointer: Value<'m>) -> Value<'m> {
        let (word, Address { variable_part: (root, terms), offset }) =
            (self.module.int(64), Address::of(self.module, pointer));
        let mut total = word.constant(offset);
        if root != self.origin {
            let [root, origin] =
                [root, self.origin].map(|it| build.cast(Opcode::LLVMPtrToInt, it, word));
            total = build.add(build.binary(Opcode::LLVMSub, root, origin), total);
        }
        terms.into_iter().fold(total, |total, Term { index, is_unsigned, scale }| {
            let index = build.cast(
                if is_unsigned { Opcode::LLVMZExt } else { Opcode::LLVMSExt },
                index,
                word,
            );
            build.add(build.multiply(index, word.constant(scale)), total)
        })
    }
}
