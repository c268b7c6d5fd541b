//! The passes that optimise a linked module.

use crate::Compiler;

pub(crate) fn passes(compiler: &Compiler) -> String {
    // Dead functions go first, so that nothing is spent on them and their undefined symbols do not count.
    format!("globaldce,default<{:?}>,globaldce", compiler.options().level)
}
