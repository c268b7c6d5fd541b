//! Checks of bounds over all lanes.

use clbc_llvm::{Builder, Predicate, Value};

use super::Widener;
use crate::flow::Shape;
use crate::{MAX_LOCAL_MEMORY, stop};

/// A function of `(offset, bytes, size, object)` that stops the kernel unless those bytes lie within the size.
pub const CHECK_BOUNDS: &str = "clbc.check_bounds";

/// The number of offsets at which `bytes` lie within `size`. Both may be vectors.
pub fn fitting_offsets<'m>(build: &Builder<'m>, bytes: Value<'m>, size: Value<'m>) -> Value<'m> {
    let subtract = build.module().intrinsic("usub.sat", &[size.ty()]);
    build.call(subtract, &[build.add(size, size.ty().constant(1)), bytes])
}

impl<'m> Widener<'m> {
    /// Emits a call of [`CHECK_BOUNDS`]. Lanes at even distances usually need just one scalar comparison.
    pub(super) fn emit_bounds_check(&mut self, call: Value<'m>) -> Vec<Value<'m>> {
        let arguments = call.arguments();
        if arguments[1].as_int() == Some(0) {
            return Vec::new();
        }
        let shapes: Vec<Shape> = arguments.iter().map(|&value| self.flow.shape(value)).collect();
        let is_short = |distance: i64| distance.unsigned_abs() <= MAX_LOCAL_MEMORY as u64;
        let pattern = shapes[0].pattern().filter(|pattern| {
            is_short(pattern.stride)
                && pattern.step.is_none_or(is_short)
                && shapes[1..3] == [Shape::Uniform; 2]
        });
        let Some(pattern) = pattern else { return self.check_each_lane(&arguments) };
        let [bytes, size] = [1, 2].map(|index| self.first(arguments[index]));
        let (firsts, guard) = (self.firsts(arguments[0]), self.guard(arguments[0]));
        let (build, [low, high]) = (&self.build, self.offsets(pattern));
        let limit = fitting_offsets(build, self.plus(bytes, high - low), size);
        let fits = |first| build.compare(Predicate::LLVMIntULT, self.plus(first, low), limit);
        let tests = firsts.into_iter().map(fits).chain(guard);
        let fits = tests.fold(self.module.int(1).constant(1), |all, fits| build.and(all, fits));
        // The first lane may be off, and then it may hold poison.
        let fits = if self.mask.is_some() { build.freeze(fits) } else { fits };
        self.choose(Some(fits), |_| Vec::new(), |this| this.check_each_lane(&arguments))
    }

    fn check_each_lane(&mut self, arguments: &[Value<'m>]) -> Vec<Value<'m>> {
        let vectors: Vec<Value> = arguments.iter().map(|&value| self.parts(value)[0]).collect();
        let (build, word) = (&self.build, self.module.int(64));
        let limits = fitting_offsets(build, vectors[1], vectors[2]);
        let outside = build.compare(Predicate::LLVMIntUGE, vectors[0], limits);
        let outside = self.fill_inactive(outside, self.module.int(1).zero());
        let [failed, passed] = [(); 2].map(|()| build.new_block());
        build.branch(self.any(outside), failed, passed);

        build.move_to(failed);
        let lanes = build.resize(self.mask_bits(outside), word);
        let lane = self.first_lane(lanes);
        let scalars: Vec<Value> =
            vectors.into_iter().map(|vector| build.extract_at(vector, lane)).collect();
        if let Some(stop) = self.module.function(stop::OUTSIDE_LOCAL_MEMORY) {
            build.call(stop, &scalars);
        }
        build.unreachable();
        build.move_to(passed);
        Vec::new()
    }
}
