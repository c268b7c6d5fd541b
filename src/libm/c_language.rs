//! The arguments, header and bitcode with which stock clang builds C and C++ on our math.
//!
//! The header sends each function to a symbol of our own, so other objects in the program keep their libm.

use alloc::{format, string::String, vec::Vec};

use super::Libm;
use super::call::Call;
use crate::LinkPlan;
use crate::glue::Element;

/// The first vectorizes a sum, and still adds its terms in order. The second keeps a loop with a call, whose
/// cost is 10, from being interleaved, which would only spill registers round the calls.
const VECTORIZER_OPTIONS: [&str; 2] = ["-force-ordered-reductions", "-small-loop-cost=10"];

/// They are new in C23, and many programs have their own with another type.
const LEFT_ALONE: [&str; 2] = ["powr", "rsqrt"];

impl Libm<'_> {
    /// The functions that clang would not compile to an instruction.
    fn redirected(&self) -> impl Iterator<Item = (String, Call)> {
        self.in_c().filter(|(_, call)| {
            !call.is_instruction(self.plan) && !LEFT_ALONE.contains(&call.function.name)
        })
    }
}

impl LinkPlan {
    /// Arguments for the `clang` command, version 15 or later, that compiles C or C++. They name no
    /// optimisation level. Also `-include` [`Self::c_prelude`], and link [`Self::c_library`] with
    /// `-Xclang -mlink-bitcode-file`.
    pub fn c_args(&self) -> Vec<String> {
        let mut args = self.target_args();
        // That is OpenCL's choice, and not the ABI's.
        args.retain(|argument| argument != "-fsigned-char");
        args.extend(self.selector.facts().link_args.iter().map(|&argument| argument.into()));
        args.push("-fno-math-errno".into());
        args.extend(self.contraction_argument());
        if self.selector.vector_bits() == 512 {
            args.push("-mprefer-vector-width=512".into());
        }
        if !self.selector.architecture().is_gpu() {
            args.extend(
                VECTORIZER_OPTIONS.iter().flat_map(|&option| ["-mllvm".into(), option.into()]),
            );
        }
        // As builtins they would become intrinsics, which end as calls into the system's libm.
        args.extend(Libm::new(self).redirected().map(|(name, _)| format!("-fno-builtin-{name}")));
        args
    }

    /// The header that goes with [`Self::c_args`].
    pub fn c_prelude(&self) -> String {
        let libm = Libm::new(self);
        let mut text = self.prelude_for_c();
        text += "#ifndef __ASSEMBLER__\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
        for (name, call) in libm.redirected() {
            let symbol = libm.symbol_in_c(&name);
            text += &format!("#pragma redefine_extname {name} {symbol}\n");
            // <cmath> calls clang's builtins.
            text +=
                &format!("{};\n#define __builtin_{name} {symbol}\n", declaration(&symbol, call));
        }
        text + "#ifdef __cplusplus\n}\n#endif\n#endif\n"
    }

    /// The bitcode that goes with [`Self::c_args`]. clang takes from it only what a file calls.
    pub fn c_library(&self) -> Vec<u8> {
        let libm = Libm::new(self);
        self.cut(libm.redirected().map(|(name, _)| libm.symbol_in_c(&name))).bitcode
    }
}

fn declaration(symbol: &str, call: Call) -> String {
    let spell = |element| match element {
        Element::Float => "float",
        Element::Double => "double",
        _ => "int",
    };
    let prototype = call.prototype();
    let mut results = prototype.results.iter().map(|ty| spell(ty.element));
    let returned = if call.halves().is_some() { None } else { results.next() };
    let values = prototype.parameters.iter().map(|ty| spell(ty.element).into());
    let parameters: Vec<String> =
        values.chain(results.map(|stored| format!("{stored} *"))).collect();
    format!(
        "__attribute__((nothrow)) {} {symbol}({})",
        returned.unwrap_or("void"),
        parameters.join(", ")
    )
}
