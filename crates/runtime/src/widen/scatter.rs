//! Loads and stores whose addresses follow no pattern.

use clbc_llvm::{Opcode, Type, Value};

use super::memory::Access;
use super::{OWNED, Widener};
use crate::address::Term;
use crate::flow::Indexed;

/// Each lane's address is `base + index * scale`.
#[derive(Clone, Copy)]
struct Places<'m> {
    base: Value<'m>,
    /// With a vector for its index.
    term: Term<'m>,
}

impl<'m> Widener<'m> {
    pub(super) fn scattered(&mut self, access: &Access<'m>, address: Value<'m>) -> Vec<Value<'m>> {
        let indexed = Indexed::of(self.flow, address);
        let mut places = match &indexed {
            Some(indexed) => self.places(indexed, access.original.has_tag(OWNED)),
            None => {
                let addresses = self.parts(address)[0];
                return self.through_pointers(access, addresses);
            }
        };
        if access.stored.is_some() || !indexed.is_some_and(|it| it.repeats_in_rows(self.flow)) {
            return self.at_places(access, places);
        }
        // One row loads for all, at the place that each column has in any row in which it is on.
        let (build, columns) = (&self.build, self.flow.tile.columns.length);
        let rows = |vector| {
            (0..self.lanes).step_by(columns).map(move |start| build.slice(vector, start, columns))
        };
        let (indices, mask) = match access.mask {
            None => (build.slice(places.term.index, 0, columns), None),
            Some(mask) => {
                let merge = |(indices, mask), (other, is_on)| {
                    (build.select(is_on, other, indices), build.or(mask, is_on))
                };
                let merged = rows(places.term.index).zip(rows(mask)).reduce(merge);
                merged.map_or((places.term.index, None), |(indices, mask)| (indices, Some(mask)))
            }
        };
        places.term.index = indices;
        let parts = self.at_places(&Access { lanes: columns, mask, ..access.clone() }, places);
        let repeat = |part| build.shuffle(part, part, (0..self.lanes).map(|lane| lane % columns));
        parts.into_iter().map(repeat).collect()
    }

    /// Indices of 32 bits take half the registers and half the moves out of them.
    fn places(&mut self, address: &Indexed<'m>, is_owned: bool) -> Places<'m> {
        let (word, root) = (self.module.int(64), self.first(address.root));
        // Within local or private memory the whole distance has 32 bits, whatever its terms have.
        let ty = if is_owned { self.module.int(32) } else { word };
        let mut shared = ty.constant(address.offset);
        for &term in &address.uniform {
            let index = self.first(term.index);
            shared = self.build.add(shared, self.bytes(Term { index, ..term }, ty));
        }
        let widen = |&term: &Term<'m>| Term { index: self.parts(term.index)[0], ..term };
        let (terms, build): (Vec<Term>, _) =
            (address.varying.iter().map(widen).collect(), &self.build);
        let start = self.lane_offsets(ty, address.pattern);
        let sum =
            || terms.iter().fold(start, |sum, &term| build.add(sum, self.bytes(term, sum.ty())));
        let in_bytes = |index| Term { index, is_unsigned: false, scale: 1 };
        match terms[..] {
            _ if is_owned => Places {
                base: root,
                term: in_bytes(build.add(sum(), build.splat(shared, self.lanes))),
            },
            [term] if start == start.ty().zero() => {
                Places { base: build.offset(root, shared), term }
            }
            _ => Places { base: build.offset(root, shared), term: in_bytes(sum()) },
        }
    }

    /// A term's product, as an integer or a vector of this type.
    fn bytes(&self, Term { index, is_unsigned, scale }: Term<'m>, ty: Type<'m>) -> Value<'m> {
        let index = match is_unsigned || index.ty().element().int_bits() >= ty.element().int_bits()
        {
            true => self.build.resize(index, ty),
            false => self.build.cast(Opcode::LLVMSExt, index, ty),
        };
        self.build.multiply(index, ty.constant(scale))
    }

    fn at_places(&self, access: &Access<'m>, Places { base, term }: Places<'m>) -> Vec<Value<'m>> {
        let (build, word) = (&self.build, self.module.int(64));
        // LLVM finds an instruction's scale in the type that is indexed, and not in a product.
        let address = |index: Value<'m>, ty: Type<'m>| {
            let index = self.bytes(Term { index, scale: term.scale.signum(), ..term }, ty);
            build.index(
                self.module.int(8).array(term.scale.unsigned_abs() as usize),
                base,
                &[index],
            )
        };
        if self.registers.can_gather(self.module, access.ty) {
            return self.through_pointers(access, address(term.index, word.vector(access.lanes)));
        }
        let (access, indices) = self.with_all_lanes_on(access, term.index);
        // A few lanes at a time, since the code is generated in this order and their addresses take registers.
        let length =
            access.lanes.min(if access.ty.is_vector() { self.registers.lanes() } else { 4 });
        let piece = |start: usize| {
            let own = self.move_out(build.slice(indices, start, length), term.is_unsigned);
            let addresses: Vec<Value> = own.into_iter().map(|index| address(index, word)).collect();
            self.lane_by_lane(&access.of_lanes(build, start..start + length), &addresses)
        };
        self.join(&(0..access.lanes).step_by(length).map(piece).collect::<Vec<_>>())
    }

    /// An equivalent access and its indices, in which the lanes that were off repeat one that is on: the last, if it stores.
    fn with_all_lanes_on(
        &self,
        access: &Access<'m>,
        indices: Value<'m>,
    ) -> (Access<'m>, Value<'m>) {
        let Some(mask) = access.mask else { return (access.clone(), indices) };
        let is_plain_load = access.stored.is_none() && access.mask == self.entry_mask;
        let (build, lane) =
            (&self.build, if is_plain_load { self.module.size(0) } else { self.last_lane(mask) });
        let fill = |&vector: &Value<'m>| {
            build.select(mask, vector, build.splat(build.extract_at(vector, lane), access.lanes))
        };
        let stored = access.stored.as_ref().map(|parts| parts.iter().map(fill).collect());
        (Access { mask: None, stored, ..*access }, fill(&indices))
    }

    /// The elements of a vector of integers. Those of 32 bits leave it in pairs, which makes a gather a third faster.
    fn move_out(&self, vector: Value<'m>, is_unsigned: bool) -> Vec<Value<'m>> {
        let (build, word, ty) = (&self.build, self.module.int(64), vector.ty());
        if ty.element().int_bits() != Some(32) {
            return build.take_apart(vector);
        }
        let pairs = build.take_apart(build.bitcast(vector, word.vector(ty.length() / 2)));
        // Where LLVM 22 knows the low half to be small, x86's back end may forget to clear the high one.
        let pairs = pairs.into_iter().map(|pair| build.conceal(pair));
        let (shift, half) =
            (if is_unsigned { Opcode::LLVMLShr } else { Opcode::LLVMAShr }, word.constant(32));
        let tops = pairs.flat_map(|pair| [build.binary(Opcode::LLVMShl, pair, half), pair]);
        tops.map(|top| build.binary(shift, top, half)).collect()
    }

    fn through_pointers(&self, access: &Access<'m>, addresses: Value<'m>) -> Vec<Value<'m>> {
        let build = &self.build;
        if !self.registers.can_gather(self.module, access.ty) {
            let addresses = self.fill_inactive(addresses, build.variable(access.ty));
            return self.lane_by_lane(access, &build.take_apart(addresses));
        }
        let ty = access.ty.vector(access.lanes);
        let mask =
            access.mask.unwrap_or_else(|| self.module.int(1).vector(access.lanes).constant(-1));
        let call = |name: &str, arguments: &[Value]| {
            let intrinsic = self.module.intrinsic(name, &[ty, addresses.ty()]);
            build.call(intrinsic, arguments).confined_like(access.original)
        };
        let Some(parts) = &access.stored else {
            return vec![call("masked.gather", &[addresses, mask, ty.zero()])];
        };
        call("masked.scatter", &[parts[0], addresses, mask]);
        Vec::new()
    }
}
