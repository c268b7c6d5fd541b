//! The definitions behind C's names, the vector ABI's and our own symbols. All come down to OpenCL's overloads.

use alloc::{format, string::String, vec, vec::Vec};

use super::Libm;
use super::call::Call;
use super::vector_abi::{Results, VectorFunction};
use crate::glue::{
    Attribute, Convention, Element, Function, Operator, POINTER, Predicate, Prototype, Type, Value,
};
use crate::signature::{self, AddressSpace, Qualifiers, Scalar};
use crate::{Accuracy, Architecture, Capability, LibrarySelector, Signature};

/// They let LLVM hoist a call, drop it, and vectorize it under a condition.
const PURE: [Attribute; 3] =
    [Attribute::READ_NONE, Attribute::SPECULATABLE, Attribute::WILL_RETURN];

/// A loop's call of a short function is faster where the code starts at one.
const CACHE_LINE: u32 = 64;

impl Libm<'_> {
    fn start(&self, name: &str, prototype: Prototype, inlining: Attribute) -> Function {
        let mut function = Function::new(name, prototype);
        function.attributes = vec![inlining, Attribute::NO_UNWIND];
        // On x86 they decide how vectors are passed.
        if self.selector.architecture().facts().has_levels && !self.plan.features.is_empty() {
            function
                .attributes
                .push(Attribute::Text("target-features", self.plan.features.join(",")));
        }
        function
    }

    /// Our symbol for a call.
    pub(super) fn define_own(&self, call: Call) -> Function {
        let variants = call.variants(self.selector);
        // The vectorizers run after the inliner, and must still find the call.
        let inlining =
            if variants.is_empty() { Attribute::ALWAYS_INLINE } else { Attribute::NO_INLINE };
        let mut body = self.start(&self.symbol(call), call.prototype(), inlining);
        body.attributes.extend(PURE);
        if call.is_approximation() && call.fills_register(self.selector) {
            body.alignment = Some(CACHE_LINE);
        }
        if !variants.is_empty() {
            self.offer_variants(&mut body, call, &variants);
        }
        let arguments = body.parameters();
        let results = self.evaluate(&mut body, call, &arguments);
        body.give(&results);
        body
    }

    fn offer_variants(&self, body: &mut Function, scalar: Call, variants: &[Call]) {
        let describe = |&variant: &Call| {
            format!("{}_{}({})", variant.abi_prefix("_LLVM_"), body.name, self.symbol(variant))
        };
        let list = variants.iter().map(describe).collect::<Vec<_>>().join(",");
        body.attributes.push(Attribute::Text("vector-function-abi-variant", list));
        // llvm.compiler.used would keep them in programs that never call the scalar. Its own address is
        // among them so that it keeps its parameters once it is internal.
        let address = |&call: &Call| body.address(self.symbol(call), call.prototype());
        let addresses: Vec<Value> = variants.iter().chain([&scalar]).map(address).collect();
        body.keep_alive(&addresses);
    }

    fn evaluate(&self, body: &mut Function, call: Call, arguments: &[Value]) -> Vec<Value> {
        if let Some(halves) = call.halves() {
            return halves.map(|half| self.call_own(body, half, arguments, &[])[0]).into();
        }
        if call.element == Element::Half && !self.selector.capabilities().contains(Capability::Fp16)
        {
            let arguments = converted(body, arguments, Element::Half, Element::Float);
            let results =
                self.call_own(body, Call { element: Element::Float, ..call }, &arguments, &[]);
            return converted(body, &results, Element::Float, Element::Half);
        }
        // A whole register may use tables that a narrower overload lacks, and a value must not depend on
        // whether it fell in a loop's body or its tail.
        let is_padded = call.lanes.is_some() || call.is_approximation();
        let piece = call.with(call.register_lanes(self.selector).filter(|_| is_padded));
        if piece.lanes == call.lanes {
            return self.call_builtin(body, call, arguments);
        }
        let (count, step) = (call.lanes.unwrap_or(1), piece.lanes.unwrap_or(1));
        let shares_code = count < step && call.is_approximation();
        let attributes: &[_] = if shares_code { &[Attribute::NO_INLINE] } else { &[] };
        let mut results: Vec<Value> =
            call.prototype().results.into_iter().map(|ty| body.poison(ty)).collect();
        for first in (0..count).step_by(step as usize) {
            let types = arguments.iter().zip(piece.prototype().parameters);
            let parts: Vec<Value> =
                types.map(|(&whole, ty)| take(body, whole, first, ty)).collect();
            for (whole, part) in
                results.iter_mut().zip(self.call_own(body, piece, &parts, attributes))
            {
                *whole = put(body, *whole, first, part);
            }
        }
        results
    }

    fn call_own(
        &self,
        body: &mut Function,
        call: Call,
        arguments: &[Value],
        attributes: &[Attribute],
    ) -> Vec<Value> {
        body.call(self.symbol(call), arguments, &call.prototype().results, attributes)
    }

    /// Calls OpenCL's overload for a scalar or a whole register, which every convention passes as it is.
    fn call_builtin(&self, body: &mut Function, call: Call, arguments: &[Value]) -> Vec<Value> {
        let types = call.prototype().results;
        let private = AddressSpace::Private.number(self.selector);
        let stored = types.get(1).map(|ty| (ty.element, body.variable(ty.element, private)));
        let passed: Vec<Value> =
            arguments.iter().copied().chain(stored.map(|stored| stored.1)).collect();
        let mut results =
            body.call(builtin(call, self.selector), &passed, &types[..1], &[Attribute::NO_BUILTIN]);
        results.extend(stored.map(|(element, pointer)| body.load(element, pointer)));
        if call.function.name == "ilogb" {
            results[0] = self.ilogb_of_c(body, arguments[0], results[0]);
        }
        results
    }

    /// OpenCL gives `INT_MIN` for 0 and `INT_MAX` for NaN. The C libraries' `FP_ILOGB` macros differ in one each.
    fn ilogb_of_c(&self, body: &mut Function, x: Value, exponent: Value) -> Value {
        let (predicate, result) = match self.selector.architecture() {
            Architecture::X86 => (Predicate::Unordered, i32::MIN),
            Architecture::Arm | Architecture::Aarch64 => (Predicate::Equal, -i32::MAX),
            _ => return exponent,
        };
        let (zero, result) = (body.number(x.ty.element, 0.0), body.int(result));
        let is_special = body.compare(predicate, x, zero);
        body.select(is_special, result, exponent)
    }

    /// A function with C's prototype, which stores its second result. `sincos` stores both.
    pub(super) fn define_in_c(&self, name: &str, call: Call) -> Function {
        let Prototype { mut parameters, mut results } = call.prototype();
        let (inputs, returned) = (parameters.len(), usize::from(call.halves().is_none()));
        parameters.extend(results.drain(returned..).map(|_| POINTER.scalar()));
        let mut body =
            self.start(name, Prototype { parameters, results }, Attribute::ALWAYS_INLINE);
        let parameters = body.parameters();
        let (arguments, pointers) = parameters.split_at(inputs);
        let mut results = self.call_own(&mut body, call, arguments, &[]);
        // Only a correctly rounded power has the same bits as the product and the root.
        let must_match =
            self.plan.accuracy == Accuracy::Reproducible && call.element == Element::Double;
        if call.function.name == "pow" && !self.selector.architecture().is_gpu() && !must_match {
            results[0] = self.simple_power(&mut body, arguments[0], arguments[1], results[0]);
        }
        for (&result, &pointer) in results[returned..].iter().zip(pointers) {
            body.store(result, pointer);
        }
        body.give(&results[..returned]);
        body
    }

    /// Programs count on the compiler to turn `pow(x, 2)` and `pow(x, 0.5)` into one instruction.
    fn simple_power(&self, body: &mut Function, x: Value, y: Value, power: Value) -> Value {
        let element = x.ty.element;
        let [zero, half, two, infinity, least] = [0.0, 0.5, 2.0, f64::INFINITY, f64::NEG_INFINITY]
            .map(|value| body.number(element, value));
        let intrinsic = |name: &str| format!("llvm.{name}.f{}", element.bits());
        let square = body.binary(Operator::Multiply, x, x);
        // Unlike the root, the power is positive for -0 and for minus infinity.
        let is_least = body.compare(Predicate::Equal, x, least);
        let radicand = body.binary(Operator::Add, x, zero);
        let radicand = body.select(is_least, infinity, radicand);
        let root = body.call(intrinsic("sqrt"), &[radicand], &[x.ty], &[])[0];
        let is_known =
            body.call(intrinsic("is.constant"), &[y], &[Element::Int(1).scalar()], &[])[0];
        [(two, square), (half, root)].into_iter().fold(power, |otherwise, (exponent, result)| {
            let is_equal = body.compare(Predicate::Equal, y, exponent);
            let applies = body.binary(Operator::And, is_known, is_equal);
            body.select(applies, result, otherwise)
        })
    }

    /// A function of the vector ABI.
    pub(super) fn define_in_abi(&self, function: &VectorFunction) -> Function {
        let VectorFunction { name, call, results: way, .. } = function;
        let lanes = call.lanes.unwrap_or(1);
        let pointers = match *way {
            Results::Returned => Vec::new(),
            Results::InArrays => vec![POINTER.scalar(); 2],
            Results::Scattered(each) => vec![POINTER.with(Some(each)); (2 * lanes / each) as usize],
        };
        let mut prototype = call.prototype();
        let inputs = prototype.parameters.len();
        prototype.results.truncate(pointers.is_empty().into());
        prototype.parameters.extend(pointers);
        let mut body = self.start(name, prototype, Attribute::ALWAYS_INLINE);
        if self.selector.architecture() == Architecture::Aarch64 {
            body.convention = Convention::Aarch64Vector;
        }
        let parameters = body.parameters();
        let (arguments, pointers) = parameters.split_at(inputs);
        let mut results = self.call_own(&mut body, *call, arguments, &[]);
        match *way {
            Results::Returned => {}
            Results::InArrays => {
                results.drain(..).zip(pointers).for_each(|(all, &array)| body.store(all, array))
            }
            Results::Scattered(each) => {
                for (all, registers) in results.drain(..).zip(pointers.chunks(pointers.len() / 2)) {
                    for lane in 0..lanes {
                        let pointer = body.extract(registers[(lane / each) as usize], lane % each);
                        let value = body.extract(all, lane);
                        body.store(value, pointer);
                    }
                }
            }
        }
        body.give(&results);
        body
    }
}

