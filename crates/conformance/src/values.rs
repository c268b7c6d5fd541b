//! The expressions of tests/values.tsv as kernels, through clang's own declarations.

use clbuiltins::Capability;

use crate::Target;
use crate::expect::{Expect, big};
use crate::types::Scalar;

/// One expression. Its kernel stores the result through one pointer and the right value through another.
pub struct Row {
    /// The kernel's name.
    pub kernel: String,
    /// Whether it computes in double.
    pub has_double: bool,
    expression: &'static str,
    scalar: Scalar,
    ulp: f32,
}

/// The rows that a target has the types for.
pub struct Values {
    /// Their kernels.
    pub source: String,
    /// The rows.
    pub rows: Vec<Row>,
}

/// The expression with each constant read from volatile memory, and whether one is a double.
fn hide_constants(expression: &str) -> (String, bool) {
    let (mut hidden, mut has_double, mut rest) = (String::new(), false, expression);
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit();
        let continues = |&(at, c): &(usize, char)| {
            c.is_alphanumeric()
                || c == '_'
                || is_number && (c == '.' || c == '-' && rest[..at].ends_with('p'))
        };
        let word;
        (word, rest) = rest.split_at(rest.char_indices().take_while(continues).count().max(1));
        has_double |= is_number && word.contains(['.', 'p']) && !word.ends_with('f');
        let is_constant = is_number || first.is_ascii_uppercase();
        hidden += &if is_constant { format!("HIDE({word})") } else { word.into() };
    }
    (hidden, has_double)
}

impl Values {
    /// Reads the table.
    pub fn of(target: &Target) -> Self {
        let mut source =
            "#define HIDE(x) ({ volatile __typeof__(x) hidden = x; hidden; })\n".to_owned();
        let mut rows = Vec::new();
        for line in
            include_str!("../tests/values.tsv").lines().filter(|line| !line.starts_with('#'))
        {
            let [_, ty, expression, expected, ulp] = line.split('\t').collect::<Vec<_>>()[..]
            else {
                panic!("not five columns: {line}")
            };
            let (hidden, has_double) = hide_constants(expression);
            if !has_double || target.plan.capabilities.contains(Capability::Fp64) {
                let kernel = format!("kernel_row{}", rows.len());
                source += &format!(
                    "kernel void {kernel}(global {ty} *got, global {ty} *right) {{ *got = {hidden}; *right = {expected}; }}\n"
                );
                let scalar =
                    Scalar::ALL.into_iter().find(|scalar| scalar.name() == ty).expect("a type");
                rows.push(Row {
                    kernel,
                    has_double,
                    expression,
                    scalar,
                    ulp: ulp.parse().expect("a limit"),
                });
            }
        }
        Self { source, rows }
    }
}

impl Row {
    /// What is wrong with the kernel's two outputs, if anything.
    pub fn fault(&self, target: &Target, got: [u8; 8], right: [u8; 8]) -> Option<String> {
        let [got, right] = [got, right].map(|bytes| self.scalar.of_bits(u64::from_le_bytes(bytes)));
        let expect = match self.scalar.is_float() {
            true => Expect::near(self.scalar, big(right, 64), self.ulp),
            false => right.into(),
        };
        // A flushed result is zero, and fmod by a flushed divisor is NaN.
        let divides_by_zero = self.expression.starts_with("fmod(") && got.is_nan();
        let is_flushed = right.is_subnormal() && (got.float() == 0.0 || divides_by_zero);
        let allowed = expect.judge(got).1 || target.flushes() && is_flushed;
        (!allowed).then(|| format!("{} is {got}, not {right}", self.expression))
    }
}
