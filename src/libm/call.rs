//! One math function at one type and width, and its names in C and in LLVM.

use alloc::{format, string::String, vec, vec::Vec};

use crate::catalogue::{Group, MATH, MathFunction, Shape};
use crate::glue::{Element, INT, Prototype};
use crate::{Accuracy, Architecture, LibrarySelector, LinkPlan};

/// The widest vector that has a symbol.
const MAX_LANES: u32 = 1024;

/// OpenCL's functions that C lacks, or has with other types or special values.
const ONLY_IN_OPENCL: [&str; 10] =
    ["divide", "fract", "lgamma_r", "mad", "maxmag", "minmag", "nan", "pown", "recip", "rootn"];

/// C's other names for OpenCL's functions, in the default rounding mode.
const C_SYNONYMS: [(&str, &str); 3] =
    [("nearbyint", "rint"), ("roundeven", "rint"), ("scalbn", "ldexp")];

/// LLVM's math intrinsics that go by C's name.
const INTRINSICS: &str = "acos asin atan atan2 ceil copysign cos cosh exp exp10 exp2 fabs floor fma frexp \
    ldexp log log10 log2 modf nearbyint pow rint round roundeven sin sincos sinh sqrt tan tanh trunc";

/// The others.
const INTRINSIC_SYNONYMS: [(&str, &str); 4] =
    [("maxnum", "fmax"), ("minnum", "fmin"), ("powi", "pown"), ("sincospi", "sincospi")];

/// The sine and cosine of `pi x`, which only LLVM has as one function.
static SINCOSPI: MathFunction =
    MathFunction { name: "sincospi", shape: Shape::StoresValue, groups: &[] };

const ELEMENTS: [(&str, Element); 3] =
    [("f16", Element::Half), ("f32", Element::Float), ("f64", Element::Double)];

/// It takes and returns values only, as an intrinsic does: what OpenCL stores is a second result.
#[derive(Clone, Copy)]
pub struct Call {
    pub function: &'static MathFunction,
    pub element: Element,
    pub lanes: Option<u32>,
}

fn function(name: &str) -> Option<&'static MathFunction> {
    MATH.iter().chain([&SINCOSPI]).find(|function| function.name == name)
}

/// C's names for doubles, each with OpenCL's.
fn c_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let twins =
        MATH.iter().map(|function| function.name).filter(|name| !ONLY_IN_OPENCL.contains(name));
    twins.map(|name| (name, name)).chain(C_SYNONYMS)
}

/// The intrinsics' names without prefix and types, each with OpenCL's.
fn intrinsics() -> impl Iterator<Item = (&'static str, &'static str)> {
    c_names()
        .filter(|(name, _)| INTRINSICS.split(' ').any(|known| known == *name))
        .chain(INTRINSIC_SYNONYMS)
}

impl Call {
    fn scalar(name: &str, element: Element) -> Option<Self> {
        Some(Self { function: function(name)?, element, lanes: None })
    }

    /// Every name of C, with its meaning.
    pub fn all_in_c() -> impl Iterator<Item = (String, Self)> {
        c_names().flat_map(|(name, twin)| {
            let forms = [(format!("{name}f"), Element::Float), (name.into(), Element::Double)];
            forms
                .into_iter()
                .filter_map(move |(name, element)| Some((name, Self::scalar(twin, element)?)))
        })
    }

    /// Reads `sin` or `sinf`.
    pub fn from_c(name: &str) -> Option<Self> {
        let find =
            |name, element| Self::scalar(c_names().find(|known| known.0 == name)?.1, element);
        find(name, Element::Double).or_else(|| find(name.strip_suffix('f')?, Element::Float))
    }

    /// Reads `llvm.sin.f64` or `llvm.ldexp.v4f32.v4i32`.
    pub fn from_intrinsic(name: &str) -> Option<Self> {
        let (base, types) = name.strip_prefix("llvm.")?.split_once('.')?;
        let twin = intrinsics().find(|known| known.0 == base)?.1;
        let call = Self::from_parts(twin, types.split('.').next()?)?;
        (types == call.overloaded_types()).then_some(call)
    }

    /// Reads OpenCL's name, and a type as LLVM spells it in an intrinsic's.
    pub fn from_parts(name: &str, ty: &str) -> Option<Self> {
        let (lanes, element) = ELEMENTS
            .iter()
            .find_map(|&(suffix, element)| Some((ty.strip_suffix(suffix)?, element)))?;
        let is_known = c_names().chain(INTRINSIC_SYNONYMS).any(|known| known.1 == name);
        let scalar = Self::scalar(name, element).filter(|_| is_known)?;
        match lanes {
            "" => Some(scalar),
            _ => scalar.widened(lanes.strip_prefix('v')?.parse().ok()?),
        }
    }

    pub fn widened(self, lanes: u32) -> Option<Self> {
        (1..=MAX_LANES).contains(&lanes).then_some(self.with(Some(lanes)))
    }

    pub fn with(self, lanes: Option<u32>) -> Self {
        Self { lanes, ..self }
    }