/// The linker name of OpenCL's overload.
pub(super) fn builtin(call: Call, selector: LibrarySelector) -> String {
    let in_opencl = |ty: &Type| {
        let scalar = match ty.element {
            Element::Half => Scalar::Half,
            Element::Float => Scalar::Float,
            Element::Double => Scalar::Double,
            Element::Int(_) | Element::Pointer(_) => Scalar::Int,
        };
        ty.lanes.map_or(signature::Type::Scalar(scalar), |lanes| {
            signature::Type::Vector(scalar, lanes as u8)
        })
    };
    let private = Qualifiers { space: Some(AddressSpace::Private), ..Qualifiers::default() };
    let Prototype { parameters, results } = call.prototype();
    let stored = results.get(1).map(|ty| signature::Type::Pointer(private, in_opencl(ty).into()));
    let parameters = parameters.iter().map(in_opencl).chain(stored).collect();
    Signature { name: call.function.name.into(), parameters }.mangle(selector)
}

fn converted(body: &mut Function, values: &[Value], from: Element, to: Element) -> Vec<Value> {
    let convert =
        |&value: &Value| if value.ty.element == from { body.convert(value, to) } else { value };
    values.iter().map(convert).collect()
}

/// The lanes from `first` on, as another type. Spare lanes repeat others, and so take no slow path of their own.
fn take(body: &mut Function, whole: Value, first: u32, ty: Type) -> Value {
    match (whole.ty.lanes, ty.lanes) {
        (None, None) => whole,
        (Some(_), None) => body.extract(whole, first),
        (None, Some(lanes)) => {
            let empty = body.poison(ty);
            let one = body.insert(empty, whole, 0);
            body.shuffle(one, empty, (0..lanes).map(|_| 0))
        }
        (Some(count), Some(lanes)) => {
            body.shuffle(whole, whole, (0..lanes).map(|lane| (first + lane) % count))
        }
    }
}

/// `whole`, with as much of `part` as fits from the lane `first` on.
fn put(body: &mut Function, whole: Value, first: u32, part: Value) -> Value {
    match (whole.ty.lanes, part.ty.lanes) {
        (None, _) => take(body, part, 0, whole.ty),
        (Some(_), None) => body.insert(whole, part, first),
        (Some(count), Some(lanes)) => {
            let resized = take(body, part, 0, whole.ty);
            let source = |lane| {
                if (first..first + lanes).contains(&lane) { count + lane - first } else { lane }
            };
            body.shuffle(whole, resized, (0..count).map(source))
        }
    }
}
