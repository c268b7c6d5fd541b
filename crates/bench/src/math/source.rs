//! The OpenCL C that every contestant runs.
//!
//! Each entry point takes five arrays: `o` and `p` for results, and `a`, `b` and `c` for arguments.

use conformance::types::Scalar;

use super::{COPY, ELEMENTS, Function};

const PRAGMAS: &str = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";

/// One overload of a function, applied to arrays.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The function.
    pub function: Function,
    /// Float or double.
    pub scalar: Scalar,
    /// The lanes of the overload.
    pub width: usize,
}

impl Call {
    /// The calls that cover the arrays. A 3-vector takes the room of a 4-vector.
    pub fn count(self) -> usize {
        ELEMENTS / self.width.next_power_of_two()
    }

    /// A kernel `run` with one call for each work-item.
    pub fn kernel(self, attributes: &str) -> String {
        self.kernel_indexed_by("get_global_id", attributes)
    }

    /// The same with another work-item function.
    pub fn kernel_indexed_by(self, id: &str, attributes: &str) -> String {
        let (arrays, statement) = (self.arrays(), self.statement(self.function.name, ""));
        format!(
            "{PRAGMAS}kernel {attributes} void run({arrays}) {{
               size_t i = {id}(0);
               {statement};
             }}"
        )
    }

    /// A function `run` that loops over the arrays, calling the builtin or else the function of [`peer`](Self::peer).
    /// If `chained`, each call's arguments wait for the result before; `c` must then start with a zero.
    pub(super) fn serial(self, calls_peer: bool, chained: bool) -> String {
        let (arrays, ty) = (self.arrays(), self.type_name(self.scalar));
        let parameters = vec![&*ty; self.function.ranges.len()].join(", ");
        let callee = if calls_peer { "peer" } else { self.function.name };
        let body = match chained {
            true => format!("last = {}", self.statement(callee, " + last * zero")),
            false => self.statement(callee, ""),
        };
        format!(
            "{PRAGMAS}{ty} peer({parameters});
             void run({arrays}, size_t count) {{
               {ty} last = 0, zero = c[0];
               for (size_t i = 0; i < count; i++) {body};
             }}"
        )
    }

    /// LLVM IR that makes `peer` a call of an address, which OpenCL C cannot express. It spares the peer a PLT.
    pub(super) fn peer(self, address: usize) -> String {
        let ty = match (self.width, self.scalar.name()) {
            (1, scalar) => scalar.into(),
            (width, scalar) => format!("<{width} x {scalar}>"),
        };
        let arguments = (0..self.function.ranges.len()).map(|index| format!("{ty} %x{index}"));
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        format!(
            "define {ty} @peer({arguments}) alwaysinline {{
               %y = call {ty} inttoptr (i64 {address} to ptr)({arguments})
               ret {ty} %y
             }}"
        )
    }

    fn statement(self, callee: &str, addend: &str) -> String {
        let inputs = ["a", "b", "c"].into_iter().take(self.function.ranges.len());
        let mut arguments: Vec<_> = inputs.map(|array| format!("{array}[i]{addend}")).collect();
        if self.function.results(self.scalar).len() > 1 {
            arguments.push("&p[i]".into());
        }
        let callee = if callee == COPY.name { "" } else { callee };
        format!("o[i] = {callee}({})", arguments.join(", "))
    }

    fn arrays(self) -> String {
        let results = self.function.results(self.scalar);
        let result = |index: usize| results.get(index).copied();
        let argument = |index| Some(self.function.ranges.get::<usize>(index)?.scalar(self.scalar));
        let arrays = [
            ("", "o", result(0)),
            ("", "p", result(1)),
            ("const ", "a", argument(0)),
            ("const ", "b", argument(1)),
            ("const ", "c", argument(2)),
        ];
        let declare = |(qualifier, name, scalar): (&str, &str, Option<Scalar>)| {
            format!(
                "global {qualifier}{} *restrict {name}",
                self.type_name(scalar.unwrap_or(self.scalar))
            )
        };
        arrays.map(declare).join(", ")
    }

    /// The vector of `scalar` at this width.
    pub fn type_name(self, scalar: Scalar) -> String {
        scalar.lanes(self.width).to_string()
    }
}
