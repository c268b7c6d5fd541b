//! The ways in which lanes load and store.

use clbc_llvm::{Module, Opcode, Type, Value};

use crate::layout::GAP;

/// The tag of an access of local or private memory. One thread has all of that, and it is readable around each array.
pub const OWNED: &str = "clbc.owned";

/// The longest distance between lanes, in elements, that shuffles bridge.
const WIDEST_SPACING: usize = 16;

/// A processor's vector registers.
#[derive(Clone, Copy)]
pub struct Registers {
    pub bits: usize,
}

impl Registers {
    /// The lanes of 32 bits in one.
    pub fn lanes(self) -> usize {
        self.bits / 32
    }

    pub fn count(self) -> usize {
        if self.has_masks() || cfg!(target_arch = "aarch64") { 32 } else { 16 }
    }

    /// Whether any access can have a mask at no cost, as with AVX-512.
    pub fn has_masks(self) -> bool {
        self.bits == 512
    }

    /// Whether one instruction moves such values from or to any addresses. Before AVX-512 a gather is often slower than
    /// its loads.
    pub fn can_gather(self, module: &Module, ty: Type) -> bool {
        self.has_masks() && !ty.is_vector() && [32, 64].contains(&module.bits_of(ty))
    }
}

/// A load's or store's address, and the value that it stores.
pub fn access_operands(access: Value<'_>) -> (Value<'_>, Option<Value<'_>>) {
    match access.is(Opcode::LLVMStore) {
        true => (access.operand(1), Some(access.operand(0))),
        false => (access.operand(0), None),
    }
}

/// The type that each lane of an access moves: a vector of up to eight bytes moves as one integer. `None` where only a
/// loop over the lanes will do.
pub fn moved_type<'m>(module: &'m Module, access: Value<'m>) -> Option<Type<'m>> {
    let ty = access_operands(access).1.unwrap_or(access).ty();
    let bits = module.bits_of(ty);
    let packs = ty.is_vector() && [16, 32, 64].contains(&bits) && !ty.element().is_pointer();
    let is_plain = access.is_plain_access() && !ty.is_aggregate() && bits <= 1024;
    is_plain.then(|| if packs { module.int(bits) } else { ty })
}

/// Whether it is a vector of groups of four words.
pub fn has_quads(module: &Module, ty: Type) -> bool {
    ty.length().is_multiple_of(4) && module.bits_of(ty.element()) == 32
}

/// Lanes whose addresses are evenly spaced.
#[derive(Clone, Copy)]
pub struct Run<'m> {
    pub ty: Type<'m>,
    pub is_store: bool,
    pub lanes: usize,
    /// In bytes.
    pub stride: i64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// All lanes have one address.
    Shared,
    /// Whole vectors cover the lanes, which start so many elements apart. Shuffles sort the elements.
    Covered(usize),
    /// The lanes' vectors overlap, and each of their elements is a run of its own.
    ByElement,
    /// A scalar access for each lane.
    ByLane,
}

impl Run<'_> {
    pub fn method(self, module: &Module, registers: Registers) -> Method {
        let (bits, length) = (module.bits_of(self.ty.element()), self.ty.length());
        let distance = self.stride.unsigned_abs().saturating_mul(8) as usize;
        let spacing = distance / bits;
        let is_regular = bits >= 8 && bits.is_power_of_two() && distance.is_multiple_of(bits);
        let widest = match self.is_store {
            false => length.next_power_of_two().max(self.lanes / 2),
            true if registers.has_masks() => length.next_power_of_two().max(4.min(self.lanes / 2)),
            true => length,
        };
        // Without AVX-512's shuffles across a register, those within 128 bits are faster.
        let is_quad = has_quads(module, self.ty) && !registers.has_masks();
        match spacing {
            _ if self.stride == 0 => Method::Shared,
            _ if !is_regular || spacing > widest.min(WIDEST_SPACING) => Method::ByLane,
            _ if spacing < length && !self.is_store => Method::ByElement,
            _ if spacing < length || spacing - length >= self.lanes || is_quad => Method::ByLane,
            _ => Method::Covered(spacing),
        }
    }

    /// Whether the lanes of an access that are off are best moved too, and a store puts back what they held.
    pub fn may_overrun(self, access: Value, module: &Module, registers: Registers) -> bool {
        let reach = self.stride.unsigned_abs().saturating_mul(self.lanes as u64 - 1);
        let suits = match self.method(module, registers) {
            Method::Shared => false,
            _ if registers.has_masks() && self.takes_mask(module, registers) => false,
            Method::Covered(_) | Method::ByElement => true,
            Method::ByLane => {
                !self.is_store || self.stride.unsigned_abs() >= module.size_of(self.ty) as u64
            }
        };
        suits
            && access.has_tag(OWNED)
            && reach.saturating_add(module.size_of(self.ty) as u64) <= GAP as u64
    }

    /// Whether its method also serves when some lanes are off.
    pub fn takes_mask(self, module: &Module, registers: Registers) -> bool {
        let is_wide = module.bits_of(self.ty.element()) >= 32;
        match self.method(module, registers) {
            Method::Shared => true,
            Method::Covered(1) => is_wide || registers.has_masks(),
            Method::Covered(_) | Method::ByElement => registers.has_masks(),
            Method::ByLane => false,
        }
    }
}
