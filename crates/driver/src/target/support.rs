//! Which external symbols a target cannot serve, and which it may leave to its host.

use std::collections::HashSet;
use std::sync::LazyLock;

use clbuiltins::{Architecture, Capability, LinkPlan};

static R600_FAILURES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("../../r600-known-failures.txt")
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'))
        .collect()
});

/// Why the target cannot serve a call to this builtin.
pub(crate) fn refusal(plan: &LinkPlan, symbol: &str) -> Option<String> {
    let is_image = symbol.starts_with("_Z") && symbol.contains("ocl_image")
        || symbol == "__translate_sampler_initializer";
    if is_image && !plan.capabilities.contains(Capability::Images) {
        Some(format!("{} has no images", plan.target))
    } else if symbol == "printf" && !plan.capabilities.contains(Capability::Printf) {
        Some(format!("{} has no printf", plan.target))
    } else if plan.selector.architecture() == Architecture::R600 && R600_FAILURES.contains(symbol) {
        Some("LLVM's r600 back end cannot compile it".into())
    } else {
        None
    }
}

/// Whether whoever loads the code defines this symbol.
pub(crate) fn is_provided_by_host(plan: &LinkPlan, symbol: &str) -> bool {
    match plan.selector.architecture() {
        Architecture::Nvptx => ["vprintf", "malloc", "free", "__assertfail"].contains(&symbol),
        Architecture::R600 | Architecture::Amdgcn => false,
        Architecture::X86 | Architecture::Arm | Architecture::Aarch64 => {
            symbol.starts_with("__clbuiltins_")
        }
    }
}
