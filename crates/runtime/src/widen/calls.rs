//! Calls of intrinsics and of math builtins.

use clbc_llvm::{Opcode, Type, Value};

use super::{CHECK_BOUNDS, Widener};
use crate::math::MathFunction;

/// How an intrinsic extends to vectors.
#[derive(Clone, Copy)]
pub enum Intrinsic {
    /// It is a hint, and can go.
    Hint,
    /// It works element by element, and is overloaded on its result, its first argument or both. Arguments from
    /// `vectors` on are flags.
    Elementwise { name: &'static str, on_result: bool, on_argument: bool, vectors: usize },
    /// It folds a vector's elements with an operator.
    Reduction(Opcode),
}

const HINTS: &str = "assume lifetime prefetch experimental.noalias";
const PLAIN: &str = "fabs sqrt fma fmuladd floor ceil trunc rint nearbyint round roundeven copysign canonicalize minnum \
    maxnum minimum maximum minimumnum maximumnum smin smax umin umax ctpop bswap bitreverse fshl fshr sadd.sat uadd.sat \
    ssub.sat usub.sat";

impl Intrinsic {
    pub fn of(call: Value) -> Option<Self> {
        let full_name = call.intrinsic()? + ".";
        let among = |names: &'static str| {
            names.split(' ').find(|name| {
                full_name.strip_prefix(name).is_some_and(|types| types.starts_with('.'))
            })
        };
        let elementwise = |names, on_result, on_argument, vectors| {
            among(names).map(|name| Self::Elementwise { name, on_result, on_argument, vectors })
        };
        let reduction = |name, opcode| among(name).map(|_| Self::Reduction(opcode));
        among(HINTS)
            .map(|_| Self::Hint)
            .or_else(|| elementwise(PLAIN, true, false, 3))
            .or_else(|| elementwise("abs ctlz cttz", true, false, 1))
            .or_else(|| elementwise("fptosi.sat fptoui.sat scmp ucmp lrint", true, true, 2))
            .or_else(|| elementwise("is.fpclass", false, true, 1))
            .or_else(|| reduction("vector.reduce.or", Opcode::LLVMOr))
            .or_else(|| reduction("vector.reduce.and", Opcode::LLVMAnd))
            .or_else(|| reduction("vector.reduce.add", Opcode::LLVMAdd))
    }
}

impl<'m> Widener<'m> {
    /// `None` where the callee has no vector form.
    pub(super) fn emit_call(&mut self, call: Value<'m>) -> Option<Vec<Value<'m>>> {
        let callee = call.callee()?;
        if callee.name() == CHECK_BOUNDS {
            return Some(self.emit_bounds_check(call));
        } else if let Some(function) = MathFunction::of(self.module, callee) {
            return self.emit_math(call, &function);
        }
        let arguments = call.arguments();
        match Intrinsic::of(call)? {
            Intrinsic::Hint => Some(Vec::new()),
            Intrinsic::Reduction(opcode) => {
                let parts = self.parts(arguments[0]).into_iter();
                Some(vec![parts.reduce(|total, part| self.build.binary(opcode, total, part))?])
            }
            Intrinsic::Elementwise { name, on_result, on_argument, vectors } => {
                let (data, flags) = arguments.split_at(vectors.min(arguments.len()));
                let data: Vec<Vec<Value>> =
                    data.iter().map(|&argument| self.parts(argument)).collect();
                let types = [
                    on_result.then(|| self.wide_type(call.ty().element())),
                    on_argument.then(|| data[0][0].ty()),
                ];
                let intrinsic =
                    self.module.intrinsic(name, &types.into_iter().flatten().collect::<Vec<_>>());
                let part = |index: usize| {
                    let arguments: Vec<Value> = data
                        .iter()
                        .map(|parts| parts[index])
                        .chain(flags.iter().copied())
                        .collect();
                    self.build.call(intrinsic, &arguments).with_math_flags_of(call)
                };
                Some((0..call.ty().length()).map(part).collect())
            }
        }
    }

    /// Calls the overload that fills a register, as often as the lanes and the elements need.
    fn emit_math(
        &mut self,
        call: Value<'m>,
        function: &MathFunction<'m>,
    ) -> Option<Vec<Value<'m>>> {
        let mut arguments = Vec::new();
        for (argument, &ty) in call.arguments().into_iter().zip(&function.parameters) {
            let parts = self.parts(argument);
            // Lanes that are off get 1, which sends no function down its slow path.
            let one = self.one(ty.element());
            arguments.push(
                self.reinterpret(&parts, ty)?
                    .into_iter()
                    .map(|part| self.fill_inactive(part, one))
                    .collect::<Vec<_>>(),
            );
        }
        let (build, result) = (&self.build, function.parameters[0]);
        let length = self.lanes.min(self.registers.bits / self.module.bits_of(result.element()));
        let overload = function.overload(self.module, length);
        let part = |index: usize| {
            let piece = |start: usize| {
                let argument = |(parts, ty): (&Vec<Value>, Type)| {
                    build.bitcast(build.slice(parts[index.min(parts.len() - 1)], start, length), ty)
                };
                build.call(
                    overload,
                    &arguments
                        .iter()
                        .zip(overload.parameter_types())
                        .map(argument)
                        .collect::<Vec<_>>(),
                )
            };
            build.concatenate(&(0..self.lanes).step_by(length).map(piece).collect::<Vec<_>>())
        };
        self.reinterpret(&(0..result.length()).map(part).collect::<Vec<_>>(), call.ty())
    }

    fn one(&self, ty: Type<'m>) -> Value<'m> {
        match ty.int_bits() {
            Some(_) => ty.constant(1),
            None => self.build.cast(Opcode::LLVMSIToFP, self.module.size(1), ty),
        }
    }
}