    fn lane_prefix(self) -> String {
        self.lanes.map(|lanes| format!("v{lanes}")).unwrap_or_default()
    }

    /// `f32` or `v8f64`.
    pub fn type_name(self) -> String {
        format!("{}f{}", self.lane_prefix(), self.element.bits())
    }

    /// The end of its intrinsic's name.
    fn overloaded_types(self) -> String {
        match self.function.name {
            "pown" => format!("{}.i32", self.type_name()),
            "frexp" | "ldexp" => format!("{}.{}i32", self.type_name(), self.lane_prefix()),
            _ => self.type_name(),
        }
    }

    /// Its intrinsic, if LLVM has one of its name.
    pub fn intrinsic(self) -> Option<String> {
        let base = intrinsics().find(|known| known.1 == self.function.name)?.0;
        Some(format!("llvm.{base}.{}", self.overloaded_types()))
    }

    pub fn prototype(self) -> Prototype {
        let (real, whole) = (self.element.with(self.lanes), INT.with(self.lanes));
        let (parameters, results) = match self.function.shape {
            // llvm.powi has one exponent for all lanes.
            _ if self.function.name == "pown" => (vec![real, INT.scalar()], vec![real]),
            Shape::Unary | Shape::FromBits => (vec![real], vec![real]),
            Shape::Binary => (vec![real; 2], vec![real]),
            Shape::Ternary => (vec![real; 3], vec![real]),
            Shape::WithInt => (vec![real, whole], vec![real]),
            Shape::ToInt => (vec![real], vec![whole]),
            Shape::StoresValue => (vec![real], vec![real; 2]),
            Shape::StoresInt => (vec![real], vec![real, whole]),
            Shape::BinaryStoresInt => (vec![real; 2], vec![real, whole]),
        };
        Prototype { parameters, results }
    }

    /// Whether its arguments and its one result all have the same type.
    pub fn is_uniform(self) -> bool {
        matches!(self.function.shape, Shape::Unary | Shape::Binary | Shape::Ternary)
    }

    /// Whether it is long enough to be worth a call, and may differ between a scalar and a register.
    pub fn is_approximation(self) -> bool {
        self.is_uniform() && self.function.is(Group::ViaFloat)
    }

    /// The sine and the cosine, if it gives both.
    pub fn halves(self) -> Option<[Self; 2]> {
        let suffix = self.function.name.strip_prefix("sincos")?;
        let half = |name| Some(Self { function: function(&format!("{name}{suffix}"))?, ..self });
        Some([half("sin")?, half("cos")?])
    }

    /// How many of its elements fill a register, where the libraries work on whole registers.
    /// ARMv7's would flush subnormals, which its scalars keep.
    pub fn register_lanes(self, selector: LibrarySelector) -> Option<u32> {
        let has_registers =
            matches!(selector.architecture(), Architecture::X86 | Architecture::Aarch64);
        let is_served = has_registers && self.is_uniform() && self.element != Element::Half;
        is_served.then(|| selector.vector_bits() / self.element.bits())
    }

    /// Whether it works on exactly one register.
    pub fn fills_register(self, selector: LibrarySelector) -> bool {
        self.lanes.is_some() && self.lanes == self.register_lanes(selector)
    }

    /// The vector forms that LLVM's vectorizers may put in the place of this scalar.
    pub fn variants(self, selector: LibrarySelector) -> Vec<Self> {
        let widest = self
            .register_lanes(selector)
            .filter(|_| self.is_approximation() && self.lanes.is_none());
        (1..=widest.map_or(0, u32::ilog2)).map(|power| self.with(Some(1 << power))).collect()
    }

    /// What starts a vector function's name, for an instruction set's letter or `_LLVM_`.
    pub fn abi_prefix(self, isa: &str) -> String {
        let parameters = "v".repeat(self.prototype().parameters.len());
        format!("_ZGV{isa}N{}{parameters}", self.lanes.unwrap_or(1))
    }

    /// Whether the back end compiles it exactly and without a call.
    pub fn is_instruction(self, plan: &LinkPlan) -> bool {
        let selector = plan.selector;
        let has =
            |wanted: &[&str]| selector.features().iter().any(|feature| wanted.contains(feature));
        let is_plain = !matches!(selector.architecture(), Architecture::X86 | Architecture::Arm);
        match self.function.name {
            "copysign" | "fabs" => true,
            // Before LLVM 17 it is only the hardware's estimate.
            "sqrt" if selector.architecture() == Architecture::Amdgcn => {
                self.element != Element::Double && plan.accuracy != Accuracy::Reproducible
            }
            "sqrt" => true,
            // Processors choose differently between two zeros.
            "fmax" | "fmin" => {
                selector.architecture() != Architecture::Arm
                    && plan.accuracy != Accuracy::Reproducible
            }
            "ceil" | "floor" | "rint" | "round" | "trunc" => {
                is_plain || has(&["avx", "avx2", "avx512f"])
            }
            "fma" => {
                is_plain && selector.architecture() != Architecture::R600
                    || has(&["fma", "fma4", "avx512f"])
            }
            _ => false,
        }
    }
}
